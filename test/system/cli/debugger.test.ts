// Debugs a game as an editor does: through the inspector's socket, with breakpoints placed by the source map.
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { SourceMap } from 'node:module';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test, vi } from 'vitest';
import WebSocket from 'ws';
import { scratchFolder, startCli } from '../../support/cli.ts';

const PATIENCE = { timeout: 60_000 };
/** Longer than the guard lets a call last. */
const PAUSE_MS = 1600;

const GAME = `import { later } from './más rules.ts';
interface State { outcome: string; score: number }
export default {
  id: 'dot', title: 'Dot', draw() {},
  start: (): State => ({ outcome: 'playing', score: 0 }),
  step(state: State, { count }) {
    if (count === 1) {
      later(state);
    }
    if (state.score === 7) for (;;);
  },
};`;

const RULES = `export async function later(state) {
  await 0;
  await 0, state.score++;
  await 0;
  state.score = 7;
}`;

async function attach(url: string) {
  const socket = new WebSocket(url);
  onTestFinished(() => socket.terminate());
  const messages = [];
  socket.on('message', (data) => messages.push(JSON.parse(data)));
  await once(socket, 'open');
  const take = (isWanted) =>
    vi.waitUntil(() => messages.some(isWanted) && messages.splice(messages.findIndex(isWanted), 1)[0], PATIENCE);
  let ids = 0;
  async function send(method: string, params = {}) {
    const id = ++ids;
    socket.send(JSON.stringify({ id, method, params }));
    return (await take((message) => message.id === id)).result;
  }
  const paused = async () => (await take(({ method }) => method === 'Debugger.paused')).params;
  return { socket, send, paused };
}

test("breakpoints bind to the user's lines, a pause there is no endless loop, and a real one is still stopped", async () => {
  const folder = scratchFolder();
  const [game, rules] = ['dot.ts', 'más rules.ts'].map((name) => join(folder, name));
  writeFileSync(game, GAME);
  writeFileSync(rules, RULES);
  const { output, ended } = startCli(['play', game, '--board', 'virtual', '--json'], {
    nodeFlags: ['--inspect-brk=127.0.0.1:0'],
  });
  const { socket, send, paused } = await attach((await vi.waitUntil(() => /ws:\S+/.exec(output.stderr), PATIENCE))[0]);
  await send('Debugger.enable');
  await send('Runtime.runIfWaitingForDebugger');
  await paused();
  await send('Debugger.setBlackboxPatterns', { patterns: ['^(?!.*dot\\.ts)'] });
  await send('Debugger.setInstrumentationBreakpoint', { instrumentation: 'beforeScriptWithSourceMapExecution' });
  await send('Debugger.resume');

  let script = (await paused()).data;
  for (; !script.url.includes('dot.ts'); script = (await paused()).data) await send('Debugger.resume');
  const map = new SourceMap(JSON.parse(Buffer.from(script.sourceMapURL.split(',')[1], 'base64').toString()));
  const placeAt = ({ lineNumber, columnNumber }) => {
    const { originalSource, originalLine } = map.findEntry(lineNumber, columnNumber);
    return `${new URL(originalSource, script.url)}:${originalLine + 1}`;
  };
  const places = [`${pathToFileURL(game)}:8`, `${pathToFileURL(rules)}:3`];
  const start = { scriptId: script.scriptId, lineNumber: 0 };
  const { locations } = await send('Debugger.getPossibleBreakpoints', { start });
  for (const place of places) {
    await send('Debugger.setBreakpoint', { location: locations.find((location) => placeAt(location) === place) });
  }
  await send('Debugger.resume');

  for (const place of places) {
    const [{ location, callFrameId }] = (await paused()).callFrames;
    await setTimeout(PAUSE_MS);
    const { result } = await send('Debugger.evaluateOnCallFrame', { callFrameId, expression: 'state.score' });
    expect([placeAt(location), result?.value]).toEqual([place, 0]);
    await send('Debugger.resume');
  }
  await vi.waitUntil(() => output.stdout, PATIENCE);
  socket.close();
  expect([await ended, JSON.parse(output.stdout).error]).toEqual([
    1,
    expect.stringMatching(/line 10: step was stopped/),
  ]);
});
