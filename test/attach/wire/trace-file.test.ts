import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { attachVirtual } from '../../../src/attach/attach-virtual.ts';
import { traceWire } from '../../../src/attach/wire/trace-file.ts';
import { shippedRig } from '../../../src/rig-file/rig-file.ts';
import { createModelBoard } from '../../../src/virtual/model/model-board.ts';
import { cli, scratchFolder } from '../../support/cli.ts';

const rig = shippedRig('uno-8x8');
const scratchFile = () => join(scratchFolder(), 'wire.txt');

/** Opens a virtual board, runs it for a moment and closes it. Gives the time on its clock. */
async function useBoard(firmware = 'pixelrig') {
  const board = createModelBoard({ rig, firmware });
  const attached = await attachVirtual(board, rig);
  await board.clock.advance(100);
  await attached.close();
  return board.clock.now();
}

test.each([
  ['pixelrig', /> open #\d+: baud rate 500000.*\n.*< receipt #/s],
  ['pixelrig-1', /> start #\d+: baud rate 500000.*\n.*< done #/s],
  ['node-pixel', /< A0 reads 5\d\d \| E0 /],
])('the traffic of %s firmware is all understood, and tracing it changes no timing', async (firmware, expected) => {
  const untracedMs = await useBoard(firmware);
  const path = scratchFile();
  onTestFinished(traceWire(path, expect.fail));
  expect(await useBoard(firmware)).toBe(untracedMs);
  const text = readFileSync(path, 'utf8');
  expect(text).toMatch(/^ +0\.00 - \/dev\/ttyACM0 is opened\n.* > firmware query \| F0 79 F7$/m);
  expect(text).toMatch(expected);
  expect(text).not.toMatch(/DAMAGED|STRAY|unknown/);
});

test('a trace replaces an earlier trace, and no other file', () => {
  const path = scratchFile();
  traceWire(path, expect.fail)();
  traceWire(path, expect.fail)();
  writeFileSync(path, 'my notes');
  expect(() => traceWire(path, expect.fail)).toThrow('is not a pixelrig wire trace');
  expect(readFileSync(path, 'utf8')).toBe('my notes');
});

test('a trace that reaches its limit says so, once, and the board goes on', async () => {
  const [path, failures] = [scratchFile(), []];
  onTestFinished(traceWire(path, (error) => failures.push(error.reason), 500));
  await useBoard();
  expect(failures).toEqual([expect.stringContaining('ends early')]);
  expect(readFileSync(path, 'utf8')).toMatch(/# The trace is full, and ends here.\n$/);
});

test('flash --trace-wire writes down the bootloader, and then the new firmware', async () => {
  const path = scratchFile();
  expect((await cli(['flash', '--board', 'virtual', '--trace-wire', path])).status).toBe(0);
  const text = readFileSync(path, 'utf8');
  expect(text).toMatch(/get in sync.*signature 1E 95 0F.*write 128 bytes.*read 128 bytes.*leave.*Firmata version/s);
  expect(text).not.toMatch(/STRAY/);
});

test('a trace that cannot be written is an error', async () => {
  const { status, stderr } = await cli(['pattern', 'corners', '--board', 'virtual', '--trace-wire', scratchFolder()]);
  expect([status, stderr]).toEqual([2, expect.stringContaining('it is a folder')]);
});
