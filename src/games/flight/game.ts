// Fly through the gaps, at the height of your hand over the sensor. examples/flight.ts is made from this file by
// test/games/examples.test.ts, so it uses only our exports.
import { GREEN, hsv, WHITE } from '../../core/colour.ts';
import { fillRect, setPixel } from '../../core/frame.ts';
import type { Game, GameState } from '../../core/game.ts';
import type { Size } from '../../core/grid.ts';
import { blink } from '../../core/time.ts';
import { melody } from '../../core/tone.ts';

/** A wall with a gap in it, from row `top` down. The coin at the gap's edge is a risk that pays. */
type Wall = { x: number; top: number; gap: number; hue: number; coin: number | null };

interface Flight extends GameState {
  matrix: Size;
  flying: boolean;
  /** The plane's row, and where it was in the last few ticks. */
  trail: number[];
  walls: Wall[];
  passed: number;
  lives: number;
  /** Ticks for which the plane cannot be hurt again. */
  shield: number;
}

const [LOW_CM, HIGH_CM, GONE_CM] = [6, 34, 60];
const PLANE_X = 2;
const WALL_SPACING = 10;
const GOAL = 60;
const clamp = (value: number, least: number, most: number) => Math.max(least, Math.min(most, value));

const game: Game<Flight> = {
  id: 'flight',
  title: 'Flight',
  icon: ['...C....', 'R..CC...', 'RR.CCC..', '.WWWWWWW', 'RR.CCC..', 'R..CC...', '...C....'],
  live: true,
  instructions: { goal: 'Fly through the gaps in the walls.', hand: 'Climb and dive' },

  start: ({ matrix }) => ({
    outcome: 'playing',
    score: 0,
    matrix,
    flying: false,
    trail: [matrix.height >> 1],
    walls: [],
    passed: 0,
    lives: 3,
    shield: 0,
  }),

  step(state, { live: { distanceCm }, random, play }) {
    const { width, height } = state.matrix;
    const hand = distanceCm !== null && distanceCm < GONE_CM;
    state.flying ||= hand;
    if (!state.flying) return;

    // The plane eases towards the hand's height, and sinks when the hand is taken away.
    const [was] = state.trail;
    const aim = hand ? ((HIGH_CM - distanceCm) / (HIGH_CM - LOW_CM)) * (height - 1) : was + 0.2;
    state.trail = [clamp(was + (aim - was) / 2, 0, height - 1), ...state.trail.slice(0, 10)];
    state.shield = Math.max(0, state.shield - 1);

    // With each wall that is passed, the next come faster and their gaps narrow.
    if ((state.walls.at(-1)?.x ?? 0) <= Math.max(0, width - WALL_SPACING)) {
      const gap = Math.max(3, Math.round(height * (0.4 - state.passed / 150)));
      const top = random.below(Math.max(1, height - gap + 1));
      state.walls.push({
        x: Math.max(width, WALL_SPACING),
        top,
        gap,
        hue: 120 + state.passed * 5,
        coin: top + random.pick([0, gap - 1]),
      });
    }
    const row = Math.round(state.trail[0]);
    for (const wall of state.walls) {
      const before = Math.round(wall.x);
      wall.x -= (5 + state.passed / 5) / 60;
      const column = Math.round(wall.x);
      if (column === PLANE_X && row === wall.coin) {
        wall.coin = null;
        state.score += 2;
        play(melody([988, 3], [1319, 8]));
      } else if (column === PLANE_X && (row < wall.top || row >= wall.top + wall.gap) && state.shield === 0) {
        state.shield = 60;
        play(melody([196, 6], [131, 12]));
        if (--state.lives === 0) state.outcome = 'lost';
      } else if (before === PLANE_X && column < PLANE_X) {
        if (state.shield === 0) state.score++;
        if (state.shield === 0 && wall.coin !== null) play(melody([660, 3]));
        if (++state.passed === GOAL) state.outcome = 'won';
      }
    }
    state.walls = state.walls.filter(({ x }) => x > -1);
  },

  draw({ walls, trail, lives, shield, flying }, frame, tick) {
    for (const { x, top, gap, hue, coin } of walls) {
      fillRect(frame, { x, y: 0 }, { width: 1, height: top }, hsv(hue, 1, 0.5));
      fillRect(frame, { x, y: top + gap }, { width: 1, height: frame.height }, hsv(hue, 1, 0.5));
      if (coin !== null) setPixel(frame, { x, y: coin }, 0xffc800);
    }
    fillRect(frame, { x: frame.width - lives, y: 0 }, { width: lives, height: 1 }, 0xff0000);
    for (const back of flying ? [1, 2] : [])
      setPixel(frame, { x: PLANE_X - back, y: trail[back * 5] ?? trail[0] }, hsv(20, 1, 0.5 / back));
    if (flying || blink(tick, 2)) setPixel(frame, { x: PLANE_X, y: trail[0] }, shield > 0 ? 0xff0000 : WHITE);
  },

  /** With no colours to tell them apart, the plane has a tail, and the coins and a plane that was hit blink. */
  drawOnOff({ walls, trail, shield, flying }, frame, tick) {
    for (const { x, top, gap, coin } of walls) {
      fillRect(frame, { x, y: 0 }, { width: 1, height: top }, GREEN);
      fillRect(frame, { x, y: top + gap }, { width: 1, height: frame.height }, GREEN);
      if (coin !== null && blink(tick, 3)) setPixel(frame, { x, y: coin }, WHITE);
    }
    if ((flying && shield === 0) || blink(tick, 2))
      fillRect(frame, { x: PLANE_X - 1, y: trail[0] }, { width: 2, height: 1 }, WHITE);
  },

  status: ({ flying, lives, passed, outcome }) => ({
    facts: [
      { label: 'Lives', value: String(lives) },
      { label: 'Walls', value: `${passed} of ${GOAL}` },
    ],
    message: {
      playing: flying ? 'Fly through the gaps. A coin is worth 2 more.' : 'Climb or dive to take off.',
      won: 'You passed every wall!',
      lost: 'The plane is down.',
    }[outcome],
  }),

  *pilot(state) {
    let distanceCm = 20;
    for (;;) {
      const wall = state.walls.find(({ x }) => Math.round(x) >= PLANE_X);
      const row = wall ? (wall.coin ?? state.trail[0]) : state.trail[0];
      // Like a hand, the pilot moves no more than a centimetre in a tick.
      distanceCm += clamp(HIGH_CM - (row / (state.matrix.height - 1)) * (HIGH_CM - LOW_CM) - distanceCm, -1, 1);
      yield [{ type: 'live', distanceCm }];
    }
  },
};

export default game;
