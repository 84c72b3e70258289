import { expect, test } from 'vitest';
import { rigFrom } from '../../src/rig-file/rig-file.ts';
import { replayTrace, script } from '../../src/testing.ts';
import { createModelBoard } from '../../src/virtual/model/model-board.ts';

test('on an Uno R4, which cannot range, the stick moves the cursor and the button opens a cell', async () => {
  const rig = rigFrom({ board: 'firmata', matrix: { kind: 'max7219' }, joystick: {}, button: {}, sensor: {} });
  const board = createModelBoard({ rig, model: 'uno-r4' });
  const { intents, score } = await replayTrace({
    game: 'mines',
    seed: 7,
    board,
    script: script().push('left').press(),
  });
  expect(intents).toMatchObject([{ type: 'move', direction: 'left' }, { type: 'act' }]);
  expect(score).toBeGreaterThan(0);
});
