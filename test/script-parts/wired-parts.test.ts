import { expect, test } from 'vitest';
import { DISTANCE_CURVES, TEMPERATURE_CURVES } from '../../src/parts/accessories/input-twins.ts';
import { printChanges } from '../../src/script-parts/print-changes.ts';
import { rigOf } from '../board/link/fixture.ts';
import { scene } from './scene.ts';

const named = ({ list }) => list.map(({ kind, name, place }) => `${kind}: ${name} on ${place}`);

test('pins that are used with no component get a part, until a component takes them', async () => {
  const { five, board, parts, pass } = await scene();
  const readings = [];
  board.pinMode(2, five.Pin.INPUT).analogRead(1, (value) => readings.push(value));
  board.digitalWrite(13, 1).pinMode(9, five.Pin.SERVO);
  new five.Pin(14);
  new five.Light('A2');
  new five.Button({ pin: 2, isPullup: true });
  parts.find('sensor', 'A1').set({ value: 321 });
  await pass(60);
  expect(named(parts)).toEqual([
    'sensor: Analog input on A1',
    'led: Output on D13',
    'servo: Servo on D9',
    'led: Pin on A0',
    'sensor: Light on A2',
    'button: Button on D2',
  ]);
  expect([readings.at(-1), parts.find('led', 13).state]).toEqual([321, { level: 1 }]);
});

test('any other I²C chip is a bank of registers, which is named once', async () => {
  const { five, parts, told, pass } = await scene();
  const pad = new five.Touchpad({ controller: 'MPR121' });
  new five.Multi({ controller: 'MPL115A2' });
  const pressed = [];
  pad.on('press', ({ which }) => pressed.push(...which));
  await pass(500);
  parts.find('i2c', 0x5a).set({ registers: { 0: 0b100 } });
  await pass(100);
  expect(pressed).toHaveLength(1);
  expect(parts.find('i2c', 0x5a).state.registers[0x5e]).toBe(0xcc);
  expect(told).toEqual([
    'Keypad MPR121 on I²C 0x5A has no twin, so a plain bank of registers stands in for it.',
    'Barometer MPL115A2 on I²C 0x60 has no twin, so a plain bank of registers stands in for it.',
  ]);
});

test('a part with no twin is named, and its pins are shown', async () => {
  const { five, parts, told, pass } = await scene();
  function Laser(options) {
    five.Board.Component.call(this, five.Board.Options(options));
    this.io.digitalWrite(this.pins[1], 1);
  }
  new Laser({ pins: [4, 5] });
  await pass(30);
  expect(parts.toJSON()).toEqual([{ kind: 'unknown', pins: [4, 5], state: { levels: [0, 1] } }]);
  expect(told).toEqual(['Laser on D4 D5 has no twin, so only its pins are shown.']);
});

test("a script's own subclass is wired as what it extends, and two components on one pin share a twin", async () => {
  const { five, parts } = await scene();
  class Button extends five.Led {}
  new Button(13);
  new five.Sensor('A0');
  new five.Sensor(0);
  expect(named(parts)).toEqual(['led: Button on D13', 'sensor: Sensor on A0']);
  expect(parts.find('sensor', 0)).toBe(parts.find('sensor', 14));
});

test("a user's own twin keeps its address and its pin, and is listed if it has a kind and a state", async () => {
  const { five, parts, told, pass } = await scene();
  parts.wire((breadboard) => {
    breadboard.joinI2c(0x48, { write() {}, read: () => 0x10 });
    const state = { value: 0 };
    return { kind: 'fake', state, set: (change) => Object.assign(state, change) };
  });
  parts.wire((breadboard) => breadboard.driveAnalog(14, () => 77));
  const [thermometer, knob] = [new five.Thermometer({ controller: 'TMP102' }), new five.Sensor('A0')];
  await pass(100);
  expect([thermometer.celsius, knob.raw, told]).toEqual([16.1, 77, []]);
  parts.find('fake').set({ value: 70_000 });
  expect(parts.toJSON()).toEqual([{ kind: 'fake', pins: [], address: 0x48, state: { value: 70_000 } }]);
});

test('every analog thermometer and distance sensor reads what it is set to', async () => {
  const { five, board, parts, pass } = await scene();
  board.io.setMaxListeners(0);
  for (const controller of Object.keys(TEMPERATURE_CURVES)) {
    const thermometer = new five.Thermometer({ controller, pin: 'A0' });
    parts.find('thermometer').set({ celsius: 37 });
    await pass(60);
    expect([controller, thermometer.celsius]).toEqual([controller, 37]);
    parts.clear();
  }
  for (const controller of Object.keys(DISTANCE_CURVES)) {
    const sensor = new five.Proximity({ controller, pin: 'A0' });
    const cm = controller === 'GP2Y0A710K0F' ? 200 : 25;
    parts.find('proximity').set({ cm });
    await pass(60);
    expect([controller, sensor.cm / cm]).toEqual([controller, expect.closeTo(1, 1)]);
    parts.clear();
  }
});

