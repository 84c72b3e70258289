import { AVRClock, AVRWatchdog, clockConfig, watchdogConfig } from 'avr8js';
import type { EchoPulse } from '../../parts/twin.ts';
import type { Pin } from '../../rig/rig.ts';
import type { Program, ResetCause, Surroundings } from '../hardware/program.ts';
import { addAdc } from './adc.ts';
import { CLOCK_HERTZ, Core } from './core.ts';
import { PinReader } from './pin-reader.ts';
import { Pins } from './pins.ts';
import { addSelfProgramming } from './self-programming.ts';
import { addTimers } from './timers.ts';
import { addTwi } from './twi.ts';
import { Usart } from './usart.ts';

/** How far the chip may lag behind the clock, and so how late a listener may hear of a frame or a tone. */
const SLICE_MS = 1;
const INPUT_CAPTURE_PIN: Pin = 8;
/** The ADC's channels are the pins from this one on. The last two are a Nano's A6 and A7. */
const FIRST_ADC_PIN: Pin = 14;
const [SDA_PIN, SCL_PIN]: Pin[] = [18, 19];
/** The bits of MCUSR. */
const RESET_FLAGS: Record<ResetCause, number> = { external: 0x02, 'brown-out': 0x04, watchdog: 0x08 };

/**
 * Errors that a logic analyser would see, counted across all of a board's resets: WS2812 pulses that were out of the
 * datasheet's bounds, and bytes that the USART lost to an overrun.
 */
export interface ErrorCounts {
  pulseViolations: number;
  overrunBytes: number;
}

interface ChipStart {
  readonly atMs: number;
  readonly cause: ResetCause;
  /** Where the bootloader begins, if the chip starts in one. */
  readonly bootAddress?: number;
}

/** Runs the machine code in the board's flash on avr8js, with the rig's parts connected to the pins. */
export class EmulatedChip implements Program {
  readonly core: Core;
  private readonly pins: Pins;
  private readonly usart: Usart;
  private readonly readers: PinReader[] = [];
  /** Tells Timer1 of a change on its input capture pin. */
  private readonly capture: (high: boolean) => void;
  private captureLevel = false;

  constructor(
    private readonly surroundings: Surroundings,
    { atMs, cause, bootAddress }: ChipStart,
    private readonly errorCounts: ErrorCounts,
  ) {
    const { flash, incoming, wires } = surroundings;
    const core = new Core(flash.bytes, atMs);
    this.core = core;
    core.pc = (bootAddress ?? 0) / 2;
    core.data[watchdogConfig.MCUSR] = RESET_FLAGS[cause];
    core.onReset = () => surroundings.reset('watchdog', core.nowMs());
    new AVRWatchdog(core, watchdogConfig, new AVRClock(core, CLOCK_HERTZ, clockConfig));
    addSelfProgramming(core, flash, bootAddress ?? flash.bytes.length);
    this.usart = new Usart(core, {
      incoming,
      onSent: (byte, baudRate) => surroundings.send([byte], core.nowMs(), baudRate),
      onOverrun: () => errorCounts.overrunBytes++,
    });
    this.pins = new Pins(core, {
      onChange: (pin, driven, high) => {
        if (pin === SCL_PIN && driven && !high) wires.i2c.pulseClock();
        this.readerOf(pin).onChange(driven, high);
      },
      inputLevel: (pin, pulledUp) => this.inputLevel(pin, pulledUp),
    });
    this.capture = addTimers(core);
    addAdc(core, (channel) => wires.of(FIRST_ADC_PIN + channel).analogReading());
    addTwi(core, wires.i2c, () => this.pins.readInputs());
  }

  runTo(endMs: number): void {
    const { core } = this;
    const cycles = core.cyclesUntil(endMs);
    if (cycles <= 0) return;
    this.pins.readInputs();
    this.usart.watchLine();
    core.runTo(core.cycles + cycles);
  }

  wakeMs(): number {
    return (Math.floor(this.core.nowMs() / SLICE_MS + 0.5) + 1) * SLICE_MS;
  }

  stop(): void {
    this.core.stop();
  }

  private inputLevel(pin: Pin, pulledUp: boolean): boolean {
    const { wires } = this.surroundings;
    const nowMs = this.core.nowMs();
    if (pin === SDA_PIN ? wires.i2c.isStuck() : pin === SCL_PIN && nowMs < wires.i2c.heldUntilMs) return false;
    const high = wires.of(pin).isHigh(pulledUp, nowMs);
    if (pin === INPUT_CAPTURE_PIN && high !== this.captureLevel) {
      this.captureLevel = high;
      this.capture(high);
    }
    return high;
  }

  private readerOf(pin: Pin): PinReader {
    this.readers[pin] ??= new PinReader(this.core, this.surroundings.wires.of(pin), {
      isOnTimer: () => this.pins.isOnTimer(pin),
      onEcho: (pulse) => this.awaitEcho(pulse),
      onViolation: () => this.errorCounts.pulseViolations++,
    });
    return this.readers[pin];
  }

  /** Schedules a reading of the inputs at each edge of an echo. Otherwise they are read only once in each SLICE_MS. */
  private awaitEcho({ riseMs, fallMs }: EchoPulse): void {
    const { core } = this;
    for (const edgeMs of [riseMs, fallMs].filter(Number.isFinite)) {
      // One cycle more, since the count is rounded and the edge must have passed.
      core.addClockEvent(() => this.pins.readInputs(), core.cyclesUntil(edgeMs) + 1);
    }
  }
}
