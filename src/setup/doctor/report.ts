// The one text file that `doctor --report` writes, for a user to attach to a bug report.
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { arch, homedir, release, type, userInfo } from 'node:os';
import { checkReplaceable } from '../../attach/wire/trace-file.ts';
import { LINE_LEGEND, lineText, Transcript, type WireLine } from '../../attach/wire/transcript.ts';
import { ownSerialNumber, recognise, serialNumberIn, usbId } from '../../board/ports/usb-ids.ts';
import { messageOf } from '../../core/errors.ts';
import { counted, printable } from '../../core/text.ts';
import type { Cancel } from '../../core/time.ts';
import { writeOutput } from '../../files/output-file.ts';
import { packagePath } from '../../files/package-path.ts';
import type { PortInfo, Ports } from '../../protocol/port.ts';
import { watchWire } from '../../protocol/wire-tap.ts';
import { rigText } from '../../rig-file/rig-text.ts';
import { homeFolder } from '../../store/home.ts';
import { lastLogLines } from '../../store/log.ts';
import type { ChosenRig } from '../../store/saved-rig.ts';
import type { Store } from '../../store/store.ts';
import type { Diagnosis } from './doctor.ts';
import { type PrivateFacts, redact } from './redact.ts';

const TITLE = '# pixelrig report';
const LIBRARIES = ['serialport', 'johnny-five', 'firmata-io', 'node-pixel'];
const LOG_LINES = 60;
const WIRE_MS = 1000;
/** A message is cut to this length. The rest is pixels, which would make the report too large to paste. */
const MOST_BYTES_SHOWN = 48;
const RIG_SOURCES = { flag: 'named with --rig', saved: 'saved by calibrate', default: 'the default' };

interface ReportFacts {
  readonly diagnosis: Diagnosis;
  readonly chosen: ChosenRig;
  /** What --port named. */
  readonly port?: string;
  readonly ports: Ports;
  readonly store: Store;
}

interface Manifest {
  readonly version: string;
  readonly bugs?: string | { readonly url?: string; readonly email?: string };
}

function manifestAt(packageFile: string): Manifest {
  return JSON.parse(readFileSync(createRequire(import.meta.url).resolve(packageFile), 'utf8'));
}

/** pixelrig has no public address, so the owner of a copy names one, as `bugs` in package.json. */
export function whereToReport(bugs = manifestAt(packagePath('package.json')).bugs): string {
  const address = typeof bugs === 'string' ? bugs : (bugs?.url ?? bugs?.email);
  return `Send it to ${address || 'whoever gave you this copy of pixelrig'} with a word on what went wrong.`;
}

function versionLines(): string[] {
  const libraries = LIBRARIES.map((name) => `${name} ${manifestAt(`${name}/package.json`).version}`);
  return [`pixelrig ${manifestAt(packagePath('package.json')).version}`, `Node ${process.versions.node}`, ...libraries];
}

function portLine(port: PortInfo): string {
  const serial = ownSerialNumber(port) ? 'has a serial number' : 'no serial number';
  const facts = [usbId(port) ?? 'not USB', recognise(port)?.name ?? 'not a known board', port.manufacturer, serial];
  return `${port.path}: ${facts.filter(Boolean).join(', ')}`;
}

function checkLines({ board, checks }: Diagnosis): string[] {
  const lines = checks.flatMap(({ name, ok, detail, remedy }) => [
    `${ok === null ? '?' : ok ? 'ok' : 'FAIL'} ${name}: ${detail}`,
    ...(remedy ? [`    ${remedy}`] : []),
  ]);
  return [`Board: ${board ?? 'none was opened'}`, ...lines];
}

/**
 * Formats one line of the trace. Text and stray bytes are left out, since a sketch may print its own path or a serial
 * number in pieces or in hex, where redaction could not find them.
 */
