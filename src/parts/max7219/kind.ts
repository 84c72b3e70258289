// The red 8×8 matrix of most starter kits: a MAX7219 on three pins, alone or in a chain.

import { digitalPin, orElse, section, type ValueOf } from '../../rig/fields.ts';
import type { BoardProfile } from '../../rig/profiles/profile.ts';
import { pinName } from '../../rig/profiles/profile.ts';
import type { Rig } from '../../rig/rig.ts';
import { encodingFor } from '../dot-matrix/encoding.ts';
import { buildModules, moduleKeys, moduleProblems, writeModules } from '../dot-matrix/keys.ts';
import { type PartKind, pinsAt } from '../kind.ts';
import { MAX7219_RATING, type Max7219 } from './chip.ts';
import { openMax7219 } from './driver.ts';
import { wireMax7219 } from './twin.ts';

function schema(board: BoardProfile) {
  return section({
    dataPin: orElse(digitalPin(board), 'D12'),
    clockPin: orElse(digitalPin(board), 'D13'),
    csPin: orElse(digitalPin(board), 'D10'),
    // The common four-in-one board, the FC-16, is upright with its input on the right.
    ...moduleKeys('top-right'),
  });
}

const matrixOf = ({ matrix }: Rig): Max7219 => matrix as Max7219;

export const MAX7219: PartKind<Max7219, ValueOf<ReturnType<typeof schema>>> = {
  section: 'matrix',
  variant: 'max7219',
  offers: [{ label: 'A MAX7219 matrix, as in starter kits, or a chain of them', keys: { kind: 'max7219' } }],
  keys: {
    schema,
    problems: moduleProblems,
    build: ({ dataPin, clockPin, csPin, ...spec }) => ({
      ...buildModules(spec, 1),
      kind: 'max7219',
      dataPin,
      clockPin,
      csPin,
    }),
    write: (matrix, board) => ({
      kind: matrix.kind,
      dataPin: pinName(board, matrix.dataPin),
      clockPin: pinName(board, matrix.clockPin),
      csPin: pinName(board, matrix.csPin),
      ...writeModules(matrix),
    }),
  },
  find: (rig) => (rig.matrix.kind === 'max7219' ? matrixOf(rig) : undefined),
  pins: (matrix) => pinsAt(matrix, 'dataPin', 'clockPin', 'csPin'),
  encoding: encodingFor(MAX7219_RATING),
  driver: { openDisplay: (rig, host) => openMax7219(matrixOf(rig), host) },
  twin: (rig, breadboard) => wireMax7219(matrixOf(rig), breadboard),
  wiring: () => import('./wiring.ts'),
  doctor: () => import('./doctor.ts'),
  calibrate: () => import('./calibrate.ts'),
};
