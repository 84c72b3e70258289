import { expect, test } from 'vitest';
import { ControlState } from '../../../src/controls/control-state.ts';
import { DIRECTIONS } from '../../../src/core/grid.ts';
import { createRandom } from '../../../src/core/random.ts';
import { DEFAULT_STICK, DEFAULT_WAVE } from '../../../src/core/sample.ts';
import { Engine } from '../../../src/engine/engine.ts';
import { Recorder } from '../../../src/recordings/recorder.ts';
import { Replayer } from '../../../src/recordings/replayer.ts';
import { parseRecording } from '../../../src/traces/recording-reader.ts';
import { builtInGame } from '../../../src/user-games/catalogue.ts';
import { MATRIX } from '../../support/gestures.ts';

/** A game under a random stick, button, hand and keyboard, with pauses and hints. */
function recordAtRandom(id: string, options, seed: number) {
  const random = createRandom(seed);
  let recorder: Recorder;
  const controls = new ControlState({ stick: DEFAULT_STICK, wave: DEFAULT_WAVE });
  const engine = new Engine({
    games: [],
    matrix: MATRIX,
    controls,
    preferences: { brightness: 1, muted: false, options: {} },
    random,
    observe(round, { piloted, calibration }) {
      const header = {
        game: id,
        options: round.setup.options,
        seed,
        piloted,
        rig: { name: '', matrix: MATRIX },
        calibration,
      };
      const made = new Recorder(round, header);
      recorder ??= made;
      return made;
    },
    onError(error) {
      throw error;
    },
  });
  engine.launch({ game: builtInGame(id), options, seed, piloted: seed % 10 === 0 });
  const { round } = engine;
  const rig = { x: 512, y: 512, pressed: false, distanceCm: null };
  const oneIn = (count: number) => random.below(count) === 0;
  for (let tick = 0; tick < 900 && engine.round === round && !round.over; tick++) {
    if (tick > 20 && oneIn(12)) rig[random.pick(['x', 'y'])] = random.pick([0, 510, 512, 515, 1023]);
    if (oneIn(30)) rig.distanceCm = random.pick([null, 8, 60]);
    const samples = [{ type: 'stick', x: rig.x, y: rig.y }];
    if (tick % 4 === 0) samples.push({ type: 'distance', distanceCm: rig.distanceCm });
    if (oneIn(rig.pressed ? 20 : 120)) {
      rig.pressed = !rig.pressed;
      samples.push({ type: 'button', pressed: rig.pressed });
    }
    if (oneIn(100)) engine.hint();
    const key = random.pick([
      { type: 'move', direction: random.pick(DIRECTIONS) },
      { type: 'act' },
      { type: 'resume' },
    ]);
    for (const sample of samples) controls.feed(sample);
    engine.tick(oneIn(20) ? [key] : []);
  }
  return { round, text: recorder.text() };
}

const KINDS = [
  ['dragon', { width: 20, height: 20, speed: 3 }],
  ['mines', { level: 'intermediate' }],
  ['mines', { noGuess: true }],
  ['mosaic', { unique: true }],
];

test('200 seeded games under random input replay to the same state, from their intents and from their samples', () => {
  const seen = new Set();
  for (let seed = 1; seed <= 200; seed++) {
    const [id, options] = KINDS[seed % KINDS.length];
    const { round, text } = recordAtRandom(id, options, seed);
    const recording = parseRecording(text, `seed ${seed}`);
    for (const { intent, from } of recording.entries) if (intent) seen.add(from).add(intent.type);
    for (const fromSamples of [false, true]) {
      const again = new Replayer(recording, builtInGame(id), { fromSamples });
      expect(again.finish(), `seed ${seed}`).toMatchObject({
        matches: true,
        drawingDifference: undefined,
        cutOff: false,
      });
      expect(again.round.state, `seed ${seed}`).toEqual(round.state);
    }
  }
  expect([...seen].sort().join(' ')).toBe('act hint keys mark move pause pilot point resume rig waveEnd');
});
