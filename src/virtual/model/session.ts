import { FEATURES } from '../../protocol/capabilities.ts';
import { END_SYSEX, isSysex, PIN_MODE, REPORT_VERSION, SYSEX } from '../../protocol/firmata.ts';
import { type PackedFrame, unpackFrame } from '../../protocol/packed-frame.ts';
import { START_BAUD_RATE } from '../../protocol/port.ts';
import {
  encodeReply,
  NEWEST_PROTOCOL_VERSION,
  PROTOCOL_VERSION,
  type Reply,
  type ReplyReadings,
} from '../../protocol/replies.ts';
import { decodeRequest, NO_PIN, type Request, type Wiring } from '../../protocol/requests.ts';
import { decodeOpen, refusalOf, type SessionSetup, sessionMemory } from '../../protocol/setup.ts';
import { PING_INTERVAL_MS, PROBATION_MS, WATCHDOG_MS } from '../../protocol/timing.ts';
import { decodeTransfer, encodeReceipt, type Receipt } from '../../protocol/transfer.ts';
import { hasBit } from './pin-table.ts';
import type { PixelrigSketch } from './pixelrig-sketch.ts';
import { Transfers } from './transfers.ts';

const [OPEN, FIRST_TRANSFER, LAST_TRANSFER] = [0x08, 0x09, 0x0c];
/** The codes of the requests that carry a frame, in each protocol. */
const FRAME_CODES = { 1: [0x05, 0x06, 0x07], 2: [0x0a, 0x0b, 0x0c] };
/** A request's id, code and sequence number must have come, and END_SYSEX, for it to be refused. */
const SHORTEST_ANSWERED = 5;

// How long the firmware takes, as measured on the emulated chip.
const REPLY_MS = 0.04;
const ANALOG_READ_MS = 0.057;
const PALETTE_MS_A_BYTE = 0.00097;

/**
 * A model of firmata/session.cpp: it answers pixelrig's requests in both protocols, as docs/protocol.md lays them out.
 */
export class Session {
  /** Undefined outside a session. */
  private setup?: SessionSetup;
  /** Undefined unless the session is of protocol 2. */
  private transfers?: Transfers;
  /** The count of message bytes of the last session, if the watchdog ended it. */
  private lapsedAt?: number;
  private watchdogMs = PROBATION_MS;
  /** The pixel buffer may differ from what the host believes. */
  private dirty = true;

  constructor(private readonly sketch: PixelrigSketch) {}

  /** Takes a Firmata message that came outside any envelope. During a session nearly all are ignored. */
  hearPlain(message: Uint8Array): void {
    const { sketch, setup } = this;
    if (message[0] === REPORT_VERSION) sketch.firmata.sendVersion();
    else if (!setup) sketch.execute(message);
    else if (!this.transfers && !this.ownsLeds() && isSysex(message, SYSEX.nodePixel)) sketch.execute(message, 'usart');
  }

  /** What the firmware's main loop does when it has nothing else to do. */
  idle(): void {
    this.sketch.ranger.catchUp();
    if (!this.setup || this.transfers) this.sketch.firmata.reportChanges();
  }

  /** Takes one of our own messages, whole or cut off. */
  receive(message: Uint8Array): void {
    const [code, sequence] = [message[2], message[3]];
    const isProtocol2 = code >= OPEN && code <= LAST_TRANSFER && !this.sketch.isFirstRelease;
    const answer = !isProtocol2 ? this.answerRequest : code < FIRST_TRANSFER ? this.answerOpen : this.answerTransfer;
    if (answer.call(this, message, sequence)) return;
    if (FRAME_CODES[this.transfers ? 2 : 1].includes(code)) this.dirty = true;
    if (message.length >= SHORTEST_ANSWERED && message.at(-1) === END_SYSEX) this.reply({ type: 'refused' }, sequence);
  }

  // Each of these three returns false for a request that is damaged or does not fit.

  private answerOpen(message: Uint8Array, sequence: number): boolean {
    const setup = decodeOpen(message);
    if (!setup) return false;
    const reason = refusalOf(setup);
    if (reason) this.reply({ type: 'refused', reason }, sequence);
    else this.open(setup, sequence);
    return true;
  }

