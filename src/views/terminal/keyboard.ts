import { emitKeypressEvents, type Interface, type Key } from 'node:readline';
import type { Cancel } from '../../core/time.ts';
import type { ViewRequest, ViewState } from '../../core/view-state.ts';
import { isUnattended, requestForKey, requestForTyping } from '../keys.ts';

/** Escape also starts each arrow key's sequence. readline's own half a second of waiting would make pausing late. */
const ESCAPE_WAIT_MS = 30;

/** Reports each key by name, such as `up`, `f` or `ctrl+c`. What is pasted is not keys. */
export function listenForKeys(input: NodeJS.ReadableStream, onKey: (key: string) => void): Cancel {
  let pasting = false;
  const listener = (text: string | undefined, { name: known, ctrl, meta }: Key): void => {
    // readline has no name for a letter outside ASCII.
    const name = known ?? text?.match(/^\p{L}$/u)?.[0].toLowerCase();
    if (name === 'paste-start' || name === 'paste-end') pasting = name === 'paste-start';
    // Ctrl+C gets through even a paste that never ends.
    else if (ctrl && name) onKey(`ctrl+${name}`);
    else if (name && !pasting && (!meta || name === 'escape')) onKey(name);
  };
  emitKeypressEvents(input, { escapeCodeTimeout: ESCAPE_WAIT_MS } as unknown as Interface);
  input.on('keypress', listener).resume();
  return () => void input.off('keypress', listener).pause();
}

function requestForCommand(key: string, { screen, board, stand }: ViewState): ViewRequest | undefined {
  // A visitor must not close a stand by a slip of the finger.
  if (key === 'ctrl+c' || (key === 'q' && !stand)) return { type: 'quit' };
  if (key === 'b') return { type: 'bench' };
  if (key === 'u' && board.offer !== undefined) return { type: 'switchBoard' };
  return requestForKey(key, screen);
}

export function requestForTerminalKey(key: string, viewState: ViewState): ViewRequest | undefined {
  const request = requestForTyping(key, viewState.screen) ?? requestForCommand(key, viewState);
  return request ?? (isUnattended(viewState.screen) ? { type: 'wake' } : undefined);
}
