import { type Cancel, TICK_MS } from '../../core/time.ts';
import type { ViewModel } from '../../core/view-state.ts';
import { LiveKeys } from '../live-keys.ts';
import { type Canvas, createCanvas } from './canvas.ts';
import { compose, gistOf } from './compose.ts';
import { type ColourDepth, ENTER, escapesBetween, LEAVE } from './escapes.ts';
import { listenForKeys, requestForTerminalKey } from './keyboard.ts';

/**
 * Drawing is most of the view's cost, so it is done only this often. After a key, the view also draws as soon as the
 * next tick has acted on it.
 */
const DRAW_INTERVAL_MS = 1000 / 20;
const AFTER_KEY_MS = TICK_MS + 4;

export interface Terminal {
  readonly input: NodeJS.ReadStream;
  readonly output: NodeJS.WriteStream;
}

/** Node reads NO_COLOR, FORCE_COLOR, COLORTERM and TERM for us. Terminals that claim 16 colours take 256 too. */
function paletteOf(output: NodeJS.WriteStream): ColourDepth {
  const bits = output.isTTY ? output.getColorDepth() : 1;
  if (bits === 1) return 'none';
  // Node 20 says 256 under tmux before it has looked at COLORTERM.
  return bits >= 24 || /^(truecolor|24bit)$/.test(process.env.COLORTERM ?? '') ? 'true' : '256';
}

class TerminalView {
  private readonly palette: ColourDepth;
  private readonly undo: Cancel[] = [];
  /**
   * Double buffering: `shown` is what the window holds, if that is known.
   * The next picture is drawn on the spare canvas.
   */
  private shown?: Canvas;
  private spare?: Canvas;
  private readonly liveKeys = new LiveKeys((request) => this.viewModel.request(request));
  private gist = '';
  private afterKey?: NodeJS.Timeout;

  constructor(
    private readonly viewModel: ViewModel,
    private readonly terminal: Terminal,
  ) {
    const { input, output } = terminal;
    this.palette = paletteOf(output);
    const quit = (): void => viewModel.request({ type: 'quit' });
    // A terminal that has been closed fails on its next use. These listeners are never removed, since the last write
    // may fail after `close`.
    for (const stream of [input, output]) stream.on('error', () => this.undo.length > 0 && quit());
    if (input.isTTY) this.listen(input, 'end', quit);
    this.listen(output, 'resize', () => this.redraw());
    this.listen(process, 'exit', () => this.close());
    this.listen(process, 'SIGCONT', () => this.enter());
    this.undo.push(listenForKeys(input, (key) => this.press(key)));
    const timer = setInterval(() => this.draw(), DRAW_INTERVAL_MS);
    this.undo.push(
      () => clearInterval(timer),
      () => clearTimeout(this.afterKey),
      () => this.liveKeys.releaseAll(),
      () => this.leave(),
    );
    this.enter();
  }

  close(): void {
    for (const step of this.undo.splice(0)) step();
  }

  private listen(emitter: NodeJS.EventEmitter, event: string, listener: () => void): void {
    emitter.on(event, listener);
    this.undo.push(() => void emitter.off(event, listener));
  }

  private enter(): void {
    const { input, output } = this.terminal;
    // Raw mode is switched off and on again. A shell resets it while we are suspended, and Node skips the change if it
    // believes that the mode is still set.
    if (input.isTTY) input.setRawMode(false).setRawMode(true);
    output.write(ENTER);
    this.redraw();
  }

  private leave(): void {
    const { input, output } = this.terminal;
    output.write(LEAVE);
    if (input.isTTY) input.setRawMode(false);
  }

  private press(key: string): void {
    if (key === 'ctrl+z') this.suspend();
    if (key === 'ctrl+l') this.redraw();
    const viewState = this.viewModel.state();
    this.liveKeys.tap(key, viewState);
    const request = requestForTerminalKey(key, viewState);
    if (!request) return;
    // The timer is set first, since a request to quit may close the view at once.
    clearTimeout(this.afterKey);
    this.afterKey = setTimeout(() => this.draw(), AFTER_KEY_MS);
    this.viewModel.request(request);
  }

  /** In raw mode Ctrl+Z is only a key, so this does what the terminal would: stop the whole job, npm included. */
  private suspend(): void {
    if (process.platform === 'win32') return;
    if (this.viewModel.state().screen.mode === 'playing')
      this.viewModel.request({ type: 'intent', intent: { type: 'pause' } });
    this.leave();
    process.kill(0, 'SIGTSTP');
    // With no shell to return to, the signal is dropped and no SIGCONT follows.
    this.enter();
  }

  private redraw(): void {
    this.shown = undefined;
    this.spare = undefined;
    this.draw();
  }

  private draw(): void {
    const { output } = this.terminal;
    if (output.writableNeedDrain) return;
    const viewState = this.viewModel.state();
    const gist = gistOf(viewState);
    if (this.shown && gist === this.gist) return;
    this.gist = gist;
    const next = this.spare ?? createCanvas({ width: output.columns || 80, height: output.rows || 24 });
    compose(next, viewState, this.palette !== 'none');
    const escapes = escapesBetween(this.shown, next, this.palette);
    if (escapes) output.write(escapes);
    this.spare = this.shown;
    this.shown = next;
  }
}

/** Takes over the terminal until `close`, or until the process exits. */
export function openTerminalView(
  viewModel: ViewModel,
  terminal: Terminal = { input: process.stdin, output: process.stdout },
): { close(): void } {
  const view = new TerminalView(viewModel, terminal);
  return { close: () => view.close() };
}
