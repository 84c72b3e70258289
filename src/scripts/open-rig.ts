import { basename } from 'node:path';
import type { AttachedBoard } from '../attach/attached-board.ts';
import { printChanges } from '../script-parts/print-changes.ts';
import { watchScript } from '../script-parts/watch-script.ts';
import { WiredParts } from '../script-parts/wired-parts.ts';
import { openStore } from '../store/store.ts';
import type { VirtualBoard } from '../virtual/virtual-board.ts';
import { attachRig, checkRigOptions, type OpenRigOptions, tellOfUno } from './attach-rig.ts';
import { closeOnExit } from './close-on-exit.ts';
import type { OpenedRig } from './opened-rig.ts';
import { rigOn } from './rig-on.ts';
import { servePages } from './script-pages.ts';

const SEE_IT = 'To see it and work its controls, give openRig `bench: true`.';

function tell(text: string): void {
  console.error(text);
}

/** Wires a twin for each part that the script goes on to use. */
function wireTwins(virtual: VirtualBoard, { connection: { board } }: AttachedBoard, printsChanges: boolean) {
  const parts = new WiredParts(virtual, tell);
  const stopWatching = watchScript(board.constructor, board.io, (plan) => parts.add(plan));
  const stopPrinting = printsChanges ? printChanges(parts, tell) : undefined;
  return {
    parts,
    stop() {
      stopWatching();
      stopPrinting?.();
    },
  };
}

/** Finds the rig's board and connects to it, as `pixelrig` does, but asks no questions. */
export async function openRig(options: OpenRigOptions = {}): Promise<OpenedRig> {
  checkRigOptions(options);
  const { attached, store } = await attachRig(options, () => openStore(tell));
  const wantsBench = options.bench || options.benchPort !== undefined;
  for (const notice of attached.notices) tell(notice);
  if (attached.watchForUno && !wantsBench) tell(SEE_IT);
  tellOfUno(attached, tell);
  // A board that a test passes in has the twins that the test wires, and gets no others unless it is to be seen.
  const wantsTwins = wantsBench || typeof options.board !== 'object';
  // A program that chose a virtual board itself, and whose output is piped, is most likely a test, and is kept quiet.
  const printsChanges = !wantsBench && (process.stderr.isTTY || attached.watchForUno !== undefined);
  const twins = attached.virtual && wantsTwins ? wireTwins(attached.virtual, attached, printsChanges) : undefined;

  let isExiting = false;
  const closeBoardAtExit = async (): Promise<void> => {
    isExiting = true;
    const { notice } = await attached.close();
    if (notice) tell(notice);
  };
  const forgetExit = attached.virtual ? undefined : closeOnExit(closeBoardAtExit);
  let closePage: (() => Promise<void>) | undefined;
  const close = async (): ReturnType<AttachedBoard['close']> => {
    const closed = await attached.close();
    twins?.stop();
    forgetExit?.();
    await closePage?.();
    return closed;
  };
  // The game loop runs on until the process ends, and would report the closed board as lost.
  const rig = rigOn({ ...attached, close }, { store, tell: (text) => isExiting || tell(text) });
  if (!wantsBench) return rig;
  try {
    const title = basename(process.argv[1] ?? 'Your script');
    closePage = await servePages({
      parts: twins?.parts,
      viewModel: rig.viewModel,
      port: options.benchPort,
      title,
      tell,
    });
    return rig;
  } catch (error) {
    await rig.close();
    throw error;
  }
}
