import { readdirSync } from 'node:fs';
import { beforeEach, expect, it } from 'vitest';
import { attachBoard, rigFor } from '../../src/attach/attach.ts';
import { rigFrom, shippedRig } from '../../src/rig-file/rig-file.ts';
import { askingWith } from '../../src/setup/first-run.ts';
import { openStore } from '../../src/store/store.ts';
import { createModelBoard } from '../../src/virtual/model/model-board.ts';
import { useHome } from '../store/home.ts';
import { during, silentLog } from '../support/set-up.ts';
import { builder } from './builder.ts';

const ADDRESS = 'tcp://127.0.0.1:3030';
const MOVED_STICK = rigFrom({ joystick: { xPin: 'A2', yPin: 'A3' } });

let home = '';
beforeEach(() => {
  home = useHome();
});

/** The rig that a run gets from a virtual board, which stands in for whatever is at the address. */
async function rigOfRun(says) {
  const board = createModelBoard({ rig: MOVED_STICK });
  const ports = { ...board.ports, list: async () => [], open: () => board.ports.open('/dev/ttyACM0') };
  const options = { port: ADDRESS, ports, log: silentLog, store: openStore(() => {}) };
  const attached = await during(board.clock, attachBoard({ ...options, ...askingWith(builder(board, { says })) }));
  await during(board.clock, attached.close());
  return attached.rig;
}

it('the first run on an emulated board calibrates, once, and leaves a real board uncalibrated', async () => {
  const rig = await rigOfRun([
    [/board is emulated/, 'Rehearse'],
    [/How is the rig wired/, 'other parts'],
    [/Which board/, 'Uno'],
    [/Which parts/, ['thumb']],
  ]);
  expect([rig.joystick.xPin, rig.joystick.yPin, readdirSync(home)]).toEqual([16, 17, ['emulated-rig.yaml']]);
  expect(await rigOfRun([])).toEqual(rig);
  expect((await rigFor({ port: '/dev/ttyACM0' })).source).toBe('default');
});

it('the rehearsal can be skipped', async () => {
  expect([await rigOfRun([[/board is emulated/, 'Skip']]), readdirSync(home)]).toEqual([shippedRig(), []]);
});
