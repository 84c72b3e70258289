import { FIRMWARE_NAME, isSysex, joinSeptets, PIN_MODE, SYSEX, SYSTEM_RESET } from '../../protocol/firmata.ts';
import type { RefusalReason } from '../../protocol/refusals.ts';
import {
  CONTINUOUS_READ_BYTES,
  SERVO_TABLE_BYTES,
  type SessionMemory,
  sessionMemory,
  stripBytes,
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
import { PingQueue } from './ping-queue.ts';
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
  readonly pings: PingQueue;
  readonly tone: ToneOutput;
  /** How a session of protocol 2 has shared out the RAM; undefined outside one. */
  memory?: SessionMemory;
  /** From the first ping or servo until a reset, Timer1 keeps the time and so has no PWM. */
  private timer1KeepsTime = false;
  /** From the first servo that is not on D9 or D10 until a reset, the servos' table takes RAM. */
  private sequencesServos = false;
  private readonly nodePixel: NodePixel;

  constructor(
    readonly chip: ModelledChip,
    /** The first release has no servos, no I²C and no protocol 2, and refuses things in silence. */
    readonly isFirstRelease: boolean,
  ) {
    const pins = new PinTable(chip, new Capabilities(isFirstRelease ? 'pixelrig-1' : 'pixelrig', UNO));
    const outbox = new Outbox(chip);
    this.pins = pins;
    this.outbox = outbox;
    this.i2c = new I2c(chip, pins, outbox, {
      isStock: false,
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
    this.pings = new PingQueue(chip, pins, this.ranger, outbox);
    this.tone = new ToneOutput(chip, pins);
    if (isFirstRelease) return;
    pins.claim = (pin, mode) => (mode === PIN_MODE.servo ? this.claimServo(pin) : this.pwmRefusal(pin, mode));
    // Plain Firmata ignores other modes in silence, as scripts for other Firmatas expect.
    pins.onRefusal = (reason, pin, mode) => (this.memory || mode === PIN_MODE.servo) && outbox.refuse(reason, pin);
    pins.hasTimer = (pin) => !(TIMER1_PINS.includes(pin) && this.keepsTime);
    this.nodePixel.takesRuns = true;
    this.nodePixel.accepts = (strips) => !this.memory || this.acceptsStrips(strips);
  }

  /** Carries out one Firmata message, whether it came bare or inside a transfer. */
  execute(message: Uint8Array, buffering: Buffering = this.memory ? 'usart' : 'buffered'): void {
    if (isSysex(message, SYSEX.nodePixel)) this.nodePixel.execute(message, buffering);
    else if (message[0] === SYSTEM_RESET) this.reset();
    else if (isSysex(message, SYSEX.pingRead)) this.ping(message[2]);
    else if (isSysex(message, SYSEX.note) && this.memory) this.playNote(message.subarray(2, -1));
    else if (isSysex(message, SYSEX.shiftOut) && !this.isFirstRelease) this.shiftOut(message.subarray(2, -1));
    else this.firmata.execute(message);
  }

  /** Firmata's system reset. It leaves alone the parts that a session of protocol 2 drives. */
  reset(): void {
    this.pings.reset();
    this.tone.endNote();
    this.sequencesServos = false;
    this.strips.forget();
    this.firmata.reset();
    if (!this.ranger.isRanging) this.timer1KeepsTime = false;
  }

  /** Stops the tone and the pings, and gives the pins of a session's parts back to Firmata. */
  releaseParts(): void {
    this.tone.detach();
    this.pings.reset();
    this.ranger.stop();
    this.pins.unreserve();
  }

  private playNote(data: Uint8Array): void {
    const [pin] = data;
    if (data.length < 5 || this.tone.playNote(pin, joinSeptets(data, 1), joinSeptets(data, 3))) return;
    this.outbox.refuse('timerInUse', pin);
  }

  private shiftOut(data: Uint8Array): void {
    const bytes = Array.from({ length: (data.length - 2) >> 1 }, (_, index) => joinSeptets(data, 2 + 2 * index));
    this.pins.shiftOut(data[0], data[1], bytes);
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
    if (this.pins.reserved.has(pin)) return 'pinInUse';
    return this.dimsOnTimer1() ? 'timerInUse' : undefined;
  }

  private dimsOnTimer1(exceptPin?: Pin): boolean {
    return !this.keepsTime && TIMER1_PINS.some((pin) => pin !== exceptPin && this.pins.isDimmed(pin));
  }

  private get keepsTime(): boolean {
    return this.timer1KeepsTime || this.ranger.isRanging;
  }

  private claimServo(pin: Pin): RefusalReason | undefined {
    const isOnTimer = TIMER1_PINS.includes(pin);
    if (!isOnTimer && this.matrix.bytes.length > 0) return 'noSuchMode';
    if (this.dimsOnTimer1(pin)) return 'timerInUse';
    const needsTable = !isOnTimer && !this.sequencesServos;
    if (needsTable && this.spareBytes() - this.strips.memoryBytes() < SERVO_TABLE_BYTES) return 'noMemory';
    this.sequencesServos ||= needsTable;
    this.timer1KeepsTime = true;
    return undefined;
  }

  private pwmRefusal(pin: Pin, mode: number): RefusalReason | undefined {
    const isTaken = TIMER1_PINS.includes(pin)
      ? this.keepsTime && this.outbox.isQueued
      : TIMER2_PINS.includes(pin) && this.tone.usesTimer;
    return mode === PIN_MODE.pwm && isTaken ? 'timerInUse' : undefined;
  }

  /** What the continuous I²C reads and the servos have left of the RAM that they share with the strips. */
  private spareBytes(): number {
    const takenBytes =
      CONTINUOUS_READ_BYTES * this.i2c.continuousCount + (this.sequencesServos ? SERVO_TABLE_BYTES : 0);
    return (this.memory?.spareBytes ?? Number.POSITIVE_INFINITY) - takenBytes;
  }

  private acceptsStrips(strips: readonly { pin: Pin; ledCount: number }[]): boolean {
    let spareBytes = this.spareBytes();
    for (const [index, { pin, ledCount }] of strips.entries()) {
      spareBytes -= stripBytes(ledCount);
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
