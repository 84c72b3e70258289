// Runs what the manual tells a user to type.
import { execFile } from 'node:child_process';
import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { ROOT, scratchFolder } from '../support/cli.ts';
import { PAGES, read } from '../support/manual.ts';

const blocks = (page: string) =>
  [...read(page).matchAll(/^```(\w+) ?(\S*)\n(.*?)^```/gms)].map(([, language, file, text]) => ({
    language,
    file,
    text,
  }));

/** These go on until the user leaves. */
const ENDLESS = /pixelrig( play | run | stand| --|$| .*--(show|bench))/;
/** These need an Uno, or someone at the terminal; the tests of each give it a virtual one. */
const NEEDS_AN_UNO = /pixelrig (flash|doctor)(?!.*--board)/;
const NEEDS_A_PERSON = /pixelrig calibrate/;
/** This is slow, and has a test of its own. */
const MAKES_A_PROJECT = /pixelrig init/;
const RUNS_ONE_TEST = /^(npx vitest run|npm test --) /;

function typeable(line: string) {
  const command = line.replace(/ +#.*/, '').replace(/^npx pixelrig|^npm start( --(?= ))?/, 'pixelrig');
  if (RUNS_ONE_TEST.test(command)) return command.replace(RUNS_ONE_TEST, 'node "$VITEST" run ');
  if (!command.includes('pixelrig') || NEEDS_A_PERSON.test(command) || MAKES_A_PROJECT.test(command)) return [];
  if (NEEDS_AN_UNO.test(command)) return `${command} --board virtual`;
  return ENDLESS.test(command) && !command.includes('--seconds') ? `${command} --seconds 0.5` : command;
}

function workplace(page: string) {
  const folder = scratchFolder();
  for (const name of ['rigs', 'examples']) cpSync(join(ROOT, name), join(folder, name), { recursive: true });
  for (const { file, text } of blocks(page)) if (file) writeFileSync(join(folder, file), text);
  // As in a checkout, a test that the page has the user write finds vitest and pixelrig.
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'));
  cpSync(join(ROOT, 'vitest.config.ts'), join(folder, 'vitest.config.ts'));
  symlinkSync(join(ROOT, 'src'), join(folder, 'src'));
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  const run = (command: string) =>
    promisify(execFile)(
      'bash',
      ['-eo', 'pipefail', '-c', `pixelrig() { node --import "$TSX" "$MAIN" "$@"; }; ${command}`],
      {
        cwd: folder,
        env: {
          ...process.env,
          PIXELRIG_HOME: join(folder, 'home'),
          TSX: join(ROOT, 'node_modules/tsx/dist/loader.mjs'),
          VITEST: join(ROOT, 'node_modules/vitest/vitest.mjs'),
          MAIN: join(ROOT, 'src/cli/main.ts'),
        },
      },
    ).catch((error) => expect.fail(`${command}\n${error.stdout}${error.stderr}`));
  return { folder, run };
}

const commandsOf = (page: string) =>
  blocks(page)
    .filter(({ language }) => language === 'sh')
    .flatMap(({ text }) => text.split('\n'))
    .flatMap(typeable);

test.each(PAGES.filter((page) => commandsOf(page).length > 0))('each command in %s works', async (page) => {
  const { run } = workplace(page);
  for (const command of commandsOf(page)) {
    const { stdout, stderr } = await run(command);
    expect(stdout + stderr, command).not.toBe('');
  }
});

test("the tutorial's game is the one that init writes, and the examples have no type errors", async () => {
  const { folder, run } = workplace('docs/writing-a-game.md');
  expect(readFileSync(join(folder, 'game.ts'), 'utf8')).toBe(read('examples/starter/game.ts'));
  const compilerOptions = { noEmit: true, rootDir: '/', paths: { pixelrig: [join(ROOT, 'src/index.ts')] } };
  const files = ['game.ts', 'examples/catch.ts', 'examples/flight.ts', 'examples/pong.ts'];
  writeFileSync(
    join(folder, 'tsconfig.json'),
    JSON.stringify({ extends: join(ROOT, 'tsconfig.json'), compilerOptions, files, include: [] }),
  );
  await run('node_modules/.bin/tsc');
});
