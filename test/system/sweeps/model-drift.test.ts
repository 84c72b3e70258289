// The same bytes go to the model and to the firmware itself. What comes back must match, and at the same time.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createRandom } from '../../../src/core/random.ts';
import { lcd } from '../../../src/parts/accessories/lcd-twin.ts';
import { strip } from '../../../src/parts/accessories/pin-twins.ts';
import { thermometer } from '../../../src/parts/accessories/thermometer-twin.ts';
import { packFrame } from '../../../src/protocol/packed-frame.ts';
import { encodeRequest, type Request } from '../../../src/protocol/requests.ts';
import { sizedRig } from '../../support/sized-rig.ts';
import { BOARDS, bootedHost, type Host, hex, picture, sessionHost, whole } from '../../virtual/fixture.ts';
import { answerTo, i2cWrite, transferHost } from '../../virtual/transfer-host.ts';

const FIRST_RELEASE_HEX = readFileSync(new URL('../../board/fixtures/protocol-1.hex', import.meta.url), 'latin1');

/** What an oscilloscope would show on each pin, to the nearest hundredth of the time. */
function pinsOf({ board }: Host) {
  const signals = Array.from({ length: 18 }, (_, index) => board.pin(2 + index));
  return signals.map(({ driven, duty }) => (driven ? Math.round(100 * duty) : '-')).join(' ');
}

const QUERIES = ['f9', 'f0 79 f7', 'f0 6b f7', 'f0 69 f7'];
const INPUTS = ['f4 02 00 d0 01', '90 04 00', 'f4 0c 0b d1 01', 'f4 02 01', 'd0 00 d1 00', 'ff f9'];
const PIXELS = [
  'f0 51 01 26 40 00 f7  f0 51 04 01 04 0c 00 f7',
  'f0 51 03 00 00 7f 00 00 00 f7  f0 51 03 3f 00 00 00 7c 07 f7',
  'f0 51 05 62 f7',
  'f0 51 05 43 f7',
  'f0 51 05 21 f7',
  'f0 51 05 01 f7',
  'f0 51 03 40 00 7f 7f 7f 07 f7',
  'f0 51 01 46 10 00 05 10 00 f7  f0 51 04 01 04 0c 00 f7',
].map((message) => `${message} f0 51 02 f7`);
const OURS_ALONE = [
  'f4 05 03 e5 64 00 f0 6d 05 f7',
  'f0 6f 05 10 01 f7 f0 6d 05 f7',
  'f4 04 03 f5 04 01 f0 6d 04 f7',
  'f0 6d 0e f7 f0 6d 01 f7',
  'f0 75 09 f7',
  'f4 f9 12 34 f7 f0 f7 a0 01 f9',
];
const SERVOS_AND_I2C = [
  'ff f4 0a 03 ea 40 00 f4 09 04',
  'f4 0a 01 f0 70 09 58 04 50 0f f7 e9 2d 00 f0 6d 09 f7',
  'f4 0a 03 ea 48 01 f0 6d 0a f7',
  'ff f4 05 04 f4 01 04 f0 6d 05 f7',
  'f0 0f 0c 0d 25 01 f7',
  'f0 75 07 f7 f0 6d 08 f7',
  'f0 78 00 00 f7 f0 76 48 08 00 00 02 00 f7',
  'f0 76 48 08 02 00 f7',
  `${i2cWrite(0x48, 2, 0x12, 0xf0)} f0 76 48 08 02 00 f7`,
  'f0 76 49 08 02 00 f7',
  'f0 76 48 08 21 00 f7',
];

test.each([
  { firmware: 'pixelrig', script: [...QUERIES, ...INPUTS, ...PIXELS, ...OURS_ALONE, ...SERVOS_AND_I2C] },
  { firmware: 'pixelrig-1', script: [...QUERIES, ...INPUTS, ...PIXELS, ...OURS_ALONE] },
  { firmware: 'node-pixel', script: [...QUERIES, ...INPUTS, ...PIXELS] },
] as const)('the model of the $firmware firmware speaks plain Firmata as it does', async ({ firmware, script }) => {
  const transcripts = [];
  for (const { create } of BOARDS) {
    // The model ignores the hex, and the emulated chip runs it in place of a model.
    const host = await bootedHost(create, { firmware, ...(firmware === 'pixelrig-1' && { hex: FIRST_RELEASE_HEX }) });
    host.board.wire(thermometer());
    const transcript = [];
    for (const said of script)
      transcript.push([said, await host.say(said, 80), hex(host.board.ledBytes()), pinsOf(host)]);
    transcripts.push(transcript);
  }
  expect(transcripts[0]).toEqual(transcripts[1]);
});

