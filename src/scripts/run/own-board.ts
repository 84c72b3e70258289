// Hands our board to a script's `new five.Board()`. johnny-five finds a port with the package `serialport` and opens it
// with `firmata`, so it is given stand-ins for those two, and is itself left as it is.
import type { EventEmitter } from 'node:events';
import type { Board } from 'johnny-five';

/** johnny-five's types leave out that a board is an EventEmitter. */
export type ScriptBoard = Board & EventEmitter;

/** The `Board` class of one copy of johnny-five. */
export type BoardClass = typeof Board & { readonly cache: Board[] };

export function isBoardClass(exported: unknown): exported is BoardClass {
  return typeof exported === 'function' && 'Component' in exported && 'cache' in exported;
}

interface BoardSource {
  /** Called from inside `new five.Board()`, with the port that the script named. It gives the connection's board. */
  open(port: unknown): Promise<Board>;
  onReady(board: ScriptBoard): void;
  onError(error: unknown): void;
}

/** johnny-five logs this name, and takes only a port whose name holds `usb`, `acm` or `com`. */
const PORT_NAME = 'USB, through pixelrig';

/** The stand-ins, by their packages' names. */
export function standInsFor(boardClass: BoardClass, source: BoardSource): Record<'serialport' | 'firmata', object> {
  let found: Promise<Board> | undefined;

  const ownerOf = (io: object) => boardClass.cache.find((board) => board.io === io) as ScriptBoard;

  async function join(placeholder: object, opening: Promise<Board>, announce: () => void): Promise<void> {
    const { io, register } = (await opening) as Board & { register: unknown[] };
    const board = ownerOf(placeholder);
    Object.assign(placeholder, { RESOLUTION: Reflect.get(io, 'RESOLUTION') });
    Object.assign(board, { io, register });
    board.once('ready', () => source.onReady(board));
    announce();
  }

  /** johnny-five wants its `io` at once, so it gets an empty one, which `join` replaces before `ready`. */
  function Firmata(port: unknown, announce: () => void): object {
    const placeholder = {};
    // johnny-five would give up after ten seconds. Our own handshake may take longer, and says why it has failed.
    queueMicrotask(() => Reflect.get(ownerOf(placeholder), 'timer')?.close());
    join(placeholder, (port === PORT_NAME && found) || source.open(port), announce).catch(source.onError);
    return placeholder;
  }

  async function list(callback?: (error: null, ports: object[]) => void): Promise<object[]> {
    found = source.open(undefined);
    await found.catch((error: unknown) => new Promise(() => source.onError(error)));
    // johnny-five 1 gives a callback, and reads `comName`.
    const ports = [{ path: PORT_NAME, comName: PORT_NAME }];
    callback?.(null, ports);
    return ports;
  }

  return { serialport: { list, SerialPort: { list } }, firmata: { Board: Firmata } };
}
