import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { socketOf } from '../../src/rig/picture/board.ts';
import { PROFILES } from '../../src/rig/profiles/profiles.ts';
import { UNO } from '../../src/rig/profiles/uno.ts';
import { arrange, wiringPicture } from '../../src/rig-file/picture/picture.ts';
import { rigFrom, shippedRig } from '../../src/rig-file/rig-file.ts';
import { sourceName, wiringPlanOf } from '../../src/rig-file/wiring.ts';
import { ROOT } from '../support/cli.ts';
import { sizedRig } from '../support/sized-rig.ts';

const wiresOf = async (rig) =>
  (await wiringPlanOf(rig)).components.map(
    ({ section, terminals }) =>
      `${section}: ${terminals.map(({ label, to }) => `${label}=${sourceName(rig, to)}`).join(' ')}`,
  );
const adviceFor = async (rig) => (await wiringPlanOf(rig)).power.join(' ');

describe('the pin table', () => {
  it('has every wire of the default rig', async () => {
    expect(await wiresOf(shippedRig())).toEqual([
      'matrix: DIN=D6 5V=5V GND=GND',
      'joystick: SW=D2 VRy=A1 VRx=A0 +5V=5V GND=GND',
      'sensor: Echo=D8 Trig=D7 VCC=5V GND=GND',
      'buzzer: +=D11 −=GND',
    ]);
  });

  it("keeps a matrix with its own supply off the Uno's 5V", async () => {
    expect((await wiresOf(sizedRig(32, 16)))[0]).toBe('matrix: DIN=D6 5V=supply +5 V GND=GND');
  });

  it('has only the parts that are there', async () => {
    expect(await wiresOf(rigFrom({ button: { pin: 'A3' } }))).toEqual(['button: SW=A3 GND=GND']);
  });
});

describe('power advice', () => {
  it('sizes a supply for a matrix that USB holds back', async () => {
    expect(await adviceFor(shippedRig())).toMatch(/within 350 mA.*256 mA when dark, and 11 A.*0\.8%.*5 V, 4 A supply/);
  });

  it('says when the limit never bites', async () => {
    expect(await adviceFor(sizedRig(4, 4))).toContain('no frame needs dimming: all white takes 184 mA');
  });

  it('joins the grounds where there is a supply', async () => {
    expect(await adviceFor(sizedRig(32, 16))).toContain("Join the supply's ground to the Uno's GND");
  });
});

describe('the picture', () => {
  it('in the docs is current (run: npm start -- wiring --rig rigs/uno-16x16.yaml --svg docs/wiring.svg)', async () => {
    expect(readFileSync(join(ROOT, 'docs/wiring.svg'), 'utf8').replaceAll('\r', '')).toBe(
      await wiringPicture(shippedRig()),
    );
  });

  it("keeps a rig's name as text", async () => {
    const svg = await wiringPicture(rigFrom({ name: '<script>a & b</script>' }));
    expect(svg).not.toContain('<script');
    expect(svg).toContain('&#60;script&#62;a &#38; b');
  });

  const ALL_PINS = UNO.pins.slice(2).map(({ name }) => name);
  const anyRig = fc
    .tuple(
      fc.shuffledSubarray(ALL_PINS.slice(12), { minLength: 2, maxLength: 2 }),
      fc.shuffledSubarray(ALL_PINS, { minLength: 7, maxLength: 7 }),
      fc.subarray(['matrix', 'joystick', 'button', 'sensor', 'buzzer']),
      fc.constantFrom(undefined, 4000),
    )
    .map(([[xPin, yPin], others, parts, supplyMilliamps]) => {
      const [a, b, c, d, e] = others.filter((pin) => pin !== xPin && pin !== yPin);
      const all = {
        matrix: { pin: a, width: 16, height: 8, supplyMilliamps },
        joystick: { xPin, yPin },
        button: { pin: b },
        sensor: { triggerPin: c, echoPin: d },
        buzzer: { pin: e },
      };
      return rigFrom(Object.fromEntries(parts.map((part) => [part, all[part]])));
    });

  function runTogether([a, b], [c, d]) {
    const shared = (axis) =>
      Math.min(Math.max(a[axis], b[axis]), Math.max(c[axis], d[axis])) -
      Math.max(Math.min(a[axis], b[axis]), Math.min(c[axis], d[axis]));
    return (shared('x') > 0 && shared('y') > -6) || (shared('y') > 0 && shared('x') > -6);
  }

  async function expectClearWires(rig, components) {
    const { board, cards, wires } = await arrange(rig, components);
    for (const terminal of cards.flatMap((card) => card.terminals).filter(({ to }) => to !== 'supply')) {
      const name = sourceName(rig, terminal.to);
      const points = wires.filter((wire) => wire.name === name).flatMap((wire) => wire.points);
      expect(points).toContain(terminal);
      expect(points[0]).toEqual(socketOf(board, name));
    }
    const runs = wires.flatMap(({ name, points }) =>
      points.slice(1).map((end, i) => ({ name, ends: [points[i], end] })),
    );
    const clashes = runs.filter((run) =>
      runs.some((other) => other.name !== run.name && runTogether(run.ends, other.ends)),
    );
    expect(clashes).toEqual([]);
    expect(Math.min(...wires.flatMap(({ points }) => points.map(({ x }) => x)))).toBeGreaterThan(0);
  }

  it('on any pins, joins each terminal to its pin, and never lays one wire along another', async () => {
    const check = async (rig) => {
      await expectClearWires(rig, (await wiringPlanOf(rig)).components);
      expect(await wiringPicture(rig)).not.toMatch(/NaN|undefined|Infinity/);
    };
    await fc.assert(fc.asyncProperty(anyRig, check), { seed: 1, numRuns: 60 });
  });

  it.each(PROFILES)('has room for two parts on every pin of the $name', async ({ id, sparePins }) => {
    const art = { height: 20, shapes: [], captions: [] };
    const components = [...sparePins, ...sparePins].map((pin) => ({
      name: 'Part',
      art,
      terminals: [pin, '5V', 'GND'].map((to) => ({ label: 'Pin', to })),
    }));
    await expectClearWires(rigFrom({ board: id }), components);
  });
});
