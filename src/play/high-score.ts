import { TICKS_PER_SECOND } from '../core/time.ts';
import type { HighScore } from '../core/view-state.ts';
import type { Scoreboard } from '../engine/match.ts';
import type { Round, RoundSetup } from '../engine/round.ts';
import { levelText } from '../games/levels.ts';
import { snapshotOf } from '../recordings/checkpoint.ts';
import type { Store } from '../store/store.ts';
import { digestOf } from '../traces/checkpoint.ts';

/**
 * A round's settings in a few words, such as `beginner, no guess`. Scores are compared within one variant and are filed
 * under these words, so a change to the wording would split the tables that players have.
 */
export function variantOf({ game, options, matrix }: Omit<RoundSetup, 'seed'>): string {
  const words = (game.settings ?? []).flatMap((setting) => {
    const level = levelText(setting, options, matrix);
    if (level !== undefined) return level;
    const value = options[setting.key];
    const label = setting.label.toLowerCase();
    if (value === setting.default) return [];
    return value === true ? label : `${label} ${value === false ? 'off' : value}`;
  });
  return words.join(', ') || 'standard';
}

function highScoreOf({ setup, state, steps }: Round): HighScore {
  return {
    game: setup.game.id,
    variant: variantOf(setup),
    score: state.score,
    outcome: state.outcome,
    seconds: Math.floor((10 * (setup.game.clockTicks?.(state) ?? steps)) / TICKS_PER_SECOND) / 10,
    date: new Date().toISOString(),
  };
}

/** The engine's scoreboard, kept in the store. */
export function scoreboardIn(store: Store): Scoreboard {
  const tables: Scoreboard['tables'] = (setup) => {
    const variant = variantOf(setup);
    const belongs = (score: HighScore): boolean => score.game === setup.game.id && score.variant === variant;
    return { today: store.scores('today').filter(belongs), allTime: store.scores('allTime').filter(belongs) };
  };
  return {
    tables,
    // A grid is identified by its opening state and not by the settings, so that a change of colours or speed does not
    // make it a new one.
    notePlayed: (round) => store.notePlayed(digestOf([round.setup.game.id, round.setup.seed, snapshotOf(round)])),
    add(round) {
      const score = highScoreOf(round);
      const setName = store.addScore(score);
      const placeIn = (table: readonly HighScore[]): number | undefined =>
        table.findIndex((other) => other.date === score.date && other.score === score.score) + 1 || undefined;
      const { today, allTime } = tables(round.setup);
      const places = { today: placeIn(today), allTime: placeIn(allTime) };
      return places.today || places.allTime ? { places, setName } : undefined;
    },
  };
}
