import { ControlState } from '../../src/controls/control-state.ts';
import { messageOf } from '../../src/core/errors.ts';
import { createRandom } from '../../src/core/random.ts';
import { DEFAULT_STICK, DEFAULT_WAVE } from '../../src/core/sample.ts';
import type { ViewRequest, ViewState } from '../../src/core/view-state.ts';
import { Engine } from '../../src/engine/engine.ts';
import { dragon } from '../../src/games/dragon/game.ts';
import { mines } from '../../src/games/mines/game.ts';
import { mosaic } from '../../src/games/mosaic/game.ts';

const GAMES = [dragon, mines, mosaic];

/**
 * A view model with the real games on it, but no board and no clock. It notes requests and acts on none; `change` lays
 * anything over its view state.
 */
export function stillViewModel(matrix = { width: 16, height: 16 }) {
  const engine = new Engine({
    games: GAMES,
    matrix,
    controls: new ControlState({ stick: DEFAULT_STICK, wave: DEFAULT_WAVE }),
    preferences: { muted: false, options: {}, brightness: 1 },
    random: createRandom(1),
    onError: messageOf,
  });
  const viewModel = {
    engine,
    requests: [] as ViewRequest[],
    change: (viewState: ViewState): ViewState => viewState,
    recording: (): { fileName: string; text: string } | undefined => undefined,
    request: (request: ViewRequest) => void viewModel.requests.push(request),
    tick(ticks = 1, ...keys) {
      for (let i = 0; i < ticks; i++) engine.tick(i === 0 ? keys : []);
    },
    launch(id: string, options = {}, { piloted = false, ticks = 1, seed = 7 } = {}) {
      engine.launch({ game: GAMES.find((game) => game.id === id), options, piloted, seed });
      viewModel.tick(ticks);
    },
    state: (): ViewState =>
      viewModel.change({
        screen: engine.screen(),
        leds: engine.frame,
        ledGain: 1,
        hertz: 0,
        board: {
          kind: 'virtual',
          label: 'Virtual board (no Uno found)',
          connected: true,
          framesPerSecond: 60,
          linkErrors: 0,
          milliamps: 312,
          budgetMilliamps: 350,
        },
        readings: {
          stick: { x: 512, y: 498 },
          tilt: { x: 0, y: 0 },
          pressed: false,
          distanceCm: 34,
          waveRange: DEFAULT_WAVE,
          waves: 3,
          handPresent: false,
        },
        frozen: false,
        // As in a real view state, an absent part is undefined, which the page's JSON must survive.
        stand: undefined,
        notices: [],
        games: GAMES.map(({ id, title, settings = [], pilot }) => ({
          id,
          title,
          settings,
          options: {},
          hasPilot: !!pilot,
        })),
        scores: [71, 46, 9].map((score) => ({
          game: 'mines',
          variant: 'beginner',
          score,
          outcome: score === 71 ? 'won' : 'lost',
          seconds: score + 20,
          date: '2026-03-14T10:00:00.000Z',
        })),
      }),
  };
  return viewModel;
}
