// The features `resumes` and `pixelRuns`, which the model and the firmware itself must both keep.
import { describe, expect, test } from 'vitest';
import { strip } from '../../src/parts/accessories/pin-twins.ts';
import { encodeEnvelope } from '../../src/protocol/envelope.ts';
import { encodePixelRun } from '../../src/protocol/pixel-run.ts';
import { START_BAUD_RATE } from '../../src/protocol/port.ts';
import { WATCHDOG_MS } from '../../src/protocol/timing.ts';
import { BOARDS, hex } from './fixture.ts';
import { transferHost } from './transfer-host.ts';

describe.each(BOARDS)('the $kind board', ({ create }) => {
  test('changes its baud rate within a session, and keeps its pins and its count', async () => {
    const { board, port, ask, exchange, transfer } = await transferHost(create);
    await transfer('f4 0d 01 f5 0d 01');
    expect(await exchange(encodeEnvelope({ code: 0x0d, sequence: 1, data: [5] }))).toEqual({ type: 'refused' });
    expect(await ask({ type: 'rate', baudRate: 115_200 })).toMatchObject({ type: 'done' });
    await port.setBaudRate(115_200);
    expect([(await transfer()).messagesTaken, board.pin(13).duty]).toEqual([6, 1]);
  });

  test('gives its count after the watchdog has ended the session, until the chip is reset', async () => {
    const { board, port, ask, tell } = await transferHost(create);
    await tell(`f4 0d 01 ${'f5 0d 01 '.repeat(99)}`);
    await board.clock.advance(WATCHDOG_MS + 20);
    await port.setBaudRate(START_BAUD_RATE);

    expect(await ask({ type: 'confirm' })).toEqual({ type: 'noSession', messagesTaken: 300 });
    board.inject({ type: 'reset' });
    await board.clock.advance(1600);
    expect(await ask({ type: 'confirm' })).toEqual({ type: 'noSession' });
  });

  test('sets a run of pixels as it sets each alone, and leaves out those past the end', async () => {
    const colours = Array.from({ length: 12 }, (_, i) => (0x9e3779 * (i + 1)) & 0xffffff);
    const { board, tell } = await transferHost(create);
    const lights = board.wire(strip(4, 10));
    const runs = [3, 5000].map((first) => hex(encodePixelRun({ first, colours: colours.slice(3) })));
    await tell(`f0 51 01 04 0a 00 f7 ${runs.join(' ')} f0 51 02 f7`);
    await board.clock.advance(5);
    const inOrder = (colour: number) => [(colour >> 8) & 0xff, colour >> 16, colour & 0xff];
    expect([...lights.bytes()]).toEqual([0, 0, 0, ...colours.slice(3, 10)].flatMap(inOrder));
  });
});
