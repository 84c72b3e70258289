import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { loadRig, parseRig } from '../../src/rig-file/rig-file.ts';
import { rigText } from '../../src/rig-file/rig-text.ts';
import { scratchFolder } from '../support/cli.ts';

const LEDMAP = '{"n":"zigzag","width":3,"height":2,"map":[0,1,2,5,4,3]}';
const ZIGZAG = { width: 3, height: 2, ledCount: 6, ledOfPixel: [0, 1, 2, 5, 4, 3] };

/** Loads a rig whose `map` is on line 3, from a folder that also holds `files`. */
function rigWith(lines, files = {}, folder = scratchFolder()) {
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  writeFileSync(join(folder, 'rig.yaml'), `version: 1\nmatrix:\n${lines.map((line) => `  ${line}\n`).join('')}`);
  return loadRig(join(folder, 'rig.yaml'));
}
const ledmap = (content, ...lines) => rigWith(['map: ledmap.json', ...lines], { 'ledmap.json': content });
const gaps = (content, ...lines) => rigWith(['map: 2d-gaps.json', ...lines], { '2d-gaps.json': content });

describe('a map', () => {
  it.each([
    ['a flat list with a width', () => rigWith(['map: [0, 1, 2, 5, 4, 3]', 'width: 3'])],
    ['a flat list with a height', () => rigWith(['map: [0, 1, 2, 5, 4, 3]', 'height: 2'])],
    ["a ledmap.json in the rig file's folder", () => ledmap(LEDMAP)],
    ['one in UTF-16', () => ledmap(Buffer.from(`\ufeff${LEDMAP}\r\n`, 'utf16le'))],
    ['one with no size, and a last comma', () => ledmap('{"map": [0,1,2,\n5,4,3,\n]}', 'width: 3')],
    ['one with its numbers in quotes', () => ledmap('{"width":"3","map":["0","1","2","5","4","3"]}')],
    ['a file of rows', () => ledmap('[[0,1,2],[5,4,3]]')],
  ])('may be %s', async (_, load) => {
    expect((await load()).matrix).toMatchObject(ZIGZAG);
  });

  it('gives the LED of each pixel, not the pixel of each LED, and any negative number is a gap', async () => {
    const { matrix } = await ledmap('{"width":2,"height":2,"map":[1,2,0,-7]}');
    expect(matrix).toMatchObject({ ledCount: 3, ledOfPixel: [1, 2, 0, -1] });
  });

  it('leaves the pixels past the end of a ledmap their own numbers, as WLED does', async () => {
    expect((await ledmap('{"width":3,"height":2,"map":[2,1,0]}')).matrix.ledOfPixel).toEqual([2, 1, 0, 3, 4, 5]);
  });

  it('of gaps is in reading order whatever the route: -1 has no LED, and 0 has one that stays dark', async () => {
    const { matrix } = await gaps('[-1,1,1, 1,0,-1, 1,1,0]', 'width: 3', 'height: 3', 'serpentine: true');
    expect(matrix).toMatchObject({ ledCount: 7, ledOfPixel: [-1, 0, 1, 3, -1, -1, 4, 5, -1] });
    const upwards = await gaps('[1,1, -1,1]', 'width: 2', 'direction: columns', 'start: bottom-left', 'skip: [0]');
    expect(upwards.matrix).toMatchObject({ ledCount: 4, ledOfPixel: [1, 3, -1, 2] });
  });

  it('is written out in a saved rig, which then needs no other file', async () => {
    const folder = scratchFolder();
    mkdirSync(join(folder, 'wled'));
    const rig = await rigWith(['map: wled\\2d-gaps.json', 'width: 2'], { 'wled/2d-gaps.json': '[1,-1,1,0]' }, folder);
    rmSync(join(folder, 'wled'), { recursive: true });
    expect(parseRig(rigText(rig), 'saved.yaml')).toEqual(rig);
  });
});

describe('a wrong map is refused with its line', () => {
  it.each([
    [() => rigWith(['map: [0, 1, 2]']), 'line 3: matrix.map is a flat list, and gives no width. Count the pixels'],
    [
      () => rigWith(['map: [0, 1, 2]', 'width: 2']),
      'line 3: matrix.map has 3 numbers, but they do not fill whole rows',
    ],
    [() => rigWith(['map: [0, x]', 'width: 2']), 'line 3: matrix.map cannot be "x". Give an LED\'s number'],
    [() => rigWith(['map: gone.json']), /line 3: .*Cannot read .*gone.json: there is no such file.*rig file's folder/],
    [() => rigWith(['map: .']), /line 3: .* is not a file of up to 256 KB/],
    [() => ledmap('{"map":[0,\n1 2]}'), /line 3: .*ledmap.json is not valid JSON at its line 2/],
    [() => ledmap('[[0,0],[1,0],[1,1],[0,1]]'), /lists each LED's coordinates.* WLED, or a JSON list of rows/],
    [() => ledmap('<?xml version="1.0"?><custommodel/>'), /is not JSON.* WLED, or a JSON list of rows/],
    [() => ledmap('{"seg":[]}'), /line 3: .*ledmap.json has no "map" list/],
    [() => ledmap('{"map":[0,1.5]}'), /line 3: .*Entry 2 of ledmap.json is "1.5"/],
    [() => ledmap('{"width":2,"map":[0,0]}'), 'line 3: LED 0 is listed twice in ledmap.json.'],
    [() => ledmap('{"width":2,"height":1,"map":[1]}'), 'line 3: ledmap.json ends after 1 pixels'],
    [() => ledmap('{"width":1,"map":[600]}'), 'line 3: ledmap.json has 601 LEDs, and the Uno has memory for 512.'],
    [() => ledmap('{"width":99999,"height":99999,"map":[0]}'), 'line 3: ledmap.json is empty or too large.'],
    [() => ledmap(LEDMAP, 'width: 2'), "line 4: matrix.width is 2, but the map's is 3."],
    [() => ledmap(LEDMAP, 'serpentine: true'), 'line 4: matrix.serpentine has no effect'],
    [
      () => gaps('[1,1,1]', 'width: 2', 'height: 2'),
      'line 3: 2d-gaps.json has 3 numbers, but a 2×2 matrix has 4 pixels.',
    ],
    [() => gaps('[0,-1]', 'width: 2'), 'line 3: 2d-gaps.json is empty or too large.'],
    [async () => parseRig(LEDMAP, 'ledmap.json'), 'line 1: This is a map of LEDs, and not a rig file. Name it in'],
  ])('case %#', async (load, message) => {
    await expect(load()).rejects.toThrow(message);
  });
});
