import { pace } from '../../attach/pace.ts';
import { InputError } from '../../core/errors.ts';
import type { Cancel } from '../../core/time.ts';
import { calibrationOf } from '../../parts/kinds.ts';
import { applyCue, driveParts } from '../../playback/drive-parts.ts';
import { profileOf } from '../../rig/profiles/profiles.ts';
import type { Rig } from '../../rig/rig.ts';
import { printChanges } from '../../script-parts/print-changes.ts';
import { WiredParts } from '../../script-parts/wired-parts.ts';
import type { SensorLog } from '../../traces/log.ts';
import type { PageServer } from '../../views/page-server.ts';
import { createAvrBoard } from '../../virtual/avr/avr-board.ts';
import { type BoardServer, serveBoard } from '../../virtual/serve-board.ts';
import type { Firmware, VirtualBoard } from '../../virtual/virtual-board.ts';
import { ProgramParts } from './program-parts.ts';
import { listenForRefusals } from './program-refusals.ts';

interface EmulatorOptions {
  readonly rig: Rig;
  readonly firmware?: Firmware;
  /** The TCP port of the board's serial line; 0 takes any free one. */
  readonly port: number;
  /** Serves the page, on its own `port` if that is given. */
  readonly page?: { readonly port?: number };
  /** Each log plays from its start for every program that connects, beginning when the board first answers it. */
  readonly distance?: SensorLog;
  readonly joystick?: SensorLog;
  /** Gets what the user should know and, if there is no page, each change of a part. */
  tell(text: string): void;
}

interface Emulator {
  readonly port: number;
  readonly address: string;
  readonly benchUrl?: string;
  close(): Promise<void>;
}

function checkLogs({ rig, distance, joystick }: EmulatorOptions): void {
  const problem = (flag: string, part: string): InputError =>
    new InputError(
      `${flag} has nothing to move, since the rig has no ${part}.`,
      `Give --rig a file that has a ${part}.`,
    );
  if (distance && !calibrationOf(rig).wave) throw problem('--distance', 'sensor');
  if (joystick && !calibrationOf(rig).stick) throw problem('--joystick', 'joystick');
}

/**
 * Starts playing the logs. The function that it returns stops them and puts their parts back at rest, so that every
 * program that connects finds the same start.
 */
function playLogs({ distance, joystick }: EmulatorOptions, board: VirtualBoard): Cancel {
  const driver = driveParts({ distance, joystick }, board);
  return () => {
    driver.stop();
    if (distance) board.setDistance(null);
    if (!joystick) return;
    applyCue({ seconds: 0, tilt: { x: 0, y: 0 } }, board);
    board.setButton(false);
  };
}

const BUSY = 'A second program was turned away, since the board serves one at a time. Stop the first, and try again.';

async function servePageOf(
  parts: WiredParts,
  program: ProgramParts,
  server: BoardServer,
  port?: number,
): Promise<PageServer> {
  const { serveParts } = await import('../../script-parts/parts-page.ts');
  return serveParts(parts, {
    port,
    title: `Emulated ${profileOf(parts.board.rig).name}`,
    emulator: {
      heading: () => ({ board: server.address, isConnected: server.hasClient(), lcdSize: program.lcdSizeName }),
      resizeLcds: (size) => program.resizeLcds(size),
    },
  });
}

/** Runs an emulated board at real time, for any program to connect to. */
export async function startEmulator(options: EmulatorOptions): Promise<Emulator> {
  checkLogs(options);
  const { rig, firmware, tell } = options;
  const board = createAvrBoard({ rig, firmware });
  const parts = new WiredParts(board, tell);
  const program = new ProgramParts(parts);
  const server = await serveBoard(board, options.port, {
    onClient() {
      const stopPrinting = options.page ? undefined : printChanges(parts, tell);
      const guessParts = program.listen();
      const refusals = listenForRefusals(rig, (text) => parts.remark(text));
      return {
        onBytes(bytes) {
          guessParts(bytes);
          refusals.toBoard(bytes);
        },
        onReply: refusals.toHost,
        onGone() {
          stopPrinting?.();
          parts.clear();
        },
      };
    },
    onAnswer: () => playLogs(options, board),
    onBusy: () => parts.remark(BUSY),
  });
  let page: PageServer | undefined;
  try {
    page = options.page && (await servePageOf(parts, program, server, options.page.port));
  } catch (error) {
    await server.close();
    throw error;
  }
  const pacing = pace(board.clock);
  return {
    port: server.port,
    address: server.address,
    benchUrl: page?.url,
    async close() {
      await Promise.all([server.close(), page?.close()]);
      await pacing.stop();
    },
  };
}
