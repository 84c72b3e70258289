// Plays the built-in games on the shipped rigs, on USB power, and looks at the light that real LEDs would give.
import { describe, expect, it } from 'vitest';
import { BLACK, channels } from '../../../src/core/colour.ts';
import { resolveOptions } from '../../../src/core/game.ts';
import { startPilot } from '../../../src/engine/pilot.ts';
import { Round } from '../../../src/engine/round.ts';
import { fromLeds, toLeds } from '../../../src/parts/leds.ts';
import { v5Light } from '../../../src/parts/ws2812/twin.ts';
import { shippedRig } from '../../../src/rig-file/rig-file.ts';
import { builtInGame } from '../../../src/user-games/catalogue.ts';
import { adaptedDifference } from '../../support/colour-vision.ts';

const LIGHT_OF_LEDS = { linear: (level) => level, 'WS2812B-V5': v5Light };
/** In CIEDE2000, where about 2 is the least difference that anyone sees. */
const APART = 10;
const TICKS_BETWEEN_LOOKS = 97;
const MOST_TICKS = 12_000;

/** Frames from all through a game that its pilot plays. Each holds every colour of the legend, on its first pixels. */
function play(id, options, { width, height }) {
  const [game, matrix] = [builtInGame(id), { width, height }];
  const round = new Round({ game, options: resolveOptions(game, options, matrix), seed: 1, matrix });
  const pilot = startPilot(round, true);
  const looks = [];
  for (let tick = 0; tick < MOST_TICKS && !round.over; tick++) {
    round.tick(pilot?.next().value || []);
    if (tick % TICKS_BETWEEN_LOOKS > 0 && !round.over) continue;
    const legend = [...new Set(game.status(round.state).legend.map(({ colour }) => colour))].filter(
      (colour) => colour !== BLACK,
    );
    const pixels = round.draw().pixels.slice();
    pixels.set(legend);
    looks.push({ frame: { ...matrix, pixels }, legendLength: legend.length });
  }
  return looks;
}

/** All that is wrong with these frames on this matrix, each once. */
function faultsOf(looks, matrix) {
  const faults = new Set();
  for (const { frame, legendLength } of looks) {
    const { bytes, milliamps, needsSupply } = toLeds(matrix, frame, matrix.brightness);
    if (milliamps > matrix.budgetMilliamps) faults.add('over the limit');
    if (needsSupply) faults.add('needs a supply');
    for (const [leds, lightOf] of Object.entries(LIGHT_OF_LEDS)) {
      const lights = Array.from(fromLeds(matrix, bytes).pixels, (colour) => channels(colour).map(lightOf));
      if (lights.some((light, i) => frame.pixels[i] !== BLACK && Math.max(...light) === 0))
        faults.add(`dark on ${leds}`);
      const legend = lights.slice(0, legendLength);
      const alike = legend.some((a, i) => legend.slice(0, i).some((b) => adaptedDifference(a, b) < APART));
      if (alike) faults.add(`colours alike on ${leds}`);
    }
  }
  return [...faults].sort();
}

describe.each(['uno-8x8', 'uno-16x16', 'uno-32x8'] as const)('on %s', (name) => {
  const { matrix } = shippedRig(name);

  it.each([
    ['mines', { level: 'intermediate', noGuess: true }],
    ['mines', { level: 'advanced', noGuess: true }],
    ['mines', { level: 'fit', noGuess: true, colours: 'plain' }],
    ['mosaic', { level: 'advanced' }],
    ['mosaic-solver', { level: 'intermediate' }],
    ['dragon', { speed: 20 }],
    ['dragon', { speed: 20, width: matrix.width, height: matrix.height }],
  ])('%s %j has no dark pixel, and the colours of its legend stay apart', (id, options) => {
    const looks = play(id, options, matrix);
    expect(looks.length).toBeGreaterThan(2);
    expect(faultsOf(looks, matrix)).toEqual([]);
  });
});

it('a WS2812B-V5 that is driven as a linear LED loses pixels', () => {
  const matrix = { ...shippedRig().matrix, leastLevel: 1 };
  expect(faultsOf(play('mines', { level: 'intermediate', noGuess: true }, matrix), matrix)).toContain(
    'dark on WS2812B-V5',
  );
});
