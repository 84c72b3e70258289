// A script's writes on a bad line, and a script's own Strip, on the emulated chip.
import nodePixel from 'node-pixel';
import { attachVirtual } from '../../src/attach/attach-virtual.ts';
import { createRandom } from '../../src/core/random.ts';
import { TICK_MS } from '../../src/core/time.ts';
import { strip } from '../../src/parts/accessories/pin-twins.ts';
import type { Rig } from '../../src/rig/rig.ts';
import { PATTERNS } from '../../src/setup/pattern/patterns.ts';
import { createAvrBoard } from '../../src/virtual/avr/avr-board.ts';
import { numberedWrites } from '../../test/board/pins/numbered-writes.ts';
import { sizedRig } from '../../test/support/sized-rig.ts';
import { type Throughput, wrongPixelsIn } from './throughput.ts';

const WRITES_A_TICK = 4;
/** The noise drives the link down to 57,600 baud, which is too slow for that pace. */
const MOST_WAITING = 200;
/** The host stalls once in about so many ticks, at any moment of one. */
const TICKS_A_STALL = 150;
const LONGEST_STALL_MS = 10_000;
const STRIP = { pin: 4, length: 64 };

/** Sends numbered I²C writes beside frames of noise, while 0.1% of the bytes each way are damaged and the host stalls. */
export async function measureDelivery(count: number): Promise<{ lost: number; doubled: number; stalls: number }> {
  const rig = sizedRig(8, 8);
  const { virtual, clock, connection, write, stall, sent, arrived, close } = await numberedWrites(
    createAvrBoard({ rig }),
    rig,
  );
  const random = createRandom(1);
  let stalls = 0;
  virtual.inject({ type: 'noisy-line', share: 0.001 });
  while (sent.length < count) {
    if (connection.board.io.pending < MOST_WAITING) write(WRITES_A_TICK);
    connection.show(PATTERNS.noise.draw(rig.matrix, { seconds: 0, random }), 1);
    if (random.below(TICKS_A_STALL) === 0) {
      await clock.advance(random.below(1000 * TICK_MS) / 1000);
      await stall(random.below(LONGEST_STALL_MS + 1));
      stalls++;
    }
    await clock.advance(TICK_MS);
  }
  await close();
  const numbers = arrived();
  const distinct = new Set(numbers);
  return {
    lost: sent.filter((number) => !distinct.has(number)).length,
    doubled: numbers.length - distinct.size,
    stalls,
  };
}

/** Sets each pixel through node-pixel and shows the Strip, as soon as the board has confirmed the picture before. */
export async function stripThroughput(rig: Rig, frames: number): Promise<Throughput> {
  const avr = createAvrBoard({ rig });
  avr.setDistance(100);
  const lights = avr.wire(strip(STRIP.pin, STRIP.length));
  const { connection, close } = await attachVirtual(avr, rig);
  const { board } = connection;
  // Any gamma but 1 keeps node-pixel from printing a warning.
  const strips = [{ ...STRIP, color_order: nodePixel.COLOR_ORDER.RGB }];
  const pixels = new nodePixel.Strip({ board, controller: 'FIRMATA', gamma: 1.000001, strips });
  const random = createRandom(1);
  await avr.clock.advance(100);
  const startMs = avr.clock.now();
  let wrongPixels = 0;
  for (let frame = 0; frame < frames; frame++) {
    const bytes = Uint8Array.from({ length: 3 * STRIP.length }, () => random.below(256));
    for (let led = 0; led < STRIP.length; led++) pixels.pixel(led).color([...bytes.subarray(3 * led, 3 * led + 3)]);
    pixels.show();
    while (board.io.pending > 0) await avr.clock.advance(0.25);
    wrongPixels += wrongPixelsIn(lights.bytes(), bytes);
  }
  const framesPerSecond = (1000 * frames) / (avr.clock.now() - startMs);
  await close();
  return { frames, framesPerSecond, wrongPixels };
}
