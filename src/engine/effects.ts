// The demo's eye-catchers. Each lights only a few pixels at a time, so that USB's current shows them brightly on a large
// matrix, no large area flashes, and they still read on LEDs of one colour.
import { hsv, WHITE } from '../core/colour.ts';
import { type Frame, setPixel } from '../core/frame.ts';
import { createRandom } from '../core/random.ts';
import { ticksIn } from '../core/time.ts';
import type { Scene } from './scenes.ts';

const TURN = 2 * Math.PI;
const ROCKET = { everyTicks: 60, climbTicks: 25, burstTicks: 50 };

/** Rockets climb, and burst into rings of sparks that sink and fade. */
function fireworks(frame: Frame, age: number): void {
  const { width, height } = frame;
  const { everyTicks, climbTicks, burstTicks } = ROCKET;
  const reach = Math.max(3, 0.4 * Math.min(width, height));
  const sparks = reach < 5 ? 8 : 16;
  const newest = Math.floor(age / everyTicks);
  for (let rocket = Math.max(0, newest - 1); rocket <= newest; rocket++) {
    const random = createRandom(rocket);
    const x = Math.round(((30 + random.below(41)) / 100) * (width - 1));
    const y = Math.round(((30 + random.below(21)) / 100) * (height - 1));
    const flown = age - rocket * everyTicks;
    const burst = (flown - climbTicks) / burstTicks;
    if (burst < 0) setPixel(frame, { x, y: height - ((height - y) * flown) / climbTicks }, WHITE);
    if (burst < 0 || burst >= 1) continue;
    for (const share of [0.6, 1]) {
      const radius = share * reach * Math.sqrt(burst);
      for (let spark = 0; spark < sparks; spark++) {
        const angle = (TURN * spark) / sparks;
        const at = { x: x + radius * Math.cos(angle), y: y + radius * Math.sin(angle) + burst ** 3 };
        setPixel(frame, at, hsv(137 * rocket + 120 * share, 1, 1 - 0.9 * burst ** 2));
      }
    }
  }
}

/** Streaks fall down the matrix, or run along a strip, in the colours of a rainbow that drifts across it. */
function rain(frame: Frame, age: number): void {
  const falls = frame.height >= 5;
  const [lanes, length] = falls ? [frame.width, frame.height] : [frame.height, frame.width];
  const tail = Math.ceil(length / 4) + 1;
  const random = createRandom(1);
  for (let lane = 0; lane < lanes; lane++) {
    const fallen = Math.floor((age * length * (8 + random.below(8))) / 900 + random.below(2 * length));
    for (let back = 0; back < tail; back++) {
      const along = (fallen % Math.round(1.7 * length)) - back;
      const colour = hsv((360 * lane) / lanes + age, 1, 0.55 ** back + 0.05);
      setPixel(frame, falls ? { x: lane, y: along } : { x: along, y: lane }, colour);
    }
  }
}

/** The arms of a galaxy turn about the middle. */
function spiral(frame: Frame, age: number): void {
  const [middleX, middleY] = [(frame.width - 1) / 2, (frame.height - 1) / 2];
  // Several arms would be a tangle on a small matrix, which gets one long arm.
  const [arms, twist] = Math.min(frame.width, frame.height) < 12 ? [1, 1.3] : [3, 0.45];
  const dots = 6 * Math.max(frame.width, frame.height);
  for (let arm = 0; arm < arms; arm++) {
    for (let dot = 0; dot < dots; dot++) {
      const out = dot / dots;
      const angle = TURN * (arm / arms + twist * out - age / 150);
      const at = { x: middleX * (1 + 1.1 * out * Math.cos(angle)), y: middleY * (1 + 1.1 * out * Math.sin(angle)) };
      setPixel(frame, at, hsv((360 * arm) / arms + (90 / arms) * Math.floor(4 * out) + age / 2));
    }
  }
}

export const EFFECTS: readonly Scene[] = [fireworks, rain, spiral].map((draw) => ({ ticks: ticksIn(5), draw }));
