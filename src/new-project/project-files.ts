// The text files of a new project. The game and its test come from examples/starter.
import { readFileSync } from 'node:fs';
import { packagePath } from '../files/package-path.ts';
import { GAMES } from '../user-games/catalogue.ts';
import { MANIFEST, TARBALL } from './vendor.ts';

export type Language = 'ts' | 'js';

const INSTALLER = 'vendor/install-if-missing.js';

const INSTALLER_TEXT = `// Lets \`npm start\` or \`npm test\` be the first command on any computer.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';

// npm writes this file last, so an install that was interrupted is made again.
if (!existsSync('node_modules/.package-lock.json')) {
  console.error('Installing dependencies…');
  const { status } = spawnSync('npm install --include=dev --no-audit --no-fund --loglevel=error', {
    shell: true,
    stdio: ['ignore', 2, 2],
  });
  process.exitCode = status ?? 1;
}
`;

const WORKFLOW = `name: Test
on: [push, pull_request]
jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm install
      - run: npm run typecheck
      - run: npm test
`;

const VITEST_CONFIG = `// The first test also loads the virtual rig, which takes a slow computer longer than vitest's usual limit.
export default { test: { testTimeout: 60_000 } };
`;

function json(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

/** A name that suits both a game's id and an npm package, and is none of pixelrig's. */
function idFrom(title: string): string {
  const words = title
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z0-9]+/g) ?? ['game'];
  const id = words.join('-').slice(0, 40);
  return ['pixelrig', ...GAMES.map((game) => game.id)].includes(id) ? `my-${id}` : id;
}

function manifest(name: string, game: string): object {
  const versions = { ...MANIFEST.dependencies, ...MANIFEST.devDependencies };
  const script = (command: string): string => `node ${INSTALLER} && ${command}`;
  return {
    name,
    private: true,
    type: 'module',
    engines: MANIFEST.engines,
    scripts: { start: script(`pixelrig play ${game} --watch`), test: script('vitest run'), typecheck: script('tsc') },
    dependencies: { pixelrig: `file:${TARBALL}` },
    devDependencies: Object.fromEntries(
      ['@types/node', 'typescript', 'vite', 'vitest'].map((tool) => [tool, versions[tool]]),
    ),
  };
}

function typeScriptConfig(language: Language): object {
  const forLanguage =
    language === 'ts' ? { allowImportingTsExtensions: true } : { allowJs: true, checkJs: true, noImplicitAny: false };
  const common = { target: 'es2023', lib: ['es2023'], module: 'preserve', types: ['node'], skipLibCheck: true };
  return { compilerOptions: { ...common, strict: true, noEmit: true, ...forLanguage } };
}

/** For VS Code's debugger. */
function launchConfig(game: string): object {
  const configuration = (name: string, program: string, args: string[]): object => ({
    name,
    type: 'node',
    request: 'launch',
    program: `\${workspaceFolder}/node_modules/${program}`,
    args,
    console: 'integratedTerminal',
    // The game's source map is made as it loads, and a breakpoint in `start` must be in place before that runs.
    pauseForSourceMap: true,
    skipFiles: ['<node_internals>/**', '**/node_modules/**'],
  });
  return {
    version: '0.2.0',
    configurations: [
      configuration('Play', `pixelrig/${MANIFEST.bin.pixelrig}`, ['play', game, '--watch']),
      configuration('Test', 'vitest/vitest.mjs', ['run', '--no-file-parallelism', '--test-timeout=0']),
    ],
  };
}

function readme(id: string, game: string): string {
  return `# ${id}

A game for pixelrig, in \`${game}\`. It needs Node ${MANIFEST.engines.node}, and no board. The first command installs the rest.

\`\`\`sh
npm start          # play; each save of ${game} starts it again
npm test
npm run typecheck
\`\`\`

The arrows move, Space digs and Q quits. In VS Code, F5 plays with breakpoints. The manual starts at
\`node_modules/pixelrig/docs/writing-a-game.md\`.

Commit the \`vendor\` folder. It holds pixelrig itself, which is not on npm.
`;
}

/** Each file's text, by its path in the project. */
export function projectFiles(title: string, language: Language): Record<string, string> {
  const id = idFrom(title);
  const game = `game.${language}`;
  const starter = (file: string): string => readFileSync(packagePath(`examples/starter/${file}`), 'utf8');
  const literal = `'${JSON.stringify(title.slice(0, 60)).slice(1, -1).replaceAll("'", "\\'")}'`;
  return {
    [game]: starter(game).replace(
      /id: 'treasure',(\s+)title: 'Treasure'/,
      (_, gap) => `id: '${id}',${gap}title: ${literal}`,
    ),
    [`game.test.${language}`]: starter('game.test.ts').replace('./game.ts', `./${game}`),
    'README.md': readme(id, game),
    'package.json': json(manifest(id, game)),
    'tsconfig.json': json(typeScriptConfig(language)),
    'vitest.config.js': VITEST_CONFIG,
    '.gitignore': 'node_modules/\n',
    '.github/workflows/test.yml': WORKFLOW,
    '.vscode/launch.json': json(launchConfig(game)),
    [INSTALLER]: INSTALLER_TEXT,
    'vendor/.gitignore':
      '# Many lists of files to ignore name *.tgz, but the project cannot be installed without this one.\n!*.tgz\n',
  };
}
