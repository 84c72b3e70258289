// The emulator cannot see a program's components, only what the program sends. So it guesses the parts from that.
import { SENSOR_CHIPS } from '../../parts/accessories/sensor-chips.ts';
import { createSplitter } from '../../protocol/splitter.ts';
import { decodeTransfer } from '../../protocol/transfer.ts';
import { pinsWith } from '../../rig/profiles/profile.ts';
import { profileOf } from '../../rig/profiles/profiles.ts';
import { guessFromMessages } from '../../script-parts/message-plans.ts';
import type { LcdModel, Plan } from '../../script-parts/plan.ts';
import type { WiredParts } from '../../script-parts/wired-parts.ts';
import type { LcdSizeName } from '../../views/parts/parts-view.ts';

/** The first byte from a program that has come to flash the board (STK500's "get sync"), and so speaks no Firmata. */
const GET_SYNC = 0x30;
const LCD_SHAPES = { '16x2': { columns: 16, rows: 2 }, '20x4': { columns: 20, rows: 4 } };
/** The chips that are taken to be at johnny-five's addresses for them. An address that several share gets a bank. */
const LCDS = new Map<number, LcdModel>([
  [0x27, 'PCF8574'],
  [0x3f, 'PCF8574'],
  [0x3e, 'JHD1313M1'],
]);
const SENSORS = ['TMP102', 'SHT31D', 'MPU6050'] as const;

export class ProgramParts {
  lcdSizeName: LcdSizeName = '16x2';
  /** Every LCD's plan holds this one object, so that changing it resizes them and they keep their text. */
  private readonly lcdSize = { ...LCD_SHAPES['16x2'] };

  constructor(private readonly parts: WiredParts) {}

  resizeLcds(name: LcdSizeName): void {
    this.lcdSizeName = name;
    Object.assign(this.lcdSize, LCD_SHAPES[name]);
  }

  /** Returns a function that takes the bytes which one program sends to the board. */
  listen(): (bytes: Uint8Array) => void {
    const analogPins = pinsWith(profileOf(this.parts.board.rig), 'analog');
    /** pixelrig's own programs send their Firmata inside its messages, and keep off the rig's pins. */
    let ignoresRig = true;
    let isFlashing: boolean | undefined;
    const guess = guessFromMessages(analogPins, (plan) => this.add({ ...plan, ignoresRig }));
    const unwrap = createSplitter('toBoard', guess);
    const split = createSplitter('toBoard', (message) => {
      const transfer = decodeTransfer(message);
      ignoresRig = !transfer;
      if (transfer) unwrap(transfer.messages);
      else guess(message);
    });
    return (bytes) => {
      isFlashing ??= bytes[0] === GET_SYNC;
      if (!isFlashing) split(bytes);
    };
  }

  private add(plan: Plan): void {
    const { address = -1, pins } = plan;
    if (pins.some((pin) => !profileOf(this.parts.board.rig).pins[pin])) return;
    const [lcd, sensor] = [LCDS.get(address), SENSORS.find((model) => SENSOR_CHIPS[model].address === address)];
    // The rig's own matrix shows a strip on its pin, and the rig's own button is already a switch to ground.
    const isRigsAlready = plan.twin === 'strip' || (plan.twin === 'button' && plan.circuit === 'toGround');
    if (lcd) this.parts.add({ ...plan, twin: 'i2cLcd', name: 'LCD', address, model: lcd, size: this.lcdSize });
    else if (sensor) this.parts.add({ ...plan, twin: 'sensorChip', name: sensor, address, model: sensor });
    else this.parts.add({ ...plan, ignoresRig: plan.ignoresRig && !isRigsAlready });
  }
}
