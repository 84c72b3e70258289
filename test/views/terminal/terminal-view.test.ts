import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { rgb } from '../../../src/core/colour.ts';
import { createFrame } from '../../../src/core/frame.ts';
import { cellAt, pointOf, toRows } from '../../../src/core/grid.ts';
import { scoreBar } from '../../../src/views/terminal/bars.ts';
import { ENTER, LEAVE } from '../../../src/views/terminal/escapes.ts';
import { CITED_COLOURS } from '../../../src/views/tiles.ts';
import { ROOT } from '../../support/cli.ts';
import { stillViewModel } from '../../support/view-model.ts';
import { openOn } from './fake-terminal.ts';

function playing(game = 'mines', options = {}, matrix = undefined) {
  const viewModel = stillViewModel(matrix);
  viewModel.launch(game, options);
  viewModel.tick(2, { type: 'act' });
  return viewModel;
}

const withScreen = (change) => (viewState) => ({ ...viewState, screen: { ...viewState.screen, ...change } });
const withRound = (change) => (viewState) => withScreen({ round: { ...viewState.screen.round, ...change } })(viewState);
const withStatus = (change) => (viewState) =>
  withRound({ status: { ...viewState.screen.round.status, ...change } })(viewState);

/** What can be seen of each cell. A space has no ink. */
const looks = (terminal) =>
  terminal.cells().map((cell) => {
    const glyph = cell.getChars().trim();
    return `${glyph} ${cell.getBgColor()} ${glyph && cell.getFgColor()} ${cell.isBold()}`;
  });

const MATRICES = [
  { width: 8, height: 8 },
  { width: 16, height: 16 },
  { width: 32, height: 8 },
  { width: 32, height: 16 },
];

