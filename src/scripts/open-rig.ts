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
import { openStore, type Store } from '../store/store.ts';
import type { VirtualBoard } from '../virtual/virtual-board.ts';
import { closeOnExit } from './close-on-exit.ts';
import type { OpenedRig } from './opened-rig.ts';
import { checkOptionNames } from './programmes.ts';
import { rigOn } from './rig-on.ts';

export interface OpenRigOptions {
  /**
   * As --board, or what `createVirtualBoard` gives. Default: `auto`, an Uno if there is one and else a virtual board.
   */
  readonly board?: BoardKind | 'auto' | VirtualBoard;
  /** A serial device, or `tcp://127.0.0.1:PORT`. */
  readonly port?: string;
  /** A rig file, or what `loadRig` gives. Default: the calibrated rig, else a 16 × 16 on the default pins. */
  readonly rig?: string | Rig;
  /** Serve the bench page, and print its address. */
  readonly bench?: boolean;
  /** Serve it on this port. 0 takes a free one. */
  readonly benchPort?: number;
}

const OPTION_NAMES: readonly string[] = ['board', 'port', 'rig', 'bench', 'benchPort'];
const BOARD_KINDS: readonly string[] = ['auto', 'serial', 'virtual', 'avr'];
const SEE_IT = 'To see it and work its controls, give openRig `bench: true`.';

function tell(text: string): void {
  console.error(text);
}

function checkOptions(options: OpenRigOptions): void {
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
async function attach({ board, port, rig }: OpenRigOptions): Promise<{ attached: AttachedBoard; store?: Store }> {
  if (typeof board === 'object') {
    const usedRig = typeof rig === 'string' ? (await chooseRig(rig)).rig : (rig ?? board.rig);
    return { attached: await attachPaced(board, usedRig, pino({ enabled: false })) };
  }
  const store = openStore(tell);
  const rigChoice = typeof rig === 'object' ? { usingRig: rig } : { rig };
  return { attached: await attachBoard({ board, port, ...rigChoice, store, log: openLog() }), store };
}

/** Finds the rig's board and connects to it, as `pixelrig` does, but asks no questions. */
export async function openRig(options: OpenRigOptions = {}): Promise<OpenedRig> {
  checkOptions(options);
  const { attached, store } = await attach(options);
  const wantsBench = options.bench || options.benchPort !== undefined;
  for (const notice of attached.notices) tell(notice);
  if (attached.watchForUno && !wantsBench) tell(SEE_IT);
  attached.watchForUno?.((path) => path && tell(`An Uno has appeared on ${path}. Start the script again to use it.`));

  let isExiting = false;
  const closeBoardAtExit = async (): Promise<void> => {
    isExiting = true;
    const { notice } = await attached.close();
    if (notice) tell(notice);
  };
  const forgetExit = attached.virtual ? undefined : closeOnExit(closeBoardAtExit);
  let bench: { close(): Promise<void> } | undefined;
  const close = async (): ReturnType<AttachedBoard['close']> => {
    const closed = await attached.close();
    forgetExit?.();
    await bench?.close();
    return closed;
  };
  // The game loop runs on until the process ends, and would report the closed board as lost.
  const rig = rigOn({ ...attached, close }, { store, tell: (text) => isExiting || tell(text) });
  if (!wantsBench) return rig;
  try {
    const { serveBench } = await import('../views/bench/bench-server.ts');
    const server = await serveBench(rig.viewModel, { port: options.benchPort });
    bench = server;
    tell(`The bench page is at ${server.url}`);
    return rig;
  } catch (error) {
    await rig.close();
    throw error;
  }
}
