// What each kind of a script's part shows. The page, the terminal, `--json` and a test all see the same state.
import { type Colour, rgb, toHex } from './colour.ts';
import { hexByte } from './number-text.ts';

export interface Vector {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

export interface PartStates {
  /** From 0 to 1. */
  led: { readonly level: number };
  /** 1 while its contacts are closed. */
  relay: { readonly level: number };
  /** Each from 0 to 1. */
  rgb: { readonly red: number; readonly green: number; readonly blue: number };
  servo: { readonly degrees: number };
  /** From -1 to 1. */
  motor: { readonly speed: number };
  piezo: { readonly hertz: number };
  /** Without trailing spaces. A script's own character is ▒. */
  lcd: { readonly lines: readonly string[] };
  /** In a chain, the byte that was sent first is the highest. */
  shiftRegister: { readonly value: number };
  digits: { readonly text: string };
  /** Row by row, each 0xRRGGBB. */
  matrix: { readonly pixels: readonly Colour[] };
  strip: { readonly pixels: readonly Colour[] };
  /** Also a switch, which is pressed while it is closed, and a motion sensor, which is pressed while it sees motion. */
  button: { readonly pressed: boolean };
  /** The ADC's reading, from 0 to 1023. */
  sensor: { readonly value: number };
  /** Each from -1 to 1. */
  joystick: { readonly x: number; readonly y: number };
  /** null means that nothing is in range. */
  proximity: { readonly cm: number | null };
  /** A chip that also measures them has `humidity`, in per cent, and `pressure`, in kilopascals. */
  thermometer: { readonly celsius: number; readonly humidity?: number; readonly pressure?: number };
  /** In g, and in degrees a second. */
  imu: { readonly acceleration: Vector; readonly rotation: Vector };
  i2c: { readonly registers: readonly number[] };
  /** A part that has no twin. Each level is the share of the time for which the board drives that pin high. */
  unknown: { readonly levels: readonly number[] };
}

export type PartKindName = keyof PartStates;

export type KindAndState = { [Kind in PartKindName]: { kind: Kind; state: PartStates[Kind] } }[PartKindName];

/** The least and the most that each number of an input can be set to. */
export const INPUT_RANGES = {
  value: [0, 1023],
  x: [-1, 1],
  y: [-1, 1],
  cm: [0, 1000],
  celsius: [-55, 150],
  humidity: [0, 100],
  pressure: [30, 110],
  acceleration: [-16, 16],
  rotation: [-2000, 2000],
  registers: [0, 255],
} as const;

/** What a picture of a part needs beyond its state. */
export interface PartLook {
  /** Of a matrix, a strip or an LCD. */
  readonly columns?: number;
  /** What undoes the dimming of a rig's matrix. */
  readonly gain?: number;
  /** The character codes on an LCD, row by row. */
  readonly codes?: readonly number[];
  /** An LCD's eight custom characters, of eight rows each. */
  readonly glyphs?: readonly number[];
  /** The colour of an LCD's backlight, which is black while it is off. */
  readonly backlight?: Colour;
  /** The lit segments of each digit, with A in the lowest bit and the point in the highest. */
  readonly segments?: readonly number[];
  /** How many outputs a shift register has. */
  readonly bits?: number;
}

/** Such as `Servo on D9`. */
export function titleOf({ name, place }: { readonly name: string; readonly place: string }): string {
  return place ? `${name} on ${place}` : name;
}

const percent = (share: number): string => `${Math.round(100 * share)}%`;
const byteOf = (share: number): number => Math.round(255 * share);
const vectorWords = ({ x, y, z }: Vector): string => `${x}, ${y}, ${z}`;

function levelWords(level: number, off: string, on: string): string {
  if (level === 0) return off;
  return level === 1 ? on : percent(level);
}

function pixelWords(pixels: readonly Colour[]): string {
  const lit = pixels.filter(Boolean);
  const colours = [...new Set(lit)].map((colour) => `#${toHex(colour)}`);
  return [`${lit.length} of ${pixels.length} lit`, ...(colours.length <= 3 ? colours : [])].join(', ');
}

/** The registers that differ from `before`, or that are not 0. */
export function registerWords(registers: readonly number[], before: readonly number[] = []): string {
  const used = registers.flatMap((value, register) =>
    value === (before[register] ?? 0) ? [] : `${hexByte(register)}=${hexByte(value)}`,
  );
  return used.length > 6 ? `${used.slice(0, 6).join(' ')} and ${used.length - 6} more` : used.join(' ') || 'all 0';
}

/** A state in a few words, on one line. */
export function stateWords({ kind, state, isCustom }: KindAndState & { readonly isCustom?: boolean }): string {
  if (isCustom) return JSON.stringify(state) ?? '';
  switch (kind) {
    case 'led':
      return levelWords(state.level, 'off', 'on');
    case 'relay':
      return levelWords(state.level, 'open', 'closed');
    case 'rgb':
      return `#${toHex(rgb(byteOf(state.red), byteOf(state.green), byteOf(state.blue)))}`;
    case 'servo':
      return `${state.degrees}°`;
    case 'motor':
      return state.speed ? `${state.speed > 0 ? 'forward' : 'reverse'} ${percent(Math.abs(state.speed))}` : 'stopped';
    case 'piezo':
      return state.hertz ? `${state.hertz} Hz` : 'silent';
    case 'lcd':
      return state.lines.map((line) => `"${line}"`).join(' ');
    case 'shiftRegister':
      return `${state.value.toString(2).padStart(8, '0')} (${state.value})`;
    case 'digits':
      return `"${state.text}"`;
    case 'matrix':
    case 'strip':
      return pixelWords(state.pixels);
    case 'button':
      return state.pressed ? 'pressed' : 'released';
    case 'sensor':
      return String(state.value);
    case 'joystick':
      return `x ${state.x}, y ${state.y}`;
    case 'proximity':
      return state.cm === null ? 'nothing in range' : `${state.cm} cm`;
    case 'thermometer': {
      const humidity = state.humidity === undefined ? '' : `, ${state.humidity}%`;
      return `${state.celsius} °C${humidity}${state.pressure === undefined ? '' : `, ${state.pressure.toFixed(1)} kPa`}`;
    }
    case 'imu':
      return `${vectorWords(state.acceleration)} g; ${vectorWords(state.rotation)} °/s`;
    case 'i2c':
      return registerWords(state.registers);
    case 'unknown':
      return state.levels.map((level) => levelWords(level, 'low', 'high')).join(', ') || 'no pins';
  }
}
