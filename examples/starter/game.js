// Steer the white dot to the treasure, and dig it up. Five treasures win, and digging anywhere else loses.
import { contains, melody, moved, setPixel } from 'pixelrig';

/** @import { Game, GameState, Point, Size } from 'pixelrig' */

/**
 * All that changes while the game is played. These comments let your editor and `npm run typecheck` find mistakes.
 * @typedef {GameState & { matrix: Size, player: Point, treasure: Point }} State
 */

/** @type {Game<State>} */
const game = {
  id: 'treasure',
  title: 'Treasure',

  // Gives the state that a round starts with.
  start({ matrix }) {
    return { outcome: 'playing', score: 0, matrix, player: { x: 0, y: 0 }, treasure: { x: 2, y: 1 } };
  },

  // Changes the state, 60 times a second. The intents are what the player has just done.
  step(state, { intents, random, play }) {
    for (const intent of intents) {
      if (intent.type === 'move') {
        const next = moved(state.player, intent.direction);
        if (contains(state.matrix, next)) state.player = next;
      }
      if (intent.type === 'act') {
        if (state.player.x !== state.treasure.x || state.player.y !== state.treasure.y) {
          state.outcome = 'lost';
          return;
        }
        play(melody([880, 6]));
        state.treasure = { x: random.below(state.matrix.width), y: random.below(state.matrix.height) };
        state.score++;
        if (state.score === 5) state.outcome = 'won';
      }
    }
  },

  // Draws the state on a dark frame.
  draw(state, frame) {
    setPixel(frame, state.treasure, 'yellow');
    setPixel(frame, state.player, 'white');
  },
};

export default game;
