import { describe, expect, onTestFinished, test } from 'vitest';
import { attachBoard, findBoard } from '../../src/attach/attach.ts';
import { flashBoard } from '../../src/attach/flash-board.ts';
import { RED } from '../../src/core/colour.ts';
import { InputError } from '../../src/core/errors.ts';
import { fromLeds, toLeds } from '../../src/parts/leds.ts';
import { testPicture } from '../../src/parts/ws2812/test-picture.ts';
import { pinsWith } from '../../src/rig/profiles/profile.ts';
import { parseRig, shippedRig } from '../../src/rig-file/rig-file.ts';
import { doctor } from '../../src/setup/doctor/doctor.ts';
import { askingWith } from '../../src/setup/first-run.ts';
import { chooseRig } from '../../src/store/saved-rig.ts';
import { createAvrBoard } from '../../src/virtual/avr/avr-board.ts';
import { createModelBoard } from '../../src/virtual/model/model-board.ts';
import { EARLIER_BOARDS } from '../board/link/fixture.ts';
import { builder } from '../setup/builder.ts';
import { answering, during, filledFrame, scratchStore, silentLog, watchedPorts } from '../support/set-up.ts';

const PATH = '/dev/ttyACM0';
const MODELS = ['uno-r4', 'mega', 'leonardo'];

/** The first of `lines` is line 3 of the file. */
const rigFor = (board, ...lines) => parseRig(['version: 1', `board: ${board}`, ...lines].join('\n'), 'my.yaml');
const firmataRig = (...lines) => rigFor('firmata', ...lines);

/** A computer with this virtual board plugged in, which pixelrig takes for a real one. */
function setUp(board) {
  const ports = watchedPorts(board);
  const options = { ports, log: silentLog, store: scratchStore() };
  const run = (work) => during(board.clock, work);
  async function attach(more) {
    const attached = await run(attachBoard({ ...options, ...more, ...askingWith(more.prompts) }));
    onTestFinished(() => run(attached.close()));
    return attached;
  }
  return { ports, options, run, attach };
}

/** Moves the stick and presses the button, and gives the last sample of each. */
async function samplesFrom(board, { connection }) {
  const latest = {};
  connection.listen(({ sample }) => Object.assign(latest, sample && { [sample.type]: sample }));
  board.setStick(100, 900);
  board.setButton(true);
  await board.clock.advance(200);
  return latest;
}
const MOVED = { stick: { x: 100, y: 900 }, button: { pressed: true } };

async function expectPicture(board, { connection, rig: { matrix } }) {
  connection.show(testPicture(matrix), 0.2);
  await board.clock.advance(700);
  const wanted = fromLeds(matrix, toLeds(matrix, testPicture(matrix), 0.2).bytes);
  expect([...board.leds().pixels].map(Boolean)).toEqual([...wanted.pixels].map(Boolean));
}

describe.each(MODELS)('board: firmata on the model of a %s', (model) => {
  test('reads the stick and the button, and again when it is opened a second time', async () => {
    const rig = shippedRig('firmata-stick');
    const board = createModelBoard({ rig, model });
    const { attach, run } = setUp(board);
    await run((await attach({ usingRig: rig })).close());
    const attached = await attach({ usingRig: rig });
    expect(await samplesFrom(board, attached)).toMatchObject(MOVED);
    expect(attached.notices).toEqual([expect.stringMatching(/picture is on the screen.*MAX7219/)]);
  });

  test.each(['max7219', 'ht16k33'])('draws on a %s, and again after a replug', async (kind) => {
    const rig = firmataRig(`matrix: { kind: ${kind}, width: 8, height: 8 }`, 'joystick:', 'button: { pin: A3 }');
    const board = createModelBoard({ rig, model });
    const attached = await setUp(board).attach({ usingRig: rig });
    await expectPicture(board, attached);
    const plugIn = board.inject({ type: 'unplug' });
    await board.clock.advance(300);
    plugIn();
    await board.clock.advance(7000);
    await expectPicture(board, attached);
    expect(await samplesFrom(board, attached)).toMatchObject(MOVED);
    expect(attached.notices).toEqual([]);
  });

  test('with no Firmata it is told which sketch to upload, and is never flashed', async () => {
    const rig = shippedRig('firmata-stick');
    const { attach, run, options, ports } = setUp(createModelBoard({ rig, model, firmware: 'blink' }));
    const sketch = model === 'uno-r4' ? 'ConfigurableFirmata > ConfigurableFirmata.' : 'Firmata > StandardFirmata.';
    await expect(run(flashBoard({ ...options, port: PATH }))).rejects.toThrow(sketch);
    expect(ports.opened).toEqual([]);
    await expect(attach({ usingRig: shippedRig('uno-8x8'), prompts: answering() })).rejects.toThrow(sketch);
  });
});

