// Small programs that show the emulated chip's mends, and that each of its instruments can find a fault.
import { assemble } from 'avr8js/dist/cjs/utils/assembler.js';
import { expect, test } from 'vitest';
import { shippedRig } from '../../src/rig-file/rig-file.ts';
import { createAvrBoard } from '../../src/virtual/avr/avr-board.ts';
import { hex, openHost } from './fixture.ts';

const set = (address: number, value: number) => `ldi r16, ${value}; sts ${address}, r16;`;
const nops = (count: number) => 'nop;'.repeat(count);
const [PINB, DDRD, PORTD, TIFR1, SMCR] = [0x23, 0x2a, 0x2b, 0x36, 0x53];
const [TCCR1B, TCNT1L, ICR1L, OCR1AL, OCR1BL, TIMSK0, TCCR0B] = [0x81, 0x84, 0x86, 0x88, 0x8a, 0x6e, 0x45];
const [ADCH, ADCSRA, ADMUX] = [0x79, 0x7a, 0x7c];
const [UCSR0A, UCSR0B, UBRR0L, UDR0] = [0xc0, 0xc1, 0xc4, 0xc6];
const SERIAL_ON = set(UBRR0L, 16) + set(UCSR0B, 0x18);

let labels = 0;
function waitForBit(address: number, bit: number) {
  const label = `wait${labels++}`;
  return `${label}: lds r17, ${address}; sbrs r17, ${bit}; rjmp ${label};`;
}
const send = (address: number) => `lds r18, ${address}; ${waitForBit(UCSR0A, 5)} sts ${UDR0}, r18;`;

function intelHex(bytes: Uint8Array) {
  const records = [];
  for (let address = 0; address < bytes.length; address += 16) {
    const data = bytes.subarray(address, address + 16);
    const record = [data.length, address >> 8, address & 0xff, 0, ...data];
    records.push(`:${Buffer.from([...record, -record.reduce((sum, byte) => sum + byte)]).toString('hex')}`);
  }
  return [...records, ':00000001FF'].join('\n');
}

/** Returns just after the program has started. */
async function run(program: string) {
  const { bytes, errors } = assemble(`${program} end: rjmp end`.replaceAll(';', '\n'));
  expect(errors).toEqual([]);
  const board = createAvrBoard({ rig: shippedRig('uno-8x8'), hex: intelHex(bytes) });
  board.setDistance(10);
  const host = await openHost(board);
  await board.clock.advance(1540);
  return { ...host, board };
}

/** SBI and CBI take two cycles each, so a pulse lasts two more than its NOPs. */
const pulse = (highCycles: number) => `sbi 0x0b, 6; ${nops(highCycles - 2)} cbi 0x0b, 6; ${nops(8)}`;
const ledByte = (zero: number, one: number) => (pulse(zero) + pulse(one)).repeat(4);

test.each([
  ['pulses at the limits', ledByte(4, 11) + ledByte(8, 15) + ledByte(6, 13), 0],
  ['a 0 that is too short', ledByte(3, 13) + ledByte(6, 13).repeat(2), 4],
  ['a 0 that is too long', ledByte(9, 13) + ledByte(6, 13).repeat(2), 4],
  ['a 1 that is too long', ledByte(6, 16) + ledByte(6, 13).repeat(2), 4],
  ['a gap that an old LED would take for a latch', ledByte(6, 13) + nops(90) + ledByte(6, 13).repeat(2), 1],
  ['a frame that ends within a byte', ledByte(6, 13).repeat(3) + pulse(6), 1],
])('the LEDs read %s', async (_what, pulses, violations) => {
  const { board } = await run(set(DDRD, 0x40) + pulses);
  expect(hex(board.ledBytes().subarray(0, 4))).toBe('55 55 55 00');
  expect(board.measurements().pulseViolations).toBe(violations);
});

test('free RAM is what lies between the highest data and the deepest stack', async () => {
  const { board } = await run(`${set(0x100 + 999, 0)} ${'push r0;'.repeat(48)} ${'pop r0;'.repeat(48)}`);
  expect(board.measurements().leastFreeRamBytes).toBe(2048 - 1000 - 48);
});

test('the USART keeps the first two bytes and the last, through writes to its control registers', async () => {
  const waitForButton = `${set(PORTD, 4)} held: sbic 0x09, 2; rjmp held;`;
  const host = await run(
    SERIAL_ON + waitForButton + set(UCSR0A, 0) + SERIAL_ON + (waitForBit(UCSR0A, 7) + send(UDR0)).repeat(4),
  );
  await host.say('01 02 03 04 05 06');
  host.board.setButton(true);
  expect(await host.say('')).toBe('01 02 06');
  expect(host.board.measurements()).toMatchObject({ overrunBytes: 3, overlappedBytes: 0 });
});

test('bytes that run both ways at once are counted', async () => {
  const host = await run(SERIAL_ON + (waitForBit(UCSR0A, 7) + send(UDR0)).repeat(2));
  expect(await host.say('01 02 03 04 05 06')).toBe('01 02');
  expect(host.board.measurements().overlappedBytes).toBe(2);
});

test("clearing one of a timer's flags leaves the others", async () => {
  const timer = set(OCR1AL, 10) + set(OCR1BL, 20) + set(TCCR1B, 1) + nops(40);
  const host = await run(SERIAL_ON + timer + send(TIFR1) + set(TIFR1, 0x02) + send(TIFR1));
  expect(host.heard()).toBe('06 04');
});

test('Timer1 captures the start of an echo, which follows only a trigger of 10 µs', async () => {
  const ping = (cycles: number) => `${set(DDRD, 0x80)} sbi 0x0b, 7; ${nops(cycles - 2)} cbi 0x0b, 7;`;
  const timeEcho = `${set(TCCR1B, 0x43)} ${waitForBit(PINB, 0)} ${nops(200)} ${send(ICR1L)} ${send(TIFR1)}`;
  const [captured, flags] = (await run(SERIAL_ON + ping(160) + timeEcho)).heard().split(' ');
  expect(Math.abs(4 * Number.parseInt(captured, 16) - 460)).toBeLessThanOrEqual(4);
  expect(flags).toBe('20');
  expect((await run(SERIAL_ON + ping(159) + timeEcho)).heard()).toBe('');
});

test('the chip sleeps until an interrupt', async () => {
  const vectors = `rjmp start; ${nops(0x20 - 1)} reti; start: nop;`;
  const timers = set(TCCR1B, 4) + set(TCCR0B, 3) + set(TIMSK0, 1);
  const host = await run(`${vectors} ${SERIAL_ON} ${timers} ${set(SMCR, 1)} sei; sleep; ${send(TCNT1L)}`);
  // Timer0 overflows after 256 × 64 cycles, and Timer1 counts each 256.
  expect(host.heard()).toBe('40');
});

test('going to sleep starts a conversion, if the ADC is on', async () => {
  const vectors = `rjmp start; ${nops(0x20 - 1)} reti; start: nop;`;
  const doze = `${set(TCCR0B, 3)} ${set(TIMSK0, 1)} ${set(SMCR, 1)} sei; sleep;`;
  const reading = async (control: number) =>
    (await run(`${vectors} ${SERIAL_ON} ${set(ADMUX, 0x40)} ${set(ADCSRA, control)} ${doze} ${send(ADCH)}`)).heard();
  expect([await reading(0x86), await reading(0x06)]).toEqual(['02', '00']);
});
