/// <reference path="../libraries.d.ts" />
import nodePixel from 'node-pixel';
import type { DisplayWriter, PartHost } from '../../parts/driver.ts';
import { FIRMWARE_NAME } from '../../protocol/firmata.ts';
import type { Matrix } from '../../rig/rig.ts';

/**
 * A gamma that changes no value. It is not exactly 1, since node-pixel would then print a warning on standard output.
 */
const NO_GAMMA = 1.000001;

function changedLeds(leds: Uint8Array, shown: Uint8Array): number[] {
  const changed: number[] = [];
  for (let i = 0; i < leds.length; i += 3) {
    if (leds[i] !== shown[i] || leds[i + 1] !== shown[i + 1] || leds[i + 2] !== shown[i + 2]) changed.push(i / 3);
  }
  return changed;
}

/**
 * Draws the pixels that have changed through node-pixel's Strip, on either firmware. Setting the Strip up clears it.
 */
export function openNodePixelWriter({ pin, ledCount }: Matrix, { board: { io } }: PartHost): DisplayWriter {
  // This `write` never calls back, since node-pixel would answer that by starting a real timer. node-pixel also
  // refuses its own sketch under any other name.
  const firmata = {
    firmware: { ...io.firmware, name: FIRMWARE_NAME },
    write: (bytes: Uint8Array) => io.transport.write(bytes),
  };
  // The bytes are in the LEDs' order already, and RGB passes them on untouched.
  const strips = [{ pin, length: ledCount, color_order: nodePixel.COLOR_ORDER.RGB }];
  const strip = new nodePixel.Strip({ firmata, controller: 'FIRMATA', gamma: NO_GAMMA, strips });
  const dark = new Uint8Array(3 * ledCount);
  let shown: Uint8Array = dark;
  let refreshed = 0;
  return {
    write(leds) {
      const [changed, lit] = [changedLeds(leds, shown), changedLeds(leds, dark)];
      const clearFirst = lit.length + 1 < changed.length;
      if (clearFirst) strip.color([0, 0, 0]);
      // Plain Firmata has no checksum, so each frame also repeats one LED in turn, which mends any damage in time.
      refreshed = (refreshed + 1) % ledCount;
      for (const led of new Set([...(clearFirst ? lit : changed), refreshed])) {
        strip.pixel(led).color([leds[3 * led], leds[3 * led + 1], leds[3 * led + 2]]);
      }
      strip.show();
      shown = leds;
    },
  };
}
