import type { Clock } from '../../core/time.ts';
import { isSysex, SYSEX } from '../../protocol/firmata.ts';
import { type Port, START_BAUD_RATE } from '../../protocol/port.ts';
import { decodeRequest } from '../../protocol/requests.ts';
import { wireMs } from '../../protocol/timing.ts';
import { decodeTransfer } from '../../protocol/transfer.ts';
import type { UnplugMoment } from '../faults.ts';
import type { ActiveFaults, FaultOf } from './active-faults.ts';
import { type Cable, SAFE_BAUD_RATE, TO_BOARD_MS } from './cable.ts';
import type { Chip } from './chip.ts';
import { VirtualPort } from './virtual-port.ts';

const LINUX_PATH = '/dev/ttyACM0';
const FIRST_COM_NUMBER = 3;
/** Two stick samples and a button's, the end of a sysex message, noise, and the start of another. */
const JUNK = [
  0xe0, 0x7f, 0x07, 0xe1, 0x00, 0x00, 0x90, 0x00, 0x00, 0x12, 0x34, 0xf7, 0x00, 0xfe, 0x80, 0xf0, 0x0c, 0x41,
];
const NODE_PIXEL_CONFIG = 0x01;

function startsFrame(bytes: Uint8Array): boolean {
  if (isSysex(bytes, SYSEX.nodePixel)) return bytes[2] !== NODE_PIXEL_CONFIG;
  return decodeRequest(bytes)?.type === 'frame' || decodeTransfer(bytes)?.frame !== undefined;
}

/**
 * The computer's USB socket that the board is in. It handles unplugging and plugging in, and opens the board's port.
 */
export class UsbSocket {
  /** Which of the computer's USB sockets the board is in, from 0. */
  socketIndex = 0;
  private givenName?: string;
  private port?: VirtualPort;
  private baudRate = START_BAUD_RATE;
  /** The faults that have pulled the cable and are not yet mended. */
  private readonly pulledBy = new Set<FaultOf<'unplug'>>();
  private readonly unansweredOpens = new WeakMap<FaultOf<'unanswered-handshake'>, number>();
  /** True while the `unanswered-handshake` fault stops all bytes, in both directions. */
  private mute = false;
  private heardSinceOpen = false;

  constructor(
    private readonly clock: Clock,
    private readonly faults: ActiveFaults,
    private readonly cable: Cable,
    private readonly chip: Chip,
  ) {}

  /** Undefined while the board is unplugged. */
  get path(): string | undefined {
    if (this.pulledBy.size > 0) return undefined;
    if (this.givenName !== undefined || !this.faults.find('windows')) return this.givenName ?? LINUX_PATH;
    // Windows knows a chip again by its serial number. One that has none gets a COM number for each socket.
    return `COM${FIRST_COM_NUMBER + (this.faults.find('bridge-chip') ? this.socketIndex : 0)}`;
  }

  get isOpen(): boolean {
    return this.port !== undefined;
  }

  open(path: string): Port {
    const port = new VirtualPort(path, this.clock, {
      write: (bytes) => this.chip.touch(() => this.write(bytes)),
      backlog: () => this.chip.touch(() => this.cable.incoming.backlog),
      setBaudRate: (baudRate) => this.setBaudRate(baudRate),
      reset: () => this.chip.pulseDtr(),
      release: () => this.chip.touch(() => this.release()),
    });
    this.port = port;
    this.mute = this.spendUnansweredOpen();
    this.heardSinceOpen = false;
    this.chip.pulseDtr();
    this.connect(START_BAUD_RATE);
    const junk = this.faults.find('junk-before-version');
    if (junk) this.cable.hold(junk.bytes ?? JUNK, this.clock.now());
    return port;
  }

  unplug(fault: FaultOf<'unplug'>): void {
    this.faults.remove(fault);
    this.pulledBy.add(fault);
    this.port?.stream.destroy();
    this.chip.powerOff();
  }

  plugBackIn(fault: FaultOf<'unplug'>): void {
    if (!this.pulledBy.delete(fault)) return;
    this.givenName = fault.returnsAs ?? this.givenName;
    if (fault.otherSocket) this.socketIndex++;
  }

  private release(): void {
    this.port = undefined;
    this.cable.connect(undefined);
  }

  private connect(baudRate: number): void {
    this.baudRate = baudRate;
    this.cable.connect(this.mute ? undefined : { baudRate, receive: (bytes) => this.receive(bytes) });
  }

  private setBaudRate(baudRate: number): void {
    const refused = this.faults.find('baud-refused');
    if (refused && baudRate > (refused.above ?? SAFE_BAUD_RATE)) {
      throw new Error(`Error: Invalid argument setting custom baud rate of ${baudRate}`);
    }
    this.chip.touch(() => this.connect(baudRate));
  }

  private write(bytes: Uint8Array): void {
    this.cable.toBoard(bytes);
    if (this.faults.none || !this.unplugAt('mid-frame') || !startsFrame(bytes)) return;
    this.unplugAfter(TO_BOARD_MS + wireMs(bytes.length / 2, this.baudRate || START_BAUD_RATE), 'mid-frame');
  }

  private receive(bytes: Buffer): void {
    if (!this.heardSinceOpen) this.unplugAfter(0, 'mid-handshake');
    this.heardSinceOpen = true;
    this.port?.stream.push(bytes);
  }

  private unplugAt(moment: UnplugMoment): FaultOf<'unplug'> | undefined {
    return this.faults.all('unplug').find((fault) => fault.when === moment);
  }

  private unplugAfter(delayMs: number, moment: UnplugMoment): void {
    this.clock.after(delayMs, () => {
      const fault = this.unplugAt(moment);
      if (fault) this.chip.touch(() => this.unplug(fault));
    });
  }

  private spendUnansweredOpen(): boolean {
    const fault = this.faults.find('unanswered-handshake');
    if (!fault) return false;
    const opens = (this.unansweredOpens.get(fault) ?? 0) + 1;
    this.unansweredOpens.set(fault, opens);
    if (opens >= (fault.opens ?? 1)) this.faults.remove(fault);
    return true;
  }
}
