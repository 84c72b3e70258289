import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Transcript } from '../../../src/attach/wire/transcript.ts';
import { encodeReply } from '../../../src/protocol/replies.ts';
import { encodeRequest } from '../../../src/protocol/requests.ts';
import { encodeReceipt, encodeTransfer } from '../../../src/protocol/transfer.ts';

const hex = (text) => Buffer.from(text.replaceAll(' ', ''), 'hex');

/** The lines for these chunks, each of which is a direction and its bytes, a millisecond apart. */
function transcribe(...chunks) {
  const lines = [];
  let nowMs = 0;
  const transcript = new Transcript({ path: 'COM3', clock: { now: () => nowMs } }, (line) => lines.push(line));
  for (const [direction, bytes] of chunks) {
    nowMs++;
    transcript.onBytes(direction, bytes);
  }
  transcript.onClose();
  return lines.filter(({ direction }) => direction);
}

const meanings = (...chunks) => transcribe(...chunks).map(({ meaning }) => meaning);

test.each([
  ['toBoard', 'F9', 'version query'],
  ['toHost', 'F9 02 05', 'Firmata version 2.5'],
  ['toBoard', 'F0 79 F7', 'firmware query'],
  ['toHost', 'F0 79 02 05 48 00 69 00 F7', 'firmware "Hi", version 2.5'],
  ['toBoard', 'F0 6B F7', 'capability query'],
  ['toBoard', 'F4 02 0B', 'put pin 2 in mode pull up'],
  ['toBoard', 'F5 0D 01', 'set pin 13 high'],
  ['toBoard', '91 20 00', 'set pins 8 to 15 to 00000100'],
  ['toHost', '90 04 01', 'pins 0 to 7 read 00100001'],
  ['toBoard', 'E5 48 01', 'write 200 to pin 5'],
  ['toHost', 'E1 7F 07', 'A1 reads 1023'],
  ['toBoard', 'C0 01', 'start reporting A0'],
  ['toBoard', 'F0 70 09 20 04 60 12 F7', 'servo on pin 9, with pulses of 544 to 2400 µs'],
  ['toBoard', 'F0 76 27 00 7F 01 F7', 'I²C write to 0x27: FF'],
  ['toHost', 'F0 77 48 00 00 00 19 00 00 01 F7', 'I²C reply from 0x48: 19 80'],
  ['toHost', 'F0 75 07 00 00 00 00 00 02 00 44 00 F7', 'echo of 580 µs on pin 7'],
  ['toBoard', 'F0 51 02 F7', 'node-pixel: show'],
  ['toHost', 'F0 0D 03 06 F7', 'refusal for pin or address 6: pin in use'],
  ['toBoard', 'F0 22 01 F7', 'unknown sysex 22, 1 byte'],
])('%s %s is "%s"', (direction, bytes, meaning) => {
  expect(meanings([direction, hex(bytes)])).toEqual([meaning]);
});

const frame = { form: 'whole', bytes: Uint8Array.of(1, 2, 3) };

test('an exchange of protocol 1 is explained', () => {
  const readings = { levels: 0b100, pings: 3, echoMicros: 580, analog: [512, 1023] };
  expect(
    meanings(
      ['toBoard', encodeRequest({ type: 'frame', hertz: 440, frame }, 7)],
      ['toHost', encodeReply({ type: 'done', readings }, 7)],
    ),
  ).toEqual([
    'show #7: whole frame of 3 bytes, tone 440 Hz',
    'done #7: high pins 2, analog 512 1023, 3 pings, echo 580 µs',
  ]);
});

test('an exchange of protocol 2 is explained, with the Firmata inside it', () => {
  const transfer = { hertz: 0, reportsHeard: 1, pingsHeard: 2, messagesFrom: 3, messages: hex('F5 0D 01'), frame };
  const echoes = [{ echoMicros: 0, atMs: 9 }];
  const receipt = { messagesTaken: 6, pings: 3, echoes, reports: hex('90 04 00'), analogReports: hex('E0 00 04') };
  expect(meanings(['toBoard', encodeTransfer(transfer, 8)], ['toHost', encodeReceipt(receipt, 8)])).toEqual([
    'transfer #8: whole frame of 3 bytes, [set pin 13 high], reports heard 1, pings heard 2, messages from 3',
    'receipt #8: no echo, [pins 0 to 7 read 00100000], [A0 reads 512], messages taken 6, pings 3',
  ]);
});