test("a trace moves a script's Proximity and Joystick", async () => {
  const { five, virtual, state } = await scene();
  new five.Proximity({ controller: 'HCSR04', pin: 7 });
  new five.Joystick({ pins: ['A0', 'A1'] });
  virtual.setDistance(12);
  virtual.setStick(1023, 512);
  expect([state('proximity'), state('joystick')]).toEqual([{ cm: 12 }, { x: 1, y: 0 }]);
});

test("the rig's own parts are listed, and a component that is refused its pin changes none of them", async () => {
  const { five, parts, virtual } = await scene('virtual', rigOf(8, 8));
  expect(() => new five.Button(2)).toThrow('D2 is in use');
  expect(parts.list.map(({ kind }) => kind)).toEqual(['matrix', 'joystick', 'button', 'proximity', 'piezo']);
  parts.find('joystick').set({ x: -0.5, y: 1 });
  virtual.setButton(true);
  expect([parts.find('joystick').state, parts.find('button').state]).toEqual([{ x: -0.5, y: 1 }, { pressed: true }]);
});

test('a wrong search or a wrong value is refused with what would be right', async () => {
  const { five, parts } = await scene();
  expect(() => parts.find('led')).toThrow('The script has made no component yet.');
  new five.Leds([12, 13]);
  new five.Sensor('A0');
  new five.Button(2);
  expect(() => parts.find('led')).toThrow('There are several: led on D12 and led on D13.');
  expect(() => parts.find('led', 9)).toThrow(/is wired to 9\. The parts are led on D12, /);
  expect(() => parts.find('led', 13).set({ level: 1 })).toThrow('The led on D13 is no input');
  expect(() => parts.find('sensor').set({ value: 1024 })).toThrow(
    'sensor.value cannot be 1024. Give a number from 0 to 1023.',
  );
  expect(() => parts.find('sensor').set({ level: 1 })).toThrow('sensor has no level. Give value.');
  expect(() => parts.find('sensor').set(5)).toThrow('Give an object with value.');
  expect(() => parts.find('button').set({ pressed: 'yes' })).toThrow('Give true or false.');
});

test('the terminal gets a line for each change, and four a second for a part that never holds still', async () => {
  const { five, parts, pass } = await scene();
  const lines = [];
  const stop = printChanges(parts, (line) => lines.push(line.trim()));
  const [lamp, dimmer] = [new five.Led(13), new five.Led(11)];
  lamp.blink(500);
  for (let value = 1; value <= 110; value++) {
    dimmer.brightness(value);
    await pass(10);
  }
  stop();
  expect(lines.filter((line) => line.includes('D13'))).toEqual([
    '0.04 s  Led on D13: off',
    '0.54 s  Led on D13: on',
    '1.04 s  Led on D13: off',
  ]);
  expect(lines.filter((line) => line.includes('D11'))).toHaveLength(5);
  expect(lines.at(-1)).toBe('1.10 s  Led on D11: 43%');
});

test('the terminal gets the picture of a matrix, and the registers that have changed', async () => {
  const { five, board, parts, pass } = await scene();
  const lines = [];
  printChanges(parts, (line) => lines.push(line.slice(11)));
  board.i2cConfig().i2cWrite(0x50, [1, 0xaa]);
  await pass(100);
  board.i2cWrite(0x50, [2, 0xbb]);
  await pass(100);
  expect(lines.splice(0)).toEqual(['A chip on I²C 0x50: 0x01=0xAA', 'A chip on I²C 0x50: 0x02=0xBB']);
  new five.Led.Matrix({ pins: { data: 2, clock: 3, cs: 4 } }).row(0, 0, 0b11000001);
  await pass(300);
  expect(lines.slice(-9, -6)).toEqual([
    'Led.Matrix on D2 D3 D4: 3 of 64 lit, #ff0000',
    '# # . . . . . #',
    '. . . . . . . .',
  ]);
});

test('the twins come back after the board is unplugged', async () => {
  const { five, virtual, parts, state, pass } = await scene();
  const air = new five.Multi({ controller: 'SHT31D' });
  new five.Led(13).on();
  await pass(100);
  const plugIn = virtual.inject({ type: 'unplug' });
  expect(state('led')).toEqual({ level: 0 });
  parts.find('thermometer').set({ celsius: 5 });
  plugIn();
  await pass(4000);
  expect([state('led'), air.thermometer.celsius]).toEqual([{ level: 1 }, expect.closeTo(5, 1)]);
});