function wireText(line: WireLine, startMs: number): string {
  const { kind, bytes, meaning } = line;
  const none = bytes.subarray(0, 0);
  if (kind === 'text') return lineText({ ...line, bytes: none }, startMs);
  if (kind === 'stray') {
    const what = `${counted(bytes.length, 'byte')} of ${meaning.startsWith('text') ? 'text' : 'no whole message'}`;
    return lineText({ ...line, meaning: `${what}, not shown`, bytes: none }, startMs);
  }
  const more = bytes.length > MOST_BYTES_SHOWN ? ` and ${bytes.length - MOST_BYTES_SHOWN} more` : '';
  return lineText({ ...line, bytes: bytes.subarray(0, MOST_BYTES_SHOWN) }, startMs) + more;
}

function userName(): string | undefined {
  try {
    return userInfo().username;
  } catch {
    // A container may run under a user id that has no name.
    return undefined;
  }
}

function privateFacts(listed: readonly PortInfo[], store: Store): PrivateFacts {
  const spellings = (path: string): string[] => (existsSync(path) ? [path, realpathSync.native(path)] : [path]);
  const remembered = Object.keys(store.settings().ports).map(serialNumberIn);
  return {
    folders: [
      ...spellings(homedir()).map((path) => [path, '<home>'] as const),
      ...spellings(homeFolder()).map((path) => [path, '<data folder>'] as const),
    ],
    userName: userName(),
    serialNumbers: [...listed.map(({ serialNumber }) => serialNumber), ...remembered].flatMap((text) => text ?? []),
  };
}

/** Listens to the wire from when it is made, and writes the file at the end. */
export class BugReport {
  private wire: WireLine[] = [];
  private listening = true;
  private readonly stopWatching: Cancel;

  /** Throws an InputError at once if the file could not be written. */
  constructor(private readonly path: string) {
    checkReplaceable(path, TITLE);
    this.stopWatching = watchWire((port) => new Transcript(port, (line) => this.hear(line)));
  }

  /** Keeps the second of traffic that ends now. Without this, the report has the last second that there was. */
  keepWire(): void {
    this.listening = false;
    this.stopWatching();
  }

  async write({ diagnosis, chosen, port, ports, store }: ReportFacts): Promise<void> {
    this.keepWire();
    let noPorts = 'No serial port is listed.';
    const listed = await ports.list().catch((error: unknown) => {
      noPorts = `The ports could not be listed: ${messageOf(error)}`;
      return [];
    });
    const orElse = (lines: string[], none: string): string[] => (lines.length > 0 ? lines : [none]);
    const wire = this.wire.map((line) => wireText(line, this.wire[0].atMs));
    const sections = {
      Versions: versionLines(),
      System: [`${type()} ${release()}, ${arch()}`, `Terminal: ${process.env.TERM ?? 'not named'}`],
      Ports: [...(port ? [`--port named ${port}`] : []), ...orElse(listed.map(portLine), noPorts)],
      Rig: [`# This rig is ${RIG_SOURCES[chosen.source]}.`, ...rigText(chosen.rig).trim().split('\n').slice(2)],
      Checks: checkLines(diagnosis),
      'The end of the log': orElse(lastLogLines(LOG_LINES), 'The log is empty.'),
      'One second of the wire': wire.length > 0 ? [LINE_LEGEND, ...wire] : ['No port was opened.'],
    };
    const lines = [
      `${TITLE}, version 1, made ${new Date().toISOString()}`,
      'Home folders and serial numbers are left out.',
      ...Object.entries(sections).flatMap(([heading, body]) => ['', `## ${heading}`, ...body]),
    ];
    const text = redact(lines.map(printable).join('\n'), privateFacts(listed, store));
    writeOutput({ path: this.path, overwrite: true }, `${text}\n`);
  }

  private hear(line: WireLine): void {
    if (!this.listening) return;
    this.wire.push(line);
    // Only traffic pushes old lines out, so that a long silence before the port closes does not empty the record.
    while (line.direction && this.wire[0].atMs < line.atMs - WIRE_MS) this.wire.shift();
  }
}
