import { describe, expect, test } from 'vitest';
import { ControlState } from '../../src/controls/control-state.ts';
import { messageOf } from '../../src/core/errors.ts';
import { createFrame } from '../../src/core/frame.ts';
import { frameToText } from '../../src/core/frame-text.ts';
import { createRandom } from '../../src/core/random.ts';
import { DEFAULT_STICK, DEFAULT_WAVE } from '../../src/core/sample.ts';
import { ticksIn } from '../../src/core/time.ts';
import { Engine } from '../../src/engine/engine.ts';
import { scoreboardIn } from '../../src/play/high-score.ts';
import { scratchStore } from '../support/set-up.ts';
import { toy } from './toy-game.ts';

const DIRECTION = /^(up|down|left|right)(\+?)$/;

function rig({ game = toy, atStand = true, matrix = { width: 16, height: 16 }, ...standKeys } = {}) {
  const store = scratchStore();
  const games = [{ game, options: { size: 4, hard: false }, title: 'Toy' }];
  const controls = new ControlState({ stick: DEFAULT_STICK, wave: DEFAULT_WAVE });
  const engine = new Engine({
    games: [game],
    matrix,
    controls,
    preferences: { brightness: 0.25, muted: false, options: { toy: { size: 1 } } },
    random: createRandom(1),
    stand: atStand ? { title: 'Hi', idleSeconds: 20, games, ...standKeys } : undefined,
    scoreboard: scoreboardIn(store),
    onPreferences: store.saveSettings,
    onError: messageOf,
  });
  const wait = (seconds, keys = []) => {
    for (let i = 0; i < Math.max(1, ticksIn(seconds)); i++) engine.tick(keys);
  };
  /** One intent a tick. `right+` is a held stick's repeat, and a number is that many seconds. */
  const press = (words: string) => {
    for (const word of words.split(' ')) {
      const [, direction, repeat] = DIRECTION.exec(word) ?? [];
      if (Number(word)) wait(Number(word));
      else wait(0, [direction ? { type: 'move', direction, repeat: repeat ? true : undefined } : { type: word }]);
    }
    return engine.screen();
  };
  return { engine, controls, store, press, wait, labels: () => engine.screen().menu.lines.map(({ label }) => label) };
}

/** From the demo, or outside a stand from the first menu, to a game in play. */
const START = 'act act';
const WIN = 'act act act 7.1';

