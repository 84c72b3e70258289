import { Problem } from '../../core/errors.ts';
import type { Buzzer } from '../../rig/rig.ts';
import { type CheckResult, failed, needsSomeone, passed, STOCK_FIRMWARE } from '../check-result.ts';
import type { Inspection } from '../inspection.ts';
import { listen, silentBuzzer } from './listen.ts';

export async function check(inspection: Inspection, buzzer: Buzzer): Promise<CheckResult> {
  const { rig, virtual } = inspection.board;
  if (!inspection.abilities().holdsTones) return STOCK_FIRMWARE;
  const heard = await listen(inspection, inspection.ui.prompts);
  if (!heard) return needsSomeone('the board cannot hear it.');
  if (heard === 'nothing') return failed(silentBuzzer(rig, buzzer));
  if (heard === 'endless' || virtual?.heating()) {
    return failed(
      new Problem(
        `It ${heard === 'endless' ? 'sounds' : 'heats'} at rest, so it conducts while its pin is ${buzzer.activeLow ? 'high' : 'low'}.`,
        `Put "activeLow: ${!buzzer.activeLow}" under buzzer in the rig file, or run \`pixelrig calibrate\`.`,
      ),
    );
  }
  if (heard === 'same' && buzzer.kind === 'passive') {
    const remedy = 'Put "kind: active" under buzzer in the rig file.';
    return failed(new Problem('It has one pitch, so it is an active buzzer.', remedy));
  }
  if (virtual) return passed('The virtual buzzer sounded both notes.');
  // A passive buzzer that rests at the wrong level sounds right, and only heats.
  const warning = buzzer.kind === 'passive' ? ' If it gets warm at rest, run `pixelrig calibrate`.' : '';
  return passed(`You heard both notes.${warning}`);
}
