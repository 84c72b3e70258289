import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { createVirtualBoard, runScript, script } from '../../src/testing.ts';
import { ROOT, scratchFolder } from '../support/cli.ts';

/** Writes the files in a folder with no node_modules, and runs the first. */
async function runFiles(files: Record<string, string | Buffer>, options = {}) {
  const folder = scratchFolder();
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  const run = await runScript(join(folder, Object.keys(files)[0]), options);
  onTestFinished(() => run.close());
  return run;
}

/** The body starts on line 4. */
const program = (body: string) =>
  `const five = require('johnny-five');\nconst board = new five.Board({ debug: false });\nboard.on('ready', async function () {\n${body}\n});`;
const runReady = (body: string, options = {}) => runFiles({ 'app.js': program(body) }, options);
const lines = (run) => run.output.split('\n').slice(0, -1);
const LIGHT = "on('ready', () => new five.Led(13).on())";

describe('a script runs unedited', () => {
  test.each<[string, Record<string, string | Buffer>]>([
    [
      'CommonJS with a hashbang',
      {
        'a.js': `#!/usr/bin/env node\nfive = require('johnny-five'); if (require.main === module) new five.Board().${LIGHT}`,
      },
    ],
    [
      'UTF-16',
      { 'a.js': Buffer.from(`\ufeffconst five = require('johnny-five');\r\nnew five.Board().${LIGHT}`, 'utf16le') },
    ],
    [
      'a module with named imports',
      { 'a.mjs': "import { Board, Led } from 'johnny-five'; new Board().on('ready', () => new Led(13).on())" },
    ],
    [
      'a module that makes its own require',
      {
        'a.js': `import { createRequire } from 'node:module'; const require = createRequire(import.meta.url); const __dirname = 1; const five = require('johnny-five'); new five.Board().${LIGHT}`,
      },
    ],
    [
      'TypeScript that checks that it is the main module',
      { 'a.ts': `import * as five from 'johnny-five'; if (require.main === module) new five.Board().${LIGHT}` },
    ],
    [
      'CommonJS with import()',
      { 'a.cjs': `import('johnny-five').then(({ default: five }) => new five.Board().${LIGHT})` },
    ],
    [
      'TypeScript that awaits in an imported file',
      {
        'a.ts':
          "import five from 'johnny-five'; import { pin } from './board.js'; export const led: five.Led = new five.Led(pin); led.on();",
        'board.ts':
          "import { once } from 'node:events'; import five from 'johnny-five'; import pins from './pins.cjs'; await once(new five.Board(), 'ready'); export const { pin } = pins;",
        'pins.cjs': "module.exports = require(__dirname + '/pins.json');",
        'pins.json': '{ "pin": 13 }',
      },
    ],
    [
      'a package that is only a module',
      {
        'a.mjs': `import five from 'johnny-five'; import pause from 'pause'; await pause(5000); new five.Board().${LIGHT}`,
        'node_modules/pause/package.json': '{ "type": "module", "exports": { "import": "./i.js" } }',
        'node_modules/pause/i.js': 'export default (ms) => new Promise((done) => setTimeout(done, ms));',
      },
    ],
    [
      'a file read before the board',
      {
        'a.mjs': `import five from 'johnny-five'; import fs from 'node:fs/promises'; await fs.readFile(new URL(import.meta.url)); new five.Board().${LIGHT}`,
      },
    ],
    [
      'a named port',
      { 'a.js': `const five = require('johnny-five'); new five.Board({ port: 'COM3', repl: false }).${LIGHT}` },
    ],
    ['a list of one board', { 'a.js': `const five = require('johnny-five'); new five.Boards(['A']).${LIGHT}` }],
    [
      "johnny-five's own path to itself",
      { 'a.js': `const five = require('../lib/johnny-five.js'); require('temporal'); new five.Board().${LIGHT}` },
    ],
  ])('%s', async (_, files) => {
    const run = await runFiles(files);
    expect([run.part('led', 13).state, run.notices]).toEqual([{ level: 1 }, []]);
  });

  test('one for an Edison and johnny-five 1 runs, and is told of both', async () => {
    const run = await runFiles({
      'a.js': `const five = require('johnny-five');\nconst Edison = require('edison-io');\nfive.Board({ io: new Edison() }).on('ready', () => five.Led.RGB([3, 5, 6]).color('red'));`,
    });
    expect(run.part('rgb').state).toEqual({ red: 1, green: 0, blue: 0 });
    expect(run.notices).toEqual([
      expect.stringContaining('edison-io'),
      expect.stringContaining('a.js, line 3: Board is called without `new`'),
      expect.stringContaining('Led.RGB is called without `new`'),
    ]);
  });

  test("its folder's own johnny-five comes before ours", async () => {
    const own = `module.exports = { ...require(${JSON.stringify(join(ROOT, 'node_modules/johnny-five'))}), mine: true };`;
    const run = await runFiles({ 'a.js': program('console.log(five.mine)'), 'node_modules/johnny-five/index.js': own });
    expect(lines(run)).toEqual(['true']);
  });

  test('listeners that can never be called are told of', async () => {
    const run = await runReady(`const nothing = () => {};
      new five.Button(2).on('pres', nothing).on('press', nothing);
      new five.Sensor({ pin: 'A0', limit: [1, 2] }).on('limit:upper', nothing).on('change', nothing);
      new five.Pin(5).on('high', nothing);
      const written = new five.Pin(6).on('high', nothing);
      this.wait(500, () => written.high());`);
    await run.advance(1100);
    expect(run.notices).toEqual([
      expect.stringContaining('Button listens for "pres"'),
      expect.stringContaining('Pin 5 is an output'),
    ]);
  });

  test('node-pixel is lent too', async () => {
    const run =
      await runReady(`const strip = new (require('node-pixel').Strip)({ board, controller: 'FIRMATA', strips: [{ pin: 6, length: 3 }] });
      strip.on('ready', () => { strip.pixel(1).color('#ff0000'); strip.show(); });`);
    await run.advance(100);
    expect(run.part('strip').state.pixels).toEqual([0, 0xff0000, 0]);
  });

  test('it has its arguments, its REPL and `exit`', async () => {
    const run = await runReady(
      "console.log(process.argv.slice(2).join()); this.repl.inject({ led: new five.Led(13) }); this.on('exit', () => console.log('bye'));",
      { args: ['--fast', '2'] },
    );
    run.type('led.on().isOn');
    await run.advance(20);
    expect(run.part('led').state.level).toBe(1);
    await run.close();
    expect(lines(run)).toEqual(['--fast,2', 'true', 'bye']);
  });

  test('one that calls openRig plays its game, the same each time', async () => {
    const text = `import five from 'johnny-five'; import { openRig } from 'pixelrig/rig';
      const rig = await openRig({ bench: true }); const led = new five.Led(13);
      rig.on('intent', ({ type }) => console.log(type));
      console.log(JSON.stringify(await rig.play('dragon')), Date.now()); led.on();`;
    const outputs = [];
    for (const _ of [1, 2]) {
      const run = await runFiles({ 'a.ts': text }, { script: script().wait(1).push('up') });
      await run.advance(15_000);
      expect(run.part('led').state.level).toBe(1);
      outputs.push(run.output);
    }
    expect(outputs[0]).toMatch(/^move\n.*"outcome":"lost"/);
    expect(outputs[1]).toBe(outputs[0]);
  });
});

