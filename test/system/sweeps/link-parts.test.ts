import { describe, expect, test } from 'vitest';
import type { Rig } from '../../../src/rig/rig.ts';
import { rigFrom } from '../../../src/rig-file/rig-file.ts';
import { createAvrBoard } from '../../../src/virtual/avr/avr-board.ts';
import type { VirtualBoard } from '../../../src/virtual/virtual-board.ts';
import { BOARDS, connect, KINDS, noise, rigOf } from '../../board/link/fixture.ts';

/** Two-colour frames are short, so the board spends over half of its time in shows, with interrupts off. */
async function withFramesFlowing(board: VirtualBoard, rig: Rig) {
  const connected = await connect(board, rig);
  const nextFrame = noise(rig);
  connected.hooks.onShown = () => connected.link.show(nextFrame(2), 1);
  connected.hooks.onShown();
  return connected;
}

describe('on the emulated chip, with 16×16 frames flowing', () => {
  test.each([
    { triggerPin: 'D7', echoPin: 'D8', stepCm: 15 },
    { triggerPin: 'D12', echoPin: 'D4', stepCm: 59 },
    { triggerPin: 'A2', echoPin: 'A3', stepCm: 59 },
  ])('distances from 5 to 300 cm are within 1 cm on $triggerPin and $echoPin', async ({ stepCm, ...sensor }) => {
    const rig = rigOf(16, 16, { sensor });
    const board = createAvrBoard({ rig });
    const { link, samples, distances } = await withFramesFlowing(board, rig);
    link.tone(440);
    for (let distanceCm = 300; distanceCm > 5 - stepCm; distanceCm -= stepCm) {
      board.setDistance(Math.max(5, distanceCm));
      await board.clock.advance(55);
      samples.length = 0;
      await board.clock.advance(140);
      expect(distances().length).toBeGreaterThanOrEqual(2);
      for (const measuredCm of distances())
        expect(Math.abs(Number(measuredCm) - Math.max(5, distanceCm))).toBeLessThan(1);
    }
    expect(board.measurements().pulseViolations).toBe(0);
  });

  // D5 shares its port with the matrix's D6.
  test.each(['D11', 'D3', 'D5', 'A4'])('a buzzer on %s holds its pitch within 1 in 100', async (pin) => {
    const rig = rigOf(16, 16, { buzzer: { pin } });
    const board = createAvrBoard({ rig });
    board.setDistance(50);
    const { link } = await withFramesFlowing(board, rig);
    for (const hertz of [440, 147, 1047]) {
      link.tone(hertz);
      await board.clock.advance(60);
      for (let i = 0; i < 10; i++) {
        await board.clock.advance(7);
        expect(Math.abs(board.hertz() / hertz - 1)).toBeLessThan(0.01);
      }
    }
    link.tone(0);
    await board.clock.advance(100);
    expect([board.hertz(), board.measurements().pulseViolations, link.stats().errors]).toEqual([0, 0, 0]);
  });
});

describe.each(KINDS)('on the %s board', (kind) => {
  test('an active buzzer sounds for any pitch', async () => {
    const rig = rigOf(8, 8, { buzzer: { kind: 'active' } });
    const board = BOARDS[kind]({ rig });
    const { link } = await connect(board, rig);
    const sounding: boolean[] = [];
    for (const hertz of [147, 0, 99_999]) {
      link.tone(hertz);
      await board.clock.advance(50);
      sounding.push(board.hertz() > 0);
    }
    expect(sounding).toEqual([true, false, true]);
  });

  test.each(['D2', 'D13', 'A0', 'A2'])('the stick on A5 and A3, and a button on %s, are read', async (pin) => {
    const rig = rigOf(8, 8, { joystick: { xPin: 'A5', yPin: 'A3' }, button: { pin } });
    const board = BOARDS[kind]({ rig });
    const { samples } = await connect(board, rig);
    board.setStick(790, 3);
    for (const pressed of [false, true, false]) {
      board.setButton(pressed);
      await board.clock.advance(50);
    }
    const sticks = samples.filter((sample) => sample.type === 'stick');
    expect(new Set(sticks.map(({ x, y }) => `${x},${y}`))).toEqual(new Set(['790,3']));
    expect(samples.flatMap((sample) => (sample.type === 'button' ? [sample.pressed] : []))).toEqual([
      false,
      true,
      false,
    ]);
  });

  test.each([
    { parts: { matrix: { width: 4, height: 4 } }, types: [], frames: 1 },
    { parts: { joystick: {} }, types: ['stick'], frames: 0 },
    { parts: { button: {}, sensor: {} }, types: ['button', 'distance'], frames: 0 },
  ])('a rig of only $parts gives what it has', async ({ parts, types, frames }) => {
    const rig = rigFrom(parts);
    const board = BOARDS[kind]({ rig });
    const { link, samples, losses } = await connect(board, rig);
    link.show(noise(rig)(), 1);
    link.tone(440);
    await board.clock.advance(200);
    expect([...new Set(samples.map(({ type }) => type))].sort()).toEqual(types);
    expect([link.stats().frames, link.stats().errors, board.hertz(), losses]).toEqual([frames, 0, 0, []]);
  });

  test.each([
    { type: 'no-echo', pings: 100 },
    { type: 'echo-stuck-high', pings: 20 },
    { type: 'slow-sensor', pings: 20 },
  ] as const)('ranging outlasts $pings pings with $type', async ({ type, pings }) => {
    const rig = rigOf(8, 8);
    const board = BOARDS[kind]({ rig });
    const mend = board.inject({ type });
    const { link, distances } = await connect(board, rig);
    await board.clock.advance(pings * 62);
    expect(distances().length).toBeGreaterThanOrEqual(pings);
    expect(new Set(distances())).toEqual(new Set([null]));
    mend();
    board.setDistance(10);
    await board.clock.advance(400);
    expect(distances().at(-1)).toBeCloseTo(10, 0);
    expect(link.stats().errors).toBe(0);
  });
});

// The chip sleeps between bytes, and each sleep starts a conversion on the channel that was read last.
test.each([57_600, 250_000, 500_000, 1_000_000])('at %i baud, neither axis reads as the other', async (baudRate) => {
  const rig = rigOf(1, 1, { baudRate });
  const board = createAvrBoard({ rig });
  board.setStick(100, 900);
  const { samples } = await connect(board, rig);
  await board.clock.advance(1000);
  const sticks = samples.filter((sample) => sample.type === 'stick');
  expect(new Set(sticks.map(({ x, y }) => `${x},${y}`))).toEqual(new Set(['100,900']));
});
