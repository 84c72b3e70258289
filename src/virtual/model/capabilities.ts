import { ADC_MAX } from '../../core/sample.ts';
import { PIN_MODE, SYSEX } from '../../protocol/firmata.ts';
import { type BoardProfile, pinsWith } from '../../rig/profiles/profile.ts';
import type { Pin } from '../../rig/rig.ts';

/** The Firmata sketches that are modelled. */
type FirmataSketch = 'pixelrig' | 'pixelrig-1' | 'node-pixel' | 'standard';

/** The ATmega328P's analog channels. An Uno has pins for six, and a Nano has the other two as A6 and A7. */
const CHIP_CHANNEL_COUNT = 8;

type Mode = readonly [mode: number, bits: number];

/**
 * The modes of each pin, in the order that a sketch's capability reply lists them, each with its resolution in bits.
 */
function modesOf(sketch: FirmataSketch, board: BoardProfile): Mode[][] {
  const isOurs = sketch === 'pixelrig' || sketch === 'pixelrig-1';
  const digital = pinsWith(board, 'digital');
  const only = (wanted: boolean, pins: readonly Pin[]): readonly Pin[] => (wanted ? pins : []);
  const table: [...Mode, pins: readonly Pin[]][] = [
    [PIN_MODE.input, 1, digital],
    [PIN_MODE.pullUp, 1, digital],
    [PIN_MODE.output, 1, digital],
    [SYSEX.nodePixel, 1, only(sketch === 'node-pixel', digital)],
    [PIN_MODE.analog, Math.log2(board.adcMax + 1), pinsWith(board, 'analog')],
    [PIN_MODE.pwm, 8, pinsWith(board, 'pwm')],
    [PIN_MODE.servo, 14, only(sketch !== 'pixelrig-1', digital)],
    [PIN_MODE.i2c, 1, only(sketch !== 'pixelrig-1', [board.i2c.sda, board.i2c.scl])],
    [PIN_MODE.pingRead, 1, only(isOurs, digital)],
  ];
  return board.pins.map((_, pin) => table.flatMap(([mode, bits, pins]) => (pins.includes(pin) ? [[mode, bits]] : [])));
}

/** What a sketch can do with each pin of the board that it was built for. */
export class Capabilities {
  readonly pinCount: number;
  readonly portCount: number;
  readonly channelCount: number;
  readonly modes: readonly (readonly Mode[])[];
  private readonly firstAnalogPin: Pin;

  constructor(
    readonly sketch: FirmataSketch,
    readonly board: BoardProfile,
  ) {
    const analogPins = pinsWith(board, 'analog');
    this.pinCount = board.pins.length;
    this.portCount = Math.ceil(this.pinCount / 8);
    this.channelCount = sketch === 'pixelrig' ? CHIP_CHANNEL_COUNT : analogPins.length;
    this.modes = modesOf(sketch, board);
    this.firstAnalogPin = analogPins[0];
  }

  has(pin: Pin, mode: number): boolean {
    return this.modes[pin]?.some(([each]) => each === mode) ?? false;
  }

  isDigital(pin: Pin): boolean {
    return this.has(pin, PIN_MODE.input);
  }

  channelOf(pin: Pin): number | undefined {
    return this.board.pins[pin]?.analogChannel;
  }

  pinOf(channel: number): Pin {
    return this.firstAnalogPin + channel;
  }

  /** Twins give readings on an Uno's scale. This gives what the board's own ADC makes of the same voltage. */
  scale(reading: number): number {
    return Math.round((reading * this.board.adcMax) / ADC_MAX);
  }
}
