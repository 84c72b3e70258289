import { counted } from '../../../core/text.ts';
import type { RoundView } from '../../../core/view-state.ts';
import { say, type Words } from '../../../core/words.ts';
import {
  boardCaption,
  type Caption,
  distanceText,
  factsOf,
  handCm,
  invitationText,
  placeTexts,
  practiceText,
  scoreText,
  secondsLeftText,
  stateCaption,
  turnCaption,
  verdictOf,
} from '../../captions.ts';
import { sideTable } from '../../score-table.ts';
import { tileOf } from '../../tiles.ts';
import { byId, css, element, setList, setText } from '../../web/dom.ts';
import type { Picture } from '../../web/picture.ts';
import { drawSwatch, takesClicks } from '../../web/whole-grid.ts';
import { showScoreTable } from './scores.ts';

/** A legend has two columns if no label, or no half of a label with a colon, is longer than this. */
const BRIEF_LABEL = 20;
const SWATCH_PIXELS = 128;

function showBadge(id: string, caption: Caption | undefined, words: Words | undefined): void {
  Object.assign(byId(id), { hidden: !caption }).dataset.mood = caption?.mood;
  setText(id, say(words, caption?.text ?? ''));
}

function showTally(round: RoundView, words: Words | undefined): void {
  const { effect } = round.status;
  byId('score-line').hidden = round.show === true;
  setText('score', scoreText(round));
  setList('facts', factsOf(round, words), ({ label, value }) =>
    element('div', '', element('dt', '', label), element('dd', '', value)),
  );
  byId('effect').hidden = !effect;
  if (!effect) return;
  const { paper, ink } = tileOf(effect);
  Object.assign(byId('effect').style, { background: css(paper), color: css(ink) });
  setText('effect-name', effect.label);
  setText('effect-time', secondsLeftText(effect.secondsLeft));
}

function showLegend(picture: Picture): void {
  const { round, menu } = picture.screen;
  const legend = round?.status.legend ?? [];
  byId('mouse-help').hidden = !takesClicks(picture) || picture.stand !== undefined;
  byId('legend-card').hidden = legend.length === 0 || menu !== undefined || verdictOf(picture.screen) !== undefined;
  byId('legend').classList.toggle(
    'brief',
    legend.every(({ label }) => label.split(': ').every((part) => part.length <= BRIEF_LABEL)),
  );
  setList('legend', legend, (entry) => {
    const swatch = Object.assign(element('canvas', 'swatch'), { width: SWATCH_PIXELS, height: SWATCH_PIXELS });
    drawSwatch(swatch, entry);
    const [name, ...meaning] = entry.label.split(/(?<=:) /);
    return element('li', '', swatch, element('span', '', name, ' ', element('small', '', meaning.join(' '))));
  });
}

function showWords({ screen, board, notices, readings, stand, words }: Picture, pageNotices: readonly string[]): void {
  const { round, menu, mode, error } = screen;
  const message = mode === 'paused' || verdictOf(screen) ? undefined : (round?.hint ?? round?.status.message);
  setText('message', mode === 'attract' ? say(words, invitationText(readings)) : (menu?.note ?? message ?? ''));
  byId('message').classList.toggle('hint', mode !== 'attract' && message !== undefined && message === round?.hint);
  // A stand's notices and errors are for its organiser, who has the terminal.
  const offer = board.offer ? [`There is an Uno on ${board.offer}. Press U in the terminal to play on it.`] : [];
  setList('notices', [...(stand ? [] : [...notices, ...offer]), ...pageNotices], (line) => element('li', '', line));
  byId('error').hidden = !error || stand !== undefined;
  setText('error', error ?? '');
}

function showInstruments({ screen, readings, board, hertz }: Picture): void {
  const { stick, pad, waves, pressed, waveRange } = readings;
  const distanceCm = handCm({ screen, readings });
  byId('live-keys').hidden = !screen.round?.live;
  byId('keys').hidden = !byId('live-keys').hidden;
  // The page shows only the parts that the rig has.
  byId('stick-card').hidden = !stick && pressed === undefined;
  byId('distance-card').hidden = !waveRange && readings.distanceCm === undefined;
  byId('stick').hidden = !stick || pad === true;
  byId('pad').hidden = !pad;
  byId('stick-button').hidden = pressed === undefined;
  byId('hand').hidden = readings.distanceCm === undefined;
  byId('stick-card').classList.toggle('only-button', !stick);
  setText('stick-name', pad ? 'Pad' : stick ? 'Stick' : 'Button');
  setText('stick-button', stick && !pad ? 'SW' : '●');
  const stickParts = [...(pressed ? ['pressed'] : []), ...(stick && !pad ? [`${stick.x}, ${stick.y}`] : [])];
  setText('stick-reading', stickParts.join(' · '));
  const waveCount = counted(waves, 'wave');
  setText('distance-reading', distanceCm === undefined ? 'no readings' : `${distanceText(distanceCm)} · ${waveCount}`);
  setText('frame-rate', String(Math.round(board.framesPerSecond)));
  setText('link-errors', String(board.linkErrors));
  byId('link-errors').classList.toggle('alarm', board.linkErrors > 0);
  setText('current', String(Math.round(board.milliamps)));
  setText('budget', `mA of ${Math.round(board.budgetMilliamps)}`);
  setText('tone', hertz > 0 ? `♪ ${Math.round(hertz)} Hz` : '');
}

/** Everything on the page that is only text. */
export function showPanels(picture: Picture, pageNotices: readonly string[]): void {
  const { screen, words } = picture;
  const { round } = screen;
  setText('title', round?.title ?? picture.stand?.title ?? 'pixelrig');
  showBadge('state', stateCaption(screen), words);
  showBadge('turn', turnCaption(screen), words);
  showBadge('board-label', boardCaption(picture), words);
  // A show has no score, so its card is there only for any facts that it gives.
  byId('tally').hidden = !round || (round.show === true && !round.status.facts && !round.status.effect);
  byId('spare-room').hidden = round?.show === true;
  if (round) {
    const status = { ...round.status, board: picture.wholeBoard ?? undefined };
    showTally({ ...round, status, odds: picture.odds ?? undefined }, words);
  }
  showLegend(picture);
  setText('places', placeTexts(round, words).join('\n'));
  setText('practice', practiceText(screen) ?? '');
  showScoreTable('scores', sideTable(picture));
  showWords(picture, pageNotices);
  showInstruments(picture);
}
