// Hands our board to a script's `new five.Board()`. johnny-five finds a port with the package `serialport`, and opens it
// with `firmata` or is given an IO plugin. The script gets stand-ins for those, and johnny-five itself stays as it is.
import { EventEmitter } from 'node:events';
import type { Board } from 'johnny-five';

/** johnny-five's types leave out that a board is an EventEmitter. */
export type ScriptBoard = Board & EventEmitter;

/** The `Board` class of one copy of johnny-five. */
export type BoardClass = typeof Board & { readonly cache: Board[] };

export function isBoardClass(exported: unknown): exported is BoardClass {
  return typeof exported === 'function' && 'Component' in exported && 'cache' in exported;
}

/** The IO plugins of computers that have the Uno's headers, so that a script for one fits an Uno pin for pin. */
const UNO_SHAPED_PLUGINS = ['edison-io', 'galileo-io', 'linino-io', 'pcduino-io'];

/** johnny-five logs this name, and takes only a port whose name holds `usb`, `acm` or `com`. */
const PORT_NAME = 'USB, through pixelrig';

interface BoardSource {
  /** Called as the script makes its board, with the port that it named. It gives the connection's board. */
  open(port: unknown): Promise<Board>;
  /** Every `five.Board` that the script has made. */
  boards(): readonly Board[];
  onReady(board: ScriptBoard): void;
  onError(error: unknown): void;
  tell(text: string): void;
}

/** johnny-five wants its `io` at once, so it gets an empty one, which is replaced before `ready`. */
export class StandIns {
  /** The board that `list` has found, until johnny-five opens it. */
  private found?: Promise<Board>;

  /** What johnny-five's own source gets, by the package's name. */
  readonly forJohnnyFive: Readonly<Record<string, unknown>>;
  /** What the script gets, by the package's name. */
  readonly plugins = Object.fromEntries(UNO_SHAPED_PLUGINS.map((name) => [name, this.plugin(name)]));

  constructor(private readonly source: BoardSource) {
    const list = this.list.bind(this);
    this.forJohnnyFive = {
      serialport: { list, SerialPort: { list } },
      firmata: { Board: classOf(this.firmata.bind(this)) },
    };
  }

  private async list(callback?: (error: null, ports: object[]) => void): Promise<object[]> {
    this.found = this.source.open(undefined);
    await this.found.catch((error: unknown) => new Promise(() => this.source.onError(error)));
    // johnny-five 1 gives a callback, and reads `comName`.
    const ports = [{ path: PORT_NAME, comName: PORT_NAME }];
    callback?.(null, ports);
    return ports;
  }

  private firmata(port: unknown, announce: () => void): object {
    const empty = {};
    // johnny-five would give up after ten seconds. Our own handshake may take longer, and says why it has failed.
    queueMicrotask(() => Reflect.get(this.ownerOf(empty), 'timer')?.close());
    this.join(empty, (port === PORT_NAME && this.found) || this.source.open(port), announce).catch(this.source.onError);
    return empty;
  }

  private plugin(name: string): unknown {
    return classOf(() => {
      const empty = Object.assign(new EventEmitter(), { name: PORT_NAME, pins: [], analogPins: [] });
      const announce = (): void => {
        empty.emit('connect');
        empty.emit('ready');
      };
      this.source.tell(
        `The script is written for ${name}, whose board has the Uno's pins. It gets pixelrig's board instead.`,
      );
      this.join(empty, this.source.open(undefined), announce).catch(this.source.onError);
      return empty;
    });
  }

  private ownerOf(io: object): ScriptBoard {
    const owner = this.source.boards().find((board) => board.io === io);
    if (!owner) throw new Error('An IO plugin must be given to `new five.Board({ io })`.');
    return owner as ScriptBoard;
  }

  private async join(empty: object, opening: Promise<Board>, announce: () => void): Promise<void> {
    const { io, register, shiftOut } = (await opening) as Board & { register: unknown[] };
    const board = this.ownerOf(empty);
    Object.assign(empty, { RESOLUTION: Reflect.get(io, 'RESOLUTION') });
    // Ours are the list of components that the rig closes, and a `shiftOut` that takes one message for a byte.
    Object.assign(board, { io, register, shiftOut });
    board.once('ready', () => this.source.onReady(board));
    announce();
  }
}

/** A class for which `new` gives what `make` returns. */
function classOf<Args extends unknown[]>(make: (...args: Args) => object): unknown {
  return new Proxy(class {}, { construct: (_, args) => make(...(args as Args)) });
}
