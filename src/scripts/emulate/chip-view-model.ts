// The spare parts that `emulate --bench` wires to the emulated board and shows on its page. Nothing tells us what a
// user's script expects to be wired up, so the usual parts are all there: a servo on every spare pin, an LCD and a
// thermometer on the I²C bus, and a strip of LEDs on any pin where WS2812 pulses appear.
import { rgb } from '../../core/colour.ts';
import { clamp } from '../../core/grid.ts';
import { type LcdHandle, lcd } from '../../parts/accessories/lcd-twin.ts';
import { type ServoHandle, servo } from '../../parts/accessories/pin-twins.ts';
import { thermometer } from '../../parts/accessories/thermometer-twin.ts';
import { calibrationOf, pinsInUse } from '../../parts/kinds.ts';
import type { PinSignal, Twin } from '../../parts/twin.ts';
import { applyCue } from '../../playback/drive-parts.ts';
import { profileOf } from '../../rig/profiles/profiles.ts';
import type { Pin } from '../../rig/rig.ts';
import type {
  EmulatorRequest,
  EmulatorView,
  EmulatorViewModel,
  LcdSize,
  PinView,
} from '../../views/emulator/emulator-view.ts';
import { asSeen } from '../../views/light.ts';
import type { VirtualBoard } from '../../virtual/virtual-board.ts';

/** johnny-five's addresses for a PCF8574 and a PCF8574A. */
const LCD_ADDRESSES = [0x27, 0x3f];
const LCD_SHAPES = { '16x2': { columns: 16, rows: 2 }, '20x4': { columns: 20, rows: 4 } };
/**
 * The pulses that johnny-five sends for 0 and 180 degrees, so that the page shows the angle that a script asked for.
 */
const SERVO_MICROS = { least: 600, most: 2400 };
/** A pin is taken to drive WS2812s once it gives a pulse this short, since nothing else does. */
const LONGEST_PIXEL_PULSE_MS = 0.001;
/** A long strip is drawn in rows of this many LEDs. */
const STRIP_ROW_LENGTH = 32;
const ROOM_CELSIUS = 20;

/** A strip that is plugged in when its first pulse comes, and is as long as what was last sent to it. */
function stripOnDemand(pin: Pin): Twin<{ bytes(): Uint8Array }> {
  return (breadboard) => {
    let bytes = new Uint8Array(0);
    let roseMs = Number.NEGATIVE_INFINITY;
    let isPluggedIn = false;
    breadboard.onSignal(pin, ({ duty }, atMs) => {
      if (duty === 1) roseMs = atMs;
      if (isPluggedIn || duty !== 0 || atMs - roseMs > LONGEST_PIXEL_PULSE_MS) return;
      isPluggedIn = true;
      breadboard.onPixels(pin, (sent) => {
        if (sent.length >= 3) bytes = sent.slice();
      });
    });
    return { bytes: () => bytes };
  };
}

/** A WS2812 takes green, then red, then blue. */
function stripPicture(bytes: Uint8Array): EmulatorView['strips'][number]['leds'] {
  const length = Math.floor(bytes.length / 3);
  const pixels = Array.from({ length }, (_, led) =>
    asSeen(rgb(bytes[3 * led + 1], bytes[3 * led], bytes[3 * led + 2])),
  );
  return { width: Math.min(length, STRIP_ROW_LENGTH), height: Math.ceil(length / STRIP_ROW_LENGTH), pixels };
}

function describe({ driven, duty, hertz }: PinSignal): string {
  if (!driven) return 'input';
  if (hertz > 0) return `PWM ${Math.round(100 * duty)}%`;
  return duty === 1 ? 'high' : 'low';
}

interface WatchedPin extends Pick<PinView, 'pin' | 'name' | 'part' | 'isAnalog'> {
  held: PinView['held'];
  /** Only a pin that the rig leaves spare has these. */
  readonly servo?: ServoHandle;
  readonly strip?: { bytes(): Uint8Array };
}

