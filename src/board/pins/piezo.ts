// johnny-five's Piezo makes its pitch by writing to its pin hundreds of times a second. Our link sends writes in
// batches, which would turn that into a rattle. So each Piezo is given methods that have the firmware hold the pitch.

import { onceEach } from '../../core/text.ts';
import type { Cancel, Clock } from '../../core/time.ts';
import { encodeNote, LONGEST_NOTE_MS } from '../../protocol/pin-messages.ts';
import { MAX_HERTZ, MIN_HERTZ } from '../../protocol/timing.ts';

/** `tone` takes half of a period, in microseconds. Both durations are in milliseconds. */
interface Piezo {
  readonly pin: number;
  tone(halfPeriodMicros: number, durationMs: number): Piezo;
  frequency(hertz: number, durationMs: number): Piezo;
  noTone(): Piezo;
}

interface PiezoHost {
  /** Why the board cannot hold a pitch now, and the remedy. Undefined if it can. */
  obstacle(): string | undefined;
  clock(): Clock | undefined;
  write(message: Uint8Array): void;
  notice(text: string): void;
}

/** Only a Piezo gets these two methods of its own, from its controller. */
function isPiezo(component: unknown): component is Piezo {
  return ['tone', 'noTone'].every((name) => Object.hasOwn(component ?? {}, name));
}

export class Piezos {
  private readonly adopted = new WeakSet<Piezo>();
  private readonly sayOnce = onceEach((text) => this.host.notice(text));

  constructor(private readonly host: PiezoHost) {}

  /** Takes the component that johnny-five is making. Anything but a new Piezo is left alone. */
  adopt(component: unknown): void {
    if (!isPiezo(component) || this.adopted.has(component)) return;
    this.adopted.add(component);
    const { host } = this;
    const piezo = component;
    const { tone: toggle, noTone: stopToggling } = piezo;
    const pin = Number(piezo.pin);
    let isToggling = false;
    let cancelEnd: Cancel | undefined;

    function play(hertz: number, durationMs = 0): void {
      cancelEnd?.();
      if (isToggling) stopToggling.call(piezo);
      isToggling = false;
      const isLong = durationMs > LONGEST_NOTE_MS;
      host.write(encodeNote(pin, hertz, isLong ? 0 : Math.max(1, Math.round(durationMs))));
      if (isLong && Number.isFinite(durationMs)) cancelEnd = host.clock()?.after(durationMs, () => play(0));
    }

    // johnny-five rounds half a period to whole microseconds, which alone would put the highest notes 1% out.
    piezo.frequency = (hertz, durationMs) => piezo.tone(500_000 / hertz, durationMs);
    piezo.tone = (halfPeriodMicros, durationMs) => {
      // johnny-five's own method throws for these.
      if (Number.isNaN(Number(halfPeriodMicros) + Number(durationMs))) toggle.call(piezo, Number.NaN, Number.NaN);
      const hertz = Math.round(500_000 / halfPeriodMicros);
      const obstacle = hertz > 0 ? host.obstacle() : undefined;
      if (obstacle) {
        this.sayOnce(`A Piezo rattles and cannot hold its pitch, since ${obstacle}`);
        isToggling = true;
        return toggle.call(piezo, Math.round(halfPeriodMicros), durationMs);
      }
      const isPlayable = hertz >= MIN_HERTZ && hertz <= MAX_HERTZ;
      if (hertz > 0 && !isPlayable) this.sayOnce(`A Piezo is silent below ${MIN_HERTZ} and above ${MAX_HERTZ} Hz.`);
      if (isPlayable) play(hertz, Number(durationMs));
      else piezo.noTone();
      return piezo;
    };
    piezo.noTone = () => {
      if (host.obstacle()) return stopToggling.call(piezo);
      play(0);
      return piezo;
    };
  }
}
