import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { fitRig } from '../../src/parts/fit.ts';
import { pinsInUse } from '../../src/parts/kinds.ts';
import { FIRMATA } from '../../src/rig/profiles/firmata.ts';
import { pinNameOn } from '../../src/rig/profiles/profiles.ts';
import { loadRig, parseRig } from '../../src/rig-file/rig-file.ts';
import { ROOT } from '../support/cli.ts';

it('every example in docs/rig-files.md is a good rig file', () => {
  const examples = [...readFileSync(join(ROOT, 'docs/rig-files.md'), 'utf8').matchAll(/```yaml\r?\n([^`]*)```/g)];
  expect(examples.map(([, text]) => parseRig(text, 'the manual').matrix.ledCount)).toEqual([256, 256, 65, 8, 256]);
});

const RIG_FILES = readdirSync(join(ROOT, 'rigs')).filter((name) => name.endsWith('.yaml'));

it.each(RIG_FILES)(
  'rigs/%s is good, and its pins keep their names on a board that numbers them otherwise',
  async (name) => {
    const rig = await loadRig(join(ROOT, 'rigs', name));
    const namesIn = (each) => pinsInUse(each).flatMap(({ pin, bus }) => (bus ? [] : pinNameOn(each, pin)));
    const pins = [...FIRMATA.pins.slice(0, 14), { name: 'D14', roles: [] }, ...FIRMATA.pins.slice(54, 70)];
    expect(namesIn(fitRig(rig, { pins, adcMax: 1023 }))).toEqual(namesIn(rig));
  },
);
