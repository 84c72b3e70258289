// Finds which pins a stick, a dial or a button is on, by watching every free pin while the user moves it.
//
// A pin with nothing on it floats: its digital level is random, and its analog reading follows whichever pin the ADC
// read just before, so it can look exactly like a stick. So each free pin is read as a digital input with the chip's
// pull-up on. That holds an unwired pin high, while a button, or a potentiometer at the low end of its travel, easily
// pulls it down. No pin is made an output. A pin that has no pull-up, such as a Nano's A6, is read as analog.
import { Problem } from '../../core/errors.ts';
import { listOf } from '../../core/text.ts';
import type { Gesture, Inspection, PinFinder, Pose } from '../../parts/inspection.ts';
import { type BoardProfile, type PinRole, pinName } from '../../rig/profiles/profile.ts';
import type { Pin, Rig } from '../../rig/rig.ts';
import type { Interview } from './interview.ts';
import { PinsQuestion } from './type-pins.ts';

const REST_MS = 300;
/** As shares of a pin's range: how still it must be at rest, and how far it must move to count. */
const MOST_WAVER = 0.1;
const LEAST_SWING = 0.4;

/** What to look for. */
interface Search {
  readonly wires: readonly string[];
  readonly role: PinRole;
  readonly gesture: Gesture;
  /** The gesture is over once enough pins have moved, and all have then been still for this long. */
  readonly stillMs: number;
  /** For a button: whether it must go high when pressed, as an earlier one of the same part does. */
  readonly activeHigh?: boolean;
}

/** The levels that one pin has had, each from 0 to 1. */
interface Track {
  readonly pin: Pin;
  readonly rest: number;
  least: number;
  most: number;
  /** Its level when it last moved. */
  last: number;
}

/** Ends the noted answer of a button that is high while it is pressed. */
const HIGH = ' high';

/** Inputs that read each of these pins, and are named after them. */
export function watchingInputs(board: BoardProfile, pins: readonly Pin[]): Rig['inputs'] {
  const kindOf = (pin: Pin): 'button' | 'analog' => (board.pins[pin].roles.includes('digital') ? 'button' : 'analog');
  return Object.fromEntries(pins.map((pin) => [pinName(board, pin), { kind: kindOf(pin), pin }]));
}

/** Finds the pins of one part. The board must have been opened with `watchingInputs` for the free pins. */
export class PinWatcher implements PinFinder {
  constructor(
    private readonly inspection: Inspection,
    readonly prompts: Interview,
    private readonly board: BoardProfile,
    private free: readonly Pin[],
  ) {}

  async button({ instruction, simulate, release }: Pose, activeHigh?: boolean): ReturnType<PinFinder['button']> {
    const gesture = { instruction, moves: release ? [simulate, release] : [simulate] };
    const found = await this.find({ wires: ['the button'], role: 'digital', gesture, stillMs: 200, activeHigh });
    return { pin: found.names[0], activeHigh: found.isHigh };
  }

  async potentiometers(wires: readonly string[], gesture: Gesture): Promise<string[]> {
    return (await this.find({ wires, role: 'analog', gesture, stillMs: 700 })).names;
  }

  private async find(search: Search): Promise<{ names: string[]; isHigh: boolean }> {
    const allowed = this.free.filter((pin) => this.has(pin, search.role));
    const question = new PinsQuestion(search.wires, this.board, allowed);
    const validate = (noted: string): string | undefined => question.validate(noted.replace(HIGH, ''));
    const work = (): Promise<string> => this.watchOrAsk(search, question, allowed.length >= search.wires.length);
    const answer = await this.prompts.textFrom(search.gesture.instruction, { validate }, work);
    const names = question.namesIn(answer);
    this.free = this.free.filter((pin) => !names.includes(pinName(this.board, pin)));
    return { names, isHigh: answer.endsWith(HIGH) };
  }

  private async watchOrAsk(search: Search, question: PinsQuestion, canType: boolean): Promise<string> {
    const { prompts } = this;
    const isButton = search.role === 'digital';
    for (;;) {
      const moved = await this.watch(search);
      const wrong = this.problemWith(moved, search);
      if (!wrong) {
        await prompts.note(`It is on ${listOf(this.namesOf(moved), 'and')}.`);
        return this.namesOf(moved).join(' ') + (isButton && moved[0].rest === 0 ? HIGH : '');
      }
      await prompts.note(`${wrong.reason}\n${wrong.remedy}`);
      const typing = canType ? [{ value: true, label: 'Type where it is wired' }] : [];
      if (await prompts.select('What now?', [{ value: false, label: 'Try again' }, ...typing])) break;
    }
    const typed = await prompts.text(question.text(), { validate: question.validate });
    const isHigh =
      isButton && (search.activeHigh ?? (await prompts.confirm('Is its pin high while it is pressed?', false)));
    return typed + (isHigh ? HIGH : '');
  }