describe('time', () => {
  test('one advance moves every timer and clock of the script', async () => {
    const run = await runReady(`const [date, hr, perf] = [Date.now(), process.hrtime.bigint(), performance.now()];
      const say = (name) => () => console.log(name, new Date() - date, Math.round(Number(process.hrtime.bigint() - hr) / 1e6), Math.round(performance.now() - perf));
      this.wait(100, say('wait'));
      this.loop(400, say('loop'));
      clearTimeout(+setTimeout(say('cleared'), 5));
      require('temporal').delay(200, say('temporal'));
      require('node:timers/promises').setTimeout(300).then(say('promise'));
      require('util').promisify(setTimeout)(500).then(say('promisified'));`);
    await run.advance(799);
    expect(lines(run)).toEqual([
      'wait 100 100 100',
      'temporal 200 200 200',
      'promise 300 300 300',
      'loop 400 400 400',
      'promisified 500 500 500',
    ]);
    await run.advance(1);
    expect(lines(run).at(-1)).toBe('loop 800 800 800');
  });

  test('a script that busy-waits gets to the end', async () => {
    const run = await runReady(
      'const start = Date.now(); while (Date.now() - start < 50); setTimeout(() => console.log(Date.now() - start), 10);',
    );
    await run.advance(100);
    expect(lines(run)).toEqual(['60']);
  });

  test("the runner's timers, faked or not, are its own", async () => {
    const run = await runReady("this.loop(1000, () => console.log('tick'));");
    vi.useFakeTimers({ toFake: ['setTimeout', 'setInterval', 'setImmediate', 'Date'] });
    onTestFinished(() => void vi.useRealTimers());
    const [before, own] = [Date.now(), vi.fn()];
    setTimeout(own, 10);
    await run.advance(1000);
    expect([lines(run), Date.now(), own.mock.calls]).toEqual([['tick'], before, []]);
    vi.advanceTimersByTime(5000);
    expect(lines(run)).toEqual(['tick']);
  });

  test('two runs at once do not meet, and leave nothing behind', async () => {
    const { emit } = process;
    const signals = process.listenerCount('SIGINT');
    const body =
      'leaked = new five.Led(9); process.env.LEAKED = 1; leaked.fadeIn(1000); this.wait(900, () => console.log(Math.random(), Date.now(), leaked.value));';
    const [a, b] = await Promise.all([runReady(body), runReady(body)]);
    await a.advance(1100);
    expect([a.part('led').state.level, b.part('led').state.level]).toEqual([1, 0]);
    await b.advance(1100);
    expect(b.output).toBe(a.output);
    await a.close();
    await b.close();
    expect(['leaked' in globalThis, process.env.LEAKED, process.listenerCount('SIGINT')]).toEqual([
      false,
      undefined,
      signals,
    ]);
    expect(process.emit).toBe(emit);
  });
});

