import type { AttachedBoard } from '../attach/attached-board.ts';
import type { ConnectionEvent } from '../board/connection.ts';
import { InputError } from '../core/errors.ts';
import { quote } from '../core/text.ts';
import { startTicks } from '../core/ticker.ts';
import { GrowingFile } from '../files/growing-file.ts';
import type { OutputFile } from '../files/output-file.ts';
import { calibrationOf } from '../parts/kinds.ts';
import type { Rig } from '../rig/rig.ts';
import { MAX_LOG_BYTES } from '../traces/log.ts';
import { type CsvParts, type CsvRow, csvHeader, csvRow } from '../traces/sensor-csv.ts';
import { MAX_PING_LAG_SECONDS, PingTimes, STICK_REPEAT_SECONDS } from '../traces/timed-samples.ts';

export interface LoggingOptions {
  readonly output: OutputFile;
  /** Stop after this long. By default logging goes on until the signal. */
  readonly seconds?: number;
  /** Stop if the board stays lost for this long. By default logging waits for it. */
  readonly giveUpSeconds?: number;
  readonly signal: AbortSignal;
  onNotice(text: string): void;
  /** Gets each batch of rows once it is in the file, with the time and the total so far. */
  onRows?(rows: readonly CsvRow[], progress: LoggingProgress): void;
}

export interface LoggingProgress {
  readonly samples: number;
  readonly seconds: number;
  /** Whether logging ended while the board was lost, other than by the signal. */
  readonly lost: boolean;
}

const FLUSH_SECONDS = 0.1;
/** Logging stops this far short of the largest log that can be read back. */
const SPARE_BYTES = 100_000;

/** The parts of a rig that are logged. It throws an InputError if there are none. */
export function loggedParts(rig: Rig): CsvParts {
  const { wave, stick, inputs: kinds = {} } = calibrationOf(rig);
  const inputs = Object.keys(kinds);
  if (wave || stick || rig.button || inputs.length > 0)
    return { distance: Boolean(wave), stick: Boolean(stick), button: Boolean(rig.button), inputs };
  throw new InputError(
    `The rig ${quote(rig.name)} has no sensor, joystick, button or named input to log.`,
    'Name another with --rig.',
  );
}

/** Writes a board's samples to a CSV as they come. It goes on by itself after the board is unplugged and plugged in. */
class SensorLogger {
  private readonly parts: CsvParts;
  private readonly file: GrowingFile;
  private readonly startMs: number;
  private readonly pingTimes = new PingTimes();
  /** Rows wait here until no earlier ping can still arrive, so that the file's times never go back. */
  private readonly waiting: CsvRow[] = [];
  private stick: { x?: number; y?: number; pressed: boolean; seconds: number } | undefined;
  private lostAt: number | undefined;
  private flushedAt = 0;
  private samples = 0;
  private bytes = 0;

  constructor(
    private readonly board: AttachedBoard,
    private readonly options: LoggingOptions,
  ) {
    this.parts = loggedParts(board.rig);
    this.file = new GrowingFile(options.output.path, options.output.overwrite);
    this.file.write(csvHeader(this.parts));
    this.startMs = board.clock.now();
  }

  async run(): Promise<LoggingProgress> {
    const stops = [this.board.connection.listen((event) => this.receive(event))];
    try {
      await new Promise<void>((resolve, reject) => {
        const tick = (): void => {
          try {
            if (this.tick()) resolve();
          } catch (error) {
            reject(error);
          }
        };
        stops.push(startTicks(this.board.clock, tick));
      });
      this.flush(Number.POSITIVE_INFINITY);
      return this.progress();
    } finally {
      for (const stop of stops) stop();
      this.file.close();
    }
  }

  private now(): number {
    return (this.board.clock.now() - this.startMs) / 1000;
  }

  private progress(): LoggingProgress {
    const lost = this.lostAt !== undefined && !this.options.signal.aborted;
    return { samples: this.samples, seconds: Number(this.now().toFixed(2)), lost };
  }

  /** Writes the rows that are due, and returns whether it is time to stop. */
  private tick(): boolean {
    const { seconds = Number.POSITIVE_INFINITY, giveUpSeconds = Number.POSITIVE_INFINITY, signal } = this.options;
    const now = this.now();
    if (this.stick && now - this.stick.seconds >= STICK_REPEAT_SECONDS - 0.001) this.moveStick({});
    if (now - this.flushedAt >= FLUSH_SECONDS) this.flush(now - MAX_PING_LAG_SECONDS);
    const isFull = this.bytes > MAX_LOG_BYTES - SPARE_BYTES;
    if (isFull) this.options.onNotice('The log has reached the largest size that can be read, and stops here.');
    return isFull || signal.aborted || now >= seconds || now - (this.lostAt ?? now) >= giveUpSeconds;
  }

  private receive(event: ConnectionEvent): void {
    const { onNotice } = this.options;
    if (event.type === 'notice') {
      onNotice(event.text);
    } else if (event.type === 'lost' && this.lostAt === undefined) {
      this.lostAt = this.now();
      this.stick = undefined;
      onNotice('The board is lost. What was logged is kept, and logging goes on when it is back.');
    } else if (event.type === 'ready' && this.lostAt !== undefined) {
      this.lostAt = undefined;
      onNotice('The board is back.');
    } else if (event.type === 'sample') {
      const { sample } = event;
      if (sample.type === 'distance') {
        this.waiting.push({ seconds: this.pingTimes.secondsOf(sample, this.now()), distanceCm: sample.distanceCm });
      } else if (sample.type === 'input') {
        this.waiting.push({ seconds: this.now(), name: sample.name, value: sample.value });
      } else if (sample.type === 'button' && sample.pressed !== this.stick?.pressed) {
        this.moveStick({ pressed: sample.pressed });
      } else if (sample.type === 'stick' && (sample.x !== this.stick?.x || sample.y !== this.stick.y)) {
        this.moveStick({ x: sample.x, y: sample.y });
      }
    }
  }

  private moveStick(change: { x?: number; y?: number; pressed?: boolean }): void {
    this.stick = { pressed: false, ...this.stick, ...change, seconds: this.now() };
    // The button may report before the stick has.
    if (!this.parts.stick || this.stick.x !== undefined) this.waiting.push(this.stick);
  }

  private flush(upToSeconds: number): void {
    this.waiting.sort((a, b) => a.seconds - b.seconds);
    const rows = this.waiting.splice(0, this.waiting.findLastIndex(({ seconds }) => seconds <= upToSeconds) + 1);
    const text = rows.map((row) => csvRow(this.parts, row)).join('');
    this.file.write(text);
    this.samples += rows.length;
    this.bytes += text.length;
    this.flushedAt = this.now();
    this.options.onRows?.(rows, this.progress());
  }
}

export function recordSensors(board: AttachedBoard, options: LoggingOptions): Promise<LoggingProgress> {
  return new SensorLogger(board, options).run();
}
