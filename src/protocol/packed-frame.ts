// Compresses a frame's LED bytes for the wire, in whichever of three forms is shortest. `whole` is the bytes as they
// are. `palette` is indexed colour, at 1, 2 or 4 bits for each LED. `changes` is a delta encoding: the runs of LEDs
// that differ from the frame that the board already holds. firmata/frames.cpp decodes them.
/** LED bytes in chain order, in one of the three forms that the wire has. */
export interface PackedFrame {
  readonly form: 'whole' | 'palette' | 'changes';
  readonly bytes: Uint8Array;
}

/** The board has room for 16 RGB colours, or 12 RGBW ones. */
const MAX_PALETTE_BYTES = 48;
const MAX_RUN = 128;
const RUN_HEAD_BYTES = 2;

/** An LED's bytes as one number, to compare. */
function colourAt(leds: Uint8Array, led: number, bytesPerLed: number): number {
  const place = led * bytesPerLed;
  const rgb = leds[place] | (leds[place + 1] << 8) | (leds[place + 2] << 16);
  return bytesPerLed === 3 ? rgb : rgb | (leds[place + 3] << 24);
}

function differAt(leds: Uint8Array, others: Uint8Array, led: number, bytesPerLed: number): boolean {
  return colourAt(leds, led, bytesPerLed) !== colourAt(others, led, bytesPerLed);
}

function indexBits(colourCount: number): number {
  return colourCount <= 2 ? 1 : colourCount <= 4 ? 2 : 4;
}

function paletteLength(colourCount: number, ledCount: number, bytesPerLed: number): number {
  return 1 + colourCount * bytesPerLed + Math.ceil((ledCount * indexBits(colourCount)) / 8);
}

/** Returns undefined if there are too many colours, or if the result would not be shorter than `toBeat` bytes. */
function packPalette(leds: Uint8Array, toBeat: number, bytesPerLed: number): PackedFrame | undefined {
  const ledCount = leds.length / bytesPerLed;
  if (paletteLength(1, ledCount, bytesPerLed) >= toBeat) return undefined;
  const colours: number[] = [];
  const indexes = new Uint8Array(ledCount);
  for (let led = 0; led < ledCount; led++) {
    const colour = colourAt(leds, led, bytesPerLed);
    const known = colours.indexOf(colour);
    indexes[led] = known >= 0 ? known : colours.push(colour) - 1;
    if (colours.length * bytesPerLed > MAX_PALETTE_BYTES) return undefined;
  }
  const bytes = new Uint8Array(paletteLength(colours.length, ledCount, bytesPerLed));
  if (bytes.length >= toBeat) return undefined;
  let place = 0;
  bytes[place++] = colours.length;
  for (const colour of colours) for (let i = 0; i < bytesPerLed; i++) bytes[place++] = colour >> (8 * i);
  const bits = indexBits(colours.length);
  for (let led = 0; led < ledCount; led++) bytes[place + ((led * bits) >> 3)] |= indexes[led] << ((led * bits) & 7);
  return { form: 'palette', bytes };
}

/** Returns undefined if the result would not be shorter than the whole frame. */
function packChanges(leds: Uint8Array, shown: Uint8Array, bytesPerLed: number): PackedFrame | undefined {
  const ledCount = leds.length / bytesPerLed;
  const bytes: number[] = [];
  for (let first = 0; first < ledCount; first++) {
    if (!differAt(leds, shown, first, bytesPerLed)) continue;
    let last = first;
    const end = Math.min(ledCount, first + MAX_RUN);
    while (last + 1 < end && differAt(leds, shown, last + 1, bytesPerLed)) last++;
    bytes.push(first & 0xff, (first >> 8) | ((last - first) << 1));
    for (let place = first * bytesPerLed; place < (last + 1) * bytesPerLed; place++) bytes.push(leds[place]);
    if (bytes.length >= leds.length) return undefined;
    first = last;
  }
  return { form: 'changes', bytes: new Uint8Array(bytes) };
}

const NO_CHANGES: PackedFrame = { form: 'changes', bytes: new Uint8Array(0) };

/** Packs `leds` in the shortest form. `shown` is the frame that the board holds, if the host can be sure of it. */
export function packFrame(leds: Uint8Array, shown?: Uint8Array, bytesPerLed = 3): PackedFrame {
  if (leds === shown) return NO_CHANGES;
  const best = (shown && packChanges(leds, shown, bytesPerLed)) ?? { form: 'whole', bytes: leds };
  return packPalette(leds, best.bytes.length, bytesPerLed) ?? best;
}

function unpackPalette(bytes: Uint8Array, leds: Uint8Array, bytesPerLed: number): boolean {
  const colourCount = bytes[0];
  const ledCount = leds.length / bytesPerLed;
  if (!(colourCount >= 1 && colourCount * bytesPerLed <= MAX_PALETTE_BYTES)) return false;
  if (bytes.length !== paletteLength(colourCount, ledCount, bytesPerLed)) return false;
  const bits = indexBits(colourCount);
  const firstIndex = 1 + colourCount * bytesPerLed;
  for (let led = 0; led < ledCount; led++) {
    const index = (bytes[firstIndex + ((led * bits) >> 3)] >> ((led * bits) & 7)) & ((1 << bits) - 1);
    for (let i = 0; i < bytesPerLed; i++) {
      leds[led * bytesPerLed + i] = index < colourCount ? bytes[1 + index * bytesPerLed + i] : 0;
    }
  }
  return true;
}

function unpackChanges(bytes: Uint8Array, leds: Uint8Array, bytesPerLed: number): boolean {
  for (let place = 0; place < bytes.length; ) {
    const start = (bytes[place] | ((bytes[place + 1] & 1) << 8)) * bytesPerLed;
    const length = ((bytes[place + 1] >> 1) + 1) * bytesPerLed;
    place += RUN_HEAD_BYTES;
    if (place + length > bytes.length || start + length > leds.length) return false;
    for (let i = 0; i < length; i++) leds[start + i] = bytes[place++];
  }
  return true;
}

/**
 * Unpacks into `leds`, as the firmware does.
 * Returns false if the frame does not fit, and `leds` may then be half written.
 */
export function unpackFrame({ form, bytes }: PackedFrame, leds: Uint8Array, bytesPerLed = 3): boolean {
  if (form === 'palette') return unpackPalette(bytes, leds, bytesPerLed);
  if (form === 'changes') return unpackChanges(bytes, leds, bytesPerLed);
  if (bytes.length !== leds.length) return false;
  leds.set(bytes);
  return true;
}
