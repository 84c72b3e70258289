import { BoardError, messageOf, Problem } from '../../core/errors.ts';
import type { Port, Ports } from '../../protocol/port.ts';
import { tapped } from '../../protocol/wire-tap.ts';

type PortFailure = 'missing' | 'busy' | 'forbidden' | 'failed';

/** A port could not be opened. */
export class PortError extends BoardError {
  constructor(
    readonly failure: PortFailure,
    reason: string,
    remedy: string,
  ) {
    super(reason, remedy);
  }
}

interface KnownError {
  readonly text: RegExp;
  readonly failure: PortFailure;
  /** The rest of a sentence that begins with the port's name. */
  readonly says: string;
  readonly remedy: string;
}

/**
 * serialport's errors have no code, so they are told apart by their text: strerror's on Linux and macOS, and
 * serialport's own on Windows.
 */
const KNOWN_ERRORS: readonly KnownError[] = [
  {
    // Windows says "Access denied" of a port that is open elsewhere.
    text: /Cannot lock port|resource busy|Access denied/i,
    failure: 'busy',
    says: 'is in use.',
    remedy: 'Close the Arduino Serial Monitor, or the other program that has it open, and try again.',
  },
  {
    text: /Permission denied|Operation not permitted/,
    failure: 'forbidden',
    says: 'may not be opened by you.',
    remedy: 'On Linux, run `sudo usermod -aG dialout $USER` (the group is uucp on Arch), then log out and in again.',
  },
  {
    text: /No such file or directory|No such device|Device not configured|File not found/,
    failure: 'missing',
    says: 'is not there.',
    remedy: 'Check the cable and the name, or leave out --port to have the board found.',
  },
  {
    text: /ECONNREFUSED/,
    failure: 'missing',
    says: 'has nothing listening on it.',
    remedy: 'Start `pixelrig emulate --listen PORT` with that number first.',
  },
  {
    text: /Inappropriate ioctl for device|Is a directory|Operation not supported/,
    failure: 'failed',
    says: 'is not a serial port.',
    remedy: 'Give a device such as /dev/ttyACM0 or COM3, or leave out --port to have the board found.',
  },
  {
    text: /Unknown error code 31\b/,
    failure: 'failed',
    says: 'was refused by its driver (Windows error 31).',
    remedy: 'Plug the board in again. If it is a CH340 clone, install another version of the CH340 driver.',
  },
  {
    text: /Unknown error code 121\b/,
    failure: 'failed',
    says: 'timed out (Windows error 121).',
    remedy: 'Plug the board straight into the computer, with no hub, or try another cable.',
  },
];

export function explainPortError(path: string, error: unknown): PortError {
  const text = messageOf(error).replace(/^Error:? /, '');
  // The text quotes the path, which could itself hold any of these words.
  const known = KNOWN_ERRORS.find((candidate) => candidate.text.test(text.replaceAll(path, '')));
  if (known) return new PortError(known.failure, `${path} ${known.says}`, known.remedy);
  return new PortError('failed', `${path} could not be opened: ${text}.`, 'Plug the board in again, and retry.');
}

/** Opens a port. If that fails, it throws a PortError that is worded for the user. */
export async function openPort(ports: Ports, path: string): Promise<Port> {
  try {
    return tapped(await ports.open(path));
  } catch (error) {
    throw error instanceof Problem ? error : explainPortError(path, error);
  }
}
