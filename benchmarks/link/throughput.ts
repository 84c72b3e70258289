import { readFileSync } from 'node:fs';
import { attachVirtual } from '../../src/attach/attach-virtual.ts';
import { createFrame, type Frame } from '../../src/core/frame.ts';
import { toLeds } from '../../src/parts/leds.ts';
import { packFrame } from '../../src/protocol/packed-frame.ts';
import { wireMs } from '../../src/protocol/timing.ts';
import type { Rig } from '../../src/rig/rig.ts';
import { createAvrBoard } from '../../src/virtual/avr/avr-board.ts';
import type { Fault } from '../../src/virtual/faults.ts';

export interface Throughput {
  readonly frames: number;
  readonly framesPerSecond: number;
  readonly wrongPixels: number;
}

const releasedHex = (file: string): string =>
  readFileSync(new URL(`../../test/board/fixtures/${file}`, import.meta.url), 'utf8');
export const RELEASE_1_0_HEX = releasedHex('protocol-1.hex');
export const RELEASE_1_1_HEX = releasedHex('protocol-2.hex');

const ACKNOWLEDGEMENT_MS = 5;
/** 24 bits of 1.25 µs, by the WS2812B datasheet. */
const LED_MS = 0.03;

export function wrongPixelsIn(shown: Uint8Array, wanted: Uint8Array): number {
  let wrong = 0;
  for (let i = 0; i < wanted.length; i += 3) if ([0, 1, 2].some((j) => shown[i + j] !== wanted[i + j])) wrong++;
  return wrong;
}

/**
 * The best frame rate possible: the packed frames cross the wire at 7 bits a byte with no header, and decoding is free.
 */
export function limitOf({ matrix, baudRate }: Rig, frames: readonly Frame[]): number {
  const leds = frames.map((frame) => toLeds(matrix, frame, matrix.brightness).bytes);
  const byteCount = leds.reduce((sum, bytes, i) => sum + packFrame(bytes, leds[i - 1]).bytes.length, 0);
  const frameMs = wireMs((byteCount * 8) / 7 / frames.length, baudRate) + matrix.ledCount * LED_MS + ACKNOWLEDGEMENT_MS;
  return 1000 / frameMs;
}

/** Sends each frame as soon as the last is confirmed, to the emulated chip, while it ranges and holds a tone. */
export async function ourThroughput(
  rig: Rig,
  frames: readonly Frame[],
  { hex, fault }: { readonly hex?: string; readonly fault?: Fault } = {},
): Promise<Throughput & { freeRamBytes: number }> {
  const avr = createAvrBoard({ rig, hex });
  if (fault) avr.inject(fault);
  avr.setDistance(100);
  const { connection, close } = await attachVirtual(avr, rig);
  const { matrix } = rig;
  const show = (frame: Frame): Promise<void> =>
    avr.clock.until(
      new Promise<void>((resolve) => {
        const stop = connection.listen((event) => {
          if (event.type !== 'shown') return;
          stop();
          resolve();
        });
        connection.show(frame, matrix.brightness);
      }),
    );
  connection.tone(440);
  // The link's first exchange sets up the pins, and is not to be counted against the frames.
  await show(createFrame(matrix));
  const startMs = avr.clock.now();
  let wrongPixels = 0;
  for (const frame of frames) {
    await show(frame);
    wrongPixels += wrongPixelsIn(avr.ledBytes(), toLeds(matrix, frame, matrix.brightness).bytes);
  }
  const framesPerSecond = (1000 * frames.length) / (avr.clock.now() - startMs);
  await close();
  return { frames: frames.length, framesPerSecond, wrongPixels, freeRamBytes: avr.measurements().leastFreeRamBytes };
}
