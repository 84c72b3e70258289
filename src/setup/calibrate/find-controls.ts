// Finds which pins a stick, a dial or a button is on, by comparing every free pin in two poses.
//
// A pin with nothing on it floats: its digital level is random, and its analog reading follows whichever pin the ADC
// read just before, so it can look exactly like a stick. So each free pin is read as a digital input with the chip's
// pull-up on. That holds an unwired pin high, while a button, or a potentiometer at the low end of its travel, easily
// pulls it down. No pin is made an output. A pin that has no pull-up, such as a Nano's A6, is read as analog.
import { Problem } from '../../core/errors.ts';
import { median } from '../../core/median.ts';
import type { Prompts } from '../../core/prompts.ts';
import { listOf } from '../../core/text.ts';
import type { PinFinder, Pose } from '../../parts/inspection.ts';
import type { PartKind } from '../../parts/kind.ts';
import { pinsInUse } from '../../parts/kinds.ts';
import { type BoardProfile, type PinRole, pinName } from '../../rig/profiles/profile.ts';
import type { Pin, Rig } from '../../rig/rig.ts';
import { rigFrom } from '../../rig-file/rig-file.ts';
import type { BoardInspection } from '../inspection.ts';
import { despiteLosses } from './board-loss.ts';
import { askForPin, freePins } from './free-pins.ts';

const READ_MS = 300;
/** As shares of a pin's range: how still it must be within a pose, and how far it must move between two. */
const MOST_WAVER = 0.1;
const LEAST_SWING = 0.4;

const LET_GO: Pose = { instruction: 'Let go of every control', simulate() {} };

/** For each pin that held still, its level from 0 to 1. */
type Levels = ReadonlyMap<Pin, number>;

/** A pin that moved between two poses. `swing` is from -1 to 1, and is positive if the pin rose. */
interface Change {
  readonly pin: Pin;
  readonly swing: number;
}

/** The pins that moved, the furthest first. */
function changesBetween(before: Levels, after: Levels): Change[] {
  return [...after]
    .map(([pin, level]) => ({ pin, swing: level - (before.get(pin) ?? level) }))
    .filter(({ swing }) => Math.abs(swing) >= LEAST_SWING)
    .sort((a, b) => Math.abs(b.swing) - Math.abs(a.swing));
}

/** Finds the pins of one part. The board must have been opened with `watchEveryFreePin`. */
class PinWatcher implements PinFinder {
  /** The levels with nothing pressed, which serve for each of the part's buttons in turn. */
  private atRest?: Levels;

  constructor(
    private readonly inspection: BoardInspection,
    readonly prompts: Prompts,
    private readonly board: BoardProfile,
    private free: readonly Pin[],
  ) {}

  async button(press: Pose, activeHigh?: boolean): ReturnType<PinFinder['button']> {
    for (;;) {
      this.atRest ??= await this.levelsIn(LET_GO);
      const pressed = this.atRest && (await this.levelsIn(press));
      if (!this.atRest || !pressed) return undefined;
      const changes = changesBetween(this.atRest, pressed).filter(({ pin }) => this.has(pin, 'digital'));
      const wrong = this.countProblem(changes, 1) ?? this.polarityProblem(changes[0], activeHigh);
      if (!wrong) return { pin: (await this.announce(changes))[0], activeHigh: changes[0].swing > 0 };
      this.atRest = undefined;
      const next = await this.whatNow(wrong, 'digital', 1);
      if (next === 'drop') return undefined;
      if (next === 'again') continue;
      const pin = await this.askFor('the button', 'digital');
      return {
        pin,
        activeHigh: activeHigh ?? (await this.prompts.confirm('Is its pin high while it is pressed?', false)),
      };
    }
  }

  async potentiometers(terminals: readonly string[], from: Pose, to: Pose): Promise<string[] | undefined> {
    for (;;) {
      const before = await this.levelsIn(from);
      const after = before && (await this.levelsIn(to));
      if (!before || !after) return undefined;
      const changes = this.withoutFollowers(changesBetween(before, after), terminals.length);
      const wrong = this.countProblem(changes, terminals.length) ?? this.roleProblem(changes);
      if (!wrong) return this.announce(changes);
      const next = await this.whatNow(wrong, 'analog', terminals.length);
      if (next === 'drop') return undefined;
      if (next === 'again') continue;
      const pins: string[] = [];
      for (const terminal of terminals) pins.push(await this.askFor(terminal, 'analog'));
      return pins;
    }
  }

  /** Undefined if the user would sooner leave the part out. */
  private async levelsIn(pose: Pose): Promise<Levels | undefined> {
    if (!(await this.inspection.pose(pose, 'Leave it out of the rig'))) return undefined;
    const samples = await this.inspection.observe('input', READ_MS);
    const levels = new Map<Pin, number>();
    for (const pin of this.free) {
      const values = samples.flatMap(({ name, value }) => (name === pinName(this.board, pin) ? value : []));
      if (values.length === 0 || Math.max(...values) - Math.min(...values) > MOST_WAVER) continue;
      // A digital pin is read as a button to ground, which gives 1 while the pin is low.
      levels.set(pin, this.has(pin, 'digital') ? 1 - median(values) : median(values));
    }
    return levels;
  }

