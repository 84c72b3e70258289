import type { AttachedBoard, FoundBoard } from '../attach/attached-board.ts';
import type { LossCause } from '../board/link.ts';
import type { Frame } from '../core/frame.ts';
import type { Prompts } from '../core/prompts.ts';
import type { Sample } from '../core/sample.ts';
import { sleep } from '../core/time.ts';
import type { Abilities, Inspection, Pose } from '../parts/inspection.ts';
import type { Rig } from '../rig/rig.ts';

/**
 * The wait before observing. It spans two pings at the slow rate, so that no reading is from before the user was ready.
 */
const SETTLE_MS = 130;
/** How long to wait for a frame to be confirmed. node-pixel's firmware takes half a second over its largest. */
const SHOW_LIMIT_MS = 1500;

/** How an inspection reaches the user, if there is one. */
export interface InspectionUi {
  readonly prompts?: Prompts;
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

  async pose(pose: Pose, wayOut = 'Skip this'): Promise<boolean> {
    const { virtual } = this.board;
    const { prompts } = this.ui;
    if (virtual) {
      this.held?.release?.(virtual);
      this.held = pose;
      pose.simulate(virtual);
      await prompts?.note(`${pose.instruction}: done for you.`);
      return true;
    }
    const choices = [
      { value: true, label: 'Ready' },
      { value: false, label: wayOut },
    ];
    return (await prompts?.select(`${pose.instruction}, and press Enter.`, choices)) ?? false;
  }

  async observe<Type extends Sample['type']>(
    type: Type,
    durationMs: number,
  ): Promise<Extract<Sample, { type: Type }>[]> {
    await sleep(this.board.clock, SETTLE_MS);
    const samples = this.board.connection.latest.all();
    this.samples = samples;
    await sleep(this.board.clock, durationMs);
    this.samples = undefined;
    return samples.filter((sample): sample is Extract<Sample, { type: Type }> => sample.type === type);
  }

  private listen(): void {
    this.board.connection.listen((event) => {
      if (event.type === 'lost') this.losses.push(event.cause);
      if (event.type === 'sample') this.samples?.push(event.sample);
    });
  }
}
