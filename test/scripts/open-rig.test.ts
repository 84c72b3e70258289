import five from 'johnny-five';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { attachVirtual } from '../../src/attach/attach-virtual.ts';
import { RED, setPixel } from '../../src/index.ts';
import { openRig } from '../../src/open-rig.ts';
import { rigFrom } from '../../src/rig-file/rig-file.ts';
import { rigOn } from '../../src/scripts/rig-on.ts';
import { createVirtualBoard } from '../../src/testing.ts';
import { during, filledFrame, scratchStore } from '../support/set-up.ts';

/** Wins, with a score of 5, at the first wave. */
const waveToWin = {
  id: 'wave-to-win',
  title: 'Wave to win',
  start: () => ({ outcome: 'playing', score: 0 }),
  step(state, { intents }) {
    if (intents.some(({ type }) => type === 'act')) Object.assign(state, { outcome: 'won', score: 5 });
  },
  draw: (_, frame) => frame.pixels.fill(0x000040),
};

describe('in simulated time', () => {
  async function open(usedRig?) {
    const board = createVirtualBoard({ rig: usedRig });
    const rig = rigOn(await attachVirtual(board, board.rig));
    onTestFinished(() => rig.close());
    return { board, rig, pass: (durationMs: number) => board.clock.advance(durationMs) };
  }

  test('show resolves once its frame or a newer one is lit, and never for an older one', async () => {
    const { board, rig, pass } = await open();
    const frame = rig.createFrame();
    const litAtResolve: number[] = [];
    for (let colour = 1; colour <= 20; colour++) {
      frame.pixels.fill(10 * colour);
      void rig.show(frame).then(() => litAtResolve.push(board.leds().pixels[0] - 10 * colour));
      await pass(4);
    }
    await pass(50);
    expect(litAtResolve).toHaveLength(20);
    expect(Math.min(...litAtResolve)).toBe(0);
  });

  test('with no matrix, show still resolves', async () => {
    const { board, rig } = await open(rigFrom({ button: {} }));
    await expect(board.clock.until(rig.show(rig.createFrame()))).resolves.toBeUndefined();
  });

  test('a script hears intents and samples, and a long press opens no menu that would swallow them', async () => {
    const { board, rig, pass } = await open();
    const [intents, samples] = [[], []];
    rig.on('intent', (intent) => intents.push(intent.direction ?? intent.type));
    rig.on('sample', (sample) => samples.push(sample));
    await pass(500);
    for (const [move, ms] of [
      [() => board.setButton(true), 1500],
      [() => board.setButton(false), 100],
      [() => board.setStick(1023, 512), 100],
      [() => board.setStick(512, 512), 100],
      [() => board.setDistance(8), 300],
    ]) {
      move();
      await pass(ms);
    }
    expect(intents).toEqual(['pause', 'right', 'act']);
    expect(samples).toContainEqual({ type: 'stick', x: 1023, y: 512 });
    expect(rig.viewModel.state().screen.menu).toBeUndefined();
    expect(board.leds().pixels.some((colour) => colour !== 0)).toBe(false);
  });

  test('a frame that is shown while the board is away is lit, and resolves, when it is back', async () => {
    const { board, rig, pass } = await open();
    const heard: string[] = [];
    rig.on('lost', () => heard.push('lost')).on('ready', () => heard.push('ready'));
    rig.tone(440);
    const plugIn = board.inject({ type: 'unplug' });
    await pass(100);
    void rig.show(filledFrame(board.rig.matrix, RED)).then(() => heard.push('lit'));
    await pass(1000);
    plugIn();
    await pass(3000);
    expect(heard).toEqual(['lost', 'ready', 'lit']);
    expect([board.leds().pixels[0], board.hertz()]).toEqual([RED, expect.closeTo(440, -1)]);
  });

  test('close counts the writes that never reached the board, and says why', async () => {
    const board = createVirtualBoard();
    const tell = vi.fn();
    const rig = rigOn(await attachVirtual(board, board.rig), { tell });
    const lamp = new five.Led(13);
    await board.clock.advance(100);
    board.inject({ type: 'unplug' });
    lamp.on().off();
    expect([await rig.close(), await rig.close()]).toEqual(Array(2).fill({ undelivered: 2 }));
    expect(tell.mock.calls).toEqual([
      [expect.stringContaining('2 writes did not reach the board, because it was unplugged')],
    ]);
  });

  test('a pin works during a game, and the script has the rig again after it', async () => {
    const { board, rig, pass } = await open();
    const lamp = new five.Led(13);
    rig.on('intent', ({ type }) => type === 'act' && lamp.on());
    const round = rig.play(waveToWin, { seed: 7 });
    await vi.waitFor(() => expect(rig.viewModel.state().games[0].id).toBe('wave-to-win'), 30_000);
    await pass(500);
    expect(() => rig.tone(440)).toThrow('during a game');
    await expect(rig.play('mines')).rejects.toThrow('during a game');
    board.setDistance(8);
    await pass(300);
    expect([board.pin(13).duty, board.leds().pixels[0]]).toEqual([1, 0x000040]);
    expect(await during(board.clock, round)).toEqual({ outcome: 'won', score: 5, seed: 7 });
    await board.clock.until(rig.show(filledFrame(board.rig.matrix, RED)));
    await pass(100);
    expect([board.leds().pixels[0], board.hertz()]).toEqual([RED, 0]);
  });

  test('a built-in game takes a seed and options', async () => {
    const { board, rig } = await open();
    const options = { seed: 7, options: { level: 'beginner' }, pilot: true };
    const result = await during(board.clock, rig.play('mines', options));
    expect(result).toEqual({ outcome: 'won', score: expect.any(Number), seed: 7 });
    expect(result.score).toBeGreaterThan(0);
  });

  test('bad input to play, or a game that throws, rejects and leaves the rig usable', async () => {
    const { board, rig } = await open();
    const broken = { ...waveToWin, step: (_, { count }) => count === 400 && null.x };
    const play = (...values) => expect(during(board.clock, rig.play(...values))).rejects;
    await play('mnes').toThrow('Did you mean mines?');
    await play('mines', { options: { level: 'hard' } }).toThrow('level');
    await play('mines', { seed: -1 }).toThrow('The seed cannot be -1');
    await play('mines', { level: 'beginner' }).toThrow('no option "level"');
    await play(broken).toThrow("reading 'x'");
    await expect(rig.show({ width: 2, height: 2 })).rejects.toThrow('a frame of 16×16');
    expect(() => rig.tone(Number.NaN)).toThrow('cannot be NaN');
    await board.clock.until(rig.show(filledFrame(board.rig.matrix, RED)));
    expect(board.leds().pixels[0]).toBe(RED);
  });

  test('closing ends a game, and leaves no timer and no default board behind', async () => {
    const { board, rig, pass } = await open();
    const blinker = new five.Led(13).blink(20);
    expect(() => new five.Sensor('A0')).toThrow('in use');
    const round = rig.play('dragon', { seed: 1 });
    await pass(200);
    await rig.close();
    await pass(3000);
    expect(await round).toMatchObject({ outcome: 'playing' });
    expect([five.Board.cache, blinker.isRunning, board.clock.nextDue()]).toEqual([[], false, undefined]);
    await expect(rig.show(rig.createFrame())).rejects.toThrow('closed rig');
  });
});

