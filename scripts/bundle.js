// Bundles the command and the exports into dist. They share chunks, so each module is loaded once, whichever of them a
// program uses. Node takes far longer to load many small files than a few large ones.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { build } from 'esbuild';

const ENTRIES = ['src/cli/main.ts', 'src/index.ts', 'src/open-rig.ts', 'src/testing.ts'];

/** The libraries that every start loads. The rest stay outside: they are native, shared with scripts, or seldom used. */
const BUNDLED = [
  '@noble/hashes',
  'commander',
  'env-paths',
  'fast-string-width',
  'leven',
  'nrf-intel-hex',
  'pino',
  'pure-rand',
  'yaml',
  'zod',
];

/** A bundled CommonJS library calls `require` for Node's own modules. */
const REQUIRE = `import { createRequire as requireAt } from 'node:module'; const require = requireAt(import.meta.url);`;

/** What the menu loads, with all that these import. */
const AT_START = ['src/play/play.ts', 'src/views/terminal/terminal-view.ts', 'src/virtual/model/model-board.ts'];

/**
 * esbuild makes a chunk for each set of modules that the same `import()`s lead to, which would cut the menu's code into
 * a hundred files. With every `import()` leading to all of that code, it stays in a few.
 */
const keepStartTogether = {
  name: 'keep-start-together',
  setup(bundler) {
    bundler.onResolve({ filter: /^\..*\.ts$/ }, ({ kind, path, resolveDir }) =>
      kind === 'dynamic-import' ? { path: relative('.', join(resolveDir, path)), namespace: 'later' } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: 'later' }, ({ path }) => {
      const [start, later] = [AT_START, [path]].map((files) => files.map((file) => JSON.stringify(resolve(file))));
      return {
        contents: `${start.map((file) => `import ${file};`).join('')} export * from ${later};`,
        resolveDir: '.',
      };
    });
  },
};

/** Importing CommonJS, or one of Node's own modules, first has Node list its exports. Requiring it is quicker. */
const requireCommonJs = {
  name: 'require-commonjs',
  setup(bundler) {
    bundler.onResolve({ filter: /^(node:|johnny-five\/|firmata-io$|color-string$)/ }, ({ kind, path }) =>
      kind === 'import-statement' ? { path, namespace: 'required' } : { path, external: true },
    );
    bundler.onLoad({ filter: /./, namespace: 'required' }, ({ path }) => ({
      contents: `module.exports = require(${JSON.stringify(path)});`,
    }));
  },
};

function licenceOf(folder) {
  const { name, version } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  if (!file) throw new Error(`${name} has no licence file, so it cannot be bundled.`);
  return `${name} ${version}\n\n${readFileSync(join(folder, file), 'utf8').trim()}\n`;
}

export async function bundle(dist) {
  const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
  const { metafile } = await build({
    entryPoints: ENTRIES,
    outdir: dist,
    // src/files/package-path.ts counts on a chunk lying two folders deep.
    chunkNames: 'chunks/[name]-[hash]',
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    external: [...Object.keys(dependencies).filter((name) => !BUNDLED.includes(name)), 'node-pixel'],
    banner: { js: REQUIRE },
    plugins: [keepStartTogether, requireCommonJs],
    // Names and some line breaks are kept, so that a stack trace can still be read.
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 200,
    metafile: true,
    logLevel: 'warning',
  });
  const folders = Object.keys(metafile.inputs).flatMap(
    (path) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [],
  );
  writeFileSync(
    join(dist, 'LICENCES.txt'),
    [...new Set(folders)]
      .sort()
      .map(licenceOf)
      .join(`\n${'-'.repeat(80)}\n\n`),
  );
}
