// The test of the buzzer that `doctor` and `calibrate` share.
// The user listens to a real one, and a virtual one is measured.
import { Problem } from '../../core/errors.ts';
import type { Choice, Prompts } from '../../core/prompts.ts';
import { sleep } from '../../core/time.ts';
import { pinNameOn } from '../../rig/profiles/profiles.ts';
import type { Buzzer, Rig } from '../../rig/rig.ts';
import type { Inspection } from '../inspection.ts';

const NOTES_HERTZ = [523, 1047];
const NOTE_MS = 350;
const GAP_MS = 150;

/** `endless` sounds between the notes too. `rising-low` is a passive module that conducts while its pin is low. */
export type Heard = 'rising' | 'rising-low' | 'same' | 'nothing' | 'endless';

const RISING: readonly Choice<Heard>[] = [{ value: 'rising', label: 'A low note, then a high one' }];

/** Plays two notes, and says what a virtual buzzer made of them. */
async function playNotes({ board: { connection, clock, virtual } }: Inspection): Promise<Heard | undefined> {
  const sounded: number[] = [];
  for (const hertz of NOTES_HERTZ) {
    connection.tone(hertz);
    await sleep(clock, NOTE_MS);
    sounded.push(virtual?.hertz() ?? 0);
    connection.tone(0);
    await sleep(clock, GAP_MS);
  }
  if (!virtual) return undefined;
  if (virtual.hertz() > 0) return 'endless';
  return sounded.includes(0) ? 'nothing' : sounded[1] > sounded[0] ? 'rising' : 'same';
}

/** Undefined if the buzzer is real and there is nobody to ask. `rising` has the answers for two different notes. */
export async function listen(
  inspection: Inspection,
  prompts: Prompts | undefined,
  rising = RISING,
): Promise<Heard | undefined> {
  if (!prompts && !inspection.board.virtual) return undefined;
  if (!inspection.board.virtual) await prompts?.note('Listen to the buzzer.');
  const heard =
    (await playNotes(inspection)) ??
    (await prompts?.select<Heard | 'again'>('What did you hear?', [
      ...rising,
      { value: 'same', label: 'Two beeps of one pitch' },
      { value: 'endless', label: 'A sound that is still going on' },
      { value: 'nothing', label: 'Nothing, or only clicks' },
      { value: 'again', label: 'Play them again' },
    ]));
  return heard === 'again' ? listen(inspection, prompts, rising) : heard;
}

export function silentBuzzer(rig: Rig, { pin, kind, activeLow }: Buzzer): Problem {
  const name = pinNameOn(rig, pin);
  const wires = activeLow ? `I/O on ${name}, VCC and GND` : `+ on ${name} and its − on GND`;
  const clicks = kind === 'active' ? ' If it clicks, put "kind: passive" under buzzer in the rig file.' : '';
  return new Problem('The buzzer is silent.', `Check its ${wires}.${clicks}`);
}
