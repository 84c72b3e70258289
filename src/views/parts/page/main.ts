import { requestForKey } from '../../keys.ts';
import { LiveKeys } from '../../live-keys.ts';
import { BuzzerSound } from '../../web/buzzer.ts';
import { byId, element, keyName, setList, setText } from '../../web/dom.ts';
import { Feed } from '../../web/feed.ts';
import type { Picture } from '../../web/picture.ts';
import type { LcdSizeName, PartsRequest, PartsView } from '../parts-view.ts';
import { layOutCards, showCards } from './cards.ts';
import { showPins } from './pins.ts';

/** Under `openRig`, the page also gets all that the bench page does. */
type Shown = PartsView & (Picture | { readonly screen?: undefined });

/** The id of the round that only mirrors a script's own frames. */
const NO_GAME = 'script';

const feed = new Feed<Shown, PartsRequest>(show);
const buzzer = new BuzzerSound();
const liveKeys = new LiveKeys((request) => feed.send(request));
const lcdSize = byId<HTMLSelectElement>('lcd-size');

function statusOf({ heading, screen }: Shown): [text: string, mood: string] | undefined {
  if (heading.isConnected !== undefined)
    return heading.isConnected ? ['Script connected', 'good'] : ['Waiting for a script', 'warning'];
  const round = screen?.round;
  if (!round || round.game === NO_GAME) return undefined;
  const words = screen.mode === 'paused' ? 'paused' : (round.status.scoreText ?? `score ${round.score}`);
  return [`${round.title}: ${words}`, ''];
}

function showHeading(shown: Shown): void {
  const { heading, parts, screen } = shown;
  const [status = '', mood] = statusOf(shown) ?? [];
  setText('title', heading.title);
  setText('board-label', heading.board);
  setText('state', status);
  Object.assign(byId('state'), { hidden: !status }).dataset.mood = mood;
  const message = screen?.round?.hint ?? screen?.round?.status.message ?? '';
  setText('message', message);
  byId('keys').hidden = !screen || message !== '';
  byId('bench').hidden = !screen;
  lcdSize.hidden = !heading.lcdSize || !parts.some(({ kind }) => kind === 'lcd');
  if (heading.lcdSize && !lcdSize.matches(':focus')) lcdSize.value = heading.lcdSize;
}

function show(shown: Shown | undefined): void {
  document.body.classList.toggle('offline', !shown);
  const parts = shown?.parts ?? [];
  buzzer.sound(Math.max(0, ...parts.map((part) => (part.kind === 'piezo' && !part.isCustom ? part.state.hertz : 0))));
  if (!shown) return;
  showHeading(shown);
  const remarks = [...shown.remarks, ...(shown.screen ? [...shown.notices, shown.screen.error ?? ''] : [])];
  setList('remarks', remarks.filter(Boolean), (text) => element('li', '', text));
  showPins(shown.pins, (pin, held) => feed.send({ type: 'pin', pin, held }));
  showCards(parts, (request) => feed.send(request));
}

/** The keys that no control of the page needs go to the rig's game, or to the script as intents. */
function onKey(event: KeyboardEvent): void {
  const { picture } = feed;
  const isForGame = event.target === document.body && !event.ctrlKey && !event.metaKey && !event.altKey;
  if (!picture?.screen || !isForGame) return;
  const key = keyName(event);
  const request = requestForKey(key, picture.screen);
  if (liveKeys.down(key, picture) || request) event.preventDefault();
  if (request && !event.repeat) feed.send(request);
  else if (request?.type === 'intent' && request.intent.type === 'move')
    feed.intend({ ...request.intent, repeat: true });
}

lcdSize.onchange = () => feed.send({ type: 'lcd', size: lcdSize.value as LcdSizeName });
new ResizeObserver(layOutCards).observe(byId('parts'), { box: 'border-box' });
document.addEventListener('keydown', onKey);
document.addEventListener('keyup', (event) => liveKeys.up(keyName(event)));
window.addEventListener('blur', () => liveKeys.releaseAll());
// A control that kept the focus after a click would take the keys away from the game.
document.addEventListener('pointerup', ({ target }) => {
  if (feed.picture?.screen && target instanceof HTMLElement && target.matches('button, [type=range]')) target.blur();
});
