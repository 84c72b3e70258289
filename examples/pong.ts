// Pong for two: the stick moves the left bat, and a hand over the sensor the right one. With no hand there, the rig
// plays that side. On a keyboard, W and S play against I and K. Play it with: pixelrig play ./pong.ts
import {
  drawText,
  fillRect,
  type Game,
  type GameState,
  melody,
  type Random,
  type Size,
  setPixel,
  textWidth,
  WHITE,
} from 'pixelrig';

interface Pong extends GameState {
  matrix: Size;
  /** The middle row of each bat, and each side's points: the left side's first. */
  bats: number[];
  points: number[];
  goal: number;
  ball: { x: number; y: number };
  /** In pixels a tick. */
  velocity: { x: number; y: number };
  /** Ticks until the ball is served. The points are shown meanwhile. */
  serveIn: number;
}

const [LOW_CM, HIGH_CM, GONE_CM] = [6, 34, 60];
const COLOURS = [0x0080ff, 0xff6000];
const clamp = (value: number, least: number, most: number) => Math.max(least, Math.min(most, value));
/** How many rows a bat covers on each side of its middle. */
const reachOf = ({ height }: Size) => Math.max(1, Math.floor(height / 10));

/** The ball at the centre, ready to go left (-1) or right (1). It first takes two seconds to cross. */
function served({ width, height }: Size, towards: number, random: Random) {
  const velocity = { x: (towards * width) / 120, y: (random.pick([-2, -1, 1, 2]) * height) / 500 };
  return { ball: { x: (width - 1) / 2, y: (height - 1) / 2 }, velocity, serveIn: 90 };
}

const game: Game<Pong, { points: number }> = {
  id: 'pong',
  title: 'Pong',
  icon: ['B.......', 'B.......', 'B.......', '...WW...', '...WW..O', '.......O', '.......O'],
  live: true,
  instructions: { goal: 'Get the ball past the other bat.', move: 'Move the left bat', hand: 'Move the right bat' },
  settings: [{ key: 'points', label: 'Points to win', type: 'number', min: 1, max: 9, default: 5 }],

  start: ({ matrix, options, random }) => ({
    outcome: 'playing',
    score: 0,
    matrix,
    goal: options.points,
    bats: [matrix.height >> 1, matrix.height >> 1],
    points: [0, 0],
    ...served(matrix, -1, random),
  }),

  step(state, { live: { stick, distanceCm }, random, play }) {
    const { matrix, bats, ball, velocity } = state;
    const [right, bottom, reach] = [matrix.width - 1, matrix.height - 1, reachOf(matrix)];
    const hand = distanceCm !== null && distanceCm < GONE_CM;
    const chase = velocity.x > 0 ? clamp(ball.y - bats[1], -bottom / 130, bottom / 130) : 0;
    bats[0] = clamp(bats[0] + (stick.y * bottom) / 45, reach, bottom - reach);
    bats[1] = clamp(
      hand ? ((HIGH_CM - distanceCm) / (HIGH_CM - LOW_CM)) * bottom : bats[1] + chase,
      reach,
      bottom - reach,
    );
    if (state.serveIn > 0 && --state.serveIn > 0) return;

    const was = ball.x;
    ball.x += velocity.x;
    ball.y = clamp(ball.y + velocity.y, 0, bottom);
    if (ball.y === (velocity.y < 0 ? 0 : bottom)) {
      velocity.y *= -1;
      play(melody([330, 2]));
    }

    const side = velocity.x < 0 ? 0 : 1;
    const offCentre = (ball.y - Math.round(bats[side])) / (reach + 1);
    const crossed = (x: number) => (side === 0 ? was > x && ball.x <= x : was < right - x && ball.x >= right - x);
    if (crossed(1) && Math.abs(offCentre) <= 1) {
      // Each return is faster, and the end of a bat sends the ball off at a steep angle.
      velocity.x = clamp(velocity.x * -1.08, -right / 25, right / 25);
      velocity.y = (offCentre * 1.3 + (random.below(21) - 10) / 100) * Math.abs(velocity.x) * (bottom / right);
      state.score++;
      play(melody([side === 0 ? 523 : 659, 3]));
    } else if (crossed(-1)) {
      if (++state.points[1 - side] === state.goal) state.outcome = side === 1 ? 'won' : 'lost';
      Object.assign(state, served(matrix, Math.sign(velocity.x), random));
      play(melody([220, 6], [165, 12]));
    }
  },

  draw({ matrix, bats, points, ball, velocity, serveIn, outcome }, frame) {
    const reach = reachOf(matrix);
    const between = serveIn > 30 || outcome !== 'playing';
    COLOURS.forEach((colour, side) => {
      const text = String(points[side]);
      const x = side === 0 ? (frame.width >> 1) - 1 - textWidth(text) : (frame.width >> 1) + 1;
      if (between) drawText(frame, text, { x, y: 1 }, colour);
      // On a narrow matrix the points need the bats' columns.
      if (!between || frame.width >= 12)
        fillRect(
          frame,
          { x: side * (frame.width - 1), y: bats[side] - reach },
          { width: 1, height: 2 * reach + 1 },
          colour,
        );
    });
    if (between) return;
    if (serveIn === 0) setPixel(frame, { x: ball.x - 4 * velocity.x, y: ball.y - 4 * velocity.y }, 0x303030);
    setPixel(frame, ball, WHITE);
  },

  status: ({ points: [left, right], score, outcome }) => ({
    scoreText: `${left}:${right}`,
    facts: [{ label: 'Returns', value: String(score) }],
    message: {
      playing: 'High scores count the returns.',
      won: 'The left bat wins!',
      lost: 'The right bat wins!',
    }[outcome],
  }),

  /** The pilot takes the stick, and hits with the end of its bat to beat the rig's own player. */
  *pilot(state, { random }) {
    for (let edge = 0; ; ) {
      if (state.velocity.x > 0) edge = random.pick([-1, 0, 1]);
      yield [{ type: 'live', stick: { x: 0, y: clamp(state.ball.y + edge - state.bats[0], -1, 1) } }];
    }
  },
};

export default game;
