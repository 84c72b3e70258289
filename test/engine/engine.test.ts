import { describe, expect, test } from 'vitest';
import { ControlState } from '../../src/controls/control-state.ts';
import { messageOf } from '../../src/core/errors.ts';
import { frameToText } from '../../src/core/frame-text.ts';
import { createRandom } from '../../src/core/random.ts';
import { DEFAULT_STICK, DEFAULT_WAVE } from '../../src/core/sample.ts';
import { ticksIn } from '../../src/core/time.ts';
import { LOSS_MELODY, WIN_MELODY } from '../../src/core/tone.ts';
import { Engine } from '../../src/engine/engine.ts';
import { toy } from './toy-game.ts';

const DIRECTION = /^(up|down|left|right)(\+?)$/;

function arcade({ games = [toy, { ...toy, id: 'other', title: 'Other' }], size = 16, options = {} } = {}) {
  const saved = [];
  const engine = new Engine({
    games,
    matrix: { width: size, height: size },
    controls: new ControlState({ stick: DEFAULT_STICK, wave: DEFAULT_WAVE }),
    preferences: { brightness: 0.25, muted: false, options },
    random: createRandom(1),
    onPreferences: (change) => saved.push(change),
    onError: messageOf,
  });
  const pitches = [];
  const tick = (keys = []) => {
    engine.tick(keys);
    pitches.push(engine.hertz);
  };
  return {
    engine,
    saved,
    pitches,
    /** One intent a tick. `right+` is a held stick's repeat. */
    press(words: string) {
      for (const word of words.split(' ')) {
        const [, direction, repeat] = DIRECTION.exec(word) ?? [];
        tick([direction ? { type: 'move', direction, repeat: repeat ? true : undefined } : { type: word }]);
      }
    },
    wait(seconds: number) {
      for (let i = 0; i < ticksIn(seconds); i++) tick();
    },
    line() {
      const { lines, selected } = engine.screen().menu;
      return [lines[selected].label, lines[selected].value].join(' ').trim();
    },
  };
}

function playing(options = {}) {
  const rig = arcade(options);
  rig.press('act act');
  return rig;
}

describe('the menu', () => {
  test('the stick alone chooses a game and its settings, and starts it', () => {
    const { engine, press } = arcade();
    press('down right down right right down right up up right');
    expect(engine.screen().mode).toBe('playing');
    expect(engine.round.setup).toMatchObject({ game: { id: 'other' }, options: { size: 4, hard: true } });
    expect(engine.round.state.got).toEqual([]);
  });

  test('the stick alone sets the brightness and the sound, and both are remembered', () => {
    const { press, saved, line } = arcade();
    press('up up right');
    expect(line()).toBe('Brightness 30%');
    press('left left down right');
    expect(saved).toEqual([{ brightness: 0.3 }, { brightness: 0.2 }, { brightness: 0.15 }, { muted: true }]);
  });

  test('a stick that is still held takes no further line', () => {
    const { engine, press, line } = arcade();
    press('right right+ right+');
    expect([engine.screen().mode, line()]).toEqual(['menu', 'Play']);
  });

  test('left goes back to the game that was chosen', () => {
    const { press, line } = arcade();
    press('down right left');
    expect(line()).toBe('Other');
  });

  test('settings that are impossible together are refused, with the reason', () => {
    const { engine, press } = arcade();
    press('right down left down right up up act');
    expect(engine.screen()).toMatchObject({ mode: 'menu', menu: { note: 'Too small to be hard. Make it larger.' } });
  });

  test.each([
    ['right', 'Size 3'],
    ['left', 'Size 2'],
  ])('from a fraction, %s goes to the next whole number', (direction, expected) => {
    const games = [{ ...toy, settings: [{ ...toy.settings[0], fractions: true }] }];
    const { press, line } = arcade({ games, options: { toy: { size: 2.5 } } });
    press(`right down ${direction}`);
    expect(line()).toBe(expected);
  });

  test('remembered settings that no longer fit give way to the defaults', () => {
    const { engine } = playing({ options: { toy: { size: 99 } } });
    expect(engine.round.setup.options).toEqual({ size: 2, hard: false });
  });

  test('the matrix shows the label over the value, and a dot for each line', () => {
    const { engine, press } = arcade();
    press('right down');
    expect(`\n${frameToText(engine.frame)}`).toMatchInlineSnapshot(`
      "
      ................
      .BB.BBB.BBB.BBB.
      B....B....B.B...
      .B...B...B..BB..
      ..B..B..B...B...
      BB..BBB.BBB.BBB.
      ................
      ................
      ......YYY.......
      ........Y.......
      ......YYY.......
      ......Y.........
      ......YYY.......
      ................
      ................
      ...b.W.b.b.b...."
    `);
  });

  test('on a low matrix a value that was just changed is shown alone', () => {
    const { engine, press } = arcade({ size: 8 });
    press('right down right');
    expect(`\n${frameToText(engine.frame)}`).toMatchInlineSnapshot(`
      "
      ........
      ..YYY...
      ....Y...
      ...YY...
      ....Y...
      ..YYY...
      ........
      ..bWbbb."
    `);
  });
});