export class ChipViewModel implements EmulatorViewModel {
  private readonly pins: WatchedPin[];
  private readonly lcds: LcdHandle[];
  private readonly thermometer;
  private lcdSize: LcdSize = '16x2';
  private celsius = ROOM_CELSIUS;

  constructor(
    private readonly board: VirtualBoard,
    private readonly server: { readonly address: string; hasClient(): boolean },
  ) {
    const uses = pinsInUse(board.rig);
    this.pins = profileOf(board.rig).pins.flatMap(({ name, roles }, pin) => {
      if (roles.includes('serial')) return [];
      const part = uses.find((use) => use.pin === pin)?.keys.join('.') ?? null;
      const spare = !part && { servo: board.wire(servo(pin, SERVO_MICROS)), strip: board.wire(stripOnDemand(pin)) };
      return { pin, name, part, isAnalog: roles.includes('analog'), held: null, ...spare };
    });
    this.lcds = LCD_ADDRESSES.map((address) => board.wire(lcd({ address, ...LCD_SHAPES['20x4'] })));
    this.thermometer = board.wire(thermometer());
    this.thermometer.setCelsius(this.celsius);
  }

  view(): EmulatorView {
    const { board } = this;
    const { rig } = board;
    const { stick, wave } = calibrationOf(rig);
    const { width, height, pixels } = board.leds();
    return {
      title: `Emulated ${profileOf(rig).name}`,
      address: this.server.address,
      isConnected: this.server.hasClient(),
      leds: board.ledBytes().length > 0 ? { width, height, pixels: Array.from(pixels, (led) => asSeen(led)) } : null,
      strips: this.pins.flatMap(({ name, strip }) =>
        strip?.bytes().length ? { name, leds: stripPicture(strip.bytes()) } : [],
      ),
      pins: this.pins.map((pin) => this.pinView(pin)),
      servos: this.pins.flatMap(({ name, servo }) => {
        return servo?.isPulsed() ? { name, degrees: clamp(Math.round(servo.degrees() ?? 0), 0, 180) } : [];
      }),
      lcd: this.lcdView(),
      celsius: this.celsius,
      hertz: board.hertz(),
      has: { stick: stick !== undefined, button: rig.button !== undefined, hand: wave !== undefined },
      readings: { waveRange: wave },
    };
  }

  request(request: EmulatorRequest): void {
    const { board } = this;
    if (request.type === 'stick') applyCue({ seconds: 0, tilt: request }, board);
    else if (request.type === 'button') board.setButton(request.pressed);
    else if (request.type === 'hand') board.setDistance(request.distanceCm);
    else if (request.type === 'pin') this.hold(request.pin, request.held);
    else if (request.type === 'lcd') this.lcdSize = request.size;
    else {
      this.celsius = request.celsius;
      this.thermometer.setCelsius(request.celsius);
    }
  }

  private hold(pin: Pin, held: PinView['held']): void {
    const spare = this.pins.find((each) => each.pin === pin && !each.part);
    if (!spare) return;
    spare.held = held;
    this.board.setPin(pin, held ?? undefined);
  }

  private pinView({ pin, name, part, isAnalog, held, servo }: WatchedPin): PinView {
    const signal = this.board.pin(pin);
    const state = servo?.isPulsed() ? `servo ${Math.round(servo.pulsesMicros().at(-1) ?? 0)} µs` : describe(signal);
    return { pin, name, part, isAnalog, held, state, light: Math.round(100 * signal.duty) / 100 };
  }

  /** The page has room for one LCD, so it shows whichever holds text. */
  private lcdView(): EmulatorView['lcd'] {
    const size = this.lcdSize;
    const views = this.lcds.map((each) => ({
      size,
      lines: each
        .lines()
        .slice(0, LCD_SHAPES[size].rows)
        .map((line) => line.slice(0, LCD_SHAPES[size].columns)),
      isBacklit: each.isBacklit(),
    }));
    return views.find(({ lines }) => lines.some(Boolean)) ?? views[0];
  }
}
