// The real command line, through the real serialport binding on a socat pty, against uno.hex in the emulator.
// The parts are moved at the pins, and the LEDs and the buzzer are read from their pulses.
import { expect, onTestFinished, test, vi } from 'vitest';
import { pace } from '../../src/attach/pace.ts';
import { channels } from '../../src/core/colour.ts';
import { DIRECTIONS, moved, pointOf, samePoint } from '../../src/core/grid.ts';
import { sleep } from '../../src/core/time.ts';
import { LOSS_MELODY, WIN_MELODY } from '../../src/core/tone.ts';
import { driveParts } from '../../src/playback/drive-parts.ts';
import { Gestures } from '../../src/playback/gestures.ts';
import { shippedRig } from '../../src/rig-file/rig-file.ts';
import { watchOutputs } from '../../src/testing/watch-outputs.ts';
import { createAvrBoard } from '../../src/virtual/avr/avr-board.ts';
import { serveBoard } from '../../src/virtual/serve-board.ts';
import { startCli } from '../support/cli.ts';
import { losingMinesGestures, puzzleGestures, slowly } from '../support/gestures.ts';
import { ptyTo } from '../support/socat.ts';

const PATIENCE = { timeout: 120_000, interval: 10 };

async function startGame({ game, seed, options = {} }) {
  const board = createAvrBoard({ rig: shippedRig() });
  const server = await serveBoard(board, 0);
  const pacing = pace(board.clock);
  onTestFinished(() => server.close().then(pacing.stop));
  const { path } = await ptyTo(`TCP:127.0.0.1:${server.port},nodelay`, { connectOnOpen: true });
  const outputs = watchOutputs(board);
  const flags = Object.entries(options).flatMap(([key, value]) => [`--${key}`, String(value)]);
  const cli = startCli(['play', game, ...flags, '--seed', String(seed), '--port', path, '--json']);
  await vi.waitFor(() => expect(outputs.gathered().frames.length, cli.output.stderr).toBeGreaterThan(0), PATIENCE);
  await sleep(board.clock, 500);
  async function end() {
    expect(await cli.ended, cli.output.stderr).toBe(0);
    await vi.waitFor(() => expect([board.ledBytes().some(Boolean), board.hertz()]).toEqual([false, 0]), PATIENCE);
    return { ...JSON.parse(cli.output.stdout), ...outputs.gathered() };
  }
  return { board, cli, end };
}

const onlyIn =
  (mask: number) =>
  ({ pixels }) =>
    pixels.some((colour) => colour !== 0 && (colour & ~mask) === 0);
const [showsRed, showsGreen] = [onlyIn(0xff0000), onlyIn(0x00ff00)];

function expectToEndWith(tones, melody) {
  const notes = melody.filter(({ hertz }) => hertz > 0);
  const ratios = tones.slice(-notes.length).map(({ hertz }, i) => hertz / notes[i].hertz);
  expect(ratios).toEqual(notes.map(() => expect.closeTo(1, 1.7)));
}

test('stick and waves alone win a game of Minesweeper', async () => {
  const setup = { game: 'mines', seed: 2, options: { width: 5, height: 5, mines: 4 } };
  const { board, end } = await startGame(setup);
  const script = puzzleGestures(setup);
  expect(script.timed.filter(({ sample }) => sample?.type === 'button')).toEqual([]);
  driveParts({ script: slowly(script) }, board);
  const { outcome, score, frames, tones, board: kind } = await end();
  expect([kind, outcome, score, frames.some(showsGreen), frames.some(showsRed)]).toEqual([
    'serial',
    'won',
    21,
    true,
    false,
  ]);
  expectToEndWith(tones, WIN_MELODY);
});

test('stick and waves alone lose a game of Minesweeper', async () => {
  const setup = { game: 'mines', seed: 7 };
  const { board, end } = await startGame(setup);
  driveParts({ script: slowly(losingMinesGestures(setup)) }, board);
  const { outcome, frames, tones } = await end();
  expect([outcome, frames.some(showsGreen), frames.some(showsRed)]).toEqual(['lost', true, true]);
  expectToEndWith(tones, LOSS_MELODY);
});

test('the stick steers a dragon to a scroll, by what the LEDs show', async () => {
  const { board, end } = await startGame({ game: 'dragon', seed: 1, options: { obstacles: 0, speed: 1 } });
  const find = (matches) =>
    vi.waitFor(() => {
      const leds = board.leds();
      const cell = leds.pixels.findIndex((colour) => matches(...channels(colour)));
      expect(cell).toBeGreaterThanOrEqual(0);
      return pointOf(leds, cell);
    }, PATIENCE);
  const findHead = () => find((red, green, blue) => red > 20 && red === green && green === blue);
  const scroll = await find((red, green, blue) => green > 0 && red + blue === 0);
  const distance = ({ x, y }) => Math.abs(x - scroll.x) + Math.abs(y - scroll.y);
  for (let head = await findHead(); !samePoint(head, scroll); ) {
    const from = head;
    const nearer = DIRECTIONS.find((direction) => distance(moved(from, direction)) < distance(from));
    driveParts({ script: slowly(new Gestures([], 0).push(nearer)) }, board);
    while (samePoint(head, from)) head = await sleep(board.clock, 20).then(findHead);
  }
  // Left alone it grows, and flies into the wall.
  const { outcome, score, tones } = await end();
  expect([outcome, score > 1]).toEqual(['lost', true]);
  expectToEndWith(tones, LOSS_MELODY);
});
