import type { Logger } from 'pino';
import { connect } from '../board/connection/connect.ts';
import type { Connection } from '../board/connection.ts';
import { FirmwareError } from '../board/link/firmware-error.ts';
import { UnfitRigError } from '../board/link/unfit-rig.ts';
import { recognise } from '../board/ports/usb-ids.ts';
import type { Prompts } from '../core/prompts.ts';
import type { PortInfo, Ports } from '../protocol/port.ts';
import { profileOf } from '../rig/profiles/profiles.ts';
import type { Rig } from '../rig/rig.ts';
import type { AttachedBoard, FoundBoard } from './attached-board.ts';
import { controlsOn } from './board-controls.ts';
import { firmwareLacks, linkNotices } from './link-notices.ts';

interface SerialOptions {
  readonly ports: Ports;
  readonly log: Logger;
  readonly prompts?: Prompts;
}

/** The findings that point to the cable. Flashing would not help with these, so it is not offered. */
const NOT_THE_SKETCH: readonly FirmwareError['found'][] = ['unplugged', 'noise'];

export function serialBoard(port: PortInfo, { ports, log, prompts }: SerialOptions): FoundBoard {
  const device = recognise(port);
  let offered = false;
  let announced = false;

  /** Whether the user agrees to flash. However often the board is opened, they are asked once. */
  async function mayFlash(rig: Rig, why: string, suggested: boolean): Promise<boolean> {
    if (!prompts || offered || device?.otherBoard || !profileOf(rig).flasher) return false;
    offered = true;
    await prompts.note(why);
    return prompts.confirm('Put the pixelrig firmware on it? That replaces the sketch that it holds.', suggested);
  }

  async function flashAndConnect(rig: Rig): Promise<Connection> {
    const { flashWithProgress } = await import('./flash-board.ts');
    await flashWithProgress(ports, port, prompts, profileOf(rig));
    return connect(ports, port, { rig, log });
  }

  async function connectOrFlash(rig: Rig): Promise<Connection> {
    let connection: Connection;
    try {
      connection = await connect(ports, port, { rig, log });
    } catch (error) {
      if (error instanceof UnfitRigError && (await mayFlash(rig, error.reason, true))) return flashAndConnect(rig);
      if (!(error instanceof FirmwareError) || NOT_THE_SKETCH.includes(error.found)) throw error;
      const why = error.found === 'silence' ? `${error.reason} A new Uno never does.` : error.reason;
      if (await mayFlash(rig, why, true)) return flashAndConnect(rig);
      throw error;
    }
    const lacks = firmwareLacks(connection.info(), rig);
    if (!lacks) return connection;
    // Updating our own firmware loses nothing. node-pixel's may be there for the user's other projects.
    const isOurs = connection.info()?.can.sessions ?? false;
    const agreed = await mayFlash(rig, lacks, isOurs).catch(async (error: unknown) => {
      await connection.close();
      throw error;
    });
    if (!agreed) return connection;
    await connection.close();
    return flashAndConnect(rig);
  }

  async function open(rig: Rig): Promise<AttachedBoard> {
    if (!announced) await prompts?.note(`Connecting to ${port.path}. That can take ten seconds.`);
    announced = true;
    const connection = await connectOrFlash(rig);
    let { path } = port;
    connection.listen((event) => {
      if (event.type === 'ready') path = event.info.path;
    });
    return {
      kind: 'serial',
      label: () => `${(device?.otherBoard ?? profileOf(rig)).name} on ${connection.info()?.path ?? path}`,
      rig,
      clock: ports.clock,
      connection,
      controls: controlsOn(connection, rig),
      notices: linkNotices(connection.info(), rig),
      close: () => connection.close(),
    };
  }

  return { kind: 'serial', path: port.path, device, open };
}