describe('at 80×24', () => {
  const cases = MATRICES.flatMap((matrix) =>
    ['beginner', 'intermediate', 'advanced'].map((level) => ({ ...matrix, level })),
  );

  test.each(cases)('a $width×$height matrix is shown beside the whole $level board', async ({ level, ...matrix }) => {
    const viewModel = playing('mines', { level }, matrix);
    const leds = createFrame(matrix);
    for (const cell of leds.pixels.keys()) leds.pixels[cell] = rgb(255, cell >> 4 ? 0 : 255, 0);
    leds.pixels[0] = rgb(0, 16, 6);
    leds.pixels[leds.pixels.length - 1] = rgb(255, 0, 255);
    viewModel.change = (viewState) => ({ ...viewState, leds });
    const terminal = await openOn(viewModel);

    const { board } = viewModel.state().screen.round.status;
    const rows = toRows(board, board.cells).map((row) => row.map(({ symbol }) => symbol).join(''));
    const lines = terminal.lines().map((line) => line.replaceAll(' ', ''));
    const top = lines.findIndex((line) => line.includes(`${board.width}×${board.height}`)) + 1;
    for (const [y, row] of rows.entries()) expect(lines[top + y]).toContain(`│${row}│`);
    const colours = terminal.cells().flatMap((cell) => [cell.getFgColor(), cell.getBgColor()]);
    expect(colours).toContain(rgb(0, 71, 42));
    expect(colours).toContain(rgb(255, 0, 255));
    for (const text of ['Minesweeper', 'Score', 'flag', 'Q quit', '512,498', '34 cm', 'Virtual board']) {
      expect(terminal.text()).toContain(text);
    }
  });

  test.each(MATRICES)('each line of each menu is shown beside a $width×$height matrix', async (matrix) => {
    const viewModel = stillViewModel(matrix);
    const terminal = await openOn(viewModel);
    const expectMenu = async () => {
      await terminal.draw();
      const { title, lines } = viewModel.state().screen.menu;
      for (const text of [title, ...lines.flatMap(({ label, value = '' }) => [label, value])]) {
        expect(terminal.text()).toContain(text);
      }
    };
    await expectMenu();
    expect(terminal.text()).toMatch(/71 +1:31 +Minesweeper/);
    viewModel.tick(1, { type: 'act' });
    await expectMenu();
    viewModel.launch('mines', { level: 'advanced' });
    viewModel.tick(1, { type: 'pause' });
    await expectMenu();
  });

  test.each([
    ['beginner', /│(25 ){9}│/],
    ['intermediate', /│(25 ){16}│/],
    ['advanced', /│(▂ ){30}│/],
  ])("the odds of the %s board do not run together, and the cursor's are in figures", async (level, row) => {
    const change = withRound({ odds: new Array(480).fill(0.25) });
    const terminal = await openOn(Object.assign(playing('mines', { level }), { change }));
    for (const expected of [row, 'Mine here 25%', 'LEDs', 'flag']) expect(terminal.text()).toMatch(expected);
  });

  test('a message that has no room to end is not begun', async () => {
    const wordy = withStatus({ message: 'Long words. '.repeat(10) });
    const change = (viewState) => ({ ...wordy(viewState), notices: ['Second.', 'First.'] });
    const terminal = await openOn(Object.assign(playing(), { change }));
    expect(terminal.text()).toMatch(/First\.\s+Second\.\s+Stick/);
  });

  test('a paused puzzle is covered, with its odds, and the menu lies beside it where there is room', async () => {
    const viewModel = playing('mines', { level: 'intermediate' });
    expect(viewModel.state().screen.round.score).toBeGreaterThan(0);
    viewModel.tick(1, { type: 'pause' });
    const terminal = await openOn(Object.assign(viewModel, { change: withRound({ odds: new Array(256).fill(0.25) }) }));
    expect(terminal.text()).toMatch(/│(· ){16}│.*Resume/);
    expect(terminal.text().match(/│(· ){16}│/g)).toHaveLength(16);
  });

  test("the dragon's body is joined, so that coils which touch can be told apart", async () => {
    const viewModel = playing('dragon', { width: 4, height: 3, obstacles: 0 });
    const body = ['31', '21', '20', '10', '11', '12', '02'].map(([x, y]) => ({ x: Number(x), y: Number(y) }));
    const dragon = { body: [...body, { x: -1, y: 2 }], heading: 'right', colour: 0xff0000 };
    const cells = new Array(12).fill({ colour: 0 });
    viewModel.change = withStatus({ board: { width: 4, height: 3, cells, dragon } });
    const lines = (await openOn(viewModel, { bits: 1 })).lines();
    const top = lines.findIndex((line) => line.includes('4×3'));
    const left = lines[top].lastIndexOf('╭') + 1;
    expect(lines.slice(top + 1, top + 6).map((line) => line.slice(left, left + 16).trimEnd())).toEqual([
      '     ┏━━━┓',
      '     ┃   ┃',
      '     ┃   ┗━━━►',
      '     ┃',
      '━━━━━┛',
    ]);
  });

  test.each([
    [
      'the scroll in effect',
      withStatus({ effect: { label: 'Greed', colour: 0xffb900, secondsLeft: 3.21 } }),
      'Greed 3.2 s',
    ],
    ['a hint', withRound({ hint: 'The 1 above has its mine.' }), 'The 1 above has its mine.'],
    ['only the keys that work while a pilot plays', withRound({ piloted: true }), /^ Esc pause/m],
    ['the end of a show as no win', withRound({ show: true, outcome: 'won' }), 'Done'],
    ['an error', withScreen({ error: 'my-game.ts:12: x is not defined' }), 'my-game.ts:12: x is not defined'],
    [
      'a long notice to its end',
      (viewState) => ({ ...viewState, notices: [`${'Some words. '.repeat(30)}The end.`] }),
      'The end.',
    ],
    ['the page', (viewState) => ({ ...viewState, benchUrl: 'http://127.0.0.1:7447' }), 'http://127.0.0.1:7447'],
    [
      'an Uno on offer',
      (viewState) => ({ ...viewState, board: { ...viewState.board, offer: 'COM3' } }),
      'COM3. Press U',
    ],
    ['a lost board', (viewState) => ({ ...viewState, board: { ...viewState.board, connected: false } }), 'Lost'],
  ])('it shows %s', async (_name, change, expected) => {
    const terminal = await openOn(Object.assign(playing(), { change }));
    expect(terminal.text()).toMatch(expected);
  });
});

