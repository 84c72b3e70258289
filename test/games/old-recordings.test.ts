// The fixtures were recorded by the first release. Frames are left out of the comparison, since colours may be tuned.
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { Round } from '../../src/engine/round.ts';
import { mines } from '../../src/games/mines/game.ts';
import { mosaic } from '../../src/games/mosaic/game.ts';
import { checkpointOf } from '../../src/recordings/checkpoint.ts';

it.each([
  ['mines-late-start', mines],
  ['mosaic-broken-zeros', mosaic],
])('%s keeps its outcome, score and state at every checkpoint', (name, game) => {
  const text = readFileSync(new URL(`fixtures/${name}.jsonl`, import.meta.url), 'utf8');
  const [{ options, seed, rig }, ...entries] = text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const round = new Round({ game, options, seed, matrix: rig.matrix });
  for (const { tick, checkpoint } of entries.filter((entry) => entry.checkpoint)) {
    while (round.ticks < tick)
      round.tick(entries.flatMap((entry) => (entry.tick === round.ticks && entry.intent) || []));
    const { outcome, score, state } = checkpoint;
    expect(checkpointOf(round)).toMatchObject({ outcome, score, state });
  }
  expect(round.state.outcome).toBe('won');
});
