import { FIRMWARE_NAME, isSysex, PIN_MODE, SYSEX, SYSTEM_RESET } from '../../protocol/firmata.ts';
import type { RefusalReason } from '../../protocol/refusals.ts';
import {
  CONTINUOUS_READ_BYTES,
  type SessionMemory,
  sessionMemory,
  TIMER1_PINS,
  TIMER2_PINS,
} from '../../protocol/setup.ts';
import { UNO } from '../../rig/profiles/uno.ts';
import type { Pin } from '../../rig/rig.ts';
import { Capabilities } from './capabilities.ts';
import { I2c } from './i2c.ts';
import type { Buffering, ModelledChip } from './modelled-chip.ts';
import { NodePixel } from './node-pixel.ts';
import { Outbox } from './outbox.ts';
import { PinTable } from './pin-table.ts';
import { echoPinOf, PingQueue } from './ping-queue.ts';
import { PlainFirmata } from './plain-firmata.ts';
import { Ranger } from './ranger.ts';
import { MAX_STRIPS, Strips } from './strips.ts';
import { ToneOutput } from './tone.ts';

/**
 * The model of our own firmware, apart from its sessions, which are in session.ts. It holds the firmware's modules, and
 * the rules by which they share the chip's timers and RAM.
 * As the real firmware does, it reports an Uno's pins on any board.
 */
export class PixelrigSketch {
  readonly pins: PinTable;
  readonly outbox: Outbox;
  readonly i2c: I2c;
  readonly firmata: PlainFirmata;
  /** node-pixel's strips. */
  readonly strips: Strips;
  /** A session's own LEDs. */
  readonly matrix: Strips;
  readonly ranger: Ranger;
  readonly tone: ToneOutput;
  /** How a session of protocol 2 has shared out the RAM; undefined outside one. */
  memory?: SessionMemory;
  /** From the first ping or servo until a reset, Timer1 keeps the time and so has no PWM. */
  private timer1KeepsTime = false;
  private readonly nodePixel: NodePixel;
  private readonly pings: PingQueue;

  constructor(
    readonly chip: ModelledChip,
    /** The first release has no servos, no I²C and no protocol 2, and refuses things in silence. */
    readonly isFirstRelease: boolean,
  ) {
    const pins = new PinTable(chip, new Capabilities(isFirstRelease ? 'pixelrig-1' : 'pixelrig', UNO));
    const outbox = new Outbox(chip);
    this.pins = pins;
    this.outbox = outbox;
    this.i2c = new I2c(chip, pins, {
      send: (report) => outbox.send(report),
      refuse: (reason, address) => outbox.refuse(reason, address),
      longestRead: () => (this.memory ?? sessionMemory(0)).longestI2cRead,
      hasMemory: () => this.spareBytes() - this.strips.memoryBytes() >= CONTINUOUS_READ_BYTES,
    });
    this.firmata = new PlainFirmata({
      chip,
      pins,
      outbox,
      name: FIRMWARE_NAME,
      ...(!isFirstRelease && { i2c: this.i2c }),
    });
    this.strips = new Strips(chip, pins);
    this.matrix = new Strips(chip, pins);
    this.nodePixel = new NodePixel(this.strips, true);
    this.ranger = new Ranger(chip, pins);
    this.pings = new PingQueue(chip, this.ranger, outbox);
    this.tone = new ToneOutput(chip, pins);
    if (isFirstRelease) return;
    pins.claimTimer = (pin, mode) => this.claimTimer(pin, mode);
    // Plain Firmata ignores other modes in silence, as scripts for other Firmatas expect.
    pins.onRefusal = (reason, pin, mode) => (this.memory || mode === PIN_MODE.servo) && outbox.refuse(reason, pin);
    this.nodePixel.takesRuns = true;
    this.nodePixel.accepts = (strips) => !this.memory || this.acceptsStrips(strips);
  }

  /** Carries out one Firmata message, whether it came bare or inside a transfer. */
  execute(message: Uint8Array, buffering: Buffering = this.memory ? 'usart' : 'buffered'): void {
    if (isSysex(message, SYSEX.nodePixel)) this.nodePixel.execute(message.subarray(2, -1), buffering);
    else if (message[0] === SYSTEM_RESET) this.reset();
    else if (isSysex(message, SYSEX.pingRead)) this.ping(message[2]);
    else this.firmata.execute(message);
  }

  /** Firmata's system reset. It leaves alone the parts that a session of protocol 2 drives. */
  reset(): void {
    if (!this.ranger.isRanging) this.pings.reset();
    this.strips.forget();
    this.firmata.reset();
    if (!this.ranger.isRanging) this.timer1KeepsTime = false;
  }

  /** Stops the tone and the pings, and gives the pins of a session's parts back to Firmata. */
  releaseParts(): void {
    this.tone.detach();
    this.pings.reset();
    this.pins.unreserve();
  }

  private ping(pin: Pin): void {
    if (!this.pins.capabilities.isDigital(pin)) return;
    const refusal = this.memory && this.pingRefusal(pin);
    if (refusal) this.outbox.refuse(refusal, pin);
    else {
      this.timer1KeepsTime = true;
      this.pings.add(pin);
    }
  }

  private pingRefusal(pin: Pin): RefusalReason | undefined {
    if (this.pins.reserved.has(pin) || this.pins.reserved.has(echoPinOf(pin))) return 'pinInUse';
    return this.ranger.isRanging || this.timer1Drives(PIN_MODE.pwm) ? 'timerInUse' : undefined;
  }

  private timer1Drives(mode: number, exceptPin?: Pin): boolean {
    return TIMER1_PINS.some((pin) => pin !== exceptPin && this.pins.modes[pin] === mode);
  }

  /** Returns false if the mode needs a timer that is doing something else. */
  private claimTimer(pin: Pin, mode: number): boolean {
    const keepsTime = this.timer1KeepsTime || this.ranger.isRanging;
    if (mode === PIN_MODE.servo) {
      this.timer1KeepsTime = keepsTime || !this.timer1Drives(PIN_MODE.pwm, pin);
      return this.timer1KeepsTime;
    }
    if (mode !== PIN_MODE.pwm) return true;
    return TIMER1_PINS.includes(pin) ? !keepsTime : !(TIMER2_PINS.includes(pin) && this.tone.usesTimer);
  }

  /** What the continuous I²C reads have left of the RAM that they share with the strips. */
  private spareBytes(): number {
    return (this.memory?.spareBytes ?? Number.POSITIVE_INFINITY) - CONTINUOUS_READ_BYTES * this.i2c.continuousCount;
  }

  private acceptsStrips(strips: readonly { pin: Pin; memoryBytes: number }[]): boolean {
    let spareBytes = this.spareBytes();
    for (const [index, { pin, memoryBytes }] of strips.entries()) {
      spareBytes -= memoryBytes;
      let reason: RefusalReason | undefined = spareBytes < 0 || index === MAX_STRIPS ? 'noMemory' : undefined;
      if (!this.pins.capabilities.isDigital(pin)) reason = 'noSuchMode';
      if (this.pins.reserved.has(pin)) reason = 'pinInUse';
      if (!reason) continue;
      this.outbox.refuse(reason, pin);
      return false;
    }
    return true;
  }
}
