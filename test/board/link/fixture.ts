import { readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { pino } from 'pino';
import { openLink } from '../../../src/board/link/running-link.ts';
import type { LinkOptions } from '../../../src/board/link.ts';
import { Outputs } from '../../../src/board/outputs.ts';
import { RigPins } from '../../../src/board/pins/rig-pins.ts';
import { createFrame, type Frame } from '../../../src/core/frame.ts';
import { createRandom } from '../../../src/core/random.ts';
import type { Sample } from '../../../src/core/sample.ts';
import { toLeds } from '../../../src/parts/leds.ts';
import type { Port } from '../../../src/protocol/port.ts';
import type { Rig } from '../../../src/rig/rig.ts';
import { rigFrom } from '../../../src/rig-file/rig-file.ts';
import { createAvrBoard } from '../../../src/virtual/avr/avr-board.ts';
import { createModelBoard } from '../../../src/virtual/model/model-board.ts';
import type { VirtualBoard } from '../../../src/virtual/virtual-board.ts';

export const BOARDS = { virtual: createModelBoard, avr: createAvrBoard };
export const KINDS = ['virtual', 'avr'] as const;

/** The firmware of pixelrig 1.0, which speaks only protocol 1: its model, and the hex that was released. */
export const EARLIER_BOARDS = {
  virtual: (rig: Rig) => createModelBoard({ rig, firmware: 'pixelrig-1' }),
  avr: (rig: Rig) =>
    createAvrBoard({ rig, hex: readFileSync(new URL('../fixtures/protocol-1.hex', import.meta.url), 'utf8') }),
};

/** Lets simulated time pass until `isDone`. Real time passes too, for the timers of johnny-five's components. */
export async function advanceUntil({ clock }: VirtualBoard, isDone: () => unknown, limitMs = 30_000): Promise<void> {
  const endMs = clock.now() + limitMs;
  while (!isDone()) {
    if (clock.now() > endMs) throw new Error(`Still waiting for ${isDone}`);
    await clock.advance(5);
    await setTimeout(1);
  }
}

/** Every part, and a supply so strong that nothing is dimmed: all eight bits of each byte are then in use. */
export function rigOf(width: number, height: number, { matrix = {}, ...rest }: Record<string, unknown> = {}): Rig {
  const parts = { joystick: {}, button: {}, sensor: {}, buzzer: {} };
  return rigFrom({ matrix: { width, height, supplyMilliamps: 40_000, ...(matrix as object) }, ...parts, ...rest });
}

export async function openPort(board: VirtualBoard) {
  const [{ path }] = await board.ports.list();
  return board.clock.until(board.ports.open(path));
}

/** Opens a link to the board, and keeps all that it reports. */
export async function connect(board: VirtualBoard, rig: Rig, options: Partial<LinkOptions> & { port?: Port } = {}) {
  const port = options.port ?? (await openPort(board));
  const samples: Sample[] = [];
  const losses: string[] = [];
  const notices: string[] = [];
  const pins = new RigPins(rig, { onSample: (sample) => samples.push(sample), onNotice: (text) => notices.push(text) });
  const hooks = { onShown() {} };
  const outputs = new Outputs(rig.matrix);
  const opened = await board.clock.until(
    openLink(port, {
      rig,
      log: pino({ enabled: false }),
      pins,
      outputs,
      onShown: () => hooks.onShown(),
      onLost: (cause) => losses.push(cause),
      ...options,
    }),
  );
  const link = Object.assign(outputs, { info: opened.info, close: () => opened.close() });
  const nextShown = () =>
    new Promise<void>((resolve) => {
      hooks.onShown = resolve;
    });
  return {
    port,
    link,
    samples,
    losses,
    notices,
    pins,
    hooks,
    /** Offers a frame, and lets time pass until the board confirms one. */
    show(frame: Frame) {
      link.show(frame, 1);
      return board.clock.until(nextShown(), 5000);
    },
    bytesOf: (frame: Frame) => toLeds(rig.matrix, frame, 1).bytes,
    distances: () => samples.flatMap((sample) => (sample.type === 'distance' ? [sample.distanceCm] : [])),
  };
}

/** Random frames, in any colour or in `colourCount` of them. */
export function noise({ matrix }: Rig, seed = 1) {
  const random = createRandom(seed);
  return (colourCount?: number): Frame => {
    const palette = Array.from({ length: colourCount ?? 0 }, () => random.below(2 ** 24));
    const frame = createFrame(matrix);
    for (let i = 0; i < frame.pixels.length; i++) {
      frame.pixels[i] = colourCount ? random.pick(palette) : random.below(2 ** 24);
    }
    return frame;
  };
}
