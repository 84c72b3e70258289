import { fileURLToPath } from 'node:url';
import { runScript, script } from 'pixelrig/testing';
import { expect, onTestFinished, test } from 'vitest';

test('the LCD follows a round at the stand, and the motor shakes when it is lost', async () => {
  // One press ends the demo and the next starts Dragon Warrior, who is then steered into the top wall.
  const visitor = script().press().wait(0.5).press().wait(2).push('up');
  const run = await runScript(fileURLToPath(new URL('score-display.ts', import.meta.url)), { script: visitor });
  onTestFinished(() => run.close());

  await run.advance(2500);
  expect(run.part('lcd').state.lines).toEqual(['dragon', 'Score 1']);

  const speeds = [];
  for (let turn = 0; turn < 30; turn++) {
    await run.advance(100);
    speeds.push(run.part('motor').state.speed);
  }
  expect(run.part('lcd').state.lines).toEqual(['dragon', 'Final 1']);
  expect([speeds.includes(1), speeds.at(-1)]).toEqual([true, 0]);
});
