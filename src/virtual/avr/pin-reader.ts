// Decodes the edges on one pin of the emulated chip into what the twins of the parts listen for: levels and PWM,
// pitches, WS2812 bytes and trigger pulses. The fast model gives the twins those same things directly.
import type { EchoPulse } from '../../parts/twin.ts';
import { FLOATING, HIGH, LOW, type Wire } from '../hardware/wires.ts';
import { CLOCK_HERTZ, type Core, CYCLES_PER_MICRO, CYCLES_PER_MS } from './core.ts';
import { FrequencyCounter } from './frequency-counter.ts';
import { Ws2812 } from './ws2812.ts';

/** The emulator moves a timer's pin between instructions, so an edge may be this late. */
const JITTER_CYCLES = 8;
/** A timer that has not moved its pin for this long is taken to have stopped, however slowly it was running. */
const LONGEST_PERIOD_CYCLES = 50 * CYCLES_PER_MS;
/** No pulse or gap within a WS2812 frame is longer. */
const LONGEST_PIXEL_CYCLES = 5 * CYCLES_PER_MICRO;

interface PinReaderEvents {
  /** Whether one of the chip's timers has taken the pin over. */
  isOnTimer(): boolean;
  onEcho(pulse: EchoPulse): void;
  /** A WS2812 pulse was out of the datasheet's bounds. */
  onViolation(): void;
}

export class PinReader {
  private high = false;
  private riseCycle = 0;
  private fallCycle = 0;
  /** The last pulse that was reported; undefined unless a timer made the last rise. */
  private wave?: { readonly highCycles: number; readonly periodCycles: number };
  private counter?: FrequencyCounter;
  private chain?: Ws2812;

  constructor(
    private readonly core: Core,
    private readonly wire: Wire,
    private readonly events: PinReaderEvents,
  ) {}

  /** `high` is whether the chip drives the pin high, so it is false for an input. */
  onChange(driven: boolean, high: boolean): void {
    const { core, wire } = this;
    const isEdge = high !== this.high;
    this.high = high;
    const isOnTimer = isEdge && driven && this.events.isOnTimer();
    const hadChain = wire.pixelListeners.length > 0;
    if (isOnTimer) this.measureWave();
    else if (!hadChain || !driven || wire.signal !== LOW) this.reportLevel(driven);
    // A frame's thousands of short pulses are of no use as levels, so on a chain's pin only a lasting high is reported.
    else if (high && core.cycles - this.fallCycle > LONGEST_PIXEL_CYCLES)
      core.addClockEvent(this.confirmHigh, LONGEST_PIXEL_CYCLES);
    if (!isEdge) return;
    if (wire.pixelListeners.length > 0) {
      this.chain ??= new Ws2812(core, { onLatch: (bytes) => wire.latch(bytes), onViolation: this.events.onViolation });
      // A listener may have plugged a chain in on hearing this very pulse end, and that chain must get the whole frame.
      if (!hadChain && !high) this.chain.onEdge(true, this.riseCycle);
      this.chain.onEdge(high, core.cycles);
    }
    this.noteEdge();
  }

  private readonly confirmHigh = (): void => {
    if (this.high && this.core.cycles - this.riseCycle >= LONGEST_PIXEL_CYCLES) this.reportLevel(true);
  };

  private noteEdge(): void {
    const { core, wire, high } = this;
    if (high) this.riseCycle = core.cycles;
    else this.fallCycle = core.cycles;
    if (wire.pitchListeners.length > 0) {
      this.counter ??= new FrequencyCounter(core, (hertz) => wire.setPitch(hertz));
      this.counter.onEdge(high);
    }
    const echo = high ? undefined : wire.trigger?.(core.nowMs(), (core.cycles - this.riseCycle) / CYCLES_PER_MICRO);
    if (echo) this.events.onEcho(echo);
  }

  /** A pulse is reported when the next one rises, since only then is its period known. */
  private measureWave(): void {
    const { core, wave } = this;
    if (this.high && !wave) this.wave = { highCycles: 0, periodCycles: LONGEST_PERIOD_CYCLES };
    else if (this.high && wave) {
      const [highCycles, periodCycles] = [this.fallCycle - this.riseCycle, core.cycles - this.riseCycle];
      if (
        Math.max(Math.abs(highCycles - wave.highCycles), Math.abs(periodCycles - wave.periodCycles)) > JITTER_CYCLES
      ) {
        this.wave = { highCycles, periodCycles };
        const signal = { driven: true, duty: highCycles / periodCycles, hertz: CLOCK_HERTZ / periodCycles };
        this.wire.setSignal(signal, core.nowMs());
      }
    }
    const quietCycles = Math.min(3 * (this.wave?.periodCycles ?? LONGEST_PERIOD_CYCLES), LONGEST_PERIOD_CYCLES);
    core.addClockEvent(this.endWave, quietCycles);
  }

  private readonly endWave = (): void => this.reportLevel(true);

  private reportLevel(driven: boolean): void {
    this.wave = undefined;
    this.core.clearClockEvent(this.endWave);
    this.wire.setSignal(driven ? (this.high ? HIGH : LOW) : FLOATING, this.core.nowMs());
  }
}
