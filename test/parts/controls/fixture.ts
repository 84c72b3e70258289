import { readFileSync } from 'node:fs';
import { onTestFinished } from 'vitest';
import { attachVirtual } from '../../../src/attach/attach-virtual.ts';
import { parseRig, rigFrom } from '../../../src/rig-file/rig-file.ts';
import { doctor } from '../../../src/setup/doctor/doctor.ts';
import { createAvrBoard } from '../../../src/virtual/avr/avr-board.ts';
import { createModelBoard } from '../../../src/virtual/model/model-board.ts';
import { builder, builtRig } from '../../setup/builder.ts';

const FIRST_RELEASE_HEX = readFileSync(new URL('../../board/fixtures/protocol-1.hex', import.meta.url), 'latin1');

/** Each firmware that a board may hold: ours and its first release on the emulated chip, and node-pixel's as a model. */
export const BOARDS = {
  'the emulated chip': (rig) => createAvrBoard({ rig }),
  'protocol 1': (rig) => createAvrBoard({ rig, hex: FIRST_RELEASE_HEX }),
  "node-pixel's firmware": (rig) => createModelBoard({ rig, firmware: 'node-pixel' }),
};

/** A board whose buttons bounce and whose unwired pins float, as real ones do. */
export function roughBoard(sections, create = BOARDS['the emulated chip']) {
  const board = create(rigFrom(sections));
  board.inject({ type: 'bouncing-contacts' });
  board.inject({ type: 'floating-pins' });
  return board;
}

/** Connects to the board, and collects its samples. */
export async function listenTo(board) {
  const attached = await attachVirtual(board, board.rig);
  onTestFinished(() => attached.close());
  const samples = [];
  attached.connection.listen((event) => event.type === 'sample' && samples.push(event.sample));
  return samples;
}

export const refusing = (lines) => () => parseRig(`version: 1\n${lines}`, 'my.yaml');

/** What doctor says of one part, where the rig file has `sections` and the rig is really built as `truth`. */
export async function checked(name, sections, { truth = sections, faults = [], twin = undefined, ...person } = {}) {
  const { board, run, found } = builtRig(rigFrom(truth));
  for (const fault of [{ type: 'floating-pins' }, ...faults]) board.inject(fault);
  if (twin) board.wire(twin);
  const { checks } = await run(doctor(async () => found, rigFrom(sections), { prompts: builder(board, person) }));
  const { ok, detail, remedy } = checks.find((check) => check.name === name);
  return { ok, said: `${detail} ${remedy ?? ''}`, names: checks.map((check) => check.name) };
}
