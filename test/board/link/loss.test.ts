import { describe, expect, test, vi } from 'vitest';
import { EMULATOR_TIMEOUT_FACTOR } from '../../../src/board/ports/tcp-port.ts';
import { WATCHDOG_MS } from '../../../src/protocol/timing.ts';
import { createModelBoard } from '../../../src/virtual/model/model-board.ts';
import { BOARDS, connect, KINDS, noise, openPort, rigOf } from './fixture.ts';

const rig = rigOf(8, 8);
const DARK = new Uint8Array(192);

describe.each(KINDS)('on the %s board', (kind) => {
  async function litAndSounding(usedRig = rig) {
    const board = BOARDS[kind]({ rig: usedRig });
    const connected = await connect(board, usedRig);
    connected.link.tone(440);
    await connected.show(noise(rig)());
    await board.clock.advance(50);
    expect(board.hertz()).toBeGreaterThan(0);
    return { board, ...connected };
  }

  test('closing darkens and silences the rig, even with a frame in flight', async () => {
    const { board, link, losses } = await litAndSounding();
    link.show(noise(rig, 2)(), 1);
    await board.clock.advance(2);
    await board.clock.until(link.close());
    await board.clock.advance(100);
    expect([board.ledBytes(), board.hertz(), losses]).toEqual([DARK, 0, []]);
  });

  test.each(['packed', 'node-pixel'])(
    'the watchdog darkens and silences the rig when the %s host dies',
    async (driver) => {
      const { board, port } = await litAndSounding(rigOf(8, 8, { matrix: { driver } }));
      vi.spyOn(port.stream, 'write').mockReturnValue(true);
      await board.clock.advance(WATCHDOG_MS - 100);
      expect(board.ledBytes()).not.toEqual(DARK);
      await board.clock.advance(250);
      expect([board.ledBytes(), board.hertz()]).toEqual([DARK, 0]);
    },
  );

  test.each([57_600, 500_000])(
    'a reset at %i baud is noticed within a second, and the port serves again',
    async (baudRate) => {
      const { board, port, losses } = await litAndSounding({ ...rig, baudRate });
      board.inject({ type: 'reset' });
      await board.clock.advance(1000);
      expect(losses).toEqual([expect.stringMatching(/^(reset|silent)$/)]);
      await port.setBaudRate(57_600);
      const { show, bytesOf } = await connect(board, rig, { port });
      const frame = noise(rig, 2)();
      await show(frame);
      expect(board.ledBytes()).toEqual(bytesOf(frame));
    },
  );
});

test('an unplug in mid-frame is reported once, and the dead link is harmless', async () => {
  const board = createModelBoard({ rig });
  const { link, losses } = await connect(board, rig);
  board.inject({ type: 'unplug', when: 'mid-frame' });
  link.show(noise(rig)(), 1);
  await board.clock.advance(5000);
  link.show(noise(rig)(), 1);
  link.tone(440);
  await board.clock.until(link.close());
  expect([losses, link.stats().frames, board.clock.nextDue()]).toEqual([['unplugged'], 0, undefined]);
});

test('a reset of the stock firmware is noticed', async () => {
  const board = createModelBoard({ rig, firmware: 'node-pixel' });
  const { losses } = await connect(board, rig);
  board.inject({ type: 'reset' });
  await board.clock.advance(1500);
  expect(losses).toEqual(['silent']);
});

test.each([
  { baudRate: 500_000, share: 0.005, rates: [250_000, 115_200, 57_600] },
  { baudRate: 500_000, share: 0.00005, rates: [] },
  { baudRate: 57_600, share: 0.002, rates: [] },
])('with $share of the bytes spoilt at $baudRate baud, it steps down to $rates', async ({ baudRate, share, rates }) => {
  const board = createModelBoard({ rig });
  const steps = [];
  const connected = await connect(board, { ...rig, baudRate }, { onSlowed: (info) => steps.push(info.baudRate) });
  const nextFrame = noise(rig);
  board.inject({ type: 'baud-garbled', above: 0, share });
  connected.hooks.onShown = () => connected.link.show(nextFrame(), 1);
  connected.hooks.onShown();
  await board.clock.advance(10_000);
  expect(connected.link.stats().errors).toBeGreaterThan(0);
  expect([steps, connected.losses]).toEqual([rates, []]);
});

test.each([
  { timeoutFactor: 4, mostErrors: 0 },
  { timeoutFactor: 1, mostErrors: 4 },
])(
  'a board that answers 120 ms late is kept, with time-outs multiplied by $timeoutFactor',
  async ({ timeoutFactor, mostErrors }) => {
    const board = createModelBoard({ rig });
    const port = Object.assign(await openPort(board), { timeoutFactor });
    const { link, show, bytesOf, losses } = await connect(board, rig, { port });
    const push = port.stream.push.bind(port.stream);
    vi.spyOn(port.stream, 'push').mockImplementation((bytes) => Boolean(board.clock.after(120, () => push(bytes))));
    const nextFrame = noise(rig);
    for (let i = 0; i < 50; i++) {
      const frame = nextFrame();
      await show(frame);
      expect(board.ledBytes()).toEqual(bytesOf(frame));
    }
    expect(link.stats().errors).toBeLessThanOrEqual(mostErrors);
    expect(losses).toEqual([]);
  },
);

test('a late reply to an earlier request does not confirm a frame that the board never got', async () => {
  const board = createModelBoard({ rig });
  const { port, link, show, bytesOf, hooks } = await connect(board, rig);
  const nextFrame = noise(rig);
  let heard: Uint8Array[] = [];
  port.stream.on('data', (bytes) => heard.push(bytes));
  await show(nextFrame());
  heard = [];
  await show(nextFrame());
  const staleReply = Buffer.concat(heard);

  const frame = nextFrame();
  const litWhenConfirmed: Uint8Array[] = [];
  hooks.onShown = () => litWhenConfirmed.push(board.ledBytes());
  vi.spyOn(port.stream, 'write').mockImplementationOnce(() =>
    Boolean(board.clock.after(5, () => port.stream.push(staleReply))),
  );
  link.show(frame, 1);
  await board.clock.advance(500);
  expect(litWhenConfirmed).toEqual([bytesOf(frame)]);
});

describe('on an emulator', () => {
  async function connectToEmulator(firmware?: 'node-pixel') {
    const board = createModelBoard({ rig, firmware });
    const port = Object.assign(await openPort(board), { timeoutFactor: EMULATOR_TIMEOUT_FACTOR });
    return { board, ...(await connect(board, rig, { port })) };
  }

  test.each([undefined, 'node-pixel'] as const)('a slow start is no error, with firmware %s', async (firmware) => {
    const { board, port, link, show } = await connectToEmulator(firmware);
    const push = port.stream.push.bind(port.stream);
    vi.spyOn(port.stream, 'push').mockImplementation((bytes) => Boolean(board.clock.after(580, () => push(bytes))));
    const nextFrame = noise(rig);
    for (let i = 0; i < 10; i++) await show(nextFrame());
    expect(link.stats().errors).toBe(0);
  });

  test('silence is still a loss within 4 s', async () => {
    const { board, port, losses } = await connectToEmulator();
    vi.spyOn(port.stream, 'push').mockReturnValue(true);
    await board.clock.advance(4000);
    expect(losses).toEqual(['silent']);
  });
});
