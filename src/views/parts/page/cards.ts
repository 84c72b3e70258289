// The grid of cards, one for each part. The cards are made as large as lets them all be seen at once.
import { stateWords, titleOf } from '../../../core/part-state.ts';
import { byId, element } from '../../web/dom.ts';
import type { PartsRequest, PartView } from '../parts-view.ts';
import type { SetState } from './controls.ts';
import type { Drawing } from './drawing.ts';
import { INPUTS } from './inputs.ts';
import { OUTPUTS } from './outputs.ts';

/** The width of one column of the grid, in rem. Below the least, the grid scrolls. */
const COLUMN_REM = { most: 19, least: 9.5 };
/** The height of a row, as a share of a column's width. */
const ROW_SHAPE = { least: 0.72, most: 1 };
/** A row that is lower than this, in rem, leaves no room for a picture above three sliders. */
const LEAST_ROW_REM = 11.5;
/** A rig's matrix takes the first of these that leaves room for the other cards. */
const MATRIX_ROWS = [3, 2];
/** No picture is drawn at more than this many times its real size. */
const MOST_SCALE = 2.6;
/** A fast mouse reports a thousand times a second, which is past what the server allows. */
const SEND_INTERVAL_MS = 25;

type Draw = (part: PartView, set: SetState) => Drawing;
const DRAWINGS = { ...INPUTS, ...OUTPUTS } as Record<PartView['kind'], Draw>;

class Card {
  readonly element: HTMLLIElement;
  private readonly drawing: Drawing;
  private readonly stage: HTMLElement;
  private readonly words = element('p', 'words');
  private shown = '';

  constructor(
    private part: PartView,
    send: (request: PartsRequest) => void,
  ) {
    let waiting: PartsRequest | undefined;
    const set: SetState = (change, rest) => {
      if (!waiting) {
        setTimeout(() => {
          if (waiting) send(waiting);
          waiting = undefined;
        }, SEND_INTERVAL_MS);
      }
      waiting = { type: 'set', id: part.id, change, rest };
    };
    this.drawing = DRAWINGS[part.isCustom ? 'unknown' : part.kind](part, set);
    const { picture, controls = [], span: [columns, rows] = [1, 1] } = this.drawing;
    this.stage = element('div', 'stage', picture);
    // The model follows the name's first word, and is left out where there is no room for it.
    const name = element('span', 'name', ...part.name.split(/(?<= )/).map((word) => element('span', '', word)));
    const heading = element('h2', '', name, element('span', 'place', part.place));
    heading.title = titleOf(part);
    this.element = element('li', part.isRigs ? 'card rigs' : 'card', heading, this.stage, ...controls, this.words);
    Object.assign(this.element.dataset, { kind: part.kind, place: part.place });
    this.element.style.gridArea = `span ${rows} / span ${columns}`;
    const resizes = new ResizeObserver(() => this.fit());
    resizes.observe(this.stage);
    if (!(picture instanceof HTMLCanvasElement)) resizes.observe(picture);
  }

  show(part: PartView): void {
    const json = JSON.stringify(part);
    if (json === this.shown) return;
    [this.part, this.shown] = [part, json];
    this.drawing.show(part);
    this.words.textContent = this.words.title = stateWords(part);
  }

  private fit(): void {
    const { picture } = this.drawing;
    const { clientWidth: width, clientHeight: height } = this.stage;
    if (picture instanceof HTMLCanvasElement) {
      const [across, down] = picture.style.aspectRatio.split('/').map(Number);
      picture.style.width = `${Math.floor(Math.min(width, (height * across) / down))}px`;
      this.drawing.show(this.part);
    } else {
      picture.style.scale = String(Math.min(MOST_SCALE, width / picture.offsetWidth, height / picture.offsetHeight));
    }
  }
}

/** By all that a card is built from, so that it is built again for a part of another run, or of another size. */
const cards = new Map<string, Card>();
const keyOf = ({ id, kind, name, place, look }: PartView): string => [id, kind, name, place, look?.columns].join();

export function layOutCards(): void {
  const grid = byId('parts');
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  const columnsAt = (widthRem: number): number => Math.max(2, Math.floor(grid.clientWidth / (widthRem * rem)));
  for (let columns = columnsAt(COLUMN_REM.most); columns <= columnsAt(COLUMN_REM.least); columns++) {
    const width = grid.clientWidth / columns;
    grid.style.gridTemplateColumns = `repeat(auto-fit, calc((100% - ${columns - 1} * var(--gap)) / ${columns} - 0.1px))`;
    grid.style.gridAutoRows = `minmax(${Math.max(ROW_SHAPE.least * width, LEAST_ROW_REM * rem)}px, ${ROW_SHAPE.most * width}px)`;
    for (const matrixRows of MATRIX_ROWS) {
      grid.style.setProperty('--matrix-rows', String(matrixRows));
      if (grid.scrollHeight <= grid.clientHeight) return;
    }
  }
}

export function showCards(parts: readonly PartView[], send: (request: PartsRequest) => void): void {
  const keys = parts.map(keyOf);
  const isNewList = keys.length !== cards.size || keys.some((key) => !cards.has(key));
  for (const [key, card] of cards) {
    if (keys.includes(key)) continue;
    card.element.remove();
    cards.delete(key);
  }
  for (const [index, part] of parts.entries()) {
    const card = cards.get(keys[index]) ?? new Card(part, send);
    // A card that is there already is left in place, since it may be being dragged.
    if (!card.element.isConnected) byId('parts').append(card.element);
    cards.set(keys[index], card);
    card.show(part);
  }
  byId('no-parts').hidden = parts.length > 0;
  if (isNewList) layOutCards();
}
