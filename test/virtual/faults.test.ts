import { describe, expect, test, vi } from 'vitest';
import { encodeRequest } from '../../src/protocol/requests.ts';
import { shippedRig } from '../../src/rig-file/rig-file.ts';
import {
  BOARDS,
  bootedHost,
  bytesOf,
  hex,
  openHost,
  PATH,
  picture,
  sessionHost,
  startSession,
  whole,
  wiringOf,
} from './fixture.ts';

const RIG = shippedRig('uno-8x8');
const DARK = new Uint8Array(192);
const POLL = { type: 'poll', hertz: 0 } as const;

describe.each(BOARDS)('on the $kind board', ({ create }) => {
  const paths = async (board) => (await board.ports.list()).map(({ path }) => path);

  test('a port is locked while it is open, and close lets its last bytes leave', async () => {
    const { board, port, write } = await sessionHost(create);
    await expect(board.ports.open(PATH)).rejects.toThrow('Cannot lock port');
    write(encodeRequest(whole(picture(64)), 1));
    await board.clock.until(port.close());
    await board.clock.advance(5);
    expect(board.ledBytes()).toEqual(picture(64));
    await expect(board.ports.open(PATH)).resolves.toMatchObject({ path: PATH });
  });

  test('unplug: the port closes and the rig goes dead, until it comes back under a new name', async () => {
    const host = await sessionHost(create);
    const { board } = host;
    await host.ask(whole(picture(64), 440));
    await host.say('', 20);
    const closed = vi.fn();
    host.port.stream.on('close', closed);

    const plugIn = board.inject({ type: 'unplug', returnsAs: '/dev/ttyACM1' });
    await host.say('f9', 100);
    expect(closed).toHaveBeenCalledOnce();
    expect([board.ledBytes(), board.hertz(), await paths(board)]).toEqual([DARK, 0, []]);

    plugIn();
    expect(await paths(board)).toEqual(['/dev/ttyACM1']);
    await expect(board.ports.open(PATH)).rejects.toThrow('No such file or directory, cannot open /dev/ttyACM0');
    const again = await openHost(board, '/dev/ttyACM1');
    await host.port.close();
    await again.booted();
    expect(await again.say('f9')).toBe('f9 02 05');
  });

  test.each([
    ['a CH340 gets a new name and instance id', true, ['COM3', '5&2D4F5A1B&0&1', 'COM4', '5&2D4F5A1B&0&2']],
    ['a genuine Uno keeps its own', false, ['COM3', 'VIRTUAL0001', 'COM3', 'VIRTUAL0001']],
  ])('windows: in another socket %s', async (_what, isClone, expected) => {
    const board = create({ rig: RIG });
    board.inject({ type: 'windows' });
    if (isClone) board.inject({ type: 'bridge-chip' });
    const [before] = await board.ports.list();
    board.inject({ type: 'unplug', otherSocket: true })();
    const [after] = await board.ports.list();
    expect([before.path, before.serialNumber, after.path, after.serialNumber]).toEqual(expected);
  });

  test('noisy-line: about its share of the bytes is spoilt, even at the starting rate', async () => {
    const host = await bootedHost(create);
    host.board.inject({ type: 'noisy-line', direction: 'to-host' });
    const heard = (await host.say('f9'.repeat(20), 20)).split(' ');
    for (let round = 1; round < 20; round++) heard.push(...(await host.say('f9'.repeat(20), 20)).split(' '));
    const spoilt = heard.filter((byte, place) => byte !== ['f9', '02', '05'][place % 3]);
    expect(heard).toHaveLength(1200);
    expect(spoilt.length / heard.length).toBeCloseTo(0.03, 1.7);
  });

  test('slow-bridge: at 1,000,000 baud bytes pass at 63,000 a second, not 100,000', async () => {
    const host = await sessionHost(create, RIG, 1_000_000);
    const message = encodeRequest(whole(picture(64)), 1);
    await host.exchange(message);
    const { tookMs } = host;
    host.board.inject({ type: 'slow-bridge' });
    expect((await host.exchange(message))?.type).toBe('done');
    expect(host.tookMs - tookMs).toBeCloseTo((message.length + 22) * (1 / 63 - 1 / 100), 0.7);
  });

  test('silent-clone: the bootloader answers, and the sketch never does', async () => {
    const board = create({ rig: RIG });
    board.inject({ type: 'silent-clone' });
    const host = await openHost(board);
    await host.port.setBaudRate(115_200);
    await board.clock.advance(500);
    expect(await host.say('75 20')).toBe('14 1e 95 0f 10');
    await host.port.setBaudRate(57_600);
    expect((await host.say('', 2000)) + (await host.say('f9'))).toBe('');
  });

  test('a sketch that prints is text at its own rate, and noise at another', async () => {
    const host = await openHost(create({ rig: RIG, firmware: 'print-9600' }));
    const noise = await host.say('', 2000);
    await host.port.setBaudRate(9600);
    expect(bytesOf(await host.say('', 250)).toString()).toMatch(/^(Sensor value: \d+\r\n)+$/);
    expect(bytesOf(noise).toString('latin1')).toMatch(/^[^S]{50,}$/);
  });

  test('unplug in mid-frame: polls pass, and the frame is never shown', async () => {
    const host = await sessionHost(create);
    const shown = vi.fn();
    host.board.listen(shown);
    host.board.inject({ type: 'unplug', when: 'mid-frame' });
    expect((await host.ask(POLL))?.type).toBe('done');
    expect(await host.ask(whole(picture(64)))).toBeUndefined();
    expect([host.port.stream.destroyed, shown.mock.calls]).toEqual([true, []]);
  });

  test('unplug in mid-handshake: the board has just begun to answer', async () => {
    const board = create({ rig: RIG });
    board.inject({ type: 'unplug', when: 'mid-handshake' });
    const host = await openHost(board);
    await host.booted();
    expect(host.heard()).toMatch(/^f9( 02( 05)?)?$/);
    expect(await paths(board)).toEqual([]);
  });

  test('a fault that is mended before it strikes never does', async () => {
    const host = await sessionHost(create);
    host.board.inject({ type: 'unplug', when: 'mid-frame', returnsAs: '/dev/ttyACM1' })();
    host.board.inject({ type: 'drop-byte', direction: 'to-board', index: 3 })();
    expect((await host.ask(whole(picture(64))))?.type).toBe('done');
    expect(await paths(host.board)).toEqual([PATH]);
  });

  test('reset: the LEDs hold, the buzzer stops, and the firmware starts again at 57,600 baud', async () => {
    const host = await sessionHost(create);
    await host.ask(whole(picture(64), 440));
    await host.say('', 20);
    host.board.inject({ type: 'reset' });
    expect([host.board.ledBytes(), host.board.hertz()]).toEqual([picture(64), 0]);
    await host.port.setBaudRate(57_600);
    await host.booted();
    expect(await host.ask(POLL)).toEqual({ type: 'noSession' });
  });

  test('brown-out: a dim frame is shown, and a bright one resets the board', async () => {
    const host = await sessionHost(create);
    host.board.inject({ type: 'brown-out', aboveMilliamps: 200 });
    const grey = (level: number) => new Uint8Array(192).fill(level);
    expect((await host.ask(whole(grey(12))))?.type).toBe('done');
    expect(await host.ask(whole(grey(13)), 30)).toBeUndefined();
    expect(host.board.ledBytes()).toEqual(DARK);
    await host.port.setBaudRate(57_600);
    expect(await host.say('', 100)).toMatch(/^f9 02 05 f0 79/);
  });

  test('unanswered-handshake: the first opening is mute, and the second is not', async () => {
    const board = create({ rig: RIG });
    board.inject({ type: 'unanswered-handshake' });
    const first = await openHost(board);
    await first.booted();
    expect(first.heard() + (await first.say('f9'))).toBe('');
    await board.clock.until(first.port.close());
    const second = await openHost(board);
    await second.booted();
    expect(second.heard()).toMatch(/^f9 02 05/);
  });

  test('junk-before-version: stale samples come first', async () => {
    const board = create({ rig: RIG });
    board.inject({ type: 'junk-before-version' });
    const host = await openHost(board);
    await host.booted();
    expect(host.heard()).toMatch(/^e0 7f 07 .* f9 02 05 f0 79/);
  });

  test('other-ports and two-unos: they are listed first, lock, and never answer', async () => {
    const board = create({ rig: RIG });
    board.inject({ type: 'other-ports' });
    board.inject({ type: 'two-unos' });
    const listed = await board.ports.list();
    expect(listed.map(({ path, productId }) => [path, productId])).toEqual([
      ['COM1', undefined],
      ['/dev/ttyS0', undefined],
      ['/dev/tty.Bluetooth-Incoming-Port', undefined],
      ['/dev/ttyACM9', '0043'],
      [PATH, '0043'],
    ]);
    expect(listed[3].serialNumber).not.toBe(listed[4].serialNumber);
    const host = await openHost(board, '/dev/ttyACM9');
    expect(await host.say('f9', 5000)).toBe('');
    await expect(board.ports.open('/dev/ttyACM9')).rejects.toThrow('Cannot lock port');
  });

  test('no-udevadm: listing fails, and opening by name works', async () => {
    const board = create({ rig: RIG });
    board.inject({ type: 'no-udevadm' });
    await expect(board.ports.list()).rejects.toThrow('spawn udevadm ENOENT');
    await expect(board.ports.open(PATH)).resolves.toMatchObject({ path: PATH });
  });

  test.each([
    [{ type: 'busy' }, 'Device or resource busy'],
    [{ type: 'busy', text: 'Opening COM3: Access denied' }, 'Access denied'],
    [{ type: 'forbidden' }, 'Permission denied'],
  ] as const)('%o: the port does not open until that is mended', async (fault, text) => {
    const board = create({ rig: RIG });
    const mend = board.inject(fault);
    await expect(board.ports.open(PATH)).rejects.toThrow(text);
    mend();
    await expect(board.ports.open(PATH)).resolves.toMatchObject({ path: PATH });
  });

  test.each([
    ['bridge-chip', '1a86', '7523'],
    ['uno-r4', '2341', '0069'],
  ] as const)('%s: the board is listed as %s:%s', async (type, vendorId, productId) => {
    const board = create({ rig: RIG });
    board.inject({ type });
    expect(await board.ports.list()).toMatchObject([{ path: PATH, vendorId, productId }]);
  });

  test('a host at the wrong rate hears noise', async () => {
    const host = await openHost(create({ rig: RIG }));
    await host.port.setBaudRate(115_200);
    await host.booted();
    expect(host.heard()).not.toBe('');
    expect(host.heard()).not.toContain('02 05');
  });

  test('baud-refused: the driver rejects the faster rate, and keeps the old one', async () => {
    const host = await bootedHost(create);
    host.board.inject({ type: 'baud-refused' });
    await expect(host.port.setBaudRate(500_000)).rejects.toThrow('baud rate of 500000');
    expect(await host.say('f9')).toBe('f9 02 05');
  });

  test('baud-garbled: the driver takes the faster rate, and only a slower one works', async () => {
    const answers = [];
    for (const baudRate of [500_000, 250_000]) {
      const host = await bootedHost(create);
      host.board.inject({ type: 'baud-garbled', above: 250_000 });
      await startSession(host, wiringOf(RIG), baudRate);
      answers.push((await host.ask(POLL))?.type);
    }
    expect(answers).toEqual([undefined, 'done']);
  });

  test('drop-byte and flip-byte: the chosen byte alone is hit, once', async () => {
    const host = await bootedHost(create);
    host.board.inject({ type: 'drop-byte', direction: 'to-host', index: 4 });
    host.board.inject({ type: 'flip-byte', direction: 'to-host', index: 2, mask: 0x40 });
    expect(await host.say('f9 f9 f9')).toBe('f9 02 45 f9 05 f9 02 05');
    host.board.inject({ type: 'drop-byte', direction: 'to-board', index: 1 });
    host.board.inject({ type: 'flip-byte', direction: 'to-board', index: 2 });
    expect([await host.say('f9'), await host.say('f9'), await host.say('f9'), await host.say('f9')]).toEqual([
      'f9 02 05',
      '',
      '',
      'f9 02 05',
    ]);
  });

  test.each(['no-echo', 'echo-stuck-high'] as const)(
    '%s: pings go on with no echo, until it is mended',
    async (type) => {
      const host = await sessionHost(create);
      host.board.setDistance(10);
      const mend = host.board.inject({ type });
      await host.say('', 200);
      const broken = await host.readings();
      expect([broken.echoMicros, broken.pings >= 3]).toEqual([0, true]);
      mend();
      await host.say('', 130);
      expect((await host.readings()).echoMicros).toBeCloseTo(580, -1);
    },
  );

  test('slow-sensor: a hand that comes after an empty ping is seen only 250 ms on', async () => {
    const host = await sessionHost(create);
    host.board.inject({ type: 'slow-sensor' });
    await host.say('', 70);
    host.board.setDistance(10);
    await host.say('', 200);
    expect((await host.readings()).echoMicros).toBe(0);
    await host.say('', 100);
    expect((await host.readings()).echoMicros).toBeCloseTo(580, -1);
  });

  test('loose-stick-wire: one axis reads at the rail', async () => {
    const host = await sessionHost(create);
    host.board.setStick(300, 400);
    host.board.inject({ type: 'loose-stick-wire', axis: 'y' });
    expect((await host.readings()).analog).toEqual([300, 1022]);
  });

  test('rgbw-panel: one colour shows as stripes, and the last quarter stays dark', async () => {
    const host = await sessionHost(create);
    host.board.inject({ type: 'rgbw-panel' });
    await host.ask(whole(Uint8Array.from(DARK, (_, place) => (place % 3 === 1 ? 0x10 : 0))));
    expect(hex(host.board.ledBytes().subarray(0, 12))).toBe('00 10 00 20 10 10 00 00 10 00 10 00');
    expect(host.board.ledBytes().subarray(144)).toEqual(new Uint8Array(48));
  });
});
