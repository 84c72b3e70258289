// What the page shows only at a stand: its name and logo, the demo's slides, how to play, and the countdown.
import { say, type Words } from '../../../core/words.ts';
import { COUNTDOWN_WORDS } from '../../captions.ts';
import { slideTable } from '../../score-table.ts';
import { byId, element, setList, setText } from '../../web/dom.ts';
import type { Picture } from '../../web/picture.ts';
import { showScoreTable } from './scores.ts';

/** A logo no higher than this was drawn for the matrix, and would only blur if it were smoothed as it grows. */
const PIXEL_ART_HEIGHT = 64;
const ICON = byId('logo').getAttribute('src') ?? '';

function showLogo({ stand }: Picture): void {
  // The title is in the address so that a tab left open does not keep the last stand's logo.
  const source = stand?.hasLogo ? `/logo?${encodeURIComponent(stand.title)}` : ICON;
  for (const image of ['logo', 'title-logo'].map(byId<HTMLImageElement>)) {
    if (image.getAttribute('src') === source) continue;
    image.onload = () => image.classList.toggle('pixel-art', image.naturalHeight <= PIXEL_ART_HEIGHT);
    image.src = source;
  }
}

function showSlide({ screen: { slide }, stand, games, words }: Picture): void {
  document.body.classList.toggle('poster', slide?.type === 'title' || slide?.type === 'scores');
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
    showScoreTable('slide-scores', slideTable(slide, words));
  }
}

/** The keys are named where the rig has no control for the job, and on a virtual board, which has only a picture of it. */
function showHowToPlay({ screen: { mode, menu, howToPlay }, board }: Picture): void {
  const { goal = '', controls = [] } = (mode === 'over' && !menu ? undefined : howToPlay) ?? {};
  setText('goal', mode === 'naming' ? '' : goal);
  const lines = controls.map(({ does, rig, keys }) => ({
    does,
    rig,
    keys: rig && board.kind === 'serial' ? '' : keys,
  }));
  setList('controls', lines, ({ does, rig = '', keys }) =>
    element('li', '', element('strong', '', does), element('span', '', rig, ' ', element('kbd', '', keys))),
  );
}

function showCountdown({ screen: { countdownSeconds }, words }: Picture): void {
  byId('countdown').hidden = countdownSeconds === undefined;
  if (countdownSeconds === undefined) return;
  setText('countdown-question', say(words, COUNTDOWN_WORDS.question));
  setText('countdown-seconds', String(Math.ceil(countdownSeconds)));
  setText('countdown-remedy', say(words, COUNTDOWN_WORDS.remedy));
}

/** The texts of index.html that a visitor reads, each with its English. */
const FIXED_TEXTS = Array.from(
  document.querySelectorAll('[data-say]'),
  (node) => [node, node.textContent ?? ''] as const,
);
let wordsShown: Words | undefined;

function showFixedTexts(words: Words | undefined): void {
  if (words === wordsShown) return;
  wordsShown = words;
  document.documentElement.lang = words?.language ?? 'en-GB';
  for (const [node, english] of FIXED_TEXTS) node.textContent = say(words, english);
}

export function showStand(picture: Picture): void {
  const { stand, screen } = picture;
  document.body.classList.toggle('stand', stand !== undefined);
  document.body.classList.toggle('demo', screen.mode === 'attract');
  setText('stand-title', screen.round ? (stand?.title ?? '') : '');
  showLogo(picture);
  showSlide(picture);
  showHowToPlay(picture);
  showCountdown(picture);
  showFixedTexts(picture.words);
}
