// How quickly `runScript` starts and runs a johnny-five program. It measures the built package, as users have it.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { median } from '../src/core/median.ts';
import { INSTALLED, probe } from './probe.ts';
import type { Benchmark, Result } from './report.ts';

const SCRIPT = resolve('benchmarks/busy-script.cjs');
const SECONDS = 300;
const LEAST_SPEED = 50;
const MOST_START_RATIO = 2;

/** Node's arguments for a program that has `run`, a run of the script at `path`. */
function testOf(path: string, body: string): string[] {
  const start = `import { runScript } from '${pathToFileURL('dist/testing.js')}';
    const run = await runScript(${JSON.stringify(path)});`;
  return ['--input-type=module', '--eval', `${start} ${body} await run.close();`];
}

/**
 * Simulated time over processor time, in a new process. The first minute is also given alone, since Node spends much of
 * it compiling. The test moves the sensor and looks at the parts each second, so a run that stood still could not pass.
 */
function speeds(): Result[] {
  const body = `const before = process.cpuUsage();
    const [micros, angles] = [[0], new Set()];
    for (let second = 1; second <= ${SECONDS}; second++) {
      run.part('sensor').set({ value: second });
      await run.advance(1000);
      angles.add(run.part('servo').state.degrees);
      const { user, system } = process.cpuUsage(before);
      micros.push(user + system);
    }
    const isAlive = angles.size > 1 && run.part('lcd').state.lines[0].endsWith(' ${SECONDS}');
    console.log(JSON.stringify({ isAlive, micros }));`;
  const { isAlive, micros } = JSON.parse(execFileSync(process.execPath, testOf(SCRIPT, body), { encoding: 'utf8' }));
  const [whole, firstMinute] = [SECONDS, 60].map((seconds) => (seconds * 1e6) / micros[seconds]);
  return [
    {
      work: `${SECONDS} s of an LCD, a sweeping servo, a fading LED and a sensor`,
      measured: `${whole.toFixed(0)} × real time`,
      target: `${LEAST_SPEED} ×`,
      met: isAlive && whole >= LEAST_SPEED,
    },
    { work: 'Its first 60 s', measured: `${firstMinute.toFixed(0)} × real time` },
  ];
}

export const run: Benchmark = async ({ quick }) => {
  const home = mkdtempSync(join(tmpdir(), 'pixelrig-'));
  try {
    execFileSync(process.execPath, ['scripts/build.js']);
    const typeScript = join(home, 'busy-script.ts');
    writeFileSync(
      typeScript,
      readFileSync(SCRIPT, 'utf8').replace(/const five = .*/, "import five from 'johnny-five';"),
    );
    // The probe takes this word for the first frame.
    const sayReady = "process.stdout.write('Virtual');";
    const programs = [
      [...INSTALLED, '--board', 'virtual', '--seconds', '0.2'],
      testOf(SCRIPT, sayReady),
      testOf(typeScript, sayReady),
    ];
    const starts = programs.map((): number[] => []);
    for (let turn = 0; turn < (quick ? 3 : 11); turn++) {
      for (const [i, args] of programs.entries()) starts[i].push((await probe(args, home)).firstFrameMs);
    }
    const [commandMs, commonJsMs, typeScriptMs] = starts.map(median);
    const start = (language: string, ms: number): Result => ({
      work: `From Node's start until runScript resolves, ${language}`,
      measured: `${ms.toFixed(0)} ms, ${(ms / commandMs).toFixed(2)} ×`,
      baseline: `the command's first frame: ${commandMs.toFixed(0)} ms`,
      target: `${MOST_START_RATIO} ×`,
      met: ms <= MOST_START_RATIO * commandMs,
    });
    return [...speeds(), start('CommonJS', commonJsMs), start('TypeScript', typeScriptMs)];
  } finally {
    rmSync(home, { recursive: true });
  }
};
