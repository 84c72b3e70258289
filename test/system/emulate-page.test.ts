// `emulate --bench` as someone with no hardware meets it: the real command, their own script, and a browser.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../support/chromium.ts';
import { startCli } from '../support/cli.ts';

const SCRIPT = fileURLToPath(new URL('fixtures/drawer-script.cjs', import.meta.url));
const eventually = (read) => expect.poll(read, { timeout: 60_000, interval: 200 });

/** The strongest channel in the middle of the first LED of a canvas, whose LEDs are `columns` across. */
function firstLedColour(canvas, columns: number) {
  const middle = Math.round((0.9 * canvas.width) / (columns + 0.8));
  const [red, green, blue] = canvas.getContext('2d').getImageData(middle, middle, 1, 1).data;
  return Math.max(red, green, blue) < 100
    ? 'dark'
    : ['red', 'green', 'blue'][[red, green, blue].indexOf(Math.max(red, green, blue))];
}

test("the page shows a johnny-five script's outputs, and moves its inputs", async () => {
  const { child, output, ended } = startCli([
    'emulate',
    '--listen',
    '0',
    '--bench-port',
    '0',
    '--rig',
    'rigs/uno-8x8.yaml',
    '--json',
  ]);
  await once(child.stdout, 'data');
  const { port, benchUrl } = JSON.parse(output.stdout);
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  const troubles: string[] = [];
  page.on('pageerror', (error) => troubles.push(error.message));
  page.on('console', (message) => message.type() === 'error' && troubles.push(message.text()));
  await page.goto(benchUrl);
  const card = (kind: string, place: string) => page.locator(`[data-kind=${kind}][data-place="${place}"]`).last();
  const wordsOf = (kind: string, place: string) => () => card(kind, place).locator('.words').textContent();
  const textOf = (selector: string) => () => page.locator(selector).textContent();
  const colourOf = (kind: string, place: string) => () =>
    card(kind, place).locator('canvas').evaluate(firstLedColour, 8);
  const lcd = wordsOf('lcd', 'I²C 0x27');
  await eventually(textOf('#state')).toBe('Waiting for a script');

  const script = spawn(process.execPath, [SCRIPT, String(port)], { stdio: ['ignore', 'inherit', 'inherit'] });
  onTestFinished(() => void script.kill('SIGKILL'));
  await eventually(lcd).toBe('"<b>20 C</b>" "Air"');
  await eventually(colourOf('matrix', 'D6')).toBe('red');
  await eventually(colourOf('strip', 'D5')).toBe('green');
  await eventually(wordsOf('servo', 'D9')).toBe('90°');
  expect(await page.locator('#parts').evaluate((grid) => grid.scrollHeight <= grid.clientHeight)).toBe(true);

  for (const label of ['Press Input on D2', 'Press Button on D2']) {
    await page.getByLabel(label).hover();
    await page.mouse.down();
    await eventually(wordsOf('led', 'D12')).toBe('on');
    await page.mouse.up();
    await eventually(wordsOf('led', 'D12')).toBe('off');
  }
  await page.getByLabel('Hold D4 low').click();
  await eventually(wordsOf('led', 'D13')).toBe('on');
  await page.getByLabel('Analog input on A2', { exact: true }).fill('256');
  await eventually(textOf('[data-name=D3] .state')).toBe('PWM 25%');
  await page.getByLabel('TMP102 on I²C 0x48').fill('-5.5');
  await page.getByLabel('Hold a hand over Distance').focus();
  await page.keyboard.down('Space');
  await eventually(lcd).toBe('"<b>-5.5 C</b>" "Hand"');
  await page.keyboard.up('Space');
  await page.getByLabel('Drag Stick').focus();
  await page.keyboard.down('ArrowRight');
  await eventually(wordsOf('servo', 'D9')).toBe('180°');
  await page.getByLabel('Hold D4 low').click();
  await eventually(wordsOf('led', 'D13')).toBe('off');
  await page.getByLabel("The LCD's size").selectOption('20x4');
  await eventually(lcd).toMatch(/^"<b>-5.5 C<\/b>" "\w+" "" ""$/);

  const [refusal] = await once(connect(port, '127.0.0.1').resume(), 'error');
  expect(refusal.code).toBe('ECONNRESET');
  await eventually(textOf('#remarks')).toMatch(/^A second program was turned away/);

  script.kill();
  await eventually(textOf('#state')).toBe('Waiting for a script');
  await eventually(() => page.locator('.card:not(.rigs)').count()).toBe(0);
  expect(troubles).toEqual([]);
  child.kill('SIGINT');
  expect([await ended, output.stderr]).toEqual([0, expect.stringMatching(/^A second program was turned away.*\n$/)]);
});
