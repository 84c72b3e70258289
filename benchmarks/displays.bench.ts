// Every figure is in simulated time on the emulated chip, with the MAX7219 decoded from its three pins. A dragon takes
// a turn only at its next step. That wait is a rule of the game, so a turn's time is what comes before it and after it.
import { attachVirtual } from '../src/attach/attach-virtual.ts';
import { WHITE } from '../src/core/colour.ts';
import { createFrame, type Frame } from '../src/core/frame.ts';
import { DIRECTIONS, type Direction, moved, opposite } from '../src/core/grid.ts';
import { createRandom } from '../src/core/random.ts';
import { ADC_MAX } from '../src/core/sample.ts';
import { cellBeside } from '../src/games/dragon/arena.ts';
import { dragon } from '../src/games/dragon/game.ts';
import type { DragonState } from '../src/games/dragon/state.ts';
import { toLeds } from '../src/parts/leds.ts';
import { GameLoop } from '../src/play/game-loop.ts';
import { rigFrom } from '../src/rig-file/rig-file.ts';
import { createAvrBoard } from '../src/virtual/avr/avr-board.ts';
import type { Firmware } from '../src/virtual/virtual-board.ts';
import { ourThroughput, RELEASE_1_1_HEX } from './link/throughput.ts';
import { type Benchmark, percentile, type Result } from './report.ts';

const REST = 512;
const TARGET_MS = 60;
/** Each push comes at a random moment within the first part of a step, so that the turn is taken at the next one. */
const SPREAD_MICROS = 120_000;
/** Between turns the dragon flies a random distance in the default arena, so some turns scroll the whole picture. */
const LONGEST_LEG_CELLS = 4;

interface Turn {
  /** From the stick's pin to the game holding the turn. */
  readonly inputMs: number;
  /** From the step that takes the turn to the last row of its picture being latched. */
  readonly outputMs: number;
}

const max7219Rig = (width: number) =>
  rigFrom({ matrix: { kind: 'max7219', width, height: 8 }, joystick: {}, button: {} });

async function openBoard(width: number, firmware: Firmware) {
  const rig = max7219Rig(width);
  const avr = createAvrBoard({ rig, firmware });
  return { avr, board: await attachVirtual(avr, rig) };
}

async function measureTurns(firmware: Firmware, count: number): Promise<Turn[]> {
  const { avr, board } = await openBoard(8, firmware);
  const { clock, rig } = avr;
  const random = createRandom(1);
  let afterTick = (): void => {};
  const loop = new GameLoop({ board, games: [dragon], seed: 1, onTick: () => afterTick() });
  const state = (): DragonState => loop.engine.round?.state as DragonState;
  const untilTick = (isDone: () => boolean): Promise<void> =>
    clock.until(
      new Promise<void>((resolve) => {
        afterTick = () => isDone() && resolve();
      }),
      5000,
    );
  const isLit = (frame: Frame): boolean =>
    Buffer.compare(avr.ledBytes(), toLeds(rig.matrix, frame, rig.matrix.brightness).bytes) === 0;

  async function turn(direction: Direction): Promise<Turn> {
    await clock.advance(random.below(SPREAD_MICROS) / 1000);
    const { x, y } = moved({ x: 0, y: 0 }, direction);
    const pushedMs = clock.now();
    avr.setStick([0, REST, ADC_MAX][x + 1], [0, REST, ADC_MAX][y + 1]);
    await untilTick(() => state().turns.length > 0 || state().heading === direction);
    const inputMs = clock.now() - pushedMs;
    avr.setStick(REST, REST);
    if (state().heading !== direction) await untilTick(() => state().heading === direction);
    // The step's own picture may be dropped for a later one, which shows the turn as well.
    const [steppedMs, pictures] = [clock.now(), [loop.engine.frame]];
    afterTick = () => pictures.push(loop.engine.frame);
    while (!pictures.some(isLit)) await clock.advance(0.5);
    return { inputMs, outputMs: clock.now() - steppedMs };
  }

  /** The rarer scrolls change the controls or the pace, so a flight ends at one. */
  const isFlying = (): boolean => state().outcome === 'playing' && (state().effect?.kind ?? 'wisdom') === 'wisdom';
  const isOpen = (direction: Direction): boolean => cellBeside(state().arena, state().body[0], direction) !== undefined;

  async function flyOn(cells: number): Promise<void> {
    for (let flown = 0; flown < cells && isFlying() && isOpen(state().heading); flown++) {
      const head = state().body[0];
      await untilTick(() => state().body[0] !== head || !isFlying());
    }
  }

  const turns: Turn[] = [];
  for (let seed = 1; turns.length < count; seed++) {
    loop.engine.launch({ game: dragon, options: {}, piloted: false, seed });
    await clock.advance(300);
    loop.press({ type: 'act' });
    while (turns.length < count) {
      await flyOn(1 + random.below(LONGEST_LEG_CELLS));
      if (!isFlying()) break;
      const { heading } = state();
      const sideways = DIRECTIONS.filter((way) => way !== heading && way !== opposite(heading) && isOpen(way));
      const measured = await turn(random.pick(sideways));
      if (isFlying()) turns.push(measured);
    }
  }
  loop.stop();
  await board.close();
  return turns;
}

