import { isHalted, isUnattended, requestForKey } from '../../keys.ts';
import { byId, saveAs, setText } from '../../web/dom.ts';
import type { Feed } from '../../web/feed.ts';
import type { Picture } from '../../web/picture.ts';
import { fetchRecording } from '../../web/server.ts';

/** Does what a key does, whether it came from the keyboard, a button or a gamepad. False if it does nothing. */
export function press(feed: Feed, key: string, repeat = false): boolean {
  if (!feed.picture) return false;
  const request = key === 't' ? ({ type: 'step' } as const) : requestForKey(key, feed.picture.screen);
  if (!request) return false;
  if (!repeat || request.type === 'step') feed.send(request);
  else if (request.type === 'intent' && request.intent.type === 'move') feed.intend({ ...request.intent, repeat });
  return true;
}

/** Ends the demo or a countdown. This is for a key or a click that asks for nothing else. */
export function wake(feed: Feed): void {
  if (feed.picture && isUnattended(feed.picture.screen)) feed.send({ type: 'wake' });
}

/** Resolves to what the user should be told. */
export async function downloadRecording({ screen, hasRecording }: Picture): Promise<string> {
  // The page must refuse this itself. The click also ends the demo, so the server would send the game that was played
  // before it.
  if (screen.round && !hasRecording) return 'The demo and the shows are not recorded. Play a game, and download that.';
  const response = await fetchRecording().catch(() => undefined);
  if (!response?.ok) return (await response?.text()) ?? 'The recording could not be fetched.';
  const fileName = response.headers.get('content-disposition')?.match(/filename="(.*)"/)?.[1] ?? '';
  saveAs(fileName, await response.blob());
  return `Saved ${screen.round ? 'this game' : 'the last game played'} as ${fileName}.`;
}

export function wireToolbar(feed: Feed): void {
  for (const [id, key] of Object.entries({
    pause: 'p',
    step: 't',
    hint: 'h',
    odds: 'o',
    mute: 'm',
    'skip-name': 'escape',
  })) {
    byId(id).onclick = () => void press(feed, key);
  }
  const wakeUnlessOnPart = ({ target }: Event): void => {
    // A virtual part ends the demo through the board. If its click did so first, its press would reach the menu.
    if (!(target instanceof Element && target.closest('.part button, #hand'))) wake(feed);
  };
  document.addEventListener('click', (event) => {
    // A button that kept the focus after a click would take the next Space away from the game.
    if (event.detail > 0 && event.target instanceof Element) event.target.closest('button')?.blur();
    wakeUnlessOnPart(event);
  });
  document.addEventListener('auxclick', wakeUnlessOnPart);
  // The browser's own menu would cover ours, or let a visitor out of a stand. A long touch on a part opens it too.
  document.addEventListener('contextmenu', (event) => {
    const { picture } = feed;
    const onPart = event.target instanceof Element && event.target.closest('.part');
    if (onPart || picture?.stand || (picture && isUnattended(picture.screen))) event.preventDefault();
    wakeUnlessOnPart(event);
  });
}

export function showToolbar({ screen }: Picture): void {
  const { mode, round, oddsOn, muted } = screen;
  const inPlay = mode === 'playing' || isHalted(screen);
  const enabled = {
    pause: inPlay,
    step: inPlay,
    hint: inPlay && round?.offers.hints,
    odds: inPlay && round?.offers.odds,
  };
  for (const [id, on] of Object.entries(enabled)) byId<HTMLButtonElement>(id).disabled = !on;
  setText('pause-label', isHalted(screen) ? 'Resume' : 'Pause');
  byId('odds').ariaPressed = String(oddsOn && round?.offers.odds === true);
  byId('mute').ariaPressed = String(muted);
}
