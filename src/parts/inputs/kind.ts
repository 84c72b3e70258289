// Controls that the user names, for their own games and scripts: dials, sliders,
// the axes of a second stick, and buttons.

import { INPUT_NAME_RULE, type InputKind, isInputName } from '../../core/sample.ts';
import { listOf, quote } from '../../core/text.ts';
import { choice, named, optional, scalar, section, yesOrNo } from '../../rig/fields.ts';
import { pinName, pinNamed, pinsWith } from '../../rig/profiles/profile.ts';
import type { PushButton } from '../../rig/rig.ts';
import type { PartKeys, PartKind } from '../kind.ts';
import { inputsDriver } from './driver.ts';
import { wireInputs } from './twin.ts';

/** Only a button may be `activeHigh`. */
export interface NamedInput extends PushButton {
  readonly kind: InputKind;
}

export type NamedInputs = Readonly<Record<string, NamedInput>>;

declare module '../../rig/rig.ts' {
  interface Rig {
    readonly inputs?: NamedInputs;
  }
}

function mapInputs<T>(inputs: NamedInputs, change: (input: NamedInput) => T): Record<string, T> {
  return Object.fromEntries(Object.entries(inputs).map(([name, input]) => [name, change(input)]));
}

const keys: PartKeys<NamedInputs> = {
  schema(board) {
    // Which pins suit depends on the input's kind, so `problems` checks that.
    const pin = scalar(`Give one of the ${board.name}'s pins, such as A2 or D4.`, (text) => pinNamed(board, text));
    return named(section({ kind: choice(['analog', 'button']), pin, activeHigh: optional(yesOrNo()) }));
  },
  *problems(inputs, { board }) {
    for (const [name, { kind, pin, activeHigh }] of Object.entries(inputs)) {
      if (!isInputName(name)) {
        yield { path: [name], cause: `An input cannot be named ${quote(name)}.`, remedy: INPUT_NAME_RULE };
        continue;
      }
      if (kind === 'analog' && activeHigh !== undefined) {
        const cause = `inputs.${name} is analog, and only a button can be activeHigh.`;
        yield { path: [name, 'activeHigh'], cause, remedy: 'Remove this key, or make its kind button.' };
      }
      const suitable = pinsWith(board, kind === 'analog' ? 'analog' : 'digital');
      if (suitable.includes(pin)) continue;
      const examples = suitable.slice(2, 4).map((other) => pinName(board, other));
      yield {
        path: [name, 'pin'],
        cause: `${pinName(board, pin)} cannot read ${kind === 'analog' ? 'an analog input' : 'a button'}, which inputs.${name} is.`,
        remedy: `Move it to ${kind === 'analog' ? 'an analog' : 'a digital'} pin, such as ${listOf(examples, 'or')}.`,
      };
    }
  },
  build: (spec) => spec,
  write: (inputs, board) => mapInputs(inputs, (input) => ({ ...input, pin: pinName(board, input.pin) })),
};

export const INPUTS: PartKind<NamedInputs> = {
  section: 'inputs',
  offers: [{ label: 'Dials, a second stick or more buttons, for games of your own', keys: {} }],
  keys,
  find: ({ inputs }) => (inputs && Object.keys(inputs).length > 0 ? inputs : undefined),
  pins: (inputs) =>
    Object.entries(inputs).map(([name, { kind, pin }]) => ({ keys: [name, 'pin'], pin, isAnalog: kind === 'analog' })),
  controls: (inputs) => ({ inputs: mapInputs(inputs, ({ kind }) => kind) }),
  driver: inputsDriver,
  twin: wireInputs,
  wiring: () => import('./wiring.ts'),
  doctor: () => import('./doctor.ts'),
  findPins: () => import('./find-pins.ts'),
};
