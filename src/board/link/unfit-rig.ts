// Checks a rig against the board that has answered. A rig file that is valid may still ask for a pin or a feature that
// this board, or its firmware, does not have.

import { pinProblems } from '../../parts/fit.ts';
import { partsIn } from '../../parts/kinds.ts';
import type { Pinout } from '../../rig/profiles/profile.ts';
import { MAX_NODE_PIXEL_LEDS, type Rig } from '../../rig/rig.ts';
import { type KeyProblem, RigError, withLines } from '../../rig/rig-error.ts';
import type { Firmware, LinkInfo } from '../link.ts';

/** node-pixel's message has five bits for the pin. */
const LAST_NODE_PIXEL_PIN = 31;

/** The rig cannot run on this board with this firmware. Like any problem in a rig file, it names the line. */
export class UnfitRigError extends RigError {
  constructor(
    rig: Rig,
    readonly problems: readonly KeyProblem[],
  ) {
    super(withLines(rig, problems));
  }
}

type FirmwareInfo = Firmware & Pick<LinkInfo, 'driver'> & { readonly pinout: Pinout };

function* matrixProblems(rig: Rig, fitted: Rig, firmware: FirmwareInfo): Generator<KeyProblem> {
  const { title, can, driver, otherBoard } = firmware;
  const flash = otherBoard ? 'Use an Uno R3 or a Nano, and run `pixelrig flash`' : 'Run `pixelrig flash`';
  const problem = (key: string, lack: string, remedy: string): KeyProblem => ({
    path: ['matrix', key],
    cause: `The board runs ${title}, which ${lack}.`,
    remedy,
  });
  if (!can.sparePins && driver === 'johnny-five') {
    yield problem('kind', `cannot drive a ${rig.matrix.kind} matrix`, `${flash}.`);
  }
  if (!can.rgbw && partsIn(rig).some(({ kind }) => kind.driver.session?.(rig).bytesPerLed === 4)) {
    return yield problem('colourOrder', 'cannot drive RGBW LEDs', `${flash}.`);
  }
  if (can.sessions || driver !== 'node-pixel' || !otherBoard) return;
  if (rig.matrix.driver === 'packed') yield problem('driver', 'has no packed driver', 'Choose auto.');
  if (rig.matrix.ledCount > MAX_NODE_PIXEL_LEDS) {
    yield problem('width', `drives at most ${MAX_NODE_PIXEL_LEDS} LEDs`, `${flash}, or use a smaller matrix.`);
  }
  if (fitted.matrix.pin > LAST_NODE_PIXEL_PIN) {
    yield problem('pin', `cannot drive LEDs from a pin past D${LAST_NODE_PIXEL_PIN}`, 'Move the wire to a lower pin.');
  }
}

/** Throws an UnfitRigError unless the rig can run. `fitted` is the same rig with the board's own pin numbers. */
export function checkFit(rig: Rig, fitted: Rig, firmware: FirmwareInfo): void {
  const inMatrix = [...matrixProblems(rig, fitted, firmware)];
  const inPins = [...pinProblems(rig, firmware.pinout)].map((problem) =>
    firmware.otherBoard ? problem : { ...problem, remedy: `Run \`pixelrig flash\`: the board runs ${firmware.title}.` },
  );
  const problems = inMatrix.length > 0 ? inMatrix : inPins;
  if (problems.length > 0) throw new UnfitRigError(rig, problems);
}
