import { once } from 'node:events';
import { type Command, Option } from 'commander';
import { counted } from '../core/text.ts';
import { startEmulator } from '../scripts/emulate/emulate.ts';
import { chooseRig } from '../store/saved-rig.ts';
import { type LogOptions, MAX_RATE, MIN_RATE, readLog, type SensorLog } from '../traces/log.ts';
import { FIRMWARES, type Firmware } from '../virtual/virtual-board.ts';
import { defineCommand, numberFrom, rangeOption, warnIgnored } from './flags.ts';
import { type JsonFlag, print, warn } from './output.ts';
import { untilSignal } from './signals.ts';
import { withTraceWire } from './trace-wire.ts';

/** The port that Firmata programs over TCP usually expect. */
const USUAL_PORT = 3030;

interface EmulateFlags extends JsonFlag, Pick<LogOptions, 'rate' | 'unit' | 'column' | 'range'> {
  readonly listen: number;
  readonly rig?: string;
  readonly firmware?: Firmware;
  readonly bench?: boolean;
  readonly benchPort?: number;
  readonly distance?: string;
  readonly joystick?: string;
}

async function readLogAt(path: string | undefined, options: LogOptions): Promise<SensorLog | undefined> {
  if (path === undefined) return undefined;
  const log = await readLog(path, options);
  for (const warning of log.warnings) warn(`Warning: ${path}: ${warning}`);
  if (log.skipped.count > 0) warn(`Warning: ${path}: skipped ${counted(log.skipped.count, 'line')} with no reading.`);
  return log;
}

async function emulate(flags: EmulateFlags, signal: AbortSignal): Promise<void> {
  const { rate, unit, column, range } = flags;
  if (flags.distance === undefined) warnIgnored(flags, ['unit'], 'without --distance');
  if (flags.joystick === undefined) warnIgnored(flags, ['range'], 'without --joystick');
  if ((flags.distance ?? flags.joystick) === undefined) warnIgnored(flags, ['rate', 'column'], 'without a log');
  const emulator = await startEmulator({
    rig: (await chooseRig(flags.rig)).rig,
    firmware: flags.firmware,
    port: flags.listen,
    page: flags.bench || flags.benchPort !== undefined ? { port: flags.benchPort } : undefined,
    distance: await readLogAt(flags.distance, { kind: 'distance', rate, unit, column }),
    joystick: await readLogAt(flags.joystick, {
      kind: 'joystick',
      range,
      rate,
      ...(flags.distance === undefined && { column }),
    }),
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
  const portNumber = numberFrom(0, 65_535, 'whole number');
  const emulateCommand = defineCommand(
    'emulate',
    'offer an emulated Uno on a loopback TCP port, to pixelrig or any Firmata program',
    ['emulate --bench', 'emulate --listen 3030 --distance waves.csv', 'play dragon --port tcp://127.0.0.1:3030'],
  )
    .option('--listen <port>', 'the TCP port; 0 takes any free one', portNumber, USUAL_PORT)
    .option('--rig <file>', 'how its parts are wired; else the calibrated rig, else a 16×16 on the default pins')
    .addOption(new Option('--firmware <name>', 'what it holds at first; else our own firmware').choices(FIRMWARES))
    .option('--bench', 'serve a page that shows its LEDs, pins, servos and LCD, and moves its parts')
    .option('--bench-port <n>', 'serve that page on this port; 0 takes a free one', portNumber)
    .option('--distance <log>', 'move the hand as this log says, for each program that connects')
    .option('--joystick <log>', 'move the stick and its button as this log says')
    .option('--rate <n>', 'readings a second, for a log with no time stamps', numberFrom(MIN_RATE, MAX_RATE))
    .option('--unit <unit>', "the distance log's unit: cm, mm, m, in, ft, or us for the echo time")
    .addOption(rangeOption())
    .option('--column <column>', "the log's columns, as for `trace`; with two logs, the distance log's");
  return withTraceWire(emulateCommand).action((flags: EmulateFlags) => untilSignal((signal) => emulate(flags, signal)));
}
