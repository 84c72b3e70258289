// The board's replies to requests. Protocol 2's receipt is in transfer.ts.
import { FEATURES, type Feature } from './capabilities.ts';
import { decodeEnvelope, encodeEnvelope } from './envelope.ts';
import { REFUSAL_REASONS, type RefusalReason } from './refusals.ts';

/**
 * The oldest protocol that our firmware speaks. `hello` gives it first, since a host that knows no other requires that.
 */
export const PROTOCOL_VERSION = 1;
export const NEWEST_PROTOCOL_VERSION = 2;

/** The rig's inputs, read just before the reply was sent. */
export interface ReplyReadings {
  /** Bit n is the level of pin n, where that is an input on a port that is being reported; else 0. */
  readonly levels: number;
  /** Pings finished in this session, modulo 256. A change means that `echoMicros` is new. */
  readonly pings: number;
  /** 0 for no echo. */
  readonly echoMicros: number;
  /** One value for each channel that is being reported, lowest channel first. */
  readonly analog: readonly number[];
}

export type Reply =
  /** The oldest and the newest protocol that the board speaks, and its features. Earlier firmware gives fewer. */
  | {
      readonly type: 'hello';
      readonly version: number;
      readonly newest?: number;
      readonly features?: readonly Feature[];
    }
  /** The request was carried out. */
  | { readonly type: 'done'; readonly readings: ReplyReadings }
  /** The request was damaged, or was wrong for this session. Only an `open` that arrived intact is given a reason. */
  | { readonly type: 'refused'; readonly reason?: RefusalReason }
  /**
   * The request needs a session and there is none. If the watchdog ended the last one, and the chip has not been reset
   * since, a firmware that `resumes` gives that session's count of message bytes.
   */
  | { readonly type: 'noSession'; readonly messagesTaken?: number };

/**
 * A reply's code is its place in this list, plus FIRST_CODE. No request has such a code, so a request that is echoed
 * back cannot be taken for a reply.
 */
const CODES = ['hello', 'done', 'refused', 'noSession'] as const;
const FIRST_CODE = 0x40;
const FIXED_READING_BYTES = 6;

function dataOf(reply: Reply): number[] {
  if (reply.type === 'hello') {
    const bits = reply.features?.reduce((sum, feature) => sum | (1 << FEATURES.indexOf(feature)), 0);
    return [reply.version, reply.newest, bits].flatMap((byte) => byte ?? []);
  }
  if (reply.type === 'refused' && reply.reason) return [REFUSAL_REASONS.indexOf(reply.reason) + 1];
  if (reply.type === 'noSession' && reply.messagesTaken !== undefined) {
    return [reply.messagesTaken & 0xff, reply.messagesTaken >> 8];
  }
  if (reply.type !== 'done') return [];
  const { levels, pings, echoMicros, analog } = reply.readings;
  const data = [levels & 0xff, (levels >> 8) & 0xff, levels >> 16, pings & 0xff, echoMicros & 0xff, echoMicros >> 8];
  for (const value of analog) data.push(value & 0xff, value >> 8);
  return data;
}

export function encodeReply(reply: Reply, sequence: number): Uint8Array {
  return encodeEnvelope({ code: FIRST_CODE + CODES.indexOf(reply.type), sequence, data: dataOf(reply) });
}

function decodeReadings(data: Uint8Array): ReplyReadings {
  const analog: number[] = [];
  for (let i = FIXED_READING_BYTES; i + 1 < data.length; i += 2) analog.push(data[i] | (data[i + 1] << 8));
  const levels = data[0] | (data[1] << 8) | (data[2] << 16);
  return { levels, pings: data[3], echoMicros: data[4] | (data[5] << 8), analog };
}

/** Decodes one whole sysex message. Returns undefined if it is damaged, is a receipt, or is not a pixelrig reply. */
export function decodeReply(message: Uint8Array): { readonly reply: Reply; readonly sequence: number } | undefined {
  const envelope = decodeEnvelope(message);
  if (!envelope) return undefined;
  const { code, sequence, data } = envelope;
  const type: Reply['type'] | undefined = CODES[code - FIRST_CODE];
  if (type === 'hello') {
    const newest = data.length > 1 && { newest: data[1] };
    const features = data.length > 2 && { features: FEATURES.filter((_, bit) => (data[2] >> bit) & 1) };
    return data.length > 0 ? { reply: { type, version: data[0], ...newest, ...features }, sequence } : undefined;
  }
  if (type === 'refused' && data.length > 0) return { reply: { type, reason: REFUSAL_REASONS[data[0] - 1] }, sequence };
  if (type === 'noSession' && data.length > 1)
    return { reply: { type, messagesTaken: data[0] | (data[1] << 8) }, sequence };
  if (type !== 'done') return type && { reply: { type }, sequence };
  return data.length >= FIXED_READING_BYTES ? { reply: { type, readings: decodeReadings(data) }, sequence } : undefined;
}
