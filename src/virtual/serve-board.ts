import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { InputError, messageOf } from '../core/errors.ts';
import { type Cancel, sleep } from '../core/time.ts';
import type { Port } from '../protocol/port.ts';
import { tapped } from '../protocol/wire-tap.ts';
import { ANY_BAUD_RATE } from './hardware/serial-line.ts';
import type { VirtualBoard } from './virtual-board.ts';

const LOOPBACK = '127.0.0.1';
/** Past this backlog, bytes that one side sends faster than the other takes them are lost, as on a serial port. */
const MOST_WAITING_BYTES = 1 << 20;
/** How long a client's last bytes get to reach the board once it has gone. */
const DRAIN_MS = 500;
/** How long a new client waits for the one before it to go. */
const HANDOVER_MS = 2 * DRAIN_MS;

export interface BoardServer {
  readonly port: number;
  /** For `--port`. */
  readonly address: string;
  hasClient(): boolean;
  close(): Promise<void>;
}

interface ClientEvents {
  /** A client has the line. `onBytes` hears what it sends before the board does, and `onReply` what it is sent. */
  onClient?(): { onBytes(bytes: Uint8Array): void; onReply(bytes: Uint8Array): void; onGone(): void };
  /** The board has sent a client its first bytes. The function that this returns is called when that client has gone. */
  onAnswer?(): Cancel;
  /** A client was turned away, since another has the line. */
  onBusy?(): void;
}

/** Opens the board's port. It is the last one listed, after any other ports that faults have added. */
async function openBoard({ ports }: VirtualBoard): Promise<Port> {
  const port = await ports.open((await ports.list()).at(-1)?.path ?? '');
  await port.setBaudRate(ANY_BAUD_RATE);
  return tapped(port);
}

/** Resolves when either end has gone, and the port is free. */
async function bridge(socket: Socket, port: Port): Promise<void> {
  const { stream } = port;
  socket.on('data', (bytes) => stream.writableLength < MOST_WAITING_BYTES && stream.write(bytes));
  stream.on('data', (bytes) => socket.writable && socket.writableLength < MOST_WAITING_BYTES && socket.write(bytes));
  await new Promise((resolve) => {
    if (socket.destroyed) resolve(undefined);
    socket.once('close', resolve);
    stream.once('close', resolve);
  });
  await Promise.race([port.close(), sleep(port.clock, DRAIN_MS)]);
  stream.destroy();
}

function cannotListen(port: number, error: unknown): InputError {
  const inUse = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
  return new InputError(
    inUse ? `Port ${port} is in use.` : `Port ${port} cannot be listened on: ${messageOf(error)}.`,
    'Choose another, or give 0 to take any that is free.',
  );
}

/**
 * Offers a board's serial line on a loopback TCP port; 0 takes any free one. Like a serial port it has one client at a
 * time, and connecting resets the board. The line is always at the board's own baud rate. The caller must run the
 * board's clock.
 */
export async function serveBoard(board: VirtualBoard, port: number, events: ClientEvents = {}): Promise<BoardServer> {
  const sockets = new Set<Socket>();
  let served: Promise<void> = Promise.resolve();

  async function serve(socket: Socket): Promise<void> {
    sockets.add(socket);
    // A broken connection ends in `close`, as any other does.
    socket.on('error', () => {});
    await Promise.race([served, sleep(board.clock, HANDOVER_MS)]);
    // If the port is still in use or the board is unplugged, the only way to tell the client is to hang up.
    const opened = await openBoard(board).catch(() => undefined);
    if (opened) {
      let onGone: Cancel | undefined;
      const client = events.onClient?.();
      if (client) socket.on('data', client.onBytes);
      served = bridge(socket, opened).then(() => {
        onGone?.();
        client?.onGone();
      });
      if (client) opened.stream.on('data', client.onReply);
      opened.stream.once('data', () => {
        onGone = events.onAnswer?.();
      });
      await served;
    } else if (sockets.size > 1 && !socket.destroyed) {
      events.onBusy?.();
      // A reset is an error to the client, where a plain close would let it end without a word.
      socket.resetAndDestroy();
    }
    socket.destroy();
    sockets.delete(socket);
  }

  const server = createServer({ noDelay: true }, (socket) => void serve(socket));
  await once(server.listen(port, LOOPBACK), 'listening').catch((error: unknown) => {
    throw cannotListen(port, error);
  });
  const taken = (server.address() as AddressInfo).port;
  return {
    port: taken,
    address: `tcp://${LOOPBACK}:${taken}`,
    hasClient: () => sockets.size > 0,
    async close() {
      for (const socket of sockets) socket.destroy();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}
