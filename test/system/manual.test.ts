// Runs what the manual tells a user to type.
import { execFile } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { ROOT, scratchFolder } from '../support/cli.ts';

const PAGES = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const read = (page: string) => readFileSync(join(ROOT, page), 'utf8');
const blocks = (page: string) =>
  [...read(page).matchAll(/^```(\w+) ?(\S*)\n(.*?)^```/gms)].map(([, language, file, text]) => ({
    language,
    file,
    text,
  }));

/** These go on until the user leaves. */
const ENDLESS = /pixelrig( play | run | stand| --|$| .*--show)/;
/** These need an Uno, or someone at the terminal; the tests of each give it a virtual one. */
const NEEDS_AN_UNO = /pixelrig (flash|doctor)(?!.*--board)/;
const NEEDS_A_PERSON = /pixelrig calibrate/;
/** This is slow, and has a test of its own. */
const MAKES_A_PROJECT = /pixelrig init/;

function typeable(line: string) {
  const command = line.replace(/ +#.*/, '').replace(/^npx pixelrig|^npm start( --(?= ))?/, 'pixelrig');
  if (!command.includes('pixelrig') || NEEDS_A_PERSON.test(command) || MAKES_A_PROJECT.test(command)) return [];
  if (NEEDS_AN_UNO.test(command)) return `${command} --board virtual`;
  return ENDLESS.test(command) && !command.includes('--seconds') ? `${command} --seconds 0.5` : command;
}

function workplace(page: string) {
  const folder = scratchFolder();
  for (const name of ['rigs', 'examples']) cpSync(join(ROOT, name), join(folder, name), { recursive: true });
  for (const { file, text } of blocks(page)) if (file) writeFileSync(join(folder, file), text);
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
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'));
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  const compilerOptions = { noEmit: true, rootDir: '/', paths: { pixelrig: [join(ROOT, 'src/index.ts')] } };
  const files = ['game.ts', 'examples/catch.ts', 'examples/flight.ts', 'examples/pong.ts'];
  writeFileSync(
    join(folder, 'tsconfig.json'),
    JSON.stringify({ extends: join(ROOT, 'tsconfig.json'), compilerOptions, files, include: [] }),
  );
  await run('node_modules/.bin/tsc');
});

test.each(PAGES)('each link and source file that %s names exists', (page) => {
  const headings = (path: string) =>
    [...read(path).matchAll(/^#+ (.*)/gm)].map(([, text]) =>
      text
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const links = [...read(page).matchAll(/(?:\]\(|src=")([^)"#]*)#?([^)"]*)/g)].filter(
    ([, path]) => !path.startsWith('http'),
  );
  const broken = links.filter(([, path, heading]) => {
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(join(ROOT, target)) || (heading && !headings(target).includes(heading));
  });
  const named = [...read(page).matchAll(/`((?:src|firmata|rigs|examples|scripts|test|benchmarks)\/[\w./-]+)`/g)];
  expect([...broken, ...named.filter(([, path]) => !existsSync(join(ROOT, path)))].map(([text]) => text)).toEqual([]);
});
