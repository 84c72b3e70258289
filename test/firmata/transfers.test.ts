import { describe, expect, test } from 'vitest';
import { probe, servo, strip } from '../../src/parts/accessories/pin-twins.ts';
import { thermometer } from '../../src/parts/accessories/thermometer-twin.ts';
import { packFrame } from '../../src/protocol/packed-frame.ts';
import { NO_PIN } from '../../src/protocol/requests.ts';
import { encodeOpen, refusalOf, sessionMemory } from '../../src/protocol/setup.ts';
import { WATCHDOG_MS } from '../../src/protocol/timing.ts';
import { createAvrBoard } from '../../src/virtual/avr/avr-board.ts';
import { rigOf } from '../board/link/fixture.ts';
import { bootedHost, hex, picture } from '../virtual/fixture.ts';
import { setupOf } from '../virtual/transfer-host.ts';
import { LEAST_FREE_RAM_BYTES, openSession, sessionOn } from './transfer-host.ts';

const septets = (value: number) => hex([value & 0x7f, value >> 7]);
/** A frame of 16 colours, which takes the most stack. */
const paletteLeds = (count: number) => Uint8Array.from({ length: 3 * count }, (_, i) => 7 * (Math.floor(i / 3) % 16));
const palette = (count: number) => packFrame(paletteLeds(count));
const readTemperature = (count = 2, action = '08') => `f0 76 48 ${action} 00 00 ${septets(count)} f7`;
const TWENTY_DEGREES = 'f0 77 48 00 00 00 14 00 00 00 f7';
const BUTTON = 'f4 02 0b d0 01';
const NO_PARTS = { matrixPin: NO_PIN, ledCount: 0, triggerPin: NO_PIN, echoPin: NO_PIN, buzzerPin: NO_PIN };

describe('pins in a session', () => {
  test('a pin write, PWM, a button and an analog input work beside frames, ranging and a tone', async () => {
    const session = await sessionOn(rigOf(16, 16));
    const { board } = session;
    session.hertz = 440;
    board.setStick(321, 512);
    board.setDistance(58);
    const receipt = await session.send(`f4 0d 01 91 20 00  f4 05 03 e5 40 00  ${BUTTON} c0 01`, palette(256));
    board.setButton(true);
    await session.runFor(80, palette(256));
    expect(hex(receipt.analogReports)).toBe(`e0 ${septets(321)}`);
    expect(session.reports).toEqual(['90 04 00', '90 00 00']);
    expect(board.pin(13)).toMatchObject({ driven: true, duty: 1 });
    expect(board.pin(5).duty).toBeCloseTo(0.25, 1);
    expect(board.ledBytes()).toEqual(paletteLeds(256));
    expect(board.hertz()).toBeCloseTo(440, -1);
    expect(session.echoes.at(-1)?.echoMicros).toBeCloseTo(58 * 58, -2);
  });

  test("a write to a port leaves alone the rig's pins, inputs and pins that were never set up", async () => {
    const session = await sessionOn(rigOf(8, 8));
    const buzzer = session.board.wire(probe(11));
    await session.send(`${BUTTON} f4 0d 01  91 28 00  90 00 00  f5 0b 01`);
    expect(buzzer.history().filter(({ duty }) => duty > 0)).toEqual([]);
    expect([12, 13, 4].map((pin) => session.board.pin(pin).driven)).toEqual([false, true, false]);
    expect(session.reports).toEqual(['90 04 00']);
  });

  test.each([
    { name: "the matrix's pin", messages: 'f4 06 00', reason: 'pinInUse', subject: 6 },
    { name: 'a strip on the echo pin', messages: 'f0 51 01 08 01 00 f7', reason: 'pinInUse', subject: 8 },
    { name: 'a servo on D5', messages: 'f0 70 05 20 04 60 12 f7', reason: 'noSuchMode', subject: 5 },
    { name: 'PWM on D9 while ranging', messages: 'f4 09 03', reason: 'timerInUse', subject: 9 },
    { name: 'PWM on D3 beside a passive buzzer', messages: 'f4 03 03', reason: 'timerInUse', subject: 3 },
    { name: "a ping on the rig's trigger pin", messages: 'f0 75 07 f7', reason: 'pinInUse', subject: 7 },
    { name: 'a strip beside 512 LEDs', messages: 'f0 51 01 05 02 00 f7', reason: 'noMemory', subject: 5 },
    { name: 'a long I²C read beside 512 LEDs', messages: readTemperature(15), reason: 'i2cTooLong', subject: 0x48 },
    {
      name: 'a third continuous I²C read beside 512 LEDs',
      messages: [1, 2, 3].map((count) => readTemperature(count, '10')).join(' '),
      reason: 'noMemory',
      subject: 0x48,
    },
    { name: 'writing twice to no device', messages: 'f0 76 27 00 f7 '.repeat(2), reason: 'i2cNoAnswer', subject: 0x27 },
  ])('$name is refused by name', async ({ messages, reason, subject }) => {
    const session = await sessionOn(rigOf(32, 16));
    session.board.wire(thermometer());
    await session.send(messages);
    expect(session.refusals).toEqual([{ reason, subject }]);
  });

  test("a Nano's A6 and A7 are reported", async () => {
    const session = await sessionOn(rigOf(8, 8));
    const { analogReports } = await session.send('c6 01 c7 01');
    expect([analogReports.length, analogReports[0], analogReports[3]]).toEqual([6, 0xe6, 0xe7]);
  });

  test.each([
    { to: 'a port', pulse: '91 20 00 91 00 00' },
    { to: 'a pin', pulse: 'f5 0d 01 f5 0d 00' },
  ])("with no matrix the board takes three rows of a MAX7219's writes to $to at once", async ({ pulse }) => {
    const session = await sessionOn(rigOf(8, 8), NO_PARTS);
    await session.send('f4 0d 01');
    const clock = session.board.wire(probe(13));
    session.queue(pulse.repeat(80));
    expect(await session.exchange(session.request())).toMatchObject({ messagesTaken: 483 });
    const pulses = clock.history().filter(({ duty }) => duty === 1);
    expect(pulses).toHaveLength(80);
    expect(pulses[79].atMs - pulses[0].atMs).toBeLessThan(3);
  });

  test("johnny-five's own ping is answered when the rig has no sensor", async () => {
    const session = await sessionOn(rigOf(8, 8), NO_PARTS);
    session.board.setDistance(10);
    await session.send('f0 75 07 f7');
    await session.runFor(20);
    expect(session.reports).toEqual([expect.stringMatching(/^f0 75 07 00 00 00 00 00 02 00 4. 00 f7$/)]);
  });
});

