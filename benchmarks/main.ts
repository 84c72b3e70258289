// npm run bench [-- NAME… --quick]
import { readdirSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { type Benchmark, table } from './report.ts';

const SUFFIX = '.bench.ts';
const known = readdirSync(import.meta.dirname)
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length));

const { values, positionals } = parseArgs({ options: { quick: { type: 'boolean' } }, allowPositionals: true });
const unknown = positionals.find((name) => !known.includes(name));
if (unknown) {
  console.error(`There is no benchmark called ${unknown}. Choose from ${known.join(', ')}.`);
  process.exit(2);
}

const missed: string[] = [];
for (const name of positionals.length > 0 ? positionals : known) {
  console.log(`\n${name}`);
  const { run }: { run: Benchmark } = await import(`./${name}${SUFFIX}`);
  const results = await run({ quick: values.quick ?? false });
  console.log(table(results));
  missed.push(...results.filter(({ met }) => met === false).map(({ work }) => `${name}: ${work.trim()}`));
}

if (missed.length > 0) {
  console.error(`\nMissed targets:\n${missed.join('\n')}`);
  process.exitCode = 1;
}
