import { type Flashed, flash } from '../board/flash/flash.ts';
import { realPorts } from '../board/ports/real-ports.ts';
import { recognise } from '../board/ports/usb-ids.ts';
import { BoardError } from '../core/errors.ts';
import type { Prompts } from '../core/prompts.ts';
import type { BoardKind } from '../core/view-state.ts';
import type { PortInfo, Ports } from '../protocol/port.ts';
import { UNKNOWN_BOARD } from '../rig/profiles/firmata.ts';
import type { BoardProfile } from '../rig/profiles/profile.ts';
import { profileOf } from '../rig/profiles/profiles.ts';
import { RigError, withLines } from '../rig/rig-error.ts';
import { shippedRig } from '../rig-file/rig-file.ts';
import { createBoard, portOf } from './attach-virtual.ts';
import { type BoardChoice, cannotFlash, choosePort, virtualKind } from './choose-port.ts';

/**
 * Flashes the board on `port`, with a progress bar. The board's USB id says what kind it is. A clone has no id of its
 * own, so it is taken to be `assumed`, or else an Uno.
 */
export async function flashWithProgress(
  ports: Ports,
  port: PortInfo,
  prompts?: Prompts,
  assumed?: BoardProfile,
): Promise<Flashed> {
  const { profile = assumed, otherBoard } = recognise(port) ?? {};
  if (otherBoard) {
    throw new BoardError(
      `${cannotFlash(port, otherBoard)} Nothing was written.`,
      `It needs a Firmata. ${otherBoard.getFirmata}`,
    );
  }
  if (!prompts) return flash(ports, port.path, { profile });
  return prompts.progress('Flashing', (onProgress) => flash(ports, port.path, { profile, onProgress }));
}

/** Flashes the board that is plugged in or named. A virtual one starts as a new Uno does, and is not kept. */
export async function flashBoard(choice: BoardChoice): Promise<Flashed & { readonly board: BoardKind }> {
  const { ports = realPorts, prompts, usingRig: rig = shippedRig() } = choice;
  const profile = profileOf(rig);
  if (!profile.flasher) {
    const cause = `The rig says "board: ${profile.id}", and pixelrig never flashes such a board.`;
    const remedy = `${UNKNOWN_BOARD.getFirmata} To flash an Uno or a Nano, name its rig file with --rig.`;
    throw new RigError(withLines(rig, [{ path: ['board'], cause, remedy }]));
  }
  const kind = virtualKind(choice);
  if (!kind)
    return { board: 'serial', ...(await flashWithProgress(ports, await choosePort(choice), prompts, profile)) };

  const board = await createBoard(kind, { rig, firmware: 'blink' });
  const { path } = await portOf(board);
  // The progress bar's module is loaded from disk, which simulated time would not wait for. So the clock is started
  // only once the bar is there.
  const work = (onProgress?: (share: number) => void): Promise<Flashed> =>
    board.clock.until(flash(board.ports, path, { profile, onProgress }));
  return { board: kind, ...(await (prompts?.progress('Flashing', work) ?? work())) };
}