describe('the puzzles', () => {
  const glyphsWhere = (terminal, holds) =>
    terminal
      .cells()
      .flatMap((cell) => (holds(cell) ? [cell.getChars().trim()] : []))
      .join('');

  test.each([24, 1])('with %i bits of colour, the numbers and mines that a hint cites stand out', async (bits) => {
    const board = { width: 5, height: 1, cells: [...'67F8F'].map((symbol) => ({ colour: 255, symbol })) };
    const cited = [
      { x: 1, y: 0, role: 'clue' },
      { x: 2, y: 0, role: 'mine' },
    ];
    const change = withRound({ status: { board }, cited });
    const terminal = await openOn(Object.assign(playing(), { change }), { bits });
    const isCitedClue = (cell) => (bits > 1 ? cell.getBgColor() === CITED_COLOURS.clue : cell.isInverse());
    expect(glyphsWhere(terminal, isCitedClue).replace(/\D/g, '')).toBe('7');
    expect(glyphsWhere(terminal, (cell) => cell.isUnderline())).toBe('F');
  });

  test.each(['beginner', 'intermediate', 'advanced'])(
    'on the %s Mosaic, a wrong mark keeps its clue, the broken clues keep theirs, and rows and columns are numbered',
    async (level) => {
      const viewModel = stillViewModel();
      viewModel.launch('mosaic', { level }, { ticks: 600 });
      const board = () => viewModel.state().screen.round.status.board;
      const at = pointOf(
        board(),
        board().cells.findIndex(({ clue }) => clue === 0),
      );
      viewModel.tick(1, { type: 'point', ...at }, { type: 'mark' });
      const terminal = await openOn(viewModel, { bits: 1 });
      const sign = ({ mark, broken }) => (mark ? '*' : broken ? '!' : ' ');
      const rows = toRows(board(), board().cells).map((row) => row.map((cell) => `${cell.clue ?? ' '}${sign(cell)}`));
      expect(rows[at.y][at.x]).toBe('0*');
      for (const [y, row] of rows.entries()) {
        expect(terminal.text().replace(/[ │]/g, '')).toContain(`${y + 1}${row.join('').replaceAll(' ', '')}`);
      }
      expect(glyphsWhere(terminal, (cell) => cell.isUnderline())).toContain('0*');
      expect(terminal.text()).toMatch(level === 'beginner' ? /╰─*1─+2─+3─+4/ : /9─+10─+12─+14─+16/);
    },
  );
});

describe('a stand at 80×24', () => {
  const SCORES = [
    { game: 'mines', variant: 'fit', name: 'ADA', score: 216, outcome: 'won', seconds: 80.9, date: '' },
    { game: 'mines', variant: 'fit', score: 9, outcome: 'lost', seconds: 5, date: '' },
    { game: 'dragon', variant: '', name: 'BO', score: 4, outcome: 'lost', seconds: 5, date: '' },
  ];
  const TEN = [SCORES[0], ...new Array(9).fill(SCORES[1])];
  const atStand = (screen, round = {}) => {
    const viewModel = playing('mines', { level: 'fit' });
    viewModel.change = (viewState) => ({
      ...withScreen(screen)(withRound(round)(viewState)),
      stand: { title: 'Open day', hasLogo: false },
      scoresToday: SCORES,
    });
    return viewModel;
  };
  const slide = (slide) => atStand({ mode: 'attract', round: undefined, slide });
  const naming = () =>
    atStand(
      { mode: 'naming', nameEntry: { letters: ['T', '', ''], selected: 1 } },
      { places: { today: 2, allTime: 11 } },
    );

  test.each([
    [
      'its title in large type',
      () => slide({ type: 'title' }),
      [/█.*█.*█.*█/, 'Dragon Warrior', 'Move the stick to play'],
    ],
    [
      "today's best",
      () => slide({ type: 'scores', title: 'Minesweeper', period: 'today', scores: TEN }),
      ["Today's best", /1 +ADA +216 +1:20/, /2 +··· +9/, /10 +··· +9/],
    ],
    [
      'the best of each game beside the menu',
      () =>
        atStand({
          mode: 'menu',
          round: undefined,
          menu: { id: 1, title: 'Choose', lines: [{ label: 'A' }], selected: 0 },
        }),
      [/ADA 216 .*\n.*BO +4 .*Dragon/],
    ],
    ['how to play', () => atStand({}), ['Wave over the sensor', 'flag', 'Ctrl+C quit']],
    [
      'why a round is practice',
      () => atStand({}, { practice: 'A hint was used.' }),
      [' Practice ', 'A hint was used.'],
    ],
    ['the end of a turn coming', () => atStand({ turn: { secondsLeft: 9, warning: true } }), ['ends in 9 s']],
    ['the countdown', () => atStand({ countdownSeconds: 7 }), ['Still there?', '▀▀█', 'Touch any control']],
    ['a name being entered', naming, ['▀█▀', '─────  ━━━━━  ─────', '2nd today, 11th of all time', 'Esc skip']],
  ])("it shows %s, and none of the engineer's readings", async (_name, makeViewModel, expected) => {
    const terminal = await openOn(makeViewModel(), { bits: 1 });
    for (const text of expected) expect(terminal.text()).toMatch(text);
    expect(terminal.text()).not.toMatch(/fps|Virtual board|Q quit/);
    for (const [columns, rows] of [
      [3, 2],
      [20, 9],
      [200, 60],
    ])
      await terminal.resize(columns, rows);
  });

  test('a win is shown in large type, in place of how to play', async () => {
    const text = (await openOn(atStand({ mode: 'over' }, { outcome: 'won' }), { bits: 1 })).text();
    expect(text).toMatch(/█.*█.*█/);
    expect(text).not.toMatch(/Wave over|Open every cell/);
  });

  test("the organiser's notices are shown only once the visitors have a page", async () => {
    const textWith = async (benchUrl) => {
      const viewModel = atStand({});
      const { change } = viewModel;
      viewModel.change = (viewState) => ({ ...change(viewState), benchUrl, notices: ['Check its wires.'] });
      return (await openOn(viewModel)).text();
    };
    expect(await textWith(undefined)).not.toContain('Check its wires.');
    expect(await textWith('http://127.0.0.1:7447')).toContain('Check its wires.');
  });

  const letter = (letter: string) => ({ type: 'letter', letter });

  test.each([
    ['Q does not quit', () => atStand({}), 'q\x03', [{ type: 'quit' }]],
    ['any key ends the demo', () => slide({ type: 'title' }), 'x', [{ type: 'wake' }]],
    ['any key cancels the countdown', () => atStand({ countdownSeconds: 3 }), 'q', [{ type: 'wake' }]],
    [
      'letters type a name',
      naming,
      'qWb\x7f\r',
      [...['Q', 'W', 'B', ''].map(letter), { type: 'intent', intent: { type: 'act' } }],
    ],
  ])('%s', async (_name, makeViewModel, typed, requests) => {
    const viewModel = makeViewModel();
    (await openOn(viewModel)).input.write(typed);
    await expect.poll(() => viewModel.requests, { timeout: 60_000 }).toEqual(requests);
  });
});

