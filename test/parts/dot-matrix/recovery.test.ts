import { expect, it } from 'vitest';
import { PIN_MODE, SYSEX } from '../../../src/protocol/firmata.ts';
import { START_BAUD_RATE } from '../../../src/protocol/port.ts';
import { rigFrom } from '../../../src/rig-file/rig-file.ts';
import { createModelBoard } from '../../../src/virtual/model/model-board.ts';
import { BOARDS, connect, openPort } from '../../board/link/fixture.ts';
import { attach, litRows, speckles } from './fixture.ts';

it.each([
  [{ kind: 'max7219', width: 32 }, 'pixelrig', 2000],
  [{ kind: 'max7219' }, 'standard', 3000],
  [{ kind: 'ht16k33', width: 16, bicolour: true, address: [0x70, 0x71] }, 'pixelrig', 2000],
  [{ kind: 'ht16k33' }, 'standard', 2000],
])('%j on %s shows its still picture again after a loose wire, within %i ms', async (matrix, firmware, limitMs) => {
  const board = createModelBoard({ rig: rigFrom({ matrix }), firmware });
  const { show, connection, close } = await attach(board);
  const notices = [];
  connection.listen((event) => event.type === 'notice' && notices.push(event.text));
  await show(speckles(board.rig.matrix));
  const before = board.ledBytes().slice();
  const mend = board.inject({ type: 'loose-matrix-wire' });
  await board.clock.advance(1000);
  expect(litRows(board.leds()).join('')).not.toContain('#');
  mend();
  await board.clock.advance(limitMs);
  expect(board.ledBytes()).toEqual(before);
  expect(notices.length).toBeLessThanOrEqual(matrix.address?.length ?? 1);
  await close();
});

it('refreshes a matrix whose picture changes without a break', async () => {
  const board = createModelBoard({ rig: rigFrom({ matrix: { kind: 'max7219' } }) });
  const { show, close } = await attach(board);
  await show(speckles(board.rig.matrix));
  board.inject({ type: 'loose-matrix-wire' })();
  let seed = 1;
  for (const endMs = board.clock.now() + 3000; board.clock.now() < endMs; )
    await show(speckles(board.rig.matrix, ++seed));
  expect(litRows(board.leds())).toEqual(litRows(speckles(board.rig.matrix, seed)));
  await close();
});

it.each([
  ['avr', 'pixelrig'],
  ['virtual', 'pixelrig'],
  ['virtual', 'standard'],
])("leaves a MAX7219's CS pulled up once the link has closed, on the %s board with %s", async (kind, firmware) => {
  const board = BOARDS[kind]({ rig: rigFrom({ matrix: { kind: 'max7219' } }), firmware });
  const port = await openPort(board);
  const { link } = await connect(board, board.rig, { port });
  await board.clock.until(link.close());
  await board.clock.advance(100);
  await port.setBaudRate(START_BAUD_RATE);
  const heard = [];
  port.stream.on('data', (bytes) => heard.push(...bytes)).resume();
  port.stream.write(Uint8Array.of(0xf0, SYSEX.pinStateQuery, 10, 0xf7));
  await board.clock.advance(100);
  expect(String(heard)).toContain(String([SYSEX.pinStateResponse, 10, PIN_MODE.pullUp, 1]));
});
