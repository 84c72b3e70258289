import type { ScoreTable } from '../../score-table.ts';
import { element, setList, setText } from '../../web/dom.ts';

/** Fills the list that has this id, and the heading whose id is the same with `-heading` added. */
export function showScoreTable(id: string, { heading, rows }: ScoreTable): void {
  setText(`${id}-heading`, heading);
  setList(id, rows, ({ place, name, score, time, caption, won, isNew }) =>
    element(
      'li',
      isNew ? 'new' : won ? 'won' : '',
      element('span', 'place', place),
      element('span', 'initials', name),
      element('strong', '', score),
      element('span', 'caption', caption),
      element('span', 'time', time),
    ),
  );
}
