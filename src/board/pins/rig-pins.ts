/// <reference path="../libraries.d.ts" />
import { createRequire } from 'node:module';
import type { Board } from 'johnny-five';
// The package's index loads some fifty components that a game does not use, which doubles the time that it takes.
import FiveBoard from 'johnny-five/lib/board.js';
import { ADC_MAX, type Sample } from '../../core/sample.ts';
import type { Clock } from '../../core/time.ts';
import type { PartDriver, PartHost } from '../../parts/driver.ts';
import { partsIn } from '../../parts/kinds.ts';
import type { Capabilities } from '../../protocol/capabilities.ts';
import { encodePingAnswer, isSysex, PIN_MODE, SET_PIN_MODE, SYSEX } from '../../protocol/firmata.ts';
import { decodeRefusal } from '../../protocol/refusals.ts';
import { createSplitter } from '../../protocol/splitter.ts';
import type { Pinout } from '../../rig/profiles/profile.ts';
import { profileOf } from '../../rig/profiles/profiles.ts';
import type { Rig } from '../../rig/rig.ts';
import { type BoardIdentity, modesOfPins } from './board-identity.ts';
import { BurstTimer } from './burst-timer.ts';
import { CheckedIo } from './checked-io.ts';
import { Delivery } from './delivery.ts';
import { I2cPauses, withSeptetPause } from './i2c-pauses.ts';
import { Piezos } from './piezo.ts';
import { type PinFirmware, PinRules } from './pin-rules.ts';
import { shiftInFirmware } from './shift-out.ts';
import { type PinWrite, writeOf } from './write-queue.ts';

/**
 * Who is calling johnny-five at the moment. Only a script's writes are checked against the rules. A script's and a
 * part's are remembered, to be sent again after a reset. A display's are not, since it is opened afresh. firmata-io's
 * opening queries are dropped, since the handshake has asked them already.
 */
type Writer = 'script' | 'part' | 'display' | 'firmata-io';

interface PinListeners {
  onSample(sample: Sample): void;
  onNotice(text: string): void;
}

/** Makes `board` the one that a component takes when it names none, until the result is called. */
export function useAsDefaultBoard(board: Board): () => void {
  FiveBoard.cache.unshift(board);
  return () => forgetBoard(board);
}

function forgetBoard(board: Board): void {
  if (FiveBoard.cache.includes(board)) FiveBoard.cache.splice(FiveBoard.cache.indexOf(board), 1);
}

function mayTakeTimer(message: Uint8Array): boolean {
  const isServoMode = message[0] === SET_PIN_MODE && message[2] === PIN_MODE.servo;
  return isServoMode || isSysex(message, SYSEX.servoConfig) || isSysex(message, SYSEX.pingRead);
}

/**
 * johnny-five's side of the rig: one five.Board that outlives every link. Its writes wait in `queue` for the link to
 * carry, and the link hands the board's reports to `receive`.
 */
export class RigPins {
  readonly delivery = new Delivery();
  readonly queue = this.delivery.queue;
  readonly state = this.delivery.wanted;
  /** The port's clock, which each link sets as it starts. */
  clock?: Clock;

  private readonly io: CheckedIo;
  private readonly bursts = new BurstTimer(() => this.io.scriptNow());
  private readonly i2cPauses = new I2cPauses();
  private readonly piezos = new Piezos({
    obstacle: () => this.rules?.noteObstacle(),
    clock: () => this.clock,
    write: (message) => this.write(message),
    notice: (text) => this.listeners.onNotice(text),
  });
  /** The pins of the rig's own sensor on which johnny-five has asked for a ping. The next echo answers them. */
  private readonly sharedPings = new Set<number>();
  private readonly drivers: readonly PartDriver[];
  private readonly caughtUpListeners: ((nowMs: number) => void)[] = [];
  private host?: PartHost;
  private rules?: PinRules;
  private can?: Capabilities;
  private writer: Writer = 'script';

  /** Takes whole, undamaged Firmata reports. */
  readonly receive = createSplitter('toHost', (report) => {
    const refusal = decodeRefusal(report);
    if (refusal && this.rules) return this.listeners.onNotice(this.rules.describe(refusal));
    this.delivery.noteReport(report);
    this.io.receive(report);
  });

  constructor(
    /** From the first link on, it has the board's own pin numbers. */
    private rig: Rig,
    private readonly listeners: PinListeners,
  ) {
    this.drivers = partsIn(rig).map(({ kind }) => kind.driver);
    this.io = new CheckedIo({
      checkPin: (pin, mode) => {
        if (this.writer === 'script') this.rules?.checkPin(pin, mode);
      },
      waitingWrites: () => this.queue.length,
      trackWrites: () => {
        const { end } = this.queue;
        return () => this.queue.finished >= end;
      },
      write: createSplitter('toBoard', (message) => this.write(withSeptetPause(message.slice()))),
    });
  }

  get board(): Board {
    return this.partHost().board;
  }

