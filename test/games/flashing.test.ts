import { expect, test } from 'vitest';
import { channels } from '../../src/core/colour.ts';
import { createFrame } from '../../src/core/frame.ts';
import { resolveOptions } from '../../src/core/game.ts';
import { TICKS_PER_SECOND } from '../../src/core/time.ts';
import { EFFECTS } from '../../src/engine/effects.ts';
import { drawIcon, ICONS } from '../../src/engine/icons.ts';
import { startPilot } from '../../src/engine/pilot.ts';
import { Round } from '../../src/engine/round.ts';
import { toLeds } from '../../src/parts/leds.ts';
import { shippedRig } from '../../src/rig-file/rig-file.ts';
import { builtInGame } from '../../src/user-games/catalogue.ts';

const MATRIX = { width: 8, height: 8 };

/** By its strongest channel, since a blue LED dazzles as a green one does. */
const lightOf = (colour: number) => Math.max(...channels(colour)) / 255;

/** A flash is a quarter of the matrix going a twentieth brighter, and back. This gives the most in any one second. */
function mostFlashes(frames): number {
  const turns = [];
  let last = 0;
  frames.slice(1).forEach((after, tick) => {
    const changes = Array.from(after, (colour: number, i) => lightOf(colour) - lightOf(frames[tick][i]));
    const way = [1, -1].find((sign) => changes.filter((change) => change * sign > 0.05).length >= changes.length / 4);
    if (way && way !== last) turns.push(tick);
    last = way ?? last;
  });
  return Math.max(
    0,
    ...turns.map((from) => turns.filter((at) => at >= from && at < from + TICKS_PER_SECOND).length / 2),
  );
}

test('a strobe is counted', () => {
  expect(mostFlashes(Array.from({ length: 120 }, (_, tick) => [tick % 12 < 6 ? 0xffffff : 0]))).toBe(5);
});

test.each([
  ['dragon', {}],
  ['dragon', { width: 8, height: 8, speed: 20 }],
  ['mines', { level: 'advanced', noGuess: true }],
  ['mines', { level: 'fit', mines: 25 }],
  ['mosaic', { level: 'fit', unique: true }],
  ['mosaic', { level: 'intermediate' }],
  ['pong', {}],
  ['flight', {}],
  ['mosaic-solver', { level: 'intermediate', unique: true }],
])('no large area of %s %j flashes more than 3 times a second', (id, options) => {
  const game = builtInGame(id);
  const round = new Round({ game, options: resolveOptions(game, options, MATRIX), seed: 1, matrix: MATRIX });
  const pilot = startPilot(round, true);
  const frames = Array.from({ length: 30 * TICKS_PER_SECOND }, () => {
    round.tick((!round.over && pilot?.next().value) || []);
    return { inColour: round.draw().pixels, inOneColour: round.draw(1).pixels, inTwo: round.draw(2).pixels };
  });
  for (const display of ['inColour', 'inOneColour', 'inTwo']) {
    expect.soft(mostFlashes(frames.map((frame) => frame[display])), display).toBeLessThanOrEqual(3);
  }
});

test.each(['uno-8x8', 'uno-16x16', 'uno-strip-144'])(
  "on %s the demo's effects move, need only USB's current, and do not flash",
  (name) => {
    const { matrix } = shippedRig(name);
    for (const { ticks, draw } of EFFECTS) {
      const frames = Array.from({ length: ticks }, (_, age) => {
        const frame = createFrame(matrix);
        draw(frame, age);
        return frame;
      });
      const onOff = frames.map(({ pixels }) => pixels.map((colour) => colour && 0xffffff));
      expect(new Set(onOff.map(String)).size).toBeGreaterThan(20);
      expect(mostFlashes(frames.map(({ pixels }) => pixels))).toBeLessThanOrEqual(3);
      expect(mostFlashes(onOff)).toBeLessThanOrEqual(3);
      expect(frames.filter((frame) => toLeds(matrix, frame, matrix.brightness).needsSupply)).toHaveLength(0);
    }
  },
);

test.each(Object.keys(ICONS))("the icon %s, filling a 16×16, needs only USB's current", (name) => {
  const { matrix } = shippedRig('uno-16x16');
  const frame = createFrame(matrix);
  drawIcon(frame, ICONS[name]);
  expect(toLeds(matrix, frame, matrix.brightness).needsSupply).toBe(false);
});