describe('a stand', () => {
  test('offers only its games, with their settings fixed, and keeps nothing that a visitor changed', () => {
    const { engine, store, press, labels } = rig();
    press('act');
    expect(labels()).toEqual(['Toy']);
    press('act pause');
    expect([engine.round.setup.options.size, labels()]).toEqual([4, ['Resume', 'Hint', 'New game', 'Menu']]);
    engine.prefer({ muted: true });
    engine.oddsOn = true;
    expect(engine.startStepping()).toBe(false);
    expect(press('20')).toMatchObject({ mode: 'attract', muted: false, oddsOn: false });
    expect(store.settings()).toEqual({ muted: false, options: {}, ports: {} });
  });

  test("does not carry one visitor's odds into the next round, which sets its high score", () => {
    const { engine, store, press } = rig();
    press(START);
    engine.oddsOn = true;
    expect(press(WIN).round.practice).toMatch(/odds/);
    expect(press('act 0.1')).toMatchObject({ mode: 'playing', oddsOn: false, round: { odds: undefined } });
    expect([press(WIN).round.practice, store.scores().length]).toEqual([undefined, 1]);
  });

  test("gives the views its own title for a game, and the rest in the visitors' language", () => {
    const { press } = rig({
      game: { ...toy, title: 'Other' },
      words: { language: 'hu', alphabet: '', phrases: { paused: 'szünet' } },
    });
    expect(press(`${START} pause`)).toMatchObject({ round: { title: 'Toy' }, menu: { title: 'Szünet' } });
  });

  test.each([
    ['menu', 'act', 0],
    ['playing', START, 1],
    ['paused', `${START} pause`, 1],
    ['over', `${START} ${WIN} pause`, 0],
  ])('left in %s, counts down and gives way to the demo', (mode, words, abandoned) => {
    const { engine, press } = rig();
    expect(press(`${words} 9`)).toMatchObject({ mode, countdownSeconds: undefined });
    expect(press('8.5')).toMatchObject({ mode, countdownSeconds: 3 });
    expect(press('3')).toMatchObject({ mode: 'attract', slide: { type: 'title' }, countdownSeconds: undefined });
    expect(engine.tally.abandoned).toBe(abandoned);
  });

  test('holds the game during the countdown, and the control that cancels it does nothing else', () => {
    const { engine, press } = rig();
    press(`${START} 11`);
    const { steps } = engine.round;
    press('8');
    expect(engine.round.steps).toBe(steps);
    expect(press('mark 9')).toMatchObject({ mode: 'playing', countdownSeconds: undefined });
    expect([engine.round.state.got, engine.round.steps - steps]).toEqual([[], ticksIn(9)]);
  });

  test('returns to the demo past a jammed stick, and past an error', () => {
    const { engine, press, wait } = rig();
    press(START);
    wait(25, [{ type: 'move', direction: 'up', repeat: true }]);
    expect(engine.mode).toBe('attract');
    press(START);
    engine.fail(new Error('Oops.'));
    expect(press('21').mode).toBe('attract');
  });

  test.each([
    [2, 'attract'],
    [10, 'playing'],
  ])('in a live game, a distance that swings by %d cm for 25 s leaves it in %s', (swingCm, mode) => {
    const { engine, press, wait } = rig({ game: { ...toy, live: true } });
    press(START);
    for (let second = 0; second < 25; second++) wait(1, [{ type: 'live', distanceCm: 20 + (second % 2) * swingCm }]);
    expect(engine.mode).toBe(mode);
  });
});

describe('a turn', () => {
  test('warns for its last ten seconds, on the screen, the matrix and the buzzer', () => {
    const { engine, press } = rig({ turnSeconds: 30, idleSeconds: 100 });
    const signs = () => [engine.screen().turn, frameToText(engine.frame).slice(0, 16), engine.hertz > 0];
    press(`${START} 19`);
    expect(signs()).toEqual([{ secondsLeft: 11, warning: false }, 'G...............', false]);
    press('6');
    expect(signs()).toEqual([{ secondsLeft: 5, warning: true }, 'RRRRRRRR........', true]);
    press('0.5');
    expect(signs()).toEqual([{ secondsLeft: 5, warning: true }, 'G...............', false]);
  });

  test.each(['act', 'act pause'])('ends the round after "%s", and its score gets a name', (words) => {
    const { engine, store, press } = rig({ turnSeconds: 4, idleSeconds: 100 });
    expect(press(`${START} ${words} 4`)).toMatchObject({ mode: 'over', turn: undefined, round: { timedOut: true } });
    expect(press('act 7 up right right').menu.title).toBe('Time is up');
    expect(store.scores()).toMatchObject([{ score: 1, outcome: 'playing', name: 'A' }]);
    expect(press('100').mode).toBe('attract');
    expect(engine.tally).toEqual({ rounds: 1, abandoned: 0, timedOut: 1 });
  });
});

describe('no high score comes from', () => {
  const scoresByItself = {
    ...toy,
    live: true,
    step: (state, { count }) => count > 180 && Object.assign(state, { outcome: 'won', score: 5 }),
  };

  test('a score of 0', () => {
    const { store, press } = rig();
    expect([press(`${START} mark 7`).menu.title, store.scores()]).toEqual(['Game over', []]);
  });

  test.each([
    ['nothing', [20, 20], 0],
    ['a trembling sensor', [20, 22], 0],
    ['a hand that leaves', [20, null], 0],
    ['a hand that moves', [20, 30], 1],
    ['a hand that comes', [null, 20], 1],
  ])('a round that nobody touched: with %s, %j cm, it has %d', (_, distances, count) => {
    const { store, press, wait, controls } = rig({ game: scoresByItself });
    press(START);
    for (const distanceCm of distances) {
      for (let tick = 0; tick < 100; tick++) {
        controls.feed({ type: 'distance', distanceCm });
        wait(0);
      }
    }
    expect(store.scores()).toHaveLength(count);
  });
});

