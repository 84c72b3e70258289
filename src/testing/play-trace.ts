import { setTimeout } from 'node:timers/promises';
import { InputError } from '../core/errors.ts';
import type { Intent } from '../core/intent.ts';
import { TICK_MS } from '../core/time.ts';
import { driveParts } from '../playback/drive-parts.ts';
import { readTraceInput, TAIL_MS, type TraceInput } from '../playback/trace-input.ts';
import type { OpenedRig } from '../scripts/opened-rig.ts';
import { RigOnBoard } from '../scripts/rig-on.ts';
import type { TraceRun } from './replay-trace.ts';
import { watchOutputs } from './watch-outputs.ts';

/**
 * Moves the parts of a rig that `openRig` opened on a virtual board, so that a script's own code meets a trace. It runs
 * in real time, as johnny-five's timers do, and resolves half a second after the trace ends, or when the rig is closed.
 */
export async function playTrace(
  rig: OpenedRig,
  trace: TraceInput,
): Promise<Pick<TraceRun, 'intents' | 'frames' | 'tones'>> {
  if (!(rig instanceof RigOnBoard) || !rig.virtual) {
    throw new InputError(
      'playTrace needs a rig on a virtual board.',
      'Open one with `await openRig({ board: createVirtualBoard() })`.',
    );
  }
  const input = await readTraceInput(trace);
  if (Object.values(input).every((part) => part === undefined)) {
    throw new InputError('playTrace has nothing to play.', 'Give it `distance`, `joystick`, `recording` or `script`.');
  }
  const intents: Intent[] = [];
  const hear = (intent: Intent): void => void intents.push(intent);
  const outputs = watchOutputs(rig.virtual);
  const parts = driveParts(input, rig.virtual, (sample) => rig.controls.feed(sample));
  rig.controls.samplesFor = parts.samplesFor;
  rig.on('intent', hear);
  while (parts.idleMs() < TAIL_MS && !rig.closed) await setTimeout(TICK_MS);
  rig.off('intent', hear);
  rig.controls.samplesFor = undefined;
  parts.stop();
  outputs.stop();
  return { intents, ...outputs.gathered() };
}
