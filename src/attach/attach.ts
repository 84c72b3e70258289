import type { Logger } from 'pino';
import { realPorts } from '../board/ports/real-ports.ts';
import { isAddress } from '../board/ports/tcp-port.ts';
import { InputError } from '../core/errors.ts';
import type { Cancel } from '../core/time.ts';
import type { Rig } from '../rig/rig.ts';
import { shippedRig } from '../rig-file/rig-file.ts';
import { type ChosenRig, chooseRig } from '../store/saved-rig.ts';
import { serialBoard } from './attach-serial.ts';
import { attachPaced, createBoard } from './attach-virtual.ts';
import type { AttachedBoard, FoundBoard } from './attached-board.ts';
import {
  type BoardChoice,
  choosePort,
  NOTHING_PLUGGED_IN,
  NoBoardError,
  virtualKind,
  watchForUno,
} from './choose-port.ts';

export interface AttachOptions extends BoardChoice {
  /** What --rig named. */
  readonly rig?: string;
  readonly log: Logger;
  /** Asks how the rig on a port is built, if there is no rig file yet. Left out when there is no user to ask. */
  askForRig?(found: FoundBoard, base: ChosenRig): Promise<Rig>;
}

/** The rig that a command's flags and the data folder give. */
export async function rigFor({
  rig,
  port,
  usingRig,
}: Pick<AttachOptions, 'rig' | 'port' | 'usingRig'>): Promise<ChosenRig> {
  return usingRig ? { rig: usingRig, source: 'flag' } : chooseRig(rig, isAddress(port ?? ''));
}

/** The default rig is an Uno's. A board that cannot run our firmware starts from a joystick alone. */
export function suitedTo(found: FoundBoard, chosen: ChosenRig): ChosenRig {
  if (chosen.source !== 'default' || !found.device?.otherBoard) return chosen;
  return { ...chosen, rig: shippedRig('firmata-stick') };
}

/** Finds a board and opens it, ready for a game. A real board that has no rig file yet is calibrated first. */
export async function attachBoard(options: AttachOptions): Promise<AttachedBoard> {
  const chosen = await rigFor(options);
  const found = await findBoard({ ...options, usingRig: chosen.rig });
  if (found.kind !== 'serial' || chosen.source !== 'default') return found.open(chosen.rig);
  const base = suitedTo(found, chosen);
  const { rig } = base;

  // A panel cannot report its size, so the user is asked.
  if (options.askForRig) return found.open(await options.askForRig(found, base));
  const board = await found.open(rig);
  const { width, height, ledCount } = rig.matrix;
  const assumed = `a ${ledCount > 0 ? `${width}×${height} matrix` : 'joystick'} on the default pins`;
  if (options.port !== undefined) {
    const notice = `There is no rig file, so this assumes ${assumed}. Run \`pixelrig calibrate\` to make one.`;
    return { ...board, notices: [...board.notices, notice] };
  }
  // The board was opened even so, because a busy port
  // or a missing firmware should be reported before a missing rig file.
  await board.close();
  throw new InputError(
    `There is a board on ${found.path}, but no rig file for it.`,
    `Run \`pixelrig calibrate\` in a terminal, or give --rig FILE. To assume ${assumed}, add --port ${found.path}.`,
  );
}

/** Settles which board to use, asking where it must. Nothing is opened. */
export async function findBoard(options: AttachOptions): Promise<FoundBoard> {
  const kind = virtualKind(options);
  if (kind) return virtualBoard(kind, options);
  try {
    return serialBoard(await choosePort(options), { ...options, ports: options.ports ?? realPorts });
  } catch (error) {
    if (!(error instanceof NoBoardError) || options.board === 'serial') throw error;
    const found = await virtualBoard('virtual', options);
    return { ...found, open: async (rig) => standIn(await found.open(rig), error, options) };
  }
}

async function virtualBoard(kind: 'virtual' | 'avr', options: AttachOptions): Promise<FoundBoard> {
  const board = await createBoard(kind, { rig: (await rigFor(options)).rig });
  return { kind, open: (rig) => attachPaced(board, rig, options.log) };
}

/** Marks a virtual board as standing in for an Uno: its notices say why, and it watches for one to be plugged in. */
function standIn(board: AttachedBoard, why: NoBoardError, { ports = realPorts, store }: AttachOptions): AttachedBoard {
  const watches: Cancel[] = [];
  const advice = why.reason === NOTHING_PLUGGED_IN ? 'Plug one in at any time.' : why.remedy;
  return {
    ...board,
    label: () => `${board.label()} (no Uno found)`,
    notices: [...board.notices, `${why.reason} This is a virtual board. ${advice}`],
    watchForUno(onChange) {
      const cancel = watchForUno(ports, store, onChange);
      watches.push(cancel);
      return cancel;
    },
    close() {
      for (const cancel of watches) cancel();
      return board.close();
    },
  };
}
