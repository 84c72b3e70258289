// The pins of a part that the board drives are asked for and never searched for, since driving a pin that has something
// else on it can do harm.
import type { Prompts, TextQuestion } from '../../core/prompts.ts';
import { listOf, quote } from '../../core/text.ts';
import { pinsInUse } from '../../parts/kinds.ts';
import { type BoardProfile, pinName, pinNamed } from '../../rig/profiles/profile.ts';
import { profileOf } from '../../rig/profiles/profiles.ts';
import type { Pin } from '../../rig/rig.ts';
import { wiringPlanOf } from '../../rig-file/wiring.ts';
import type { Draft, DraftPart } from '../../store/unfinished-calibration.ts';
import { freePins, problemWith, rigOf, settledParts } from './draft.ts';

/** A Mega has too many pins to list. */
const MOST_LISTED = 18;

/** A question that is answered with one pin for each of a part's wires, such as `D7 D8`. */
export class PinsQuestion implements TextQuestion {
  constructor(
    private readonly wires: readonly string[],
    private readonly board: BoardProfile,
    private readonly allowed: readonly Pin[],
  ) {}

  /** `owner` starts the name of each wire, as `the sensor's ` does. */
  text(owner = ''): string {
    const wires = `${owner}${listOf(this.wires, 'and')}`;
    return this.wires.length === 1 ? `Which pin is ${wires} on?` : `Which pins are ${wires} on, in that order?`;
  }

  /** The pins' names, as the board spells them. A word that names no allowed pin is left out. */
  namesIn(answer: string): string[] {
    return wordsOf(answer).flatMap((word) => this.nameOf(word) ?? []);
  }

  readonly validate = (answer: string): string | undefined => {
    const { wires, board, allowed } = this;
    const free = allowed.slice(0, MOST_LISTED).map((pin) => pinName(board, pin));
    const advice = `The free pins that suit it are ${free.join(', ')}${allowed.length > MOST_LISTED ? ' and more' : ''}.`;
    const words = wordsOf(answer);
    const wrong = words.find((word) => !this.nameOf(word));
    if (wrong) return `It cannot be on ${quote(wrong)}. ${advice}`;
    if (words.length === wires.length && new Set(this.namesIn(answer)).size === wires.length) return undefined;
    return `Give ${wires.length === 1 ? 'one pin' : `${wires.length} different pins, with spaces between`}. ${advice}`;
  };

  private nameOf(word: string): string | undefined {
    const pin = pinNamed(this.board, word);
    return pin !== undefined && this.allowed.includes(pin) ? pinName(this.board, pin) : undefined;
  }
}

function wordsOf(answer: string): string[] {
  return answer.split(/[\s,;]+/).filter((word) => word !== '' && word.toLowerCase() !== 'and');
}

/** Whether the part has a pin that the user chooses. Those of a bus are the board's choice. */
export function hasOwnPins(draft: Draft, part: DraftPart): boolean {
  return !pinsInUse(rigOf(draft, [part])).some(({ bus }) => bus);
}

/** The part's section, with the pins that the user has typed. Enter alone keeps those that it has. */
export async function typePins(prompts: Prompts, draft: Draft, part: DraftPart): Promise<DraftPart['keys']> {
  const alone = rigOf(draft, [part]);
  const board = profileOf(alone);
  const terminals = (await wiringPlanOf(alone)).components.flatMap((component) => component.terminals);
  const wires = pinsInUse(alone).map(({ keys, pin }) => ({
    key: keys[1],
    label: terminals.find(({ to }) => to === pin)?.label ?? keys.join('.'),
    pin: pinName(board, pin),
  }));
  if (!hasOwnPins(draft, part)) {
    const wiring = wires.map(({ label, pin }) => `${label} on ${pin}`);
    await prompts.note(`The ${part.section} must have ${listOf(wiring, 'and')}.`);
    return part.keys;
  }
  const labels = wires.map(({ label }) => label);
  const question = new PinsQuestion(labels, board, freePins(draft, board, 'digital'));
  const keysFor = (answer: string): DraftPart['keys'] => ({
    ...part.keys,
    ...Object.fromEntries(question.namesIn(answer).map((name, index) => [wires[index].key, name])),
  });
  const validate = (answer: string): string | undefined =>
    question.validate(answer) ?? problemWith(draft.head, [...settledParts(draft), { ...part, keys: keysFor(answer) }]);
  const present = wires.map(({ pin }) => pin).join(' ');
  const fallback = validate(present) ? '' : present;
  return keysFor(await prompts.text(question.text(`the ${part.section}'s `), { fallback, validate }));
}
