import type { Direction } from '../core/grid.ts';
import type { EngineView, ViewRequest } from '../core/view-state.ts';

type KeyRequest = Extract<ViewRequest, { type: 'intent' | 'hint' | 'odds' | 'mute' }>;

export const MOVES = new Map<string, Direction>([
  ['up', 'up'],
  ['down', 'down'],
  ['left', 'left'],
  ['right', 'right'],
  ['w', 'up'],
  ['s', 'down'],
  ['a', 'left'],
  ['d', 'right'],
]);

/** Whether the game is waiting to be resumed. */
export function isHalted({ mode }: EngineView): boolean {
  return mode === 'paused' || mode === 'stepping';
}

/** Whether the demo or a countdown is on screen, which any key or click ends. */
export function isUnattended({ mode, countdownSeconds }: EngineView): boolean {
  return mode === 'attract' || countdownSeconds !== undefined;
}

/** While a name is being entered, the letter keys and Backspace type it, and lose their usual meanings. */
export function requestForTyping(
  key: string,
  { mode }: EngineView,
): Extract<ViewRequest, { type: 'letter' }> | undefined {
  if (mode !== 'naming') return undefined;
  if (key === 'backspace') return { type: 'letter', letter: '' };
  return /^\p{L}$/u.test(key) ? { type: 'letter', letter: [...key.toUpperCase()][0] } : undefined;
}

/** What a key asks for, in the terminal and on the page alike. Keys go by their names in node:readline. */
export function requestForKey(key: string, screen: EngineView): KeyRequest | undefined {
  const direction = MOVES.get(key);
  if (direction) return { type: 'intent', intent: { type: 'move', direction } };
  switch (key) {
    case 'space':
    case 'return':
    case 'enter':
      return { type: 'intent', intent: { type: 'act' } };
    case 'f':
      return { type: 'intent', intent: { type: 'mark' } };
    case 'escape':
    case 'p':
      return { type: 'intent', intent: { type: isHalted(screen) ? 'resume' : 'pause' } };
    case 'h':
      return { type: 'hint' };
    case 'o':
      return { type: 'odds', on: !screen.oddsOn };
    case 'm':
      return { type: 'mute', on: !screen.muted };
    default:
      return undefined;
  }
}
