// The end of a round: the score's card moves beside the board and says how it ended, with confetti for a win.
import type { RoundView } from '../../../core/view-state.ts';
import { say } from '../../../core/words.ts';
import { verdictOf } from '../../captions.ts';
import { byId, element, setText } from '../../web/dom.ts';
import type { Picture } from '../../web/picture.ts';

const CONFETTI_PIECES = 70;

function scrap(): HTMLElement {
  const piece = element('i', '');
  for (const chance of ['--across', '--hue', '--wait', '--spin'])
    piece.style.setProperty(chance, String(Math.random()));
  piece.onanimationend = () => piece.remove();
  return piece;
}

let outcomeShown: RoundView['outcome'] | undefined;

export function showVerdict({ screen, words }: Picture): void {
  const { round } = screen;
  const verdict = verdictOf(screen);
  const [tally, home] = [byId('tally'), byId(verdict ? 'beside' : 'column')];
  if (tally.parentElement !== home) home.prepend(tally);
  document.body.classList.toggle('over', verdict !== undefined);
  tally.dataset.mood = verdict?.mood;
  setText('verdict', say(words, verdict?.text ?? ''));
  setText('reason', verdict && !round?.timedOut ? (round?.status.message ?? '') : '');

  byId('displays').classList.toggle('ending', screen.turn?.warning === true);

  const outcome = round?.show ? undefined : round?.outcome;
  if (outcome === outcomeShown) return;
  outcomeShown = outcome;
  byId('displays').classList.toggle('lost', outcome === 'lost');
  byId('confetti').replaceChildren(...(outcome === 'won' ? Array.from({ length: CONFETTI_PIECES }, scrap) : []));
}
