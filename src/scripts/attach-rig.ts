// `openRig`'s options, and the board that they name.
import { pino } from 'pino';
import { attachBoard } from '../attach/attach.ts';
import { attachPaced } from '../attach/attach-virtual.ts';
import type { AttachedBoard } from '../attach/attached-board.ts';
import { InputError } from '../core/errors.ts';
import { listOf, quote } from '../core/text.ts';
import type { BoardKind } from '../core/view-state.ts';
import type { Rig } from '../rig/rig.ts';
import { openLog } from '../store/log.ts';
import { chooseRig } from '../store/saved-rig.ts';
import type { Store } from '../store/store.ts';
import type { VirtualBoard } from '../virtual/virtual-board.ts';
import { checkOptionNames } from './programmes.ts';

export interface OpenRigOptions {
  /**
   * As --board, or what `createVirtualBoard` gives. Default: `auto`, an Uno if there is one and else a virtual board.
   */
  readonly board?: BoardKind | 'auto' | VirtualBoard;
  /** A serial device, or `tcp://127.0.0.1:PORT`. */
  readonly port?: string;
  /** A rig file, or what `loadRig` gives. Default: the calibrated rig, else a 16 × 16 on the default pins. */
  readonly rig?: string | Rig;
  /** Serve a page that shows the rig, and a virtual board's other parts, and print its address. */
  readonly bench?: boolean;
  /** Serve it on this port. 0 takes a free one. */
  readonly benchPort?: number;
}

const OPTION_NAMES: readonly string[] = ['board', 'port', 'rig', 'bench', 'benchPort'];
const BOARD_KINDS: readonly string[] = ['auto', 'serial', 'virtual', 'avr'];

export function checkRigOptions(options: OpenRigOptions): void {
  checkOptionNames('openRig', options, OPTION_NAMES);
  const { board = 'auto', port, rig } = options;
  if (rig !== undefined && typeof rig !== 'string' && !rig?.matrix?.ledOfPixel) {
    throw new InputError('The option "rig" is not a rig.', "Give a rig file's path, or what `loadRig` returns.");
  }
  if (typeof board === 'string' ? !BOARD_KINDS.includes(board) : !board?.ports) {
    throw new InputError(
      `The option "board" cannot be ${typeof board === 'string' ? quote(board) : 'that'}.`,
      `Give ${listOf(BOARD_KINDS, 'or')}, or what \`createVirtualBoard()\` returns.`,
    );
  }
  if (typeof board === 'object' && port !== undefined) {
    throw new InputError('A virtual board has no port.', 'Leave out either `board` or `port`.');
  }
}

/**
 * Attaches the board that the options name.
 * A virtual board that a test passes in does not touch the user's data folder.
 */
export async function attachRig(
  { board, port, rig }: OpenRigOptions,
  openStore: () => Store,
): Promise<{ attached: AttachedBoard; store?: Store }> {
  if (typeof board === 'object') {
    const usedRig = typeof rig === 'string' ? (await chooseRig(rig)).rig : (rig ?? board.rig);
    return { attached: await attachPaced(board, usedRig, pino({ enabled: false })) };
  }
  const store = openStore();
  const rigChoice = typeof rig === 'object' ? { usingRig: rig } : { rig };
  return { attached: await attachBoard({ board, port, ...rigChoice, store, log: openLog() }), store };
}

/** If a virtual board stands in for an Uno, says so when one is plugged in. */
export function tellOfUno(attached: AttachedBoard, tell: (text: string) => void): void {
  attached.watchForUno?.((path) => path && tell(`An Uno has appeared on ${path}. Start the script again to use it.`));
}
