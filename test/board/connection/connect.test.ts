import { describe, expect, test } from 'vitest';
import { connect } from '../../../src/board/connection/connect.ts';
import { describePort } from '../../../src/board/ports/find.ts';
import { EMULATOR_TIMEOUT_FACTOR } from '../../../src/board/ports/tcp-port.ts';
import { BLUE, RED, WHITE } from '../../../src/core/colour.ts';
import { sleep } from '../../../src/core/time.ts';
import { toLeds } from '../../../src/parts/leds.ts';
import { shippedRig } from '../../../src/rig-file/rig-file.ts';
import { createModelBoard } from '../../../src/virtual/model/model-board.ts';
import { filledFrame, silentLog, watchedPorts } from '../../support/set-up.ts';

const PATH = '/dev/ttyACM0';

function setUp({ faults = [], firmware = undefined, rig = shippedRig('uno-8x8') } = {}) {
  const board = createModelBoard({ rig, firmware });
  const mends = faults.map((fault) => board.inject(fault));
  const ports = watchedPorts(board);
  const { clock } = board;
  const dial = () =>
    clock.until(describePort(ports, PATH).then((port) => connect(ports, port, { rig, log: silentLog })));
  return { board, clock, ports, rig, mends, dial };
}

async function connected(options) {
  const { dial, ...parts } = setUp(options);
  const { board, clock, rig } = parts;
  const connection = await dial();
  const events = [];
  connection.listen((event) => events.push(event));
  const all = (type) => events.filter((event) => event.type === type);
  const next = (type) =>
    clock.until(
      new Promise((resolve) => {
        const stop = connection.listen((event) => {
          if (event.type !== type) return;
          stop();
          resolve(event);
        });
      }),
    );
  const expected = (colour, brightness = 0.05) =>
    toLeds(connection.matrix(), filledFrame(rig.matrix, colour), brightness).bytes;
  const show = (colour, brightness = 0.05) => connection.show(filledFrame(rig.matrix, colour), brightness);
  async function expectToShow(colour) {
    show(colour);
    await clock.advance(500);
    expect(board.ledBytes()).toEqual(expected(colour));
  }
  const notices = () => all('notice').map(({ text }) => text);
  return { ...parts, connection, events, all, next, show, expected, expectToShow, notices };
}

describe('the first handshake', () => {
  test('unanswered, it is tried again, on a port that we have not left locked', async () => {
    const { ports, expectToShow } = await connected({ faults: [{ type: 'unanswered-handshake' }] });
    expect(ports.paths()).toEqual([PATH, PATH]);
    await expectToShow(RED);
  });

  test('stale samples and junk before the version reply move nothing', async () => {
    const { all, expectToShow } = await connected({ faults: [{ type: 'junk-before-version' }] });
    await expectToShow(RED);
    const sticks = all('sample').filter(({ sample }) => sample.type === 'stick');
    expect(sticks.length).toBeGreaterThan(0);
    for (const { sample } of sticks) expect(Math.hypot(sample.x - 512, sample.y - 512)).toBeLessThan(5);
  });

  test.each([
    ['blink', 'silence'],
    ['standard', 'other-firmata'],
  ])('a board with %s is refused, and its port left free', async (firmware, found) => {
    const { dial, ports } = setUp({ firmware });
    await expect(dial()).rejects.toMatchObject({ found });
    expect(ports.stillOpen()).toEqual([]);
  });

  test('an emulator that says nothing is given up within 22 s, and has 13 s for its last try', async () => {
    const { dial, ports, clock } = setUp({ firmware: 'blink' });
    const { open } = ports;
    let openedMs = 0;
    ports.open = async (path) => {
      openedMs = clock.now();
      return Object.assign(await open(path), { timeoutFactor: EMULATOR_TIMEOUT_FACTOR });
    };
    await expect(dial()).rejects.toMatchObject({ found: 'silence' });
    expect(clock.now()).toBeLessThan(22_000);
    expect(clock.now() - openedMs).toBeGreaterThan(13_000);
  });

  test('unplugged in the middle of it, the board is waited for under any name', async () => {
    const { dial, clock, mends } = setUp({ faults: [{ type: 'unplug', when: 'mid-handshake', returnsAs: 'COM7' }] });
    clock.after(5000, mends[0]);
    expect((await dial()).info().path).toBe('COM7');
  });

  test('unplugged in the middle of it for good, that is what is reported', async () => {
    const { dial } = setUp({ faults: [{ type: 'unplug', when: 'mid-handshake' }] });
    await expect(dial()).rejects.toMatchObject({ found: 'unplugged' });
  });
});

