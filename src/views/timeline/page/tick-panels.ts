// The game at the cursor: its LEDs, its board, its state, and any difference there.
import type { Size } from '../../../core/grid.ts';
import { byId, element, setList, setText } from '../../web/dom.ts';
import { drawLeds, RIM } from '../../web/leds.ts';
import { drawWholeGrid, extentOf } from '../../web/whole-grid.ts';
import type { LedPicture, TickView, TimelineMark } from '../timeline.ts';

/** A longer value is folded to one line until it is opened. */
const SHORT_VALUE = 40;

/** The fields whose long values the user has opened. They stay open from tick to tick. */
const unfolded = new Set<string>();

/** The canvas, given the shape of a picture of this size, margins included. */
function shaped(id: string, { width, height }: Size): HTMLCanvasElement {
  const canvas = byId<HTMLCanvasElement>(id);
  canvas.style.setProperty('--ratio', String(width / height));
  return canvas;
}

function showLeds(id: string, leds: LedPicture): void {
  drawLeds(shaped(id, { width: leds.width + 2 * RIM, height: leds.height + 2 * RIM }), leds);
}

function fieldValue({ path, text, before }: TickView['fields'][number]): HTMLElement {
  const mood = before === undefined ? '' : 'changed';
  if (text.length <= SHORT_VALUE) {
    const earlier = before !== undefined && before.length <= SHORT_VALUE ? [' ', element('del', '', before)] : [];
    return element('span', mood, text, ...earlier);
  }
  const details = element('details', mood, element('summary', '', text), text);
  details.open = unfolded.has(path);
  details.ontoggle = () => (details.open ? unfolded.add(path) : unfolded.delete(path));
  return details;
}

function showDifferences(differences: readonly Pick<TimelineMark, 'text' | 'sides' | 'pictures'>[]): void {
  const panel = byId('difference');
  panel.hidden = differences.length === 0;
  setText('difference-title', differences.map(({ text }) => text).join('. '));
  const sides = differences.flatMap((mark) => mark.sides ?? []);
  byId('sides-table').hidden = sides.length === 0;
  setList('sides', sides, ([what, ...values]) =>
    element('tr', '', element('th', '', what), ...values.map((value) => element('td', '', value))),
  );
  const pictures = differences.find((mark) => mark.pictures)?.pictures;
  for (const figure of panel.querySelectorAll('figure')) figure.hidden = !pictures;
  if (!pictures) return;
  showLeds('recorded', pictures[0]);
  showLeds('replayed', pictures[1]);
}

export function showTickView(view: TickView, marks: readonly TimelineMark[]): void {
  const { board, facts = [], effect } = view.status;
  const differences = marks.filter(({ kind, tick }) => kind === 'difference' && tick === view.tick);
  showDifferences(view.error ? [...differences, { text: `The game cannot be drawn: ${view.error}` }] : differences);
  const lines = [
    { label: 'Game', value: view.paused ? 'paused' : view.outcome },
    { label: 'Score', value: String(view.score) },
    ...facts,
    ...(effect ? [{ label: 'Effect', value: effect.label }] : []),
  ];
  setList('facts', lines, ({ label, value }) => element('div', '', element('dt', '', label), element('dd', '', value)));
  setList('state', view.fields, (field) => element('li', '', element('span', '', field.path), fieldValue(field)));
  // The canvases are drawn last, since what is above decides their sizes.
  byId('board-box').hidden = !board;
  if (board) drawWholeGrid(shaped('whole-board', extentOf(board)), board, null);
  showLeds('leds', view.leds);
  document.body.dataset.tick = String(view.tick);
}
