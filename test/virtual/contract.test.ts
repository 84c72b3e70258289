import { describe, expect, test } from 'vitest';
import { FEATURES } from '../../src/protocol/capabilities.ts';
import { encodeEnvelope } from '../../src/protocol/envelope.ts';
import { packFrame } from '../../src/protocol/packed-frame.ts';
import { encodeRequest, type Request } from '../../src/protocol/requests.ts';
import { PROBATION_MS, showMs, WATCHDOG_MS, wireMs } from '../../src/protocol/timing.ts';
import { rigFrom, shippedRig } from '../../src/rig-file/rig-file.ts';
import { sizedRig } from '../support/sized-rig.ts';
import { BOARDS, bootedHost, hex, openHost, picture, sessionHost, startSession, whole, wiringOf } from './fixture.ts';

const RIG = shippedRig('uno-8x8');
const NAME = hex([...Buffer.from('node_pixel_firmata.ino')].flatMap((letter) => [letter, 0]));
const DARK = new Uint8Array(192);
const changes = (...bytes: number[]): Request => ({
  type: 'frame',
  hertz: 0,
  frame: { form: 'changes', bytes: Uint8Array.from(bytes) },
});

describe.each(BOARDS)('the $kind board', ({ create }) => {
  describe.each([
    { firmware: 'pixelrig', bootMs: 1534, heardInShow: 10 },
    { firmware: 'node-pixel', bootMs: 3660, heardInShow: 3 },
  ] as const)('with the $firmware firmware, in plain Firmata,', ({ firmware, bootMs, heardInShow }) => {
    test('gives its version and name unasked, once the bootloader has left', async () => {
      const host = await openHost(create({ rig: RIG, firmware }));
      await host.board.clock.advance(bootMs - 3);
      expect(host.heard()).toBe('');
      await host.board.clock.advance(15);
      expect(host.heard()).toBe(`f9 02 05 f0 79 02 05 ${NAME} f7`);
    });

    test('reports the button when it changes, and the stick each 19 ms', async () => {
      const host = await bootedHost(create, { firmware });
      expect(await host.say('f4 02 0b d0 01')).toBe('90 04 00');
      host.board.setButton(true);
      expect(await host.say('', 50)).toBe('90 00 00');

      host.board.setStick(790, 0);
      await host.say('c0 01 c1 01');
      await host.say('', 190);
      expect(host.messages().filter((message) => message === 'e0 16 06')).toHaveLength(10);
      expect(host.messages().filter((message) => message === 'e1 00 00')).toHaveLength(10);
    });

    test(`shows node-pixel's pixels in their colour order, and hears ${heardInShow} of 10 bytes meanwhile`, async () => {
      const host = await bootedHost(create, { firmware });
      await host.say('f0 51 01 06 40 00 f7  f0 51 03 01 00 33 44 44 00 f7');
      expect(host.board.ledBytes()).toEqual(DARK);
      await host.say(`f0 51 02 f7 ${'f9'.repeat(10)}`, 20);
      expect(hex(host.board.ledBytes().subarray(0, 9))).toBe('00 00 00 22 11 33 00 00 00');
      expect(host.board.leds().pixels[1]).toBe(0x112233);
      expect(host.messages()).toEqual(Array(heardInShow).fill('f9 02 05'));
    });
  });

  test('starts sooner for a host that talks over the bootloader', async () => {
    const host = await openHost(create({ rig: RIG }));
    await host.board.clock.advance(150);
    host.write('f9 f0 79 f7');
    await host.booted();
    expect(host.board.clock.now()).toBeLessThan(550);
  });

  test('StandardFirmata answers by its own name and stays dark', async () => {
    const host = await bootedHost(create, { firmware: 'standard' });
    expect(host.heard()).toContain(hex([...Buffer.from('StandardFirmata')].flatMap((letter) => [letter, 0])));
    expect(await host.say('f0 51 01 06 40 00 f7  f0 51 04 7f 7f 7f 07 f7  f0 51 02 f7  f9', 20)).toBe('f9 02 05');
    expect(await host.ask({ type: 'hello' })).toBeUndefined();
    expect(host.board.ledBytes()).toEqual(DARK);
  });

  test('Blink never answers', async () => {
    const host = await bootedHost(create, { firmware: 'blink' });
    expect(host.heard() + (await host.say('f9 f0 79 f7', 100))).toBe('');
  });

  test('answers a ping on D7 with the echo on D8', async () => {
    const host = await bootedHost(create);
    host.board.setDistance(100);
    await host.say('f0 75 07 01 00 00 00 00 00 00 05 00 00 00 0f 00 42 00 40 00 f7', 20);
    const bytes = host
      .heard()
      .split(' ')
      .map((byte) => Number.parseInt(byte, 16));
    expect(hex(bytes.slice(0, 8))).toBe('f0 75 07 00 00 00 00 00');
    expect(Math.abs(256 * bytes[8] + bytes[10] + 128 * bytes[11] - 5800)).toBeLessThanOrEqual(8);
  });

  describe('outside a session', () => {
    test('answers hello, and tells a sound request from a damaged one', async () => {
      const host = await bootedHost(create);
      expect(await host.ask({ type: 'hello' })).toEqual({ type: 'hello', version: 1, newest: 2, features: FEATURES });
      expect(await host.ask(whole(picture(64)), 100)).toEqual({ type: 'noSession' });
      expect(await host.exchange(encodeEnvelope({ code: 9, sequence: 1, data: [] }))).toEqual({ type: 'refused' });
    });

    test.each([
      ['too many LEDs', { ledCount: 513 }],
      ['a pin that it lacks', { buzzerPin: 20 }],
      ['a button that was not set up', { buttonPin: 4 }],
      ['other analog channels than it reports', { analogChannels: 1 }],
    ])('refuses to start with %s', async (_what, change) => {
      const host = await bootedHost(create);
      await host.setUpInputs(wiringOf(RIG));
      const wiring = { ...wiringOf(RIG), ...change };
      expect(await host.ask({ type: 'start', baudRate: 500_000, wiring })).toEqual({ type: 'refused' });
    });
  });

  describe('in a session', () => {
    test('shows a frame in each of the three forms', async () => {
      const host = await sessionHost(create);
      const few = Uint8Array.from(DARK, (_, place) => (place % 9 < 3 ? 200 : place % 3));
      const nearlyFew = few.with(100, 77);
      const forms = [];
      let shown: Uint8Array | undefined;
      for (const leds of [picture(64), few, nearlyFew]) {
        const frame = packFrame(leds, shown);
        expect((await host.ask({ type: 'frame', hertz: 0, frame }))?.type).toBe('done');
        expect(host.board.ledBytes()).toEqual(leds);
        forms.push(frame.form);
        shown = leds;
      }
      expect(forms).toEqual(['whole', 'palette', 'changes']);
    });

    test.each([
      [8, 8, 500_000],
      [16, 16, 1_000_000],
      [32, 16, 500_000],
    ])('takes the wire, the show and 5 ms for a %i×%i frame at %i baud', async (width, height, baudRate) => {
      const host = await sessionHost(create, sizedRig(width, height), baudRate);
      const message = encodeRequest(whole(picture(width * height)), 1);
      await host.exchange(message);
      const leastMs = wireMs(message.length + 22, baudRate) + showMs(width * height) + 5;
      expect(host.tookMs / leastMs).toBeGreaterThan(0.99);
      expect(host.tookMs / leastMs).toBeLessThan(1.03);
    });

    test('replies with the stick, the button and the latest echo, and says nothing unasked', async () => {
      const host = await sessionHost(create);
      host.board.setStick(1023, 17);
      host.board.setButton(true);
      host.board.setDistance(20);
      expect(await host.say('', 150)).toBe('');
      const readings = await host.readings();
      expect(readings).toMatchObject({ levels: 0, analog: [1023, 17], pings: 3 });
      expect(Math.abs(readings.echoMicros - 20 * 58)).toBeLessThanOrEqual(8);

      host.board.setButton(false);
      host.board.setDistance(null);
      await host.say('', 120);
      expect(await host.readings()).toMatchObject({ levels: 1 << 2, pings: 5, echoMicros: 0 });
    });

    test.each([11, 3, 5])('holds a pitch on D%i to a hundredth while frames flow', async (pin) => {
      const rig = rigFrom({ matrix: { width: 8, height: 8 }, buzzer: { pin } });
      const host = await sessionHost(create, rig);
      const heard: number[] = [];
      host.board.listen((event) => event.type === 'tone' && heard.push(event.hertz));
      for (const hertz of [440, 147, 0, 1047, 20]) {
        for (let frame = 0; frame < 5; frame++) await host.ask(whole(picture(64), hertz));
      }
      expect(heard).toHaveLength(5);
      for (const [index, hertz] of [440, 147, 0, 1047, 0].entries()) {
        expect(Math.abs(heard[index] - hertz)).toBeLessThanOrEqual(hertz / 100);
      }
    });

    test('sounds an active buzzer at its one pitch', async () => {
      const host = await sessionHost(create, rigFrom({ matrix: { width: 8, height: 8 }, buzzer: { kind: 'active' } }));
      const heard = [];
      for (const hertz of [440, 880, 0]) {
        await host.readings(hertz);
        heard.push(host.board.hertz());
      }
      expect(heard).toEqual([2300, 2300, 0]);
    });

    test('refuses a damaged frame, then changes until a whole frame has come', async () => {
      const host = await sessionHost(create);
      expect(await host.ask(changes())).toEqual({ type: 'refused' });
      await host.ask(whole(picture(64)));
      const damaged = encodeRequest(whole(picture(64, 1)), 1);
      damaged[50] ^= 1;
      expect(await host.exchange(damaged)).toEqual({ type: 'refused' });
      expect(await host.ask(changes())).toEqual({ type: 'refused' });
      expect(host.board.ledBytes()).toEqual(picture(64));
      await host.ask(whole(picture(64, 2)));
      expect((await host.ask(changes()))?.type).toBe('done');
    });

    test('ignores a frame that is cut off, and no longer trusts its pixels', async () => {
      const host = await sessionHost(create);
      const message = encodeRequest(whole(picture(64)), 1);
      await host.exchange(message);
      await host.say(message.subarray(0, 50), 110);
      expect(await host.exchange(message.subarray(50))).toBeUndefined();
      expect(await host.ask(changes())).toEqual({ type: 'refused' });
    });

    test('refuses a frame of the wrong size, however large', async () => {
      const host = await sessionHost(create);
      for (const ledCount of [63, 65, 1000]) {
        expect(await host.ask(whole(picture(ledCount)), 100)).toEqual({ type: 'refused' });
      }
      expect((await host.ask(whole(picture(64))))?.type).toBe('done');
    });

    test('loses a request that is sent during a show', async () => {
      const host = await sessionHost(create);
      const frame = encodeRequest(whole(picture(64)), 1);
      await host.say(Buffer.concat([frame, encodeRequest({ type: 'poll', hertz: 440 }, 2)]), 50);
      expect(host.messages()).toHaveLength(1);
      expect(host.board.hertz()).toBe(0);
    });

    test('heeds no plain message but the version query', async () => {
      const host = await sessionHost(create);
      expect(await host.say('ff c0 00 f0 79 f7 f0 51 04 7f 7f 7f 07 f7 f0 51 02 f7 f9')).toBe('f9 02 05');
      expect((await host.readings()).analog).toHaveLength(2);
      expect(host.board.ledBytes()).toEqual(DARK);
    });

    test('leaves the LEDs to node-pixel when it is told of none', async () => {
      const host = await bootedHost(create);
      await startSession(host, { ...wiringOf(RIG), ledCount: 0 });
      await host.say('f0 51 01 06 40 00 f7  f0 51 04 01 00 00 00 f7  f0 51 02 f7');
      expect(new Set(host.board.leds().pixels)).toEqual(new Set([0x000001]));
      expect(await host.ask(whole(picture(64)))).toEqual({ type: 'refused' });
    });

    test('keeps what it can of a chain that is longer or shorter than the panel', async () => {
      const host = await bootedHost(create);
      await startSession(host, { ...wiringOf(RIG), ledCount: 100 });
      await host.ask(whole(picture(100)));
      await host.ask({ type: 'start', baudRate: 500_000, wiring: { ...wiringOf(RIG), ledCount: 10 } });
      await host.ask(whole(new Uint8Array(30)));
      expect(host.board.ledBytes()).toEqual(picture(64).fill(0, 0, 30));
    });
  });

  describe('ends a session dark, silent and at 57,600 baud', () => {
    async function expectEnded(host) {
      expect([host.board.ledBytes(), host.board.hertz()]).toEqual([DARK, 0]);
      await host.port.setBaudRate(57_600);
      expect(await host.ask({ type: 'poll', hertz: 0 })).toEqual({ type: 'noSession' });
    }

    test('when told to stop', async () => {
      const host = await sessionHost(create);
      await host.ask(whole(picture(64), 440));
      await host.say('', 30);
      expect((await host.ask({ type: 'stop' }))?.type).toBe('done');
      await host.say('', 10);
      await expectEnded(host);
    });

    test.each([
      ['its host goes quiet', true, WATCHDOG_MS],
      ['the new rate is not confirmed', false, PROBATION_MS],
    ])('when %s', async (_when, confirmed, patienceMs) => {
      const host = await bootedHost(create);
      await startSession(host, wiringOf(RIG));
      if (confirmed) await host.ask({ type: 'confirm' });
      await host.ask(whole(picture(64), 440));
      await host.say('', patienceMs - 10);
      expect([host.board.ledBytes(), host.board.hertz()]).toEqual([picture(64), 440]);
      expect(await host.say('', 25)).toBe('');
      await expectEnded(host);
    });
  });
});
