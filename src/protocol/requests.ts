// The requests of protocol 1. Protocol 2 keeps `hello`, `confirm` and `stop`,
// and adds those in setup.ts and transfer.ts. A firmware that `resumes` also takes `rate`.
import { decodeEnvelope, encodeEnvelope } from './envelope.ts';
import type { PackedFrame } from './packed-frame.ts';

/** The rates that our firmware can take, slowest first. */
export const BAUD_RATES: readonly number[] = [57_600, 115_200, 250_000, 500_000, 1_000_000];

/** The pin of a part that is left out. D0 is the serial line, so no part is ever on it. */
export const NO_PIN = 0;

/** What a session needs to know of the rig. */
export interface Wiring {
  readonly matrixPin: number;
  /** 0 leaves the LEDs to node-pixel's messages. */
  readonly ledCount: number;
  readonly triggerPin: number;
  readonly echoPin: number;
  readonly buzzerPin: number;
  readonly activeBuzzer: boolean;
  /**
   * The host sets up the button and the analog channels with plain Firmata messages, which have no checksum. It names
   * them again here so that the board can check that those messages arrived intact.
   */
  readonly buttonPin: number;
  /** The analog channels being reported: bit n is set for pin An. */
  readonly analogChannels: number;
}

export type Request =
  | { readonly type: 'hello' }
  | { readonly type: 'start'; readonly baudRate: number; readonly wiring: Wiring }
  | { readonly type: 'confirm' }
  | { readonly type: 'stop' }
  | { readonly type: 'rate'; readonly baudRate: number }
  | { readonly type: 'poll'; readonly hertz: number }
  | { readonly type: 'frame'; readonly hertz: number; readonly frame: PackedFrame };

/** A request's code is its place in this list. */
const CODES = ['hello', 'start', 'confirm', 'stop', 'poll', 'whole', 'palette', 'changes'] as const;
const RATE_CODE = 0x0d;
const START_BYTES = 10;
const HERTZ_BYTES = 2;

function dataOf(request: Request): ArrayLike<number> {
  switch (request.type) {
    case 'start': {
      const { matrixPin, ledCount, triggerPin, echoPin, buzzerPin, activeBuzzer, buttonPin, analogChannels } =
        request.wiring;
      const matrix = [matrixPin, ledCount & 0xff, ledCount >> 8];
      const parts = [triggerPin, echoPin, buzzerPin, Number(activeBuzzer), buttonPin, analogChannels];
      return [BAUD_RATES.indexOf(request.baudRate), ...matrix, ...parts];
    }
    case 'poll':
      return [request.hertz & 0xff, request.hertz >> 8];
    case 'frame': {
      const data = new Uint8Array(HERTZ_BYTES + request.frame.bytes.length);
      data[0] = request.hertz & 0xff;
      data[1] = request.hertz >> 8;
      data.set(request.frame.bytes, HERTZ_BYTES);
      return data;
    }
    default:
      return [];
  }
}

export function encodeRequest(request: Request, sequence: number): Uint8Array {
  if (request.type === 'rate') {
    return encodeEnvelope({ code: RATE_CODE, sequence, data: [BAUD_RATES.indexOf(request.baudRate)] });
  }
  const code = CODES.indexOf(request.type === 'frame' ? request.frame.form : request.type);
  return encodeEnvelope({ code, sequence, data: dataOf(request) });
}

function decodeStart(data: Uint8Array): Request | undefined {
  const [rate, matrixPin, countLow, countHigh, triggerPin, echoPin, buzzerPin, active, buttonPin, analogChannels] =
    data;
  if (data.length !== START_BYTES || rate >= BAUD_RATES.length) return undefined;
  const ledCount = countLow | (countHigh << 8);
  const activeBuzzer = active !== 0;
  const wiring = { matrixPin, ledCount, triggerPin, echoPin, buzzerPin, activeBuzzer, buttonPin, analogChannels };
  return { type: 'start', baudRate: BAUD_RATES[rate], wiring };
}

/** Decodes one whole sysex message. Returns undefined if the board would refuse it as damaged or malformed. */
export function decodeRequest(message: Uint8Array): Request | undefined {
  const envelope = decodeEnvelope(message);
  if (envelope?.code === RATE_CODE) {
    const baudRate = envelope.data.length === 1 ? BAUD_RATES.at(envelope.data[0]) : undefined;
    return baudRate ? { type: 'rate', baudRate } : undefined;
  }
  const name = envelope && CODES.at(envelope.code);
  if (!envelope || !name) return undefined;
  const { data } = envelope;
  const hertz = data[0] | (data[1] << 8);
  switch (name) {
    case 'hello':
    case 'confirm':
    case 'stop':
      return data.length === 0 ? { type: name } : undefined;
    case 'start':
      return decodeStart(data);
    case 'poll':
      return data.length === HERTZ_BYTES ? { type: name, hertz } : undefined;
    default:
      if (data.length < HERTZ_BYTES) return undefined;
      return { type: 'frame', hertz, frame: { form: name, bytes: data.subarray(HERTZ_BYTES) } };
  }
}
