import { InputError } from '../../core/errors.ts';

const CHECK = 'Check that it is the right file.';

/** Files that hold enough numbers to pass for a log, each known by its first lines. */
const OTHER_FILES: readonly (readonly [sign: RegExp, what: string, remedy: string])[] = [
  [/^\s*\{(?=.*"game"\s*:)(?=.*"seed"\s*:)/, 'the result of a game', 'To keep its samples, play with --record.'],
  [
    /^(?=[\s\S]*^version\s*:)[\s\S]*^(matrix|joystick|button|sensor|buzzer|name)\s*:/m,
    'a rig file',
    'Read it with `rig check`.',
  ],
  [/^\d+x\d+[a-z\d]*:[\da-z]+\s*$/m, 'a Mosaic board', 'Read it with `solve`.'],
  [
    /^(?=[\s\S]*\.[ \t]?\.)([\d.?#F][ \t]?){3,}(\n([\d.?#F][ \t]?){3,})+$(?!\n)|^\d{7,}(\n\d{7,})+$/,
    'a board of clues',
    'Read it with `solve` or `analyse`.',
  ],
  [/^:[\dA-F]{10,}\n:[\dA-F]{10,}$/m, 'firmware in Intel HEX', CHECK],
  [
    /^\{\n(?![\s\S]*\b(\w*(dist|range|echo|[cm]m|value)\w*|\w*x|d)"?\s*:)/i,
    'JSON that names no distance or axis',
    CHECK,
  ],
];

export function refuseOtherFiles(head: readonly string[], fileName: string): void {
  const top = head.slice(0, 100).join('\n');
  const [, what, remedy = CHECK] = OTHER_FILES.find(([sign]) => sign.test(top)) ?? [];
  if (what) throw new InputError(`${fileName} is ${what}, not a sensor log.`, remedy);
}
