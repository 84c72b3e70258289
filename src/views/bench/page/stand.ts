// What the page shows only at a stand: its name and logo, the demo's slides, how to play, and the countdown.
import type { HowToPlay } from '../../../core/view-state.ts';
import { COUNTDOWN_WORDS } from '../../captions.ts';
import { slideTable } from '../../score-table.ts';
import { byId, element, setList, setText } from '../../web/dom.ts';
import type { Picture } from '../../web/picture.ts';
import { showScoreTable } from './scores.ts';

/** A logo no higher than this was drawn for the matrix, and would only blur if it were smoothed as it grows. */
const PIXEL_ART_HEIGHT = 64;

function showLogo({ stand }: Picture): void {
  // The title is in the address so that a tab left open does not keep the last stand's logo.
  const source = stand?.hasLogo ? `/logo?${encodeURIComponent(stand.title)}` : '/icon.svg';
  for (const image of ['logo', 'title-logo'].map(byId<HTMLImageElement>)) {
    if (image.getAttribute('src') === source) continue;
    image.onload = () => image.classList.toggle('pixel-art', image.naturalHeight <= PIXEL_ART_HEIGHT);
    image.src = source;
  }
}

function showSlide({ screen: { slide }, stand, games }: Picture): void {
  document.body.classList.toggle('poster', slide !== undefined && slide.type !== 'game');
  byId('title-slide').hidden = slide?.type !== 'title';
  byId('scores-slide').hidden = slide?.type !== 'scores';
  if (slide?.type === 'title') {
    setText('title-text', stand?.title ?? '');
    setList(
      'title-games',
      games.map(({ title }) => title),
      (title) => element('li', '', title),
    );
  } else if (slide?.type === 'scores') {
    setText('slide-game', slide.title);
    showScoreTable('slide-scores', slideTable(slide));
  }
}

function showHowToPlay({ goal = '', controls }: HowToPlay): void {
  setText('goal', goal);
  setList('controls', controls, ({ does, rig, keys }) =>
    element('li', '', element('strong', '', does), element('span', '', rig ?? '', ' ', element('kbd', '', keys))),
  );
}

function showCountdown(seconds: number | undefined): void {
  byId('countdown').hidden = seconds === undefined;
  if (seconds === undefined) return;
  setText('countdown-question', COUNTDOWN_WORDS.question);
  setText('countdown-seconds', String(Math.ceil(seconds)));
  setText('countdown-remedy', COUNTDOWN_WORDS.remedy);
}

export function showStand(picture: Picture): void {
  const { stand, screen } = picture;
  document.body.classList.toggle('stand', stand !== undefined);
  document.body.classList.toggle('demo', screen.mode === 'attract');
  setText('stand-title', screen.round ? (stand?.title ?? '') : '');
  showLogo(picture);
  showSlide(picture);
  showHowToPlay(screen.howToPlay ?? { controls: [] });
  showCountdown(screen.countdownSeconds);
}
