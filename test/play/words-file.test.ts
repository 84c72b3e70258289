import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ControlState } from '../../src/controls/control-state.ts';
import { DIRECTIONS } from '../../src/core/grid.ts';
import { createRandom } from '../../src/core/random.ts';
import { DEFAULT_STICK, DEFAULT_WAVE } from '../../src/core/sample.ts';
import { say } from '../../src/core/words.ts';
import { Engine } from '../../src/engine/engine.ts';
import { loadStand } from '../../src/play/stand-file.ts';
import { scratchFolder } from '../support/cli.ts';

const MATRIX = { width: 8, height: 8 };

function load(language: string, words?: string | Buffer) {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'stand.yaml'), `version: 1\nlanguage: ${language}`);
  if (words) writeFileSync(join(folder, language), words);
  return loadStand(join(folder, 'stand.yaml'), MATRIX);
}

/** Every text that the engine shows to visitors who push at random, and ask for hints and often follow them. */
async function englishTexts(): Promise<string[]> {
  const { stand } = await loadStand(undefined, MATRIX);
  const random = createRandom(1);
  const engine = new Engine({
    games: [],
    matrix: MATRIX,
    controls: new ControlState({ stick: DEFAULT_STICK, wave: DEFAULT_WAVE }),
    preferences: { brightness: 1, muted: false, options: {} },
    random,
    stand: { ...stand, turnSeconds: 20 },
    scoreboard: {
      notePlayed: () => 'fresh',
      add: () => ({ places: {}, setName() {} }),
      tables: () => ({ today: [], allTime: [] }),
    },
    onError: String,
  });
  const texts = new Set<string>();
  const KEYS = /^(title|label|value|note|message|hint|practice|goal|does|rig|keys)$/;
  const look = () =>
    JSON.stringify(engine.screen(), (key, value) => {
      if (KEYS.test(key) && typeof value === 'string') texts.add(value);
      return key === 'board' ? undefined : value;
    });
  for (const { game, options } of stand.games.flatMap((offered) => [offered, offered])) {
    engine.launch({
      game,
      options: { ...options, ...(game.hint && random.below(2) && { mines: 18 }) },
      piloted: false,
    });
    for (let move = 0; move < 60; move++) {
      engine.hint();
      for (let tick = 0; tick < 20; tick++) engine.tick([]);
      look();
      const { hint = '' } = engine.screen().round ?? {};
      const direction = random.pick(DIRECTIONS);
      const wise = /is a mine/.test(hint) ? 'mark' : hint ? 'act' : 'move';
      engine.tick([{ type: random.below(12) ? wise : random.pick(['mark', 'move', 'pause']), direction }]);
      look();
      if (engine.mode === 'paused') engine.resume();
    }
  }
  return [...texts].filter((text) => /\p{L}{2}/u.test(text));
}

const texts = englishTexts();

test.each(['hu', 'ro', 'sr'])(
  '%s has every text of the games and the menus, and the font has its letters',
  async (code) => {
    const { stand, warnings } = await load(code);
    const untranslated = (await texts).filter((text) => say(stand.words, text) === text);
    expect((await texts).length).toBeGreaterThan(150);
    expect([untranslated.filter((text) => !/^(Enter|Pong|cursor)$/i.test(text)), warnings]).toEqual([[], []]);
  },
);

test('the shipped languages have the same phrases', async () => {
  const [hu, ro, sr] = await Promise.all(
    ['hu', 'ro', 'sr'].map(async (code) => Object.keys((await load(code)).stand.words.phrases)),
  );
  expect(ro).toEqual(hu);
  expect(sr).toEqual(expect.arrayContaining(hu));
});

test('what a file of words lacks comes from the language that we ship, or else is English', async () => {
  const file = (language: string) =>
    `\ufeffversion: 1\r\nlanguage: ${language}\r\nwords:\r\n  menu: Vissza\r\n  Paused:\r\n`;
  const said = async (language: string) => {
    const { words } = (await load('own.yaml', Buffer.from(file(language), 'utf16le'))).stand;
    return [say(words, 'Menu'), say(words, 'Paused'), words.alphabet.slice(0, 3)];
  };
  expect(await said('HU')).toEqual(['Vissza', 'Szünet', 'AÁB']);
  expect(await said('de')).toEqual(['Vissza', 'Paused', 'ABC']);
});

test('words that the matrix cannot draw get a warning', async () => {
  const { warnings } = await load('el.yaml', 'version: 1\nlanguage: el\nwords:\n  Menu: λω');
  expect(warnings).toEqual([expect.stringMatching(/shows \? for "λ ω" in the file of words/)]);
});

test.each([
  [
    'de',
    undefined,
    /stand.yaml, line 2: There are no words for the language "de". Choose en, hu, ro or sr, or give the path/,
  ],
  ['gone.yaml', undefined, /line 2: Cannot read .*gone.yaml/],
  ['w.yaml', 'version: 2', /w.yaml, line 1: This file of words is version 2/],
  ['w.yaml', 'version: 1\nlanguage: de\nwords:\n  Menu: {n}', /w.yaml, line 4: .*in quotes/],
  ['w.yaml', 'version: 1\nlanguage: de\nwords:\n  "{n} s": "{m} s"', /w.yaml, line 4: .* has no "{m}"/],
  ['w.yaml', 'version: 1\nlanguage: de\nwords:\n  "{n}": x', /w.yaml, line 4: .* could match too many/],
  ['w.yaml', 'version: 1\nlanguage: de\nalphabet: A=B\nwords: {}', /w.yaml, line 3: alphabet cannot be/],
])('the language %s with %j is refused', async (language, words, message) => {
  await expect(load(language, words)).rejects.toThrow(message);
});
