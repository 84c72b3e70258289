// The parts of the rig file, which are wired already, in the same form as a script's.
import { readingOf } from '../controls/stick.ts';
import { clamp, type Point } from '../core/grid.ts';
import { ADC_MAX, type StickCalibration } from '../core/sample.ts';
import { type Readout, rounded } from '../parts/accessories/readout.ts';
import { calibrationOf, pinsInUse } from '../parts/kinds.ts';
import type { Pin } from '../rig/rig.ts';
import type { VirtualBoard } from '../virtual/virtual-board.ts';

interface RigPart {
  readonly name: string;
  readonly pins: readonly Pin[];
  readonly readout: Readout;
}

/** The inverse of `readingOf`. */
function tiltOf(reading: Point, stick: StickCalibration): Point {
  const rest = readingOf({ x: 0, y: 0 }, stick);
  const towards = (x: number, y: number): number => {
    const end = readingOf({ x, y }, stick);
    const axis = end.x === rest.x ? 'y' : 'x';
    return clamp((reading[axis] - rest[axis]) / (end[axis] - rest[axis]), 0, 1);
  };
  return { x: rounded(towards(1, 0) - towards(-1, 0), 2), y: rounded(towards(0, 1) - towards(0, -1), 2) };
}

export function rigParts(board: VirtualBoard): RigPart[] {
  const { rig } = board;
  const { stick, inputs = {} } = calibrationOf(rig);
  const player = board.wire((breadboard) => breadboard.player);
  const uses = pinsInUse(rig);
  const partAt = <Kind extends Readout['kind']>(keys: string[], name: string, readout: Readout<Kind>): RigPart[] => {
    const pins = uses.filter((use) => keys.every((key, place) => use.keys[place] === key)).map(({ pin }) => pin);
    return pins.length > 0 ? [{ name, pins: [...new Set(pins)], readout }] : [];
  };
  const stickAt = (section: string, name: string, calibration: StickCalibration): RigPart[] =>
    partAt([section], name, {
      kind: 'joystick',
      state: () => tiltOf(player.stick, calibration),
      set(tilt) {
        const { x, y } = readingOf(tilt, calibration);
        board.setStick(x, y);
      },
    });
  return [
    ...partAt(['matrix'], 'Matrix', {
      kind: 'matrix',
      state: () => ({ pixels: [...board.leds().pixels] }),
      look: () => ({ columns: rig.matrix.width, gain: 1 / rig.matrix.brightness }),
    }),
    ...(stick ? [...stickAt('joystick', 'Stick', stick), ...stickAt('pad', 'Pad', stick)] : []),
    ...partAt(['button'], 'Button', {
      kind: 'button',
      state: () => ({ pressed: player.pressed }),
      set: ({ pressed }) => board.setButton(pressed),
    }),
    ...partAt(['sensor'], 'Distance', {
      kind: 'proximity',
      state: () => ({ cm: player.distanceCm }),
      set: ({ cm }) => board.setDistance(cm),
    }),
    ...partAt(['buzzer'], 'Buzzer', { kind: 'piezo', state: () => ({ hertz: board.hertz() }) }),
    ...Object.entries(inputs).flatMap(([name, kind]) => {
      const position = (): number => player.inputs[name] ?? 0;
      return kind === 'analog'
        ? partAt(['inputs', name], name, {
            kind: 'sensor',
            state: () => ({ value: Math.round(ADC_MAX * position()) }),
            set: ({ value }) => board.setInput(name, value / ADC_MAX),
          })
        : partAt(['inputs', name], name, {
            kind: 'button',
            state: () => ({ pressed: position() >= 0.5 }),
            set: ({ pressed }) => board.setInput(name, Number(pressed)),
          });
    }),
  ];
}
