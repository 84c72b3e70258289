import type { AttachedBoard, FoundBoard } from '../attach/attached-board.ts';
import type { LossCause } from '../board/link.ts';
import type { Frame } from '../core/frame.ts';
import type { Choice, Prompts } from '../core/prompts.ts';
import type { Sample, SampleOf } from '../core/sample.ts';
import { sleep } from '../core/time.ts';
import type { Abilities, Gesture, Inspection, Pose } from '../parts/inspection.ts';
import type { Rig } from '../rig/rig.ts';

/**
 * The wait before observing. It spans two pings at the slow rate, so that no reading is from before the user was ready.
 */
const SETTLE_MS = 130;
/** How long to wait for a frame to be confirmed. node-pixel's firmware takes half a second over its largest. */
const SHOW_LIMIT_MS = 1500;
const WATCH_INTERVAL_MS = 20;
/** How long a virtual board keeps each position of a gesture. */
const MOVE_MS = 800;

/** How an inspection reaches the user, if there is one. */
export interface InspectionUi {
  readonly prompts?: Prompts;
  /** Each pose and gesture may be skipped. */
  readonly offersSkip?: boolean;
  /** Puts a virtual board's LEDs where the user can see them. */
  printLeds?(leds: Frame): void;
}

/** The inspection of a real or a virtual board. Its owner closes `board` afterwards. */
export class BoardInspection implements Inspection {
  readonly losses: LossCause[] = [];
  private samples: Sample[] | undefined;
  private held: Pose | undefined;

  private constructor(
    private readonly found: FoundBoard,
    public board: AttachedBoard,
    readonly ui: InspectionUi,
  ) {
    this.listen();
  }

  static async open(found: FoundBoard, rig: Rig, ui: InspectionUi): Promise<BoardInspection> {
    return new BoardInspection(found, await found.open(rig), ui);
  }

  async reopen(changes: Partial<Rig>): Promise<void> {
    await this.board.close();
    this.board = await this.found.open({ ...this.board.rig, ...changes });
    this.listen();
  }

  /** A board that is lost is taken to have them all, so that its loss is reported and not its firmware. */
  abilities(): Abilities {
    const info = this.board.connection.info();
    return {
      timesEchoes: info?.can.ranging ?? true,
      holdsTones: info?.can.tone ?? true,
      drivesWs2812: info?.driver !== 'none',
      drivesRgbw: info?.can.rgbw ?? true,
      otherBoard: info?.otherBoard,
    };
  }

  show(frame: Frame, brightness: number): Promise<void> {
    const { clock, connection } = this.board;
    return new Promise((resolve) => {
      const finish = (): void => {
        for (const cancel of waits) cancel();
        resolve();
      };
      const waits = [
        clock.after(SHOW_LIMIT_MS, finish),
        connection.listen(({ type }) => (type === 'shown' || type === 'lost') && finish()),
      ];
      connection.show(frame, brightness);
    });
  }

  async display(frame: Frame, brightness: number): Promise<void> {
    await this.show(frame, brightness);
    if (this.board.virtual && this.ui.prompts) this.ui.printLeds?.(this.board.virtual.leds());
  }

  async pose(pose: Pose): Promise<boolean> {
    const { virtual } = this.board;
    const { prompts } = this.ui;
    if (virtual) {
      this.held?.release?.(virtual);
      this.held = pose;
      pose.simulate(virtual);
      await prompts?.note(`${pose.instruction}: done for you.`);
      return true;
    }
    return (await prompts?.select(`${pose.instruction}, and press Enter.`, this.choices('Ready'))) ?? false;
  }

  async watch<Type extends Sample['type']>(
    gesture: Gesture,
    type: Type,
    follow: (samples: SampleOf<Type>[], nowMs: number) => boolean,
  ): Promise<boolean> {
    const { clock, connection } = this.board;
    const seen = new AbortController();
    function look(): void {
      if (follow(ofType(connection.latest.all(), type), clock.now())) seen.abort();
      else stopLooking = clock.after(WATCH_INTERVAL_MS, look);
    }
    let stopLooking = clock.after(WATCH_INTERVAL_MS, look);
    try {
      const isMade = await this.perform(gesture, seen.signal);
      if (isMade && !seen.signal.aborted) await sleep(clock, SETTLE_MS);
      return isMade;
    } finally {
      stopLooking();
    }
  }

  async observe<Type extends Sample['type']>(type: Type, durationMs: number): Promise<SampleOf<Type>[]> {
    await sleep(this.board.clock, SETTLE_MS);
    const samples = this.board.connection.latest.all();
    this.samples = samples;
    await sleep(this.board.clock, durationMs);
    this.samples = undefined;
    return ofType(samples, type);
  }

  private async perform({ instruction, moves }: Gesture, seen: AbortSignal): Promise<boolean> {
    const { virtual, clock } = this.board;
    const { prompts } = this.ui;
    if (!virtual) return (await prompts?.select(`${instruction}.`, this.choices('I have done that'), seen)) ?? false;
    for (const move of moves) {
      move(virtual);
      await sleep(clock, MOVE_MS);
    }
    await prompts?.note(`${instruction}: done for you.`);
    return true;
  }

  private choices(label: string): Choice<boolean>[] {
    return [{ value: true, label }, ...(this.ui.offersSkip ? [{ value: false, label: 'Skip this' }] : [])];
  }

  private listen(): void {
    this.board.connection.listen((event) => {
      if (event.type === 'lost') this.losses.push(event.cause);
      if (event.type === 'sample') this.samples?.push(event.sample);
    });
  }
}

function ofType<Type extends Sample['type']>(samples: readonly Sample[], type: Type): SampleOf<Type>[] {
  return samples.filter((sample): sample is SampleOf<Type> => sample.type === type);
}