test('openRig gives a ready board at real time, and serves the bench page', async () => {
  scratchStore();
  const told = vi.spyOn(console, 'error').mockImplementation(() => {});
  const board = createVirtualBoard();
  const rig = await openRig({ board, benchPort: 0 });
  onTestFinished(() => rig.close());
  expect([rig.board instanceof five.Board, rig.board.isReady]).toEqual([true, true]);
  new five.Led({ pin: 13, board: rig.board }).on();
  const frame = rig.createFrame();
  setPixel(frame, { x: 0, y: 0 }, RED);
  await rig.show(frame);
  expect([board.leds().pixels[0], board.pin(13).duty]).toEqual([RED, 1]);
  const [url] = /http\S+/.exec(told.mock.calls.join());
  const textOf = async (path: string) => (await fetch(url + path)).text();
  expect(await textOf('/')).toContain('id="parts"');
  expect(await textOf('/bench')).toContain('src="/bench/page.js"');
  expect(await textOf('/bench/page.js')).toContain('/recording');
  expect(await textOf('/recording')).not.toBe('There is no such page.');
  await rig.close();
  await expect(fetch(url)).rejects.toThrow();
});

test("on a virtual board with no page, a script's parts wire themselves and their changes are printed", async () => {
  scratchStore();
  const told = vi.spyOn(console, 'error').mockImplementation(() => {});
  const { isTTY } = process.stderr;
  process.stderr.isTTY = true;
  const rig = await openRig({ board: 'virtual' });
  process.stderr.isTTY = isTTY;
  onTestFinished(() => rig.close());
  new five.LCD({ controller: 'PCF8574' }).print('Find the key!');
  await expect
    .poll(() => told.mock.calls.join('\n'), { timeout: 20_000 })
    .toContain('LCD PCF8574 on I²C 0x27: "Find the key!"');
  expect(told.mock.calls.join()).not.toContain('Nothing answers');
});

test.each([
  ['my.yaml', 'openRig takes an object'],
  [{ bord: 'virtual' }, 'no option "bord". Did you mean board?'],
  [{ board: 'uno' }, 'cannot be "uno"'],
  [{ board: 'virtual', port: 'COM3' }, 'has no port'],
  [{ board: 'virtual', rig: 'missing.yaml' }, 'missing.yaml'],
  [{ board: 'virtual', rig: { matrix: { width: 8, height: 8 } } }, '`loadRig`'],
])('openRig(%j) is refused', async (options, words) => {
  scratchStore();
  await expect(openRig(options)).rejects.toThrow(words);
});