  /**
   * An unwired pin with no pull-up follows its neighbour, but less far. So it counts only if no other pin moved more.
   */
  private withoutFollowers(changes: readonly Change[], count: number): Change[] {
    const sure = changes.filter(({ pin }) => this.has(pin, 'digital'));
    const unsure = changes.filter((change) => !sure.includes(change));
    return [...sure, ...unsure.slice(0, Math.max(0, count - sure.length))];
  }

  private countProblem(changes: readonly Change[], count: number): Problem | undefined {
    if (changes.length === count) return undefined;
    const names = listOf(
      changes.map(({ pin }) => pinName(this.board, pin)),
      'and',
    );
    if (changes.length > count)
      return new Problem(`${names} changed together.`, 'Move only the control that is asked for.');
    return new Problem(
      changes.length === 0 ? 'No free pin changed.' : `Only ${names} changed.`,
      'Hold it until the next step, and check its wires, GND and any 5V among them.',
    );
  }

  private polarityProblem({ pin, swing }: Change, activeHigh?: boolean): Problem | undefined {
    if (activeHigh === undefined || activeHigh === swing > 0) return undefined;
    const [level, others] = activeHigh ? ['low', 'high'] : ['high', 'low'];
    const cause = `${pinName(this.board, pin)} goes ${level} when pressed, but the button before it goes ${others}.`;
    return new Problem(cause, 'Wire them all in the same way.');
  }

  private roleProblem(changes: readonly Change[]): Problem | undefined {
    const wrong = changes.find(({ pin }) => !this.has(pin, 'analog'));
    return (
      wrong &&
      new Problem(
        `${pinName(this.board, wrong.pin)} changed, but it is not an analog pin.`,
        'Move that wire to a free pin whose name starts with A.',
      )
    );
  }

  private async whatNow({ reason, remedy }: Problem, role: PinRole, count: number): Promise<'again' | 'type' | 'drop'> {
    await this.prompts.note(`${reason}\n${remedy}`);
    const canType = this.free.filter((pin) => this.has(pin, role)).length >= count;
    return this.prompts.select('What now?', [
      { value: 'again', label: 'Try again' },
      ...(canType ? [{ value: 'type', label: 'Type where it is wired' } as const] : []),
      { value: 'drop', label: 'Go on, and leave it out of the rig' },
    ]);
  }

  /** Takes the pins that changed, and says which they are. */
  private async announce(changes: readonly Change[]): Promise<string[]> {
    const names = changes.toSorted((a, b) => a.pin - b.pin).map(({ pin }) => this.take(pin));
    await this.prompts.note(`It is on ${listOf(names, 'and')}.`);
    return names;
  }

  private async askFor(wire: string, role: PinRole): Promise<string> {
    const allowed = this.free.filter((pin) => this.has(pin, role));
    return this.take(await askForPin(this.prompts, wire, this.board, allowed));
  }

  private has(pin: Pin, role: PinRole): boolean {
    return this.board.pins[pin].roles.includes(role);
  }

  private take(pin: Pin): string {
    this.free = this.free.filter((other) => other !== pin);
    return pinName(this.board, pin);
  }
}

/** Opens the board again with each free pin as an input that is named after it, and returns those pins. */
async function watchEveryFreePin(inspection: BoardInspection, board: BoardProfile): Promise<Pin[]> {
  const { rig } = inspection.board;
  const digital = freePins(board, rig, 'digital');
  const pins = [...new Set([...digital, ...freePins(board, rig, 'analog')])];
  const inputs = pins.map((pin) => [pinName(board, pin), { kind: digital.includes(pin) ? 'button' : 'analog', pin }]);
  await inspection.reopen({ inputs: Object.fromEntries(inputs) });
  return pins;
}

/** A rig of just these kinds of control, on the pins where they were found. One that the user gave up is left out. */
export async function findControls(
  inspection: BoardInspection,
  prompts: Prompts,
  kinds: readonly PartKind[],
): Promise<Rig> {
  const board = inspection.board.connection.profile();
  await prompts.note('Now the pins of the controls are found, as you move each one.');
  const watched = await watchEveryFreePin(inspection, board);
  const draft: Record<string, unknown> = { board: board.id };
  for (const kind of kinds) {
    const search = await kind.findPins?.();
    const taken = pinsInUse(rigFrom(draft)).map(({ pin }) => pin);
    const free = watched.filter((pin) => !taken.includes(pin));
    const keys = await despiteLosses(inspection, prompts, async (guarded) =>
      search?.findPins(new PinWatcher(inspection, guarded, board, free)),
    );
    if (keys) draft[kind.section] = keys;
  }
  return rigFrom(draft);
}
