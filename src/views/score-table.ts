// Chooses and words the high scores that the terminal and the bench page show.
import { durationText } from '../core/text.ts';
import { localDay } from '../core/time.ts';
import type { HighScore, Slide, ViewState } from '../core/view-state.ts';
import { say, type Words } from '../core/words.ts';

const MAX_ROWS = 10;
/** Stands in for a missing name, in a table where others have one. */
const NO_NAME = '···';

interface ScoreRow {
  /** Counted from 1 among the scores with the same settings. It is empty in a list of each game's best. */
  readonly place: string;
  /** Empty in every row if no score in the table has a name. */
  readonly name: string;
  readonly score: string;
  readonly time: string;
  /** What the score was for, or when it was set. */
  readonly caption: string;
  readonly won: boolean;
  /** The round on screen has just set this score. */
  readonly isNew: boolean;
}

export interface ScoreTable {
  readonly heading: string;
  readonly rows: readonly ScoreRow[];
}

const isSameTable = (a: HighScore, b: HighScore): boolean => a.game === b.game && a.variant === b.variant;

function rowsOf(
  scores: readonly HighScore[],
  captionOf: (score: HighScore) => string,
  { ranked = true, newPlace = 0 } = {},
): ScoreRow[] {
  const best = scores.slice(0, MAX_ROWS);
  const unnamed = best.some(({ name }) => name) ? NO_NAME : '';
  return best.map((score, index) => ({
    place: ranked ? String(best.slice(0, index + 1).filter((other) => isSameTable(score, other)).length) : '',
    name: score.name || unnamed,
    score: String(score.score),
    time: durationText(score.seconds),
    caption: captionOf(score),
    won: score.outcome === 'won',
    isNew: index + 1 === newPlace,
  }));
}

/** The first score of each game and settings, so that one game cannot fill the table beside the first menu. */
function bestOfEach(scores: readonly HighScore[]): HighScore[] {
  return scores.filter((score) => score === scores.find((other) => isSameTable(score, other)));
}

/** The table beside the game or the menu: today's at a stand, and otherwise that of all time. */
export function sideTable(
  viewState: Pick<ViewState, 'screen' | 'games' | 'scores' | 'scoresToday' | 'stand' | 'words'>,
): ScoreTable {
  const { screen, games, scores, scoresToday = [], stand, words } = viewState;
  const ranked = screen.round !== undefined || screen.menu?.game !== undefined;
  const all = stand ? scoresToday : scores;
  const shown = ranked ? all : bestOfEach(all);
  const captionOf = (score: HighScore): string => {
    // Beside a game, every score is for that game and its settings.
    if (screen.round) return stand ? '' : localDay(score.date);
    if (ranked) return score.variant;
    const title = games.find(({ id }) => id === score.game)?.title ?? score.game;
    // A stand's visitors need the settings only to tell two lines of the same game apart.
    const needsVariant = !stand || shown.some((other) => other !== score && other.game === score.game);
    return score.variant && needsVariant ? `${title}, ${say(words, score.variant)}` : title;
  };
  const newPlace = screen.round?.places?.[stand ? 'today' : 'allTime'];
  return {
    heading: say(words, stand ? "Today's best" : 'High scores'),
    rows: rowsOf(shown, captionOf, { ranked, newPlace }),
  };
}

export function slideTable({ period, scores }: Extract<Slide, { type: 'scores' }>, words?: Words): ScoreTable {
  return {
    heading: say(words, period === 'today' ? "Today's best" : 'Best of all time'),
    rows: rowsOf(scores, () => ''),
  };
}