describe('LEDs', () => {
  test('a strip on another pin takes all the RAM that the matrix leaves, and no more', async () => {
    const session = await sessionOn(rigOf(16, 16));
    const count = Math.floor((sessionMemory(768).spareBytes - 3) / 3);
    const leds = session.board.wire(strip(5, count));
    const config = (ledCount: number) => `f0 51 01 05 ${septets(ledCount)} f7`;
    await session.send(`${config(count)} ${config(count + 1)} f0 51 04 7f 7f 7f 07 f7  f0 51 02 f7`, palette(256));
    expect(session.refusals).toEqual([{ reason: 'noMemory', subject: 5 }]);
    expect(new Set(leds.bytes())).toEqual(new Set([255]));
    expect(session.board.ledBytes()).toEqual(paletteLeds(256));
  });

  test("a long strip's show uses up a transfer's time for messages, so the next show waits", async () => {
    const session = await sessionOn(rigOf(8, 8));
    const { messagesTaken } = await session.send(`f0 51 01 05 ${septets(150)} f7`);
    session.queue('f0 51 02 f7 '.repeat(10));
    expect(await session.exchange(session.request())).toMatchObject({ messagesTaken: messagesTaken + 4 });
  });

  test('RGBW LEDs take four bytes in each form of frame', async () => {
    // The twin of a 32×16 matrix holds the 1,536 bytes of 384 RGBW LEDs.
    const session = await sessionOn(rigOf(32, 16), { ledCount: 384, bytesPerLed: 4 });
    const twelveColours = Uint8Array.from({ length: 1536 }, (_, i) => 5 * (i % 48));
    let shown: Uint8Array | undefined;
    const forms = [];
    for (const leds of [picture(512), twelveColours, twelveColours.with(1535, 1)]) {
      const frame = packFrame(leds, shown, 4);
      await session.send('', frame);
      expect(session.board.ledBytes()).toEqual(leds);
      forms.push(frame.form);
      shown = leds;
    }
    expect(forms).toEqual(['whole', 'palette', 'changes']);
  });

  test.each([
    { changes: { ledCount: 513 }, reason: 'noMemory' },
    { changes: { ledCount: 385, bytesPerLed: 4 as const }, reason: 'noMemory' },
    { changes: { buzzerPin: 6 }, reason: 'pinInUse' },
    { changes: { echoPin: 20 }, reason: 'badSetup' },
    { changes: { echoPin: NO_PIN }, reason: 'badSetup' },
    { changes: { pingMs: 251 }, reason: 'badSetup' },
  ])('open with $changes is refused as $reason, as the host foresees', async ({ changes, reason }) => {
    const host = await bootedHost(createAvrBoard);
    const setup = setupOf(host.board.rig, changes);
    expect(await host.exchange(encodeOpen(setup, 1))).toEqual({ type: 'refused', reason });
    expect(refusalOf(setup)).toBe(reason);
  });
});

