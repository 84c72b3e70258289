import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { attachBoard, findBoard } from '../../src/attach/attach.ts';
import { RED } from '../../src/core/colour.ts';
import { BoardError, InputError } from '../../src/core/errors.ts';
import { shippedRig } from '../../src/rig-file/rig-file.ts';
import * as calibration from '../../src/setup/calibrate/calibrate.ts';
import { askingWith } from '../../src/setup/first-run.ts';
import { savedRigPath, saveRig } from '../../src/store/saved-rig.ts';
import { openStore } from '../../src/store/store.ts';
import { createModelBoard } from '../../src/virtual/model/model-board.ts';
import { answering, during, filledFrame, scratchStore, silentLog, watchedPorts } from '../support/set-up.ts';

const PATH = '/dev/ttyACM0';
const SMALL = shippedRig('uno-8x8');

// Calibration has tests of its own. Here it only has to be reached, and its rig used.
beforeEach(() => {
  const calibrate = vi
    .spyOn(calibration, 'calibrate')
    .mockImplementation(async (_, prompts) => ((await prompts.confirm('Calibrated?')) ? SMALL : undefined));
  return () => calibrate.mockRestore();
});

/** A computer with a virtual Uno plugged in, which pixelrig takes for a real one. */
function setUp({ firmware = undefined, faults = [], rig = SMALL } = {}) {
  scratchStore();
  const uno = createModelBoard({ rig, firmware });
  const mends = faults.map((type) => uno.inject(typeof type === 'string' ? { type } : type));
  const ports = watchedPorts(uno);
  const optionsWith = (options) => ({ ports, log: silentLog, store: openStore(() => {}), usingRig: rig, ...options });
  const run = (work) => during(uno.clock, work);
  async function attach(options = {}) {
    const board = await run(attachBoard(optionsWith({ ...options, ...askingWith(options.prompts) })));
    onTestFinished(() => run(board.close()));
    return board;
  }
  async function expectPlays(board, firmwareInUse = 'pixelrig') {
    expect([board.kind, board.connection.info().firmware]).toEqual(['serial', firmwareInUse]);
    board.connection.show(filledFrame(board.rig.matrix, RED), 0.1);
    await uno.clock.advance(500);
    expect(uno.leds().pixels[0] & RED).toBeGreaterThan(0);
  }
  return { uno, ports, mends, attach, expectPlays, run, optionsWith };
}

async function expectProblem(work, kind, ...texts) {
  const error = await work.then(undefined, (thrown) => thrown);
  expect(error).toBeInstanceOf(kind);
  for (const text of texts) expect(error.message).toContain(text);
}

describe('no board', () => {
  test('plays on the virtual one at real time, says so, and opens no other port', async () => {
    const { attach, ports } = setUp({ faults: ['unplug', 'other-ports'] });
    const board = await attach();
    expect([board.kind, board.label()]).toEqual(['virtual', 'Virtual board (no Uno found)']);
    expect(board.notices).toEqual([expect.stringContaining('virtual board')]);
    const shown = new Promise((resolve) => board.connection.listen(({ type }) => type === 'shown' && resolve(type)));
    board.connection.show(filledFrame(SMALL.matrix, RED), 0.1);
    await shown;
    expect(board.virtual.leds().pixels[0] & RED).toBeGreaterThan(0);
    expect(ports.opened).toEqual([]);
  });

  test('an Uno is offered when it appears and withdrawn when it goes, until the board is closed', async () => {
    const { attach, uno, mends, ports } = setUp({ faults: ['unplug'] });
    const board = await attach();
    const offers = [];
    board.watchForUno((path) => offers.push(path));
    await uno.clock.advance(2000);
    mends[0]();
    await uno.clock.advance(3000);
    const plugIn = uno.inject({ type: 'unplug' });
    await uno.clock.advance(3000);
    await board.close();
    plugIn();
    await uno.clock.advance(3000);
    expect(offers).toEqual([PATH, undefined]);
    expect(ports.opened).toEqual([]);
  });

  test('--board serial refuses', async () => {
    await expectProblem(setUp({ faults: ['unplug'] }).attach({ board: 'serial' }), BoardError, 'No Uno', '--port');
  });

  test('a named port that is not there is an error, and never the virtual board', async () => {
    await expectProblem(setUp().attach({ port: 'COM7' }), BoardError, 'COM7 is not there');
  });
});

