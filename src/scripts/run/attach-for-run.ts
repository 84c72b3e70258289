// Chooses the board for `pixelrig run`. What the flags say comes before what the script asks for.
import { attachBoard, findBoard } from '../../attach/attach.ts';
import type { AttachedBoard } from '../../attach/attached-board.ts';
import type { BoardChoice } from '../../attach/choose-port.ts';
import { PortError } from '../../board/ports/port-error.ts';
import { quote } from '../../core/text.ts';
import { FIRMATA } from '../../rig/profiles/firmata.ts';
import { openLog } from '../../store/log.ts';
import { attachRig } from '../attach-rig.ts';
import { BARE_RIG, type BoardRequest } from './running-script.ts';

export interface RunBoardOptions extends Pick<BoardChoice, 'board' | 'port' | 'store'> {
  readonly rig?: string;
}

async function attachOwn(options: RunBoardOptions): Promise<AttachedBoard> {
  const log = openLog();
  if (options.rig !== undefined) return attachBoard({ ...options, log });
  const found = await findBoard({ ...options, log, usingRig: BARE_RIG });
  return found.open(found.device?.otherBoard ? { ...BARE_RIG, board: FIRMATA.id } : BARE_RIG);
}

function withNotice(attached: AttachedBoard, notice: string): AttachedBoard {
  return { ...attached, notices: [notice, ...attached.notices] };
}

export async function attachForRun(request: BoardRequest, options: RunBoardOptions): Promise<AttachedBoard> {
  const { board, port, rig, store } = options;
  const isChosen = board !== undefined || port !== undefined;
  if (request.type === 'rig') {
    const chosen = { ...request.options, ...(isChosen && { board, port }), ...(rig && { rig }) };
    return (await attachRig(chosen, () => store)).attached;
  }
  if (isChosen || request.port === undefined) return attachOwn(options);
  if (typeof request.port !== 'string') {
    return withNotice(
      await attachOwn(options),
      "The script's own port object is not used. To choose a port, add --port.",
    );
  }
  try {
    return await attachOwn({ ...options, port: request.port });
  } catch (error) {
    if (!(error instanceof PortError && error.failure === 'missing')) throw error;
    // Another real board might be wired to something else, so none is looked for.
    const notice = `The script names the port ${quote(request.port)}, which is not there. This is a virtual board. To use another port, add --port.`;
    return withNotice(await attachOwn({ ...options, board: 'virtual' }), notice);
  }
}