describe('a pause', () => {
  test('stops the game, keeps the stick from it, and ends with Resume', () => {
    const { engine, press, wait } = playing();
    press('right pause down up');
    wait(60);
    expect([engine.screen().mode, engine.round.steps]).toEqual(['paused', 1]);
    press('act down');
    expect(engine.round.state.got).toEqual(['move', 'move']);
  });

  test('does not hide from the game that the hand has left', () => {
    const { engine, press } = playing();
    press('pause waveEnd pause right');
    expect(engine.round.state.got).toEqual(['waveEnd', 'move']);
  });

  test('offers a hint, which moves the cursor and stands until the game changes', () => {
    const { engine, press, wait } = playing();
    press('pause down act');
    wait(0.1);
    expect([engine.round.state.at, engine.screen().round.hint]).toEqual([{ x: 3, y: 4 }, 'Go there.']);
    press('act');
    wait(0.1);
    expect(engine.screen().round.hint).toBeUndefined();
  });
});

test('the odds follow the game while the overlay is on', () => {
  const { engine, press, wait } = playing();
  engine.oddsOn = true;
  press('act');
  wait(0.1);
  expect(engine.screen().round.odds).toEqual([0.1]);
  engine.oddsOn = false;
  press('act');
  expect(engine.screen().round.odds).toBeUndefined();
});

describe('advice on a board', () => {
  /** Two cells, of which a point opens the first. */
  const board = {
    ...toy,
    position: ({ score }) => [score > 0, false],
    status: ({ score, at }) => ({ board: { cursor: at, cells: [{ symbol: score ? '1' : '.' }, { symbol: '.' }] } }),
    *odds({ score }) {
      yield;
      return score ? [null, 0.9] : [0.5, 0.5];
    },
  };

  test('a cell loses its odds in the tick that opens it, and the rest keep theirs until the new ones are ready', () => {
    const { engine, press, wait } = playing({ games: [board] });
    engine.oddsOn = true;
    wait(0.1);
    press('act');
    expect(engine.screen().round.odds).toEqual([null, 0.5]);
    wait(1 / 60);
    expect(engine.screen().round.odds).toEqual([null, 0.9]);
  });

  test('odds switched on in a pause are those of the board as it now is', () => {
    const { engine, press, wait } = playing({ games: [board] });
    engine.oddsOn = true;
    wait(0.1);
    engine.oddsOn = false;
    press('act pause');
    engine.oddsOn = true;
    wait(0.1);
    expect(engine.screen().round.odds).toEqual([null, 0.9]);
  });

  test('a hint about "this cell" is not shown while the cursor is on another', () => {
    const { engine, press, wait } = playing({ games: [board] });
    engine.hint();
    wait(0.1);
    press('right');
    expect(engine.screen().round.hint).toBeUndefined();
    press('left');
    expect(engine.screen().round.hint).toBe('Go there.');
  });
});

