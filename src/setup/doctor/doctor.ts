import type { FoundBoard } from '../../attach/attached-board.ts';
import { FirmwareError } from '../../board/link/firmware-error.ts';
import { isAddress } from '../../board/ports/tcp-port.ts';
import { BoardError, Problem } from '../../core/errors.ts';
import type { BoardKind } from '../../core/view-state.ts';
import { type CheckResult, failed, LEFT_OUT, notChecked, passed } from '../../parts/check-result.ts';
import type { PartCheck } from '../../parts/inspection.ts';
import { listedParts } from '../../parts/kinds.ts';
import type { Rig } from '../../rig/rig.ts';
import { BoardInspection, type InspectionUi } from '../inspection.ts';
import { checkFirmware, checkLink } from './link-checks.ts';

export type Check = { readonly name: string } & CheckResult;

type Checker = (inspection: BoardInspection) => CheckResult | Promise<CheckResult>;

export interface Diagnosis {
  /** True if no check failed, even if some could not be made. */
  readonly ok: boolean;
  /** The kind of board that was checked, or null if none was found. */
  readonly board: BoardKind | null;
  readonly checks: readonly Check[];
}

const LEFT_OUT_PART: PartCheck<unknown> = { check: async () => LEFT_OUT };

function checkPort({ board }: BoardInspection): CheckResult {
  const path = board.connection.info()?.path ?? '';
  if (isAddress(path))
    return passed(`${path}: a virtual board, such as \`pixelrig emulate\` serves, and not a USB port.`);
  return passed(board.virtual ? `${board.label()}: a virtual port, with no real hardware.` : `${board.label()}.`);
}

/** The rig's checks by name, in the order in which they run. Power is last, since that check may reset the board. */
async function checkersFor(rig: Rig): Promise<Map<string, Checker>> {
  const checkers = new Map<string, Checker>(
    Object.entries({ port: checkPort, firmware: checkFirmware, link: checkLink }),
  );
  let power: Checker = () => notChecked('nothing on this rig draws much.');
  for (const { kind, part } of listedParts(rig)) {
    const { check, checkPower } = part === undefined ? LEFT_OUT_PART : await kind.doctor();
    checkers.set(kind.checkName ?? kind.section, (inspection) => check(inspection, part));
    if (checkPower) power = (inspection) => checkPower(inspection, part);
  }
  return checkers.set('power', power);
}

/** Turns a failure to open the board into results: either the port is at fault, or it works and the firmware is. */
function unopened(error: unknown, path?: string): Record<string, CheckResult> {
  if (!(error instanceof BoardError)) throw error;
  const failure = failed(error);
  if (!(error instanceof FirmwareError) || error.found === 'unplugged') return { port: failure };
  return { port: passed(`${path ?? 'The virtual port'} opens.`), firmware: failure };
}

/**
 * Runs one check. If the board was disconnected meanwhile, the result says nothing about the part, so the loss is
 * reported in its place. The link and power checks judge such losses for themselves.
 */
async function runCheck(name: string, checker: Checker, inspection: BoardInspection): Promise<CheckResult> {
  const away = failed(new Problem('The board was lost, so this could not be finished.', 'Check the USB cable.'));
  if (!inspection.board.connection.info()) return away;
  const lossesBefore = inspection.losses.length;
  const result = await checker(inspection);
  const expectsLosses = name === 'link' || name === 'power';
  return expectsLosses || inspection.losses.length === lossesBefore ? result : away;
}

/**
 * Checks a rig from its port to its power. A board that cannot be found or opened is a result like any other.
 * `onChecked` is called after each check that ran.
 */
export async function doctor(
  find: () => Promise<FoundBoard>,
  rig: Rig,
  ui: InspectionUi,
  onChecked?: (name: string) => void,
): Promise<Diagnosis> {
  const checkers = await checkersFor(rig);
  const results: Record<string, CheckResult | undefined> = {};
  let found: FoundBoard | undefined;
  let inspection: BoardInspection | undefined;
  try {
    found = await find();
    inspection = await BoardInspection.open(found, rig, { ...ui, offersSkip: true });
    for (const [name, checker] of checkers) {
      results[name] = await runCheck(name, checker, inspection);
      onChecked?.(name);
    }
  } catch (error) {
    Object.assign(results, unopened(error, found?.path));
  } finally {
    await inspection?.board.close();
  }
  const checks = [...checkers.keys()].map((name) => ({
    name,
    ...(results[name] ?? notChecked('there is no link to a board.')),
  }));
  return { ok: checks.every(({ ok }) => ok !== false), board: found?.kind ?? null, checks };
}
