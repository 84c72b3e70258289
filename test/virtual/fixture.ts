import { decodeReply, type Reply } from '../../src/protocol/replies.ts';
import { encodeRequest, NO_PIN, type Request, type Wiring } from '../../src/protocol/requests.ts';
import { createSplitter } from '../../src/protocol/splitter.ts';
import type { Rig } from '../../src/rig/rig.ts';
import { shippedRig } from '../../src/rig-file/rig-file.ts';
import { createAvrBoard } from '../../src/virtual/avr/avr-board.ts';
import { createModelBoard } from '../../src/virtual/model/model-board.ts';
import type { VirtualBoard, VirtualBoardOptions } from '../../src/virtual/virtual-board.ts';

export const PATH = '/dev/ttyACM0';
export const BOARDS = [
  { kind: 'virtual', create: createModelBoard },
  { kind: 'avr', create: createAvrBoard },
];
export type Create = (options: VirtualBoardOptions) => VirtualBoard;

export function hex(bytes: ArrayLike<number>) {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join(' ');
}

export function bytesOf(text: string) {
  return Buffer.from(text.replaceAll(' ', ''), 'hex');
}

export function wiringOf({ matrix, sensor, buzzer, button, joystick }: Rig): Wiring {
  return {
    matrixPin: matrix.pin,
    ledCount: matrix.ledCount,
    triggerPin: sensor?.triggerPin ?? NO_PIN,
    echoPin: sensor?.echoPin ?? NO_PIN,
    buzzerPin: buzzer?.pin ?? NO_PIN,
    activeBuzzer: buzzer?.kind === 'active',
    buttonPin: button?.pin ?? NO_PIN,
    analogChannels: joystick ? (1 << (joystick.xPin - 14)) | (1 << (joystick.yPin - 14)) : 0,
  };
}

/** LED bytes that differ from each other, and from one seed to the next. */
export function picture(ledCount: number, seed = 0) {
  return Uint8Array.from({ length: 3 * ledCount }, (_, place) => place * 37 + seed * 11 + (place >> 8));
}

export function whole(bytes: Uint8Array, hertz = 0): Request {
  return { type: 'frame', hertz, frame: { form: 'whole', bytes } };
}

/** A host that knows nothing but bytes, on an open port. */
export async function openHost(board: VirtualBoard, path = PATH) {
  const { clock } = board;
  const port = await board.ports.open(path);
  let heard: number[] = [];
  let messages: { bytes: Uint8Array; atMs: number }[] = [];
  const split = createSplitter('toHost', (bytes) => messages.push({ bytes: bytes.slice(), atMs: clock.now() }));
  port.stream.on('data', (bytes) => {
    heard.push(...bytes);
    split(bytes);
  });

  function write(bytes: Uint8Array | string) {
    [heard, messages] = [[], []];
    port.stream.write(typeof bytes === 'string' ? bytesOf(bytes) : bytes);
  }

  async function waitFor(wanted: () => boolean, limitMs: number) {
    const endMs = clock.now() + limitMs;
    while (!wanted() && clock.now() < endMs)
      await clock.advance(Math.min(endMs, clock.nextDue() ?? endMs) - clock.now() + 1e-9);
  }

  const host = {
    board,
    port,
    write,
    waitFor,
    heard: () => hex(heard),
    messages: () => messages.map(({ bytes }) => hex(bytes)),
    /** How long the last `exchange` took. */
    tookMs: 0,
    /** Returns all that comes back in the time. */
    async say(bytes: Uint8Array | string, waitMs = 10) {
      write(bytes);
      await clock.advance(waitMs);
      return hex(heard);
    },
    /** Waits for the version and the name that a Firmata sends as it starts. */
    booted: () => waitFor(() => messages.some(({ bytes }) => bytes[1] === 0x79), 4000),
    /** Returns the first of our replies to come. */
    async exchange(bytes: Uint8Array, limitMs = 60): Promise<Reply | undefined> {
      const startMs = clock.now();
      const answer = () => messages.find((message) => decodeReply(message.bytes));
      write(bytes);
      await waitFor(() => answer() !== undefined, limitMs);
      const found = answer();
      host.tookMs = (found?.atMs ?? Number.NaN) - startMs;
      return found && decodeReply(found.bytes)?.reply;
    },
    ask: (request: Request, limitMs?: number) => host.exchange(encodeRequest(request, 1), limitMs),
    async readings(hertz = 0) {
      const reply = await host.ask({ type: 'poll', hertz });
      if (reply?.type !== 'done') throw new Error(`A poll was answered with ${reply?.type}.`);
      return reply.readings;
    },
    /** The plain messages that johnny-five sends for the button and the stick. */
    async setUpInputs({ buttonPin, analogChannels }: Wiring) {
      const button = buttonPin ? [0xf4, buttonPin, 0x0b, 0xd0 | (buttonPin >> 3), 1] : [];
      const stick = [0, 1, 2, 3, 4, 5].flatMap((channel) =>
        analogChannels & (1 << channel) ? [0xc0 | channel, 1] : [],
      );
      await host.say(Uint8Array.from([...button, ...stick]));
    },
  };
  return host;
}

export type Host = Awaited<ReturnType<typeof openHost>>;

export async function bootedHost(create: Create, options: Partial<VirtualBoardOptions> = {}) {
  const host = await openHost(create({ rig: shippedRig('uno-8x8'), ...options }));
  await host.booted();
  return host;
}

export async function startSession(host: Host, wiring: Wiring, baudRate = 500_000) {
  await host.setUpInputs(wiring);
  const started = await host.ask({ type: 'start', baudRate, wiring });
  await host.port.setBaudRate(baudRate);
  return started;
}

/** A host in a confirmed session. */
export async function sessionHost(create: Create, rig = shippedRig('uno-8x8'), baudRate = 500_000) {
  const host = await bootedHost(create, { rig });
  await startSession(host, wiringOf(rig), baudRate);
  if ((await host.ask({ type: 'confirm' }))?.type !== 'done') throw new Error('The session did not start.');
  return host;
}
