// What the tests of every dot matrix share: a rig in play on a virtual board, and a simulated person who looks at it.
import { attachVirtual } from '../../../src/attach/attach-virtual.ts';
import { createFrame } from '../../../src/core/frame.ts';
import { frameToText } from '../../../src/core/frame-text.ts';
import { moved, pointOf } from '../../../src/core/grid.ts';
import { createRandom } from '../../../src/core/random.ts';
import { dragon } from '../../../src/games/dragon/game.ts';
import type { DragonState } from '../../../src/games/dragon/state.ts';
import { numberedModules } from '../../../src/parts/dot-matrix/test-picture.ts';
import { GameLoop } from '../../../src/play/game-loop.ts';
import { builder } from '../../setup/builder.ts';

/** Which pixels are lit, whatever their colour. */
export const litRows = (frame) => frameToText(frame).replace(/\w/g, '#').split('\n');

export function speckles(size, seed = 1, colours = [0, 0xff0000]) {
  const [frame, random] = [createFrame(size), createRandom(seed)];
  frame.pixels.set(frame.pixels.map(() => random.pick(colours)));
  return frame;
}

/** Connects to a board. `show` lets time pass until the board has confirmed the frame. */
export async function attach(board, rig = board.rig) {
  const attached = await attachVirtual(board, rig);
  const next = (type) =>
    board.clock.until(
      new Promise((resolve) => attached.connection.listen((event) => event.type === type && resolve(event))),
      15_000,
    );
  function show(frame, brightness = 0.25) {
    attached.connection.show(frame, brightness);
    return next('shown');
  }
  return { ...attached, show, next };
}

/**
 * Steers a dragon to its scroll by the rig's own controls, going by what the matrix shows: the head is the pixel that
 * flickers, and the scroll is the one that blinks more slowly. It gives the game's state afterwards.
 */
export async function steerToScroll(board) {
  const attached = await attachVirtual(board, board.rig);
  const run = new GameLoop({ board: attached, games: [dragon], seed: 1 });
  run.engine.launch({
    game: dragon,
    options: { width: 8, height: 8, obstacles: 0, speed: 3 },
    piloted: false,
    seed: 3,
  });
  await board.clock.advance(800);
  const flashes = new Array(64).fill(0);
  for (let before = board.leds().pixels, looks = 0; looks < 50; looks++) {
    await board.clock.advance(20);
    const now = board.leds().pixels;
    for (const pixel of now.keys()) if (now[pixel] && !before[pixel]) flashes[pixel]++;
    before = now;
  }
  const size = board.rig.matrix;
  const head = pointOf(
    size,
    flashes.findIndex((count) => count >= 4),
  );
  const scroll = pointOf(
    size,
    flashes.findIndex((count) => count > 0 && count < 4),
  );
  async function fly(direction, hasArrived) {
    const { x, y } = moved({ x: 1, y: 1 }, direction);
    board.setStick([0, 512, 1023][x], [0, 512, 1023][y]);
    const endMs = board.clock.now() + 3000;
    while (!hasArrived() && board.clock.now() < endMs) await board.clock.advance(10);
  }
  const state = run.engine.round.state as DragonState;
  await fly('right', () => board.leds().pixels[head.y * 8 + scroll.x] !== 0);
  await fly(scroll.y < head.y ? 'up' : 'down', () => state.effect !== null);
  run.stop();
  await attached.close();
  return { head, scroll, state };
}

/** Someone who answers calibrate's and doctor's questions about modules from what the LEDs show. */
export function moduleWatcher(board, says = []) {
  const { matrix } = board.rig;
  const litPoints = () =>
    [...board.leds().pixels.entries()].flatMap(([pixel, colour]) => (colour ? [pointOf(matrix, pixel)] : []));
  function line() {
    const points = litPoints().map(({ x, y }) => ({ x: x % 8, y: y % 8 }));
    const from = points.find(({ x, y }) => x % 7 === 0 && y % 7 === 0);
    if (points.length !== 3 || !from) return 'no such line';
    const level = points.every(({ y }) => y === from.y);
    const way = level ? (from.x ? 'left' : 'right') : from.y ? 'up' : 'down';
    return `${from.y ? 'bottom' : 'top'} ${from.x ? 'right' : 'left'} corner, going ${way}`;
  }
  function module() {
    const [{ x, y }] = litPoints();
    const across = matrix.width > 8 ? `${x / 8 + 1} from the left` : '';
    return `${across}.*${matrix.height > 8 ? `${y / 8 + 1} from the top` : ''}`;
  }
  function picture(_view, _word, choices) {
    const right = String(litRows(board.leds())) === String(litRows(numberedModules(matrix)));
    return choices ? (right ? '^Yes' : litPoints().length > 0 ? 'turned' : 'nothing is lit') : right;
  }
  return builder(board, {
    says: [
      ...says,
      [/modules are there\?/, { '8×8': 'One', '32×8': 'Four' }[`${matrix.width}×${matrix.height}`] ?? 'Another'],
      [/modules are there across/, String(matrix.width / 8)],
      [/modules are there down/, String(matrix.height / 8)],
      [/Three LEDs/, line],
      [/module is lit/, module],
      [/Do you see.* upright/, picture],
    ],
  });
}
