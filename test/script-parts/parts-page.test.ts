import { once } from 'node:events';
import { expect, onTestFinished, test, vi } from 'vitest';
import WebSocket from 'ws';
import { serveParts } from '../../src/script-parts/parts-page.ts';
import { scene } from './scene.ts';

test('a tab moves the parts, is told of a value that does not fit, and lets go of a button when it closes', async () => {
  const { five, parts, state, told } = await scene();
  new five.Button(2);
  new five.Button(3);
  new five.Sensor('A0');
  vi.useRealTimers();
  const server = await serveParts(parts, { port: 0, title: 'gate.js' });
  onTestFinished(() => server.close());
  const tab = new WebSocket(`${server.url.replace('http', 'ws')}/live`, { origin: server.url });
  const picture = JSON.parse(String(await once(tab, 'message').then(([data]) => data)));
  const [first, second, knob] = picture.parts;
  expect(knob).toMatchObject({ kind: 'sensor', name: 'Sensor', place: 'A0', state: { value: 0 } });

  const set = (message) => tab.send(JSON.stringify({ type: 'set', ...message }));
  for (const { id } of [first, second]) set({ id, change: { pressed: true }, rest: { pressed: false } });
  set({ id: knob.id, change: { value: 9999 } });
  set({ id: knob.id, change: { value: 300 } });
  const states = () => [state('button', 2).pressed, state('button', 3).pressed, state('sensor').value];
  await expect.poll(states).toEqual([true, true, 300]);
  expect(told).toEqual(['sensor.value cannot be 9999. Give a number from 0 to 1023.']);
  tab.close();
  await expect.poll(states).toEqual([false, false, 300]);
});
