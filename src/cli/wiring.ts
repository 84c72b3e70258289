import { readFileSync, statSync } from 'node:fs';
import type { Command } from 'commander';
import { writeOutput } from '../files/output-file.ts';
import type { Rig } from '../rig/rig.ts';
import { wiringPicture } from '../rig-file/picture/picture.ts';
import { sourceName, type WiringPlan, wiringPlanOf } from '../rig-file/wiring.ts';
import { chooseRig } from '../store/saved-rig.ts';
import { defineCommand } from './flags.ts';
import { type JsonFlag, print } from './output.ts';
import { table } from './table.ts';

interface Flags extends JsonFlag {
  readonly rig?: string;
  readonly svg?: string;
  readonly force?: boolean;
}

/** An empty file, or a picture that this command drew, may be drawn over. */
function isReplaceable(path: string): boolean {
  try {
    const { size } = statSync(path);
    return size === 0 || (size < 1024 * 1024 && /^<svg [^>]*>\s*<title>Wiring: /.test(readFileSync(path, 'utf8')));
  } catch {
    return false;
  }
}

async function savePicture(path: string, rig: Rig, force = false): Promise<void> {
  writeOutput({ path, overwrite: force || isReplaceable(path) }, await wiringPicture(rig));
}

function pinTable(rig: Rig, { components }: WiringPlan): string {
  const rows = components.flatMap(({ name, terminals }) =>
    terminals.map(({ label, to, ohms }, i) => [
      i === 0 ? name : '',
      label,
      sourceName(rig, to),
      ohms ? `${ohms} Ω` : '',
    ]),
  );
  return rows.length > 0 ? table([['Part', 'Its pin', 'Goes to', 'Through'], ...rows]) : 'Nothing is wired.';
}

async function run(flags: Flags): Promise<void> {
  const { rig, source } = await chooseRig(flags.rig);
  if (flags.svg !== undefined) await savePicture(flags.svg, rig, flags.force);
  const plan = await wiringPlanOf(rig);
  const wires = plan.components.flatMap(({ section, terminals }) =>
    terminals.map(({ label, to, ohms }) => ({ part: section, terminal: label, to: sourceName(rig, to), ohms })),
  );
  const { power } = plan;
  const result = { name: rig.name, source, wires, budgetMilliamps: rig.matrix.budgetMilliamps, power, svg: flags.svg };
  const title = source === 'flag' ? rig.name : `${rig.name} (the ${source} rig)`;
  const saved = flags.svg === undefined ? [] : [`The picture is in ${flags.svg}.`];
  print(flags, result, () => [title, pinTable(rig, plan), power.join('\n'), ...saved].join('\n\n'));
}

export function command(): Command {
  return defineCommand('wiring', 'show which pin goes where, and how to power the matrix', [
    'wiring',
    'wiring --rig rigs/uno-8x8.yaml --svg wiring.svg',
  ])
    .option('--rig <file>', 'a rig file; else the calibrated rig, else a 16×16 on the default pins')
    .option('--svg <file>', 'draw a picture too')
    .option('--force', 'let the picture overwrite a file that is not an earlier one')
    .action(run);
}
