import type { InputKind } from '../../core/sample.ts';
import { INPUT_NAME_RULE, isInputName } from '../../core/sample.ts';
import type { PinFinder } from '../inspection.ts';
import { endsOf, pressOf } from './doctor.ts';

const KIND_CHOICES = [
  { value: 'analog', label: 'A dial, a slider or one axis of a stick' },
  { value: 'button', label: 'A button' },
] as const;

/** In a rig file, keys that differ only in letter case or underscores are the same key. */
function asKey(name: string): string {
  return name.toLowerCase().replaceAll('_', '');
}

async function findInput(finder: PinFinder, name: string, kind: InputKind): Promise<object> {
  if (kind === 'analog') {
    const moves = endsOf(name).map(({ simulate }) => simulate);
    const [pin] = await finder.potentiometers([name], { instruction: `Move ${name} to each end in turn`, moves });
    return { kind, pin };
  }
  const found = await finder.button(pressOf(name));
  return { kind, pin: found.pin, ...(found.activeHigh && { activeHigh: true }) };
}

export async function findPins(finder: PinFinder): Promise<object> {
  const { prompts } = finder;
  const inputs: Record<string, object> = {};
  function validate(typed: string): string | undefined {
    if (!isInputName(typed.trim())) return INPUT_NAME_RULE;
    const taken = Object.keys(inputs).find((name) => asKey(name) === asKey(typed.trim()));
    return taken && `There is already an input named ${taken}.`;
  }
  do {
    const name = (await prompts.text('What will your games call this input?', { validate })).trim();
    inputs[name] = await findInput(finder, name, await prompts.select<InputKind>(`What is ${name}?`, KIND_CHOICES));
  } while (await prompts.confirm('Is there another input?', false));
  return inputs;
}
