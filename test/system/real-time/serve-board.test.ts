import { once } from 'node:events';
import { connect } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { pace } from '../../../src/attach/pace.ts';
import { encodeRequest } from '../../../src/protocol/requests.ts';
import { shippedRig } from '../../../src/rig-file/rig-file.ts';
import { createModelBoard } from '../../../src/virtual/model/model-board.ts';
import { serveBoard } from '../../../src/virtual/serve-board.ts';
import { bytesOf, hex, picture, whole, wiringOf } from '../../virtual/fixture.ts';

const RIG = shippedRig('uno-8x8');
const ANNOUNCED = /^f9 02 05 f0 79 .* f7$/;

async function served() {
  const board = createModelBoard({ rig: RIG });
  const server = await serveBoard(board, 0);
  const pacing = pace(board.clock);
  onTestFinished(() => server.close().then(pacing.stop));
  return { board, server };
}

function client(port: number) {
  const socket = connect(port, '127.0.0.1').on('error', () => {});
  const heard: number[] = [];
  socket.on('data', (bytes) => heard.push(...bytes));
  const hears = (pattern: RegExp) => expect.poll(() => hex(heard), { timeout: 60_000 }).toMatch(pattern);
  return { socket, heard, hears, closed: new Promise((resolve) => socket.once('close', resolve)) };
}

test('each connection resets the board, and a second client at once is turned away', async () => {
  const { server } = await served();
  const first = client(server.port);
  await once(first.socket, 'connect');
  const second = client(server.port);
  await second.closed;
  expect(second.heard).toEqual([]);
  await first.hears(ANNOUNCED);

  first.socket.end();
  await client(server.port).hears(ANNOUNCED);
});

test("the line follows the board's baud rate, and a client's last bytes arrive", async () => {
  const { board, server } = await served();
  const { socket, hears } = client(server.port);
  await hears(ANNOUNCED);
  const shown = new Promise((resolve) => board.listen(() => resolve(board.ledBytes())));
  const wiring = { ...wiringOf(RIG), buttonPin: 0, analogChannels: 0 };
  socket.write(encodeRequest({ type: 'start', baudRate: 500_000, wiring }, 1));
  socket.end(encodeRequest(whole(picture(64)), 2));
  expect(await shown).toEqual(picture(64));
});

test('a client that floods the line and leaves does not keep the next one out', async () => {
  const { server } = await served();
  const flood = client(server.port);
  flood.socket.end(Buffer.alloc(4 << 20, bytesOf('01')));
  await flood.closed;
  await client(server.port).hears(ANNOUNCED);
});

test('unplugging the board hangs up', async () => {
  const { board, server } = await served();
  const { hears, closed, socket } = client(server.port);
  await hears(ANNOUNCED);
  board.inject({ type: 'unplug' });
  await closed;
  expect(socket.destroyed).toBe(true);
});