function randomRequests(ledCount: number, count: number) {
  const random = createRandom(ledCount);
  let leds = picture(ledCount);
  const next: (() => Request)[] = [
    () => ({ type: 'hello' }),
    () => ({ type: 'poll', hertz: 0 }),
    () => whole(picture(ledCount, random.below(100))),
    () => {
      const colours = 1 + random.below(16);
      leds = Uint8Array.from(leds, (_, place) => 9 * (Math.floor(place / 3) % colours));
      return { type: 'frame', hertz: 0, frame: packFrame(leds) };
    },
    () => {
      const before = leds;
      leds = leds.with(random.below(leds.length), 255);
      return { type: 'frame', hertz: 0, frame: packFrame(leds, before) };
    },
  ];
  return Array.from({ length: count }, (_, index) => {
    const message = [...encodeRequest(random.pick(next)(), index % 128)];
    const place = random.below(2) ? random.below(8) : random.below(message.length);
    const damage = random.below(8);
    if (damage === 0) message.splice(place, 1);
    if (damage === 1) message[place] ^= 1 << random.below(8);
    return Uint8Array.from(message);
  });
}

async function exchange(host: Host, message: Uint8Array) {
  const reply = await host.exchange(message, 120);
  const readings = reply?.type === 'done' ? reply.readings : undefined;
  return { type: reply?.type, levels: readings?.levels, analog: readings?.analog, leds: hex(host.board.ledBytes()) };
}

test.each([
  [8, 8, 57_600],
  [8, 8, 500_000],
  [16, 16, 500_000],
  [32, 16, 1_000_000],
])(
  'at %i×%i and %i baud the model answers sound and damaged requests alike, and as soon',
  async (width, height, baudRate) => {
    const [model, avr] = await Promise.all(
      BOARDS.map(({ create }) => sessionHost(create, sizedRig(width, height), baudRate)),
    );
    const answers = new Set();
    for (const [index, message] of randomRequests(width * height, 100).entries()) {
      for (const { board } of [model, avr]) {
        board.setStick(index * 10, 1023 - index);
        board.setButton(index % 3 === 0);
      }
      const answer = await exchange(model, message);
      expect(answer, hex(message)).toEqual(await exchange(avr, message));
      // The firmware expands a palette before it knows that the frame is damaged, and the model does not.
      const toleranceMs = answer.type === 'refused' ? 2 : 0.1 + 0.02 * avr.tookMs;
      if (answer.type) expect(Math.abs(model.tookMs - avr.tookMs), hex(message)).toBeLessThan(toleranceMs);
      answers.add(answer.type);
    }
    expect(answers).toEqual(new Set(['hello', 'done', 'refused', undefined]));
  },
);

test('both ping at the same rate while frames flow, and read the same distances', async () => {
  const runs = [];
  for (const { create } of BOARDS) {
    const host = await sessionHost(create, sizedRig(16, 16));
    const run = [];
    for (const distanceCm of [5, 37.5, 300]) {
      host.board.setDistance(distanceCm);
      for (let frame = 0; frame < 12; frame++) await host.ask(whole(picture(256)));
      run.push(await host.readings());
    }
    runs.push(run);
  }
  for (const [index, { pings, echoMicros }] of runs[0].entries()) {
    expect(Math.abs(pings - runs[1][index].pings)).toBeLessThanOrEqual(1);
    expect(Math.abs(echoMicros - runs[1][index].echoMicros)).toBeLessThan(29);
  }
});

const MESSAGES = [
  ...['f4 0d 01', 'f5 0d 01', 'f5 0c 00', '91 30 00', '91 00 00', '90 70 00', 'f4 04 0b d0 01', 'f4 02 0b d0 01', 'ff'],
  ...['c0 01 c1 01', 'c1 00', 'c6 01', 'f4 06 01', 'f4 09 03', 'f4 03 03', 'f4 05 04', 'f0 6d 0d f7', 'f0 79 f7', 'f9'],
  ...[
    'f0 78 00 00 f7',
    i2cWrite(0x27, 8, 12, 8),
    i2cWrite(0x30, 1),
    'f0 76 48 08 00 00 02 00 f7',
    'f0 76 48 08 10 00 f7',
  ],
  ...['f0 51 01 05 02 00 f7', 'f0 51 01 06 02 00 f7', 'f0 51 04 01 04 0c 00 f7 f0 51 02 f7', 'f0 75 04 f7'],
  ...['f0 0f 0c 0d 25 01 7f 00 f7', 'f0 76 30 08 01 00 f7', 'f0 0e 06 38 03 00 00 f7'],
];

