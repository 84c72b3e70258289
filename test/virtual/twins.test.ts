// The parts' twins, worked through the real pins of both boards.
import { describe, expect, test } from 'vitest';
import { lcd } from '../../src/parts/accessories/lcd-twin.ts';
import { probe, servo, strip } from '../../src/parts/accessories/pin-twins.ts';
import { thermometer } from '../../src/parts/accessories/thermometer-twin.ts';
import { v5Light } from '../../src/parts/ws2812/twin.ts';
import { rigFrom } from '../../src/rig-file/rig-file.ts';
import { BOARDS, bootedHost, bytesOf, hex, sessionHost, whole } from './fixture.ts';
import { LCD_START, lcdBytes } from './transfer-host.ts';

const MATRIX = { width: 8, height: 8 };

test('a WS2812B-V5 is dark at 1 and 2, dim at low values, and brighter with every step to 255', () => {
  expect([0, 1, 2, 3, 10, 20, 255].map((level) => Number(v5Light(level).toFixed(2)))).toEqual([
    0, 0, 0, 0.3, 2.5, 8, 255,
  ]);
  for (let level = 3; level <= 255; level++) expect(v5Light(level)).toBeGreaterThan(v5Light(level - 1));
});

describe.each(BOARDS)('on the $kind board', ({ create }) => {
  test('a WS2812B-V5 panel holds the bytes that it was sent, and shows less light', async () => {
    const host = await sessionHost(create);
    const leds = new Uint8Array(192);
    leds.set([2, 0, 1, 3, 20, 255]);
    await host.ask(whole(leds));
    expect([...host.board.leds().pixels.slice(0, 2)]).toEqual([0x000201, 0x1403ff]);
    host.board.inject({ type: 'ws2812b-v5' });
    expect([...host.board.leds().pixels.slice(0, 2)]).toEqual([0, 0x0801ff]);
    expect(host.board.ledBytes()).toEqual(leds);
  });

  test.each([
    ['active', { hertz: 2300, heating: false }],
    ['passive', { hertz: 0, heating: true }],
  ])('an %s buzzer module that conducts on a low pin rests only on a high pin or an input', async (kind, low) => {
    const host = await bootedHost(create, { rig: rigFrom({ matrix: MATRIX, buzzer: { kind } }) });
    host.board.inject({ type: 'active-low-buzzer' });
    const seen = [];
    for (const said of ['', 'f4 0b 01', 'f5 0b 01', 'f4 0b 00']) {
      await host.say(said, 70);
      seen.push({ hertz: host.board.hertz(), heating: host.board.heating() });
    }
    const resting = { hertz: 0, heating: false };
    expect(seen).toEqual([resting, low, resting, resting]);
  });

  test('a probe keeps each change of a pin, with its time', async () => {
    const host = await bootedHost(create);
    const lamp = host.board.wire(probe(13));
    const startMs = host.board.clock.now();
    for (const said of ['f4 0d 01', 'f5 0d 01', 'f5 0d 01', '91 00 00', 'f4 0d 00']) await host.say(said, 10);
    const history = lamp.history();
    expect(history.map(({ driven, duty }) => (driven ? duty : 'input'))).toEqual([0, 1, 0, 'input']);
    expect(history.map(({ atMs }) => Math.floor(atMs - startMs))).toEqual([1, 11, 31, 41]);
  });

  test.each([
    [3, 490],
    [5, 977],
    [9, 490],
  ])('PWM on D%i shows its duty at %i Hz, and a steady level at either end', async (pin, hertz) => {
    const host = await bootedHost(create);
    await host.say(Uint8Array.of(0xf4, pin, 3));
    for (const value of [64, 200, 255, 10, 0]) {
      await host.say(Uint8Array.of(0xe0 | pin, value & 0x7f, value >> 7), 15);
      expect(host.board.pin(pin).duty).toBeCloseTo(value / 255, 2);
      expect(host.board.pin(pin).hertz).toBeCloseTo(value % 255 ? hertz : 0, -0.3);
    }
  });

  test('a pin that is driven from outside is read and reported', async () => {
    const host = await bootedHost(create);
    expect(await host.say('f4 0c 0b d1 01')).toBe('91 10 00');
    host.board.setPin(12, false);
    expect(await host.say('')).toBe('91 00 00');
    host.board.setPin(12, undefined);
    expect(await host.say('')).toBe('91 10 00');
    host.board.setPin(17, 700);
    expect((await host.say('c3 01')).slice(0, 8)).toBe('e3 3c 05');
  });

  test('a strip on another pin takes its own share of the pixels', async () => {
    const host = await bootedHost(create);
    const second = host.board.wire(strip(5, 2));
    await host.say('f0 51 01 06 40 00 05 02 00 f7  f0 51 03 41 00 33 44 44 00 f7  f0 51 02 f7', 20);
    expect(hex(second.bytes())).toBe('00 00 00 22 11 33');
    expect(host.board.ledBytes()).toEqual(new Uint8Array(192));
  });

  test("the matrix's pin still shows a level and PWM, for a script that has an LED there", async () => {
    const host = await bootedHost(create);
    const duties = [];
    for (const said of ['f4 06 01 f5 06 01', 'f5 06 00', 'f4 06 03 e6 7f 00']) {
      await host.say(said, 15);
      duties.push(Number(host.board.pin(6).duty.toFixed(2)));
    }
    expect(duties).toEqual([1, 0, 0.5]);
  });

  test("Arduino's own Servo and Wire libraries, in node-pixel's firmware, work a servo, an LCD and a thermometer", async () => {
    const host = await bootedHost(create, { firmware: 'node-pixel' });
    const { board } = host;
    const [arm, display] = [board.wire(servo(4)), board.wire(lcd())];
    board.wire(thermometer()).setCelsius(25);
    await host.say(`f4 04 04 e4 2d 00 ${LCD_START} ${lcdBytes(Buffer.from('Hi'), true)}`, 100);
    expect(await host.say('f0 76 48 08 00 00 02 00 f7', 15)).toBe('f0 77 48 00 00 00 19 00 00 00 f7');
    expect([Math.round(arm.degrees()), arm.isPulsed(), display.lines()]).toEqual([45, true, ['Hi', '']]);

    board.inject({ type: 'unplug' });
    await board.clock.advance(60);
    expect([arm.isPulsed(), display.lines()]).toEqual([false, ['', '']]);
  });

  describe('pinged in plain Firmata', () => {
    /** Returns the reading in centimetres, `waitMs` after the ping was sent. */
    async function ping(host, waitMs: number) {
      const bytes = bytesOf(await host.say('f0 75 07 f7', waitMs));
      return Math.round((256 * (bytes[8] + 128 * bytes[9]) + bytes[10] + 128 * bytes[11]) / 58);
    }

    test("a far wall's late echo ends the next ping, at a distance that moves with the interval", async () => {
      const host = await bootedHost(create);
      host.board.inject({ type: 'far-wall', distanceCm: 800 });
      // The wall answers after 46.4 ms.
      expect([await ping(host, 44.08), await ping(host, 100)]).toEqual([0, 40]);
      expect([await ping(host, 40.6), await ping(host, 100)]).toEqual([0, 100]);
      expect([await ping(host, 60), await ping(host, 100)]).toEqual([0, 0]);
    });

    test('a unit that ignores an early trigger answers only after its rest', async () => {
      const host = await bootedHost(create);
      host.board.inject({ type: 'ignores-early-trigger' });
      host.board.setDistance(10);
      // After an unanswered ping on D7 the board tries D7 alone, and the next time both ways again.
      expect([await ping(host, 15), await ping(host, 130), await ping(host, 80)]).toEqual([10, 0, 10]);
    });

    test('a unit whose empty echo never ends sees no hand until it is mended', async () => {
      const host = await bootedHost(create);
      const mend = host.board.inject({ type: 'slow-sensor', noEchoMs: Number.POSITIVE_INFINITY });
      await ping(host, 300);
      host.board.setDistance(10);
      expect(await ping(host, 80)).toBe(0);
      mend();
      expect(await ping(host, 80)).toBe(10);
    });
  });
});
