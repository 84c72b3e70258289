import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli, ROOT, scratchFolder } from '../../support/cli.ts';
import { INSTALL, workIn } from '../../support/package.ts';

test('a copy of a new project installs, passes its tests, type-checks and plays', INSTALL, async () => {
  const made = join(scratchFolder(), "Zoë's game");
  const { files } = (await cli(['init', made, '--json'])).json();
  const { folder, run, pixelrig } = workIn(scratchFolder());
  cpSync(made, folder, { recursive: true });
  rmSync(made, { recursive: true });
  const read = (name: string) => readFileSync(join(folder, name), 'utf8');
  for (const name of files) expect(read(name), name).not.toContain(ROOT);

  expect(await run('npm', ['test', '--prefer-offline'])).toMatch(/Tests.*2 passed/);
  await run('npm', ['run', 'typecheck']);
  const flags = ['--board', 'virtual', '--seconds', '1.2', '--record', 'model.jsonl', '--json'];
  expect(JSON.parse(await run('npm', ['start', '--silent', '--', ...flags]))).toMatchObject({ game: 'zoe-s-game' });
  for (const { program } of JSON.parse(read('.vscode/launch.json')).configurations) {
    expect(read(program.replace(/^\$\{workspaceFolder\}/, '.'))).toMatch(/^#!/);
  }

  // The installed command makes a project too. Installing that as well would only repeat the slowest step.
  const plain = workIn((await pixelrig('init', join(scratchFolder(), 'mines'), '--js')).folder);
  const listing = (project: string) =>
    run('tar', [
      '-tf',
      join(
        project,
        files.find((name) => name.endsWith('.tgz')),
      ),
    ]);
  expect(await listing(plain.folder)).toBe(await listing(folder));
  symlinkSync(join(folder, 'node_modules'), join(plain.folder, 'node_modules'));
  expect(await plain.run('npm', ['test'])).toMatch(/Tests.*2 passed/);
  await plain.run('npm', ['run', 'typecheck']);

  // The manual's recipe for marking a folder.
  const manual = readFileSync(join(ROOT, 'docs/writing-a-game.md'), 'utf8');
  writeFileSync(join(folder, 'mark.js'), /^```js mark\.js\n(.*?)^```/ms.exec(manual)[1]);
  mkdirSync(join(folder, 'class'));
  const renamed = readFileSync(join(plain.folder, 'game.js'), 'utf8').replaceAll('player', 'digger');
  const work = { 'anna.js': renamed, 'ben.ts': read('game.ts').replace("'white'", "'black'"), 'cy.ts': '{{' };
  for (const [name, text] of Object.entries(work)) writeFileSync(join(folder, 'class', name), text);
  const marks = (await run('node', ['mark.js'])).match(/^\S+: (right|wrong)$/gm);
  expect(marks).toEqual(['anna.js: right', 'ben.ts: wrong', 'cy.ts: wrong']);
});

test('init overwrites nothing', async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'game.ts'), 'mine');
  const { status, stderr } = await cli(['init', folder]);
  expect([status, stderr, readdirSync(folder)]).toEqual([2, expect.stringContaining('holds game.ts'), ['game.ts']]);
});
