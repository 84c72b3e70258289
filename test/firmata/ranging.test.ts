import { expect, test } from 'vitest';
import { WaveDetector } from '../../src/controls/wave.ts';
import { DEFAULT_WAVE } from '../../src/core/sample.ts';
import { ECHO_MICROS_PER_CM } from '../../src/protocol/timing.ts';
import type { Echo } from '../../src/protocol/transfer.ts';
import { rigOf } from '../board/link/fixture.ts';
import { picture } from '../virtual/fixture.ts';
import { sessionOn, type TransferHost } from './transfer-host.ts';

const SHOW_AGAIN = { form: 'changes', bytes: new Uint8Array(0) } as const;
const centimetres = (echoes: Echo[]) => echoes.map(({ echoMicros }) => Math.round(echoMicros / ECHO_MICROS_PER_CM));
const gapsMs = (echoes: Echo[]) => echoes.slice(1).map(({ atMs }, i) => atMs - echoes[i].atMs);
/** The firmware looks at the time once a millisecond, and a stamp is a whole number. */
const about = (...gaps: number[]) => gaps.map((ms) => expect.toSatisfy((gap) => gap >= ms - 1 && gap <= ms + 2));

/** The readings of the next stretch of time, with the sensor at a distance. */
async function readings(session: TransferHost, distanceCm: number | null, ms: number) {
  const first = session.echoes.length;
  session.board.setDistance(distanceCm);
  await session.runFor(ms);
  return session.echoes.slice(first);
}

function waveCount(echoes: Echo[]) {
  const detector = new WaveDetector(DEFAULT_WAVE);
  const events = echoes.map(({ echoMicros, atMs }) => detector.feed(echoMicros / ECHO_MICROS_PER_CM, atMs));
  return events.filter((event) => event === 'arrived').length;
}

test('facing open space, it pings as soon as the sensor is free', async () => {
  const echoes = await readings(await sessionOn(rigOf(8, 8)), null, 200);
  expect(centimetres(echoes)).toEqual([0, 0, 0, 0, 0]);
  expect(gapsMs(echoes)).toEqual(about(41, 41, 41, 41));
});

test('a reading that is suddenly nearer is confirmed at once, and then the sound is left to die away', async () => {
  const echoes = (await readings(await sessionOn(rigOf(8, 8)), 10, 160)).slice(1, 8);
  expect(centimetres(echoes)).toEqual([10, 10, 10, 10, 10, 10, 10]);
  expect(gapsMs(echoes)).toEqual(about(3, 3, 3, 50, 20, 20));
});

test.each([20, 60, 250])('a fixed interval of %i ms is kept, whatever is in front of the sensor', async (pingMs) => {
  const session = await sessionOn(rigOf(8, 8), { pingMs });
  await readings(session, 60, pingMs + 40);
  const echoes = [...(await readings(session, 60, 2 * pingMs)), ...(await readings(session, 10, 2 * pingMs))];
  expect(gapsMs(echoes).slice(0, 2)).toEqual(about(pingMs, pingMs));
});

test('a unit that ignores early triggers is pinged as its datasheet asks, and loses no reading to them', async () => {
  const session = await sessionOn(rigOf(8, 8));
  session.board.inject({ type: 'ignores-early-trigger' });
  const echoes = (await readings(session, 10, 260)).slice(1);
  expect(centimetres(echoes)).toEqual([10, 10, 10, 10]);
  expect(gapsMs(echoes)).toEqual(about(60, 60, 60));
});

test.each(['no-echo', 'echo-stuck-high'] as const)('a sensor with %s reads as nothing each 60 ms', async (type) => {
  const session = await sessionOn(rigOf(8, 8));
  session.board.inject({ type });
  const echoes = (await readings(session, 10, 240)).slice(0, 4);
  expect(centimetres(echoes)).toEqual([0, 0, 0, 0]);
  expect(gapsMs(echoes)).toEqual(about(60, 60, 60));
});

test('the ghost of a far wall reads as a hand, but never twice running', async () => {
  const session = await sessionOn(rigOf(8, 8));
  session.board.inject({ type: 'far-wall', distanceCm: 722 });
  const echoes = await readings(session, null, 1000);
  const near = centimetres(echoes).map((cm) => cm >= 2 && cm <= 30);
  expect(near.filter(Boolean).length).toBeGreaterThan(4);
  expect(near.filter((isNear, i) => isNear && near[i + 1])).toEqual([]);
});

test('a three-pin sensor is triggered and heard on one pin', async () => {
  const rig = rigOf(8, 8);
  const session = await sessionOn({ ...rig, sensor: { triggerPin: 7, echoPin: 7 } });
  expect(centimetres(await readings(session, 30, 150)).slice(1, 7)).toEqual([30, 30, 30, 30, 30, 30]);
});

test('echoes are timed truly, and passes of 70 ms are caught, while 16×16 frames flow', async () => {
  const session = await sessionOn(rigOf(16, 16));
  await session.send('', { form: 'whole', bytes: picture(256) });
  for (const clearMs of [210, 225, 240]) {
    session.board.setDistance(250);
    await session.runFor(clearMs, SHOW_AGAIN);
    session.board.setDistance(8);
    session.board.clock.after(70, () => session.board.setDistance(250));
    await session.runFor(90, SHOW_AGAIN);
  }
  expect(new Set(centimetres(session.echoes))).toEqual(new Set([0, 8, 250]));
  expect(waveCount(session.echoes)).toBe(3);
  expect(session.board.measurements().pulseViolations).toBe(0);
});

test.each([12, 30, 42])(
  'a sensor whose echo starts %i ms late reads truly, and its wave is seen',
  async (holdOffMs) => {
    const session = await sessionOn(rigOf(8, 8));
    session.board.inject({ type: 'late-echo', holdOffMs });
    await readings(session, 200, 120);
    const echoes = [...(await readings(session, 200, 280)), ...(await readings(session, 10, 220))];
    expect(new Set(centimetres(echoes))).toEqual(new Set([200, 10]));
    expect(waveCount(echoes)).toBe(1);
  },
);
