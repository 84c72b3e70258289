// The ways in which the user moves a part: by holding it, dragging it or sliding a value.
import type { Point } from '../../../core/grid.ts';
import { element } from '../../web/dom.ts';
import { followHold } from '../../web/hold.ts';
import type { StateFields } from '../parts-view.ts';

/** Sets some of a part's state. `rest` is what it goes back to if the tab is closed. */
export type SetState = (change: StateFields, rest?: StateFields) => void;

/** A script may debounce a button, or read it only every few tens of milliseconds, so a click is made to last. */
const LEAST_HOLD_MS = 120;

interface Grip {
  readonly label: string;
  /** The state for a pointer at this place, from -1 to 1 across the picture. */
  dragged(at: Point): StateFields;
  /** The state while this key is held, if it moves the part. */
  keyed(key: string): StateFields | undefined;
  /** What the part springs back to. With none it stays where it is left. */
  readonly rest?: StateFields;
  readonly leastHoldMs?: number;
}

/** Makes a picture into a control that follows a pointer or a held key. */
export function grip(picture: HTMLElement, set: SetState, how: Grip): HTMLElement {
  const { label, dragged, keyed, rest, leastHoldMs = LEAST_HOLD_MS } = how;
  const control = element('button', 'grip', picture);
  Object.assign(control, { type: 'button', ariaLabel: label, title: label });
  /** When the part will be at rest again. Each press waits for that, so that a double click is two presses. */
  let freeAtMs = 0;
  let heldAtMs: number | undefined;
  const setAt = (atMs: number, change: StateFields): void =>
    void setTimeout(() => set(change, rest), atMs - performance.now());
  const move = (change: StateFields): void => {
    heldAtMs ??= Math.max(performance.now(), freeAtMs);
    setAt(heldAtMs, change);
  };
  const letGo = (): void => {
    if (rest && heldAtMs !== undefined) {
      const releaseMs = Math.max(performance.now(), heldAtMs + leastHoldMs);
      setAt(releaseMs, rest);
      freeAtMs = releaseMs + leastHoldMs;
    }
    heldAtMs = undefined;
  };
  followHold(control, {
    dragged: ({ x, y }) => dragged({ x: 2 * x - 1, y: 2 * y - 1 }),
    keyed,
    press: move,
    move,
    letGo,
  });
  return control;
}

interface Slider {
  readonly element: HTMLElement;
  show(value: number, words?: string): void;
}

/** `tag` is a letter or a unit to stand beside it, where a part has several. */
export function slider(
  label: string,
  [min, max, step]: readonly [number, number, number],
  onInput: (value: number) => void,
  tag?: string,
): Slider {
  const input = Object.assign(element('input', ''), { type: 'range', min, max, step, ariaLabel: label });
  input.oninput = () => onInput(input.valueAsNumber);
  return {
    element: element('label', 'slider', ...(tag ? [element('span', '', tag)] : []), input),
    show(value, words) {
      if (!input.matches(':active')) input.valueAsNumber = value;
      input.ariaValueText = words ?? null;
    },
  };
}