async function wholePictureMs(width: number, firmware: Firmware): Promise<number> {
  const { avr, board } = await openBoard(width, firmware);
  const frame = createFrame(avr.rig.matrix);
  const show = async (colour: number): Promise<number> => {
    frame.pixels.fill(colour);
    const startMs = avr.clock.now();
    board.connection.show(frame, 1);
    while (avr.leds().pixels.some((shown) => (shown === 0) !== (colour === 0))) await avr.clock.advance(0.5);
    return avr.clock.now() - startMs;
  };
  await show(1);
  await avr.clock.advance(50);
  const tookMs = await show(0);
  await board.close();
  return tookMs;
}

/** Sends each frame as soon as the last is confirmed. Every row of every module changes in nearly every frame. */
async function noiseRow(count: number): Promise<Result> {
  const rig = max7219Rig(32);
  const random = createRandom(1);
  const frames = Array.from({ length: count }, () => {
    const frame = createFrame(rig.matrix);
    frame.pixels.set(frame.pixels.map(() => WHITE * random.below(2)));
    return frame;
  });
  const { framesPerSecond, wrongPixels } = await ourThroughput(rig, frames);
  const before = await ourThroughput(rig, frames.slice(0, 10), { hex: RELEASE_1_1_HEX });
  return {
    work: 'Noise on a 32×8 MAX7219',
    measured: `${framesPerSecond.toFixed(1)} frames/s, ${wrongPixels} wrong`,
    baseline: `firmware 1.1 ${before.framesPerSecond.toFixed(1)}`,
    target: '60',
    met: framesPerSecond >= 60 && wrongPixels === 0,
  };
}

export const run: Benchmark = async ({ quick }) => {
  const [ours, stock] = [
    await measureTurns('pixelrig', quick ? 8 : 100),
    await measureTurns('node-pixel', quick ? 2 : 20),
  ];
  const row = (work: string, msOf: (turn: Turn) => number): Result => ({
    work,
    measured: `${percentile(ours.map(msOf), 0.95).toFixed(1)} ms`,
    baseline: `stock ${percentile(stock.map(msOf), 0.95).toFixed(0)} ms`,
  });
  const wholeMs = ({ inputMs, outputMs }: Turn): number => inputMs + outputMs;
  const rows: Result[] = [
    {
      ...row(`A turn of the dragon, stick to an 8×8 MAX7219, 95th percentile of ${ours.length}`, wholeMs),
      target: `${TARGET_MS} ms`,
      met: percentile(ours.map(wholeMs), 0.95) <= TARGET_MS,
    },
    row('  from the stick to the game', ({ inputMs }) => inputMs),
    row("  from the dragon's next step to the last row latched", ({ outputMs }) => outputMs),
    { work: '  the slowest turn', measured: `${Math.max(...ours.map(wholeMs)).toFixed(1)} ms` },
  ];
  for (const width of [8, 32]) {
    rows.push({
      work: `Every row of a MAX7219 of ${width}×8`,
      measured: `${(await wholePictureMs(width, 'pixelrig')).toFixed(1)} ms`,
      baseline: `stock ${(await wholePictureMs(width, 'node-pixel')).toFixed(0)} ms`,
    });
  }
  return [...rows, await noiseRow(quick ? 20 : 200)];
};