describe('an unplug', () => {
  test('20 of them, with the port renamed: the picture and the tone come back, and nothing piles up', async () => {
    const { board, clock, ports, connection, all, next, show, expected } = await connected();
    const processListeners = () => process.eventNames().map((name) => process.listenerCount(name));
    const before = processListeners();
    show(RED);
    connection.tone(440);
    for (let count = 1; count <= 20; count++) {
      const plugIn = board.inject({ type: 'unplug', returnsAs: `/dev/ttyACM${count}` });
      await clock.advance(700);
      expect(connection.info()).toBeUndefined();
      expect(board.hertz()).toBe(0);
      plugIn();
      expect((await next('ready')).info.path).toBe(`/dev/ttyACM${count}`);
      await clock.advance(100);
      expect(board.ledBytes()).toEqual(expected(RED));
      expect(board.hertz()).toBeCloseTo(440, -1);
      expect(connection.stats().frames).toBeGreaterThanOrEqual(count);
    }
    expect(all('lost').map(({ cause }) => cause)).toEqual(Array(20).fill('unplugged'));
    expect(all('notice')).toEqual([]);
    expect(ports.stillOpen()).toHaveLength(1);
    expect(processListeners()).toEqual(before);
  });

  test('in mid-frame: the newest frame is shown whole on the return', async () => {
    const { board, clock, next, show, expected } = await connected();
    const plugIn = board.inject({ type: 'unplug', when: 'mid-frame' });
    show(RED);
    await next('lost');
    show(BLUE);
    plugIn();
    await next('ready');
    await clock.advance(100);
    expect(board.ledBytes()).toEqual(expected(BLUE));
  });

  test('in the middle of the handshake after an unplug', async () => {
    const { board, clock, all, next, expectToShow } = await connected();
    const plugIn = board.inject({ type: 'unplug' });
    const plugInAgain = board.inject({ type: 'unplug', when: 'mid-handshake', returnsAs: 'COM9' });
    clock.after(500, plugIn);
    clock.after(5000, plugInAgain);
    expect((await next('ready')).info.path).toBe('COM9');
    expect(all('lost')).toHaveLength(1);
    await expectToShow(RED);
  });

  test('another Uno is never opened, even under the name that the board had', async () => {
    const { board, clock, ports, next } = await connected({ faults: [{ type: 'two-unos' }, { type: 'other-ports' }] });
    const plugIn = board.inject({ type: 'unplug', returnsAs: '/dev/ttyACM1' });
    board.inject({ type: 'two-unos', path: PATH });
    clock.after(3000, plugIn);
    await next('ready');
    expect(ports.paths()).toEqual([PATH, '/dev/ttyACM1']);
  });

  describe('of a clone, which has no serial number', () => {
    const printer = { path: '/dev/ttyUSB5', vendorId: '1a86', productId: '7523' };
    const plugInPrinter = ({ ports, board }) => {
      ports.list = async () => [printer, ...(await board.ports.list())];
    };

    test('a printer that was plugged in during the game is not taken for it', async () => {
      const parts = await connected({ faults: [{ type: 'bridge-chip' }] });
      plugInPrinter(parts);
      await parts.clock.advance(3000);
      parts.clock.after(3000, parts.board.inject({ type: 'unplug', returnsAs: '/dev/ttyUSB1' }));
      expect((await parts.next('ready')).info.path).toBe('/dev/ttyUSB1');
      expect(parts.notices()).toEqual([]);
    });

    test('if both turn up at once, neither is opened', async () => {
      const parts = await connected({ faults: [{ type: 'bridge-chip' }] });
      const plugIn = parts.board.inject({ type: 'unplug' });
      await parts.clock.advance(1000);
      plugIn();
      plugInPrinter(parts);
      await parts.clock.advance(5000);
      expect(parts.ports.paths()).toEqual([PATH]);
      expect(parts.notices()).toEqual([expect.stringContaining('look the same')]);
    });
  });

  test('with no udevadm, the board is looked for under its own name', async () => {
    const { board, clock, next } = await connected({ faults: [{ type: 'no-udevadm' }] });
    clock.after(1000, board.inject({ type: 'unplug' }));
    expect((await next('ready')).info.path).toBe(PATH);
  });

  test('a port that comes back busy is waited for, and explained once', async () => {
    const { board, clock, next, notices } = await connected();
    clock.after(500, board.inject({ type: 'unplug' }));
    clock.after(8000, board.inject({ type: 'busy' }));
    await next('ready');
    expect(notices()).toEqual([expect.stringContaining('is in use')]);
  });

  test('a port that is forbidden for its first moment is not worth a word', async () => {
    const { board, clock, next, notices } = await connected();
    clock.after(500, board.inject({ type: 'unplug' }));
    clock.after(900, board.inject({ type: 'forbidden' }));
    await next('ready');
    expect(notices()).toEqual([]);
  });
});

describe('a reset with no unplug', () => {
  test.each(['pixelrig', 'node-pixel'])('%s firmware is taken up again with no second restart', async (firmware) => {
    const { board, clock, ports, next, expected, expectToShow } = await connected({ firmware });
    const listeners = () =>
      ports.opened[0].stream.eventNames().map((name) => ports.opened[0].stream.listenerCount(name));
    await expectToShow(RED);
    const before = listeners();
    for (let count = 0; count < 3; count++) {
      board.inject({ type: 'reset' });
      await next('ready');
      await clock.advance(4000);
      expect(board.ledBytes()).toEqual(expected(RED));
    }
    expect(ports.paths()).toEqual([PATH]);
    expect(listeners()).toEqual(before);
  });

  test('pressing the button, however often, dims nothing', async () => {
    const { board, clock, rig, connection, next, show, notices } = await connected();
    show(WHITE, 1);
    for (let count = 0; count < 4; count++) {
      await clock.advance(4000);
      board.inject({ type: 'reset' });
      await next('ready');
    }
    expect(connection.matrix()).toEqual(rig.matrix);
    expect(notices()).toEqual([]);
  });
});