describe('drawing', () => {
  test('it writes nothing for a view state that does not change, and little for a move', async () => {
    const viewModel = playing();
    const terminal = await openOn(viewModel);
    expect(await terminal.draw()).toBe('');
    viewModel.tick(1, { type: 'move', direction: 'left' });
    const change = await terminal.draw();
    expect(change.length).toBeGreaterThan(0);
    expect(change.length).toBeLessThan(terminal.first.length / 10);
  });

  test('a game drawn change by change, through resizes, ends as it would be drawn afresh', async () => {
    const viewModel = stillViewModel();
    viewModel.launch('dragon', {}, { piloted: true });
    const terminal = await openOn(viewModel);
    for (let step = 0; step < 60; step++) {
      viewModel.tick(11);
      if (step === 20) await terminal.resize(31, 9);
      if (step === 30) await terminal.resize(100, 30);
      await terminal.draw();
    }
    expect(looks(terminal)).toEqual(looks(await openOn(viewModel, { columns: 100, rows: 30 })));
  });

  test('any size of window is drawn, and the cursor of a large board stays in a small one', async () => {
    const viewModel = playing('mines', { level: 'advanced' });
    viewModel.tick(1, { type: 'point', x: 29, y: 15 });
    viewModel.tick(1, { type: 'mark' });
    const terminal = await openOn(viewModel);
    for (const [columns, rows] of fc.sample(
      fc.tuple(fc.integer({ min: 2, max: 90 }), fc.integer({ min: 1, max: 26 })),
      { seed: 1, numRuns: 80 },
    )) {
      await terminal.resize(columns, rows);
      if (columns >= 8 && rows >= 6) expect(terminal.text(), `${columns}×${rows}`).toMatch(/F ?│/);
    }
  });

  test('with no colour it sends none, and the cursor and the chosen line still stand out', async () => {
    const viewModel = playing();
    const terminal = await openOn(viewModel, { bits: 1 });
    const inverse = () =>
      terminal
        .cells()
        .flatMap((cell) => (cell.isInverse() ? [cell.getChars()] : []))
        .join('');
    expect(terminal.first).not.toMatch(/[34]8;[25];/);
    const { board } = viewModel.state().screen.round.status;
    expect(inverse()).toMatch(new RegExp(`\\) ${board.cells[cellAt(board, board.cursor)].symbol} +$`));
    viewModel.tick(1, { type: 'pause' });
    await terminal.draw();
    expect(inverse()).toContain('Resume');
  });

  test('with 256 colours it sends no others, and a dim green is still green', async () => {
    const leds = createFrame({ width: 8, height: 8 });
    leds.pixels.fill(rgb(0, 16, 6));
    const terminal = await openOn(
      Object.assign(stillViewModel(), { change: (viewState) => ({ ...viewState, leds }) }),
      {
        bits: 8,
      },
    );
    expect(terminal.first).not.toMatch(/[34]8;2;/);
    expect(terminal.cells().map((cell) => cell.getFgColor())).toContain(22);
  });

  test("users' text cannot drive the terminal, or push the board out of line", async () => {
    const text = 'a\x1b]0;title\x07\x1b[2J\x9b31m\r\u202e竜';
    const cell = (symbol: string) => ({ colour: 255, symbol });
    const board = { width: 4, height: 1, cells: ['\x1b', '竜', 'ab', 'z'].map(cell) };
    const status = {
      board,
      message: text,
      facts: [{ label: text, value: text }],
      legend: [{ ...cell(text), label: text }],
    };
    const viewModel = playing();
    viewModel.change = (viewState) => ({ ...withRound({ title: text, status })(viewState), notices: [text] });
    const terminal = await openOn(viewModel, { bits: 1 });
    const ours = new RegExp(`${'\x1b'}\\[(\\?\\d+[hl]|[\\d;]+[mH])`, 'g');
    expect(terminal.first.replace(ours, '')).not.toMatch(/[\p{Cc}\u202e]/u);
    expect(terminal.text()).toContain(']0;title');
    expect(terminal.text()).toMatch(/│ *\ufffd +\? +\? +z +│/);
  });
});

