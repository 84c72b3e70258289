import type { I2cDevice, I2cDirection } from '../../parts/twin.ts';
import type { ActiveFaults } from './active-faults.ts';

/** With no chip to pull it down, the data line reads as all ones. */
const IDLE_BYTE = 0xff;
/** A chip that is stuck has at most eight bits and an acknowledgement left to send. */
export const BUS_CLEAR_PULSES = 9;

/** SDA and SCL, and the chips on them. Both virtual boards are its master, and say when each step ends. */
export class I2cBus {
  readonly devices = new Map<number, I2cDevice>();
  /** A chip holds the clock low until this time, so the next step cannot begin sooner. */
  heldUntilMs = 0;
  private addressed?: I2cDevice;
  /** How many clock pulses each `stuck-i2c-bus` fault has had. */
  private readonly pulses = new WeakMap<object, number>();

  constructor(private readonly faults: ActiveFaults) {}

  /** Whether a chip holds SDA low, so that no transfer can start. */
  isStuck(): boolean {
    const fault = this.faults.find('stuck-i2c-bus');
    return fault !== undefined && (this.pulses.get(fault) ?? 0) < (fault.pulses ?? BUS_CLEAR_PULSES);
  }

  /** The master has pulsed SCL outside any transfer. */
  pulseClock(): void {
    const fault = this.faults.find('stuck-i2c-bus');
    if (fault) this.pulses.set(fault, (this.pulses.get(fault) ?? 0) + 1);
  }

  /** Sends an address. Returns whether a chip acknowledged it. */
  call(address: number, direction: I2cDirection, atMs: number): boolean {
    const device = this.devices.get(address);
    this.addressed = device?.acknowledges?.(atMs, direction) === false ? undefined : device;
    this.addressed?.begin?.(atMs, direction);
    this.noteHold();
    return this.addressed !== undefined;
  }

  write(byte: number, atMs: number): void {
    this.addressed?.write(byte, atMs);
    this.noteHold();
  }

  read(atMs: number): number {
    const byte = this.addressed?.read(atMs) ?? IDLE_BYTE;
    this.noteHold();
    return byte;
  }

  private noteHold(): void {
    this.heldUntilMs = this.addressed?.holdsClockUntilMs?.() ?? 0;
  }
}