  /** The board's pins and its ADC's range, by its own account. */
  get pinout(): Pinout {
    return this.rig.pinout ?? profileOf(this.rig);
  }

  /** Takes an echo that our firmware has timed. */
  receiveEcho(echoMicros: number, atMs?: number): void {
    for (const { sampleOfEcho } of this.drivers)
      if (sampleOfEcho) this.listeners.onSample(sampleOfEcho(echoMicros, atMs));
    for (const pin of [...this.sharedPings]) {
      this.sharedPings.delete(pin);
      this.io.receive(encodePingAnswer(pin, echoMicros));
    }
  }

  /** Every report that the board had made when it last answered has now been received. */
  noteCaughtUp(): void {
    const nowMs = this.clock?.now() ?? 0;
    for (const listener of this.caughtUpListeners) listener(nowMs);
  }

  /** Called after a handshake. It queues what restores the board's pins. */
  link(identity: BoardIdentity, fittedRig: Rig, firmware: Omit<PinFirmware, 'modes'>): void {
    this.rig = fittedRig;
    const modes = modesOfPins(identity);
    // A Nano's A6 and A7 work, though a firmware that was built for an Uno does not list them.
    const unlisted = this.pinout.pins.slice(modes.length);
    modes.push(...unlisted.map(() => [PIN_MODE.analog]));
    this.rules = new PinRules(this.rig, { ...firmware, modes }, this.state);
    this.can = firmware.can;
    if (!this.host) this.start(identity, unlisted);
    this.listModes();
    this.delivery.link(firmware.can);
  }

  /** Queues what leaves a script's pins undriven and its strip dark. Later writes are not sent. */
  release(): void {
    this.delivery.close();
    const messages = this.state.releasingMessages((pin) => this.rules?.belongsToRig(pin) ?? false);
    for (const message of messages) this.delivery.addForThisLink(writeOf(message));
  }

  /** Runs a display's own calls to johnny-five. */
  drawWith<T>(work: (host: PartHost) => T): T {
    return this.writeAs('display', () => work(this.partHost()));
  }

  /** Tells johnny-five which modes each pin can take now. */
  private listModes(): void {
    for (const [pin, record] of this.io.pins.entries()) record.supportedModes = this.rules?.modesOf(pin) ?? [];
  }

  private partHost(): PartHost {
    if (!this.host) throw new Error('There is no five.Board until a board has answered.');
    return this.host;
  }

  private start({ answers }: BoardIdentity, unlisted: readonly { readonly analogChannel?: number }[]): void {
    const { io } = this;
    this.writeAs('firmata-io', () => {
      for (const answer of Object.values(answers)) io.receive(answer);
    });
    for (const { analogChannel } of unlisted) {
      io.analogPins.push(io.pins.length);
      io.pins.push({ supportedModes: [], analogChannel });
    }
    const board = new FiveBoard({ io, repl: false, sigint: false, debug: false });
    // johnny-five keeps every Board for ever, and would hand this one to other components as their default.
    forgetBoard(board);
    const mayUse = (pin: number): boolean => this.writer !== 'script' || !this.rules?.belongsToRig(pin);
    shiftInFirmware(board, io, (pins) => this.can?.shiftOut === true && pins.every(mayUse));
    const host: PartHost = {
      board,
      components: () => createRequire(import.meta.url)('johnny-five'),
      readAnalog: (pin, listener) =>
        board.analogRead(io.analogPins.indexOf(pin), (value) =>
          listener(Math.round((value * ADC_MAX) / this.pinout.adcMax)),
        ),
      onCaughtUp: (listener) => void this.caughtUpListeners.push(listener),
      report: (sample) => this.listeners.onSample(sample),
    };
    this.host = host;
    this.writeAs('part', () => {
      for (const driver of this.drivers) driver.start?.(this.rig, host);
    });
  }

  private writeAs<T>(writer: Writer, work: () => T): T {
    const before = this.writer;
    this.writer = writer;
    try {
      return work();
    } finally {
      this.writer = before;
    }
  }

  private noteScriptWrite(write: PinWrite): void {
    this.rules?.checkMessage(write.message);
    this.bursts.note(write);
    this.i2cPauses.note(write, this.clock?.now() ?? 0);
    // A component is on the board's register before it sets its pin's mode.
    const { register } = this.board as Board & { readonly register: readonly unknown[] };
    if (write.message[0] === SET_PIN_MODE) this.piezos.adopt(register.at(-1));
  }

  private write(message: Uint8Array): void {
    const { writer } = this;
    if (writer === 'firmata-io') return;
    if (isSysex(message, SYSEX.pingRead) && this.rules?.isRigSensor(message[2])) {
      this.sharedPings.add(message[2]);
      return;
    }
    const write = writeOf(message);
    if (writer === 'script') this.noteScriptWrite(write);
    if (writer === 'display') this.delivery.addForThisLink(write);
    else this.delivery.add(write, this.bursts.burstId, writer === 'script');
    if (mayTakeTimer(message)) this.listModes();
  }
}