describe('keys', () => {
  const intent = (type: string, rest = {}) => ({ type: 'intent', intent: { type, ...rest } });
  const move = (direction: string) => intent('move', { direction });

  test.each([
    ['\x1b[A\x1b[B\x1bOC\x1b[D', ['up', 'down', 'right', 'left'].map(move)],
    ['wSdA', ['up', 'down', 'right', 'left'].map(move)],
    [' \rf', [intent('act'), intent('act'), intent('mark')]],
    ['\x1b', [intent('pause')]],
    [
      'phomb',
      [intent('pause'), { type: 'hint' }, { type: 'odds', on: true }, { type: 'mute', on: true }, { type: 'bench' }],
    ],
    ['u\x03q', [{ type: 'quit' }, { type: 'quit' }]],
    ['\x1b[200~quad\x1b[201~f', [intent('mark')]],
  ])('%j', async (typed, requests) => {
    const viewModel = playing();
    (await openOn(viewModel)).input.write(typed);
    await expect.poll(() => viewModel.requests, { timeout: 60_000 }).toEqual(requests);
  });

  test.each([
    ['p', withScreen({ mode: 'paused' }), intent('resume')],
    ['p', withScreen({ mode: 'stepping' }), intent('resume')],
    ['u', (viewState) => ({ ...viewState, board: { ...viewState.board, offer: 'COM3' } }), { type: 'switchBoard' }],
  ])('%s depends on the view state', async (typed, change, request) => {
    const viewModel = Object.assign(playing(), { change });
    const terminal = await openOn(viewModel);
    terminal.input.write(typed);
    await terminal.draw();
    expect(viewModel.requests).toEqual([request]);
  });
});

describe('leaving', () => {
  test('closing gives the terminal back, once, and leaves no listener', async () => {
    const listeners = () => ['exit', 'SIGCONT'].map((event) => process.listenerCount(event));
    const before = listeners();
    const terminal = await openOn(playing());
    expect(terminal.input.isRaw).toBe(true);
    terminal.view.close();
    terminal.view.close();
    expect(await terminal.draw()).toBe(LEAVE);
    expect(terminal.text().trim()).toBe('$ pixelrig');
    expect([terminal.input.isRaw, terminal.emulator.modes.wraparoundMode, listeners()]).toEqual([false, true, before]);
  });

  test('a terminal that goes away asks to quit', async () => {
    const viewModel = playing();
    (await openOn(viewModel)).output.emit('error', new Error('write EIO'));
    expect(viewModel.requests).toEqual([{ type: 'quit' }]);
  });

  test('a crash gives the terminal back', () => {
    const script = `
      import { openTerminalView } from './src/views/terminal/terminal-view.ts';
      import { stillViewModel } from './test/support/view-model.ts';
      openTerminalView(stillViewModel());
      setTimeout(() => { throw new Error('a crash'); });`;
    const args = ['--import', 'tsx', '--input-type=module', '--eval', script];
    const { stdout, stderr } = spawnSync(process.execPath, args, { cwd: ROOT, encoding: 'utf8' });
    expect(stderr).toContain('a crash');
    expect([stdout.startsWith(ENTER), stdout.endsWith(LEAVE)]).toEqual([true, true]);
  });
});

test('a show has its facts and no score', () => {
  const text = JSON.stringify(scoreBar(withRound({ show: true })(playing().state())));
  expect([text.includes('Flags left'), text.includes('Score')]).toEqual([true, false]);
});
