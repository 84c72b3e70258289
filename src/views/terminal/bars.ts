import type { Point } from '../../core/grid.ts';
import { counted } from '../../core/text.ts';
import type { Readings, RoundView, ViewState } from '../../core/view-state.ts';
import { say } from '../../core/words.ts';
import {
  boardCaption,
  distanceText,
  factsOf,
  handCm,
  inputText,
  scoreText,
  secondsLeftText,
  stateCaption,
  turnCaption,
} from '../captions.ts';
import { asSeen, inkOn } from '../light.ts';
import { BOLD, STANDOUT, UNDERLINE } from './canvas.ts';
import type { Phrase } from './phrases.ts';
import { ACCENT, badge, FAINT, KEY, MOODS, STRONG, TEXT } from './theme.ts';

function labelled(rank: number, label: string, value: string, style = TEXT): Phrase {
  return {
    rank,
    spans: [
      [`${label} `, FAINT],
      [value, style],
    ],
  };
}

export function titleBar(viewState: ViewState): Phrase[] {
  const { screen, benchUrl, stand, words } = viewState;
  const board = boardCaption(viewState);
  const phrases: Phrase[] = [{ rank: stand ? 2 : 0, spans: [[stand?.title ?? 'pixelrig', KEY]] }];
  if (screen.round) phrases.push({ rank: 1, spans: [[screen.round.title, STRONG]] });
  if (benchUrl) phrases.push({ rank: 2, side: 'right', spans: [[benchUrl, { ink: ACCENT, emphasis: UNDERLINE }]] });
  if (board) phrases.push({ rank: 3, side: 'right', spans: [[` ${say(words, board.text)} `, badge(board.mood)]] });
  return phrases;
}

function effectPhrase({ status: { effect } }: RoundView): Phrase[] {
  if (!effect) return [];
  const paper = asSeen(effect.colour);
  const text = `${effect.label} ${secondsLeftText(effect.secondsLeft)}`.trim();
  return [{ rank: 2, side: 'right', spans: [[` ${text} `, { paper, ink: inkOn(paper), emphasis: BOLD | STANDOUT }]] }];
}

export function scoreBar({ screen, words }: ViewState): Phrase[] {
  const { round } = screen;
  const phrases = [stateCaption(screen), turnCaption(screen)].flatMap((caption): Phrase[] =>
    caption ? [{ rank: 3, spans: [[` ${say(words, caption.text)} `, badge(caption.mood)]] }] : [],
  );
  if (!round) return phrases;
  return [
    ...phrases,
    ...(round.show ? [] : [labelled(4, say(words, 'Score'), scoreText(round), STRONG)]),
    ...factsOf(round, words).map(({ label, value }) => labelled(1, label, value)),
    ...effectPhrase(round),
  ];
}

const ARROWS = ['↖↑↗', '←·→', '↙↓↘'];

function arrowOf({ x, y }: Point): string {
  const third = (tilt: number): number => (tilt <= -0.5 ? 0 : tilt >= 0.5 ? 2 : 1);
  return ARROWS[third(y)][third(x)];
}

/** The sensors' readings. Each value is padded, so that the line does not shift as they change. */
function sensorPhrases(readings: Readings): Phrase[] {
  const { stick, pad, tilt, pressed, distanceCm, waves, handPresent, inputs = [] } = readings;
  const active = { ink: MOODS.good, emphasis: BOLD };
  const phrases: Phrase[] = [];
  const arrow = tilt ? arrowOf(tilt) : ' ';
  if (pad) phrases.push(labelled(4, 'Pad', arrow));
  else if (stick) phrases.push(labelled(4, 'Stick', `${arrow} ${`${stick.x},${stick.y}`.padEnd(9)}`));
  if (pressed !== undefined) phrases.push(labelled(2, 'Button', pressed ? '●' : '○', pressed ? active : TEXT));
  if (distanceCm !== undefined) {
    phrases.push(labelled(4, 'Hand', distanceText(distanceCm).padEnd(7), handPresent ? active : TEXT));
    phrases.push(labelled(2, 'Waves', String(waves)));
  }
  for (const input of inputs)
    phrases.push(labelled(3, input.name, inputText(input).padEnd(input.kind === 'button' ? 1 : 4)));
  return phrases;
}