describe("a stand's demo", () => {
  function slidesIn(seconds, { engine, wait }) {
    const slides = [];
    for (let second = 0; second < seconds; second++) {
      const { slide } = engine.screen();
      if (slide && slide.type !== slides.at(-1)?.type) slides.push(slide);
      wait(1);
    }
    return slides;
  }

  test("alternates the title, the game and today's best scores, and is never scored", () => {
    const stand = rig();
    stand.press(`${START} ${WIN} up`);
    const slides = slidesIn(55, stand);
    expect(slides.slice(0, 4).map(({ type }) => type)).toEqual(['title', 'game', 'scores', 'title']);
    expect(slides[2]).toMatchObject({ title: 'Toy', period: 'today', scores: [{ name: 'A', score: 3 }] });
    expect(stand.store.scores()).toHaveLength(1);
  });

  test('shows the logo and then the title on the matrix', () => {
    const frame = createFrame({ width: 8, height: 5 });
    frame.pixels.fill(0xff0000, 0, 2);
    const { engine, press } = rig({ matrix: { width: 8, height: 5 }, logo: { frame } });
    press('1');
    expect(engine.frame).toEqual(frame);
    press('3');
    expect(frameToText(engine.frame).split('\n')).toEqual(['Y.Y.YYY.', 'Y.Y..Y..', 'YYY..Y..', 'Y.Y..Y..', 'Y.Y.YYY.']);
  });

  test('goes on without a game that throws in it', () => {
    const stand = rig({ game: { ...toy, step: () => JSON.parse('') } });
    expect(stand.press('11').slide).toEqual({ type: 'title' });
    expect(slidesIn(20, stand)).toEqual([{ type: 'title' }]);
    expect(stand.engine.mode).toBe('attract');
  });
});

describe('a name', () => {
  test.each([
    ['up up right down right up up up right', 'BZC'],
    ['up act left up act act', 'B'],
    ['act', undefined],
    ['right', undefined],
    ['up right up pause', undefined],
  ])('entered as "%s" is %s', (words, name) => {
    const { store, press } = rig();
    expect(press(`${START} ${WIN}`)).toMatchObject({ mode: 'naming', round: { places: { today: 1, allTime: 1 } } });
    expect(store.scores()).toHaveLength(1);
    expect(press(words)).toMatchObject({ mode: 'over', menu: { title: 'Won!' } });
    expect(store.scores().map((score) => score.name)).toEqual([name]);
  });

  test('can be typed and rubbed out, and takes only letters that the font has', () => {
    const { engine, store, press } = rig();
    press(`${START} ${WIN}`);
    for (const letter of ['a', 'x', '', '=', 'AB', 'ß', '龍', 'ж', 'z', '', 'o\u030b']) engine.typeLetter(letter);
    press('act');
    expect(store.scores()[0].name).toBe('AЖŐ');
  });

  test('is not skipped by a player who is still pressing', () => {
    expect(rig().press(`${START} act act act 1 act act 1.1 act act act`).mode).toBe('naming');
  });

  test.each([
    ['5', '1', undefined],
    ['4 up 9', '1.1', 'A'],
  ])('that is left after "%s" gives way, and keeps its letters', (before, more, name) => {
    const { store, press } = rig({ idleSeconds: 45 });
    expect(press(`${START} ${WIN} ${before}`).mode).toBe('naming');
    expect([press(more).mode, store.scores()[0].name]).toEqual(['over', name]);
  });

  test("is chosen from the alphabet of the stand's language", () => {
    const { store, press } = rig({ words: { language: 'sr', alphabet: 'АБЂ', phrases: {} } });
    press(`${START} ${WIN} down right up up right right`);
    expect(store.scores()[0].name).toBe('ЂБ');
  });

  test('outside a stand is a line of the game-over menu', () => {
    const { store, press, labels } = rig({ atStand: false });
    press(`${START} ${WIN}`);
    expect(labels()).toEqual(['Play again', 'Same board', 'Add my name', 'Menu']);
    press('down down act up right right');
    expect([store.scores()[0].name, labels()]).toEqual(['A', ['Play again', 'Same board', 'Menu']]);
  });
});

