import type { Command } from 'commander';
import { findBoard, rigFor } from '../attach/attach.ts';
import { realPorts } from '../board/ports/real-ports.ts';
import { InputError, Problem } from '../core/errors.ts';
import { failed } from '../parts/check-result.ts';
import { RigError } from '../rig/rig-error.ts';
import { type Check, type Diagnosis, doctor } from '../setup/doctor/doctor.ts';
import { BugReport, whereToReport } from '../setup/doctor/report.ts';
import { openLog } from '../store/log.ts';
import type { ChosenRig } from '../store/saved-rig.ts';
import { openStore } from '../store/store.ts';
import { type BoardFlags, defineCommand, withBoardFlags } from './flags.ts';
import { type JsonFlag, print, warn } from './output.ts';
import { printLeds, terminalPrompts } from './prompts.ts';

const INDENT = 16;
const COLUMNS = 80;

function wrapped(text: string): string[] {
  return text.match(new RegExp(`\\S.{0,${COLUMNS - INDENT - 1}}(?=\\s|$)|\\S+`, 'g')) ?? [];
}

function checkText({ name, ok, detail, remedy }: Check): string {
  const mark = ok === null ? '?' : ok ? 'ok' : 'FAIL';
  const lines = [...wrapped(detail), ...(ok === false && remedy ? wrapped(`→ ${remedy}`) : [])];
  return `${mark.padEnd(6)}${name}`.padEnd(INDENT) + lines.join(`\n${' '.repeat(INDENT)}`);
}

function summary({ board, checks }: Diagnosis, { rig, source }: ChosenRig): string {
  const count = (ok: Check['ok']): number => checks.filter((check) => check.ok === ok).length;
  const toCheckMore = new Set(checks.flatMap(({ ok, remedy }) => (ok === null && remedy ? remedy : [])));
  const isVirtual = board === 'virtual' || board === 'avr';
  return [
    `\nRig: ${rig.name}${source === 'default' ? ' (the default: none has been calibrated)' : ''}\n`,
    ...checks.map(checkText),
    `\n${count(true)} passed, ${count(false)} failed, ${count(null)} not checked.`,
    ...toCheckMore,
    ...(isVirtual ? ['This board is virtual, so none of this says anything about real hardware.'] : []),
  ].join('\n');
}

interface DoctorFlags extends BoardFlags, JsonFlag {
  readonly report?: string;
}

async function run(flags: DoctorFlags): Promise<void> {
  const report = flags.report === undefined ? undefined : new BugReport(flags.report);
  const chosen = await rigFor(flags);
  const prompts = terminalPrompts(flags);
  // `auto` must not fall back to a virtual board here, or a missing Uno would pass every check.
  const board = flags.board === 'virtual' || flags.board === 'avr' ? flags.board : 'serial';
  const options = { ...flags, board, usingRig: chosen.rig, prompts, log: openLog(), store: openStore(warn) } as const;
  const writeReport = async (diagnosis: Diagnosis): Promise<void> =>
    report?.write({ diagnosis, chosen, port: flags.port, ports: realPorts, store: options.store });
  const tellOfReport = (): void => report && warn(`The report is in ${flags.report}. ${whereToReport()}`);
  const diagnosis = await doctor(
    () => findBoard(options),
    chosen.rig,
    { prompts, printLeds },
    (check) => {
      if (check === 'link') report?.keepWire();
    },
  ).catch(async (error: unknown) => {
    // A rig that does not fit the board, or a port that cannot be chosen, stops every check, and is worth a report too.
    if (error instanceof InputError) {
      const result = failed(new Problem(error.reason, error.remedy));
      const name = error instanceof RigError ? 'rig' : 'port';
      await writeReport({ ok: false, board: null, checks: [{ name, ...result }] });
      tellOfReport();
    }
    throw error;
  });
  await writeReport(diagnosis);
  print(flags, diagnosis, () => summary(diagnosis, chosen));
  tellOfReport();
  if (!diagnosis.ok) process.exitCode = 1;
}

export function command(): Command {
  const description = 'check the port, the firmware, the link, each part and the power';
  const examples = ['doctor', 'doctor --board avr --json', 'doctor --report report.txt'];
  return withBoardFlags(defineCommand('doctor', description, examples))
    .option('--report <file>', 'also write one text file to attach to a bug report')
    .action(run);
}
