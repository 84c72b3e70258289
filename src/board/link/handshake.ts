// The handshake: it identifies the firmware, agrees on a protocol version and a baud rate, and starts a session. If the
// session does not start at one rate, the handshake is repeated at the next rate down.

import { fitRig } from '../../parts/fit.ts';
import { partsIn } from '../../parts/kinds.ts';
import { FIRMWARE_NAME, PIN_MODE } from '../../protocol/firmata.ts';
import { START_BAUD_RATE } from '../../protocol/port.ts';
import { BAUD_RATES, encodeRequest, NO_PIN } from '../../protocol/requests.ts';
import type { SessionSetup } from '../../protocol/setup.ts';
import { UNKNOWN_BOARD } from '../../rig/profiles/firmata.ts';
import { profileOf } from '../../rig/profiles/profiles.ts';
import { MAX_NODE_PIXEL_LEDS, type Rig } from '../../rig/rig.ts';
import type { LinkInfo, LinkOptions } from '../link.ts';
import { type BoardIdentity, modesOfPins, pinoutOf } from '../pins/board-identity.ts';
import type { RigPins } from '../pins/rig-pins.ts';
import type { FirmwareClient, HandshakeResult, MatrixDriver } from './firmware-client.ts';
import { FirmwareError, firmwareTitle } from './firmware-error.ts';
import { identify } from './identify.ts';
import { createFirmataDriver, createPackedDriver } from './matrix-drivers.ts';
import { openNodePixelWriter } from './node-pixel-writer.ts';
import { PlainFirmataClient } from './plain-firmata.ts';
import { canPlayOnProtocol1, Protocol1Client } from './protocol-1.ts';
import { Protocol2Client } from './protocol-2.ts';
import { ProtocolClient } from './protocol-client.ts';
import { startSession } from './start-session.ts';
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

/**
 * The fastest rate up to `ceiling` that the port's driver accepts. Asking the driver first saves waiting for the board
 * to give up on each rate that the driver would refuse.
 */
async function fastestRate(transport: Transport, ceiling: number): Promise<number> {
  for (const baudRate of BAUD_RATES.toReversed()) {
    if (baudRate > ceiling || !(await transport.setBaudRate(baudRate))) continue;
    await transport.setBaudRate(START_BAUD_RATE);
    return baudRate;
  }
  return START_BAUD_RATE;
}

/** Which driver the matrix needs. A rig with no matrix gets `packed`, which sends nothing until it is given a frame. */
function driverNameFor(rig: Rig, firmware: LinkInfo['firmware']): MatrixDriver['name'] {
  if (partsIn(rig).some(({ kind }) => kind.driver.openDisplay)) return 'johnny-five';
  if (firmware === 'firmata') return 'none';
  return firmware === 'pixelrig' && rig.matrix.driver !== 'node-pixel' ? 'packed' : 'node-pixel';
}

function createDriver(name: MatrixDriver['name'], client: FirmwareClient, rig: Rig, pins: RigPins): MatrixDriver {
  if (name === 'none') return { name, send: (_, hertz) => client.exchange(hertz), forget() {} };
  if (name === 'packed') return createPackedDriver(client, sessionSetupOf(rig, START_BAUD_RATE).bytesPerLed);
  const openDisplay = partsIn(rig).find(({ kind }) => kind.driver.openDisplay)?.kind.driver.openDisplay;
  return createFirmataDriver(
    name,
    client,
    pins,
    (host) => openDisplay?.(rig, host) ?? openNodePixelWriter(rig.matrix, host),
  );
}

function takesTheStrip(rig: Rig, firmware: LinkInfo['firmware']): boolean {
  return rig.matrix.ledCount > 0 && driverNameFor(rig, firmware) === 'node-pixel';
}

/** The rig with this board's own pin numbers. It throws an UnfitRigError for a rig that this firmware cannot run. */
function fitTo(identity: BoardIdentity, rig: Rig, info: HandshakeResult['info']): Rig {
  const reported = pinoutOf(identity);
  const { flasher, pins } = profileOf(rig);
  // Protocol 2 reads a Nano's A6 and A7, though it does not list them, as one image serves the Uno too.
  const unlisted = info.protocol === 2 && flasher ? pins.slice(reported.pins.length) : [];
  const pinout = { ...reported, pins: [...reported.pins, ...unlisted] };
  const fitted = fitRig(rig, pinout);
  checkFit(rig, fitted, { ...info, title: firmwareTitle(info), pinout, driver: driverNameFor(rig, info.firmware) });
  return fitted;
}

