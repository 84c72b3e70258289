// Sees a script make its components and write to its board, and plans a twin for each part that it uses.
import type { Cancel } from '../core/time.ts';
import { createSplitter } from '../protocol/splitter.ts';
import type { Pin } from '../rig/rig.ts';
import { type Component, type ComponentOptions, type PinName, PLANNERS } from './component-plans.ts';
import { guessFromMessages } from './message-plans.ts';
import { firstPinOf, type Plan } from './plan.ts';

/** What we use of firmata-io. */
interface Io {
  readonly analogPins: readonly Pin[];
  readonly transport: { write(bytes: Uint8Array, callback?: () => void): void };
}

/** A component, once `Board.Component` has given it its board. Its `io` is the board's, or an expander. */
interface Made {
  readonly io: object;
  readonly board: { readonly pins?: { readonly type?: string } };
}

/** What we use of johnny-five's Board class. Every component's constructor begins by calling `Component`. */
interface BoardClass {
  Component(this: Made, options?: ComponentOptions, more?: unknown): void;
  readonly Pins: { translate(pin: PinName, boardType: string): PinName };
}

/** `given` is a copy of the options from before johnny-five changed them. `live` is the object that it goes on filling. */
type Watcher = (made: Made, given: ComponentOptions, live: ComponentOptions) => void;

const watchersOfClass = new WeakMap<BoardClass, Set<Watcher>>();

/** Wraps `Board.Component`, once for each copy of johnny-five, since only there are a component's options to be seen. */
function watchersOf(Board: BoardClass): Set<Watcher> {
  const known = watchersOfClass.get(Board);
  if (known) return known;
  const watchers = new Set<Watcher>();
  const original = Board.Component;
  function Component(this: Made, options: ComponentOptions = {}, more?: unknown): void {
    // johnny-five also takes an address as text, such as '0x27'.
    const given = { ...options, address: Number(options.address) || undefined };
    original.call(this, options, more);
    for (const watcher of watchers) watcher(this, given, options);
  }
  Board.Component = Object.assign(Component, original);
  watchersOfClass.set(Board, watchers);
  return watchers;
}

/** The names of an object's class and of those that it extends, nearest first. */
function classNames(object: object): string[] {
  const prototype: object | null = Object.getPrototypeOf(object);
  return prototype ? [prototype.constructor.name, ...classNames(prototype)] : [];
}

/** Classes whose names differ from what a script writes. */
const WRITTEN_NAMES: Readonly<Partial<Record<string, string>>> = {
  RGB: 'Led.RGB',
  Digits: 'Led.Digits',
  Matrix: 'Led.Matrix',
};

/** A component that has no plan of its own. The pins and the address that it goes on to use are named after it. */
interface Unplanned extends Pick<Component, 'name' | 'controller'> {
  readonly pins: readonly Pin[];
  readonly options: ComponentOptions;
  isSeen: boolean;
}

class ScriptWatcher {
  /** For each of the script's expanders, the number in plans of its first pin. undefined is one that has no twin. */
  private readonly expanders = new WeakMap<object, Pin | undefined>();
  private readonly takenAddresses: number[] = [];
  private readonly unplanned: Unplanned[] = [];

  constructor(
    private readonly Board: BoardClass,
    private readonly io: Io,
    private readonly onPlan: (plan: Plan) => void,
  ) {}

  noteComponent(made: Made, given: ComponentOptions, live: ComponentOptions): void {
    if (made.io !== this.io && !this.expanders.has(made.io)) return;
    const names = classNames(made);
    // A script's own class may extend one of johnny-five's, and may have the name of another.
    const type = names.findLast((name) => Object.hasOwn(PLANNERS, name));
    // `new Expander('MCP23017')` takes its controller in the place of a pin.
    const component = this.componentOf(
      made,
      names[0],
      type === 'Expander' ? { controller: given.pin, ...given } : given,
    );
    const plans = PLANNERS[type ?? '']?.(component);
    const isWhole = plans?.every(({ pins }) => pins.every(Number.isInteger));
    const last = isWhole ? plans?.at(-1) : undefined;
    if (type === 'Expander') this.expanders.set(made, last && firstPinOf(last));
    if (last && 'drivers' in last && 'addresses' in last.drivers) this.takenAddresses.push(...last.drivers.addresses);
    if (last) for (const plan of plans ?? []) this.onPlan(plan);
    else this.noteUnplanned(component, live, names.includes('Pin'));
  }