describe('a script that fails names its own line', () => {
  const failure = async (files) => {
    const run = await runFiles(files);
    await run.advance(1000);
  };

  test.each([
    ['null.x;', /line 4: TypeError: Cannot read/],
    ["this.wait(500, () => { throw new Error('late') });", /line 4: late\./],
    ["await require('timers/promises').setTimeout(500);\nthrow new RangeError('async');", /line 5: RangeError: async/],
    ["process.nextTick(() => { throw new Error('tick') });", /line 4: tick/],
    ["this.analogRead(0, () => { throw new Error('report') });", /line 4: report/],
    ['this.wait(500, () => new five.Servo(99));', /line 4: .*99/],
    ['try { process.exit(3) } catch {}', /line 4: The script exits, with code 3/],
    ["require('left-pad');", /line 4: Cannot find module 'left-pad'\. Mend the name, or install/],
    ['new five.Board();', /line 4: This is a second board/],
    ['let 1;', /app.js, line 4: /],
  ])('%s', async (body, message) => {
    await expect(failure({ 'app.js': program(body) })).rejects.toThrow(message);
  });

  test('in a TypeScript file that it imports', async () => {
    const files = { 'a.ts': "import './b.ts';", 'b.ts': 'interface A {\n  a: 1;\n}\n\nthrow new Error("no");' };
    await expect(failure(files)).rejects.toThrow(/b\.ts, line 5: no\./);
  });

  test('when the board never answers', async () => {
    const board = createVirtualBoard({ firmware: 'blink' });
    await expect(runReady('', { board })).rejects.toThrow(/app\.js, line 2: .*flash/);
  });

  test('when it asks for no board', async () => {
    await expect(runFiles({ 'a.js': 'setInterval(() => {}, 100);' })).rejects.toThrow(
      /a\.js: The script never gets `ready`/,
    );
  });

  test('in its `exit` listener', async () => {
    const folder = scratchFolder();
    writeFileSync(join(folder, 'a.js'), program("this.on('exit', () => nothing());"));
    await expect((await runScript(join(folder, 'a.js'))).close()).rejects.toThrow(/line 4: ReferenceError/);
  });

  test('but not if it handles the error itself', async () => {
    const run = await runReady(`process.on('uncaughtException', (error) => console.log(error instanceof Error));
      this.wait(10, () => new five.Servo(99));`);
    await run.advance(100);
    expect(lines(run)).toEqual(['true']);
  });

  test.each([
    [{ distanc: 'a.csv' }, 'Did you mean distance?'],
    [{ board: 'serial' }, 'needs a virtual board'],
    [{ wire: () => {} }, 'not a list of twins'],
    [{ args: '--fast' }, 'not a list'],
  ])('and a wrong option is refused: %o', async (options, message) => {
    await expect(runReady('', options)).rejects.toThrow(message);
  });
});

