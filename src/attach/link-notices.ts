import type { LinkInfo } from '../board/link.ts';
import { listOf } from '../core/text.ts';
import type { Rig } from '../rig/rig.ts';

const NO_MATRIX_NOTICE =
  'The rig has no matrix, so the picture is on the screen. A MAX7219 or an HT16K33 works on this board: wire one up, and run `pixelrig calibrate`.';

function hasDarkMatrix(info: LinkInfo, rig: Rig): boolean {
  return info.driver === 'none' && rig.matrix.ledCount > 0;
}

/** What the rig could do on our present firmware, and cannot on the board's. Undefined if there is nothing. */
export function firmwareLacks(info: LinkInfo | undefined, rig: Rig): string | undefined {
  if (!info) return undefined;
  const { can } = info;
  const lacks = [
    !can.sessions && !info.otherBoard && 'is slow',
    hasDarkMatrix(info, rig) && 'cannot drive WS2812 LEDs (the picture is on the screen)',
    rig.buzzer && !can.tone && 'has no sound',
    rig.sensor && !can.ranging && 'cannot see a wave: press the stick instead',
    rig.sensor && can.ranging && !can.quickRanging && 'may miss a quick wave',
    !can.sparePins && 'does not let johnny-five use the spare pins',
  ];
  const list = listOf(
    lacks.flatMap((lack) => lack || []),
    'and',
  );
  return list ? `The ${info.otherBoard?.name ?? 'board'} runs ${info.title}, which ${list}.` : undefined;
}

/** How to get what `firmwareLacks` names, on a board that pixelrig cannot flash. */
export function otherBoardRemedy(info: LinkInfo | undefined, rig: Rig): string | undefined {
  if (!info?.otherBoard) return undefined;
  const needsOurs = 'A buzzer and a distance sensor need an Uno R3 or a Nano.';
  const remedies = [hasDarkMatrix(info, rig) && info.otherBoard.getPixels, (rig.buzzer || rig.sensor) && needsOurs];
  return remedies.filter(Boolean).join(' ');
}

function slowPortNotice(info: LinkInfo, rig: Rig): string | undefined {
  if (info.fixedRate || info.baudRate >= rig.baudRate) return undefined;
  const [wanted, reached] = [rig.baudRate, info.baudRate].map((rate) => rate.toLocaleString('en'));
  return `The port cannot hold ${wanted} baud, so the link runs at ${reached}. Busy pictures may be less smooth.`;
}

/** Where a link falls short of what the rig asks for. */
export function linkNotices(info: LinkInfo | undefined, rig: Rig): string[] {
  if (!info) return [];
  const lacks = firmwareLacks(info, rig);
  const notices = [
    lacks && `${lacks} ${otherBoardRemedy(info, rig) ?? '`pixelrig flash` mends that.'}`,
    info.otherBoard && rig.matrix.ledCount === 0 ? NO_MATRIX_NOTICE : undefined,
    ...(info.notices ?? []),
    slowPortNotice(info, rig),
  ];
  return notices.flatMap((notice) => notice ?? []);
}
