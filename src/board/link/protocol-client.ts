import { encodedLength } from '../../protocol/envelope.ts';
import { isSysex, SYSEX } from '../../protocol/firmata.ts';
import { START_BAUD_RATE } from '../../protocol/port.ts';
import { decodeReply, type Reply } from '../../protocol/replies.ts';
import { encodeRequest } from '../../protocol/requests.ts';
import { WATCHDOG_MS, wireMs } from '../../protocol/timing.ts';
import { decodeReceipt, type Receipt } from '../../protocol/transfer.ts';
import type { ExchangeOutcome } from './firmware-client.ts';
import { ReplyTimeout } from './reply-timeout.ts';
import type { Transport } from './transport.ts';

type Answer = Reply | { readonly type: 'receipt'; readonly receipt: Receipt };

interface ExchangeResult {
  readonly outcome: ExchangeOutcome;
  /** Left out if none came, or it was damaged. */
  readonly answer?: Answer;
}

/** Makes a request's bytes, given its sequence number. */
type RequestEncoder = (sequence: number) => Uint8Array;

/** How one protocol begins a session. */
export interface SessionOpening {
  /** Names the parts and the baud rate. The board answers it at the old rate. */
  readonly open: RequestEncoder;
  /** A request that changes nothing. An answer to it shows that the new rate works. */
  readonly probe: RequestEncoder;
}

const SEQUENCE_COUNT = 128;
/** The length of the data in a `done` that has all six analog channels. */
const LONGEST_PLAIN_REPLY_BYTES = 18;
/** Three tries, with their time-outs doubling, fit in the PROBATION_MS for which the board waits to be confirmed. */
const TRIES = 3;
/** With time-outs that double, so many tries last about as long as the watchdog allows. */
const RATE_TRIES = 6;
/** Node's timers are later than this only when the process is blocked. */
const LATE_MS = 250;

const OUTCOMES: Record<Answer['type'], ExchangeOutcome> = {
  hello: 'done',
  done: 'done',
  receipt: 'done',
  refused: 'damaged',
  noSession: 'reset',
};

function decodeAnswer(message: Uint8Array): { readonly answer: Answer; readonly sequence: number } | undefined {
  const receipt = decodeReceipt(message);
  if (receipt) return { answer: { type: 'receipt', receipt: receipt.receipt }, sequence: receipt.sequence };
  const reply = decodeReply(message);
  return reply && { answer: reply.reply, sequence: reply.sequence };
}

/** Sends our firmware one request at a time, and waits for the reply that has its sequence number (stop-and-wait). */
export class ProtocolClient {
  private sequence = 0;
  /** A session's next request that is later than this finds that the watchdog has ended the session. */
  private stalledAtMs = Number.POSITIVE_INFINITY;
  private inSession = false;
  private readonly timeout: ReplyTimeout;

  constructor(readonly transport: Transport) {
    this.timeout = new ReplyTimeout(transport.port);
  }

  /** `workMs` is how long the board needs before it replies, and `replyBytes` the most data that the reply can hold. */
  async request(encode: RequestEncoder, workMs = 0, replyBytes = LONGEST_PLAIN_REPLY_BYTES): Promise<ExchangeResult> {
    const { transport, timeout } = this;
    const { clock, timeoutFactor } = transport.port;
    // The board is back to plain Firmata at its first rate, where it could read any command into this request's bytes.
    if (this.inSession && clock.now() >= this.stalledAtMs) return { outcome: 'stalled' };
    this.sequence = (this.sequence + 1) % SEQUENCE_COUNT;
    transport.queue(encode(this.sequence));
    const limitMs = timeout.limitMs(workMs + wireMs(encodedLength(replyBytes), transport.baudRate));
    // A long wait for a slow emulator is no stall of the host's.
    this.stalledAtMs = clock.now() + Math.max(WATCHDOG_MS, limitMs * timeoutFactor + LATE_MS);
    const result = (await transport.ask(this.match, limitMs)) ?? { outcome: 'silent' };
    timeout.note(result.outcome);
    return result;
  }

  /** For a request that does no harm if the board gets it twice. Undefined if no try succeeded. */
  async requestWithRetries(encode: RequestEncoder): Promise<Answer | undefined> {
    for (let tries = 0; tries < TRIES; tries++) {
      const { outcome, answer } = await this.request(encode);
      if (outcome === 'done') return answer;
    }
    return undefined;
  }

  /**
   * Opens a session, switches to `baudRate` and confirms. On a failure the port is left at START_BAUD_RATE, to which
   * the board also returns when it is not confirmed.
   */
  async start({ open, probe }: SessionOpening, baudRate: number): Promise<'started' | 'unheard' | 'garbled'> {
    if ((await this.request(open)).outcome !== 'done') return 'unheard';
    const confirmed =
      (await this.transport.setBaudRate(baudRate)) &&
      (await this.requestWithRetries(probe)) &&
      (await this.requestWithRetries((sequence) => encodeRequest({ type: 'confirm' }, sequence)));
    this.inSession = Boolean(confirmed);
    if (confirmed) return 'started';
    await this.transport.setBaudRate(START_BAUD_RATE);
    return 'garbled';
  }

  /** Asks a board that is outside any session how the last one ended. Undefined if it does not say. */
  async askAfterSession(): Promise<{ readonly messagesTaken?: number } | undefined> {
    for (let tries = 0; tries < TRIES; tries++) {
      const { answer } = await this.request((sequence) => encodeRequest({ type: 'confirm' }, sequence));
      if (answer?.type === 'noSession') return answer;
    }
    return undefined;
  }

  /** With no intact reply, the board may be at either rate. So the other rate is tried next. */
  async changeRate(baudRate: number): Promise<boolean> {
    const { transport } = this;
    const oldRate = transport.baudRate;
    for (let tries = 0; tries < RATE_TRIES; tries++) {
      const { outcome, answer } = await this.request((sequence) => encodeRequest({ type: 'rate', baudRate }, sequence));
      if (outcome === 'done') return transport.setBaudRate(baudRate);
      if (answer?.type !== 'refused') await transport.setBaudRate(transport.baudRate === oldRate ? baudRate : oldRate);
    }
    return false;
  }

  async stop(): Promise<ExchangeOutcome> {
    return (await this.request((sequence) => encodeRequest({ type: 'stop' }, sequence))).outcome;
  }

  private readonly match = (message: Uint8Array): ExchangeResult | undefined => {
    if (!isSysex(message, SYSEX.pixelrig)) return undefined;
    const { answer, sequence } = decodeAnswer(message) ?? {};
    if (!answer) return { outcome: 'damaged' };
    const hasLapsed = answer.type === 'noSession' && answer.messagesTaken !== undefined;
    if (sequence === this.sequence) return { outcome: hasLapsed ? 'stalled' : OUTCOMES[answer.type], answer };
    // A reply with another sequence number is a late one, unless it is a refusal,
    // which may be echoing a damaged number.
    if (answer.type !== 'refused') this.timeout.noteLate();
    return undefined;
  };
}
