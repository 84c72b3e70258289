import { type Command, InvalidArgumentError } from 'commander';
import { type Colour, WHITE } from '../core/colour.ts';
import { InputError } from '../core/errors.ts';
import { fontWarnings } from '../core/font.ts';
import type { Game } from '../core/game.ts';
import { counted } from '../core/text.ts';
import { loadPicture } from '../images/picture.ts';
import { pictureShow, type ShowOptions, textShow } from '../images/shows.ts';
import type { Matrix } from '../rig/rig.ts';
import { chooseRig } from '../store/saved-rig.ts';
import { defineCommand, secondsOption, warnIgnored, withBoardFlags } from './flags.ts';
import { isInteractive, print, warn } from './output.ts';
import { type PlayFlags, playOnBoard, wantsBench, withBenchFlags } from './play-on-board.ts';

interface DisplayFlags extends PlayFlags {
  readonly text?: string;
  readonly colour?: Colour;
}

const LONGEST_TEXT = 1000;
const EXAMPLES = ['display logo.png', 'display flame.gif --seconds 30', 'display --text "Open day" --colour ff8000'];

function readColour(text: string): Colour {
  const [, digits] = /^(?:#|0x)?([\da-f]{6})$/i.exec(text.trim()) ?? [];
  if (digits) return Number.parseInt(digits, 16);
  throw new InvalidArgumentError('Give six hex digits for red, green and blue, such as ff8000.');
}

async function chooseShow(
  file: string | undefined,
  flags: DisplayFlags,
  options: ShowOptions & { matrix: Matrix },
): Promise<Game> {
  const { text, colour = WHITE } = flags;
  if (file !== undefined && text === undefined) {
    warnIgnored(flags, ['colour'], 'without --text');
    const picture = await loadPicture(file, options.matrix);
    for (const warning of picture.warnings) warn(warning);
    return pictureShow(file, picture, options);
  }
  if (file !== undefined || !text?.trim()) {
    throw new InputError('display shows one file or one text.', 'Give either a picture, or --text "Some words".');
  }
  if (text.length > LONGEST_TEXT) {
    throw new InputError(`The text has ${text.length} characters, and the limit is ${LONGEST_TEXT}.`, 'Shorten it.');
  }
  for (const warning of fontWarnings('the text', text)) warn(warning);
  return textShow(text, colour, options);
}

async function run(file: string | undefined, flags: DisplayFlags): Promise<void> {
  const { matrix } = (await chooseRig(flags.rig)).rig;
  if (matrix.ledCount === 0) {
    throw new InputError('This rig has no matrix to display on.', 'Give a rig file that has one with --rig.');
  }
  const endless = flags.seconds !== undefined || isInteractive(flags) || (wantsBench(flags) && !flags.json);
  const { frames } = await playOnBoard({ game: await chooseShow(file, flags, { matrix, endless }), flags });
  print(flags, { frames }, () => `The board showed ${counted(frames, 'frame')}.`);
}

export function command(): Command {
  return withBenchFlags(withBoardFlags(defineCommand('display', 'put a picture or a text on the matrix', EXAMPLES)))
    .argument('[file]', 'a PNG, JPEG or SVG, or a GIF or WebP, which may be animated')
    .option('--text <text>', 'show this text, scrolling if it does not fit')
    .option('--colour <rrggbb>', "the text's colour; white by default", readColour)
    .addOption(secondsOption('stop after this long; else when you quit, or after one showing with nobody watching'))
    .action(run);
}