  private answerTransfer(message: Uint8Array, sequence: number): boolean {
    const { transfers, sketch } = this;
    const transfer = decodeTransfer(message);
    if (transfer && !this.setup) this.reply({ type: 'noSession', messagesTaken: this.lapsedAt }, sequence);
    if (!transfer || !transfers) return transfer !== undefined && !this.setup;
    const { frame, messages, hertz } = transfer;
    if (messages.length > (sketch.memory?.messageBytes ?? 0) || (frame && !this.unpack(frame))) return false;
    sketch.tone.hold(hertz);
    transfers.carryOut(transfer, () => {
      const answer = (): void => this.sendReceipt(transfers.receipt(transfer), sequence);
      if (frame) this.show(frame, () => transfers.afterShow(answer));
      else answer();
    });
    return true;
  }

  private answerRequest(message: Uint8Array, sequence: number): boolean {
    const request = decodeRequest(message);
    if (!request || !this.accepts(request)) return false;
    if (request.type === 'hello') {
      const newest = !this.sketch.isFirstRelease && { newest: NEWEST_PROTOCOL_VERSION, features: FEATURES };
      this.reply({ type: 'hello', version: PROTOCOL_VERSION, ...newest }, sequence);
    } else if (request.type === 'start' || this.setup) this.execute(request, sequence);
    else this.reply({ type: 'noSession', messagesTaken: this.lapsedAt }, sequence);
    return true;
  }

  private accepts(request: Request): boolean {
    if (request.type === 'rate') return !this.sketch.isFirstRelease;
    if (this.transfers) return request.type === 'hello' || request.type === 'confirm' || request.type === 'stop';
    if (request.type === 'start') return this.fitsBoard(request.wiring);
    return request.type !== 'frame' || !this.setup || this.unpack(request.frame);
  }

  private fitsBoard({ matrixPin, buzzerPin, triggerPin, echoPin, buttonPin, ...wiring }: Wiring): boolean {
    const { pins } = this.sketch;
    const { board, pinCount } = pins.capabilities;
    if (wiring.ledCount > board.maxLeds || Math.max(matrixPin, buzzerPin, triggerPin, echoPin) >= pinCount)
      return false;
    if (wiring.analogChannels !== pins.reportedChannels) return false;
    return (
      buttonPin === NO_PIN || (pins.modes[buttonPin] === PIN_MODE.pullUp && hasBit(pins.reportedPorts, buttonPin >> 3))
    );
  }

  private ownsLeds(): boolean {
    return this.sketch.matrix.bytes.length > 0;
  }

  private unpack(frame: PackedFrame): boolean {
    if (!this.ownsLeds() || (frame.form === 'changes' && this.dirty)) return false;
    return unpackFrame(frame, this.sketch.matrix.bytes, this.setup?.bytesPerLed);
  }

  private execute(request: Request, sequence: number): void {
    const { chip, tone } = this.sketch;
    if (request.type === 'start') {
      const { baudRate, wiring } = request;
      if (wiring.ledCount > 0) this.sketch.strips.forget();
      this.sketch.releaseParts();
      this.sketch.i2c.reset();
      this.begin({ ...wiring, baudRate, bytesPerLed: 3, pingMs: PING_INTERVAL_MS, buzzerActiveLow: false }, sequence);
    } else if (request.type === 'stop') {
      this.quieten(() => chip.busy(this.done(sequence), 'buffered', this.end));
    } else if (request.type === 'rate') {
      this.doneAt(request.baudRate, sequence);
    } else if (request.type === 'frame') {
      tone.hold(request.hertz);
      this.show(request.frame, () => this.done(sequence));
    } else {
      if (request.type === 'poll') tone.hold(request.hertz);
      else this.watchdogMs = WATCHDOG_MS;
      this.done(sequence);
    }
  }

  private open(setup: SessionSetup, sequence: number): void {
    const { sketch } = this;
    sketch.releaseParts();
    sketch.memory = sessionMemory(setup.ledCount * setup.bytesPerLed);
    sketch.outbox.restart(sketch.memory.reportBytes);
    sketch.pins.sparesUnsetPins = true;
    sketch.reset();
    this.transfers = new Transfers(sketch);
    this.begin(setup, sequence);
  }

  private leaveProtocol2(): void {
    const { sketch } = this;
    this.transfers = sketch.memory = undefined;
    sketch.outbox.restart();
    sketch.pins.sparesUnsetPins = false;
  }