describe('play can resume within 1 s of the board’s being ready', () => {
  /** How long a board takes from a reset to its first word, when it is left alone. */
  async function bootMs() {
    const { board, clock } = setUp();
    const { stream } = await board.ports.open(PATH);
    await clock.until(new Promise((resolve) => stream.once('data', resolve)));
    return clock.now();
  }

  test.each([
    ['an unplug', { type: 'unplug' }, []],
    ['a reset', { type: 'reset' }, []],
    ['an unplug, on a driver that garbles', { type: 'unplug' }, [{ type: 'baud-garbled' }]],
  ])('after %s', async (_, fault, faults) => {
    const { board, clock, next, expectToShow } = await connected({ faults });
    await expectToShow(RED);
    const mend = board.inject(fault);
    if (fault.type === 'unplug') await clock.advance(1010).then(mend);
    const poweredMs = clock.now();
    await next('ready');
    await next('shown');
    expect(clock.now() - poweredMs - (await bootMs())).toBeLessThan(1000);
  });
});

describe('the baud rate', () => {
  test.each(['baud-refused', 'baud-garbled'])('%s from the start: a lower rate shows exact frames', async (type) => {
    const { connection, expectToShow } = await connected({ faults: [{ type }] });
    expect(connection.info().baudRate).toBe(115_200);
    await expectToShow(RED);
  });

  test.each([1, 0.2, 0.02])('a share of %d garbled in mid-game lowers it, and says so', async (share) => {
    const { board, clock, connection, next, notices, show, expectToShow } = await connected();
    board.inject({ type: 'baud-garbled', above: 115_200, share });
    for (let tick = 0; tick < 600; tick++) await clock.advance(50).then(() => show(tick % 2 ? RED : BLUE));
    expect(connection.info().baudRate).toBe(115_200);
    expect(notices().at(-1)).toContain('115,200 baud');
    expect(connection.matrix().budgetMilliamps).toBe(350);
    await expectToShow(WHITE);

    clock.after(500, board.inject({ type: 'unplug' }));
    expect((await next('ready')).info.baudRate).toBe(115_200);
  });
});

describe('resets on bright frames', () => {
  const weak = { rig: shippedRig(), faults: [{ type: 'brown-out', aboveMilliamps: 320 }] };

  test('lower the brightness until the frame holds, and say why', async () => {
    const { board, clock, connection, all, show, expected, notices } = await connected(weak);
    show(WHITE, 1);
    await clock.advance(20_000);
    expect(all('lost')).toHaveLength(2);
    expect(connection.stats().milliamps).toBeLessThanOrEqual(320);
    expect(board.ledBytes()).toEqual(expected(WHITE, 1));
    expect(Math.min(...board.ledBytes())).toBeGreaterThan(0);
    expect(notices()).toEqual([expect.stringMatching(/Bright frames reset the board.*supply/)]);
  });

  test('are seen for what they are when they are brief flashes, a minute apart', async () => {
    const { clock, all, show, notices } = await connected(weak);
    for (let flash = 0; flash < 3; flash++) {
      show(WHITE, 1);
      await clock.advance(100);
      show(BLUE, 0.01);
      await clock.advance(60_000);
    }
    expect(all('lost')).toHaveLength(2);
    expect(notices()).toHaveLength(1);
  });

  test('that no dimming can stop are reported as such', async () => {
    const { clock, show, notices } = await connected({ ...weak, faults: [{ type: 'brown-out', aboveMilliamps: 270 }] });
    show(WHITE, 1);
    await clock.advance(10_000);
    expect(notices()).toContainEqual(expect.stringContaining('even on dim frames'));
  });
});

describe('closing', () => {
  test('darkens and silences the rig, and frees the port', async () => {
    const { board, clock, ports, connection, expectToShow } = await connected();
    connection.tone(440);
    await expectToShow(RED);
    await clock.until(connection.close());
    expect([Math.max(...board.ledBytes()), board.hertz(), ports.stillOpen()]).toEqual([0, 0, []]);
  });

  test.each([
    ['unplug', 100],
    ['unplug', 700],
    ['reset', 500],
    ['reset', 1100],
  ])('after an %s, %d ms into the recovery, is quick and final', async (type, afterMs) => {
    const { board, clock, ports, connection, events } = await connected();
    clock.after(400, board.inject({ type }));
    await clock.until(sleep(clock, afterMs));
    await clock.until(connection.close(), 1500);
    const [opens, heard] = [ports.opened.length, events.length];
    await clock.advance(10_000);
    expect([ports.opened.length, events.length, ports.stillOpen()]).toEqual([opens, heard, []]);
  });
});