export function readingsBar(viewState: ViewState): Phrase[] {
  const { readings, board, hertz } = viewState;
  const figure = (rank: number, text: string, style = FAINT): Phrase => ({
    rank,
    side: 'right',
    spans: [[text, style]],
  });
  const errors = counted(board.linkErrors, 'link error');
  return [
    ...sensorPhrases({ ...readings, distanceCm: handCm(viewState) }),
    figure(0, hertz > 0 ? '♪' : ' ', KEY),
    ...(board.linkErrors > 0 ? [figure(3, errors, { ink: MOODS.warning })] : []),
    figure(1, `${Math.round(board.framesPerSecond)} fps`.padStart(6)),
    figure(1, `${Math.round(board.milliamps)} mA`),
  ];
}

type KeyHelp = readonly [rank: number, key: string, does: string];

const PLAYING_KEYS: readonly KeyHelp[] = [
  [1, '←↑↓→', 'move'],
  [7, 'Space', 'act'],
  [6, 'F', 'mark'],
];

const NAMING_KEYS: readonly KeyHelp[] = [
  [8, 'A-Z', 'type'],
  [5, '↑↓', 'change'],
  [6, 'Enter', 'go on'],
  [7, 'Esc', 'skip'],
];

function liveKeys({ inputs = [] }: Readings): KeyHelp[] {
  const named = inputs.slice(0, 9).map(({ name }, index): KeyHelp => [4, String(index + 1), name]);
  return [[6, '←↑↓→', 'stick'], [7, 'I K', 'hand'], [5, 'F', 'button'], [1, 'Space', 'act'], ...named];
}

function modeKeys({ screen: { mode, menu, round }, readings }: ViewState): readonly KeyHelp[] {
  if (mode === 'attract') return [[8, 'Space', 'play']];
  if (mode === 'naming') return NAMING_KEYS;
  if (menu) {
    const keys: KeyHelp[] = [[8, '↑↓', 'choose']];
    if (menu.lines.some(({ value }) => value !== undefined)) keys.push([6, '←→', 'change']);
    return [...keys, [7, 'Enter', 'select'], ...(mode === 'paused' ? [[5, 'Esc', 'resume'] as const] : [])];
  }
  if (mode === 'over') return [[8, 'Space', 'go on']];
  const playing = round?.live ? liveKeys(readings) : PLAYING_KEYS;
  const keys: KeyHelp[] = [
    ...(round?.piloted || round?.show ? [] : playing),
    [8, 'Esc', mode === 'stepping' ? 'resume' : 'pause'],
  ];
  if (round?.offers.hints) keys.push([4, 'H', 'hint']);
  if (round?.offers.odds) keys.push([4, 'O', 'odds']);
  return keys;
}

/** While a name is being entered the letters type it, so only Ctrl+C quits. That is so at a stand too. */
function programKeys({ screen: { mode, muted }, benchUrl, stand }: ViewState): KeyHelp[] {
  if (mode === 'naming') return [[0, 'Ctrl+C', 'quit']];
  const mute: KeyHelp = [2, 'M', muted ? 'unmute' : 'mute'];
  const page: KeyHelp[] = benchUrl ? [] : [[stand ? 0 : 3, 'B', 'page']];
  return [mute, ...page, stand ? [3, 'Ctrl+C', 'quit'] : [9, 'Q', 'quit']];
}

export function keysBar(viewState: ViewState): Phrase[] {
  return [...modeKeys(viewState), ...programKeys(viewState)].map(([rank, key, does]) => ({
    rank,
    spans: [
      [say(viewState.words, key), KEY],
      [` ${say(viewState.words, does)}`, FAINT],
    ],
  }));
}