describe('servo and I²C', () => {
  test('pulses keep their width while the longest frames flow, ranging runs and a tone sounds', async () => {
    const session = await sessionOn(rigOf(32, 16, { buzzer: { pin: 'D4' } }), { baudRate: 1_000_000 });
    const { board } = session;
    const servos = [9, 10].map((pin) => board.wire(servo(pin)));
    board.wire(thermometer());
    session.hertz = 16_000;
    await session.send(`f4 09 04 e9 5a 00  f0 70 0a ${septets(600)} ${septets(2400)} f7 ea ${septets(1001)}`);
    await session.send(`${BUTTON} c0 01 c1 01 ${readTemperature(14, '10')}`);
    for (const distanceCm of [10, null, 100, 200, 3]) {
      board.setDistance(distanceCm);
      await session.runFor(100, palette(512));
    }
    await session.send('ff');
    await session.runFor(40);
    for (const [i, micros] of [1472, 1001].entries()) {
      const errors = servos[i].pulsesMicros().map((width) => Math.abs(width - micros));
      expect(errors.length).toBeGreaterThan(0);
      expect(Math.max(...errors)).toBeLessThanOrEqual(10);
    }
    expect(board.pin(9).driven).toBe(false);
    expect(session.reports.filter((report) => report.startsWith('f0 77 48')).length).toBeGreaterThan(15);
    expect(board.measurements().pulseViolations).toBe(0);
    expect(board.measurements().leastFreeRamBytes).toBeGreaterThanOrEqual(LEAST_FREE_RAM_BYTES);
  });

  test('more reads than the report queue can answer are all answered, in later receipts', async () => {
    const session = await sessionOn(rigOf(32, 16));
    session.board.wire(thermometer());
    await session.send(`${readTemperature()} `.repeat(12));
    expect(session.reports).toEqual(new Array(12).fill(TWENTY_DEGREES));
  });

  test('continuous reads keep to the sampling interval while frames flow, until they are stopped', async () => {
    const session = await sessionOn(rigOf(16, 16));
    session.board.wire(thermometer());
    await session.send(`f0 7a 32 00 f7 ${readTemperature(2, '10')}`);
    await session.runFor(500, { form: 'whole', bytes: picture(256) });
    await session.send('f0 76 48 18 f7');
    const count = session.reports.length;
    await session.runFor(120);
    // A frame takes 31 ms, so an interval of 50 ms lets every second one carry a read.
    expect(count).toBeGreaterThanOrEqual(8);
    expect(count).toBeLessThanOrEqual(10);
    expect(session.reports).toEqual(new Array(count).fill(TWENTY_DEGREES));
  });

  test('a flood of I²C writes delays a frame by little more than the budget for messages', async () => {
    const session = await sessionOn(rigOf(8, 8));
    session.board.wire(thermometer());
    session.queue('f0 76 48 00 01 00 f7 '.repeat(34));
    const receipt = await session.exchange(session.request(palette(64)));
    // A write takes 0.2 ms on the bus.
    expect(receipt?.messagesTaken).toBeGreaterThan(7 * 8);
    expect(receipt?.messagesTaken).toBeLessThan(7 * 22);
    expect(session.board.ledBytes()).toEqual(paletteLeds(64));
  });
});

