// johnny-five's own components, unchanged, beside a rig that is as busy as a game can make it.
import five from 'johnny-five';
import nodePixel from 'node-pixel';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { lcd } from '../../../src/parts/accessories/lcd-twin.ts';
import { probe, servo, strip } from '../../../src/parts/accessories/pin-twins.ts';
import { thermometer } from '../../../src/parts/accessories/thermometer-twin.ts';
import { rigFrom } from '../../../src/rig-file/rig-file.ts';
import { BOARDS, KINDS, rigOf } from '../link/fixture.ts';
import { busyRig, NO_GAMMA } from './busy-rig.ts';

describe.each(KINDS)('on the %s board, with 16×16 frames, ranging and a tone', (kind) => {
  async function open() {
    const rig = await busyRig(BOARDS[kind]);
    return {
      ...rig,
      async expectUndisturbed() {
        await rig.pass(100);
        const distance = rig.events.findLast(({ sample }) => sample?.type === 'distance').sample;
        expect(distance.distanceCm).toBeCloseTo(50, 0);
        expect(rig.virtual.hertz()).toBeCloseTo(440, -1);
        expect(rig.connection.stats().errors).toBe(0);
        expect(rig.connection.stats().frames).toBeGreaterThan(3);
        expect(rig.events.filter(({ type }) => type !== 'sample')).toEqual([]);
      },
    };
  }

  test('a Led lights, dims and fades', async () => {
    const { virtual, board, pass, until, expectUndisturbed } = await open();
    const [lamp, dimmer] = [13, 5].map((pin) => new five.Led({ pin, board }));
    const dimmerPin = virtual.wire(probe(5));
    lamp.on();
    dimmer.brightness(64);
    await pass(100);
    expect([virtual.pin(13).duty, virtual.pin(5).duty]).toEqual([1, expect.closeTo(0.25, 1)]);
    lamp.off();
    // It fades in and out by real time, so it is left to go on until the pin has been at many levels.
    dimmer.pulse(700);
    onTestFinished(() => void dimmer.stop());
    await until(() => new Set(dimmerPin.history().map(({ duty }) => duty)).size > 10);
    expect(virtual.pin(13).duty).toBe(0);
    await expectUndisturbed();
  });

  test("a Led on a pin whose timer is the rig's is switched, and not dimmed", async () => {
    const { virtual, board, pass, expectUndisturbed } = await open();
    for (const pin of [3, 9]) new five.Led({ pin, board }).on();
    await pass(100);
    expect([virtual.pin(3).duty, virtual.pin(9).duty]).toEqual([1, 1]);
    await expectUndisturbed();
  });

  test('a Button and a Sensor are read', async () => {
    const { virtual, board, until, expectUndisturbed } = await open();
    const button = new five.Button({ pin: 4, isPullup: true, board });
    const dial = new five.Sensor({ pin: 'A2', board });
    onTestFinished(() => void dial.disable());
    const heard: string[] = [];
    button.on('press', () => heard.push('press')).on('release', () => heard.push('release'));
    virtual.setPin(16, 700);
    await until(() => dial.value === 700);
    virtual.setPin(4, false);
    await until(() => heard.includes('press'));
    virtual.setPin(4, undefined);
    virtual.setPin(16, 12);
    await until(() => heard.at(-1) === 'release' && dial.value === 12);
    expect(heard.filter((event) => event === 'press')).toHaveLength(1);
    await expectUndisturbed();
  });

  test('a Relay switches, a Motor runs at its speed and in its direction, and a Pin is written and read', async () => {
    const { virtual, board, pass, until, expectUndisturbed } = await open();
    const relay = new five.Relay({ pin: 10, board });
    const motor = new five.Motor({ pins: { pwm: 5, dir: 12 }, board });
    const [output, input] = [new five.Pin({ pin: 13, board }), new five.Pin({ pin: 4, mode: five.Pin.INPUT, board })];
    const duties = () => [10, 5, 12, 13].map((pin) => virtual.pin(pin).duty);
    let level: number | undefined;
    input.read((_, value) => {
      level = value;
    });
    relay.close();
    motor.forward(64);
    output.high();
    virtual.setPin(4, true);
    await until(() => level === 1);
    await pass(100);
    expect(duties()).toEqual([1, expect.closeTo(0.25, 1), 1, 1]);
    relay.open();
    motor.reverse(191);
    output.low();
    virtual.setPin(4, false);
    await until(() => level === 0);
    await pass(100);
    expect(duties()).toEqual([0, expect.closeTo(0.75, 1), 0, 0]);
    await expectUndisturbed();
  });

  test('a Proximity measures a sensor on one pin, where the rig has no sensor of its own', async () => {
    const parts = { matrix: { width: 16, height: 16 }, buzzer: {} };
    const withSensor = () => BOARDS[kind]({ rig: rigFrom({ ...parts, sensor: { pin: 'D4' } }) });
    const { virtual, board, connection, until, close } = await busyRig(withSensor, rigFrom(parts));
    // A Proximity has no way to stop its own timer.
    const intervals = vi.spyOn(globalThis, 'setInterval');
    const proximity = new five.Proximity({ controller: 'HCSR04', pin: 4, board });
    const timer = intervals.mock.results[0].value;
    intervals.mockRestore();
    onTestFinished(() => clearInterval(timer));
    await until(() => Math.round(proximity.cm) === 50);
    virtual.setDistance(12);
    await until(() => Math.round(proximity.cm) === 12);
    expect(connection.stats().errors).toBe(0);
    await close();
  });

  test.each([9, 10])("a Servo's pulse on D%i stays within 10 µs of its width", async (pin) => {
    const { virtual, board, pass, expectUndisturbed } = await open();
    const arm = new five.Servo({ pin, board });
    for (const degrees of [0, 77, 180]) {
      arm.to(degrees);
      await pass(80);
      const twin = virtual.wire(servo(pin));
      await pass(200);
      const { duty, hertz } = virtual.pin(pin);
      const widths = [...twin.pulsesMicros(), (1e6 * duty) / hertz];
      expect(widths.filter((micros) => !(Math.abs(micros - (600 + 10 * degrees)) <= 10))).toEqual([]);
    }
    await expectUndisturbed();
  });

  test('an I²C LCD shows its text, also straight after a clear, while an I²C thermometer is read', async () => {
    const { virtual, board, pass, until, expectUndisturbed } = await open();
    const screen = virtual.wire(lcd());
    const air = virtual.wire(thermometer());
    const display = new five.LCD({ controller: 'PCF8574', board });
    const sensor = new five.Thermometer({ controller: 'TMP102', board });
    onTestFinished(() => void sensor.disable());
    display.print('To be cleared');
    display.clear().print('Score 42').cursor(1, 0).print('0123456789ABCDEF');
    air.setCelsius(23.5);
    await until(() => sensor.celsius === 23.5 && screen.lines()[1].endsWith('F'));
    expect(screen.lines()).toEqual(['Score 42', '0123456789ABCDEF']);
    display.clear();
    await Promise.resolve();
    display.print('Later');
    await pass(250);
    expect(screen.lines()).toEqual(['Later', '']);
    await expectUndisturbed();
  });

  test("node-pixel's Strip draws on another pin", async () => {
    const { virtual, board, pass, expectUndisturbed } = await open();
    const twin = virtual.wire(strip(4, 3));
    const leds = new nodePixel.Strip({
      board,
      controller: 'FIRMATA',
      gamma: NO_GAMMA,
      strips: [{ pin: 4, length: 3, color_order: nodePixel.COLOR_ORDER.RGB }],
    });
    await new Promise((resolve) => leds.on('ready', resolve));
    leds.pixel(0).color('#ff0180');
    leds.pixel(2).color('#000002');
    leds.show();
    await pass(100);
    expect([...twin.bytes()]).toEqual([255, 1, 128, 0, 0, 0, 0, 0, 2]);
    await expectUndisturbed();
  });

  test('after a replug all is as it was, and the same objects go on working', async () => {
    const { virtual, board, events, pass, until, close } = await open();
    const twins = { arm: virtual.wire(servo(9)), screen: virtual.wire(lcd()), strip: virtual.wire(strip(12, 2)) };
    const air = virtual.wire(thermometer());
    const lamp = new five.Led({ pin: 13, board });
    const dimmer = new five.Led({ pin: 5, board });
    const arm = new five.Servo({ pin: 9, board });
    const display = new five.LCD({ controller: 'PCF8574', board });
    const sensor = new five.Thermometer({ controller: 'TMP102', board });
    const dial = new five.Sensor({ pin: 'A2', board });
    const button = new five.Button({ pin: 4, isPullup: true, board });
    const leds = new nodePixel.Strip({
      board,
      controller: 'FIRMATA',
      gamma: NO_GAMMA,
      strips: [{ pin: 12, length: 2 }],
    });
    onTestFinished(() => void [sensor.disable(), dial.disable()]);
    const outputs = () => ({
      lamp: virtual.pin(13).duty,
      dimmer: Math.round(100 * virtual.pin(5).duty),
      arm: Math.round((1e5 * virtual.pin(9).duty) / virtual.pin(9).hertz) * 10,
      text: twins.screen.lines()[0],
      strip: [...twins.strip.bytes()],
    });
    lamp.on();
    dimmer.brightness(128);
    leds.pixel(0).color('#010101');
    leds.shift(1, nodePixel.FORWARD, true);
    leds.show();
    await pass(300);
    display.clear().print('Before');
    await pass(200);

    const plugIn = virtual.inject({ type: 'unplug' });
    await pass(300);
    expect(outputs()).toMatchObject({ lamp: 0, text: '' });
    arm.to(30);
    plugIn();
    await until(() => events.some(({ type }) => type === 'ready'));
    await pass(500);
    expect(outputs()).toEqual({ lamp: 1, dimmer: 50, arm: 900, text: 'Before', strip: [0, 0, 0, 1, 1, 1] });

    let presses = 0;
    button.on('press', () => presses++);
    lamp.off();
    arm.to(120);
    display.print(', after');
    air.setCelsius(31);
    virtual.setPin(16, 333);
    virtual.setPin(4, false);
    await until(() => sensor.celsius === 31 && dial.value === 333 && presses === 1);
    await pass(200);
    expect(outputs()).toMatchObject({ lamp: 0, arm: 1800, text: 'Before, after' });

    lamp.on();
    display.clear().print('Bye');
    await close();
    await pass(100);
    expect([13, 5, 9].map((pin) => virtual.pin(pin).driven)).toEqual([false, false, false]);
    expect([outputs().text, outputs().strip, virtual.hertz()]).toEqual(['Bye', [0, 0, 0, 0, 0, 0], 0]);
  });

  test('when the host dies, the watchdog releases the outputs', async () => {
    const { virtual, board, connection, pass } = await open();
    new five.Led({ pin: 13, board }).on();
    new five.Servo({ pin: 9, board }).to(90);
    await pass(100);
    virtual.inject({ type: 'noisy-line', share: 1, direction: 'to-board' });
    virtual.ports.open = () => new Promise(() => {});
    await pass(2300);
    expect([virtual.pin(13).driven, virtual.pin(9).driven, virtual.hertz()]).toEqual([false, false, 0]);
    expect([connection.info(), virtual.ledBytes()]).toEqual([undefined, new Uint8Array(768)]);
  });
});

test("on node-pixel's own firmware a script's pins work too, and are released at the end", async () => {
  const { virtual, board, until, close } = await busyRig(
    ({ rig }) => BOARDS.avr({ rig, firmware: 'node-pixel' }),
    rigOf(4, 4, { buzzer: { kind: 'active', activeLow: true } }),
  );
  const dial = new five.Sensor({ pin: 'A2', board });
  onTestFinished(() => void dial.disable());
  new five.Led({ pin: 13, board }).on();
  virtual.setPin(16, 700);
  await until(() => virtual.pin(13).duty === 1 && dial.value === 700);
  expect(() => new nodePixel.Strip({ board, controller: 'FIRMATA', gamma: NO_GAMMA, data: 4 })).toThrow('one Strip');
  await close();
  expect([virtual.pin(13).driven, virtual.hertz(), virtual.ledBytes()]).toEqual([false, 0, new Uint8Array(48)]);
});
