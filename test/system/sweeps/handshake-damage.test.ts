import { expect, test } from 'vitest';
import { createModelBoard } from '../../../src/virtual/model/model-board.ts';
import { connect, rigOf } from '../../board/link/fixture.ts';

const rig = rigOf(8, 8);

test.each([
  ['to-board', 'drop-byte', 130],
  ['to-board', 'flip-byte', 130],
  ['to-host', 'drop-byte', 740],
  ['to-host', 'flip-byte', 740],
] as const)('the handshake ends well whichever byte %s meets a %s', async (direction, type, byteCount) => {
  for (let index = 0; index < byteCount; index++) {
    const board = createModelBoard({ rig });
    board.setStick(100, 900);
    board.inject({ type, direction, index });
    const { link, samples } = await connect(board, rig);
    await board.clock.advance(120);
    expect([index, link.info.firmware, link.info.baudRate]).toEqual([index, 'pixelrig', 500_000]);
    expect(samples.filter(({ type }) => type !== 'distance').slice(0, 2), `byte ${index}`).toEqual([
      { type: 'stick', x: 100, y: 900 },
      { type: 'button', pressed: false },
    ]);
  }
});
