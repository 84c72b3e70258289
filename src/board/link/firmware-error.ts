import { BoardError } from '../../core/errors.ts';
import { quote } from '../../core/text.ts';
import { MAX_NODE_PIXEL_LEDS } from '../../rig/rig.ts';

/**
 * What the handshake found. `noise` is a Firmata whose bytes arrive damaged. `text` is a sketch that is not a Firmata.
 */
type Found = 'silence' | 'noise' | 'text' | 'other-firmata' | 'too-many-pixels' | 'unplugged';

/** This many bytes must come from a sketch. A USB bridge has fewer left over from before the port was opened. */
const LEAST_JUNK_BYTES = 64;
/** A Firmata sends each letter of its name with a zero byte after it. */
const PIECE_OF_NAME = /(?:[\w.]\0){6}/;
const PRINTED_LINE = /[ -~]+(?=\r?\n)/;

/** `said` is the firmware's name, or a line that a sketch printed. */
function describe(found: Found, path: string, said?: string): [reason: string, remedy: string] {
  const flash = `Run \`pixelrig flash --port ${path}\` to put the pixelrig firmware on it`;
  switch (found) {
    case 'silence':
      return [`The board on ${path} does not answer.`, `${flash}.`];
    case 'noise':
      return [
        `The board on ${path} runs a Firmata, but its answers arrive damaged.`,
        'Try a shorter USB cable, with no hub, and close any other program that reads the port. Flashing will not help.',
      ];
    case 'text': {
      const prints = said === undefined ? 'something at another baud rate' : `text, such as ${quote(said)}`;
      return [`The board on ${path} runs another sketch, which prints ${prints}.`, `${flash}.`];
    }
    case 'other-firmata':
      return [`The board on ${path} runs ${said ?? 'another Firmata'}, which cannot drive this rig.`, `${flash}.`];
    case 'too-many-pixels':
      return [
        `The board on ${path} runs node-pixel's own firmware, which drives at most ${MAX_NODE_PIXEL_LEDS} LEDs.`,
        `${flash}, or give a smaller rig with --rig.`,
      ];
    case 'unplugged':
      return [`The board on ${path} went away while it was starting.`, 'Check its cable and try again.'];
  }
}

/** The handshake found no board that can run this rig. */
export class FirmwareError extends BoardError {
  readonly firmwareName?: string;

  constructor(
    readonly found: Found,
    private readonly path: string,
    private readonly said?: string,
    remedy?: string,
  ) {
    const [reason, usualRemedy] = describe(found, path, said);
    super(reason, remedy ?? usualRemedy);
    if (found === 'other-firmata') this.firmwareName = said;
  }

  withRemedy(remedy: string): FirmwareError {
    return new FirmwareError(this.found, this.path, this.said, remedy);
  }
}

/** The error for a board that never gave its name, going by the bytes that it sent instead. */
export function whyNoAnswer(path: string, heard: readonly number[]): FirmwareError {
  const text = String.fromCharCode(...heard);
  if (PIECE_OF_NAME.test(text)) return new FirmwareError('noise', path);
  const isText = text.replace(/[ -~\r\n\t]/g, '').length <= text.length / 10;
  const line = isText ? PRINTED_LINE.exec(text)?.[0] : undefined;
  return new FirmwareError(line !== undefined || heard.length >= LEAST_JUNK_BYTES ? 'text' : 'silence', path, line);
}
