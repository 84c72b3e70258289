import type { Status } from '../../core/game.ts';
import { cellAt } from '../../core/grid.ts';
import { counted, durationText, placeOf } from '../../core/text.ts';
import { TICKS_PER_SECOND } from '../../core/time.ts';
import { LEGEND, wholeGrid } from './looks.ts';
import { type MosaicState, scoreParts } from './rules.ts';
import { isBroken, lacking } from './sheet.ts';
import { brokenClueText, sentence } from './words.ts';

function messageOf({ sheet, cursor, ready, outcome }: MosaicState): string {
  if (!ready) return 'Making a puzzle…';
  if (outcome === 'won') return 'Every clue is met.';
  const cell = cellAt(sheet, cursor);
  const broken = [cell, ...sheet.clues.keys()].find((near) => isBroken(sheet, near));
  if (broken !== undefined) return sentence(brokenClueText(sheet, broken));
  if (sheet.clues[cell] === null || sheet.marks.every((mark) => mark === null)) {
    return 'A clue counts the mines in its 3 × 3 block, itself included. Act for clear, mark for a mine.';
  }
  const unmarked = counted(sheet.unmarkedNear[cell], 'unmarked cell');
  return `This ${sheet.clues[cell]} lacks ${counted(lacking(sheet, cell), 'mine')}, and has ${unmarked}.`;
}

export function status(state: MosaicState): Status {
  const { sheet, cursor } = state;
  const { met, toMeet, brokenZeros, timeBonus } = scoreParts(state);
  return {
    board: wholeGrid(sheet, cursor),
    facts: [
      { label: 'Clues 1-9 met', value: `${met} of ${toMeet}` },
      ...(brokenZeros > 0 ? [{ label: 'Broken 0s', value: `-${brokenZeros}` }] : []),
      ...(state.outcome === 'won' ? [{ label: 'Time bonus', value: `+${timeBonus}` }] : []),
      { label: 'Cursor', value: placeOf(sheet, cellAt(sheet, cursor)) },
      { label: 'Time', value: durationText(state.ticksPlayed / TICKS_PER_SECOND) },
    ],
    message: messageOf(state),
    legend: LEGEND,
  };
}
