// The games on LEDs that are only on or off: what a player must tell apart has to differ in rhythm or in colour.

import { describe, expect, test } from 'vitest';
import { ControlState } from '../../src/controls/control-state.ts';
import { createFrame, getPixel } from '../../src/core/frame.ts';
import { frameToText } from '../../src/core/frame-text.ts';
import { resolveOptions } from '../../src/core/game.ts';
import { lightsOf } from '../../src/core/lights.ts';
import { createRandom } from '../../src/core/random.ts';
import { Engine } from '../../src/engine/engine.ts';
import { Round } from '../../src/engine/round.ts';
import { dragon } from '../../src/games/dragon/game.ts';
import { mines } from '../../src/games/mines/game.ts';
import { mosaic } from '../../src/games/mosaic/game.ts';
import { puzzleOf } from '../../src/games/mosaic/puzzle.ts';
import { setMark, sheetOf } from '../../src/games/mosaic/sheet.ts';
import { GAMES } from '../../src/user-games/catalogue.ts';
import { gameOf } from './dragon/arena-text.ts';
import { gameOn } from './mines/table.ts';

const MATRIX = { width: 8, height: 8 };

function frameAt(game, state, tick, colours) {
  const frame = createFrame(MATRIX);
  game.drawOnOff(state, frame, tick, colours);
  return frame;
}

/** The matrix as its LEDs light: `#` in one colour, and G, R or Y in two. */
function lit(frame, colours) {
  const letters = [...lightsOf(frame, colours)].map((light) => (colours === 1 ? '.#' : '.GRY')[light]);
  return letters.join('').match(/.{8}/g);
}

/** What one pixel shows in each tenth of a second, over the longest rhythm. */
function rhythmAt(game, state, [x, y], colours, fromTick = 0) {
  return Array.from(
    { length: 20 },
    (_, beat) => lit(frameAt(game, state, fromTick + 6 * beat, colours), colours)[y][x],
  ).join('');
}

/** A player has no clock to compare with, so two rhythms that differ only in when they start count as the same. */
function expectApart(rhythms: Record<string, string>) {
  const things = Object.entries(rhythms);
  const alike = things.flatMap(([name, rhythm], i) =>
    things
      .slice(0, i)
      .flatMap(([other, its]) => ((its + its).includes(rhythm) ? [`${other} and ${name}: ${rhythm}`] : [])),
  );
  expect(alike).toEqual([]);
}

/** From here on for two seconds, a cursor that has not moved since tick 0 is not showing its digit. */
const BETWEEN_DIGITS = 120;

function minesGame() {
  return gameOn(['*.....', '......', '......', '......', '...*.*', '....*.'], {}, MATRIX).act(2, 2).mark(0, 0);
}

function mosaicState() {
  const options = resolveOptions(mosaic, { level: 'fit' }, MATRIX);
  const { state } = new Round({ game: mosaic, options, seed: 1, matrix: MATRIX });
  const rows = ['4.4..4..', '........', '........', '........', '........', '........', '........', '.......0'];
  const sheet = sheetOf(puzzleOf(rows.map((row) => [...row].map((clue) => (clue === '.' ? null : Number(clue))))));
  for (const [cell, mark] of [
    [2, 1],
    [5, 0],
    [24, 1],
    [26, 0],
    [62, 1],
  ] as const)
    setMark(sheet, cell, mark);
  return Object.assign(state, { sheet, ready: true });
}

