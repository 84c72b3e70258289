// The contract of protocol 2, which the model and the firmware itself must both keep.
import { describe, expect, test } from 'vitest';
import { lcd } from '../../src/parts/accessories/lcd-twin.ts';
import { probe, servo, strip } from '../../src/parts/accessories/pin-twins.ts';
import { thermometer } from '../../src/parts/accessories/thermometer-twin.ts';
import { encodeOpen } from '../../src/protocol/setup.ts';
import { WATCHDOG_MS } from '../../src/protocol/timing.ts';
import { rigFrom, shippedRig } from '../../src/rig-file/rig-file.ts';
import { sizedRig } from '../support/sized-rig.ts';
import { BOARDS, bootedHost, hex, picture, sessionHost } from './fixture.ts';
import { answerTo, i2cWrite, LCD_START, lcdBytes, setupOf, transferHost } from './transfer-host.ts';

const RIG = shippedRig('uno-8x8');
const frameOf = (bytes: Uint8Array) => ({ frame: { form: 'whole', bytes } }) as const;
const text = (words: string) => lcdBytes(Buffer.from(words), true);

describe.each(BOARDS)('the $kind board, in protocol 2,', ({ create }) => {
  test.each([
    ['badSetup', { buzzerPin: 20 }],
    ['pinInUse', { buzzerPin: 6 }],
    ['noMemory', { ledCount: 385, bytesPerLed: 4 }],
  ] as const)('refuses to open, giving the reason %s', async (reason, change) => {
    const host = await bootedHost(create);
    expect(await host.exchange(encodeOpen(setupOf(RIG, change), 1))).toEqual({ type: 'refused', reason });
  });

  test("refuses the other protocol's requests, either way round", async () => {
    const host = await transferHost(create);
    expect(await host.ask({ type: 'poll', hertz: 0 })).toEqual({ type: 'refused' });
    expect(await answerTo(await sessionHost(create), host.encode())).toEqual({ type: 'refused' });
    expect(await answerTo(await bootedHost(create), host.encode())).toEqual({ type: 'noSession' });
  });

  test('sets a pin, shows a frame and holds a tone from one transfer', async () => {
    const { board, transfer } = await transferHost(create);
    const receipt = await transfer('f4 0d 01 91 20 00', { ...frameOf(picture(64)), hertz: 440 });
    await board.clock.advance(20);
    expect([receipt.messagesTaken, board.pin(13).duty, board.ledBytes()]).toEqual([6, 1, picture(64)]);
    expect(board.hertz()).toBeCloseTo(440, -1);
    expect(board.pin(12).driven).toBe(false);
  });

  test('carries out a message once, however often it is sent', async () => {
    const host = await transferHost(create);
    const lamp = host.board.wire(probe(13));
    await answerTo(host, host.encode('f4 0d 01 f5 0d 01 f5 0d 00'));
    await host.transfer('f4 0d 01 f5 0d 01 f5 0d 00 f5 0d 01');
    expect(lamp.history().map(({ duty }) => duty)).toEqual([0, 1, 0, 1]);
  });

  test("repeats a button's press and release until the host has had them, and reads the stick afresh", async () => {
    const host = await transferHost(create);
    expect(await host.tell('f4 02 0b d0 01 c0 01 c1 01')).toBe('90 04 00');
    for (const pressed of [true, false]) {
      host.board.setButton(pressed);
      await host.say('', 5);
    }
    await answerTo(host, host.encode());
    host.board.setStick(1023, 17);
    const { reports, analogReports } = await host.transfer();
    expect([hex(reports), hex(analogReports)]).toEqual(['90 00 00 90 04 00', 'e0 7f 07 e1 11 00']);
    expect((await host.transfer()).reports).toHaveLength(0);
  });

  test.each([
    ["a new mode for the matrix's pin", 'f4 06 00', '03 06'],
    ['a servo on D5', 'f4 05 04', '04 05'],
    ['PWM on D9 beside ranging', 'f4 09 03', '05 09'],
    ['PWM on D3 beside a passive buzzer', 'f4 03 03', '05 03'],
    ['a strip too long for the RAM', 'f0 51 01 05 00 03 f7', '02 05'],
    ['an absent I²C device, once', `f0 78 00 00 f7 ${i2cWrite(0x50, 1)} ${i2cWrite(0x50, 2)}`, '06 50'],
    ['an I²C read that is too long', 'f0 78 00 00 f7 f0 76 48 08 21 00 f7', '07 48'],
  ])('reports its refusal of %s', async (_what, said, refusal) => {
    expect(await (await transferHost(create)).tell(said)).toBe(`f0 0d ${refusal} f7`);
  });

  test("holds a servo's pulses within 1 µs while frames flow", async () => {
    const host = await transferHost(create, sizedRig(16, 16));
    const arm = host.board.wire(servo(9));
    await host.tell('f0 70 09 20 04 60 12 f7');
    for (const degrees of [0, 90, 180]) {
      await host.tell(hex([0xe9, degrees & 0x7f, degrees >> 7]));
      for (let frame = 0; frame < 3; frame++) await host.transfer('', frameOf(picture(256)));
      expect(arm.degrees()).toBeCloseTo(degrees, 0);
    }
    const errors = arm.pulsesMicros().map((micros, index) => Math.abs(micros - [544, 1472, 2400][index]));
    expect(errors.map((error) => error < 1)).toEqual([true, true, true]);
  });

  test('writes to an LCD, which loses what follows a clear too closely', async () => {
    const host = await transferHost(create);
    const display = host.board.wire(lcd());
    await host.tell(`${LCD_START} ${text('Hi')} ${lcdBytes([0xc3])} ${text('21')}`);
    expect([display.lines(), display.isBacklit()]).toEqual([['Hi', '   21'], true]);
    await host.tell(lcdBytes([0x01]));
    await host.tell(text('Won'));
    expect(display.lines()).toEqual(['Won', '']);
    await host.tell(`${lcdBytes([0x01])} ${text('Lost')}`);
    expect(display.lines()[0]).not.toBe('Lost');
  });

  test('reads a thermometer once, and then at the sampling interval until told to stop', async () => {
    const host = await transferHost(create);
    host.board.wire(thermometer()).setCelsius(-10.5);
    const reply = 'f0 77 48 00 00 00 75 01 00 01 f7';
    expect(await host.tell('f0 78 00 00 f7 f0 76 48 08 00 00 02 00 f7')).toBe(reply);
    await host.tell('f0 7a 32 00 f7 f0 76 48 10 00 00 02 00 f7');
    const replies = (await host.poll(280)).map(({ reports }) => hex(reports)).filter(Boolean);
    expect(new Set(replies)).toEqual(new Set([reply]));
    expect(Math.abs(replies.length - 5.5)).toBe(0.5);
    await host.tell('f0 76 48 18 f7');
    expect((await host.poll(100)).flatMap(({ reports }) => [...reports])).toEqual([]);
  });

  test("takes no message after a long strip's show, and leaves the matrix as it was", async () => {
    const host = await transferHost(create);
    const second = host.board.wire(strip(5, 2));
    await host.transfer('', frameOf(picture(64)));
    const receipt = await host.transfer('f0 51 01 05 20 01 f7  f0 51 03 01 00 33 44 44 00 f7  f0 51 02 f7  f5 0d 01');
    expect([receipt.messagesTaken, hex(second.bytes())]).toEqual([21, '00 00 00 22 11 33']);
    expect(host.board.ledBytes()).toEqual(picture(64));
  });

  test('stops taking I²C writes after 4 ms', async () => {
    const host = await transferHost(create);
    host.board.wire(lcd());
    await host.tell('f0 78 00 00 f7');
    const { messagesTaken } = await host.transfer(i2cWrite(0x27, 0).repeat(34));
    expect((messagesTaken - 5) / 7).toBeGreaterThan(12);
    expect((messagesTaken - 5) / 7).toBeLessThan(20);
  });

  test('pings each 20 ms at a near wall, and confirms a hand with a burst of four', async () => {
    const host = await transferHost(create);
    host.board.setDistance(100);
    await host.poll(200);
    const steady = (await host.poll(70)).flatMap(({ echoes }) => echoes);
    host.board.setDistance(10);
    const hand = (await host.poll(110)).flatMap(({ echoes }) => echoes).filter(({ echoMicros }) => echoMicros < 600);
    const gaps = (echoes) => echoes.slice(1).map(({ atMs }, index) => atMs - echoes[index].atMs);
    const isNear = (gapsMs: number[], wanted: number[]) => wanted.map((ms, index) => Math.abs(gapsMs[index] - ms) <= 2);
    expect(isNear(gaps(steady), [20, 20]), `${gaps(steady)}`).not.toContain(false);
    expect(isNear(gaps(hand), [3, 3, 3, 50]), `${gaps(hand)}`).not.toContain(false);
  });

  test('sounds a low-active buzzer only for a tone, and lets outputs go when the host falls quiet', async () => {
    const rig = rigFrom({ matrix: { width: 8, height: 8 }, buzzer: { kind: 'active', activeLow: true } });
    const { board, transfer } = await transferHost(create, rig);
    const heard = [board.hertz()];
    board.listen((event) => event.type === 'tone' && heard.push(event.hertz));
    await transfer('f4 0d 01 f5 0d 01', { ...frameOf(picture(64)), hertz: 440 });
    await board.clock.advance(WATCHDOG_MS + 20);
    expect(heard).toEqual([0, 2300, 0]);
    expect([board.pin(13).driven, board.pin(6), board.ledBytes()]).toEqual([
      false,
      { driven: true, duty: 0, hertz: 0 },
      new Uint8Array(192),
    ]);
  });
});
