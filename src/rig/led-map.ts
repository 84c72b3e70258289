// What `matrix.map` may hold, and the reading of WLED's two map files, ledmap.json and 2d-gaps.json.
import { readFileSync, statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { InputError } from '../core/errors.ts';
import { quote } from '../core/text.ts';
import { decodeText, fileError, nameOf } from '../files/text-file.ts';

/** In each form the pixels come in reading order. `file` is the name of the file that it was read from. */
export type LedMap = { readonly file?: string } & (
  | { readonly type: 'rows'; readonly rows: readonly (readonly number[])[] }
  /** Each pixel's LED, or -1. A ledmap.json may give the size too. */
  | { readonly type: 'list'; readonly values: readonly number[]; readonly width?: number; readonly height?: number }
  /** For each pixel: 1 for an LED, 0 for an LED that stays dark, and -1 where the chain has none. */
  | { readonly type: 'gaps'; readonly values: readonly number[] }
);

const MAX_KILOBYTES = 256;
const MAP_FILES =
  'Name a ledmap.json or a 2d-gaps.json from WLED, or a JSON list of rows of LED numbers, such as [[0, 1], [3, 2]].';

function readText(path: string): string {
  try {
    const stats = statSync(path);
    if (stats.isFile() && stats.size <= 1024 * MAX_KILOBYTES) return decodeText(readFileSync(path));
  } catch (error) {
    const remedy = "A map's name is taken from the rig file's folder: put the map there, or give its whole path.";
    throw new InputError(fileError('read', path, error).reason, remedy);
  }
  throw new InputError(`${nameOf(path)} is not a file of up to ${MAX_KILOBYTES} KB.`, MAP_FILES);
}

function parseJson(text: string, file: string): unknown {
  if (!/^\s*[[{]/.test(text)) throw new InputError(`${file} is not JSON.`, MAP_FILES);
  try {
    // WLED reads a list that ends in a comma, and the programs that draw maps often leave one.
    return JSON.parse(text.replace(/\u00a0|,(?=\s*[\]}])/g, ' '));
  } catch (error) {
    const offset = /position (\d+)/.exec(String(error))?.[1];
    const place = offset ? ` at its line ${text.slice(0, Number(offset)).split('\n').length}` : '';
    throw new InputError(`${file} is not valid JSON${place}.`, `Check its commas and brackets. ${MAP_FILES}`);
  }
}

/** WLED takes every negative number for "no LED". */
function ledsIn(list: readonly unknown[], file: string): number[] {
  return list.map((value, i) => {
    if (typeof value !== 'object' && /^-?\d+$/.test(String(value))) return Math.max(-1, Number(value));
    const written = typeof value === 'object' ? 'not a number' : quote(String(value));
    throw new InputError(`Entry ${i + 1} of ${file} is ${written}.`, 'Give whole numbers, with -1 for no LED.');
  });
}

function sideIn(value: unknown, side: string, file: string): number | undefined {
  if (value === undefined) return undefined;
  if (typeof value !== 'object' && /^[1-9]\d*$/.test(String(value))) return Number(value);
  throw new InputError(`The ${side} in ${file} is not a whole number above 0.`, 'Mend it, or remove it.');
}

/** Pixelblaze and others list a place for each LED. Rows of LEDs would not repeat a number, nor hold a fraction. */
function isCoordinates(rows: readonly unknown[][]): boolean {
  const numbers = rows.flat().filter((value) => value !== -1);
  const areNoLeds = new Set(numbers).size < numbers.length - 1 || numbers.some((value) => String(value).includes('.'));
  return rows.length > 2 && rows.every(({ length }) => length === 2 || length === 3) && areNoLeds;
}

/** Reads the file that a rig file in `folder` names. It throws an InputError for a file that is no map. */
export function readLedMap(name: string, folder: string): LedMap {
  const path = resolve(folder, name.replaceAll('\\', '/'));
  const file = nameOf(basename(path));
  const data = parseJson(readText(path), file);
  if (Array.isArray(data)) {
    if (data.every(Array.isArray) && isCoordinates(data)) {
      throw new InputError(`${file} lists each LED's coordinates, which pixelrig does not read.`, MAP_FILES);
    }
    if (data.every(Array.isArray)) return { file, type: 'rows', rows: data.map((row) => ledsIn(row, file)) };
    const values = ledsIn(data, file);
    const isGaps = /gaps/i.test(file) || values.every((value) => value <= 1);
    return { file, type: isGaps ? 'gaps' : 'list', values };
  }
  const entries = Object.entries(data ?? {}).map(([key, value]) => [key.toLowerCase(), value]);
  const { map, width, height }: Record<string, unknown> = Object.fromEntries(entries);
  if (!Array.isArray(map)) throw new InputError(`${file} has no "map" list.`, MAP_FILES);
  const size = { width: sideIn(width, 'width', file), height: sideIn(height, 'height', file) };
  return { file, type: 'list', values: ledsIn(map, file), ...size };
}
