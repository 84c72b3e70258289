import { isSysex, joinSeptets, SYSEX } from '../../protocol/firmata.ts';
import { colourAt, encodePixelRun, MAX_RUN_LEDS, STRIP_COMMAND } from '../../protocol/pixel-run.ts';

/** Holds a Strip's single pixels back until they matter, and then gives them as runs, which are a third as long. */
export class PixelRuns {
  private readonly held = new Map<number, number>();

  /** False if the message does not set a pixel. */
  hold(message: Uint8Array): boolean {
    if (!isSysex(message, SYSEX.nodePixel) || message[2] !== STRIP_COMMAND.setPixel) return false;
    this.held.set(joinSeptets(message, 3), colourAt(message, 5));
    return true;
  }

  /** The runs that must reach the board before this message does. */
  dueBefore(message: Uint8Array): Uint8Array[] {
    if (!isSysex(message, SYSEX.nodePixel)) return [];
    const runs: { first: number; colours: number[] }[] = [];
    for (const [led, colour] of [...this.held].sort(([a], [b]) => a - b)) {
      const run = runs.at(-1);
      if (run && run.first + run.colours.length === led && run.colours.length < MAX_RUN_LEDS) run.colours.push(colour);
      else runs.push({ first: led, colours: [colour] });
    }
    this.held.clear();
    return runs.map(encodePixelRun);
  }
}
