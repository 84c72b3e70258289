// The views' own words. Those that take no `words` are English, and a view passes them through `say`.
import type { Status } from '../core/game.ts';
import { cellAt } from '../core/grid.ts';
import { durationText } from '../core/text.ts';
import type { EngineView, Readings, RoundView, ViewState } from '../core/view-state.ts';
import { say, type Words } from '../core/words.ts';
import { percentOf } from './tiles.ts';

export type Mood = 'plain' | 'good' | 'warning' | 'bad';

export interface Caption {
  readonly text: string;
  readonly mood: Mood;
}

/** A word or two for anything other than ordinary play. */
export function stateCaption({ mode, round }: EngineView): Caption | undefined {
  if (mode === 'stepping') return { text: `Stepping: tick ${round?.ticks}`, mood: 'warning' };
  if (mode === 'attract') return { text: 'Demo', mood: 'plain' };
  if (mode === 'paused') return { text: 'Paused', mood: 'warning' };
  if (round?.timedOut) return { text: 'Time is up', mood: 'warning' };
  if (round?.outcome === 'won') return { text: round.show ? 'Done' : 'Won', mood: 'good' };
  if (round?.outcome === 'lost') return { text: 'Game over', mood: 'bad' };
  if (round?.piloted) return { text: 'Pilot', mood: 'plain' };
  return round?.practice ? { text: 'Practice', mood: 'plain' } : undefined;
}

/** How the player's round has ended, to show in large type. */
export function verdictOf(screen: EngineView): Caption | undefined {
  const { mode, round } = screen;
  if ((mode !== 'over' && mode !== 'naming') || !round || round.show) return undefined;
  return round.outcome === 'won' && !round.piloted ? { text: 'You won!', mood: 'good' } : stateCaption(screen);
}

export function scoreText({ status, score }: RoundView): string {
  return status.scoreText ?? String(score);
}

/** What is left of a turn at a stand. */
export function turnCaption({ turn }: EngineView): Caption | undefined {
  if (!turn) return undefined;
  const seconds = Math.ceil(turn.secondsLeft);
  return turn.warning
    ? { text: `Your turn ends in ${seconds} s`, mood: 'bad' }
    : { text: `${durationText(seconds)} left`, mood: 'plain' };
}

/** Visitors to a stand hear of the board only when it is lost. */
export function boardCaption({ board, stand }: Pick<ViewState, 'board' | 'stand'>): Caption | undefined {
  const { kind, label, connected } = board;
  if (!connected) return { text: stand ? 'The rig is unplugged' : `Lost: ${label}`, mood: 'bad' };
  return stand ? undefined : { text: label, mood: kind === 'serial' ? 'good' : 'warning' };
}

/** The game's own facts, and the odds under the cursor while they are shown. */
export function factsOf(
  { status: { facts = [], board }, odds }: RoundView,
  words?: Words,
): NonNullable<Status['facts']> {
  const chance = board?.cursor && odds?.[cellAt(board, board.cursor)];
  return typeof chance === 'number'
    ? [{ label: say(words, 'Mine here'), value: `${percentOf(chance)}%` }, ...facts]
    : facts;
}

export function secondsLeftText(secondsLeft: number | undefined): string {
  return secondsLeft === undefined ? '' : `${secondsLeft.toFixed(1)} s`;
}

export function distanceText(distanceCm: Readings['distanceCm']): string {
  return typeof distanceCm === 'number' ? `${Math.round(distanceCm)} cm` : 'no echo';
}

/** A named input's value: a button as a dot that is full when it is down, and any other in per cent. */
export function inputText({ kind, value }: NonNullable<Readings['inputs']>[number]): string {
  return kind === 'button' ? (value ? '●' : '○') : `${Math.round(100 * value)}%`;
}

/** The hand's distance. In a live game it is the one that the game sees, which may come from the keys or a pilot. */
export function handCm({ screen, readings }: Pick<ViewState, 'screen' | 'readings'>): Readings['distanceCm'] {
  return screen.round?.live?.distanceCm ?? readings.distanceCm;
}

/** Why the player's round sets no high score. The demo and the shows have no player to tell. */
export function practiceText({ mode, round }: EngineView): string | undefined {
  return mode === 'attract' || round?.show ? undefined : round?.practice;
}

const ORDINALS = new Intl.PluralRules('en', { type: 'ordinal' });
const ORDINAL_ENDINGS: Partial<Record<Intl.LDMLPluralRule, string>> = { one: 'st', two: 'nd', few: 'rd' };

/** Such as `1st today` and `3rd of all time`. There are none for a round whose score is in no table. */
export function placeTexts(round: RoundView | undefined, words: Words | undefined): string[] {
  const { today, allTime } = round?.places ?? {};
  const place = (rank: number | undefined, table: string): string[] =>
    rank === undefined ? [] : [say(words, `${rank}${ORDINAL_ENDINGS[ORDINALS.select(rank)] ?? 'th'} ${table}`)];
  return [...place(today, 'today'), ...place(allTime, 'of all time')];
}

/** What the demo says to passers-by. It names one control that this rig has, since a stand may have no keyboard. */
export function invitationText({ stick, pad, pressed, distanceCm }: Readings): string {
  if (stick && !pad) return 'Move the stick to play';
  if (stick || pressed !== undefined) return 'Press a button to play';
  return distanceCm === undefined ? 'Press Space to play' : 'Wave over the sensor to play';
}

export const COUNTDOWN_WORDS = { question: 'Still there?', remedy: 'Touch any control to carry on.' };
