import { requestForTyping } from '../../keys.ts';
import { LiveKeys } from '../../live-keys.ts';
import { keyName } from '../../web/dom.ts';
import type { Feed } from '../../web/feed.ts';
import type { SettingsForm } from './settings-form.ts';
import { press, wake } from './toolbar.ts';

/** The game's keys work wherever the focus is, but for those that the focused control needs. */
export function listenToKeyboard(feed: Feed, form: SettingsForm): void {
  const liveKeys = new LiveKeys((request) => feed.send(request));
  /** False if the key means nothing now. */
  const obey = (key: string, repeat: boolean): boolean => {
    const { picture } = feed;
    if (!picture) return false;
    const typed = requestForTyping(key, picture.screen);
    if (typed) {
      // A steering key that was still held when the game ended is not part of the name.
      if (!repeat) feed.send(typed);
      return true;
    }
    if (key === 'n' && !picture.stand) {
      form.open();
      return true;
    }
    const held = liveKeys.down(key, picture);
    return press(feed, key, repeat) || held;
  };
  document.addEventListener('keyup', (event) => liveKeys.up(keyName(event)));
  window.addEventListener('blur', () => liveKeys.releaseAll());
  document.addEventListener('keydown', (event) => {
    if (form.isOpen || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = keyName(event);
    const focused = event.target instanceof HTMLElement && event.target !== document.body ? event.target : undefined;
    if (focused instanceof HTMLButtonElement && (key === 'space' || key === 'enter')) return;
    if (focused instanceof HTMLInputElement && event.key.startsWith('Arrow')) return;
    if (!obey(key, event.repeat)) return wake(feed);
    event.preventDefault();
    // Someone who steers has gone back to the game, and their next Space is meant for it.
    if (!form.isOpen) focused?.blur();
  });
}
