// Bundles the command and the exports into dist. They share chunks, so each module is loaded once, whichever of them a
// program uses. Node takes far longer to load many small files than a few large ones.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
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
