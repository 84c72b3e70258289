import { encodeSysex, isSysex, joinSeptets, SYSEX, septets } from '../../protocol/firmata.ts';
import { colourAt, decodePixelRun, PIXEL_RUN, SHIFT, STRIP_COMMAND, stripsIn } from '../../protocol/pixel-run.ts';

const DARK = 0;

/** A colour as node-pixel sends it, in four bytes of 7 bits. */
const packed = (colour: number): number[] => [...septets(colour), ...septets(colour >> 14)];

function stripMessage(...data: number[]): Uint8Array {
  return encodeSysex(SYSEX.nodePixel, ...data);
}

/** Whether a message only changes the board's pixel buffer, which nobody sees until the next `show`. */
export function onlyDraws(message: Uint8Array): boolean {
  return isSysex(message, SYSEX.nodePixel) && message[2] !== STRIP_COMMAND.config && message[2] !== STRIP_COMMAND.show;
}

/** Follows the messages of a script's node-pixel Strip, so that its picture can be sent again after a reset. */
export class StripState {
  private config?: Uint8Array;
  private lastShow = stripMessage(STRIP_COMMAND.show);
  private drawn: number[] = [];
  private shown: number[] = [];

  get strips(): ReturnType<typeof stripsIn> {
    return this.config ? stripsIn(this.config) : [];
  }

  record(message: Uint8Array): void {
    const command = message[2];
    if (command === STRIP_COMMAND.config) {
      this.config = message;
      this.drawn = stripsIn(message).flatMap(({ ledCount }) => Array<number>(ledCount).fill(DARK));
      this.shown = [...this.drawn];
    } else if (command === STRIP_COMMAND.setPixel) {
      this.paint(joinSeptets(message, 3), colourAt(message, 5));
    } else if (command === PIXEL_RUN) {
      const { first, colours } = decodePixelRun(message.subarray(2, -1));
      for (const [i, colour] of colours.entries()) this.paint(first + i, colour);
    } else if (command === STRIP_COMMAND.setStrip) {
      this.drawn.fill(colourAt(message, 3));
    } else if (command === STRIP_COMMAND.shift) {
      this.shift(message[3]);
    } else if (command === STRIP_COMMAND.show) {
      this.lastShow = message;
      this.shown = [...this.drawn];
    }
  }

  /** The picture that was last shown, and then what has been drawn since. */
  restoringMessages(): Uint8Array[] {
    if (!this.config) return [];
    const changes = (colours: number[], from: number[]): Uint8Array[] =>
      colours.flatMap((colour, led) =>
        colour === (from[led] ?? DARK)
          ? []
          : [stripMessage(STRIP_COMMAND.setPixel, ...septets(led), ...packed(colour))],
      );
    return [this.config, ...changes(this.shown, []), this.lastShow, ...changes(this.drawn, this.shown)];
  }

  darkeningMessages(): Uint8Array[] {
    return this.config ? [stripMessage(STRIP_COMMAND.setStrip, ...packed(DARK)), stripMessage(STRIP_COMMAND.show)] : [];
  }

  private paint(led: number, colour: number): void {
    if (led < this.drawn.length) this.drawn[led] = colour;
  }

  private shift(how: number): void {
    const { drawn } = this;
    const by = (how & SHIFT.forward ? 1 : -1) * (how & SHIFT.ledCount);
    const wrapped = (led: number): number => (how & SHIFT.wrap ? (led + drawn.length) % drawn.length : led);
    this.drawn = drawn.map((_, led) => drawn[wrapped(led - by)] ?? DARK);
  }
}