describe('our firmware', () => {
  test.each([undefined, answering()])('plays, with nothing to ask or tell', async (prompts) => {
    const { attach, expectPlays } = setUp();
    const board = await attach({ prompts });
    await expectPlays(board);
    expect([board.label(), board.notices, board.virtual]).toEqual([`Uno on ${PATH}`, [], undefined]);
  });

  test('the label follows the board to its new name', async () => {
    const { attach, uno } = setUp();
    const board = await attach();
    uno.clock.after(500, uno.inject({ type: 'unplug', returnsAs: 'COM8' }));
    await uno.clock.advance(4000);
    uno.inject({ type: 'unplug' });
    await uno.clock.advance(100);
    expect(board.label()).toBe('Uno on COM8');
  });

  test('a driver that refuses the faster rate is mentioned', async () => {
    expect((await setUp({ faults: ['baud-refused'] }).attach()).notices).toEqual([expect.stringContaining('115,200')]);
  });
});

describe('a board that holds protocol 1', () => {
  test.each([undefined, answering(false)])('plays, and says what a flash would add', async (prompts) => {
    const { attach, expectPlays } = setUp({ firmware: 'pixelrig-1' });
    const board = await attach({ prompts });
    await expectPlays(board);
    expect(board.connection.info().protocol).toBe(1);
    expect(board.notices).toEqual([expect.stringMatching(/earlier pixelrig firmware.*quick wave.*pixelrig flash/)]);
  });

  test('is updated if the user agrees', async () => {
    const { attach, expectPlays } = setUp({ firmware: 'pixelrig-1' });
    const board = await attach({ prompts: answering(true) });
    await expectPlays(board);
    expect([board.connection.info().protocol, board.notices]).toEqual([2, []]);
  });
});

test('a line that spoils bytes is blamed on the cable, and no flash is offered', async () => {
  const { attach } = setUp({ faults: ['noisy-line'] });
  await expectProblem(attach({ prompts: answering() }), BoardError, 'damaged', 'cable');
});

test('a flash that the user agrees to, on a chip that never answers, ends in the words for that', async () => {
  const { attach } = setUp({ firmware: 'blink', faults: ['silent-clone'] });
  await expectProblem(attach({ prompts: answering(true) }), BoardError, 'Flashing again will not help');
});

describe('node-pixel’s firmware', () => {
  test.each([undefined, answering(false)])('plays, and says what is missed and what mends it', async (prompts) => {
    const { attach, expectPlays } = setUp({ firmware: 'node-pixel' });
    const board = await attach({ prompts });
    await expectPlays(board, 'node-pixel');
    expect(board.notices).toEqual([expect.stringMatching(/no sound.*wave.*pixelrig flash/)]);
  });

  test('is replaced if the user agrees', async () => {
    const { attach, expectPlays } = setUp({ firmware: 'node-pixel' });
    await expectPlays(await attach({ prompts: answering(true) }));
  });

  test('is asked about once, however often the board is opened', async () => {
    const { run, optionsWith } = setUp({ firmware: 'node-pixel' });
    const found = await findBoard(optionsWith({ prompts: answering(false) }));
    await run((await run(found.open(SMALL))).close());
    expect((await run(found.open(SMALL))).connection.info().firmware).toBe('node-pixel');
  });

  test('breaking off the question frees the port', async () => {
    const { attach, ports } = setUp({ firmware: 'node-pixel' });
    await expect(attach({ prompts: answering(new Error('Stopped.')) })).rejects.toThrow('Stopped.');
    expect(ports.stillOpen()).toEqual([]);
  });
});

describe.each([
  ['node-pixel', '216', shippedRig()],
  ['standard', 'StandardFirmata', SMALL],
  ['blink', 'does not answer', SMALL],
  ['print-57600', 'prints text', SMALL],
  ['print-9600', 'another baud rate', SMALL],
])('%s firmware that cannot run the rig', (firmware, explanation, rig) => {
  test('is explained, and flashed once the user agrees', async () => {
    const { attach, expectPlays } = setUp({ firmware, rig });
    const prompts = answering(true);
    await expectPlays(await attach({ prompts }));
    expect(prompts.heard()).toMatch(new RegExp(`${explanation}.*replaces the sketch.*Flashing`, 's'));
  });

  test('is never flashed unasked, and the error names the command', async () => {
    const { attach } = setUp({ firmware, rig });
    await expectProblem(attach({ prompts: answering(false) }), BoardError, explanation, 'pixelrig flash');
    await expectProblem(attach(), BoardError, explanation, 'pixelrig flash');
    await expectProblem(attach({ port: PATH }), BoardError, explanation, 'pixelrig flash');
  });
});