describe('board: firmata', () => {
  const WITH_PIXELS = ['matrix: { width: 4, height: 4 }', 'joystick:', 'button:'];

  test.each([
    ['a Mega', (rig) => createModelBoard({ rig, model: 'mega' })],
    ['a Leonardo', (rig) => createModelBoard({ rig, model: 'leonardo' })],
    ['the emulated chip', (rig) => createAvrBoard({ rig })],
  ])("lights WS2812s on %s that holds node-pixel's firmware", async (_, create) => {
    const rig = firmataRig(...WITH_PIXELS);
    const board = create(rig);
    const attached = await setUp(board).attach({ usingRig: rig });
    await expectPicture(board, attached);
    expect(await samplesFrom(board, attached)).toMatchObject(MOVED);
  });

  test('finds A0 by its channel, which on a Leonardo is pin 18', async () => {
    const board = createModelBoard({ rig: firmataRig(), model: 'leonardo' });
    const attached = await setUp(board).attach({ usingRig: shippedRig('firmata-stick') });
    board.setPin(18, 100);
    board.setPin(19, 900);
    board.setPin(2, false);
    expect(await samplesFrom(board, attached)).toMatchObject(MOVED);
    const profile = attached.connection.profile();
    expect(pinsWith(profile, 'analog').map((pin) => profile.pins[pin].name)).toEqual('A0 A1 A2 A3 A4 A5'.split(' '));
  });

  test('plays with what it has, and says what is missing and how to get it', async () => {
    const rig = firmataRig(...WITH_PIXELS, 'sensor:', 'buzzer:');
    const board = createModelBoard({ rig, firmware: 'standard' });
    const { attach, run, options } = setUp(board);
    const attached = await attach({ usingRig: rig, prompts: answering() });
    attached.connection.show(filledFrame(rig.matrix, RED), 1);
    expect(await samplesFrom(board, attached)).toMatchObject(MOVED);
    expect(attached.label()).toBe(`Mega on ${PATH}`);
    const said =
      /Mega runs StandardFirmata.ino, which cannot drive WS2812.*no sound.*wave.*node-pixel's sketch.*Uno R3/;
    expect(attached.notices).toEqual([expect.stringMatching(said)]);
    await run(attached.close());
    board.setButton(false);
    const { checks } = await run(doctor(() => findBoard({ ...options, usingRig: rig }), rig, {}));
    const failures = checks.filter(({ ok }) => ok === false).map(({ detail, remedy }) => `${detail} ${remedy}`);
    expect(failures).toEqual([expect.stringMatching(said)]);
  });

  test('with no rig file and nobody to ask, an R4 is left alone and explained', async () => {
    const { attach, ports } = setUp(createModelBoard({ rig: firmataRig(), model: 'uno-r4' }));
    expect((await attach({})).notices).toEqual([expect.stringMatching(/Uno R4.*--port.*ConfigurableFirmata/)]);
    expect(ports.opened).toEqual([]);
  });

  test('with no rig file, the owner of an R4 is led through calibrate to a game', async () => {
    const board = createModelBoard({ rig: shippedRig('firmata-stick'), model: 'uno-r4' });
    const says = [
      [/your rig\?/, true],
      [/How is the rig wired/, 'Exactly'],
    ];
    const attached = await setUp(board).attach({ prompts: builder(board, { says }) });
    expect(await samplesFrom(board, attached)).toMatchObject(MOVED);
    expect(await chooseRig()).toMatchObject({ source: 'saved', rig: { board: 'firmata', matrix: { ledCount: 0 } } });
  });
});

test("node-pixel's sketch lights WS2812s though it was saved under another name", async () => {
  const rig = firmataRig('matrix: { width: 8, height: 8 }');
  const board = createModelBoard({ rig, model: 'mega', firmware: 'node-pixel' });
  const recent = [];
  /** Changes the first letter of the name, which follows the message's id and two bytes of version. */
  function rename(bytes) {
    for (const [place, byte] of bytes.entries()) {
      if (recent.at(-4) === 0xf0 && recent.at(-3) === 0x79) bytes[place] = 'm'.charCodeAt(0);
      recent.push(byte);
    }
  }
  async function open(path) {
    const port = await board.ports.open(path);
    port.stream.prependListener('data', rename);
    return port;
  }
  const attached = await setUp(board).attach({ usingRig: rig, port: PATH, ports: { ...watchedPorts(board), open } });
  attached.connection.show(filledFrame(rig.matrix, RED), 0.1);
  await board.clock.advance(1000);
  expect(attached.connection.board.io.firmware.name).toBe('mode_pixel_firmata.ino');
  expect(board.leds().pixels[0] & RED).toBeGreaterThan(0);
});

