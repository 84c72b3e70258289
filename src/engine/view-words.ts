import type { Status } from '../core/game.ts';
import type { EngineView } from '../core/view-state.ts';
import { say, type Words } from '../core/words.ts';

/** A copy in which the texts under these keys are in the visitors' language. */
function said<T extends object>(words: Words, texts: T, ...keys: (keyof T)[]): T {
  const copy: Partial<Record<keyof T, string>> = {};
  for (const key of keys) {
    const text = texts[key];
    if (typeof text === 'string') copy[key] = say(words, text);
  }
  return { ...texts, ...copy };
}

function statusIn(words: Words, status: Status): Status {
  return {
    ...said(words, status, 'message'),
    facts: status.facts?.map((fact) => said(words, fact, 'label', 'value')),
    effect: status.effect && said(words, status.effect, 'label'),
    legend: status.legend?.map((entry) => said(words, entry, 'label')),
  };
}

/** A view with all that a visitor reads in the stand's language. Errors are the organiser's, and stay in English. */
export function viewIn(words: Words | undefined, view: EngineView): EngineView {
  if (!words) return view;
  const { round, menu, howToPlay } = view;
  return {
    ...view,
    round: round && { ...said(words, round, 'hint', 'practice'), status: statusIn(words, round.status) },
    menu: menu && {
      ...said(words, menu, 'title', 'note'),
      lines: menu.lines.map((line) => said(words, line, 'label')),
    },
    howToPlay: howToPlay && {
      ...said(words, howToPlay, 'goal'),
      controls: howToPlay.controls.map((control) => said(words, control, 'does', 'rig', 'keys')),
    },
  };
}