test('a message with a changed byte is called damaged, and one that is cut off is stray', () => {
  const hello = encodeReply({ type: 'hello', version: 1 }, 0);
  expect(meanings(['toHost', hello.with(3, 1)], ['toHost', hello.subarray(0, 5)], ['toHost', hello])).toEqual([
    expect.stringMatching(/^DAMAGED/),
    'STRAY: 5 bytes of no whole message',
    'hello #0: protocol 1',
  ]);
});

test('a message that comes in pieces, while the host speaks, is one line at the time of its last byte', () => {
  const lines = transcribe(['toHost', hex('F9 02')], ['toBoard', hex('FF')], ['toHost', hex('05')]);
  expect(lines.map(({ atMs, meaning }) => `${atMs} ${meaning}`)).toEqual(['2 system reset', '3 Firmata version 2.5']);
});

test("a sketch's text is shown line by line, and its escape codes are not", () => {
  const chunks = ['Temp', ': 21\r\nTemp: 22\r\n', '\x1b[2J'].map((text) => ['toHost', Buffer.from(text)]);
  expect(meanings(...chunks)).toEqual(['text "Temp: 21"', 'text "Temp: 22"', 'STRAY: 4 bytes of no whole message']);
});

test("a bootloader's talk is explained, though its data looks like Firmata, and Firmata follows it", () => {
  const turns = ['30 20', '14 10', '75 20', '14 1E 95 0F 10', '55 40 00 20', '14 10', '64 00 02 46 F9 FF 20', '14 10'];
  const chunks = [...turns, '51 20', '14 10 F9 02 05'].map((text, i) => [i % 2 ? 'toHost' : 'toBoard', hex(text)]);
  expect(meanings(...chunks).map((meaning) => meaning.replace('bootloader: ', ''))).toEqual([
    'get in sync',
    'OK',
    "read the chip's signature",
    'signature 1E 95 0F',
    'go to byte 128',
    'OK',
    'write 2 bytes',
    'OK',
    'leave, and start the program',
    'OK',
    'Firmata version 2.5',
  ]);
});

test('whatever the bytes are, each is on exactly one line, in order', () => {
  const telling = fc.constantFrom(0x30, 0x20, 0x51, 0x14, 0x10, 0x0a, 0x0c, 0x79, 0xe0, 0xf0, 0xf7, 0xf9);
  const bytes = fc.oneof(
    fc.array(fc.oneof(telling, fc.nat(255)), { maxLength: 200, size: 'large' }),
    fc.constantFrom([0x30, 0x20], [0x51, 0x20], [0xf0, ...Array(5000).fill(1), 0xf7]),
  );
  const chunk = fc.tuple(
    fc.constantFrom('toBoard', 'toHost'),
    bytes.map((list) => Buffer.from(list)),
  );
  fc.assert(
    fc.property(fc.array(chunk), (chunks) => {
      const lines = transcribe(...chunks).map(({ direction, bytes }) => [direction, bytes]);
      const joined = (list, wanted) =>
        Buffer.concat(list.filter(([direction]) => direction === wanted).map(([, part]) => part)).toString('hex');
      for (const direction of ['toBoard', 'toHost']) expect(joined(lines, direction)).toBe(joined(chunks, direction));
    }),
    { numRuns: 200 },
  );
});

test('a message that flashing cut off is not completed by bytes that come afterwards', () => {
  const lines = transcribe(
    ['toHost', hex('E0')],
    ['toBoard', hex('30 20')],
    ['toBoard', hex('F9')],
    ['toHost', hex('30 00')],
  );
  expect(lines.flatMap(({ direction, bytes }) => (direction === 'toHost' ? [...bytes] : []))).toEqual([0xe0, 0x30, 0]);
});
