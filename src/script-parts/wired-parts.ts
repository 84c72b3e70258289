import { InputError } from '../core/errors.ts';
import { hexByte } from '../core/number-text.ts';
import { type PartKindName, titleOf } from '../core/part-state.ts';
import { listOf, quote } from '../core/text.ts';
import type { Cancel } from '../core/time.ts';
import type { Readout } from '../parts/accessories/readout.ts';
import { pinsInUse } from '../parts/kinds.ts';
import type { Breadboard, Twin } from '../parts/twin.ts';
import { pinNamed } from '../rig/profiles/profile.ts';
import { pinNameOn, profileOf } from '../rig/profiles/profiles.ts';
import type { Pin } from '../rig/rig.ts';
import type { VirtualBoard } from '../virtual/virtual-board.ts';
import { type Part, partOf, type ShownPart } from './part.ts';
import { expanderPinOf, firstPinOf, type Plan } from './plan.ts';
import { Sockets } from './plug.ts';
import { rigParts } from './rig-parts.ts';
import { twinOf } from './twin-of-plan.ts';

const MOST_REMARKS = 8;

type Wiring = Pick<Plan, 'name' | 'pins' | 'address'>;

interface Entry {
  readonly part: ShownPart;
  /** Only a part that was wired from a plan has these. */
  readonly plan?: Plan;
  readonly unplug?: Cancel;
}

function overlap(a: Wiring, b: Wiring): boolean {
  return (a.address !== undefined && a.address === b.address) || a.pins.some((pin) => b.pins.includes(pin));
}

function isSamePart(a: Plan, b: Plan): boolean {
  return a.twin === b.twin && a.address === b.address && a.pins.join() === b.pins.join();
}

/** Whether a user's twin has returned something that can be listed among the parts. */
function isListable(handle: unknown): handle is { kind: PartKindName; state: unknown } {
  return typeof handle === 'object' && handle !== null && 'kind' in handle && 'state' in handle;
}

/** The parts on a virtual board: those of its rig file, and the twins that are wired as a script makes its components. */
export class WiredParts {
  /** The latest things that the user has been told, for the page. */
  remarks: readonly string[] = [];
  private entries: Entry[] = [];
  private lastId = 0;
  private readonly sockets: Sockets;
  private readonly rigPins: readonly Pin[];

  constructor(
    readonly board: VirtualBoard,
    /** Gets what the user should know, such as that a part has no twin. */
    private readonly tell: (text: string) => void,
  ) {
    this.sockets = new Sockets(board);
    this.rigPins = pinsInUse(board.rig).map(({ pin }) => pin);
    for (const { readout, ...wiring } of rigParts(board))
      this.entries.push({ part: this.partOf(wiring, readout, { isRigs: true }) });
  }

  /** The rig's parts, and then the others in the order in which they were wired. */
  get list(): ShownPart[] {
    return this.entries.map(({ part }) => part);
  }

  /** Wires the plan's twin, unless another part is in its place. */
  add(plan: Plan): void {
    const rivals = this.entries.filter((entry) => !entry.part.isRigs && overlap(entry.plan ?? entry.part, plan));
    // A part with no twin drives nothing, so it leaves room for an input on one of its pins.
    const blocks = (other?: Plan): boolean => {
      if (!other) return true;
      if (other.isGuess) return false;
      return plan.isGuess ? other.twin !== 'unknown' || plan.twin === 'led' : isSamePart(other, plan);
    };
    if (rivals.some((rival) => blocks(rival.plan))) return;
    this.remove(rivals.filter((rival) => rival.plan?.isGuess));
    if (!plan.ignoresRig && plan.pins.some((pin) => this.rigPins.includes(pin))) return;
    const remarkOnce = (text: string): unknown => this.remarks.includes(text) || this.remark(text);
    const ownPins = this.sockets.expanderPins(firstPinOf(plan));
    const plugged = this.sockets.plug(twinOf(plan, this.board.rig, ownPins, remarkOnce));
    if (!plugged) return;
    const part = this.partOf(plan, plugged.handle);
    this.entries.push({ part, plan, unplug: plugged.unplug });
    const standIn = { unknown: 'only its pins are shown', registers: 'a plain bank of registers stands in for it' };
    if (plan.twin === 'unknown' || plan.twin === 'registers') {
      this.remark(`${titleOf(part)} has no twin, so ${standIn[plan.twin]}.`);
    }
  }

