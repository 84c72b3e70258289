// Attract mode with a fault each minute, in simulated time: node --expose-gc --import tsx test/support/soak.ts HOURS
// It runs in a process of its own so that the heap holds nothing else, and prints its findings as JSON.
import { EventEmitter } from 'node:events';
import { attachVirtual } from '../../src/attach/attach-virtual.ts';
import { sameFrame } from '../../src/core/frame.ts';
import { createRandom } from '../../src/core/random.ts';
import { TICK_MS } from '../../src/core/time.ts';
import { fromLeds, toLeds } from '../../src/parts/leds.ts';
import { GameLoop } from '../../src/play/game-loop.ts';
import { shippedRig } from '../../src/rig-file/rig-file.ts';
import { GAMES } from '../../src/user-games/catalogue.ts';
import { createModelBoard } from '../../src/virtual/model/model-board.ts';

const MINUTE_MS = 60_000;
const random = createRandom(1);
const renamed = () => `/dev/ttyACM${random.below(8)}`;
const direction = () => random.pick(['to-board', 'to-host']);

/** Each gives the faults of one minute. They are mended after some seconds. */
const FAULTS = [
  () => [{ type: 'unplug', returnsAs: renamed() }],
  () => [{ type: 'unplug', when: 'mid-frame', returnsAs: renamed() }],
  () => [{ type: 'reset' }, { type: 'unplug', when: 'mid-handshake' }],
  () => [{ type: 'reset' }],
  () => [{ type: 'reset' }, { type: 'junk-before-version' }],
  () => [{ type: 'drop-byte', direction: direction(), index: random.below(200) }],
  () => [{ type: 'flip-byte', direction: direction(), index: random.below(200), mask: 1 << random.below(8) }],
  () => [{ type: 'no-echo' }],
  () => [{ type: 'echo-stuck-high' }],
  () => [{ type: 'unplug' }, { type: 'unanswered-handshake' }, { type: 'other-ports' }],
];

/** Every emitter that has had a listener, held weakly, so that the listeners still alive can be counted. */
let emitters: WeakRef<EventEmitter>[] = [];
const seen = new WeakSet();
const { on } = EventEmitter.prototype;
EventEmitter.prototype.on = EventEmitter.prototype.addListener = function (...args) {
  if (!seen.has(this)) emitters.push(new WeakRef(this));
  seen.add(this);
  return on.apply(this, args);
};

const rig = shippedRig();
const board = createModelBoard({ rig });
const { clock } = board;
const attached = await attachVirtual(board, rig);
const found = { faults: 0, losses: 0, lostGames: 0, falseIntents: 0, wrongPictures: 0, errors: [], games: {} };
const run = new GameLoop({
  board: attached,
  games: GAMES,
  seed: 1,
  onError: (error) => String(found.errors.push(String(error))),
  onTick: (fromRig) => {
    found.falseIntents += fromRig.length;
  },
});
const { engine } = run;

let atLoss: { round: unknown; ticks: number };
attached.connection.listen(({ type }) => {
  if (type === 'lost') {
    found.losses++;
    atLoss = { round: engine.round, ticks: engine.round?.ticks };
  }
  if (type === 'ready' && (engine.round !== atLoss.round || engine.round?.ticks !== atLoss.ticks)) found.lostGames++;
});

/** Holds the game still for a moment, so that the LEDs can be held against its frame. */
async function ledsAreRight() {
  engine.tick = () => [];
  await clock.advance(10 * TICK_MS);
  delete engine.tick;
  const { bytes } = toLeds(attached.connection.matrix(), engine.frame, engine.preferences().brightness);
  return run.connected && sameFrame(board.leds(), fromLeds(rig.matrix, bytes));
}

const measures = [];
function measure() {
  globalThis.gc();
  const alive = emitters.map((reference) => reference.deref()).filter(Boolean);
  emitters = alive.map((emitter) => new WeakRef(emitter));
  const listeners = alive.flatMap((emitter) => emitter.eventNames().flatMap((name) => emitter.listeners(name))).length;
  globalThis.gc();
  measures.push({ heapBytes: process.memoryUsage().heapUsed, listeners });
}
process.on('warning', (warning) => found.errors.push(warning.message));

const minutes = Number(process.argv[2]) * 60;
for (let minute = 1; minute <= minutes; minute++) {
  const endMs = clock.now() + MINUTE_MS;
  await clock.advance(random.below(20_000));
  const mends = FAULTS[minute % FAULTS.length]().map((fault) => board.inject(fault));
  found.faults++;
  await clock.advance(3_000 + random.below(3_000));
  mends[0]();
  await clock.advance(10_000);
  for (const mend of mends.slice(1)) mend();
  await clock.advance(endMs - clock.now());
  if (!(await ledsAreRight())) found.wrongPictures++;
  const game = engine.screen().mode === 'attract' ? (engine.round?.setup.game.id ?? 'effect') : 'none';
  found.games[game] = (found.games[game] ?? 0) + 1;
  // The first eighth is the warm-up, in which the compiler's own code fills the heap.
  if (minute === Math.ceil(minutes / 8) || minute === minutes) measure();
}
run.stop();
await attached.close();
await clock.advance(MINUTE_MS);
console.log(
  JSON.stringify({ ...found, first: measures[0], last: measures[1], timersLeft: clock.nextDue() !== undefined }),
);
