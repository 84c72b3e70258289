// A game that opens a real box: steer the white dot to the gold key, and a servo lifts the lid.
// Wire a servo to D9, and an I²C LCD to A4 (SDA) and A5 (SCL). With no Uno, they appear on the page.
// Run it with `pixelrig run treasure-chest.ts`.
import { setTimeout } from 'node:timers/promises';
import five from 'johnny-five';
import {
  contains,
  type Game,
  type GameState,
  moved,
  type Point,
  type Size,
  setPixel,
  TICKS_PER_SECOND,
  WHITE,
} from 'pixelrig';
import { openRig } from 'pixelrig/rig';

interface Hunt extends GameState {
  matrix: Size;
  player: Point;
  key: Point;
}

const GOLD = 0xffa000;
const SECONDS = 30;

const hunt: Game<Hunt> = {
  id: 'key-hunt',
  title: 'Key hunt',

  start({ matrix, random }) {
    const key = { x: 1 + random.below(matrix.width - 1), y: random.below(matrix.height) };
    return { outcome: 'playing', score: 0, matrix, player: { x: 0, y: 0 }, key };
  },

  step(state, { count, intents }) {
    for (const intent of intents) {
      const next = intent.type === 'move' ? moved(state.player, intent.direction) : state.player;
      if (contains(state.matrix, next)) state.player = next;
    }
    const secondsLeft = SECONDS - Math.floor(count / TICKS_PER_SECOND);
    if (state.player.x === state.key.x && state.player.y === state.key.y) {
      state.outcome = 'won';
      state.score = secondsLeft;
    } else if (secondsLeft === 0) {
      state.outcome = 'lost';
    }
  },

  draw(state, frame) {
    setPixel(frame, state.key, GOLD);
    setPixel(frame, state.player, WHITE);
  },
};

const rig = await openRig({ bench: true });
const lid = new five.Servo({ pin: 9, startAt: 0 });
const lcd = new five.LCD({ controller: 'PCF8574' });
lcd.print('Find the key!');

const { outcome, score } = await rig.play(hunt);
if (outcome === 'won') {
  lid.to(90);
  lcd.clear().print('The chest opens').cursor(1, 0).print(`Score: ${score}`);
} else {
  lcd.clear().print('Still locked');
}

// Closing the rig releases the servo, so the lid is first given time to move.
await setTimeout(1000);
await rig.close();
