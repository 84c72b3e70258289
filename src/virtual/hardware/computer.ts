import type { Clock } from '../../core/time.ts';
import type { Port, PortInfo, Ports } from '../../protocol/port.ts';
import type { BoardProfile } from '../../rig/profiles/profile.ts';
import type { ActiveFaults } from './active-faults.ts';
import type { UsbSocket } from './usb-socket.ts';
import { type PortBackend, VirtualPort } from './virtual-port.ts';

const ARDUINO = { vendorId: '2341', manufacturer: 'Arduino (www.arduino.cc)' };
const UNO_R3 = { ...ARDUINO, productId: '0043', serialNumber: 'VIRTUAL0001' };
const UNO_R4 = { ...UNO_R3, productId: '0069' };
const CH340 = { vendorId: '1a86', productId: '7523' };
/** A Windows instance id names the hub, and then the socket on it. */
const HUB_INSTANCE_ID = '5&2D4F5A1B&0';
const OTHER_PORTS: readonly PortInfo[] = [
  { path: 'COM1', manufacturer: '(Standard port types)' },
  { path: '/dev/ttyS0' },
  { path: '/dev/tty.Bluetooth-Incoming-Port' },
];

/** The computer that a virtual board is plugged into. Its errors are worded as serialport's are on Linux. */
export class Computer implements Ports {
  private readonly openOtherPorts = new Set<string>();

  constructor(
    readonly clock: Clock,
    private readonly faults: ActiveFaults,
    private readonly socket: UsbSocket,
    private readonly profile: BoardProfile,
  ) {}

  async list(): Promise<PortInfo[]> {
    if (this.faults.find('no-udevadm')) throw Object.assign(new Error('spawn udevadm ENOENT'), { code: 'ENOENT' });
    const { path } = this.socket;
    return [...this.otherPorts(), ...(path === undefined ? [] : [{ path, ...this.boardIds() }])];
  }

  async open(path: string): Promise<Port> {
    const isBoard = path === this.socket.path;
    const cannotOpen = (why: string): string => `Error: ${why}, cannot open ${path}`;
    if (!isBoard && !this.otherPorts().some((port) => port.path === path)) {
      throw new Error(cannotOpen('No such file or directory'));
    }
    if (isBoard ? this.socket.isOpen : this.openOtherPorts.has(path)) {
      throw new Error('Error Resource temporarily unavailable Cannot lock port');
    }
    if (!isBoard) return new VirtualPort(path, this.clock, this.openOtherPort(path));
    const [forbidden, busy] = [this.faults.find('forbidden'), this.faults.find('busy')];
    if (forbidden) throw new Error(forbidden.text ?? cannotOpen('Permission denied'));
    if (busy) throw new Error(busy.text ?? cannotOpen('Device or resource busy'));
    return this.socket.open(path);
  }

  private boardIds(): Omit<PortInfo, 'path'> {
    const bridge = this.faults.find('bridge-chip');
    const [vendorId, productId] = this.profile.usbIds.at(0)?.split(':') ?? [];
    if (!bridge && this.faults.find('uno-r4')) return UNO_R4;
    // A board with no USB id of its own has a bridge chip, as a clone does.
    if (!bridge && vendorId) return { ...UNO_R3, vendorId, productId };
    const ids = { vendorId: bridge?.vendorId ?? CH340.vendorId, productId: bridge?.productId ?? CH340.productId };
    if (!this.faults.find('windows')) return ids;
    return {
      vendorId: ids.vendorId.toUpperCase(),
      productId: ids.productId.toUpperCase(),
      serialNumber: `${HUB_INSTANCE_ID}&${this.socket.socketIndex + 1}`,
    };
  }

  /** The ports that are not our board's. */
  private otherPorts(): PortInfo[] {
    const unos = this.faults
      .all('two-unos')
      .map(({ path = '/dev/ttyACM9' }, index) => ({ ...UNO_R3, path, serialNumber: `OTHER000${index + 1}` }));
    return [...(this.faults.find('other-ports') ? OTHER_PORTS : []), ...unos];
  }

  private openOtherPort(path: string): PortBackend {
    this.openOtherPorts.add(path);
    const ignore = (): void => {};
    const release = (): void => void this.openOtherPorts.delete(path);
    return { write: ignore, backlog: () => 0, setBaudRate: ignore, reset: ignore, release };
  }
}
