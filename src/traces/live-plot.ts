import { type Calibration, DEFAULT_STICK, DEFAULT_WAVE } from '../core/sample.ts';
import { isQuick } from './log/times.ts';
import type { DistanceLog, JoystickLog } from './log.ts';
import { findMoves } from './moves.ts';
import type { CsvRow } from './sensor-csv.ts';
import { plotMoves, plotWaves } from './trace-plot.ts';
import { examineWaves, waveSeconds } from './waves.ts';

const WINDOW_SECONDS = 10;
const UNDESCRIBED = { column: '', timing: '', skipped: { count: 0, lines: [] }, warnings: [] };

/** The last ten seconds of a log that is being recorded, drawn as `trace waves` and `trace moves` draw a whole one. */
export class LivePlot {
  private rows: CsvRow[] = [];

  constructor(private readonly calibration: Calibration) {}

  add(rows: readonly CsvRow[]): void {
    const end = rows.at(-1)?.seconds ?? 0;
    this.rows = [...this.rows, ...rows].filter(({ seconds }) => seconds > end - WINDOW_SECONDS);
  }

  /** The distance's plot and the stick's, for whichever has readings. */
  draw(width: number): string[] {
    const start = this.rows[0]?.seconds ?? 0;
    const pings = this.rows.filter((row) => 'distanceCm' in row);
    const tilts = this.rows.filter((row) => 'pressed' in row).filter(({ x }) => x !== undefined);
    const timesOf = (rows: readonly CsvRow[]): Float64Array => Float64Array.from(rows, (row) => row.seconds - start);
    const plots: string[] = [];
    if (pings.length > 0) {
      const seconds = timesOf(pings);
      const distancesCm = Float64Array.from(pings, ({ distanceCm }) => distanceCm ?? Number.NaN);
      const log: DistanceLog = {
        kind: 'distance',
        unit: 'cm',
        seconds,
        distancesCm,
        quick: isQuick(seconds),
        ...UNDESCRIBED,
      };
      const range = this.calibration.wave ?? DEFAULT_WAVE;
      plots.push(plotWaves(log, waveSeconds(log, examineWaves(log, range).waves), range, width));
    }
    if (tilts.length > 0) {
      const [x, y] = (['x', 'y'] as const).map((axis) => Uint16Array.from(tilts, (row) => row[axis] ?? 0));
      const pressed = Uint8Array.from(tilts, (row) => Number(row.pressed));
      const log: JoystickLog = { kind: 'joystick', seconds: timesOf(tilts), x, y, pressed, ...UNDESCRIBED };
      plots.push(plotMoves(log, findMoves(log, this.calibration.stick ?? DEFAULT_STICK).events, width));
    }
    return plots;
  }
}
