// Random visitors at a stand, in simulated time: node --expose-gc --import tsx test/support/stand-soak.ts HOURS BOARD
// BOARD is `model`, the virtual board behind the whole link, or `stub`, which gives samples and is lost and found with
// no link between and is several times as fast. It prints its findings as JSON, and writes to PIXELRIG_HOME.

import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { attachVirtual } from '../../src/attach/attach-virtual.ts';
import { ControlState } from '../../src/controls/control-state.ts';
import { DIRECTIONS, moved } from '../../src/core/grid.ts';
import { createRandom } from '../../src/core/random.ts';
import { calibrationOf } from '../../src/parts/kinds.ts';
import { GameLoop } from '../../src/play/game-loop.ts';
import { loadStand } from '../../src/play/stand-file.ts';
import { LoopViewModel } from '../../src/play/view-model.ts';
import { RecordingFiles } from '../../src/recordings/recording-files.ts';
import { shippedRig } from '../../src/rig-file/rig-file.ts';
import { homeFolder } from '../../src/store/home.ts';
import { openStore } from '../../src/store/store.ts';
import { createModelBoard } from '../../src/virtual/model/model-board.ts';

const [hours, boardKind] = [Number(process.argv[2]), process.argv[3]];
const [SECOND_MS, MINUTE_MS] = [1000, 60_000];
const random = createRandom(1);
const rig = shippedRig();

/** The parts of a virtual board and of its attachment that the game loop and the visitors use. */
function stubBoard() {
  let [nowMs, lost, distanceCm, pingMs] = [0, false, null, 0];
  let [timer, listener] = [undefined, undefined];
  const controls = new ControlState(calibrationOf(rig));
  const emit = (sample) => lost || controls.receive(sample);
  const clock = {
    now: () => nowMs,
    after(delayMs, callback) {
      timer = { dueMs: nowMs + delayMs, callback };
      return () => {};
    },
    advance(ms) {
      const endMs = nowMs + ms;
      while (timer.dueMs <= endMs) {
        nowMs = timer.dueMs;
        if (nowMs >= pingMs) {
          pingMs = nowMs + 60;
          emit({ type: 'distance', distanceCm });
        }
        timer.callback();
      }
      nowMs = endMs;
    },
  };
  const board = {
    clock,
    setStick: (x, y) => emit({ type: 'stick', x, y }),
    setButton: (pressed) => controls.receive({ type: 'button', pressed }),
    setDistance(cm) {
      distanceCm = cm;
    },
    inject() {
      lost = true;
      listener({ type: 'lost' });
      return () => {
        lost = false;
        listener({ type: 'ready' });
        board.setStick(512, 512);
      };
    },
  };
  const listen = (callback) => {
    listener = callback;
    return () => {};
  };
  const connection = { listen, info: () => (lost ? undefined : {}), show() {}, tone() {} };
  return { board, attached: { rig, clock, connection, controls, notices: [], close() {} } };
}

async function modelBoard() {
  const board = createModelBoard({ rig });
  return { board, attached: await attachVirtual(board, rig) };
}

const { board, attached } = boardKind === 'stub' ? stubBoard() : await modelBoard();
const { clock } = board;

// The calendar follows the simulated clock, and midnight falls half-way through.
const startMs = new Date(2026, 2, 15).getTime() - (hours / 2) * 60 * MINUTE_MS;
globalThis.Date = class extends Date {
  constructor(moment = Date.now()) {
    super(moment);
  }
  static now = () => Math.floor(startMs + clock.now());
};

const found = { visitors: 0, faults: 0, lateDemos: 0, errors: [], leftIn: {}, named: 0 };
const complain = (error) => String(found.errors.push(String(error)));
const stand = {
  ...(await loadStand(undefined, { width: rig.matrix.width, height: rig.matrix.height })).stand,
  turnSeconds: 120,
};
/** Each round that was finished unaided, as this script saw it. */
const finished = [];
let lastCounted: unknown;
let connectedMs = 0;

function afterTick() {
  const { lastRound } = run;
  if (run.connected) connectedMs += 1000 / 60;
  if (run.engine.mode === 'naming') finished.at(-1).name = run.engine.screen().nameEntry.letters.join('');
  if (!lastRound?.over || lastRound === lastCounted) return;
  lastCounted = lastRound;
  const { game, score, practice } = run.engine.screen().round;
  if (!practice && score > 0) finished.push({ game, score, day: new Date().getDate(), date: new Date().toISOString() });
}

const store = openStore(complain);
const recordingFiles = new RecordingFiles(undefined, complain);
const games = stand.games.map(({ game }) => game);
const run = new GameLoop({
  board: attached,
  games,
  stand,
  seed: 1,
  store,
  recordingFiles,
  onError: complain,
  onTick: afterTick,
});
const viewModel = new LoopViewModel(run, { store });

