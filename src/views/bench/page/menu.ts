import type { EngineView, MenuView } from '../../../core/view-state.ts';
import { byId, element, setList, setText } from '../../web/dom.ts';
import type { Feed } from '../../web/feed.ts';

/**
 * Makes one line of the menu. A click sends the menu's id and the line's index, so it has the same effect however stale
 * the page's picture is.
 */
function lineOf(feed: Feed, menu: number, line: number, label: string, hasValue: boolean): HTMLElement {
  const control = (className: string, text: string, by?: -1 | 1): HTMLElement => {
    const button = element('button', className, text);
    // The arrow keys work the menu from anywhere, so its lines need no place in the tab order.
    button.tabIndex = -1;
    if (by) button.ariaLabel = `${label}: ${by < 0 ? 'previous' : 'next'}`;
    button.onclick = ({ detail: clicks }) => {
      // The second click of a double click would take a line of the menu that the first has opened.
      if (by || clicks < 2) feed.send({ type: 'menu', menu, line, by });
    };
    return button;
  };
  if (!hasValue) return element('li', '', control('name', label));
  const [name, value] = [element('span', 'name', label), element('span', 'value')];
  return element('li', '', name, control('arrow', '‹', -1), value, control('arrow', '›', 1));
}

/** A long menu scrolls within its column. On a phone there is no such column, and the page must stay by the stick. */
function scrollToSelected(): void {
  const column = byId('menu').parentElement as HTMLElement;
  if (column.scrollHeight > column.clientHeight)
    column.querySelector('#menu .selected')?.scrollIntoView({ block: 'nearest' });
}

/** The rig's own menu. Values change in place, so that an arrow stays under a pointer that is clicking it. */
export function showMenu(menu: MenuView | undefined, feed: Feed): void {
  byId('menu').hidden = !menu;
  if (!menu) return;
  setText('menu-title', menu.title);
  const lines = menu.lines.map(({ label, value }) => ({ id: menu.id, label, hasValue: value !== undefined }));
  setList('menu-lines', lines, ({ id, label, hasValue }, line) => lineOf(feed, id, line, label, hasValue));
  for (const [index, line] of [...byId('menu-lines').children].entries()) {
    line.classList.toggle('selected', index === menu.selected);
    line.querySelector('.value')?.replaceChildren(menu.lines[index].value ?? '');
  }
  const { label = '', value = '' } = menu.lines[menu.selected] ?? {};
  const spoken = `${label} ${value}`;
  if (byId('menu-spoken').textContent !== spoken) scrollToSelected();
  setText('menu-spoken', spoken);
}

/** The three letters of a name for a high score, which take the menu's place. */
export function showNameEntry({ nameEntry }: EngineView): void {
  byId('name-entry').hidden = !nameEntry;
  const slots = nameEntry?.letters.map((letter, index) => ({ letter, selected: index === nameEntry.selected })) ?? [];
  setList('letters', slots, ({ letter, selected }) => element('li', selected ? 'selected' : '', letter));
}