test.each([
  [8, 8, 115_200],
  [16, 16, 500_000],
  [32, 16, 1_000_000],
])(
  'at %i×%i and %i baud the model answers sound and damaged transfers alike, and as soon',
  async (width, height, baudRate) => {
    const hosts = await Promise.all(
      BOARDS.map(({ create }) => transferHost(create, sizedRig(width, height), { baudRate, pingMs: 250 })),
    );
    for (const { board } of hosts) for (const twin of [lcd(), thermometer(), strip(5, 2)]) board.wire(twin);
    const random = createRandom(width * height);
    const kinds = new Set();
    for (let index = 0; index < 100; index++) {
      const said = Array.from({ length: random.below(4) }, () => random.pick(MESSAGES)).join(' ');
      const frame = random.below(3) === 0 ? packFrame(picture(width * height, index)) : undefined;
      const [damage, place, bit] = [random.below(10), random.below(18), random.below(8)];
      const seen = [];
      for (const host of hosts) {
        host.board.setStick(index * 10, 1023 - index);
        host.board.setButton(index % 3 === 0);
        // When a ping ends is not quite the same on both, so the host says that it has had none.
        const message = [...host.encode(said, { frame, pingsHeard: 0 })];
        if (damage === 0) message.splice(place, 1);
        if (damage === 1) message[place] ^= 1 << bit;
        const answer = await answerTo(host, Uint8Array.from(message));
        const receipt = answer && 'reports' in answer ? answer : undefined;
        // Now and then the receipt is lost, so that both streams are sent again.
        if (receipt && damage !== 2) host.take(receipt);
        // The firmware looks at its inputs once a millisecond, so a port's change or a ping's answer may come one
        // receipt later there.
        const reports = hex(receipt?.reports ?? [])
          .replace(/9. .. ..|f0 75 .*? f7/g, '')
          .replaceAll(' ', '');
        const reply = receipt ? [receipt.messagesTaken, reports, hex(receipt.analogReports)] : answer;
        // A trigger pulse lasts some microseconds, and does not start at the very same moment on both.
        if (host.board.pin(host.board.rig.sensor.triggerPin).duty > 0) await host.board.clock.advance(0.05);
        seen.push({ reply, pins: pinsOf(host), leds: hex(host.board.ledBytes()) });
        kinds.add(receipt ? 'receipt' : answer?.type);
      }
      const [model, avr] = hosts;
      expect(seen[0], `${index}: ${said}`).toEqual(seen[1]);
      expect(Math.abs(model.tookMs - avr.tookMs), `${index}: ${said}`).toBeLessThan(0.4 + 0.02 * avr.tookMs);
    }
    expect(kinds).toEqual(new Set(['receipt', 'refused', undefined]));
  },
);

test.each([
  ['open space', []],
  ['a wall 5 m away', [{ type: 'far-wall', distanceCm: 500 }]],
  ['a long empty echo', [{ type: 'slow-sensor', noEchoMs: 130 }]],
  ['a unit that ignores an early trigger', [{ type: 'ignores-early-trigger' }]],
  ['a unit whose echo starts 12 ms late', [{ type: 'late-echo', holdOffMs: 12 }]],
  ['a unit whose echo starts 42 ms late', [{ type: 'late-echo', holdOffMs: 42 }]],
  ['a sensor with a wire off', [{ type: 'no-echo' }]],
] as const)('both range quickly at the same pace, with %s', async (_what, faults) => {
  const counts = [];
  for (const { create } of BOARDS) {
    const host = await transferHost(create);
    for (const fault of faults) host.board.inject(fault);
    const run = [];
    for (const distanceCm of [null, 10, 200]) {
      host.board.setDistance(distanceCm);
      run.push((await host.poll(500)).flatMap(({ echoes }) => echoes).length);
    }
    counts.push(run);
  }
  const [model, avr] = counts;
  expect(
    model.map((count, index) => Math.abs(count - avr[index]) <= 1),
    `${model} and ${avr}`,
  ).not.toContain(false);
});
