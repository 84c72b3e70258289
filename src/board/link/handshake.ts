// The handshake: it identifies the firmware, agrees on a protocol version and a baud rate, and starts a session. If the
// session does not start at one rate, the handshake is repeated at the next rate down.

import { printable } from '../../core/text.ts';
import type { PartDriver, PartHost } from '../../parts/driver.ts';
import { fitRig } from '../../parts/fit.ts';
import { partsIn } from '../../parts/kinds.ts';
import {
  type Capabilities,
  FEATURES,
  NODE_PIXEL_FIRMATA,
  PLAIN_FIRMATA,
  PROTOCOLS,
} from '../../protocol/capabilities.ts';
import { FIRMWARE_NAME, PIN_MODE, SYSEX } from '../../protocol/firmata.ts';
import { START_BAUD_RATE } from '../../protocol/port.ts';
import { encodeRequest, NO_PIN } from '../../protocol/requests.ts';
import type { SessionSetup } from '../../protocol/setup.ts';
import { UNKNOWN_BOARD } from '../../rig/profiles/firmata.ts';
import { profileOf } from '../../rig/profiles/profiles.ts';
import { MAX_NODE_PIXEL_LEDS, type Rig } from '../../rig/rig.ts';
import type { Firmware, LinkInfo, LinkOptions, LostLink } from '../link.ts';
import { type BoardIdentity, modesOfPins, pinoutOf } from '../pins/board-identity.ts';
import type { RigPins } from '../pins/rig-pins.ts';
import type { FirmwareClient, HandshakeResult, MatrixDriver } from './firmware-client.ts';
import { FirmwareError } from './firmware-error.ts';
import { identify } from './identify.ts';
import { createFirmataDriver, createPackedDriver } from './matrix-drivers.ts';
import { openNodePixelWriter } from './node-pixel-writer.ts';
import { PlainFirmataClient } from './plain-firmata.ts';
import { Protocol1Client } from './protocol-1.ts';
import { Protocol2Client } from './protocol-2.ts';
import { ProtocolClient } from './protocol-client.ts';
import type { Transport } from './transport.ts';
import { checkFit } from './unfit-rig.ts';

/** Enough attempts to try every baud rate, with a few to spare for chance errors. */
const MAX_ATTEMPTS = 9;

const NO_PARTS: Omit<SessionSetup, 'baudRate'> = {
  matrixPin: NO_PIN,
  ledCount: 0,
  bytesPerLed: 3,
  triggerPin: NO_PIN,
  echoPin: NO_PIN,
  pingMs: 0,
  buzzerPin: NO_PIN,
  activeBuzzer: false,
  buzzerActiveLow: false,
};

const SILENT_BUZZER =
  'This earlier firmware cannot play a passive buzzer that sounds on a low pin, so it stays silent until `pixelrig flash`.';

function sessionSetupOf(rig: Rig, baudRate: number): SessionSetup {
  return Object.assign({ ...NO_PARTS, baudRate }, ...partsIn(rig).map(({ kind }) => kind.driver.session?.(rig)));
}

function displayOpenerOf(rig: Rig): PartDriver['openDisplay'] {
  return partsIn(rig).find(({ kind }) => kind.section === 'matrix')?.kind.driver.openDisplay;
}

/** Which driver the matrix needs. A rig with no matrix gets `packed`, which sends nothing until it is given a frame. */
function driverFor(rig: Rig, can: Capabilities): LinkInfo['driver'] {
  if (displayOpenerOf(rig)) return 'johnny-five';
  if (!can.nodePixel) return 'none';
  return can.sessions && rig.matrix.driver !== 'node-pixel' ? 'packed' : 'node-pixel';
}

