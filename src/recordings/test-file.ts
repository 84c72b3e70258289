// Turns a recording into a vitest file. The recording goes into the file itself, so the test needs nothing beside it,
// and does not depend on the recent games, which are pruned.
import { dirname, relative, resolve, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Problem } from '../core/errors.ts';
import { entryLine, headerLine } from '../traces/recording.ts';
import type { OpenRecording, ReplayRun } from './replay.ts';

export interface TestFile {
  readonly source: Buffer;
  /** What the test cannot guard, and why. */
  readonly warnings: readonly string[];
}

const PIECE_LINES = 1000;

/** A string as source code. */
function literal(text: string): string {
  return /^[\w ,.:/-]*$/.test(text) ? `'${text}'` : JSON.stringify(text);
}

/**
 * The recording as a template literal, in pieces, as it may be 64 MB. JSON has ` and ${ only inside its strings, where
 * an escape means the same and cannot end the template.
 */
function recordingSource({ recording: { header, entries } }: OpenRecording): Buffer[] {
  const escaped = (text: string): Buffer => Buffer.from(text.replaceAll('`', '\\u0060').replaceAll('${', '$\\u007b'));
  const pieces = [Buffer.from('String.raw`'), escaped(headerLine({ ...header, gameFile: undefined }))];
  for (let i = 0; i < entries.length; i += PIECE_LINES)
    pieces.push(
      escaped(
        entries
          .slice(i, i + PIECE_LINES)
          .map(entryLine)
          .join(''),
      ),
    );
  return [...pieces, Buffer.from('`')];
}

/** The URL of a user's game. It is relative to the test's path, so the two can be moved together. */
function gameUrl(gameFile: string, testPath: string): string {
  const near = relative(dirname(resolve(testPath)), gameFile);
  // On Windows there is no relative path to another drive.
  if (resolve(near) === near) return pathToFileURL(gameFile).href;
  return `./${near.split(sep).map(encodeURIComponent).join('/')}`.replace(/^\.\/\.\.\//, '../');
}

function listSource(items: readonly string[]): string {
  const oneLine = `[${items.join(', ')}]`;
  return oneLine.length <= 80
    ? oneLine
    : `[\n    ${items.join(', ').replace(/(.{80,}?,) (?=\[|\d+(?:,|$))/g, '$1\n    ')},\n  ]`;
}

function wavesOf({ events }: ReplayRun): number[] {
  return events.filter((event) => event.type === 'intent' && 'wave' in event.intent).map(({ tick }) => tick);
}

function gameTest(name: string, { outcome, score, ticks, events }: ReplayRun, options: string): string {
  const scores = events.flatMap((event) => (event.type === 'score' ? `[${event.tick}, ${event.score}]` : []));
  return `test(${literal(`${name}: the recorded intents still play the same game`)}, async () => {
  const run = await replay(recording()${options && `, { ${options} }`});
  expect(run.matches, run.report).toBe(true);
  expect([run.outcome, run.score, run.ticks]).toEqual(['${outcome}', ${score}, ${ticks}]);
  const scores = run.events.flatMap((event) => (event.type === 'score' ? [[event.tick, event.score]] : []));
  expect(scores).toEqual(${listSource(scores)});
});`;
}

/** The test of the controls. They may have changed since the recording, so it asserts only what holds today. */
function controlsTest(name: string, run: ReplayRun, options: string): string {
  return [
    `test(${literal(`${name}: the recorded samples still make the same intents`)}, async () => {`,
    `  const run = await replay(recording(), { fromSamples: true${options && `, ${options}`} });`,
    ...(run.intentDifference ? [] : ['  expect(run.intentDifference, run.report).toBeUndefined();']),
    ...(run.matches ? ['  expect(run.matches, run.report).toBe(true);'] : []),
    "  const waves = run.events.filter((event) => event.type === 'intent' && 'wave' in event.intent);",
    `  expect(waves.map(({ tick }) => tick)).toEqual(${listSource(wavesOf(run).map(String))});`,
    '});',
  ].join('\n');
}

function warningsOf(derived: ReplayRun | undefined): string[] {
  if (!derived) return ["The rig's controls did not play this game, so the test guards the game's rules alone."];
  if (derived.intentDifference) {
    return [
      "Today's controls make other intents of the samples than the rig did then. The test expects today's waves.",
    ];
  }
  return wavesOf(derived).length > 0 ? [] : ['The recording has no wave, so the test says little about the wave rule.'];
}

/** Makes the test file, or throws if the test would not pass. `path` is where it will be saved. */
export function testFileOf(opened: OpenRecording, path: string): TestFile {
  const { header, entries, fileName } = opened.recording;
  const played = opened.check(false);
  if (!played.matches) {
    throw new Problem(
      `No test was written, since ${fileName} does not pass with today's code.`,
      'Replay it to see why. Then mend the game, or record it again.',
    );
  }
  const hasControls = !header.piloted && entries.some((entry) => 'sample' in entry);
  const derived = hasControls ? opened.check(true) : undefined;
  const name = `${header.game}, seed ${header.seed}`;
  const { gameFile } = opened;
  const options = gameFile ? 'game' : '';
  const imports = [
    '// Made from a recording by pixelrig. It needs pixelrig and vitest, and no board.',
    ...(gameFile ? ["import { fileURLToPath } from 'node:url';"] : []),
    "import { replay } from 'pixelrig/testing';",
    "import { expect, test } from 'vitest';",
  ];
  const sections = [
    imports.join('\n'),
    ...(gameFile ? [`const game = fileURLToPath(new URL(${literal(gameUrl(gameFile, path))}, import.meta.url));`] : []),
    gameTest(name, played, options),
    ...(derived ? [controlsTest(name, derived, options)] : []),
    'function recording() {\n  return ',
  ];
  const source = Buffer.concat([Buffer.from(sections.join('\n\n')), ...recordingSource(opened), Buffer.from(';\n}\n')]);
  return { source, warnings: warningsOf(derived) };
}
