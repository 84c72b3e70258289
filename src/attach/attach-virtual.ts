import { type Logger, pino } from 'pino';
import { connect } from '../board/connection/connect.ts';
import { listPorts } from '../board/ports/find.ts';
import { BoardError } from '../core/errors.ts';
import { TICK_MS } from '../core/time.ts';
import type { PortInfo } from '../protocol/port.ts';
import { profileOf } from '../rig/profiles/profiles.ts';
import type { Rig } from '../rig/rig.ts';
import type { VirtualBoard, VirtualBoardOptions } from '../virtual/virtual-board.ts';
import type { AttachedBoard } from './attached-board.ts';
import { controlsOn } from './board-controls.ts';
import { linkNotices } from './link-notices.ts';
import { pace } from './pace.ts';

/** Creates the fast model or the emulated chip. Each is imported on demand, to keep start-up quick. */
export async function createBoard(kind: VirtualBoard['kind'], options: VirtualBoardOptions): Promise<VirtualBoard> {
  if (kind === 'avr') return (await import('../virtual/avr/avr-board.ts')).createAvrBoard(options);
  return (await import('../virtual/model/model-board.ts')).createModelBoard(options);
}

/** The virtual board's port. It is the last one listed, after any other ports that faults have added. */
export async function portOf(board: VirtualBoard): Promise<PortInfo> {
  const port = (await listPorts(board.ports)).at(-1);
  if (!port) throw new BoardError('The virtual board is unplugged.', 'Mend that fault first.');
  return port;
}

/** Connects in simulated time, and leaves the clock for the caller to advance. `close` advances it itself. */
export async function attachVirtual(
  board: VirtualBoard,
  rig: Rig,
  log: Logger = pino({ enabled: false }),
): Promise<AttachedBoard> {
  const { clock, ports, kind } = board;
  const connection = await clock.until(portOf(board).then((port) => connect(ports, port, { rig, log })));
  return {
    kind,
    label: () => (kind === 'virtual' ? 'Virtual board' : `Emulated ${profileOf(rig).name}`),
    rig,
    clock,
    connection,
    controls: controlsOn(connection, rig),
    virtual: board,
    notices: linkNotices(connection.info(), rig),
    close: () => clock.until(connection.close(), Number.POSITIVE_INFINITY),
  };
}

/** Boots the board as fast as it can be simulated, and then runs it in real time. */
export async function attachPaced(board: VirtualBoard, rig: Rig, log: Logger): Promise<AttachedBoard> {
  const attached = await attachVirtual(board, rig, log);
  // The host is on the same clock, so nothing outside it needs an answer sooner than the next tick.
  const pacing = pace(board.clock, { batchMs: TICK_MS });
  return { ...attached, close: () => pacing.stop().then(attached.close) };
}