describe('a bridge chip', () => {
  test('is asked about once, and a yes is remembered', async () => {
    const { attach, expectPlays, run } = setUp({ faults: ['bridge-chip'] });
    await run((await attach({ prompts: answering(true) })).close());
    await expectPlays(await attach());
  });

  test('a no is remembered too, and it is never opened or offered', async () => {
    const { attach, ports, uno } = setUp({ faults: ['bridge-chip'] });
    expect((await attach({ prompts: answering(false) })).kind).toBe('virtual');
    const board = await attach({ prompts: answering() });
    expect(board.notices).toEqual([expect.stringContaining(`--port ${PATH}`)]);
    const offers = [];
    board.watchForUno((path) => offers.push(path));
    await uno.clock.advance(3000);
    expect([ports.opened, offers]).toEqual([[], []]);
  });

  test('naming it takes back a no', async () => {
    const { attach, expectPlays, run } = setUp({ faults: ['bridge-chip'] });
    await attach({ prompts: answering(false) });
    await run((await attach({ port: PATH })).close());
    await expectPlays(await attach());
  });

  test('with no terminal it is not opened, and the error names the flag', async () => {
    const { attach, ports } = setUp({ faults: ['bridge-chip'] });
    await expectProblem(attach(), InputError, 'CH340', `--port ${PATH}`, '--board virtual');
    expect(ports.opened).toEqual([]);
  });
});

describe('other ports', () => {
  test.each([
    ['busy', 'Serial Monitor'],
    ['forbidden', 'dialout'],
    [{ type: 'busy', text: 'Opening COM3: Access denied' }, 'Serial Monitor'],
  ])('%j says why and what to do, and never falls back to the virtual board', async (fault, remedy) => {
    const { attach } = setUp({ faults: [fault] });
    await expectProblem(attach(), BoardError, PATH, remedy);
    await expectProblem(attach({ prompts: answering() }), BoardError, PATH, remedy);
    await expectProblem(attach({ usingRig: undefined }), BoardError, PATH, remedy);
  });

  test('COM1 and Bluetooth, listed before the Uno, are passed over unopened', async () => {
    const { attach, ports } = setUp({ faults: ['other-ports'] });
    await attach();
    expect(ports.paths()).toEqual([PATH]);
  });

  test('of two Unos, the user chooses', async () => {
    const { attach, ports, expectPlays } = setUp({ faults: ['two-unos'] });
    await expectProblem(attach(), InputError, '--port /dev/ttyACM9', `--port ${PATH}`);
    await expectPlays(await attach({ prompts: answering(PATH) }));
    expect(ports.paths()).toEqual([PATH]);
  });

  test('with no udevadm, the virtual board says how to name the Uno, and that works', async () => {
    const { attach, expectPlays } = setUp({ faults: ['no-udevadm'] });
    expect((await attach()).notices).toEqual([expect.stringMatching(/udevadm.*--port/)]);
    await expectPlays(await attach({ port: PATH }));
  });

  test('a virtual board and a port cannot both be asked for', async () => {
    await expectProblem(setUp().attach({ board: 'avr', port: PATH }), InputError, '--board avr');
  });
});

describe('a real board, and no rig yet', () => {
  const noRig = { usingRig: undefined };

  test('is calibrated first, and plays on that rig', async () => {
    const { attach, expectPlays } = setUp();
    const board = await attach({ ...noRig, prompts: answering(true) });
    expect(board.rig).toBe(SMALL);
    await expectPlays(board);
  });

  test('with no terminal, the error names the command', async () => {
    const { attach, ports } = setUp();
    await expectProblem(attach(noRig), InputError, 'pixelrig calibrate', '--rig');
    expect(ports.stillOpen()).toEqual([]);
  });

  test('with no terminal, a named board plays on the default rig, and says so', async () => {
    const { attach, expectPlays } = setUp({ rig: shippedRig() });
    const board = await attach({ ...noRig, port: PATH });
    await expectPlays(board);
    expect(board.notices).toEqual([expect.stringMatching(/16×16.*pixelrig calibrate/)]);
  });

  test('a saved rig needs no questions', async () => {
    const { attach } = setUp();
    saveRig(savedRigPath(), 'version: 1\nmatrix: { pin: 6, width: 4, height: 2 }\n');
    expect((await attach({ ...noRig, prompts: answering() })).rig.matrix.ledCount).toBe(8);
  });

  test('a rig file that is missing is reported before any port is opened', async () => {
    const { attach, ports } = setUp();
    await expectProblem(attach({ ...noRig, rig: 'missing.yaml' }), InputError, 'missing.yaml');
    expect(ports.opened).toEqual([]);
  });
});
