import { expect, test } from 'vitest';
import { flashBoard } from '../../src/attach/flash-board.ts';
import { shippedRig } from '../../src/rig-file/rig-file.ts';
import { createModelBoard } from '../../src/virtual/model/model-board.ts';
import { answering, during, scratchStore, watchedPorts } from '../support/set-up.ts';

const PATH = '/dev/ttyACM0';

function setUp(fault) {
  const uno = createModelBoard({ rig: shippedRig(), firmware: 'blink' });
  uno.inject({ type: fault });
  const ports = watchedPorts(uno);
  return { ports, run: (choice) => during(uno.clock, flashBoard({ ports, store: scratchStore(), ...choice })) };
}

test('the one Uno is flashed with no question', async () => {
  expect(await setUp('other-ports').run({ prompts: answering() })).toMatchObject({ board: 'serial', port: PATH });
});

test.each([
  ['unplug', {}, 'No Uno'],
  ['two-unos', {}, `--port ${PATH}`],
  ['bridge-chip', {}, `--port ${PATH}`],
  ['uno-r4', {}, 'Uno R4'],
  ['uno-r4', { port: PATH }, 'Uno R4'],
])('%s, %j: nothing is opened', async (fault, choice, message) => {
  const { ports, run } = setUp(fault);
  await expect(run(choice)).rejects.toThrow(message);
  expect(ports.opened).toEqual([]);
});

test.each([
  ['two-unos', { prompts: answering(PATH) }],
  ['two-unos', { port: PATH }],
  ['bridge-chip', { port: PATH }],
  ['no-udevadm', { port: PATH }],
])('%s: the board that the user picks is the only one touched', async (fault, choice) => {
  const { ports, run } = setUp(fault);
  await run(choice);
  expect(ports.paths()).toEqual([PATH]);
});
