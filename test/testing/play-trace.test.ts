import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import five from 'johnny-five';
import { expect, onTestFinished, test } from 'vitest';
import { openRig } from '../../src/scripts/open-rig.ts';
import { createVirtualBoard, playTrace, script } from '../../src/testing.ts';
import { scratchFolder } from '../support/cli.ts';

async function openVirtualRig() {
  const board = createVirtualBoard();
  const rig = await openRig({ board });
  onTestFinished(() => rig.close());
  return { board, rig };
}

test("a script's own lamp answers the wave in a log, and not its lone spike", async () => {
  const { board, rig } = await openVirtualRig();
  const lamp = new five.Led({ pin: 13, board: rig.board });
  rig.on('intent', (intent) => intent.type === 'act' && lamp.toggle());
  const distance = join(scratchFolder(), 'hand.txt');
  writeFileSync(distance, [60, 60, 60, 8, 60, 61, 60, 8, 9, 60, 60, 60].map((cm) => `${cm} cm\n`).join(''));
  const { intents } = await playTrace(rig, { distance });
  expect(intents.map(({ type }) => type)).toEqual(['act', 'waveEnd']);
  expect(board.pin(13).duty).toBe(1);
});

test('a trace ends early when the script closes its rig', async () => {
  const { rig } = await openVirtualRig();
  rig.once('intent', () => rig.close());
  const { intents } = await playTrace(rig, { script: script().push('up').wait(3600) });
  expect(intents).toEqual([{ type: 'move', direction: 'up' }]);
});
