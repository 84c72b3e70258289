import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { ROOT } from '../support/cli.ts';

const forBrowser = (file) =>
  build({ absWorkingDir: ROOT, entryPoints: [file], bundle: true, write: false, logLevel: 'silent' });

test('the game loop uses nothing from Node, by any path', async () => {
  const [{ text }] = (await forBrowser('src/play/game-loop.ts')).outputFiles;
  expect(text.match(/\b(Buffer|process)\.\w+|\bsetImmediate\b/g)).toBeNull();
  await expect(forBrowser('src/store/store.ts')).rejects.toThrow('Could not resolve "node:');
});
