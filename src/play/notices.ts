import type { Cancel } from '../core/time.ts';
import type { PlayBoard } from './play-board.ts';

const SHOWN_MS = 12_000;
const MOST = 4;
/** After this program was blocked, the board has this long to answer before its cable is blamed. */
const STALL_GRACE_MS = 3000;
const LOST = 'The board is lost, and the game waits. Check the USB cable: play goes on when it is back.';

/** The latest notices for the user, the board's own among them. Each is shown for some seconds, and then expires. */
export class Notices {
  private shown: { readonly text: string; readonly untilMs: number }[] = [];
  private stalledAtMs = Number.NEGATIVE_INFINITY;
  /** Stops following the board. */
  readonly stop: Cancel;

  constructor(
    private readonly board: PlayBoard,
    private readonly onNotice?: (text: string) => void,
  ) {
    this.stop = board.connection.listen((event) => {
      if (event.type === 'notice') this.add(event.text);
      else if (event.type === 'lost' && event.cause === 'stalled') this.stalledAtMs = board.clock.now();
      else if (event.type === 'ready') this.remove(LOST);
    });
  }

  /** Call it at each tick, so that what is still wrong with the board stays up. */
  checkBoard(): void {
    if (!this.board.connection.info() && this.board.clock.now() > this.stalledAtMs + STALL_GRACE_MS) this.add(LOST);
    for (const axis of this.board.controls.stuckAxes()) {
      this.add(`The stick's ${axis} axis rests at the end of its travel, so it is ignored. Check its wires.`);
    }
  }

  add(text: string): void {
    if (!this.current().includes(text)) this.onNotice?.(text);
    const others = this.shown.filter((notice) => notice.text !== text);
    this.shown = [...others, { text, untilMs: this.board.clock.now() + SHOWN_MS }].slice(-MOST);
  }

  remove(text: string): void {
    this.shown = this.shown.filter((notice) => notice.text !== text);
  }

  current(): string[] {
    return this.shown.filter(({ untilMs }) => untilMs > this.board.clock.now()).map(({ text }) => text);
  }
}
