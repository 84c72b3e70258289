import five from 'johnny-five';
import { describe, expect, test } from 'vitest';
import { portOf } from '../../../src/attach/attach-virtual.ts';
import { connect as keepConnected } from '../../../src/board/connection/connect.ts';
import { silentLog } from '../../support/set-up.ts';
import { stallingHost } from '../../support/stalling-host.ts';
import { connect, EARLIER_BOARDS, KINDS, noise, rigOf } from './fixture.ts';

describe.each(KINDS)('with the earlier firmware on the %s board', (kind) => {
  test.each(['packed', 'node-pixel'])('the whole rig plays through the %s driver', async (driver) => {
    const rig = rigOf(8, 8, { matrix: { driver } });
    const board = EARLIER_BOARDS[kind](rig);
    board.setStick(100, 900);
    board.setButton(true);
    board.setDistance(30);
    const { link, show, bytesOf, samples, distances } = await connect(board, rig);
    link.tone(440);
    const nextFrame = noise(rig);
    for (const frame of [nextFrame(), nextFrame(3)]) {
      await show(frame);
      expect(board.ledBytes()).toEqual(bytesOf(frame));
    }
    await board.clock.advance(150);
    expect(link.info).toMatchObject({ firmware: 'pixelrig', protocol: 1, driver });
    expect(samples).toContainEqual({ type: 'stick', x: 100, y: 900 });
    expect(samples).toContainEqual({ type: 'button', pressed: true });
    expect(samples.filter((sample) => 'atMs' in sample)).toEqual([]);
    expect(distances().at(-1)).toBeCloseTo(30, 0);
    expect(board.hertz()).toBeCloseTo(440, -1);
    await board.clock.until(link.close());
    await board.clock.advance(100);
    expect([board.ledBytes(), board.hertz(), link.stats().errors]).toEqual([new Uint8Array(192), 0, 0]);
  });

  test('an active buzzer that sounds on a low pin plays, and is silent at rest and afterwards', async () => {
    const rig = rigOf(8, 8, { buzzer: { kind: 'active', activeLow: true } });
    const board = EARLIER_BOARDS[kind](rig);
    const { link } = await connect(board, rig);
    const sounding: boolean[] = [];
    for (const step of [() => {}, () => link.tone(440), () => link.tone(0), () => link.close()]) {
      step();
      await board.clock.advance(100);
      sounding.push(board.hertz() > 0);
    }
    expect(sounding).toEqual([false, true, false, false]);
  });

  test('the picture and the button come back after the host has stalled', async () => {
    const rig = rigOf(8, 8);
    const board = EARLIER_BOARDS[kind](rig);
    const { ports, stall } = stallingHost(board);
    const connection = await board.clock.until(keepConnected(ports, await portOf(board), { rig, log: silentLog }));
    const events = [];
    connection.listen((event) => events.push(event));
    connection.show(noise(rig)(), 1);
    await stall(2200, () => board.setButton(true));
    await board.clock.advance(300);
    expect(board.ledBytes()).toEqual(connection.leds().bytes);
    expect(events).toContainEqual({ type: 'lost', cause: 'stalled' });
    expect(events).toContainEqual({ type: 'sample', sample: { type: 'button', pressed: true } });
  });

  test('a passive one is kept silent and cold, and the user is told', async () => {
    const rig = rigOf(8, 8, { buzzer: { activeLow: true } });
    const board = EARLIER_BOARDS[kind](rig);
    const { link } = await connect(board, rig);
    for (const step of [() => link.tone(440), () => link.close()]) {
      step();
      await board.clock.advance(200);
      expect([board.hertz(), board.heating()]).toEqual([0, false]);
    }
    expect(link.info.notices).toEqual([expect.stringMatching(/stays silent.*pixelrig flash/)]);
  });
});

test("a script's component says that the earlier firmware needs an update", async () => {
  const rig = rigOf(8, 8);
  const { pins } = await connect(EARLIER_BOARDS.virtual(rig), rig);
  expect(() => new five.Led({ pin: 13, board: pins.board })).toThrow(/earlier pixelrig firmware.*pixelrig flash/);
});
