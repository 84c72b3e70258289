import { describe, expect, test } from 'vitest';
import { Controls } from '../../src/controls/controls.ts';
import { readingOf } from '../../src/controls/stick.ts';
import { DIRECTIONS, moved } from '../../src/core/grid.ts';
import { createRandom } from '../../src/core/random.ts';
import { DEFAULT_STICK, DEFAULT_WAVE } from '../../src/core/sample.ts';
import { ticksIn } from '../../src/core/time.ts';

function rig(calibration = { stick: DEFAULT_STICK, wave: DEFAULT_WAVE }) {
  const controls = new Controls(calibration);
  const random = createRandom(1);
  const noisy = (value: number) => Math.max(0, Math.min(1023, value + random.below(9) - 4));
  const run = (seconds: number, samplesAt) =>
    Array.from({ length: ticksIn(seconds) }, (_, tick) => controls.step(samplesAt(tick)))
      .flat()
      .map((intent) => (intent.type === 'move' ? `${intent.direction}${intent.repeat ? '+' : ''}` : intent.type));
  return {
    controls,
    run,
    stick: (x, y, seconds = 0.2) => run(seconds, () => [{ type: 'stick', x: noisy(x), y: noisy(y) }]),
    button: (pressed, seconds) => run(seconds, (tick) => (tick === 0 ? [{ type: 'button', pressed }] : [])),
  };
}

describe('the stick', () => {
  test.each([512, 790, 300])('resting at %i it does not drift, and reaches all four directions', (rest) => {
    const { stick } = rig();
    expect(stick(rest, rest, 60)).toEqual([]);
    const pushes = [
      [rest, 0],
      [1023, rest],
      [rest, 1023],
      [0, rest],
    ];
    expect(pushes.flatMap(([x, y]) => [...stick(x, y), ...stick(rest, rest)])).toEqual(DIRECTIONS);
  });

  test('engages at half its travel, and engages again only after coming back within 30%', () => {
    const { stick } = rig();
    stick(512, 512);
    const at = (tilt: number) => stick(512 + tilt * 511, 512, 0.05);
    expect([0.45, 0.55, 0.35, 0.55, 0.25, 0.55].map(at)).toEqual([[], ['right'], [], [], [], ['right']]);
  });

  test('held, it repeats after 350 ms and then each 120 ms', () => {
    const { stick } = rig();
    stick(512, 512);
    expect(stick(0, 512, 0.34)).toEqual(['left']);
    expect(stick(0, 512, 1.2)).toEqual(Array(10).fill('left+'));
  });

  test('thrown from one end to the other between two readings, it gives both moves', () => {
    const { stick } = rig();
    stick(512, 512);
    expect([...stick(0, 512), ...stick(1023, 512)]).toEqual(['left', 'right']);
  });

  test('on a diagonal it gives one direction, and rolled on it gives the next', () => {
    const { stick } = rig();
    stick(512, 512);
    expect([...stick(1023, 512, 0.1), ...stick(1023, 0, 0.2), ...stick(800, 0)]).toEqual(['right', 'up']);
  });

  test('mounted a quarter turn clockwise, what reads as up is right', () => {
    const { stick } = rig({ stick: { ...DEFAULT_STICK, rotation: 90 } });
    stick(512, 512);
    expect(stick(512, 0)).toEqual(['right']);
  });

  test.each([0, 90, 180, 270])('a virtual stick at %i° moves the way that it is tilted', (rotation) => {
    const calibration = { ...DEFAULT_STICK, rotation };
    const { stick } = rig({ stick: calibration });
    stick(512, 512);
    const readings = DIRECTIONS.map((direction) => readingOf(moved({ x: 0, y: 0 }, direction), calibration));
    expect(readings.flatMap(({ x, y }) => stick(x, y))).toEqual(DIRECTIONS);
  });

  test('a centre that creeps from 512 to 810 gives no move', () => {
    const { run, stick } = rig();
    expect(run(60, (tick) => [{ type: 'stick', x: Math.round(512 + tick / 12), y: 512 }])).toEqual([]);
    expect(stick(1023, 512)).toEqual(['right']);
  });

  test('a saved centre that is no longer true gives no move', () => {
    const { stick } = rig({ stick: { ...DEFAULT_STICK, x: { min: 0, centre: 512, max: 1023 } } });
    expect(stick(800, 512, 5)).toEqual([]);
    expect(stick(1023, 512)).toEqual(['right']);
  });

  test('pushed while its centre was learnt, it settles once it is let go', () => {
    const { stick } = rig();
    stick(900, 512, 0.5);
    stick(512, 512, 1.5);
    expect(stick(512, 512, 5)).toEqual([]);
  });

  test.each([1023, 900])('still held at %i as a round begins, it is neither a loose wire nor a new centre', (x) => {
    const menu = rig();
    menu.stick(512, 512);
    menu.stick(x, 512);
    const { controls, stick } = rig(menu.controls.calibration());
    expect([stick(x, 512, 3), controls.stick.stuckAxes()]).toEqual([[], []]);
    expect([...stick(512, 512), ...stick(x, 512)]).toEqual(['right']);
  });

  test('an axis resting at a rail is a fault and gives no move, while the other still works', () => {
    const { controls, stick } = rig();
    expect(stick(1022, 512, 2)).toEqual([]);
    expect(controls.stick.stuckAxes()).toEqual(['x']);
    expect(stick(1022, 0)).toEqual(['up']);
  });

  test('a wire that comes loose in play stops giving moves, and works again once it is mended', () => {
    const { controls, stick } = rig();
    stick(512, 512);
    stick(1022, 512, 16);
    expect(stick(1022, 512, 1)).toEqual([]);
    expect([...stick(512, 512), ...stick(0, 512)]).toEqual(['left']);
    expect(controls.stick.stuckAxes()).toEqual([]);
  });
});

describe('the button', () => {
  test('marks on release', () => {
    const { button } = rig();
    expect([button(true, 0.2), button(false, 0.05)]).toEqual([[], ['mark']]);
  });

  test('held, it pauses once and never marks', () => {
    const { button } = rig();
    expect([button(true, 3), button(false, 1)]).toEqual([['pause'], []]);
  });

  test('bouncing contacts give one mark', () => {
    const { run } = rig();
    const bounces = { 0: [true, false], 1: [true], 10: [false, true], 11: [false] };
    expect(run(1, (tick) => (bounces[tick] ?? []).map((pressed) => ({ type: 'button', pressed })))).toEqual(['mark']);
  });

  test('with no sensor a single press acts, once 300 ms have passed', () => {
    const { button } = rig({ stick: DEFAULT_STICK });
    expect([button(true, 0.1), button(false, 0.28), button(false, 0.05)]).toEqual([[], [], ['act']]);
  });

  test('with no sensor a double press marks, and does not act', () => {
    const { button } = rig({ stick: DEFAULT_STICK });
    expect([button(true, 0.1), button(false, 0.2), button(true, 0.2), button(false, 1)].flat()).toEqual(['mark']);
  });
});

test('a wave acts as the hand arrives, and says when it has left', () => {
  const controls = new Controls({ wave: DEFAULT_WAVE });
  const intents = [60, 60, 60, 8, 8, 8, 60, 60, 60].flatMap((distanceCm) =>
    controls.step([{ type: 'distance', distanceCm }]),
  );
  expect(intents).toEqual([{ type: 'act', wave: true }, { type: 'waveEnd' }]);
});
