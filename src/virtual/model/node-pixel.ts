import { joinSeptets } from '../../protocol/firmata.ts';
import { colourAt, decodePixelRun, PIXEL_RUN, SHIFT, STRIP_COMMAND, stripsIn } from '../../protocol/pixel-run.ts';
import type { Pin } from '../../rig/rig.ts';
import type { Buffering } from './modelled-chip.ts';
import type { Strips } from './strips.ts';

/** For GRB, RGB and BRG, how far down 0xRRGGBB is shifted for each byte of an LED. */
const ORDERS = [
  [8, 16, 0],
  [16, 8, 0],
  [0, 16, 8],
];

/** node-pixel's sysex messages. */
export class NodePixel {
  /** Whether to go ahead with a list of strips. Our firmware sets this, to refuse strips that do not fit. */
  accepts: (strips: readonly { pin: Pin; ledCount: number }[]) => boolean = () => true;
  takesRuns = false;
  private order = ORDERS[0];
  private changed = false;

  /** node-pixel's own firmware skips a show when no pixel has been set since the last. */
  constructor(
    private readonly strips: Strips,
    private readonly showsUnchanged: boolean,
  ) {}

  /** `buffering` says which bytes are kept during a show. */
  execute(message: Uint8Array, buffering: Buffering): void {
    const data = message.subarray(2, -1);
    const [command] = data;
    const { length } = data;
    if (command === STRIP_COMMAND.config && length >= 4) this.configure(message);
    if (command === STRIP_COMMAND.show && length === 1) this.show(buffering);
    if (command === STRIP_COMMAND.setPixel && length === 7) this.paint(joinSeptets(data, 1), 1, colourAt(data, 3));
    if (command === STRIP_COMMAND.setStrip && length === 5)
      this.paint(0, this.strips.bytes.length / 3, colourAt(data, 1));
    if (command === STRIP_COMMAND.shift && length === 2) this.shift(data[1]);
    if (command === PIXEL_RUN && this.takesRuns) {
      const { first, colours } = decodePixelRun(data);
      for (const [i, colour] of colours.entries()) this.paint(first + i, 1, colour);
    }
  }

  private configure(message: Uint8Array): void {
    const strips = stripsIn(message);
    if (!this.accepts(strips)) return;
    this.strips.forget();
    this.changed = false;
    for (const { pin, order, ledCount } of strips) {
      this.order = ORDERS[order] ?? ORDERS[0];
      this.strips.add(pin, 3 * ledCount);
    }
  }

  private show(buffering: Buffering): void {
    if (this.changed || this.showsUnchanged) this.strips.show(buffering, () => {});
    this.changed = false;
  }

  private paint(first: number, count: number, colour: number): void {
    const { bytes } = this.strips;
    if (3 * (first + count) > bytes.length) return;
    for (let place = 3 * first; place < 3 * (first + count); place++) bytes[place] = colour >> this.order[place % 3];
    this.changed = true;
  }

  private shift(how: number): void {
    const { bytes } = this.strips;
    const length = 3 * (how & SHIFT.ledCount);
    if (length > bytes.length) return;
    const forward = (how & SHIFT.forward) !== 0;
    const cut = forward ? bytes.length - length : length;
    const [head, tail] = [bytes.slice(0, cut), bytes.slice(cut)];
    if (!(how & SHIFT.wrap)) (forward ? tail : head).fill(0);
    bytes.set(tail);
    bytes.set(head, tail.length);
    this.changed = true;
  }
}
