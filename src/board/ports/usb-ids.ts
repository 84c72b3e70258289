import type { PortInfo } from '../../protocol/port.ts';
import { OTHER_BOARDS, type OtherBoard } from '../../rig/profiles/firmata.ts';
import type { BoardProfile } from '../../rig/profiles/profile.ts';
import { PROFILES } from '../../rig/profiles/profiles.ts';

/**
 * A `board` has a USB id of its own, which a board profile lists. A `bridge` is a USB serial chip: a clone has one, and
 * so has a 3D printer. An `other` board is an Arduino that cannot run our firmware, but can run a Firmata.
 */
type DeviceKind = 'board' | 'bridge' | 'other';

export interface UsbDevice {
  readonly kind: DeviceKind;
  readonly name: string;
  /** Set only if `kind` is `board`. */
  readonly profile?: BoardProfile;
  /** Set only if `kind` is `other`. */
  readonly otherBoard?: OtherBoard;
}

const DEVICES: readonly (UsbDevice & { readonly ids: readonly string[] })[] = [
  ...PROFILES.map((profile) => ({ kind: 'board' as const, name: profile.name, ids: profile.usbIds, profile })),
  ...OTHER_BOARDS.map((otherBoard) => ({
    kind: 'other' as const,
    name: otherBoard.name,
    ids: otherBoard.usbIds,
    otherBoard,
  })),
  { kind: 'bridge', name: 'CH340', ids: ['1a86:7523'] },
  { kind: 'bridge', name: 'CH9102', ids: ['1a86:55d4'] },
  { kind: 'bridge', name: 'FT232', ids: ['0403:6001'] },
  { kind: 'bridge', name: 'CP210x', ids: ['10c4:ea60'] },
  { kind: 'bridge', name: 'PL2303', ids: ['067b:2303'] },
];

/**
 * A port's `vendor:product`. Undefined for a port that is not on USB, such as COM1, Bluetooth or a pty. Systems differ
 * in letter case.
 */
export function usbId({ vendorId, productId }: PortInfo): string | undefined {
  return vendorId && productId ? `${vendorId}:${productId}`.toLowerCase() : undefined;
}

/** What kind of device is on a port, going by its USB id. Undefined for one that cannot be the rig's board. */
export function recognise(port: PortInfo): UsbDevice | undefined {
  const id = usbId(port);
  return DEVICES.find(({ ids }) => id !== undefined && ids.includes(id));
}

/**
 * The number that stays with a device wherever it is plugged in. For a chip that has none, such as a CH340, Windows
 * lists an id of the USB socket in its place, such as `5&2D4F5A1B&0&2`.
 */
export function ownSerialNumber({ serialNumber }: PortInfo): string | undefined {
  return serialNumber && !serialNumber.includes('&') ? serialNumber : undefined;
}

/**
 * The key under which the user's answer to "Is this your rig?" is stored. For a chip with no serial number the answer
 * belongs to the port or the socket, since the same kind of chip elsewhere may be another device.
 */
export function portKey(port: PortInfo): string {
  return `${usbId(port)} ${port.serialNumber || port.path}`;
}

/** The serial number that a `portKey` holds, if it holds one. */
export function serialNumberIn(key: string): string | undefined {
  const tail = key.slice(key.indexOf(' ') + 1);
  return /^(\/|COM\d+$)/.test(tail) ? undefined : tail;
}