describe('a round is practice, with no score', () => {
  test.each([
    [/hint/, ({ engine }) => engine.hint()],
    [/stepped/, ({ engine }) => engine.startStepping() && engine.resume()],
    [/before/, ({ engine }) => engine.again('same')],
    [/pilot/, ({ engine }) => engine.launch({ ...engine.last, seed: 5, piloted: true })],
    [
      /odds/,
      ({ engine, wait }) => {
        engine.oddsOn = true;
        wait(0);
        engine.oddsOn = false;
      },
    ],
  ])('for the reason %s', (reason, help) => {
    const played = rig({ atStand: false });
    expect(played.press(START).round.practice).toBeUndefined();
    help(played);
    const { round } = played.press(WIN);
    expect([round.outcome, round.practice, played.store.scores()]).toEqual(['won', expect.stringMatching(reason), []]);
    played.engine.launch({ game: toy, options: {}, piloted: false });
    played.press(WIN);
    expect(played.store.scores()).toHaveLength(1);
  });
});

test('Same board starts with the moves that the game asks for, and a score is timed by the game', () => {
  const game = { ...toy, sameBoard: () => [{ type: 'point', x: 2, y: 1 }], clockTicks: () => 90 };
  const { engine, store, press } = rig({ game, atStand: false });
  press(`${START} ${WIN} down act 0.1`);
  expect([engine.round.state.at, store.scores()[0].seconds]).toEqual([{ x: 2, y: 1 }, 1.5]);
});

test("a view's read changes nothing, even where the game's status throws", () => {
  const { engine, press } = rig({ game: { ...toy, status: () => JSON.parse('') }, atStand: false });
  expect(press(START).error).toMatch(/JSON/);
  expect(press('act')).toMatchObject({ mode: 'playing', round: { score: 1 } });
  expect(engine.round.state.got).toEqual(['act']);
});

test("a hint outlasts a change of the board's symbols, and ends when the position changes", () => {
  let looks = 0;
  const status = () => ({ board: { cells: [{ symbol: String(looks++) }] } });
  const { engine, press } = rig({ game: { ...toy, status, position: ({ at }) => [at.x > 3] }, atStand: false });
  press(START);
  engine.hint();
  expect(press('0.1 up').round.hint).toBe('Go there.');
  expect(press('right').round.hint).toBeUndefined();
});

test('how to play names the controls that the rig has', () => {
  const { press } = rig({ game: { ...toy, instructions: { goal: 'Win.', act: 'Score' } } });
  expect(press(START).howToPlay).toEqual({
    goal: 'Win.',
    controls: [
      { does: 'Score', rig: 'Wave over the sensor', keys: 'Space' },
      { does: 'Pause', rig: 'Hold the button', keys: 'Escape' },
    ],
  });
});

test('how to play gives the longer hold that pauses a live game', () => {
  const { press } = rig({ game: { ...toy, live: true } });
  expect(press(START).howToPlay.controls.at(-1)).toMatchObject({ does: 'Pause', rig: 'Hold the button for 3 s' });
});

test("the menu offers the game's defaults for this matrix, and a strip shows its lines as blocks", () => {
  const game = { ...toy, menuDefaults: ({ height }) => ({ hard: height === 1 }) };
  const { engine, press } = rig({ game, atStand: false, matrix: { width: 15, height: 1 } });
  expect(press('act down').menu.lines[2]).toEqual({ label: 'Hard', value: 'on' });
  expect(frameToText(engine.frame).trim()).toBe('bb.BB.bb.bb.bb.');
});