  /** The pins that moved during the gesture. One that wavered before it is not watched. */
  private async watch(search: Search): Promise<Track[]> {
    const resting = await this.inspection.observe('input', REST_MS);
    const tracks = new Map<string, Track>();
    for (const pin of this.free) {
      const name = pinName(this.board, pin);
      const levels = resting.flatMap((sample) => (sample.name === name ? this.levelOf(pin, sample.value) : []));
      if (levels.length === 0 || Math.max(...levels) - Math.min(...levels) > MOST_WAVER) continue;
      const [rest] = levels;
      tracks.set(name, { pin, rest, least: rest, most: rest, last: rest });
    }
    let movedMs = 0;
    await this.inspection.watch(search.gesture, 'input', (samples, nowMs) => {
      for (const { name, value } of samples) {
        const track = tracks.get(name);
        if (!track) continue;
        const level = this.levelOf(track.pin, value);
        [track.least, track.most] = [Math.min(track.least, level), Math.max(track.most, level)];
        if (Math.abs(level - track.last) > MOST_WAVER) [track.last, movedMs] = [level, nowMs];
      }
      const suitable = this.movedOf(tracks, search).filter(({ pin }) => this.has(pin, search.role));
      return suitable.length >= search.wires.length && nowMs - movedMs >= search.stillMs;
    });
    return this.movedOf(tracks, search);
  }

  /** A digital pin is read as a button to ground, which gives 1 while the pin is low. */
  private levelOf(pin: Pin, value: number): number {
    return this.has(pin, 'digital') ? 1 - value : value;
  }

  private movedOf(tracks: ReadonlyMap<string, Track>, { wires, role }: Search): Track[] {
    const swing = ({ least, most }: Track): number => most - least;
    const moved = [...tracks.values()].filter((track) => swing(track) >= LEAST_SWING);
    const sure = moved.filter(({ pin }) => this.has(pin, 'digital'));
    // A stick's switch is easily pressed while it is rolled, so pins of another role count only if too few suit.
    const suitable = sure.filter(({ pin }) => this.has(pin, role));
    // An unwired pin with no pull-up follows its neighbour, but less far. So it counts only if no other moved more.
    const unsure = moved.filter((track) => !sure.includes(track) && this.has(track.pin, role));
    suitable.push(...unsure.sort((a, b) => swing(b) - swing(a)).slice(0, Math.max(0, wires.length - suitable.length)));
    return (suitable.length >= wires.length ? suitable : [...new Set([...suitable, ...sure])]).sort(
      (a, b) => a.pin - b.pin,
    );
  }

  private problemWith(moved: readonly Track[], { wires, role, activeHigh }: Search): Problem | undefined {
    const names = listOf(this.namesOf(moved), 'and');
    if (moved.length > wires.length) {
      return new Problem(`${names} changed together.`, 'Move only the control that is asked for.');
    }
    if (moved.length < wires.length) {
      const cause = moved.length === 0 ? 'No free pin changed.' : `Only ${names} changed.`;
      return new Problem(cause, 'Check its wires, GND and any 5V among them.');
    }
    const [unsuitable] = this.namesOf(moved.filter(({ pin }) => !this.has(pin, role)));
    if (unsuitable) {
      const remedy = 'Move that wire to a free pin whose name starts with A.';
      return new Problem(`${unsuitable} changed, but it is not an analog pin.`, remedy);
    }
    if (activeHigh === undefined || activeHigh === (moved[0].rest === 0)) return undefined;
    const [level, others] = activeHigh ? ['low', 'high'] : ['high', 'low'];
    const cause = `${names} goes ${level} when pressed, but the button before it goes ${others}.`;
    return new Problem(cause, 'Wire them all in the same way.');
  }

  private namesOf(tracks: readonly Track[]): string[] {
    return tracks.map(({ pin }) => pinName(this.board, pin));
  }

  private has(pin: Pin, role: PinRole): boolean {
    return this.board.pins[pin].roles.includes(role);
  }
}
