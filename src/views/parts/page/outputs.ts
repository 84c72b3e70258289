// The pictures of the parts that a script drives.
import { SevenSegmentElement } from '@wokwi/elements/dist/esm/7segment-element.js';
import { BuzzerElement } from '@wokwi/elements/dist/esm/buzzer-element.js';
import { KS2EMDC5Element } from '@wokwi/elements/dist/esm/ks2e-m-dc5-element.js';
import { LCD1602Element } from '@wokwi/elements/dist/esm/lcd1602-element.js';
import { LEDElement } from '@wokwi/elements/dist/esm/led-element.js';
import { RGBLedElement } from '@wokwi/elements/dist/esm/rgb-led-element.js';
import { ServoElement } from '@wokwi/elements/dist/esm/servo-element.js';
import { BLACK, type Colour, RED, WHITE } from '../../../core/colour.ts';
import type { Size } from '../../../core/grid.ts';
import { asSeen } from '../../light.ts';
import { css, element } from '../../web/dom.ts';
import { drawLeds, RIM } from '../../web/leds.ts';
import { chipPicture, type Drawing, type Drawings, inert } from './drawing.ts';

/** A long strip is drawn in rows of this many LEDs. */
const STRIP_ROW_LENGTH = 16;
const GLYPH_ROWS = 8;
const TURNS_A_SECOND = 3;

function panel({ width, height }: Size, gain = 1) {
  const canvas = element('canvas', '');
  canvas.style.aspectRatio = `${width + 2 * RIM} / ${height + 2 * RIM}`;
  const draw = (pixels: readonly Colour[]): void =>
    drawLeds(canvas, { width, height, pixels: pixels.map((led) => asSeen(led, gain)) });
  return { canvas, draw };
}

/** The controller has a glyph's leftmost dot in bit 4, and the picture's font has it in bit 0. */
function mirrored(row: number): number {
  return [0, 1, 2, 3, 4].reduce((bits, bit) => bits | (((row >> bit) & 1) << (4 - bit)), 0);
}

const lcd: Drawings<'lcd'>['lcd'] = ({ look, state, place }) => {
  const picture = inert(new LCD1602Element());
  Object.assign(picture, {
    numCols: look?.columns,
    numRows: state.lines.length,
    pins: place.startsWith('I²C') ? 'i2c' : 'full',
  });
  const rom = picture.font;
  return {
    picture,
    span: [2, 1],
    show({ look: { codes = [], glyphs = [], backlight = WHITE } = {} }) {
      const font = rom.slice();
      // The codes 8 to 15 show the same eight custom characters as 0 to 7.
      for (const first of [0, 8 * GLYPH_ROWS]) font.set(glyphs.map(mirrored), first);
      Object.assign(picture, { font, characters: codes, backlight: backlight !== BLACK });
      picture.style.filter =
        backlight === WHITE || backlight === BLACK ? '' : `drop-shadow(0 0 12px ${css(backlight)})`;
    },
  };
};

const motor = (): Drawing<'motor'> => {
  const fan = element('div', 'fan', ...[0, 1, 2].map(() => element('i', '')));
  const spin = fan.animate({ rotate: ['0turn', '1turn'] }, { duration: 1000, iterations: Number.POSITIVE_INFINITY });
  // An animation that runs backwards ends at its start, so it begins far from there.
  spin.currentTime = 1e9;
  return {
    picture: element('div', 'motor', fan),
    show({ state }) {
      spin.playbackRate = TURNS_A_SECOND * state.speed;
    },
  };
};

export const OUTPUTS: Drawings<
  | 'led'
  | 'relay'
  | 'rgb'
  | 'servo'
  | 'motor'
  | 'piezo'
  | 'lcd'
  | 'shiftRegister'
  | 'digits'
  | 'matrix'
  | 'strip'
  | 'unknown'
> = {
  led() {
    const picture = inert(new LEDElement());
    return {
      picture,
      show({ state: { level } }) {
        Object.assign(picture, { value: level > 0, brightness: level });
        // The picture of an unlit LED is bright enough to be taken for a lit one.
        picture.style.filter = level > 0 ? '' : 'brightness(0.6)';
      },
    };
  },
  rgb() {
    const picture = inert(new RGBLedElement());
    return {
      picture,
      show: ({ state }) => Object.assign(picture, { ledRed: state.red, ledGreen: state.green, ledBlue: state.blue }),
    };
  },
  relay() {
    const picture = element('div', 'relay', inert(new KS2EMDC5Element()), element('div', 'contacts'));
    return { picture, show: ({ state }) => picture.classList.toggle('closed', state.level === 1) };
  },
  servo() {
    const picture = inert(new ServoElement());
    return { picture, show: ({ state }) => Object.assign(picture, { angle: state.degrees }) };
  },
  motor,
  piezo() {
    const picture = inert(new BuzzerElement());
    return { picture, show: ({ state }) => Object.assign(picture, { hasSignal: state.hertz > 0 }) };
  },
  lcd,
  digits({ look }) {
    const digits = look?.segments?.length ?? 1;
    const picture = Object.assign(inert(new SevenSegmentElement()), { digits, pins: 'none', offColor: '#26201f' });
    return {
      picture,
      span: [digits > 4 ? 2 : 1, 1],
      show({ state, look: { segments = [] } = {} }) {
        const values = segments.flatMap((lit) => Array.from({ length: 8 }, (_, segment) => (lit >> segment) & 1));
        Object.assign(picture, { values, colon: state.text.includes(':'), colonValue: true });
      },
    };
  },
  shiftRegister({ look: { bits = 8 } = {} }) {
    const { canvas, draw } = panel({ width: 8, height: bits / 8 });
    const colourOf = (value: number, place: number): Colour => (Math.floor(value / 2 ** (bits - 1 - place)) % 2) * RED;
    return {
      picture: canvas,
      show: ({ state }) => draw(Array.from({ length: bits }, (_, i) => colourOf(state.value, i))),
    };
  },
  matrix({ state, isRigs, look: { columns: width = 8, gain } = {} }) {
    const height = state.pixels.length / width;
    const { canvas, draw } = panel({ width, height }, gain);
    const span = [isRigs || width > 8 ? 2 : 1, isRigs && 2 * height > width ? 'var(--matrix-rows)' : 1] as const;
    return { picture: canvas, span, show: (part) => draw(part.state.pixels) };
  },
  strip({ state: { pixels } }) {
    const width = Math.min(pixels.length, STRIP_ROW_LENGTH);
    const { canvas, draw } = panel({ width, height: Math.ceil(pixels.length / width) });
    return { picture: canvas, span: [width > 8 ? 2 : 1, 1], show: ({ state }) => draw(state.pixels) };
  },
  unknown: (part) => ({ picture: chipPicture(part), show() {} }),
};
