import { assembleBoard } from '../assemble.ts';
import { type Flash, firstFirmware, imageOf } from '../hardware/flash.ts';
import type { Boot } from '../hardware/program.ts';
import type { Firmware, VirtualBoard, VirtualBoardOptions } from '../virtual-board.ts';
import { startBootloader } from './bootloader.ts';
import { startSketch } from './sketches.ts';

/**
 * Which firmware has been flashed. The model cannot run machine code, so it compares the flash with the images that it
 * knows. Any other program is modelled as Blink, which never answers.
 */
function firmwareIn(flash: Flash): Firmware {
  return (['pixelrig', 'node-pixel'] as const).find((firmware) => flash.holds(imageOf(firmware))) ?? 'blink';
}

/**
 * The fast model: an Uno whose firmware is rewritten in TypeScript. It sends the same bytes as the emulated chip does,
 * with the same timing, for far less work.
 */
export function createModelBoard(options: VirtualBoardOptions): VirtualBoard {
  const firmware = firstFirmware(options);
  const boot: Boot = (surroundings, startMs, cause) => {
    if (cause === 'external') return startBootloader(surroundings, startMs);
    const { flash } = surroundings;
    return startSketch(flash.rewritten ? firmwareIn(flash) : firmware, surroundings, startMs);
  };
  return assembleBoard(options, { kind: 'virtual', boot, firstImage: () => imageOf(firmware) }).board;
}
