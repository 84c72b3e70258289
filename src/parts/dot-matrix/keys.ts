// The keys of a rig file that every dot matrix has: its size, how its modules lie, and its brightness.

import type { ColourCount } from '../../core/lamps.ts';
import { choice, oneOrMore, orElse, share, type ValueOf, whole, yesOrNo } from '../../rig/fields.ts';
import { CHAIN_DIRECTIONS, CORNERS, type Corner } from '../../rig/layout.ts';
import type { KeyProblem } from '../../rig/rig-error.ts';
import { type DotMatrix, dotMatrix, MAX_MODULES, MODULE_ROTATIONS, MODULE_SIDE, moduleCountOf } from './modules.ts';

export function moduleKeys(usualStart: Corner) {
  const side = orElse(whole(MODULE_SIDE, MAX_MODULES * MODULE_SIDE), MODULE_SIDE);
  return {
    width: side,
    height: side,
    rotation: orElse(oneOrMore(choice(MODULE_ROTATIONS)), 0),
    mirrored: orElse(yesOrNo(), false),
    start: orElse(choice(CORNERS), usualStart),
    direction: orElse(choice(CHAIN_DIRECTIONS), 'rows'),
    serpentine: orElse(yesOrNo(), false),
    brightness: orElse(share(), 0.25),
  };
}

type ModuleKeys = ReturnType<typeof moduleKeys>;
type ModuleSpec = { readonly [Key in keyof ModuleKeys]: ValueOf<ModuleKeys[Key]> };

export function moduleProblems(spec: ModuleSpec): KeyProblem[] {
  const unevenSides = (['width', 'height'] as const).filter((side) => spec[side] % MODULE_SIDE !== 0);
  if (unevenSides.length > 0) {
    return unevenSides.map((side) => ({
      path: [side],
      cause: `A ${side} of ${spec[side]} does not divide into modules of 8×8.`,
      remedy: 'Count the LEDs, which come in eights: four modules in a row are 32 wide and 8 high.',
    }));
  }
  const count = moduleCountOf(spec);
  if (count > MAX_MODULES) {
    const cause = `A ${spec.width}×${spec.height} matrix has ${count} modules, and more than ${MAX_MODULES} are too slow to play on.`;
    return [{ path: ['width'], cause, remedy: 'Use a smaller size, such as 32×16.' }];
  }
  if (spec.rotation.length === 1 || spec.rotation.length === count) return [];
  const cause = `matrix.rotation lists ${spec.rotation.length} turns, and the matrix has ${count} module${count === 1 ? '' : 's'}.`;
  return [{ path: ['rotation'], cause, remedy: 'Give one turn for all the modules, or one for each in their order.' }];
}

export function buildModules(spec: ModuleSpec, colours: ColourCount): DotMatrix {
  const { rotation, mirrored, start, direction, serpentine, brightness } = spec;
  const rotations = Array.from({ length: moduleCountOf(spec) }, (_, module) => rotation[module] ?? rotation[0]);
  return dotMatrix(spec, { start, direction, serpentine, rotations, mirrored }, colours, brightness);
}

export function writeModules({ width, height, brightness, arrangement }: DotMatrix): object {
  const { rotations, mirrored, ...route } = arrangement;
  return {
    width,
    height,
    rotation: new Set(rotations).size === 1 ? rotations[0] : rotations,
    mirrored,
    ...route,
    brightness: `${Number((brightness * 100).toFixed(6))}%`,
  };
}
