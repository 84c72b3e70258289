// Fails if two folders that lie side by side in src, at any depth, import each other, even for types.
// .dependency-cruiser.cjs orders the top folders in layers, and cannot say this of the folders inside them.
import { readdirSync, readFileSync } from 'node:fs';
import { posix, sep } from 'node:path';

const RELATIVE_IMPORT = /(?:from |import |import\()['"](\.[^'"]+)['"]/g;

/** One example of an import for each pair of sibling folders, by `from to`. */
const imports = new Map();
for (const name of readdirSync('src', { recursive: true }).filter((name) => /\.(ts|css)$/.test(name))) {
  const file = posix.join('src', ...name.split(sep));
  for (const [, specifier] of readFileSync(file, 'utf8').matchAll(RELATIVE_IMPORT)) {
    const [from, to] = [file, posix.join(file, '..', specifier)].map((path) => path.split('/').slice(0, -1));
    const depth = from.findIndex((folder, i) => folder !== to[i]);
    if (depth < 0 || depth >= to.length) continue;
    const pair = [from, to].map((folders) => folders.slice(0, depth + 1).join('/'));
    imports.set(pair.join(' '), `${file} imports ${specifier}`);
  }
}
for (const [pair, example] of imports) {
  const [from, to] = pair.split(' ');
  if (!imports.has(`${to} ${from}`)) continue;
  console.error(`${from} and ${to} import each other: ${example}`);
  process.exitCode = 1;
}
