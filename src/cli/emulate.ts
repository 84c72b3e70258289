import { once } from 'node:events';
import { type Command, Option } from 'commander';
import { startEmulator } from '../scripts/emulate/emulate.ts';
import { chooseRig } from '../store/saved-rig.ts';
import { FIRMWARES, type Firmware } from '../virtual/virtual-board.ts';
import { defineCommand, readPort } from './flags.ts';
import { type LogFlags, readLogFlags, withLogFlags } from './log-flags.ts';
import { type JsonFlag, print, warn } from './output.ts';
import { untilSignal } from './signals.ts';
import { withTraceWire } from './trace-wire.ts';

/** The port that Firmata programs over TCP usually expect. */
const USUAL_PORT = 3030;

interface EmulateFlags extends JsonFlag, LogFlags {
  readonly listen: number;
  readonly rig?: string;
  readonly firmware?: Firmware;
  readonly bench?: boolean;
  readonly benchPort?: number;
}

async function emulate(flags: EmulateFlags, signal: AbortSignal): Promise<void> {
  const emulator = await startEmulator({
    rig: (await chooseRig(flags.rig)).rig,
    firmware: flags.firmware,
    tell: warn,
    port: flags.listen,
    page: flags.bench || flags.benchPort !== undefined ? { port: flags.benchPort } : undefined,
    ...(await readLogFlags(flags)),
  });
  try {
    const { port, address, benchUrl } = emulator;
    const page = benchUrl ? [`See and move its parts at ${benchUrl}`] : [];
    const lines = [`An emulated Uno is listening on ${address}`, ...page, 'Press Ctrl+C to stop.'];
    print(flags, { port, address, benchUrl }, () => lines.join('\n'));
    if (!signal.aborted) await once(signal, 'abort');
  } finally {
    await emulator.close();
  }
}

export function command(): Command {
  const emulateCommand = defineCommand(
    'emulate',
    'offer an emulated Uno on a loopback TCP port, to pixelrig or any Firmata program',
    ['emulate --bench', 'emulate --listen 3030 --distance waves.csv', 'play dragon --port tcp://127.0.0.1:3030'],
  )
    .option('--listen <port>', 'the TCP port; 0 takes any free one', readPort, USUAL_PORT)
    .option('--rig <file>', 'how its parts are wired; else the calibrated rig, else a 16×16 on the default pins')
    .addOption(new Option('--firmware <name>', 'what it holds at first; else our own firmware').choices(FIRMWARES))
    .option('--bench', 'serve a page that shows and moves its parts; else their changes are printed')
    .option('--bench-port <n>', 'serve that page on this port; 0 takes a free one', readPort);
  return withTraceWire(withLogFlags(emulateCommand)).action((flags: EmulateFlags) =>
    untilSignal((signal) => emulate(flags, signal)),
  );
}
