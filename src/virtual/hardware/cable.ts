import type { Clock } from '../../core/time.ts';
import { wireMs } from '../../protocol/timing.ts';
import type { WireDirection } from '../faults.ts';
import type { ActiveFaults, FaultOf } from './active-faults.ts';
import { Alarm } from './alarm.ts';
import { Noise, ratesMatch, SerialLine } from './serial-line.ts';

// USB works in frames of 1 ms, and the Uno's USB bridge holds bytes for the host for about 4 ms. So every request and
// its reply take 5 ms longer than their bytes do on the serial line.
export const TO_BOARD_MS = 1;
const TO_HOST_MS = 4;
/** Bytes that leave the chip this close together reach the host together. */
const PACKET_MS = 0.2;
/** The default limit of the baud rate faults: rates up to this one still work. */
export const SAFE_BAUD_RATE = 115_200;
const NOISY_SHARE = 0.03;
const GENUINE_BRIDGE_BYTES_PER_SECOND = 63_000;

interface Packet {
  bytes: Buffer;
  readonly openedMs: number;
  dueMs: number;
}

type ByteFault = FaultOf<'drop-byte' | 'flip-byte'>;

/** The host's end of an open port. */
interface HostEnd {
  readonly baudRate: number;
  receive(bytes: Buffer): void;
}

/** The USB cable and the bridge chip: their delays, and what a wrong baud rate or a fault does to the bytes. */
export class Cable {
  private readonly noise = new Noise();
  readonly incoming = new SerialLine(this.noise);
  /** Bytes that the chip sent while others were coming in, which is when real bridges corrupt them. */
  overlappedBytes = 0;
  private host?: HostEnd;
  private packets: Packet[] = [];
  /** When the bridge will have passed on all that the chip has sent. */
  private forwardedMs = 0;
  private readonly alarm: Alarm;
  /** How many bytes have gone past since each fault was injected. */
  private readonly passed = new WeakMap<ByteFault, number>();

  constructor(
    private readonly clock: Clock,
    private readonly faults: ActiveFaults,
  ) {
    this.alarm = new Alarm(clock, () => this.deliver());
  }

  /**
   * Attaches the host's end. Bytes in flight are lost, as they are when a port is opened, closed or given a new rate.
   */
  connect(host: HostEnd | undefined): void {
    this.host = host;
    this.packets = [];
    this.forwardedMs = 0;
    this.incoming.clear();
    this.alarm.set(Number.POSITIVE_INFINITY);
  }

  toBoard(written: Uint8Array): void {
    if (!this.host) return;
    const bytes = new Uint8Array(this.damage(written, 'to-board', this.host.baudRate));
    this.incoming.add(bytes, this.clock.now() + TO_BOARD_MS, this.host.baudRate, this.bridgeByteMs());
  }

  toHost(sent: ArrayLike<number>, endMs: number, chipRate: number): void {
    if (!this.host) return;
    const startMs = endMs - wireMs(sent.length, chipRate);
    this.forwardedMs = Math.max(endMs, Math.max(startMs, this.forwardedMs) + sent.length * this.bridgeByteMs());
    if (this.incoming.isBusy(startMs, endMs)) this.overlappedBytes += sent.length;
    const hostRate = this.host.baudRate;
    const heard = ratesMatch(hostRate, chipRate)
      ? sent
      : Array.from(sent).flatMap((byte) => this.noise.mishear(byte, chipRate, hostRate) ?? []);
    this.hold(this.damage(heard, 'to-host', hostRate), this.forwardedMs);
  }

  /** Puts bytes into the bridge's buffer for the host. */
  hold(bytes: ArrayLike<number>, sinceMs: number): void {
    if (bytes.length === 0) return;
    const copy = Buffer.allocUnsafe(bytes.length);
    copy.set(bytes);
    const packet = this.packets.at(-1);
    if (packet && sinceMs <= packet.openedMs + PACKET_MS) {
      packet.bytes = Buffer.concat([packet.bytes, copy]);
      packet.dueMs = Math.max(packet.dueMs, sinceMs + TO_HOST_MS);
    } else {
      this.packets.push({ bytes: copy, openedMs: sinceMs, dueMs: sinceMs + TO_HOST_MS });
    }
    this.alarm.set(this.packets[0].dueMs);
  }

  /** The least time that the bridge takes over a byte, whatever the baud rate. */
  private bridgeByteMs(): number {
    const slow = this.faults.find('slow-bridge');
    return slow ? 1000 / (slow.bytesPerSecond ?? GENUINE_BRIDGE_BYTES_PER_SECOND) : 0;
  }

  private deliver(): void {
    const packet = this.packets.shift();
    this.alarm.set(this.packets[0]?.dueMs ?? Number.POSITIVE_INFINITY);
    if (packet) this.host?.receive(packet.bytes);
  }

  private damage(bytes: ArrayLike<number>, direction: WireDirection, hostRate: number): ArrayLike<number> {
    if (this.faults.none) return bytes;
    const share = this.corruptedShare(direction, hostRate);
    const result: (number | undefined)[] = Array.from(bytes, (byte) =>
      share > 0 && this.noise.chance(share) ? this.noise.corrupt(byte) : byte,
    );
    for (const fault of [...this.faults.all('flip-byte'), ...this.faults.all('drop-byte')]) {
      if (fault.direction === direction) this.strike(fault, result);
    }
    return result.filter((byte) => byte !== undefined);
  }

  private corruptedShare(direction: WireDirection, hostRate: number): number {
    const garbled = this.faults.find('baud-garbled');
    if (garbled && hostRate > (garbled.above ?? SAFE_BAUD_RATE)) return garbled.share ?? 1;
    const noisy = this.faults.all('noisy-line').findLast((fault) => (fault.direction ?? direction) === direction);
    return noisy ? (noisy.share ?? NOISY_SHARE) : 0;
  }

  private strike(fault: ByteFault, bytes: (number | undefined)[]): void {
    const passed = this.passed.get(fault) ?? 0;
    const place = fault.index - passed;
    this.passed.set(fault, passed + bytes.length);
    if (place >= bytes.length) return;
    const byte = bytes[place];
    bytes[place] = fault.type === 'flip-byte' && byte !== undefined ? byte ^ (fault.mask ?? 0x01) : undefined;
    this.faults.remove(fault);
  }
}