describe('game over', () => {
  const heard = (melody) => melody.flatMap(({ hertz, ticks }) => Array(ticks).fill(hertz));

  test.each([
    ['act act act', WIN_MELODY],
    ['mark', LOSS_MELODY],
  ])('%s ends with its own melody', (words, melody) => {
    const { press, wait, pitches } = playing();
    press(words);
    const from = pitches.length - 1;
    wait(2);
    expect(pitches.slice(from, from + heard(melody).length + 1)).toEqual([...heard(melody), 0]);
  });

  test('the losing melody is lower, and differs in rhythm for a buzzer with one pitch', () => {
    const pitchesOf = (melody) => melody.map(({ hertz }) => hertz).filter(Boolean);
    expect(Math.max(...pitchesOf(LOSS_MELODY))).toBeLessThan(Math.min(...pitchesOf(WIN_MELODY)));
    expect(pitchesOf(LOSS_MELODY).length).not.toBe(pitchesOf(WIN_MELODY).length);
  });

  test('muted, nothing sounds', () => {
    const { engine, press, wait, pitches } = playing();
    engine.prefer({ muted: true });
    press('act mark');
    wait(2);
    expect(new Set(pitches)).toEqual(new Set([0]));
  });

  test('a press in the first second does not take the last picture away', () => {
    const { engine, press, wait } = playing();
    press('mark act act');
    expect(engine.screen().menu).toBeUndefined();
    wait(3);
    expect(engine.screen()).toMatchObject({ mode: 'over', menu: { title: 'Game over' } });
  });

  test.each([
    ['act', false],
    ['down act', true],
  ])('%s plays again; the same board: %s', (words, same) => {
    const { engine, press, wait } = playing();
    const { luck } = engine.round.state;
    press('mark');
    wait(3);
    press(words);
    expect([engine.screen().mode, engine.round.state.luck === luck]).toEqual(['playing', same]);
  });
});

describe('attract mode', () => {
  test('left alone, the rig plays its games in turn, silently, until a control is touched', () => {
    const { engine, press, wait, pitches } = arcade();
    wait(29);
    expect(engine.screen().mode).toBe('menu');
    wait(4);
    expect(engine.screen()).toMatchObject({ mode: 'attract', round: { game: 'toy', score: 2 } });
    wait(5);
    expect(engine.screen().slide).toEqual({ type: 'effect' });
    wait(5);
    expect(engine.screen().round.game).toBe('other');
    expect(new Set(pitches)).toEqual(new Set([0]));
    press('act');
    expect(engine.screen()).toMatchObject({ mode: 'menu', menu: { title: 'Choose a game' } });
  });

  test('follows a game over that nobody answers, but never takes a game in play', () => {
    const { engine, press, wait } = playing();
    wait(100);
    expect(engine.screen().mode).toBe('playing');
    press('mark');
    wait(34);
    expect(engine.screen().mode).toBe('attract');
  });
});

test('while the pilot plays, the controls only pause', () => {
  const { engine, press, wait } = arcade();
  press('right up up act mark right');
  wait(1.1);
  press('pause');
  expect([engine.round.state.got, engine.screen().mode]).toEqual([['act'], 'paused']);
});

test.each(['start', 'step', 'draw'])('an error in %s is shown, and the rig goes on', (method) => {
  const broken = {
    ...toy,
    [method]() {
      throw new Error('Oops.');
    },
  };
  const { engine, press, wait } = playing({ games: [broken] });
  wait(0.1);
  expect(engine.screen()).toMatchObject({ mode: 'menu', error: 'Oops.' });
  press('up act');
  expect(engine.screen()).toMatchObject({ error: undefined, menu: { title: 'Choose a game' } });
});
