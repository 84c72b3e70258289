import { clamp, DIRECTIONS, type Direction, moved } from '../../core/grid.ts';
import { DEFAULT_WAVE, type WaveRange } from '../../core/sample.ts';
import { byId } from './dom.ts';
import { type HeldPart, RESTS } from './held-parts.ts';
import { followHold, type Hold, isPress } from './hold.ts';

/** What the parts need of a page's feed. */
interface PartsFeed {
  readonly picture?: { readonly readings: { readonly waveRange?: WaveRange } };
  send(pose: HeldPart): void;
}

interface Part<P extends HeldPart> extends Pick<Hold<P>, 'dragged' | 'keyed'> {
  readonly id: string;
  readonly rest: P;
  /** The part is held for at least this long, since a quick click could end before the board has read it. */
  readonly leastHoldMs: number;
  show(control: HTMLElement, pose: P): void;
}

const SEND_INTERVAL_MS = 25;

/** Makes a part follow a pointer or a held key, and spring back when let go. */
function wire<P extends HeldPart>(feed: PartsFeed, part: Part<P>): void {
  const control = byId(part.id);
  let pose = part.rest;
  let heldAtMs = 0;
  let sending: number | undefined;
  let releasing: number | undefined;
  const move = (next: P): void => {
    clearTimeout(releasing);
    releasing = undefined;
    const isEdge = (pose === part.rest) !== (next === part.rest);
    if (pose === part.rest) heldAtMs = performance.now();
    pose = next;
    control.classList.toggle('held', pose !== part.rest);
    part.show(control, pose);
    // A fast mouse reports a thousand times a second, which is past what the server allows. A press or a release is
    // never left out.
    if (isEdge) feed.send(pose);
    if (isEdge || sending !== undefined) return;
    sending = setTimeout(() => {
      sending = undefined;
      feed.send(pose);
    }, SEND_INTERVAL_MS);
  };
  /** The second press of a double click may come while the first is still being held for it. */
  const press = (next: P): void => {
    if (releasing !== undefined) move(part.rest);
    move(next);
  };
  const letGo = (): void => {
    clearTimeout(releasing);
    if (pose !== part.rest)
      releasing = setTimeout(() => move(part.rest), heldAtMs + part.leastHoldMs - performance.now());
  };
  followHold(control, { ...part, press, move, letGo });
}

const STICK: Part<Extract<HeldPart, { type: 'stick' }>> = {
  id: 'stick',
  rest: RESTS.stick,
  leastHoldMs: 100,
  dragged({ x, y }) {
    const tilt = { x: 3 * (x - 0.5), y: 3 * (y - 0.5) };
    const reach = Math.max(1, Math.hypot(tilt.x, tilt.y));
    return { type: 'stick', x: tilt.x / reach, y: tilt.y / reach };
  },
  keyed(key) {
    const direction = DIRECTIONS.find((name) => name === key);
    return direction && { type: 'stick', ...moved({ x: 0, y: 0 }, direction) };
  },
  show({ style }, { x, y }) {
    style.setProperty('--x', String(x));
    style.setProperty('--y', String(y));
  },
};

/** One of a pad's four buttons, which the board takes for a stick that is pushed all the way. */
function padButton(direction: Direction): typeof STICK {
  const pushed = { type: 'stick', ...moved({ x: 0, y: 0 }, direction) } as const;
  return {
    ...STICK,
    id: `pad-${direction}`,
    dragged: () => pushed,
    keyed: (key) => (isPress(key) ? pushed : undefined),
  };
}

const BUTTON: Part<Extract<HeldPart, { type: 'button' }>> = {
  id: 'stick-button',
  rest: RESTS.button,
  leastHoldMs: 100,
  dragged: () => ({ type: 'button', pressed: true }),
  keyed: (key) => (isPress(key) ? { type: 'button', pressed: true } : undefined),
  show(control, { pressed }) {
    control.ariaPressed = String(pressed);
  },
};

/** The top of the hand's travel and of the plot beside it. */
export function reachCm(wave: WaveRange = DEFAULT_WAVE): number {
  return Math.min(400, Math.ceil((wave.farCm * 2.5) / 10) * 10);
}

function hand(feed: PartsFeed): Part<Extract<HeldPart, { type: 'hand' }>> {
  const wave = (): WaveRange => feed.picture?.readings.waveRange ?? DEFAULT_WAVE;
  return {
    id: 'hand',
    rest: RESTS.hand,
    leastHoldMs: 250,
    // The hand stops a little short of the wave range's near edge, where rounding could put it outside the range.
    dragged: ({ y }) => ({
      type: 'hand',
      distanceCm: clamp((1 - y) * reachCm(wave()), wave().nearCm + 1, reachCm(wave())),
    }),
    keyed: (key) =>
      isPress(key) || key === 'down' ? { type: 'hand', distanceCm: (wave().nearCm + wave().farCm) / 2 } : undefined,
    show(control, { distanceCm }) {
      const topCm = reachCm(wave());
      control.style.setProperty('--height', String((distanceCm ?? topCm) / topCm));
      control.ariaValueMax = String(topCm);
      control.ariaValueNow = String(Math.round(distanceCm ?? topCm));
    },
  };
}

/** A virtual board's joystick, button and hand. They move the parts, so all that follows goes through the link. */
export function wireParts(feed: PartsFeed): void {
  wire(feed, STICK);
  wire(feed, BUTTON);
  wire(feed, hand(feed));
}

export function wirePad(feed: PartsFeed): void {
  for (const direction of DIRECTIONS) wire(feed, padButton(direction));
}
