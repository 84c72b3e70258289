// Tests an ordinary johnny-five program, with no board and in simulated time.
import { fileURLToPath } from 'node:url';
import { runScript } from 'pixelrig/testing';
import { expect, onTestFinished, test } from 'vitest';

const here = (name: string) => fileURLToPath(new URL(name, import.meta.url));

test('a car that drives up opens the gate, which closes again', async () => {
  const run = await runScript(here('gate.js'), { distance: here('car.csv') });
  onTestFinished(() => run.close());
  expect(run.part('lcd').state.lines).toEqual(['Welcome', '']);

  await run.advance(3000);
  expect(run.part('servo').state.degrees).toBe(90);
  expect(run.part('led').state.level).toBe(1);

  await run.advance(60_000);
  expect(run.part('servo').state.degrees).toBe(0);
  expect(run.part('lcd').state.lines).toEqual(['Car 1', '']);
});

test('the button opens it too', async () => {
  const run = await runScript(here('gate.js'));
  onTestFinished(() => run.close());
  run.part('button', 2).set({ pressed: true });
  await run.advance(100);
  expect(run.output).toContain('opened');
});
