import { FIRMWARE_NAME, isSysex, PIN_MODE, SYSEX, SYSTEM_RESET } from '../../protocol/firmata.ts';
import { createSplitter } from '../../protocol/splitter.ts';
import { UNO } from '../../rig/profiles/uno.ts';
import type { Program, Surroundings } from '../hardware/program.ts';
import type { Firmware } from '../virtual-board.ts';
import { Capabilities } from './capabilities.ts';
import { I2c } from './i2c.ts';
import { ModelledChip } from './modelled-chip.ts';
import { NodePixel } from './node-pixel.ts';
import { Outbox } from './outbox.ts';
import { PinTable } from './pin-table.ts';
import { PixelrigSketch } from './pixelrig-sketch.ts';
import { PlainFirmata } from './plain-firmata.ts';
import { RequestReader } from './request-reader.ts';
import { Session } from './session.ts';
import { Strips } from './strips.ts';

/** The Firmata library blinks its version on the Uno's LED before it says anything. */
const BLINK_VERSION_MS = 2126;
const SKETCH_NAMES = {
  standard: 'StandardFirmata.ino',
  configurable: 'ConfigurableFirmata',
  'node-pixel': FIRMWARE_NAME,
};
/** The example sketch of ConfigurableFirmata 3 does not use Firmata's usual rate. */
const CONFIGURABLE_BAUD_RATE = 115_200;
const PRINT_INTERVAL_MS = 100;
// StandardFirmata's limits.
const LONGEST_I2C_READ = 32;
const MOST_CONTINUOUS_READS = 8;

function splitByByte(onMessage: (message: Uint8Array) => void): (byte: number) => void {
  const split = createSplitter('toBoard', onMessage);
  const one = new Uint8Array(1);
  return (byte) => {
    one[0] = byte;
    split(one);
  };
}

function runPixelrig(chip: ModelledChip, isFirstRelease: boolean): void {
  const sketch = new PixelrigSketch(chip, isFirstRelease);
  const session = new Session(sketch);
  const requests = new RequestReader((message) => session.receive(message));
  const split = splitByByte((message) => session.hearPlain(message));
  chip.onByte = (byte) => {
    if (!requests.take(byte, chip.nowMs)) split(byte);
  };
  chip.onIdle = () => session.idle();
  sketch.firmata.announce();
}

/**
 * StandardFirmata; node-pixel's firmware, which is StandardFirmata with pixels; or ConfigurableFirmata, which treats
 * pins and I²C as StandardFirmata does. Each is built for the rig's board.
 */
function runStandardFirmata(chip: ModelledChip, firmware: keyof typeof SKETCH_NAMES): void {
  if (firmware === 'configurable') chip.baudRate = CONFIGURABLE_BAUD_RATE;
  const hasPixels = firmware === 'node-pixel';
  const { profile } = chip.surroundings;
  // The image of node-pixel's firmware that a Nano is given here is the Uno's, which knows nothing of A6 and A7.
  const builtFor = hasPixels && profile.flasher ? UNO : profile;
  const pins = new PinTable(chip, new Capabilities(hasPixels ? firmware : 'standard', builtFor));
  const outbox = new Outbox(chip);
  const i2c: I2c = new I2c(chip, pins, outbox, {
    isStock: true,
    refuse: () => outbox.sendText('I2C: Too few bytes received'),
    longestRead: () => LONGEST_I2C_READ,
    hasMemory: () => i2c.continuousCount < MOST_CONTINUOUS_READS,
  });
  const firmata = new PlainFirmata({
    chip,
    pins,
    outbox,
    i2c,
    name: SKETCH_NAMES[firmware],
  });
  const nodePixel = new NodePixel(new Strips(chip, pins), false);

  /** Unlike our firmware, these drive every digital pin low. */
  function reset(): void {
    firmata.reset();
    for (const [pin, mode] of pins.modes.entries()) if (mode === PIN_MODE.output) pins.setMode(pin, mode);
  }

  chip.onByte = splitByByte((message) => {
    if (hasPixels && isSysex(message, SYSEX.nodePixel)) nodePixel.execute(message, 'usart');
    else if (message[0] === SYSTEM_RESET) reset();
    else firmata.execute(message);
  });
  chip.onIdle = () => firmata.reportChanges();
  chip.busy(BLINK_VERSION_MS, 'buffered', () => {
    firmata.announce();
    if (firmware === 'configurable') outbox.sendText('Booting device. Stand by...');
    reset();
  });
}

/** A sketch that is no Firmata: it prints a reading in each turn of its loop, and reads nothing. */
function runPrinter(chip: ModelledChip, baudRate: number): void {
  chip.baudRate = baudRate;
  const print = (): void => {
    chip.send(Buffer.from(`Sensor value: ${Math.floor(chip.nowMs) % 1024}\r\n`));
    chip.tasks.set(print, chip.nowMs + PRINT_INTERVAL_MS);
  };
  print();
}

/** Starts the model of a firmware. Blink needs no model, since it never uses the serial line. */
export function startSketch(firmware: Firmware, surroundings: Surroundings, startMs: number): Program {
  const chip = new ModelledChip(surroundings, startMs);
  chip.busy(0, 'nothing', () => {
    if (firmware === 'pixelrig' || firmware === 'pixelrig-1') runPixelrig(chip, firmware === 'pixelrig-1');
    else if (firmware === 'standard' || firmware === 'configurable' || firmware === 'node-pixel')
      runStandardFirmata(chip, firmware);
    else if (firmware !== 'blink') runPrinter(chip, Number(firmware.slice('print-'.length)));
  });
  return chip;
}
