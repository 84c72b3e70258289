import { readingOf } from '../controls/stick.ts';
import { createFrame, type Frame } from '../core/frame.ts';
import type { Point } from '../core/grid.ts';
import type { BoardView, ViewRequest, ViewState } from '../core/view-state.ts';
import { PartPacer } from './part-pacer.ts';
import type { PlayBoard } from './play-board.ts';

const RATE_WINDOW_MS = 1000;
/** The notice about the power supply stays up for this long, so that a blinking picture does not make it flicker. */
const SUPPLY_NOTICE_MS = 4000;

/** What a game loop, or a script between games, is putting on the rig. */
interface Output {
  readonly frame: Frame;
  readonly hertz: number;
  readonly notices: readonly string[];
}

/** A board as the views see it, whatever is running on it: its LEDs, its link and its controls. */
export class BoardViewModel {
  /** The port of an Uno that the user may switch to. */
  offer: string | undefined;
  private supplyNoticeUntilMs = Number.NEGATIVE_INFINITY;
  private rate: { readonly atMs: number; readonly frames: number; readonly perSecond: number } | undefined;
  private readonly button: PartPacer;
  private readonly stick: PartPacer;

  constructor(private readonly board: PlayBoard) {
    this.button = new PartPacer(board.clock);
    this.stick = new PartPacer(board.clock);
  }

  state(output: Output): Pick<ViewState, 'leds' | 'ledGain' | 'hertz' | 'board' | 'readings' | 'notices'> {
    const { leds, gain, needsSupply } = this.ledView(output);
    return {
      leds,
      ledGain: gain,
      hertz: this.board.virtual?.hertz() ?? output.hertz,
      board: this.linkView(),
      readings: { ...this.board.controls.readings(), pad: this.board.rig.pad && true },
      notices: [...this.supplyNotice(needsSupply), ...output.notices],
    };
  }

  /** Carries out a request that moves a control, and ignores any other. */
  moveControl(request: ViewRequest): void {
    const { virtual } = this.board;
    if (request.type === 'hand') virtual?.setDistance(request.distanceCm);
    else if (request.type === 'button') this.button.pace(request.pressed, () => virtual?.setButton(request.pressed));
    else if (request.type === 'stick') this.tiltStick(request);
    else if (request.type === 'input') this.setInput(request);
  }

  /** What the LEDs show. With no matrix, or a firmware that cannot drive it, that is the game's own frame. */
  private ledView({ frame }: Output): { leds: Frame; gain: number; needsSupply: boolean } {
    const { connection, virtual } = this.board;
    const matrix = connection.matrix();
    if (matrix.ledCount === 0 || connection.info()?.driver === 'none') {
      return { leds: structuredClone(frame), gain: 1, needsSupply: false };
    }
    const sent = connection.leds();
    const leds = virtual?.leds() ?? (sent ? connection.decode(sent) : createFrame(matrix));
    return { leds, gain: sent?.gain ?? 1, needsSupply: sent?.needsSupply ?? false };
  }

  private supplyNotice(needsSupply: boolean): string[] {
    const { clock, rig } = this.board;
    if (needsSupply) this.supplyNoticeUntilMs = clock.now() + SUPPLY_NOTICE_MS;
    if (clock.now() >= this.supplyNoticeUntilMs) return [];
    return rig.matrix.supplyMilliamps === undefined
      ? ['This picture needs more current than USB gives. Give the matrix a 5 V supply.']
      : ['This picture needs a larger supply.'];
  }

  private tiltStick(tilt: Point): void {
    const { controls, virtual } = this.board;
    const { stick } = controls.given;
    if (!stick) return;
    const held = tilt.x !== 0 || tilt.y !== 0;
    const { x, y } = readingOf(tilt, stick);
    this.stick.pace(held, () => {
      controls.stickHeld = held;
      virtual?.setStick(x, y);
    });
  }

  private setInput({ name, value }: Extract<ViewRequest, { type: 'input' }>): void {
    const { controls } = this.board;
    const input = controls.readings().inputs?.find((candidate) => candidate.name === name);
    if (input) controls.feed({ type: 'input', name, value: input.kind === 'button' ? Math.round(value) : value });
  }

  private linkView(): BoardView {
    const { board } = this;
    const { frames, errors, milliamps } = board.connection.stats();
    const atMs = board.clock.now();
    this.rate ??= { atMs, frames, perSecond: 0 };
    if (atMs - this.rate.atMs >= RATE_WINDOW_MS) {
      this.rate = { atMs, frames, perSecond: ((frames - this.rate.frames) * 1000) / (atMs - this.rate.atMs) };
    }
    return {
      kind: board.kind,
      label: board.label(),
      connected: board.connection.info() !== undefined,
      offer: this.offer,
      framesPerSecond: this.rate.perSecond,
      linkErrors: errors,
      milliamps,
      budgetMilliamps: board.connection.matrix().budgetMilliamps,
    };
  }
}
