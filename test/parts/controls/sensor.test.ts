import { describe, expect, it } from 'vitest';
import { parseRig, rigFrom } from '../../../src/rig-file/rig-file.ts';
import { rigText } from '../../../src/rig-file/rig-text.ts';
import { replayTrace, script } from '../../../src/testing.ts';
import { BOARDS, checked, listenTo, refusing, roughBoard } from './fixture.ts';

describe('a three-pin sensor', () => {
  it.each(['the emulated chip', 'protocol 1'])('is triggered and timed on its one pin, on %s', async (name) => {
    const board = roughBoard({ sensor: { pin: 'D4' } }, BOARDS[name]);
    const samples = await listenTo(board);
    for (const [distanceCm, reading] of [
      [5, 5],
      [120, 120],
      [null, 319],
    ]) {
      board.setDistance(distanceCm);
      await board.clock.advance(200);
      expect(samples.at(-1).distanceCm).toBeCloseTo(reading, 0);
    }
  });

  it('sees each wave once while frames flow', async () => {
    const board = roughBoard({ matrix: { width: 8, height: 8 }, sensor: { pin: 'D8' } });
    const { intents } = await replayTrace({ game: 'dragon', board, script: script().wave().wave(0.1) });
    expect(intents.filter(({ type }) => type === 'act')).toHaveLength(2);
  });

  it('may also be written as two keys with one pin, and is saved as pin', () => {
    const rig = rigFrom({ sensor: { triggerPin: 'D4', echoPin: 'D4' } });
    expect(rig).toEqual(rigFrom({ sensor: { pin: 'D4' } }));
    expect(rigText(rig)).toContain('sensor:\n  pin: D4\n');
    expect(parseRig(rigText(rig), 'saved.yaml')).toEqual(rig);
  });

  it.each([
    ['sensor:\n  pin: D4\n  echoPin: D5', /line 4: The sensor has both pin and echoPin.*pin alone/],
    ['sensor:\n  triggerPin: D8', /line 3: D8 is used twice, by sensor.echoPin \(its default\)/],
    ['button:\nsensor:\n  pin: D2', /line 4: D2 is used twice, by button.pin \(its default\) and sensor.pin/],
  ])('is refused in %j', (lines, words) => {
    expect(refusing(lines)).toThrow(words);
  });

  it('passes doctor, which names its one wire if it is silent', async () => {
    const sections = { sensor: { pin: 'D4' } };
    expect((await checked('sensor', sections)).ok).toBe(true);
    expect((await checked('sensor', sections, { faults: [{ type: 'no-echo' }] })).said).toContain(
      'Check SIG on D4, VCC',
    );
  });
});

describe('doctor, with a sensor that gives no echo when it is pinged within 15 ms of a near echo', () => {
  /** It raises its echo pin for any trigger, so the board cannot tell that it was too early. */
  const hurriedUnit = (breadboard) => {
    let pulse = { riseMs: Number.NEGATIVE_INFINITY, fallMs: Number.NEGATIVE_INFINITY };
    breadboard.drive(8, (atMs) => atMs >= pulse.riseMs && atMs < pulse.fallMs);
    breadboard.onTrigger(7, (atMs) => {
      const isDeaf = pulse.fallMs - pulse.riseMs < 2 && atMs - pulse.fallMs < 15;
      const { distanceCm } = breadboard.player;
      pulse = { riseMs: atMs + 0.5, fallMs: atMs + 0.5 + (isDeaf ? 38 : 0.058 * distanceCm) };
      return pulse;
    });
  };
  const setUp = { wallCm: 200, twin: hurriedUnit };

  it('finds that it cannot be hurried, by comparing quick and slow pings of a held hand', async () => {
    const { ok, said } = await checked('sensor', { sensor: {} }, setUp);
    expect([ok, said]).toEqual([false, expect.stringMatching(/Slow pings read 10 cm.*cannot be hurried.*pingMs: 60/)]);
  });

  it('passes it once its pings are slow', async () => {
    expect((await checked('sensor', { sensor: { pingMs: 60 } }, setUp)).ok).toBe(true);
  });
});