  /** Wires a user's own twin. If it returns a `kind` and a `state`, it is listed with the pins and address that it uses. */
  wire<Handle>(twin: Twin<Handle>): Handle {
    const pins = new Set<Pin>();
    let address: number | undefined;
    const handle = this.board.wire((breadboard) => {
      const noting: Breadboard = Object.create(breadboard);
      for (const method of ['drive', 'driveAnalog', 'onSignal', 'onPitch', 'onPixels', 'onTrigger'] as const) {
        noting[method] = (pin: Pin, listener: never) => {
          pins.add(pin);
          breadboard[method](pin, listener);
        };
      }
      noting.joinI2c = (joined, device) => {
        address ??= joined;
        breadboard.joinI2c(joined, device);
      };
      for (const method of ['addDisplay', 'sound'] as const)
        Object.assign(noting, { [method]: breadboard[method].bind(breadboard) });
      return twin(noting);
    });
    if (isListable(handle)) {
      const state = () => (typeof handle.state === 'function' ? handle.state() : handle.state);
      const set = 'set' in handle && typeof handle.set === 'function' ? handle.set.bind(handle) : undefined;
      const wiring = { name: String(handle.kind), pins: [...pins], address };
      this.entries.push({ part: this.partOf(wiring, { kind: handle.kind, state, set }, { isCustom: true }) });
    }
    return handle;
  }

  remark(text: string): void {
    this.remarks = [...this.remarks.filter((earlier) => earlier !== text), text].slice(-MOST_REMARKS);
    this.tell(text);
  }

  /** Takes off every twin that a plan wired. */
  clear(): void {
    this.remarks = [];
    this.remove(this.entries.filter(({ plan }) => plan));
  }

  /**
   * The one part of a kind. Where there are several, `where` is a pin such as 2 or `A0`, or an I²C address.
   * With no `where`, a script's part is taken before the rig's.
   */
  find<Kind extends PartKindName>(kind: Kind, where?: number | string): Part<Kind> {
    const ofKind = this.list.filter((part) => part.kind === kind);
    const profile = profileOf(this.board.rig);
    const pin = typeof where === 'string' ? pinNamed(profile, where) : where;
    const analogPin = profile.pins.findIndex(({ analogChannel }) => analogChannel === where);
    const tests: ((part: ShownPart) => boolean)[] =
      where === undefined
        ? [(part) => !part.isRigs, () => true]
        : [
            (part) => pin !== undefined && part.pins.includes(pin),
            (part) => part.address === Number(where),
            // johnny-five's `new Sensor(0)` is on A0.
            (part) => part.pins.includes(analogPin),
          ];
    const found = tests.map((test) => ofKind.filter(test)).find((parts) => parts.length > 0) ?? [];
    if (found.length === 1) return found[0] as Part as Part<Kind>;
    const named = (parts: readonly ShownPart[]): string =>
      listOf(
        parts.map((part) => titleOf({ name: part.kind, place: part.place })),
        'and',
      );
    if (found.length > 1) throw new InputError(`There are several: ${named(found)}.`, 'Give a pin or an address too.');
    throw new InputError(
      `No part of the kind ${quote(String(kind))} is wired${where === undefined ? '' : ` to ${where}`}.`,
      this.entries.length > 0 ? `The parts are ${named(this.list)}.` : 'The script has made no component yet.',
    );
  }

  toJSON(): Pick<Part, 'kind' | 'pins' | 'address' | 'state'>[] {
    return this.list.map(({ kind, pins, address, state }) => ({
      kind,
      pins,
      ...(address !== undefined && { address }),
      state,
    }));
  }

  private remove(leaving: readonly Entry[]): void {
    for (const { unplug } of leaving) unplug?.();
    this.entries = this.entries.filter((entry) => !leaving.includes(entry));
  }

  private partOf(
    { name, pins, address: ownAddress }: Wiring,
    readout: Readout,
    { isRigs = false, isCustom = false } = {},
  ): ShownPart {
    const onExpander = pins.map(expanderPinOf);
    const address = ownAddress ?? onExpander.find((each) => each?.address !== undefined)?.address;
    const pinNames = pins.map((pin, i) => (onExpander[i] ? `P${onExpander[i].pin}` : pinNameOn(this.board.rig, pin)));
    const place = [...(address === undefined ? [] : [`I²C ${hexByte(address)}`]), ...pinNames].join(' ');
    const facts = {
      id: ++this.lastId,
      name,
      pins: pins.map((pin, i) => onExpander[i]?.pin ?? pin),
      address,
      place,
      isRigs,
      isCustom,
    };
    return partOf(facts, readout, (action) => this.sockets.touch(action));
  }
}
