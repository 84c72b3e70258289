import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { replay } from '../../src/testing.ts';
import { ROOT } from '../support/cli.ts';

/** A file's opening comment and imports, and then the rest. */
const partsOf = (path: string) => /^([\s\S]* from '[^']+';\n)([\s\S]*)$/.exec(readFileSync(path, 'utf8')).slice(1);

// An example must import `pixelrig`, so that a copy of it plays anywhere. `vitest -u` writes its body from the game's.
test.each(['pong', 'flight'])(
  'examples/%s.ts is the source of the built-in game, under its own imports',
  async (id) => {
    const example = join(ROOT, `examples/${id}.ts`);
    const [imports] = partsOf(example);
    const [, body] = partsOf(join(ROOT, `src/games/${id}/game.ts`));
    await expect(imports + body).toMatchFileSnapshot(example);
  },
);

test.each(['pong', 'flight'])("release 1.1's recording of examples/%s.ts matches the built-in game", async (game) => {
  const { matches, report } = await replay(join(ROOT, `test/games/fixtures/${game}-1.1.jsonl`), { game });
  expect(matches, report).toBe(true);
});
