import { expect, test } from 'vitest';
import { openRecording } from '../../src/recordings/replay.ts';
import { replay } from '../../src/testing.ts';
import { fixture, playTrace, TRACES } from './traces.ts';

const ENDINGS = {
  'mines-win': ['won', 21],
  'mines-loss': ['lost', 1],
  'mosaic-win': ['won', 50],
  'dragon-win': ['won', 12],
  'dragon-loss': ['lost', 1],
  wisdom: ['playing', 8],
  mirrors: ['playing', 1],
  reversal: ['playing', 4],
  greed: ['playing', 3],
  laziness: ['playing', 3],
  gluttony: ['playing', 9],
  'noisy-sensor': ['won', 21],
  'parked-object': ['playing', 2],
  'drifting-stick': ['won', 21],
};

test.each(Object.keys(TRACES))('the simulated logs of %s play to their ending', async (name) => {
  const { outcome, score } = await playTrace(name);
  expect([outcome, score]).toEqual(ENDINGS[name]);
});

// These recordings are of format version 1, which every release must replay.
test.each(Object.keys(TRACES))('the recording of %s replays, from its intents and from its samples', async (name) => {
  const [outcome, score] = ENDINGS[name];
  for (const fromSamples of [false, true]) {
    expect(await replay(fixture(`${name}.jsonl`), { fromSamples })).toMatchObject({ matches: true, outcome, score });
  }
});

test.each(Object.keys(TRACES).filter((name) => TRACES[name].scroll))(
  'in its trace the dragon takes %s',
  async (name) => {
    const again = (await openRecording(fixture(`${name}.jsonl`))).start();
    const effects = new Set();
    while (again.advance()) effects.add(again.round.state.effect?.kind);
    expect(effects).toContain(name);
  },
);

test.each(['noisy-sensor', 'drifting-stick'])('%s gives the same intents as the clean trace', async (name) => {
  // Noise may delay the end of a wave by a reading, past the next move.
  const deeds = async (trace: string) => (await playTrace(trace)).intents.filter(({ type }) => type !== 'waveEnd');
  expect(await deeds(name)).toEqual(await deeds('mines-win'));
});

test('an object parked twice is two waves', async () => {
  expect((await playTrace('parked-object')).intents.filter(({ wave }) => wave)).toHaveLength(2);
});