function createDriver({ driver, can }: LinkInfo, client: FirmwareClient, rig: Rig, pins: RigPins): MatrixDriver {
  if (driver === 'none') return { send: (_, hertz) => client.exchange(hertz), forget() {} };
  if (driver === 'packed') return createPackedDriver(client, sessionSetupOf(rig, START_BAUD_RATE).bytesPerLed);
  const openWriter = (host: PartHost) => displayOpenerOf(rig)?.(rig, host) ?? openNodePixelWriter(rig.matrix, host);
  return createFirmataDriver(client, pins, can, openWriter);
}

/** The rig with this board's own pin numbers. It throws an UnfitRigError for a rig that this firmware cannot run. */
function fitTo(identity: BoardIdentity, rig: Rig, firmware: Firmware): Rig {
  const reported = pinoutOf(identity);
  const { flasher, pins } = profileOf(rig);
  const unlisted = firmware.can.unlistedChannels && flasher ? pins.slice(reported.pins.length) : [];
  const pinout = { ...reported, pins: [...reported.pins, ...unlisted] };
  const fitted = fitRig(rig, pinout);
  checkFit(rig, fitted, { ...firmware, pinout, driver: driverFor(rig, firmware.can) });
  return fitted;
}

/** Runs the rig on a firmware that is not ours, with no envelope. */
function startPlainFirmata(transport: Transport, identity: BoardIdentity, options: LinkOptions): HandshakeResult {
  const { rig, pins, otherBoard } = options;
  const { path } = transport.port;
  // A sketch reports its file's name, which changes when it is saved anew. node-pixel's also lists a mode of its own.
  const hasPixels = modesOfPins(identity).some((modes) => modes.includes(SYSEX.nodePixel));
  const firmware: Firmware = {
    ...(hasPixels || identity.name === FIRMWARE_NAME
      ? { firmware: 'node-pixel', title: "node-pixel's own firmware", can: NODE_PIXEL_FIRMATA }
      : { firmware: 'firmata', title: printable(identity.name || 'another Firmata'), can: PLAIN_FIRMATA }),
    ...(otherBoard && { otherBoard }),
  };
  const driver = driverFor(rig, firmware.can);
  const stripTaken = rig.matrix.ledCount > 0 && driver === 'node-pixel';
  const fitted = fitTo(identity, rig, firmware);
  // A board that can be flashed is not left to play with its LEDs dark.
  if (!otherBoard && rig.matrix.ledCount > 0) {
    if (driver === 'none') throw new FirmwareError('other-firmata', path, identity.name || undefined);
    if (stripTaken && rig.matrix.ledCount > MAX_NODE_PIXEL_LEDS) throw new FirmwareError('too-many-pixels', path);
    if (rig.matrix.driver === 'packed') throw new FirmwareError('other-firmata', path, firmware.title);
  }
  pins.link(identity, fitted, { can: firmware.can, stripTaken });
  const client = new PlainFirmataClient(transport, pins);
  const info = { path, ...firmware, driver, baudRate: transport.baudRate, fixedRate: true };
  return { info, identity, client, driver: createDriver(info, client, fitted, pins) };
}

/** Agrees on the newest protocol that both sides speak. Undefined if `hello` gets no answer, as on any other firmware. */
async function greet(client: ProtocolClient): Promise<Firmware | undefined> {
  const hello = await client.requestWithRetries((sequence) => encodeRequest({ type: 'hello' }, sequence));
  if (hello?.type !== 'hello') return undefined;
  const { version: oldest, newest = oldest, features = [] } = hello;
  const protocol = Math.min(newest, PROTOCOLS.length);
  if (protocol < 1 || protocol < oldest) {
    const name = `pixelrig firmware for protocol version ${oldest}`;
    throw new FirmwareError('other-firmata', client.transport.port.path, name);
  }
  const can = { ...PROTOCOLS[protocol - 1], ...Object.fromEntries(features.map((feature) => [feature, true])) };
  const title = features.length < FEATURES.length ? 'an earlier pixelrig firmware' : "pixelrig's own firmware";
  return { firmware: 'pixelrig', protocol, title, can };
}