const FAULTS = [
  { type: 'unplug' },
  { type: 'unplug', when: 'mid-frame', returnsAs: '/dev/ttyACM3' },
  { type: 'reset' },
];
let fault = { dueMs: 2 * MINUTE_MS, mend: undefined };

/** Lets time pass. Every 2 to 4 minutes the board fails for some seconds, whatever is going on. */
async function wait(ms) {
  const endMs = clock.now() + ms;
  while (fault.dueMs <= endMs) {
    await clock.advance(Math.max(0, fault.dueMs - clock.now()));
    if (fault.mend) {
      fault.mend();
      fault = { dueMs: clock.now() + 2 * MINUTE_MS + random.below(2 * MINUTE_MS), mend: undefined };
    } else {
      fault = { dueMs: clock.now() + 2000 + random.below(6000), mend: board.inject(random.pick(FAULTS)) };
      found.faults++;
    }
  }
  await clock.advance(Math.max(0, endMs - clock.now()));
}

async function hold(ms, on, off) {
  on();
  await wait(ms);
  off();
}

function push() {
  const { x, y } = moved({ x: 0, y: 0 }, random.pick(DIRECTIONS));
  return hold(
    100 + random.below(500),
    () => board.setStick(512 + 500 * x, 512 + 500 * y),
    () => board.setStick(512, 512),
  );
}
const wave = () =>
  hold(
    300,
    () => board.setDistance(8),
    () => board.setDistance(null),
  );
const press = (ms) =>
  hold(
    ms,
    () => board.setButton(true),
    () => board.setButton(false),
  );

const MEDDLING = [
  { type: 'hint' },
  { type: 'odds', on: true },
  { type: 'mute', on: true },
  { type: 'step' },
  { type: 'freeze', on: true },
  { type: 'letter', letter: 'Q' },
  { type: 'start', game: 'dragon', options: { width: 30, speed: 1 }, pilot: true },
];

function doSomething() {
  const luck = random.below(100);
  if (luck < 55) return push();
  if (luck < 85) return wave();
  if (luck < 95) return press(100);
  return luck < 98 ? press(900) : viewModel.request(random.pick(MEDDLING));
}

async function visit() {
  found.visitors++;
  const leavesMs = clock.now() + random.below(4 * MINUTE_MS);
  while (clock.now() < leavesMs) {
    await doSomething();
    await wait(200 + random.below(1000));
  }
  const { mode } = run.engine;
  found.leftIn[mode] = (found.leftIn[mode] ?? 0) + 1;
  // One visitor in three is followed by the next before the demo is due.
  if (random.below(3) === 0) return wait(random.below(stand.idleSeconds * SECOND_MS));
  const dueMs = connectedMs + (stand.idleSeconds + 1) * SECOND_MS;
  while (connectedMs < dueMs) await wait(SECOND_MS);
  if (run.engine.mode !== 'attract' || run.engine.preferences().muted) found.lateDemos++;
  await wait(random.below(2 * MINUTE_MS));
}

function measure() {
  globalThis.gc();
  const files = readdirSync(homeFolder(), { recursive: true }).map((name) => statSync(join(homeFolder(), name)));
  const bytes = files.reduce((sum, { size }) => sum + size, 0);
  return { heapBytes: process.memoryUsage().heapUsed, files: files.length, bytes };
}

const totalMs = hours * 60 * MINUTE_MS;
board.setStick(512, 512);
await wait(SECOND_MS);
// The first quarter is the warm-up, in which the compiler's own code fills the heap.
while (clock.now() < totalMs / 4) await visit();
const first = measure();
while (clock.now() < totalMs) await visit();
const last = measure();
run.stop();
await attached.close();

// A new run must find the best ten of each game on each day, each under the name that was entered for it.
const kept = openStore(complain).scores('kept');
const tables = new Set(finished.map(({ game, day }) => `${game} ${day}`));
const wrongTables = [...tables].filter((table) => {
  const expected = finished.filter(({ game, day }) => `${game} ${day}` === table).map(({ score }) => score);
  const saved = kept
    .filter(({ game, date }) => `${game} ${new Date(date).getDate()}` === table)
    .map(({ score }) => score);
  return String(expected.sort((a, b) => b - a).slice(0, 10)) !== String(saved);
});
found.named = kept.filter(({ name }) => name).length;
const wrongNames = kept.filter(({ date, name }) => name && finished.find((seen) => seen.date === date)?.name !== name);
const folder = readdirSync(homeFolder()).sort();
const { tally } = run.engine;
console.log(
  JSON.stringify({ ...found, ...tally, finished: finished.length, wrongTables, wrongNames, folder, first, last }),
);