describe.each([1, 2])('in %i colours', (colours) => {
  test("the dragon's head, body, scroll and obstacles all differ", () => {
    const { state } = gameOf(['......', '.ba>..', '......', '.#..W.', '......', '......'], { waiting: true }, MATRIX);
    const at = (x, y) => rhythmAt(dragon, state, [x + 1, y + 1], colours);
    const seen = { empty: at(0, 0), head: at(3, 1), body: at(2, 1), obstacle: at(1, 3), wisdom: at(4, 3) };
    expect(at(-1, 2)).toMatch(/^(#+|R+)$/);
    Object.assign(state, {
      scroll: { ...state.scroll, kind: 'mirrors' },
      effect: { kind: 'mirrors', ticksLeft: null },
    });
    expectApart({ ...seen, rareScroll: at(4, 3), cornerUnderMirrors: at(-1, -1) });
  });

  test('a scroll that is out of view blinks on the nearest edge', () => {
    const { state } = gameOf(['>..........W', '............'], {}, MATRIX);
    expect(rhythmAt(dragon, state, [7, 3], colours).replaceAll('Y', '#')).toBe('###..'.repeat(4));
  });

  test("Minesweeper's cells, its wall and the cursor on each kind of cell all differ", () => {
    const game = minesGame();
    const at = (x, y) => rhythmAt(mines, game.state, [x + 1, y + 1], colours, game.ticks - 1 + BETWEEN_DIGITS);
    const under = (x, y) => game.point(x, y) && at(x, y);
    const cursors = { onClosed: under(5, 5), onFlag: under(0, 0), onOpen: under(2, 2) };
    const seen = { closed: at(5, 5), open: at(1, 1), flag: at(0, 0), wall: at(-1, 2) };
    expectApart({ ...seen, ...cursors });
    game.act(3, 4);
    expectApart({ ...seen, mine: at(5, 4), exploded: at(3, 4) });
  });

  test("Mosaic's marks, its clues and the cursor all differ", () => {
    const state = mosaicState();
    const at = (x, y) => rhythmAt(mosaic, state, [x, y], colours, BETWEEN_DIGITS);
    const places = { blank: [1, 5], clue: [0, 0], mine: [0, 3], mineClue: [2, 0], clear: [2, 3], clearClue: [5, 0] };
    const seen = Object.entries(places).map(([name, [x, y]]) => [name, at(x, y)]);
    const broken = at(7, 7);
    const under = Object.entries(places).map(([name, [x, y]]) => {
      state.cursor = { x, y };
      return [`cursor on ${name}`, at(x, y)];
    });
    expectApart({ ...Object.fromEntries([...seen, ...under]), broken });
  });

  test('a move of the cursor shows at once, over open cells as over closed ones', () => {
    const game = minesGame();
    for (const [x, y] of [
      [2, 1],
      [5, 5],
    ]) {
      const pixel = () => getPixel(frameAt(mines, game.state, game.ticks, colours), { x: x + 1, y: y + 1 });
      const before = pixel();
      game.point(x, y);
      expect(pixel()).not.toBe(before);
    }
  });

  test("the menu's selected dot blinks, and the others do not", () => {
    const preferences = { muted: false, options: {}, brightness: 1 };
    const onError = (error) => String(error);
    const engine = new Engine({
      games: GAMES.map((game) => ({ ...game, icon: undefined })),
      matrix: MATRIX,
      colours,
      controls: new ControlState({}),
      preferences,
      random: createRandom(1),
      onError,
    } as never);
    const blinking = () => {
      const rows = Array.from({ length: 30 }, () => engine.tick([]) && lit(engine.frame, colours)[7]);
      return [...rows[0]].flatMap((_, x) => (rows.some((row) => row[x] !== rows[0][x]) ? [x] : []));
    };
    const [first, ...others] = blinking();
    expect(others).toEqual([]);
    engine.tick([{ type: 'move', direction: 'down' }]);
    expect(blinking()).toEqual([first + 1]);
  });
});

test('the head is lit at the moment of each step, wherever its flicker had got to', () => {
  const game = gameOf(['>......W', '........'], { speed: 3.3 }, MATRIX);
  for (let x = 1; x < 6; x++) {
    game.steps();
    expect(lit(frameAt(dragon, game.state, game.count, 1), 1)[3].slice(0, 7)).toBe(`${'.'.repeat(x)}#`.padEnd(7, '.'));
  }
});

test('a cursor that rests on a count shows it large, with no sensor, and then the board again', () => {
  const game = minesGame().point(2, 4);
  const after = (seconds) => lit(frameAt(mines, game.state, game.ticks + 60 * seconds, 1), 1).join('\n');
  const one = ['........', '...#....', '..##....', '...#....', '...#....', '..###...', '........', '........'].join(
    '\n',
  );
  expect([0.3, 1, 2, 4, 6].map((seconds) => after(seconds) === one)).toEqual([false, true, false, false, true]);
  game.point(2, 2);
  expect(after(1)).toContain('#####');
});

test("a cursor that rests on one of Mosaic's clues shows it large", () => {
  const state = Object.assign(mosaicState(), { cursor: { x: 0, y: 0 } });
  expect(lit(frameAt(mosaic, state, 60, 1), 1).slice(1, 6)).toEqual([
    '..#.#...',
    '..#.#...',
    '..###...',
    '....#...',
    '....#...',
  ]);
});

test('two colours show safe cells in green, and flags and mines in red', () => {
  const game = minesGame().act(3, 4);
  expect(
    frameToText(frameAt(mines, game.state, 240, 2))
      .split('\n')
      .slice(1, 7)
      .map((row) => row.slice(1, 7)),
  ).toEqual(['RGGGGG', 'GGGGGG', 'GGGGGG', 'GGGGGG', 'GGGR.R', 'GGG.R.']);
});
