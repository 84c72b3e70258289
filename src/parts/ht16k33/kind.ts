// An LED backpack on the I²C bus: an HT16K33 with 8×8 or 16×8 LEDs in one colour, or 8×8 in red and green.
import type { Rig } from '../../rig/rig.ts';
import { encodingFor } from '../dot-matrix/encoding.ts';
import type { PartKind } from '../kind.ts';
import { HT16K33_RATING, type Ht16k33 } from './chip.ts';
import { openHt16k33 } from './driver.ts';
import { build, type Ht16k33Spec, problems, schema, write } from './keys.ts';
import { wireHt16k33 } from './twin.ts';

const matrixOf = ({ matrix }: Rig): Ht16k33 => matrix as Ht16k33;

export const HT16K33: PartKind<Ht16k33, Ht16k33Spec> = {
  section: 'matrix',
  variant: 'ht16k33',
  offers: [{ label: 'An HT16K33 backpack on I²C, in one colour or two', keys: { kind: 'ht16k33' } }],
  keys: { schema, problems, build, write },
  find: (rig) => (rig.matrix.kind === 'ht16k33' ? matrixOf(rig) : undefined),
  pins: (_, { i2c }) => [i2c.sda, i2c.scl].map((pin) => ({ keys: [], pin, bus: 'i2c' })),
  encoding: encodingFor(HT16K33_RATING),
  driver: { openDisplay: (rig, host) => openHt16k33(matrixOf(rig), host) },
  twin: (rig, breadboard) => wireHt16k33(matrixOf(rig), breadboard),
  wiring: () => import('./wiring.ts'),
  doctor: () => import('./doctor.ts'),
  calibrate: () => import('./calibrate.ts'),
};
