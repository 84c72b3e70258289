import { BoardError } from '../../core/errors.ts';
import { hexOf } from '../../core/number-text.ts';
import { listOf } from '../../core/text.ts';
import { sleep } from '../../core/time.ts';
import { REPORT_VERSION } from '../../protocol/firmata.ts';
import { ERASED, shippedFirmware } from '../../protocol/firmware-image.ts';
import { type Port, type Ports, START_BAUD_RATE } from '../../protocol/port.ts';
import { createSplitter } from '../../protocol/splitter.ts';
import type { BoardProfile, Bootloader, Flasher } from '../../rig/profiles/profile.ts';
import { UNO } from '../../rig/profiles/uno.ts';
import { isPty } from '../ports/find.ts';
import { openPort } from '../ports/port-error.ts';
import { NoReply, Stk500 } from './stk500.ts';

/** How long to wait for the new firmware to answer. The old Nano's bootloader takes over a second to start it. */
const START_LIMIT_MS = 4000;
const QUERY_INTERVAL_MS = 150;

interface FlashOptions {
  /** Which board it is. Default: an Uno. */
  readonly profile?: BoardProfile;
  /** Default: the shipped firmware, which must then answer for the flash to count as a success. */
  readonly image?: Uint8Array;
  /** The share done, from 0 to 1. */
  onProgress?(share: number): void;
}

export interface Flashed {
  readonly port: string;
  readonly chip: string;
  readonly baudRate: number;
  /** How many bytes were written and verified. */
  readonly bytes: number;
}

/**
 * Writes a program through the board's bootloader. The bootloader itself is never changed, so a run that fails can
 * always be repeated.
 */
export async function flash(ports: Ports, path: string, options: FlashOptions = {}): Promise<Flashed> {
  const { name, flasher } = options.profile ?? UNO;
  if (!flasher) {
    throw new BoardError(
      `pixelrig has no firmware for the ${name} on ${path}. Nothing was written.`,
      'Put a Firmata on it with the Arduino IDE.',
    );
  }
  const { image = shippedFirmware(flasher.image), onProgress } = options;
  const { port, stk500, bootloader } = await reachBootloader(ports, path, flasher);
  try {
    const chip = chipOf(await stk500.signature(), path, flasher);
    checkRoom(image, bootloader);
    await writeAndVerify(stk500, pagesOf(image, flasher), onProgress);
    await stk500.leave();
    if (!options.image && !(await firmwareAnswers(port))) throw silentAfterFlash(path, chip);
    return { port: path, chip, baudRate: bootloader.baudRate, bytes: image.length };
  } catch (error) {
    if (!(error instanceof NoReply)) throw error;
    throw new BoardError(
      `The board on ${path} stopped answering while it was being flashed.`,
      'No harm is done. Check the cable, and run `pixelrig flash` again.',
    );
  } finally {
    await port.close();
  }
}

async function reachBootloader(
  ports: Ports,
  path: string,
  { bootloaders }: Flasher,
): Promise<{ port: Port; stk500: Stk500; bootloader: Bootloader }> {
  // Each bootloader is tried twice. A pty cannot reset the board, so there no try could do better than the first.
  const pty = isPty(path);
  for (const bootloader of pty ? bootloaders.slice(0, 1) : [...bootloaders, ...bootloaders]) {
    // Each try opens the port afresh: over TCP, that is the only reset that there is.
    const port = await openPort(ports, path);
    try {
      const stk500 = new Stk500(port);
      await port.setBaudRate(bootloader.baudRate);
      await stk500.start();
      return { port, stk500, bootloader };
    } catch {
      await port.close();
    }
  }
  if (pty) {
    throw new BoardError(
      `${path} is a pty, which cannot reset the board behind it, so the bootloader never started. Nothing was written.`,
      "Give the emulator's own address, as in --port tcp://127.0.0.1:3030, or the real serial device.",
    );
  }
  const rates = bootloaders.map(({ baudRate }) => baudRate.toLocaleString('en'));
  throw new BoardError(
    `No Uno bootloader answers on ${path}, at ${listOf(rates, 'or')} baud.`,
    'Take any wires off D0, D1 and RESET, and try again. If it is not an Uno or a Nano, it needs a Firmata from the ' +
      'Arduino IDE and "board: firmata" in its rig file.',
  );
}

/** Asks the program that has just started for its Firmata version, until it answers or its time is up. */
async function firmwareAnswers(port: Port): Promise<boolean> {
  const { stream, clock, timeoutFactor } = port;
  let answered = false;
  stream.on(
    'data',
    createSplitter('toHost', ([command]) => {
      answered ||= command === REPORT_VERSION;
    }),
  );
  await port.setBaudRate(START_BAUD_RATE).catch(() => {});
  const endMs = clock.now() + START_LIMIT_MS * timeoutFactor;
  while (!answered && clock.now() < endMs) {
    await sleep(clock, QUERY_INTERVAL_MS);
    if (!stream.writable) throw new NoReply();
    if (!answered) stream.write(Buffer.of(REPORT_VERSION));
  }
  return answered;
}

function silentAfterFlash(path: string, chip: string): BoardError {
  return new BoardError(
    `The firmware was written to the board on ${path} and read back correctly, but it does not answer.`,
    `Flashing again will not help. The chip calls itself an ${chip}, but is probably an LGT8F328P clone, or does not ` +
      'run at 16 MHz. Read the marking on the chip, and use a board with a real ATmega328P at 16 MHz.',
  );
}

function chipOf(bytes: Buffer, path: string, { chips }: Flasher): string {
  const signature = hexOf(bytes);
  if (signature in chips) return chips[signature];
  throw new BoardError(
    `The chip on ${path} has the signature ${signature}, so it is not an ${listOf(Object.values(chips), 'or')}. Nothing was written.`,
    'Use an Uno R3, a classic Nano or a clone of either.',
  );
}

function checkRoom(image: Uint8Array, { roomBytes }: Bootloader): void {
  if (image.length <= roomBytes) return;
  throw new BoardError(
    `The firmware takes ${image.length} bytes, and this board has room for ${roomBytes}. Nothing was written.`,
    'Build a smaller firmata/uno.hex.',
  );
}

function pagesOf(image: Uint8Array, { pageBytes }: Flasher): Uint8Array[] {
  return Array.from({ length: Math.ceil(image.length / pageBytes) }, (_, index) => {
    const page = new Uint8Array(pageBytes).fill(ERASED);
    page.set(image.subarray(index * pageBytes, (index + 1) * pageBytes));
    return page;
  });
}

async function writeAndVerify(
  stk500: Stk500,
  pages: readonly Uint8Array[],
  onProgress?: (share: number) => void,
): Promise<void> {
  let steps = 0;
  const step = (): void => onProgress?.(++steps / (2 * pages.length));
  for (const [index, page] of pages.entries()) {
    await stk500.writePage(index * page.length, page);
    step();
  }
  // Reading only at the end also catches a write that went to the wrong page.
  for (const [index, page] of pages.entries()) {
    const stored = await stk500.readPage(index * page.length, page.length);
    const wrong = page.findIndex((byte, offset) => byte !== stored[offset]);
    if (wrong >= 0) {
      throw new BoardError(
        `The flash reads back wrong at byte ${index * page.length + wrong}.`,
        'Run `pixelrig flash` again. If the same byte fails, the chip is worn out.',
      );
    }
    step();
  }
}