/** Runs the rig on a firmware that is not ours, with no envelope. */
function startPlainFirmata(transport: Transport, identity: BoardIdentity, options: LinkOptions): HandshakeResult {
  const { rig, pins, otherBoard } = options;
  const { path } = transport.port;
  const info: HandshakeResult['info'] = {
    ...(identity.name === FIRMWARE_NAME ? { firmware: 'node-pixel' } : { firmware: 'firmata', sketch: identity.name }),
    ...(otherBoard && { otherBoard }),
  };
  const driverName = driverNameFor(rig, info.firmware);
  const stripTaken = takesTheStrip(rig, info.firmware);
  const fitted = fitTo(identity, rig, info);
  // A board that can be flashed is not left to play with its LEDs dark.
  if (!otherBoard && rig.matrix.ledCount > 0) {
    if (driverName === 'none') throw new FirmwareError('other-firmata', path, identity.name || undefined);
    if (stripTaken && rig.matrix.ledCount > MAX_NODE_PIXEL_LEDS) throw new FirmwareError('too-many-pixels', path);
    if (rig.matrix.driver === 'packed') throw new FirmwareError('other-firmata', path, firmwareTitle(info));
  }
  pins.link(identity, fitted, { stripTaken });
  const client = new PlainFirmataClient(transport, pins);
  return { info, client, driver: createDriver(driverName, client, fitted, pins), notices: [] };
}

/** The newest protocol that both sides speak. Undefined if `hello` gets no answer, as on any firmware but ours. */
async function agreeOnProtocol(client: ProtocolClient): Promise<1 | 2 | undefined> {
  const hello = await client.requestWithRetries((sequence) => encodeRequest({ type: 'hello' }, sequence));
  if (hello?.type !== 'hello') return undefined;
  const { version: oldest, newest = oldest } = hello;
  const protocol = ([2, 1] as const).find((ours) => oldest <= ours && ours <= newest);
  if (protocol) return protocol;
  const firmware = `pixelrig firmware for protocol version ${oldest}`;
  throw new FirmwareError('other-firmata', client.transport.port.path, firmware);
}

/**
 * Goes from a port that was just opened to a board that is ready for frames.
 * Rejects with a FirmwareError or an UnfitRigError.
 */
export async function shakeHands(transport: Transport, options: LinkOptions): Promise<HandshakeResult> {
  const { rig, log, pins } = options;
  const { path } = transport.port;
  const otherBoard = options.otherBoard ?? (profileOf(rig).flasher ? undefined : UNKNOWN_BOARD);
  const stripTaken = takesTheStrip(rig, 'pixelrig');
  // On protocol 1 node-pixel's messages have no checksum, so they stay at the rate that every bridge gets right.
  let ceiling = stripTaken ? START_BAUD_RATE : Math.min(rig.baudRate, options.maxBaudRate ?? rig.baudRate);
  for (let attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
    const identity = await identify(transport, options.firstTry, otherBoard);
    if (!identity) continue;

    // node-pixel's firmware reports the same name as ours, but cannot time an echo.
    const canPing = modesOfPins(identity).some((modes) => modes.includes(PIN_MODE.pingRead));
    const protocolClient = new ProtocolClient(transport);
    const mayBeOurs = identity.name === FIRMWARE_NAME && canPing;
    const protocol = mayBeOurs ? await agreeOnProtocol(protocolClient) : undefined;
    // A board that can ping but ignores `hello` may run node-pixel's firmware with ping added. More likely it runs ours
    // and the reply was lost, so it gets a second attempt.
    if (transport.closed || (mayBeOurs && !protocol && attempt === 1)) continue;
    if (!protocol) return startPlainFirmata(transport, identity, { ...options, otherBoard });

    const info = { firmware: 'pixelrig', protocol } as const;
    const fitted = fitTo(identity, rig, info);
    const setup = sessionSetupOf(fitted, await fastestRate(transport, ceiling));
    pins.link(identity, fitted, { session: { protocol, setup }, stripTaken });
    const client = new (protocol === 2 ? Protocol2Client : Protocol1Client)(protocolClient, setup, pins);
    const result = await startSession(protocolClient, client.opening, setup.baudRate);
    if (result === 'started') {
      const notices = protocol === 1 && !canPlayOnProtocol1(setup) ? [SILENT_BUZZER] : [];
      return { info, client, driver: createDriver(driverNameFor(rig, 'pixelrig'), client, fitted, pins), notices };
    }
    pins.unlink();
    log.warn({ path, baudRate: setup.baudRate, result }, 'session did not start');
    // A busy computer can also be too late to confirm the session, so the rate is not lowered after the first failure.
    if (result === 'garbled' && attempt > 1) ceiling = setup.baudRate - 1;
  }
  // The board has given its name each time, so it is there and runs a Firmata.
  throw new FirmwareError(transport.closed ? 'unplugged' : 'noise', path);
}
