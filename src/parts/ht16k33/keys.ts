import { hexByte } from '../../core/number-text.ts';
import { oneOrMore, optional, orElse, scalar, section, type ValueOf, yesOrNo } from '../../rig/fields.ts';
import type { KeyProblem } from '../../rig/rig-error.ts';
import { buildModules, moduleKeys, moduleProblems, writeModules } from '../dot-matrix/keys.ts';
import { moduleCountOf } from '../dot-matrix/modules.ts';
import { ADDRESSES, type Ht16k33 } from './chip.ts';

export function schema() {
  // YAML has already turned a bare 0x70 into 112.
  const address = scalar('Give an address from 0x70 to 0x77, with its 0x. A new backpack has 0x70.', (text) =>
    ADDRESSES.find((known) => known === Number(text)),
  );
  return section({
    address: orElse(oneOrMore(address), ADDRESSES[0]),
    bicolour: orElse(yesOrNo(), false),
    wrapColumns: optional(yesOrNo()),
    ...moduleKeys('top-left'),
  });
}

export type Ht16k33Spec = ValueOf<ReturnType<typeof schema>>;

function isOneColour8x8(spec: Ht16k33Spec): boolean {
  return !spec.bicolour && spec.address.length === moduleCountOf(spec);
}

function addressProblems(spec: Ht16k33Spec): KeyProblem[] {
  const { address, bicolour, width, height } = spec;
  const twice = address.findIndex((one, index) => address.indexOf(one) < index);
  if (twice >= 0) {
    const cause = `The address ${hexByte(address[twice])} is listed twice.`;
    return [
      { path: ['address', twice], cause, remedy: 'Give each backpack its own, by bridging its pads A0, A1 or A2.' },
    ];
  }
  const modules = moduleCountOf(spec);
  const chipCounts = bicolour || modules % 2 === 1 ? [modules] : [modules / 2, modules];
  if (chipCounts.includes(address.length)) return [];
  const matrix = `${bicolour ? 'two-colour ' : ''}matrix of ${width}×${height}`;
  return [
    {
      path: ['address'],
      cause: `A ${matrix} needs ${chipCounts.join(' or ')} HT16K33${modules > 1 ? 's' : ''}, and matrix.address gives ${address.length}.`,
      remedy:
        "One chip drives 8×8 in two colours, or up to 16×8 in one. List each chip's address, such as [0x70, 0x71].",
    },
  ];
}

export function problems(spec: Ht16k33Spec): KeyProblem[] {
  const inModules = moduleProblems(spec);
  const found = inModules.length > 0 ? inModules : addressProblems(spec);
  if (found.length > 0 || !spec.wrapColumns || isOneColour8x8(spec)) return found;
  const cause = 'matrix.wrapColumns is only for backpacks of 8×8 LEDs in one colour.';
  return [{ path: ['wrapColumns'], cause, remedy: 'Remove it.' }];
}

export function build(spec: Ht16k33Spec): Ht16k33 {
  return {
    ...buildModules(spec, spec.bicolour ? 2 : 1),
    kind: 'ht16k33',
    addresses: spec.address,
    // johnny-five, too, takes every one-colour 8×8 for Adafruit's.
    wrapColumns: spec.wrapColumns ?? isOneColour8x8(spec),
  };
}

export function write(matrix: Ht16k33): object {
  const { kind, colours, wrapColumns } = matrix;
  const addresses = matrix.addresses.map(hexByte);
  const address = addresses.length === 1 ? addresses[0] : addresses;
  return { kind, address, bicolour: colours === 2, wrapColumns, ...writeModules(matrix) };
}
