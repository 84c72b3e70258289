import { Command } from 'commander';
import { toRows } from '../core/grid.ts';
import { nameOf } from '../files/text-file.ts';
import { listedParts } from '../parts/kinds.ts';
import { currentText, hasOwnSupply } from '../rig/power.ts';
import { profileOf } from '../rig/profiles/profiles.ts';
import type { Matrix, Rig } from '../rig/rig.ts';
import { loadRig } from '../rig-file/rig-file.ts';
import { defineCommand } from './flags.ts';
import { type JsonFlag, print } from './output.ts';
import { table } from './table.ts';

const LEFT_OUT = 'left out';
const PAGE_COLUMNS = 80;

async function summary(rig: Rig): Promise<string> {
  const { matrix, baudRate } = rig;
  const power = `${hasOwnSupply(matrix) ? 'its own supply' : 'USB'}, up to ${currentText(matrix.budgetMilliamps)}`;
  const rows = [['Board', profileOf(rig).name]];
  for (const { kind, part } of listedParts(rig)) {
    const heading = kind.section[0].toUpperCase() + kind.section.slice(1);
    rows.push([heading, part === undefined ? LEFT_OUT : (await kind.wiring()).summary(part, rig)]);
    if (part === matrix) rows.push(['Power', power]);
  }
  // Only our firmware can change its baud rate.
  const link = profileOf(rig).flasher ? `${baudRate.toLocaleString('en')} baud` : "at its Firmata's baud rate";
  return table([...rows, ['Link', link]]);
}

/** Each pixel's place on the chain. Of a matrix too wide for the page, the middle is left out. */
function chainMap(matrix: Matrix): string {
  const digits = String(matrix.ledCount - 1).length;
  const fitting = Math.floor(PAGE_COLUMNS / (digits + 1));
  const half = Math.floor((fitting - 1) / 2);
  const lines = toRows(matrix, matrix.ledOfPixel).map((row) => {
    const cells = row.map((led) => (led < 0 ? '.' : String(led)));
    const shown = cells.length > fitting ? [...cells.slice(0, half), '…', ...cells.slice(-half)] : cells;
    return shown.map((cell) => cell.padStart(digits)).join(' ');
  });
  return `The chain, seen from the front:\n${lines.join('\n')}`;
}

async function check(file: string, flags: JsonFlag): Promise<void> {
  const rig = await loadRig(file);
  const chain = rig.matrix.ledCount > 0 ? [chainMap(rig.matrix)] : [];
  const parts = await summary(rig);
  print(flags, { ok: true, rig }, () =>
    [`${nameOf(file)} is a good rig file: ${rig.name}.`, parts, ...chain].join('\n\n'),
  );
}

export function command(): Command {
  const checkCommand = defineCommand('check', 'check a rig file, and show what it means', [
    'rig check rigs/uno-8x8.yaml',
  ])
    .argument('<file>', 'the rig file, or - for standard input')
    .action(check);
  return new Command('rig').description('check a rig file').addCommand(checkCommand);
}
