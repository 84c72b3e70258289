// Each test runs on the model and on the emulated chip, and expects exactly the same states of both.
import nodePixel from 'node-pixel';
import { describe, expect, test } from 'vitest';
import { KINDS } from '../board/link/fixture.ts';
import { NO_GAMMA } from '../board/pins/busy-rig.ts';
import { scene } from './scene.ts';

const HEART = ['01100110', '10011001', '10000001', '10000001', '01000010', '00100100', '00011000', '00000001'];

function rowsOf({ pixels }, columns = 8): string[] {
  return pixels
    .map((colour) => (colour ? '1' : '0'))
    .join('')
    .match(new RegExp(`.{${columns}}`, 'g'));
}

describe.each(KINDS)('on the %s board', (kind) => {
  test('LEDs, relays, a servo and a strip show what their pins carry', async () => {
    const { five, board, parts, settle } = await scene(kind);
    new five.Leds([13, 'A1']).on();
    new five.Led({ pin: 11, isAnode: true }).brightness(51);
    new five.Led.RGB({ pins: { red: 6, green: 5, blue: 3 }, isAnode: true }).color('#ff0040');
    new five.Relay('A2').close();
    new five.Relay({ pin: 2, type: 'NC' }).open();
    new five.Servo(9).to(37);
    new five.ESC({ pin: 10, device: 'FORWARD_REVERSE' }).throttle(1252);
    const strip = new nodePixel.Strip({ board, gamma: NO_GAMMA, strips: [{ pin: 4, length: 2, color_order: 1 }] });
    strip.pixel(1).color('#102030');
    strip.show();
    await settle(120);
    expect(parts.toJSON()).toEqual([
      { kind: 'led', pins: [13], state: { level: 1 } },
      { kind: 'led', pins: [15], state: { level: 1 } },
      { kind: 'led', pins: [11], state: { level: 0.2 } },
      { kind: 'rgb', pins: [6, 5, 3], state: { red: 1, green: 0, blue: 0.251 } },
      { kind: 'relay', pins: [16], state: { level: 1 } },
      { kind: 'relay', pins: [2], state: { level: 0 } },
      { kind: 'servo', pins: [9], state: { degrees: 37 } },
      { kind: 'motor', pins: [10], state: { speed: -0.5 } },
      { kind: 'strip', pins: [4], state: { pixels: [0, 0x102030] } },
    ]);
  });

  test('a piezo has its pitch, and servos on any pins their angles', async () => {
    const { five, parts, settle } = await scene(kind);
    const [piezo, servos] = [new five.Piezo(3), new five.Servos([2, 5, 9, 14])];
    for (const [hertz, degrees] of [
      [262, 0],
      [440, 37],
      [988, 123],
      [2093, 180],
    ]) {
      piezo.frequency(hertz, 1000);
      servos.to(degrees);
      await settle(100);
      expect(parts.list.map(({ state }) => state)).toEqual([{ hertz }, ...Array(4).fill({ degrees })]);
    }
    piezo.noTone();
    await settle(50);
    expect(parts.find('piezo').state).toEqual({ hertz: 0 });
  });

  test('a motor turns as its driver is told, whichever way the driver is wired', async () => {
    const { five, parts, settle } = await scene(kind);
    const motors = new five.Motors([
      { pins: { pwm: 3, dir: 2, enable: 14 }, invertPWM: true },
      { pins: { pwm: 9, dir: 15, cdir: 16 } },
      { pins: { pwm: 10, dir: 17, brake: 13 } },
      five.Motor.SHIELD_CONFIGS.ADAFRUIT_V1.M1,
    ]);
    const speeds = async () => {
      await settle(80);
      return parts.list.filter((part) => part.kind === 'motor').map(({ state }) => state.speed);
    };
    motors.forward(51);
    expect(await speeds()).toEqual([0.2, 0.2, 0.2, 0.2]);
    motors.reverse(255);
    expect(await speeds()).toEqual([-1, -1, -1, -1]);
    motors[0].disable();
    motors[1].brake();
    motors[2].brake();
    motors[3].stop();
    expect(await speeds()).toEqual([0, 0, 0, 0]);
  });

  test('an LCD shows its text, by six pins or by I²C', async () => {
    const { five, parts, settle } = await scene(kind);
    for (const options of [
      { pins: [7, 8, 9, 10, 11, 12], backlight: 6, rows: 4, cols: 20 },
      { controller: 'PCF8574A' },
      { controller: 'MJKDZ', backlight: { pin: 7, polarity: 1 } },
      { controller: 'JHD1313M1' },
    ]) {
      new five.LCD(options).useChar('heart').cursor(0, 0).print('I :heart: it').cursor(1, 2).print('ok ');
      await settle(10);
    }
    const lines = ['I ▒ it', '  ok'];
    expect(parts.toJSON()).toEqual([
      { kind: 'lcd', pins: [7, 8, 9, 10, 11, 12, 6], state: { lines: [...lines, '', ''] } },
      ...[0x3f, 0x27, 0x3e].map((address) => ({ kind: 'lcd', pins: [], address, state: { lines } })),
    ]);
    for (const part of parts.list) expect(part.look().glyphs.slice(56)).toEqual(five.LCD.Characters.DEFAULT.heart);
  });

  test('shift registers, digits and matrices are decoded from their clocks and the bus', async () => {
    const { five, state, settle } = await scene(kind);
    new five.ShiftRegister({ pins: [2, 3, 4], size: 2 }).send([0x12, 0x34]);
    new five.Led.Digits({ pins: { data: 5, clock: 6, cs: 7 } }).print('3.14 HELP');
    new five.Led.Matrix({ pins: { data: 8, clock: 9, cs: 10 } }).draw(HEART);
    new five.Led.Digits({ controller: 'HT16K33' }).print('12:59');
    await settle(10);
    new five.Led.Matrix({ controller: 'HT16K33', rotation: 3 }).draw(HEART);
    await settle(10);
    expect(state('shiftRegister')).toEqual({ value: 0x1234 });
    expect([state('digits', 5), state('digits', 0x70)]).toEqual([{ text: '3.14 HELP' }, { text: '12:59' }]);
    expect([rowsOf(state('matrix', 8)), rowsOf(state('matrix', 0x71))]).toEqual([HEART, HEART]);
  });

  test('each input reaches its component', async () => {
    const { five, parts, settle } = await scene(kind);
    const buttons = [
      new five.Button(2),
      new five.Button({ pin: 3, isPullup: true }),
      new five.Button({ pin: 4, invert: true }),
    ];
    const [toggle, motion] = [new five.Switch(5), new five.Motion(6)];
    const [knob, stick] = [new five.Sensor('A0'), new five.Joystick({ pins: ['A1', 'A2'] })];
    const [tmp36, tmp102] = [{ controller: 'TMP36', pin: 'A3' }, { controller: 'TMP102' }].map(
      (options) => new five.Thermometer(options),
    );
    const sonar = new five.Proximity({ controller: 'HC-SR04', pin: 7 });
    const switches = () => [...buttons.map(({ isDown }) => isDown), toggle.isClosed, motion.detectedMotion];
    await settle(100);
    expect(switches()).toEqual([false, false, false, false, false]);
    for (const pin of [2, 3, 4, 5, 6]) parts.find('button', pin).set({ pressed: true });
    parts.find('sensor').set({ value: 700 });
    parts.find('joystick').set({ y: -1 });
    parts.find('thermometer', 'A3').set({ celsius: 31 });
    parts.find('thermometer', 0x48).set({ celsius: -5 });
    parts.find('proximity').set({ cm: 42 });
    await settle(200);
    expect(switches()).toEqual([true, true, true, true, true]);
    expect([knob.raw, stick.x, stick.y, tmp36.celsius, tmp102.celsius]).toEqual([700, 0, -1, 31, -5]);
    expect(sonar.cm).toBeCloseTo(42, 0);
    expect(parts.find('joystick').state).toEqual({ x: 0, y: -1 });
  });

  test('a sensor on the bus has one twin, whichever components read it', async () => {
    const { five, parts, settle } = await scene(kind);
    const imu = new five.IMU({ controller: 'MPU6050' });
    new five.Gyro({ controller: 'MPU6050' });
    const air = new five.Multi({ controller: 'BMP180' });
    parts.find('imu').set({ acceleration: { x: 0.5 } });
    parts.find('thermometer').set({ celsius: 31, pressure: 90 });
    await settle(300);
    expect([imu.accelerometer.x, air.thermometer.celsius, air.barometer.pressure]).toEqual([
      0.5,
      31,
      expect.closeTo(90, 1),
    ]);
    expect(parts.toJSON()).toEqual([
      {
        kind: 'imu',
        pins: [],
        address: 0x68,
        state: { acceleration: { x: 0.5, y: 0, z: 1 }, rotation: { x: 0, y: 0, z: 0 } },
      },
      { kind: 'thermometer', pins: [], address: 0x77, state: { celsius: 31, pressure: 90 } },
    ]);
  });

  test("parts on an expander are decoded from the expander's pins", async () => {
    const { five, parts, state, settle } = await scene(kind);
    const on = (options) => new five.Board.Virtual(new five.Expander(options));
    const [mcp, pcf, shift] = [
      'MCP23017',
      'PCF8574A',
      { controller: '74HC595', pins: { data: 2, clock: 3, latch: 4 } },
    ].map(on);
    new five.Led({ pin: 10, board: mcp }).on();
    new five.Led({ pin: 1, board: pcf }).on();
    new five.Led({ pin: 2, board: pcf }).off();
    new five.Led({ pin: 7, board: shift }).on();
    new five.Led({ pin: 15, controller: 'PCA9685', address: 0x41 }).brightness(51);
    new five.Servo({ pin: 0, controller: 'PCA9685' }).to(120);
    const button = new five.Button({ pin: 9, board: mcp });
    parts.find('button').set({ pressed: true });
    await settle(60);
    expect([10, 1, 2, 7, 15].map((pin) => state('led', pin).level)).toEqual([1, 1, 0, 1, 0.2]);
    expect([state('servo', 0x40), state('shiftRegister'), button.isDown]).toEqual([
      { degrees: 120 },
      { value: 128 },
      true,
    ]);
  });
});
