// Finds listeners that will never be called, of which johnny-five says nothing. The usual causes are a misspelt event,
// one that johnny-five 2 has dropped, and a `Pin` that is an output because it was given no mode.
import type { EventEmitter } from 'node:events';
import { quote } from '../../core/text.ts';
import type { Cancel, Clock } from '../../core/time.ts';
import { PIN_MODE } from '../../protocol/firmata.ts';

type Component = Partial<EventEmitter> & { readonly mode?: number; readonly pin?: unknown };

/** An output that the script has not written to for this long is taken to have been meant as an input. */
const UNWRITTEN_MS = 1000;

/** `sources` holds the text of all the files that the script has loaded, johnny-five's included. */
export function tellOfIdleListeners(
  components: readonly Component[],
  sources: readonly string[],
  clock: Clock,
  tell: (text: string) => void,
): Cancel {
  // A name such as `limit:upper` is put together as it is emitted, so only plain words can be looked for.
  const eventsOf = (component: Component) =>
    (component.eventNames?.() ?? []).map(String).filter((name) => /^\w+$/.test(name));
  const emitting = sources.filter((source) => source.includes('emit('));
  const unwritten = new Set<Component>();
  for (const component of components) {
    const { name } = component.constructor;
    for (const event of eventsOf(component)) {
      if (emitting.some((source) => ['"', "'", '`'].some((mark) => source.includes(mark + event + mark)))) continue;
      tell(
        `The script's ${name} listens for ${quote(event)}, which nothing emits. Check the name in johnny-five's manual.`,
      );
    }
    if (name !== 'Pin' || component.mode !== PIN_MODE.output || eventsOf(component).length === 0) continue;
    unwritten.add(component);
    component.once?.('write', () => unwritten.delete(component));
  }
  return clock.after(UNWRITTEN_MS, () => {
    for (const { pin } of unwritten) {
      tell(
        `Pin ${pin} is an output, so its listeners hear only the script's own writes. To read it, give it \`mode: 0\`.`,
      );
    }
  });
}
