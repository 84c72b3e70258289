// The first half of a handshake: asking a board what it is, in plain Firmata. Those answers have no checksum, so each
// question is repeated until the same answer has come twice.
import { encodeSysex, FIRMWARE_NAME, isSysex, REPORT_VERSION, SYSEX } from '../../protocol/firmata.ts';
import { START_BAUD_RATE } from '../../protocol/port.ts';
import type { OtherBoard } from '../../rig/profiles/firmata.ts';
import type { LinkOptions } from '../link.ts';
import type { BoardIdentity } from '../pins/board-identity.ts';
import { FirmwareError, whyNoAnswer } from './firmware-error.ts';
import type { Transport } from './transport.ts';

/**
 * How long a board may take to start.
 * Its bootloader takes up to 1.4 s, and node-pixel's firmware then blinks for 2.2 s.
 */
const SILENCE_LIMIT_MS = 4500;
/**
 * The most by which a first try's time-out is multiplied. This is enough for an emulator at half of real time, since
 * our queries make its bootloader exit early.
 */
const FIRST_TRY_TIMEOUT_FACTOR = 1.5;
/** A Mega's bootloader listens for about a second, and never starts the sketch while bytes keep coming. */
const MEGA_BOOT_MS = 2000;
/** The rate of ConfigurableFirmata 3's example sketch, and how long to try it on a board that has had time to start. */
const OTHER_BAUD_RATE = 115_200;
const OTHER_RATE_LIMIT_MS = 1000;
/** Extra time for a board that has only just begun to answer, whose one answer would otherwise pass for line noise. */
const LATE_START_MS = 500;
const ANSWER_LIMIT_MS = 150;
/** An Uno's capabilities take 35 ms on the wire, a Mega's 130, and more if its sketch has more features. */
const CAPABILITIES_LIMIT_MS = 400;
const MAX_QUERIES = 6;
/** A name's answer has the sysex's three bytes and two of version, even if the name is empty. */
const LEAST_NAME_BYTES = 5;

function ask(
  transport: Transport,
  query: Uint8Array,
  isAnswer: (message: Uint8Array) => boolean,
  limitMs = ANSWER_LIMIT_MS,
): Promise<Buffer | undefined> {
  transport.queue(query);
  return transport.ask((message) => (isAnswer(message) ? Buffer.from(message) : undefined), limitMs);
}

async function askUntilAgreed(...question: Parameters<typeof ask>): Promise<Buffer | undefined> {
  const answers: Buffer[] = [];
  for (let queries = 0; queries < MAX_QUERIES; queries++) {
    const answer = await ask(...question);
    if (!answer) continue;
    if (answers.some((earlier) => earlier.equals(answer))) return answer;
    answers.push(answer);
  }
  return undefined;
}

function nameIn(answer: Uint8Array): string {
  return String.fromCharCode(...answer.subarray(4, -1).filter((_, i) => i % 2 === 0));
}

/** Waits for a board that is still starting. Rejects with a FirmwareError if no name is given twice in a row. */
async function askName(transport: Transport, limitMs: number): Promise<Buffer> {
  const { clock, path, timeoutFactor } = transport.port;
  let leftMs = limitMs;
  const isName = (message: Uint8Array): boolean =>
    isSysex(message, SYSEX.reportFirmware) && message.length >= LEAST_NAME_BYTES;
  let last: Buffer | undefined;
  let disagreements = 0;
  transport.recentBytes.length = 0;
  const hasBegunToAnswer = (): boolean => whyNoAnswer(path, transport.recentBytes).found === 'noise';
  const hasTime = (): boolean => leftMs > 0 || (leftMs > -LATE_START_MS * timeoutFactor && hasBegunToAnswer());
  while (hasTime() && !transport.closed) {
    const askedMs = clock.now();
    const answer = await ask(transport, encodeSysex(SYSEX.reportFirmware), isName);
    // Time for which this process was blocked does not count against the board.
    leftMs -= Math.min(clock.now() - askedMs, 2 * ANSWER_LIMIT_MS * timeoutFactor);
    if (!answer) continue;
    // A noisy line can damage two answers alike, so another firmware's name is only believed on a quiet one.
    if (last?.equals(answer) && (nameIn(answer) === FIRMWARE_NAME || disagreements <= 2)) return answer;
    if (last && !last.equals(answer)) disagreements++;
    last = answer;
  }
  if (transport.closed) throw new FirmwareError('unplugged', path);
  throw disagreements > 0 ? new FirmwareError('noise', path) : whyNoAnswer(path, transport.recentBytes);
}

function foundNoFirmata(error: unknown): error is FirmwareError {
  return error instanceof FirmwareError && (error.found === 'silence' || error.found === 'text');
}

/**
 * Like `askName`, for a board with its owner's Firmata, which may use another baud rate. It leaves the port at the rate
 * at which the board answered.
 */
async function askOtherBoardsName(transport: Transport, limitMs: number, board: OtherBoard): Promise<Buffer> {
  const { timeoutFactor } = transport.port;
  await transport.ask(() => undefined, MEGA_BOOT_MS / timeoutFactor);
  try {
    return await askName(transport, limitMs - MEGA_BOOT_MS);
  } catch (error) {
    if (!foundNoFirmata(error)) throw error;
    await transport.setBaudRate(OTHER_BAUD_RATE);
    return askName(transport, OTHER_RATE_LIMIT_MS * timeoutFactor).catch(async (again: unknown) => {
      await transport.setBaudRate(START_BAUD_RATE);
      throw foundNoFirmata(again) ? error.withRemedy(`It needs a Firmata. ${board.getFirmata}`) : again;
    });
  }
}

/** Undefined if the board gave its name, but its other answers were lost or damaged. Rejects with a FirmwareError. */
export async function identify(
  transport: Transport,
  { firstTry, otherBoard, follows }: Pick<LinkOptions, 'firstTry' | 'otherBoard' | 'follows'>,
): Promise<BoardIdentity | undefined> {
  const askSysex = (query: number, response: number, limitMs?: number): Promise<Buffer | undefined> =>
    askUntilAgreed(transport, encodeSysex(query), (message) => isSysex(message, response), limitMs);
  const { timeoutFactor } = transport.port;
  const limitMs = SILENCE_LIMIT_MS * (firstTry ? Math.min(timeoutFactor, FIRST_TRY_TIMEOUT_FACTOR) : timeoutFactor);
  const firmware = await (otherBoard
    ? askOtherBoardsName(transport, limitMs, otherBoard)
    : askName(transport, limitMs));
  // The other answers are long, and would seldom cross a line that is noisy enough to have ended the last link.
  if (follows && firmware.equals(follows.identity.answers.firmware)) return follows.identity;
  const capabilities = await askSysex(SYSEX.capabilityQuery, SYSEX.capabilityResponse, CAPABILITIES_LIMIT_MS);
  const analogMapping = capabilities && (await askSysex(SYSEX.analogMappingQuery, SYSEX.analogMappingResponse));
  const version =
    analogMapping &&
    (await askUntilAgreed(transport, Uint8Array.of(REPORT_VERSION), (message) => message[0] === REPORT_VERSION));
  return version && { name: nameIn(firmware), answers: { version, firmware, capabilities, analogMapping } };
}
