import { say } from '../../../core/words.ts';
import { BuzzerSound } from '../../web/buzzer.ts';
import { byId } from '../../web/dom.ts';
import { Feed } from '../../web/feed.ts';
import { wirePad, wireParts } from '../../web/parts.ts';
import type { Picture } from '../../web/picture.ts';
import { Displays } from './displays.ts';
import { pollGamepads } from './gamepad.ts';
import { showInputs } from './inputs.ts';
import { listenToKeyboard } from './keyboard.ts';
import { showMenu, showNameEntry } from './menu.ts';
import { showPanels } from './panels.ts';
import { Plots } from './plots.ts';
import { SettingsForm } from './settings-form.ts';
import { showStand } from './stand.ts';
import { downloadRecording, showToolbar, wireToolbar } from './toolbar.ts';
import { showVerdict } from './verdict.ts';

const NOTICE_MS = 5000;

const feed = new Feed(show);
const displays = new Displays(feed);
const form = new SettingsForm(feed);
const plots = new Plots();
const buzzer = new BuzzerSound();
/** Whether the page plays a real board's tones too. It is kept in the address, which a kiosk can be given. */
let soundsHere = new URLSearchParams(location.search).has('sound');
let pageNotice: string | undefined;
let noticeTimer: number | undefined;

function show(picture: Picture | undefined): void {
  const virtual = picture !== undefined && picture.board.kind !== 'serial';
  document.body.classList.toggle('offline', !picture);
  buzzer.sound(picture && (virtual || soundsHere) ? picture.hertz : 0);
  form.show(picture);
  if (!picture) return;
  document.body.classList.toggle('virtual', virtual);
  byId('sound-here').ariaPressed = String(soundsHere);
  const silenced = soundsHere && buzzer.blocked ? say(picture.words, 'Click this page to hear its sound.') : undefined;
  showPanels(
    picture,
    [pageNotice, silenced].filter((notice) => notice !== undefined),
  );
  showVerdict(picture);
  showStand(picture);
  showToolbar(picture);
  showMenu(picture.screen.menu, feed);
  showNameEntry(picture.screen);
  showInputs(picture.readings.inputs ?? [], feed);
  displays.show(picture);
  plots.add(picture.readings, performance.now());
}

function tell(notice: string | undefined): void {
  pageNotice = notice;
  show(feed.picture);
  clearTimeout(noticeTimer);
  if (notice) noticeTimer = setTimeout(() => tell(undefined), NOTICE_MS);
}

function animate(): void {
  requestAnimationFrame(animate);
  if (!feed.picture) return;
  displays.animate(performance.now());
  if (!feed.picture.stand) plots.draw(performance.now());
  if (!form.isOpen) pollGamepads(feed, performance.now());
}

wireToolbar(feed);
wireParts(feed);
wirePad(feed);
listenToKeyboard(feed, form);
byId('new-game').onclick = () => form.open();
byId('sound-here').onclick = () => {
  soundsHere = !soundsHere;
  history.replaceState(null, '', soundsHere ? '?sound' : location.pathname);
  show(feed.picture);
};
byId('download').onclick = async () => feed.picture && tell(await downloadRecording(feed.picture));
animate();
