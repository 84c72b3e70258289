// The client for the firmware of pixelrig 1.0, whose envelope carries no Firmata. The rig's inputs are set up in plain
// Firmata before the session, and the readings in each reply are handed to johnny-five as the reports they stand for.
import { ANALOG_MESSAGE, DIGITAL_MESSAGE, PIN_MODE, SYSTEM_RESET, septets } from '../../protocol/firmata.ts';
import type { PackedFrame } from '../../protocol/packed-frame.ts';
import { START_BAUD_RATE } from '../../protocol/port.ts';
import type { ReplyReadings } from '../../protocol/replies.ts';
import { encodeRequest, NO_PIN, type Request, type Wiring } from '../../protocol/requests.ts';
import type { SessionSetup } from '../../protocol/setup.ts';
import { MIN_HERTZ, showMs } from '../../protocol/timing.ts';
import type { RigPins } from '../pins/rig-pins.ts';
import type { ExchangeOutcome, FirmwareClient } from './firmware-client.ts';
import { PlainSender } from './plain-sender.ts';
import type { ProtocolClient, SessionOpening } from './protocol-client.ts';

export class Protocol1Client implements FirmwareClient {
  readonly opening: SessionOpening;

  private readonly plain: PlainSender;
  private readonly channels: readonly number[];
  private last: Partial<ReplyReadings> = { pings: 0 };

  /** It queues the pins' set-up, to leave with the `start` request. */
  constructor(
    private readonly client: ProtocolClient,
    private readonly setup: SessionSetup,
    private readonly pins: RigPins,
  ) {
    this.plain = new PlainSender(client.transport, pins.queue);
    this.channels = pins.state.reported(ANALOG_MESSAGE);
    const wiring: Wiring = {
      ...setup,
      // This firmware rests a buzzer's pin low, where an active-low module conducts. An active one can still be played,
      // by asking for a tone whenever silence is wanted. A passive one cannot, so it is left out and its pin stays high.
      buzzerPin: setup.buzzerActiveLow && !setup.activeBuzzer ? NO_PIN : setup.buzzerPin,
      buttonPin: pins.state.pinsInMode(PIN_MODE.pullUp)[0] ?? NO_PIN,
      analogChannels: this.channels.reduce((mask, channel) => mask | (1 << channel), 0),
    };
    this.opening = {
      open: (sequence) => encodeRequest({ type: 'start', baudRate: setup.baudRate, wiring }, sequence),
      probe: (sequence) => encodeRequest({ type: 'poll', hertz: this.pitchFor(0) }, sequence),
    };
    client.transport.queue(Uint8Array.of(SYSTEM_RESET));
    this.plain.queueBatch();
  }

  async exchange(wantedHertz: number, frame?: PackedFrame): Promise<ExchangeOutcome> {
    const { client, setup } = this;
    // Only node-pixel's messages can be waiting. They work in a session that was given no LEDs.
    const sent = this.pins.queue.isEmpty ? 'done' : await this.plain.send();
    if (sent !== 'done') return sent;
    const hertz = this.pitchFor(wantedHertz);
    const request: Request = frame ? { type: 'frame', hertz, frame } : { type: 'poll', hertz };
    const workMs = frame ? showMs(setup.ledCount) : 0;
    const { outcome, answer } = await client.request((sequence) => encodeRequest(request, sequence), workMs);
    if (answer?.type === 'done') this.relay(answer.readings);
    return outcome;
  }

  async stop(): Promise<ExchangeOutcome> {
    const outcome = await this.client.stop();
    if (outcome !== 'done' || !this.setup.buzzerActiveLow) return outcome;
    // The session's end has driven the buzzer's pin low. The parts' own set-up raises it again.
    await this.client.transport.setBaudRate(START_BAUD_RATE);
    this.pins.queue.reset(this.pins.state.restoringWrites());
    return this.plain.send();
  }

  private pitchFor(hertz: number): number {
    if (!this.setup.buzzerActiveLow) return hertz;
    return hertz > 0 ? 0 : MIN_HERTZ;
  }

  private relay(readings: ReplyReadings): void {
    const { pins, channels, last } = this;
    const { analog, levels, pings, echoMicros } = readings;
    const report = (command: number, value: number): void => pins.receive(Uint8Array.of(command, ...septets(value)));
    this.last = readings;
    for (const [i, channel] of channels.entries()) report(ANALOG_MESSAGE | channel, analog[i]);
    if (levels !== last.levels) {
      for (const port of pins.state.reported(DIGITAL_MESSAGE)) {
        report(DIGITAL_MESSAGE | port, (levels >> (8 * port)) & 0xff);
      }
    }
    if (pings !== last.pings) pins.receiveEcho(echoMicros);
  }
}
