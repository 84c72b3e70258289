import { describePort, listPorts } from '../board/ports/find.ts';
import { realPorts } from '../board/ports/real-ports.ts';
import { ownSerialNumber, portKey, recognise } from '../board/ports/usb-ids.ts';
import { BoardError, InputError } from '../core/errors.ts';
import type { Prompts } from '../core/prompts.ts';
import { listOf } from '../core/text.ts';
import type { Cancel } from '../core/time.ts';
import type { BoardKind } from '../core/view-state.ts';
import type { PortInfo, Ports } from '../protocol/port.ts';
import type { OtherBoard } from '../rig/profiles/firmata.ts';
import { profileOf } from '../rig/profiles/profiles.ts';
import type { Rig } from '../rig/rig.ts';
import type { Store } from '../store/store.ts';

export interface BoardChoice {
  /** What --board and --port said. */
  readonly board?: BoardKind | 'auto';
  readonly port?: string;
  /** A rig to use in place of any file's. */
  readonly usingRig?: Rig;
  readonly store: Store;
  /** Left out when there is no user to ask, as in a script. */
  readonly prompts?: Prompts;
  /** The serial ports to look among. Default: this computer's. */
  readonly ports?: Ports;
}

/** There is no board to open, so `--board auto` may fall back to the virtual one. */
export class NoBoardError extends BoardError {}

export const NOTHING_PLUGGED_IN = 'No Uno was found.';

/** The virtual board that --board asks for, if it does. */
export function virtualKind({ board, port }: BoardChoice): 'virtual' | 'avr' | undefined {
  if (board !== 'virtual' && board !== 'avr') return undefined;
  if (port === undefined) return board;
  throw new InputError(`--board ${board} has no port.`, 'Leave out either --board or --port.');
}

/** The one port that is the rig's. It opens nothing, and asks or refuses where it would have to guess. */
export async function choosePort(choice: BoardChoice): Promise<PortInfo> {
  if (choice.port !== undefined) return namedPort(choice.port, choice);
  const listed = await listPorts(choice.ports ?? realPorts).catch(({ reason, remedy }: BoardError) => {
    throw new NoBoardError(reason, remedy);
  });
  // A rig file that says `board: firmata` has answered the question about such a board already.
  const wantsOther = choice.usingRig !== undefined && !profileOf(choice.usingRig).flasher;
  const others = listed.filter((port) => wantsOther && recognise(port)?.otherBoard && isRig(port, choice.store));
  if (others.length > 0) return oneOf(others, choice.prompts);
  const boards = listed.filter((port) => isRig(port, choice.store) === true);
  if (boards.length > 0) return oneOf(boards, choice.prompts);
  for (const port of listed.filter((port) => isRig(port, choice.store) === 'perhaps')) {
    if (await askAbout(port, choice)) return port;
  }
  throw whyNone(listed, choice.store);
}

/**
 * Whether a port is the rig's. It is `perhaps` for a doubtful one that the user has not been asked about: a USB serial
 * chip or a Mega may be a 3D printer, and a Leonardo may be a keyboard.
 */
function isRig(port: PortInfo, store: Store): boolean | 'perhaps' {
  const kind = recognise(port)?.kind;
  return kind === 'board' || (kind !== undefined && (store.settings().ports[portKey(port)] ?? 'perhaps'));
}

async function namedPort(path: string, { ports = realPorts, store }: BoardChoice): Promise<PortInfo> {
  if (path.trim() === '') throw new InputError('--port is empty.', 'Give a serial device, or leave the flag out.');
  const port = await describePort(ports, path);
  // Naming the port with --port counts as answering yes, which is how a user takes back an earlier no.
  if (recognise(port) && isRig(port, store) !== true) remember(port, true, store);
  return port;
}

async function oneOf(boards: readonly PortInfo[], prompts?: Prompts): Promise<PortInfo> {
  if (boards.length === 1) return boards[0];
  if (prompts) {
    const choices = boards.map((port) => ({ value: port, label: port.path, hint: hintFor(port) }));
    return prompts.select('Which board is the rig?', choices);
  }
  const paths = boards.map(({ path }) => path);
  const flags = paths.map((path) => `--port ${path}`);
  throw new InputError(
    `There are boards on ${listOf(paths, 'and')}.`,
    `Say which is the rig: add ${listOf(flags, 'or')}.`,
  );
}

function hintFor(port: PortInfo): string {
  return [recognise(port)?.name, ownSerialNumber(port)].filter(Boolean).join(', serial number ');
}

async function askAbout(port: PortInfo, { prompts, store }: BoardChoice): Promise<boolean> {
  const { name, otherBoard } = recognise(port) ?? {};
  const doubt = otherBoard
    ? `${cannotFlash(port, otherBoard)} Games play on it if it holds a Firmata. Opening it may reset it.`
    : `The ${name} on ${port.path} may be an Uno clone, or a 3D printer. Opening it resets it.`;
  if (!prompts) {
    if (otherBoard) return false;
    throw new InputError(doubt, `If it is the rig, add --port ${port.path}. If not, add --board virtual.`);
  }
  await prompts.note(doubt);
  const answer = await prompts.confirm(`Is ${port.path} your rig?`, otherBoard !== undefined);
  remember(port, answer, store);
  return answer;
}

function remember(port: PortInfo, answer: boolean, store: Store): void {
  store.saveSettings({ ports: { [portKey(port)]: answer } });
}

export function cannotFlash({ path }: PortInfo, { name }: OtherBoard): string {
  return `The ${name} on ${path} cannot run the pixelrig firmware.`;
}

function whyNone(listed: readonly PortInfo[], store: Store): NoBoardError {
  for (const port of listed) {
    const otherBoard = recognise(port)?.otherBoard;
    if (!otherBoard || !isRig(port, store)) continue;
    const remedy = `To play on it, give it a Firmata and add --port ${port.path}. ${otherBoard.getFirmata}`;
    return new NoBoardError(cannotFlash(port, otherBoard), remedy);
  }
  const declined = listed.find((port) => recognise(port));
  if (declined) {
    return new NoBoardError(
      `${declined.path} is left alone, as you asked.`,
      `If it is the rig after all, add --port ${declined.path}.`,
    );
  }
  return new NoBoardError(NOTHING_PLUGGED_IN, 'Plug one in with a cable that carries data, or name it with --port.');
}

const WATCH_MS = 1000;

/**
 * Calls `onChange` with the port of a board that could be the rig, and with undefined when there is none again. A USB
 * serial chip that the user has not been asked about is reported too. That is safe, since nothing is opened until the
 * user accepts the offer to switch.
 */
export function watchForUno(ports: Ports, store: Store, onChange: (path: string | undefined) => void): Cancel {
  let reported: string | undefined;
  let watching = true;

  async function look(): Promise<void> {
    const listed = await ports.list().catch(() => []);
    if (!watching) return;
    cancel = ports.clock.after(WATCH_MS, look);
    const port = listed.find((one) => isRig(one, store) === true) ?? listed.find((one) => isRig(one, store));
    if (port?.path === reported) return;
    reported = port?.path;
    onChange(reported);
  }

  let cancel = ports.clock.after(WATCH_MS, look);
  return () => {
    watching = false;
    cancel();
  };
}