describe('traces and twins', () => {
  const READS = `const say = (text) => text !== this.said && console.log((this.said = text));`;

  test.each(['HCSR04', 'GP2Y0A21YK'])('a distance log moves a %s, which keeps the last reading', async (controller) => {
    const run = await runReady(
      `${READS} new five.Proximity({ controller: '${controller}', pin: 'A0' }).on('data', ({ cm }) => say(cm < 20 ? 'near' : 'far'));`,
      { distance: join(ROOT, 'examples/hand.csv') },
    );
    await run.advance(4000);
    expect(lines(run)).toEqual(['far', 'near', 'far']);
  });

  test("a stick's log moves a Joystick", async () => {
    const run = await runReady(
      `${READS} new five.Joystick({ pins: ['A2', 'A3'] }).on('change', function () { say(Math.round(this.x) || 0); });`,
      { joystick: join(ROOT, 'examples/stick.txt') },
    );
    await run.advance(3000);
    expect(lines(run)).toEqual(['0', '1', '0']);
  });

  test.each([
    ['mosaic-win', 'press'],
    ['mines-loss', 'wave'],
  ])('the recording %s moves the Joystick, and gives a %s', async (name, gesture) => {
    const run = await runReady(
      `new five.Button(2).once('press', () => console.log('press'));
      new five.Joystick({ pins: ['A0', 'A1'] }).on('change', function () { if (Math.abs(this.x) > 0.9) console.log('push'); });
      new five.Proximity({ controller: 'HCSR04', pin: 7 }).on('change', ({ cm }) => cm > 0 && cm < 15 && console.log('wave'));`,
      { recording: join(ROOT, `test/regression/fixtures/${name}.jsonl`) },
    );
    await run.advance(4000);
    expect(new Set(lines(run))).toEqual(new Set(['push', gesture]));
  });

  test('a log with no part to move is told of', async () => {
    const run = await runReady('', { distance: join(ROOT, 'examples/hand.csv') });
    await run.advance(1000);
    expect(run.notices).toEqual(['The distance log moves nothing, since the script has no Proximity.']);
  });

  test("a twin of one's own takes its address", async () => {
    const chip = (breadboard) => breadboard.joinI2c(0x42, { write() {}, read: () => 7 });
    const run = await runReady('this.i2cConfig(); this.i2cReadOnce(0x42, 2, (bytes) => console.log(bytes.join()));', {
      wire: [chip],
    });
    await run.advance(100);
    expect([lines(run), run.notices]).toEqual([['7,7'], []]);
  });

  test('a twin that throws fails the test with its own error', async () => {
    const error = new Error('A mistake in the twin');
    const broken = (breadboard) =>
      breadboard.onSignal(13, ({ duty }) => {
        if (duty === 1) throw error;
      });
    const run = await runReady('new five.Led(13).blink(100);', { wire: [broken] });
    await expect(run.advance(200)).rejects.toBe(error);
  });

  test.each(['virtual', 'avr'])('on the %s board, the pins come back after a reset', async (board) => {
    const run = await runReady('new five.Led(12).on();', { board });
    run.board.inject({ type: 'reset' });
    expect(run.part('led').state.level).toBe(0);
    await run.advance(2500);
    expect([run.part('led').state.level, run.notices.at(-1)]).toEqual([1, 'The board is back.']);
  });
});

test('an LCD whose text has scrolled out of view is given its reason, once', async () => {
  const print = "lcd.cursor(1, 0).print('Blinking? Yes.').cursor(0, 10).print('Well')";
  const run = await runReady(
    `const lcd = new five.LCD({ controller: 'PCF8574A' }); lcd.print('Hello').blink(); ${print};`,
  );
  await run.advance(1000);
  expect(run.part('lcd').state.lines).toEqual(['', '']);
  expect(run.notices).toEqual([expect.stringContaining("johnny-five's blink()")]);
});
