import { type Command, Option } from 'commander';
import { flashBoard } from '../attach/flash-board.ts';
import { InputError } from '../core/errors.ts';
import type { Rig } from '../rig/rig.ts';
import { chooseRig } from '../store/saved-rig.ts';
import { openStore } from '../store/store.ts';
import { type BoardFlags, defineCommand } from './flags.ts';
import { type JsonFlag, print, warn } from './output.ts';
import { terminalPrompts } from './prompts.ts';
import { withTraceWire } from './trace-wire.ts';

/** A mistake in the saved rig is no reason to refuse a flash. */
async function rigToFlash(file: string | undefined): Promise<Rig | undefined> {
  try {
    return (await chooseRig(file)).rig;
  } catch (error) {
    if (file !== undefined || !(error instanceof InputError)) throw error;
    warn(`${error.reason} Meanwhile the board is taken for an Uno.`);
    return undefined;
  }
}

export function command(): Command {
  const examples = ['flash', 'flash --port COM3', 'flash --board avr'];
  const kinds = ['auto', 'serial', 'virtual', 'avr'];
  const flash = defineCommand(
    'flash',
    'put the pixelrig firmware on an Uno or a Nano, in place of its sketch',
    examples,
  )
    .addOption(new Option('--board <kind>', 'virtual and avr try it out with no hardware').choices(kinds))
    .option('--port <port>', 'a serial device, or tcp://127.0.0.1:PORT')
    .option('--rig <file>', 'a rig file, which says what board it is; else the calibrated rig');
  return withTraceWire(flash).action(async (flags: BoardFlags & JsonFlag) => {
    const usingRig = await rigToFlash(flags.rig);
    const flashed = await flashBoard({ ...flags, usingRig, store: openStore(warn), prompts: terminalPrompts(flags) });
    const { board, bytes, chip, port } = flashed;
    const where = board === 'serial' ? `on ${port}` : 'of a virtual board';
    print(flags, { ok: true, ...flashed }, () => `Wrote ${bytes} bytes to the ${chip} ${where}, and read them back.`);
  });
}
