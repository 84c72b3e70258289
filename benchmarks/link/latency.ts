import { attachVirtual } from '../../src/attach/attach-virtual.ts';
import { channels } from '../../src/core/colour.ts';
import type { Frame } from '../../src/core/frame.ts';
import { createRandom } from '../../src/core/random.ts';
import { ADC_MAX } from '../../src/core/sample.ts';
import { mines } from '../../src/games/mines/game.ts';
import { GameLoop } from '../../src/play/game-loop.ts';
import { shippedRig } from '../../src/rig-file/rig-file.ts';
import { createAvrBoard } from '../../src/virtual/avr/avr-board.ts';

export interface Latencies {
  readonly stickMs: number[];
  readonly handMs: number[];
  /** Of the whole run, in which a frame is offered each tick. */
  readonly framesPerSecond: number;
}

const REST = 512;
const HAND_CM = 8;
/** The controls must first see the stick at rest and the sensor clear. */
const SETTLE_MS = 300;
/** Each trial waits a random time of up to this, so that it starts at no fixed point between ticks or between pings. */
const SPREAD_MICROS = 200_000;

/** Plays Minesweeper on the emulated chip, and times each move and wave from the part's pin to the LEDs' latch. */
export async function measureLatencies(trials: number): Promise<Latencies> {
  const rig = shippedRig('uno-16x16');
  const avr = createAvrBoard({ rig });
  const { clock } = avr;
  const board = await attachVirtual(avr, rig);
  const loop = new GameLoop({ board, games: [mines], seed: 1 });
  const random = createRandom(1);
  const startMs = clock.now();

  async function msUntil(act: () => void, seen: (leds: Frame) => boolean): Promise<number> {
    await clock.advance(random.below(SPREAD_MICROS) / 1000);
    const actedMs = clock.now();
    act();
    const lit = new Promise<number>((resolve) => {
      const stop = avr.listen((event) => {
        if (event.type !== 'show' || !seen(avr.leds())) return;
        stop();
        resolve(clock.now() - actedMs);
      });
    });
    return clock.until(lit, 2000);
  }

  const stickMs: number[] = [];
  const handMs: number[] = [];
  for (let trial = 0; trial < trials; trial++) {
    // On a fresh board that fits the matrix, the cursor is the only pixel that is lit.
    loop.engine.launch({ game: mines, options: { level: 'fit' }, piloted: false });
    await clock.advance(SETTLE_MS);
    const target = avr.leds().pixels.findIndex((colour) => colour !== 0) + 1;
    const isGreen = ([red, green]: number[]): boolean => green > red;
    stickMs.push(
      await msUntil(
        () => avr.setStick(ADC_MAX, REST),
        ({ pixels }) => pixels[target] !== 0,
      ),
    );
    avr.setStick(REST, REST);
    handMs.push(
      await msUntil(
        () => avr.setDistance(HAND_CM),
        ({ pixels }) => isGreen(channels(pixels[target])),
      ),
    );
    avr.setDistance(null);
  }
  const framesPerSecond = (1000 * board.connection.stats().frames) / (clock.now() - startMs);
  loop.stop();
  await board.close();
  return { stickMs, handMs, framesPerSecond };
}
