import { type Colour, toHex } from '../../core/colour.ts';

export function byId<E extends HTMLElement = HTMLElement>(id: string): E {
  const found = document.getElementById(id);
  if (!found) throw new Error(`index.html has no #${id}`);
  return found as E;
}

/** Strings become text nodes. The page never parses markup, so users' text stays text. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * Sets an element's text only if it has changed. Setting it again would make a screen reader repeat it, and would clear
 * a selection.
 */
export function setText(id: string, text: string): void {
  const target = byId(id);
  if (target.textContent !== text) target.textContent = text;
}

const listed = new Map<string, string>();

/** Rebuilds a list only when its items change, so that a click in progress keeps its target. */
export function setList<T>(id: string, items: readonly T[], make: (item: T, index: number) => Node): void {
  const json = JSON.stringify(items);
  if (listed.get(id) !== json) byId(id).replaceChildren(...items.map(make));
  listed.set(id, json);
}

export function css(colour: Colour, alpha = 1): string {
  return `#${toHex(colour)}${Math.round(alpha * 255)
    .toString(16)
    .padStart(2, '0')}`;
}

export const FONT = 'system-ui, sans-serif';

/** A cleared canvas with a pixel for each of the screen's. */
export function freshContext(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const width = Math.max(1, Math.round(canvas.clientWidth * devicePixelRatio));
  const height = Math.max(1, Math.round(canvas.clientHeight * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  context.clearRect(0, 0, width, height);
  return context;
}

export function keyName({ key }: KeyboardEvent): string {
  return key === ' ' ? 'space' : key.toLowerCase().replace(/^arrow/, '');
}

/** Has the browser save `content` as a download. */
export function saveAs(fileName: string, content: Blob): void {
  const link = Object.assign(element('a', ''), { href: URL.createObjectURL(content), download: fileName });
  link.click();
  URL.revokeObjectURL(link.href);
}