  noteGuess(guess: Plan): void {
    const [pin] = guess.pins;
    // An analog pin may have been given by its channel.
    const names = guess.twin === 'sensor' ? [pin, this.io.analogPins.indexOf(pin)] : [pin];
    const user = this.unplanned.findLast(({ pins, options }) =>
      guess.address === undefined
        ? pins.some((each) => names.includes(each))
        : Number(options.address) === guess.address,
    );
    // An output of a part with no twin is not taken for an LED. It is shown among that part's pins.
    if (user && guess.twin === 'led' && !user.isSeen) return;
    if (user) user.isSeen = true;
    this.onPlan({ ...guess, name: user?.name ?? guess.name });
  }

  private noteUnplanned(component: Component, live: ComponentOptions, isPlainPin: boolean): void {
    const { name, controller, options, digital } = component;
    const pins = [options.pin, ...Object.values(options.pins ?? {})].map(digital).filter(Number.isInteger);
    const unplanned = { name, controller, pins, options: live, isSeen: isPlainPin };
    this.unplanned.push(unplanned);
    // By then its constructor has finished, and has set up any input or chip that it has.
    queueMicrotask(() => {
      // Several components may read one chip, as those inside a `Multi` do.
      const sharesChip = this.unplanned.some((other) => other.isSeen && other.controller === controller);
      if (!unplanned.isSeen && (pins.length > 0 || !sharesChip)) this.onPlan({ twin: 'unknown', name, pins });
    });
  }

  private componentOf(made: Made, className: string, options: ComponentOptions): Component {
    const { analogPins } = this.io;
    const digital = (pin: PinName | null | undefined): Pin => {
      if (pin === null || pin === undefined) return Number.NaN;
      if (made.io !== this.io) return (this.expanders.get(made.io) ?? Number.NaN) + Number(pin);
      const name = this.Board.Pins.translate(pin, made.board.pins?.type ?? 'OTHER');
      return /^A\d+$/.test(String(name)) ? analogPins[Number(String(name).slice(1))] : Number(name);
    };
    const written = typeof options.controller === 'string' ? options.controller : '';
    // A controller that is an object is the script's own, and has no twin.
    const controller = options.controller && !written ? '?' : written.toUpperCase().replace(/-|^DEFAULT$/g, '');
    return {
      name: `${WRITTEN_NAMES[className] ?? className} ${written}`.trim(),
      options,
      controller,
      digital,
      analog: (pin) => (made.io === this.io ? (analogPins[digital(pin)] ?? digital(pin)) : Number.NaN),
      takenAddresses: this.takenAddresses,
    };
  }
}

/**
 * Calls `onPlan` for each part that a script uses on the board whose firmata-io is `io`, before the part's first write.
 * `Board` is the Board class of the script's own copy of johnny-five.
 */
export function watchScript(Board: object, io: object, onPlan: (plan: Plan) => void): Cancel {
  const { analogPins, transport } = io as Io;
  const script = new ScriptWatcher(Board as BoardClass, io as Io, onPlan);
  const watchers = watchersOf(Board as BoardClass);
  const watcher: Watcher = (...seen) => script.noteComponent(...seen);
  watchers.add(watcher);
  const guess = createSplitter(
    'toBoard',
    guessFromMessages(analogPins, (plan) => script.noteGuess(plan)),
  );
  const { write } = transport;
  transport.write = (bytes, callback) => {
    // The write comes first, since it throws if the board would refuse it.
    write.call(transport, bytes, callback);
    guess(bytes);
  };
  return () => {
    watchers.delete(watcher);
    transport.write = write;
  };
}
