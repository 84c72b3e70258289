// Character LCDs: an HD44780 on six pins, or behind an I²C chip.
import { BLACK, type Colour, rgb, WHITE } from '../../core/colour.ts';
import type { Pin } from '../../rig/rig.ts';
import type { Breadboard, Twin } from '../twin.ts';
import { Hd44780, signOf } from './hd44780.ts';
import { followLevel } from './output-twins.ts';
import type { PartTwin, Readout } from './readout.ts';
import { joinRegisters } from './register-bank.ts';

export interface LcdSize {
  readonly columns: number;
  readonly rows: number;
}

/** Which of a PCF8574's outputs go to the controller's pins. The four data pins start at `dataShift`. */
const BACKPACKS = {
  PCF8574: { registerSelect: 0x01, read: 0x02, enable: 0x04, backlight: 0x08, lit: 0x08, dataShift: 4 },
  MJKDZ: { registerSelect: 0x40, read: 0x20, enable: 0x10, backlight: 0x80, lit: 0, dataShift: 0 },
};
const POWER_UP_OUTPUTS = 0xff;

/** The Grove LCD's backlight is a PCA9633, whose registers 2 to 4 hold blue, green and red. */
const GROVE_BACKLIGHT = { address: 0x62, outputsRegister: 8 };
/** In the control byte before each of the Grove LCD's bytes: that another control byte follows, and that it is data. */
const [MORE_CONTROL, IS_DATA] = [0x80, 0x40];

/** Wires the controller by calling `connect`, which returns a function that gives the backlight's colour. */
function wireLcd(
  breadboard: Breadboard,
  size: LcdSize,
  connect: (controller: () => Hd44780) => () => Colour,
  onScrolledOut?: () => void,
): Required<Omit<Readout<'lcd'>, 'set'>> {
  const onShift = (): void => {
    if (
      rows()
        .flat()
        .every((code) => signOf(code) === ' ')
    )
      onScrolledOut?.();
  };
  let controller = new Hd44780(onShift);
  breadboard.onPowerLoss(() => {
    controller = new Hd44780(onShift);
  });
  const backlight = connect(() => controller);
  const rows = (): number[][] => Array.from({ length: size.rows }, (_, row) => controller.row(row, size.columns));
  return {
    kind: 'lcd',
    state: () => ({ lines: rows().map((codes) => codes.map(signOf).join('').trimEnd()) }),
    look: () => ({
      columns: size.columns,
      codes: rows().flat(),
      glyphs: [...controller.glyphs],
      backlight: backlight(),
    }),
  };
}

/** The pins are RS, E and D4 to D7, and then the backlight's if it has one. */
export function parallelLcd([rsPin, enablePin, ...others]: readonly Pin[], size: LcdSize): PartTwin<'lcd'> {
  return (breadboard) =>
    wireLcd(breadboard, size, (controller) => {
      const [registerSelect, ...levels] = [rsPin, ...others].map((pin) => followLevel(breadboard, pin));
      const [data, backlight] = [levels.slice(0, 4), levels.at(4)];
      let wasEnabled = false;
      // The controller takes the data as its enable pin falls.
      breadboard.onSignal(enablePin, ({ driven, duty }, atMs) => {
        if (wasEnabled && driven && duty === 0) {
          const nibble = data.reduce((bits, level, bit) => bits | (level() << bit), 0);
          controller().strobe(nibble, registerSelect() === 1, atMs);
        }
        wasEnabled = duty === 1;
      });
      return () => (backlight?.() === 0 ? BLACK : WHITE);
    });
}

/** `onScrolledOut` is called when a character that is written leaves the display blank, by shifting it. */
export function backpackLcd(
  address: number,
  size: LcdSize,
  model: keyof typeof BACKPACKS = 'PCF8574',
  onScrolledOut?: () => void,
) {
  const { registerSelect, read, enable, backlight, lit, dataShift } = BACKPACKS[model];
  return (breadboard: Breadboard) =>
    wireLcd(
      breadboard,
      size,
      (controller) => {
        let outputs = POWER_UP_OUTPUTS;
        breadboard.joinI2c(address, {
          write(byte, atMs) {
            const isStrobe = outputs & enable && !(byte & enable) && !(outputs & read);
            if (isStrobe) controller().strobe((outputs >> dataShift) & 0x0f, (outputs & registerSelect) !== 0, atMs);
            outputs = byte;
          },
          read: () => outputs,
        });
        breadboard.onPowerLoss(() => {
          outputs = POWER_UP_OUTPUTS;
        });
        return () => ((outputs & backlight) === lit ? WHITE : BLACK);
      },
      onScrolledOut,
    );
}

/** Grove's JHD1313M1, whose controller is on the bus itself, and takes whole bytes. */
export function groveLcd(address: number, size: LcdSize): PartTwin<'lcd'> {
  return (breadboard) =>
    wireLcd(breadboard, size, (controller) => {
      let control: number | undefined;
      breadboard.joinI2c(address, {
        begin() {
          control = undefined;
        },
        write(byte, atMs) {
          if (control === undefined) control = byte;
          else {
            controller().take(byte, (control & IS_DATA) !== 0, atMs);
            if (control & MORE_CONTROL) control = undefined;
          }
        },
        read: () => 0,
      });
      const light = joinRegisters(breadboard, GROVE_BACKLIGHT.address);
      return () => (light[GROVE_BACKLIGHT.outputsRegister] ? rgb(light[4], light[3], light[2]) : BLACK);
    });
}

export interface LcdHandle {
  /** What each row shows, with the spaces at its end cut off. */
  lines(): readonly string[];
  isBacklit(): boolean;
}

/** For `board.wire`. By default it is the 16 × 2 display of the starter kits, at johnny-five's address for a PCF8574. */
export function lcd({ address = 0x27, columns = 16, rows = 2 } = {}): Twin<LcdHandle> {
  return (breadboard) => {
    const { state, look } = backpackLcd(address, { columns, rows })(breadboard);
    return {
      lines: () => breadboard.touch(state).lines,
      isBacklit: () => breadboard.touch(look).backlight !== BLACK,
    };
  };
}