  /** The steps of starting a session that the two protocols share. */
  private begin(setup: SessionSetup, sequence: number): void {
    const { pins, firmata, matrix, ranger, tone } = this.sketch;
    firmata.samplesUnasked = false;
    matrix.forget();
    if (setup.ledCount > 0) matrix.add(setup.matrixPin, setup.ledCount * setup.bytesPerLed);
    tone.attach(setup);
    if (pins.capabilities.isDigital(setup.triggerPin) && pins.capabilities.isDigital(setup.echoPin)) {
      ranger.start(setup.triggerPin, setup.echoPin, setup.pingMs || 'quick');
    }
    for (const pin of [
      setup.ledCount > 0 ? setup.matrixPin : NO_PIN,
      setup.triggerPin,
      setup.echoPin,
      setup.buzzerPin,
    ]) {
      if (pin !== NO_PIN) pins.reserved.add(pin);
    }
    this.setup = setup;
    this.dirty = true;
    this.watchdogMs = PROBATION_MS;
    this.lapsedAt = undefined;
    this.doneAt(setup.baudRate, sequence);
  }

  /** Replies `done` at the present rate, and then changes it. */
  private doneAt(baudRate: number, sequence: number): void {
    const { chip } = this.sketch;
    chip.busy(this.done(sequence), 'buffered', () => {
      chip.baudRate = baudRate;
    });
  }

  private show({ form }: PackedFrame, then: () => void): void {
    const { chip, matrix, ranger } = this.sketch;
    const expandingMs = form === 'palette' ? PALETTE_MS_A_BYTE * matrix.bytes.length : 0;
    this.dirty = false;
    ranger.catchUp();
    ranger.heldUntilMs = chip.nowMs + expandingMs + matrix.durationMs();
    matrix.show('usart', then, expandingMs);
  }

  private quieten(then: () => void): void {
    const { tone, matrix, strips } = this.sketch;
    tone.endNote();
    tone.hold(0);
    matrix.bytes.fill(0);
    strips.bytes.fill(0);
    matrix.show('usart', () => strips.show('usart', then));
  }

  private readonly onSilence = (): void => {
    this.lapsedAt = this.transfers?.taken;
    this.quieten(this.end);
  };

  private readonly end = (): void => {
    const { sketch } = this;
    const { chip } = sketch;
    this.setup = undefined;
    sketch.releaseParts();
    sketch.matrix.forget();
    if (this.transfers) sketch.pins.keepPullUps();
    // In protocol 2 this also releases the outputs.
    sketch.reset();
    this.leaveProtocol2();
    sketch.firmata.samplesUnasked = true;
    chip.tasks.remove(this.onSilence);
    chip.baudRate = START_BAUD_RATE;
  };

  /** Sends the reply `done`. Returns how long it will be until it has left. */
  private done(sequence: number): number {
    const readings = this.readings();
    return this.acknowledge(encodeReply({ type: 'done', readings }, sequence), readings.analog.length);
  }

  private sendReceipt(receipt: Receipt, sequence: number): void {
    this.acknowledge(encodeReceipt(receipt, sequence), receipt.analogReports.length / 3);
  }

  /** Sends a reply for which so many analog channels were read, and sets the watchdog again. */
  private acknowledge(reply: Uint8Array, channelCount: number): number {
    const { chip } = this.sketch;
    const sendingMs = chip.send(reply, REPLY_MS + channelCount * ANALOG_READ_MS);
    chip.tasks.set(this.onSilence, chip.nowMs + sendingMs + this.watchdogMs);
    return sendingMs;
  }

  private readings(): ReplyReadings {
    const { pins, ranger } = this.sketch;
    let levels = 0;
    for (let port = 0; port < pins.capabilities.portCount; port++) {
      if (hasBit(pins.reportedPorts, port)) levels |= pins.readPort(port) << (8 * port);
    }
    const analog: number[] = [];
    for (let channel = 0; channel < pins.capabilities.channelCount; channel++) {
      if (hasBit(pins.reportedChannels, channel)) analog.push(pins.readChannel(channel));
    }
    ranger.catchUp();
    return { levels, pings: ranger.count, echoMicros: ranger.echoMicros, analog };
  }

  private reply(reply: Reply, sequence: number): void {
    this.sketch.chip.send(encodeReply(reply, sequence), REPLY_MS);
  }
}
