import type { Command } from 'commander';
import { findBoard, rigFor, suitedTo } from '../attach/attach.ts';
import { InputError } from '../core/errors.ts';
import type { Prompts } from '../core/prompts.ts';
import { checkWritable } from '../files/output-file.ts';
import { shippedRig } from '../rig-file/rig-file.ts';
import { calibrate } from '../setup/calibrate/calibrate.ts';
import { openLog } from '../store/log.ts';
import type { ChosenRig } from '../store/saved-rig.ts';
import { openStore } from '../store/store.ts';
import { type BoardFlags, defineCommand, withBoardFlags } from './flags.ts';
import { type JsonFlag, warn } from './output.ts';
import { printLeds, terminalPrompts } from './prompts.ts';

interface Flags extends BoardFlags, JsonFlag {
  readonly out?: string;
}

/** The rig to start from. If the saved rig cannot be read, the user may start again from the default one. */
async function baseRig(flags: Flags, prompts: Prompts): Promise<ChosenRig> {
  try {
    return await rigFor(flags);
  } catch (error) {
    if (flags.rig !== undefined || !(error instanceof InputError)) throw error;
    await prompts.note(error.message);
    if (!(await prompts.confirm('Start again from nothing? That file will be kept.'))) throw error;
    return { rig: shippedRig(), source: 'default' };
  }
}

async function run(flags: Flags): Promise<void> {
  const prompts = terminalPrompts(flags);
  if (!prompts) {
    throw new InputError(
      'calibrate asks what you see, so it needs a terminal and cannot take --json.',
      'Run `pixelrig calibrate` in one, or edit a copy of rigs/uno-16x16.yaml and name it with --rig.',
    );
  }
  if (flags.out !== undefined) checkWritable({ path: flags.out, overwrite: true });
  const base = await baseRig(flags, prompts);
  const found = await findBoard({ ...flags, usingRig: base.rig, prompts, log: openLog(), store: openStore(warn) });
  await calibrate(found, prompts, { base: suitedTo(found, base), out: flags.out, printLeds });
}

export function command(): Command {
  const examples = ['calibrate', 'calibrate --out my-rig.yaml', 'calibrate --board virtual'];
  return withBoardFlags(defineCommand('calibrate', 'find out how the rig is built, and save a rig file', examples))
    .option('--out <file>', 'save here, in place of the rig that every command uses')
    .action(run);
}