describe('the end of a session', () => {
  test.each(['stop', 'the watchdog'])('%s darkens the LEDs and releases the outputs', async (how) => {
    const session = await sessionOn(rigOf(8, 8));
    const { board, host } = session;
    const leds = board.wire(strip(4, 2));
    const lightStrip = 'f0 51 01 04 02 00 f7  f0 51 04 7f 7f 7f 07 f7  f0 51 02 f7';
    await session.send(`f4 0d 01 f5 0d 01  f4 05 03 e5 40 00  f4 09 04 e9 5a 00 ${lightStrip}`, palette(64));
    const driven = () => [13, 5, 9, 4, 6].map((pin) => board.pin(pin).driven);
    expect(driven()).toEqual([true, true, true, true, true]);
    if (how === 'stop') await host.ask({ type: 'stop' });
    await board.clock.advance(how === 'stop' ? 10 : WATCHDOG_MS + 50);
    expect(driven()).toEqual([false, false, false, true, true]);
    expect(new Set([...board.ledBytes(), ...leds.bytes()])).toEqual(new Set([0]));
  });

  test.each(['active', 'passive'])('an active-low %s buzzer is silent and cold at rest, and after', async (kind) => {
    const session = await sessionOn(rigOf(8, 8, { buzzer: { kind, activeLow: true } }));
    const { board, host } = session;
    const isAtRest = () => board.hertz() === 0 && !board.heating();
    const states = [];
    for (const hertz of [0, 440, 0, 440]) {
      session.hertz = hertz;
      await session.runFor(100);
      states.push(isAtRest());
    }
    expect(states).toEqual([true, false, true, false]);
    await board.clock.advance(WATCHDOG_MS + 200);
    expect(isAtRest()).toBe(true);
    // The next program's reset, and its write to another pin of the same port, must not wake it.
    await host.port.setBaudRate(57_600);
    await host.say('ff 91 20 00', 50);
    expect(isAtRest()).toBe(true);
    await openSession(host);
    expect(isAtRest()).toBe(true);
  });
});

describe('on a bad line', () => {
  /** Each round pulses D13 once, reads the thermometer once, and presses or releases the button. */
  test.each(['drop-byte', 'flip-byte'] as const)('%s at each place loses and doubles nothing', async (type) => {
    const session = await sessionOn(rigOf(2, 2), { triggerPin: NO_PIN, echoPin: NO_PIN });
    const { board, host } = session;
    board.wire(thermometer());
    await session.send(`f4 0d 01 ${BUTTON}`);
    const probes = [13, 3, 4, 5, 9, 10, 12].map((pin) => board.wire(probe(pin)));
    let rounds = 0;
    for (const direction of ['to-board', 'to-host'] as const) {
      for (let index = 0, length = 1; index < length; index++) {
        board.setButton(rounds++ % 2 === 0);
        session.queue(`91 20 00 91 00 00 ${readTemperature()}`);
        const frame = { form: 'whole', bytes: picture(4, rounds) } as const;
        const request = session.request(frame);
        board.inject({ type, direction, index, mask: 1 << (index % 8) });
        expect(await session.exchange(request, 12)).toBeUndefined();
        await session.send('', frame);
        length = direction === 'to-board' ? request.length : host.heard().split(' ').length;
        expect(board.ledBytes()).toEqual(frame.bytes);
      }
    }
    const [pulsed, ...others] = probes.map((pin) => pin.history());
    expect(rounds).toBeGreaterThan(70);
    expect(pulsed.filter(({ duty }) => duty === 1)).toHaveLength(rounds);
    expect(others.flat().filter(({ driven }) => driven)).toEqual([]);
    expect(session.reports.filter((report) => report === TWENTY_DEGREES)).toHaveLength(rounds);
    const edges = Array.from({ length: rounds + 1 }, (_, i) => (i % 2 === 0 ? '90 04 00' : '90 00 00'));
    expect(session.reports.filter((report) => report !== TWENTY_DEGREES)).toEqual(edges);
  });

  test('a press and its release both arrive, though every reply meanwhile was lost', async () => {
    const session = await sessionOn(rigOf(8, 8));
    await session.send(BUTTON);
    for (const pressed of [true, false]) {
      session.board.setButton(pressed);
      await session.host.say(session.request(), 20);
    }
    await session.send();
    expect(session.reports).toEqual(['90 04 00', '90 00 00', '90 04 00']);
  });

  test('plain messages and the requests of protocol 1 do nothing in a session of protocol 2', async () => {
    const { host, board } = await sessionOn(rigOf(8, 8), NO_PARTS);
    expect(await host.say('f4 0d 01 f5 0d 01  f0 51 01 05 01 00 f7  f9')).toBe('f9 02 05');
    expect([board.pin(13).driven, board.pin(5).driven]).toEqual([false, false]);
    expect(await host.ask({ type: 'poll', hertz: 0 })).toEqual({ type: 'refused' });
  });
});
