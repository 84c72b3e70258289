// Joins a board's parts to the page that shows them.
import { Problem } from '../core/errors.ts';
import type { ViewModel } from '../core/view-state.ts';
import type { PinSignal } from '../parts/twin.ts';
import { profileOf } from '../rig/profiles/profiles.ts';
import type { Pin } from '../rig/rig.ts';
import type { PageServer } from '../views/page-server.ts';
import { servePartsPage } from '../views/parts/parts-server.ts';
import type {
  Heading,
  LcdSizeName,
  PartsRequest,
  PartsView,
  PartsViewModel,
  PartView,
  PinView,
} from '../views/parts/parts-view.ts';
import type { ShownPart } from './part.ts';
import type { WiredParts } from './wired-parts.ts';

/** A timer that pulses a pin no faster than this is driving a servo. */
const FASTEST_SERVO_HERTZ = 70;

export interface PartsPageOptions {
  /** 0 is any free port. By default it is the usual port, or failing that any. */
  readonly port?: number;
  /** Such as the script's name. */
  readonly title: string;
  /** The rig's game loop, if the script has opened a rig. */
  readonly bench?: ViewModel;
  /** What the emulator adds to the page. */
  readonly emulator?: { heading(): Partial<Heading>; resizeLcds(size: LcdSizeName): void };
}

function describe({ driven, duty, hertz }: PinSignal): string {
  if (!driven) return 'input';
  if (hertz > FASTEST_SERVO_HERTZ) return `PWM ${Math.round(100 * duty)}%`;
  if (hertz > 0) return `${Math.round((1_000_000 * duty) / hertz)} µs`;
  return duty === 1 ? 'high' : 'low';
}

function viewOf(part: ShownPart): PartView {
  const { id, kind, name, place, isInput, isRigs, isCustom, state } = part;
  return { id, kind, name, place, isInput, isRigs, isCustom, state, look: part.look() } as PartView;
}

class WiredPartsViewModel implements PartsViewModel {
  private readonly held = new Map<Pin, PinView['held']>();

  constructor(
    private readonly parts: WiredParts,
    private readonly options: PartsPageOptions,
  ) {}

  view(): PartsView {
    const { board, list, remarks } = this.parts;
    const { title, emulator } = this.options;
    const profile = profileOf(board.rig);
    return {
      heading: {
        title,
        board: `${board.kind === 'avr' ? 'Emulated' : 'Virtual'} ${profile.name}`,
        ...emulator?.heading(),
      },
      parts: list.map(viewOf),
      pins: profile.pins.flatMap(({ name, roles }, pin) => {
        if (roles.includes('serial')) return [];
        const signal = board.pin(pin);
        const [light, held] = [Math.round(100 * signal.duty) / 100, this.held.get(pin) ?? null];
        return { pin, name, isAnalog: roles.includes('analog'), state: describe(signal), light, held };
      }),
      remarks,
    };
  }

  request(request: PartsRequest): void {
    const isRigsStick = ({ isRigs, kind }: ShownPart): boolean => isRigs && kind === 'joystick';
    if (request.type === 'set') this.set(({ id }) => id === request.id, request.change);
    else if (request.type === 'pin') this.hold(request.pin, request.held);
    else if (request.type === 'lcd') this.options.emulator?.resizeLcds(request.size);
    else if (request.type === 'stick') this.set(isRigsStick, { x: request.x, y: request.y });
    else if (request.type === 'button') this.parts.board.setButton(request.pressed);
    else if (request.type === 'hand') this.parts.board.setDistance(request.distanceCm);
    else this.set(({ kind }) => kind === 'thermometer', { celsius: request.celsius });
  }

  private set(isMeant: (part: ShownPart) => boolean, change: object): void {
    try {
      for (const part of this.parts.list) if (!part.isCustom && isMeant(part)) part.set(change);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      this.parts.remark(error.message);
    }
  }

  private hold(pin: Pin, held: PinView['held']): void {
    if (!profileOf(this.parts.board.rig).pins[pin]) return;
    this.held.set(pin, held);
    this.parts.board.setPin(pin, held ?? undefined);
  }
}

/** Serves the page that shows the parts as they look, and lets them be moved. */
export function serveParts(parts: WiredParts, options: PartsPageOptions): Promise<PageServer> {
  return servePartsPage(new WiredPartsViewModel(parts, options), options);
}