/**
 * Finds out whether the chip has run on since the last link, and if so how far it had got with the writes. False if the
 * board's answer was lost. A firmware that cannot say is judged by why that link ended.
 */
async function takeOver(lost: LostLink, client: ProtocolClient, pins: RigPins, can?: Capabilities): Promise<boolean> {
  const last = can?.resumes ? await client.askAfterSession() : {};
  if (!last) return false;
  if (last.messagesTaken !== undefined) {
    pins.queue.confirm(last.messagesTaken, client.transport.port.clock.now());
  } else if (!can?.resumes && (lost.cause === 'stalled' || lost.cause === 'garbled')) {
    pins.queue.abandonSent();
  } else {
    pins.delivery.forget();
    lost.onRestarted();
  }
  return true;
}

/**
 * Goes from a port that was just opened to a board that is ready for frames.
 * Rejects with a FirmwareError or an UnfitRigError.
 */
export async function shakeHands(transport: Transport, options: LinkOptions): Promise<HandshakeResult> {
  const { rig, log, pins } = options;
  const { path } = transport.port;
  const otherBoard = options.otherBoard ?? (profileOf(rig).flasher ? undefined : UNKNOWN_BOARD);
  let ceiling = Math.min(rig.baudRate, options.maxBaudRate ?? rig.baudRate);
  let lost = options.follows;
  for (let attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
    const identity = await identify(transport, { ...options, otherBoard });
    if (!identity) continue;

    // node-pixel's firmware reports the same name as ours, but cannot time an echo.
    const canPing = modesOfPins(identity).some((modes) => modes.includes(PIN_MODE.pingRead));
    const protocolClient = new ProtocolClient(transport);
    const mayBeOurs = identity.name === FIRMWARE_NAME && canPing;
    const firmware = mayBeOurs ? await greet(protocolClient) : undefined;
    // A board that can ping but ignores `hello` may run node-pixel's firmware with ping added. More likely it runs ours
    // and the reply was lost, so it gets a second attempt, or all of them if it has had a session before.
    if (transport.closed || (mayBeOurs && !firmware && (attempt === 1 || options.follows?.hadSession))) continue;
    if (lost && !(await takeOver(lost, protocolClient, pins, firmware?.can))) continue;
    lost = undefined;
    if (!firmware) return startPlainFirmata(transport, identity, { ...options, otherBoard });

    const { can } = firmware;
    const fitted = fitTo(identity, rig, firmware);
    const driver = driverFor(rig, can);
    // On protocol 1 node-pixel's messages have no checksum, so they stay at the rate that every bridge gets right.
    const stripTaken = rig.matrix.ledCount > 0 && driver === 'node-pixel';
    const baudRate = stripTaken ? START_BAUD_RATE : await transport.fastestRate(ceiling);
    const setup = sessionSetupOf(fitted, baudRate);
    pins.link(identity, fitted, { can, setup, stripTaken });
    const client = new (can.countsWrites ? Protocol2Client : Protocol1Client)(protocolClient, setup, pins);
    const result = await protocolClient.start(client.opening, baudRate);
    if (result === 'started') {
      const isMute = setup.buzzerActiveLow && !setup.activeBuzzer && !can.activeLowBuzzer;
      const notices = isMute && { notices: [SILENT_BUZZER] };
      const info = { path, ...firmware, driver, baudRate, fixedRate: driver === 'node-pixel', ...notices };
      return { info, identity, client, driver: createDriver(info, client, fitted, pins) };
    }
    pins.delivery.suspend();
    log.warn({ path, baudRate, result }, 'session did not start');
    // A busy computer can also be too late to confirm the session, so the rate is not lowered after the first failure.
    if (result === 'garbled' && attempt > 1) ceiling = baudRate - 1;
  }
  // The board has given its name each time, so it is there and runs a Firmata.
  throw new FirmwareError(transport.closed ? 'unplugged' : 'noise', path);
}
