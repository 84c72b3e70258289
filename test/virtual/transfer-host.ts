import { decodeReply } from '../../src/protocol/replies.ts';
import { encodeOpen, type SessionSetup, sessionMemory } from '../../src/protocol/setup.ts';
import { decodeReceipt, encodeTransfer, type Receipt, type Transfer } from '../../src/protocol/transfer.ts';
import type { Rig } from '../../src/rig/rig.ts';
import { shippedRig } from '../../src/rig-file/rig-file.ts';
import { bootedHost, bytesOf, type Create, type Host, hex, wiringOf } from './fixture.ts';

export function setupOf(rig: Rig, change: Partial<SessionSetup> = {}): SessionSetup {
  const buzzerActiveLow = rig.buzzer?.activeLow ?? false;
  return { ...wiringOf(rig), baudRate: 500_000, bytesPerLed: 3, pingMs: 0, buzzerActiveLow, ...change };
}

/** Sends any bytes, and returns the receipt or other reply that comes first. */
export async function answerTo(host: Host, message: Uint8Array, limitMs = 120) {
  const { clock } = host.board;
  const startMs = clock.now();
  const answer = () => {
    const bytes = host.messages().map(bytesOf).at(0);
    return bytes && (decodeReceipt(bytes)?.receipt ?? decodeReply(bytes)?.reply);
  };
  host.write(message);
  await host.waitFor(() => answer() !== undefined, limitMs);
  host.tookMs = clock.now() - startMs;
  return answer();
}

/** A host in a confirmed session of protocol 2, which keeps the counts of both streams. */
export async function transferHost(create: Create, rig = shippedRig('uno-8x8'), change: Partial<SessionSetup> = {}) {
  const host = await bootedHost(create, { rig });
  const setup = setupOf(rig, change);
  await host.exchange(encodeOpen(setup, 1));
  await host.port.setBaudRate(setup.baudRate);
  if ((await host.ask({ type: 'confirm' }))?.type !== 'done') throw new Error('The session did not start.');
  const counts = { reportsHeard: 0, pingsHeard: 0, messagesFrom: 0 };

  const encode = (said = '', change: Partial<Transfer> = {}) =>
    encodeTransfer({ ...counts, hertz: 0, messages: bytesOf(said), ...change }, 1);

  function take({ reports, pings, messagesTaken }: Receipt) {
    Object.assign(counts, {
      reportsHeard: counts.reportsHeard + reports.length,
      pingsHeard: pings,
      messagesFrom: messagesTaken,
    });
  }

  async function transfer(...what: Parameters<typeof encode>) {
    const answer = await answerTo(host, encode(...what));
    if (!answer || 'type' in answer) throw new Error(`A transfer was answered with ${answer?.type}.`);
    take(answer);
    return answer;
  }

  /** Sends messages in as many transfers as the board needs to take them all, and returns its reports. */
  async function tell(said: string) {
    let waiting = said.trim().split(/\s+(?=[89a-e].|f[^7])/);
    const reports = [];
    while (waiting.length > 0) {
      const { messageBytes } = sessionMemory(setup.ledCount * setup.bytesPerLed);
      const lengthOf = (count: number) => bytesOf(waiting.slice(0, count).join('')).length;
      const { messagesFrom } = counts;
      const receipt = await transfer(waiting.filter((_, index) => lengthOf(index + 1) <= messageBytes).join(''));
      reports.push(...receipt.reports);
      waiting = waiting.filter((_, index) => lengthOf(index + 1) > receipt.messagesTaken - messagesFrom);
    }
    return hex(reports);
  }

  /** Makes empty transfers for a time, and returns their receipts. */
  async function poll(durationMs: number) {
    const endMs = host.board.clock.now() + durationMs;
    const receipts = [];
    while (host.board.clock.now() < endMs) receipts.push(await transfer());
    return receipts;
  }

  return Object.assign(host, { encode, take, transfer, tell, poll });
}

/** The Firmata for one I²C write. */
export function i2cWrite(address: number, ...bytes: number[]) {
  return hex([0xf0, 0x76, address, 0, ...bytes.flatMap((byte) => [byte & 0x7f, byte >> 7]), 0xf7]);
}

/** The writes that strobe nibbles into a backlit LCD at its usual address. */
export function lcdNibbles(nibbles: number[], isData = false) {
  const outputs = nibbles.map((nibble) => (nibble << 4) | 0x08 | Number(isData));
  return outputs.map((byte) => `${i2cWrite(0x27, byte | 0x04)} ${i2cWrite(0x27, byte)}`).join(' ');
}

export function lcdBytes(bytes: Iterable<number>, isData = false) {
  return lcdNibbles(
    [...bytes].flatMap((byte) => [byte >> 4, byte & 0x0f]),
    isData,
  );
}

/** Four bits at a time, two lines, and the display on. */
export const LCD_START = `f0 78 00 00 f7 ${i2cWrite(0x27, 0)} ${lcdNibbles([3, 3, 3, 2])} ${lcdBytes([0x28, 0x0c, 0x06])}`;