describe('a Nano', () => {
  const rig = shippedRig('nano-8x8');

  test.each([createModelBoard, createAvrBoard])('has its stick on A6 and A7: %o', async (create) => {
    const board = create({ rig });
    const attached = await setUp(board).attach({ usingRig: rig, port: PATH });
    expect(await samplesFrom(board, attached)).toMatchObject(MOVED);
  });

  test('is flashed through its old bootloader, where the firmware fits', async () => {
    const { run, options } = setUp(createModelBoard({ rig, firmware: 'blink' }));
    const { baudRate, bytes } = await run(flashBoard({ ...options, usingRig: rig, port: PATH }));
    expect([baudRate, bytes <= 30_720]).toEqual([57_600, true]);
  });

  test('is offered a flash if its firmware cannot read A6', async () => {
    const board = createModelBoard({ rig, firmware: 'pixelrig-1' });
    const attached = await setUp(board).attach({ usingRig: rig, port: PATH, prompts: answering(true) });
    expect(await samplesFrom(board, attached)).toMatchObject(MOVED);
  });
});

describe('an impossible combination is bad input, with its line, cause and remedy', () => {
  const modelled = (options) => (rig) => createModelBoard({ rig, ...options });
  const stock = modelled({ firmware: 'node-pixel' });
  const nanoWithFirmata = () => createModelBoard({ rig: rigFor('nano'), firmware: 'standard' });
  const RGBW = 'matrix: { width: 8, height: 8, colourOrder: GRBW }';

  test.each([
    ['uno', [RGBW], EARLIER_BOARDS.virtual, /line 3: .*earlier pixelrig firmware.*RGBW.*pixelrig flash/],
    ['uno', [RGBW], stock, /line 3: .*node-pixel's own firmware.*RGBW.*pixelrig flash/],
    ['uno', ['matrix: { kind: max7219, width: 8, height: 8 }'], EARLIER_BOARDS.virtual, /line 3: .*max7219.*flash/],
    ['nano', ['button:', 'joystick: { xPin: A6 }'], EARLIER_BOARDS.avr, /line 4: joystick.xPin is A6.*pixelrig flash/],
    ['nano', ['inputs:', '  dial: { kind: analog, pin: A7 }'], stock, /line 4: inputs.dial.pin is A7.*pixelrig flash/],
    ['firmata', [RGBW], stock, /line 3: .*RGBW.*Use an Uno R3 or a Nano/],
    ['firmata', ['matrix: { width: 8, height: 8, pin: D40 }'], stock, /line 3: .*past D31/],
    ['firmata', ['button: { pin: D40 }'], modelled({ model: 'uno-r4' }), /line 3: button.pin is D40.*D2 to D13 or A0/],
    ['firmata', ['joystick:', 'button: { pin: D14 }'], modelled({ model: 'uno-r4' }), /line 4: .*same pin as .*A0/],
    ['firmata', ['button: { pin: A6 }'], nanoWithFirmata, /line 3: button.pin is A6, .*analog input only.*A0 to A5\./],
    [
      'firmata',
      ['joystick: { xPin: A6 }', 'inputs:', '  fire: { kind: button, pin: A7 }'],
      nanoWithFirmata,
      /^my.yaml, line 5: inputs.fire.pin is A7, .*analog input only/,
    ],
    [
      'firmata',
      ['matrix: { kind: ht16k33, width: 8, height: 8 }', 'button:'],
      modelled({ model: 'leonardo' }),
      /line 4: button.pin is D2, .*same pin as matrix's SDA. Move it/,
    ],
  ])('%s with %j', async (id, lines, create, message) => {
    const rig = rigFor(id, ...lines);
    const { attach, ports } = setUp(create(rig));
    const error = await attach({ usingRig: rig, port: PATH }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
    expect(ports.stillOpen()).toEqual([]);
  });

  test("a button on a Nano's A6", () => {
    expect(() => rigFor('nano', 'button: { pin: A6 }')).toThrow(/line 3: .*A6 and A7 are analog inputs only/);
  });

  test('flashing a rig that says board: firmata', async () => {
    const { run, options } = setUp(createModelBoard({ rig: firmataRig() }));
    await expect(run(flashBoard({ ...options, usingRig: firmataRig('button:') }))).rejects.toThrow(/line 2: .*never/);
  });
});
