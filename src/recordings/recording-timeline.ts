import { messageOf } from '../core/errors.ts';
import { createFrame } from '../core/frame.ts';
import type { Input } from '../core/intent.ts';
import type { Round } from '../engine/round.ts';
import { canonical } from '../traces/checkpoint.ts';
import type { Entry } from '../traces/recording.ts';
import { fieldsOf } from '../traces/state-fields.ts';
import { logsOf, type SensorLogs } from '../traces/timed-samples.ts';
import { closeGames } from '../user-games/game-guard.ts';
import type {
  Download,
  LedPicture,
  Overview,
  Series,
  TickView,
  Timeline,
  TimelineMark,
} from '../views/timeline/timeline.ts';
import { GameEvents } from './game-events.ts';
import { watchOwnCode } from './own-code.ts';
import { closingGame, type OpenRecording } from './replay.ts';
import { shownOf } from './replay-pictures.ts';
import type { ReplayResult } from './replay-result.ts';
import { Seeker } from './seeker.ts';
import { selectedLog } from './selected-log.ts';
import { testFileOf } from './test-file.ts';
import { differenceMarks, eventMarks, intentMarks, ledsOf, nearMissMarks } from './timeline-marks.ts';

/** The text of a field of the state is cut to this length for the page. */
const MAX_FIELD_LENGTH = 5000;

function add<Value>(series: Series<Value>, tick: number, value: Value): void {
  series.ticks.push(tick);
  series.values.push(value);
}

function sensorSeries(
  entries: readonly Entry[],
): Pick<Overview, 'distance' | 'stickX' | 'stickY' | 'button' | 'inputs'> {
  const empty = <Value>(): Series<Value> => ({ ticks: [], values: [] });
  const all = {
    distance: empty<number | null>(),
    stickX: empty<number>(),
    stickY: empty<number>(),
    button: empty<boolean>(),
  };
  const inputs = new Map<string, Series>();
  for (const entry of entries) {
    if (!('sample' in entry)) continue;
    const { tick, sample } = entry;
    if (sample.type === 'distance') add(all.distance, tick, sample.distanceCm);
    if (sample.type === 'button') add(all.button, tick, sample.pressed);
    if (sample.type === 'input') {
      const series = inputs.get(sample.name) ?? empty();
      inputs.set(sample.name, series);
      add(series, tick, sample.value);
    }
    if (sample.type === 'stick') {
      add(all.stickX, tick, sample.x);
      add(all.stickY, tick, sample.y);
    }
  }
  return { ...all, inputs: Object.fromEntries(inputs) };
}

function verdictOf(result: ReplayResult | undefined): Overview['verdict'] {
  if (!result) return { mood: 'bad', text: 'The game throws' };
  if (!result.matches) return { mood: 'bad', text: result.difference ? 'Differs' : 'Cannot be checked' };
  if (result.intentDifference) return { mood: 'warning', text: 'Matches, with other intents' };
  if (result.drawingDifference) return { mood: 'warning', text: 'Matches, but is drawn differently' };
  return { mood: 'good', text: result.cutOff ? 'Matches as far as it goes' : 'Matches' };
}

function stateText({ state }: Round): ReadonlyMap<string, string> {
  return fieldsOf(state, (value) => {
    const text = canonical(value);
    return text.length > MAX_FIELD_LENGTH ? `${text.slice(0, MAX_FIELD_LENGTH)}…` : text;
  });
}

/** A recording as the timeline page sees it. A game that throws is shown as far as it gets. */
export class RecordingTimeline implements Timeline {
  readonly overview: Overview;
  private readonly seeker: Seeker;
  private readonly logs: SensorLogs;

  /** `ownsGame` says that this timeline loaded the game, and so must close it. */
  constructor(
    private readonly opened: OpenRecording,
    private readonly ownsGame = false,
    private readonly checkOwnCode = watchOwnCode(),
  ) {
    const { recording } = opened;
    const { header, entries, fileName } = recording;
    const replayer = opened.start();
    const events = new GameEvents(replayer.round);
    const inputsAt = new Map<number, readonly Input[]>();
    const marks: TimelineMark[] = [];
    const score: Series = { ticks: [0], values: [replayer.round.state.score] };
    let ticks = 0;
    let result: ReplayResult | undefined;
    try {
      result = replayer.finish(() => {
        if (replayer.inputs.length > 0) inputsAt.set(ticks, replayer.inputs);
        events.ticked([]);
        ticks++;
      });
      if (result.unchecked) marks.push({ tick: ticks, kind: 'difference', text: result.unchecked });
    } catch (error) {
      marks.push({ tick: ticks, kind: 'difference', text: `The game throws: ${messageOf(error)}` });
    }
    for (const event of events.list) if (event.type === 'score') add(score, event.tick + 1, event.score);
    this.seeker = new Seeker(() => opened.start().round, inputsAt, ticks);
    this.logs = logsOf(recording);
    const others = [
      eventMarks(events.list),
      nearMissMarks(this.logs.distance),
      differenceMarks(result ?? {}, replayer.intentDifferences),
    ];
    this.overview = {
      title: `${replayer.round.setup.game.title}, seed ${header.seed}`,
      fileName,
      ticks,
      verdict: verdictOf(result),
      waveRange: header.calibration.wave,
      ...sensorSeries(entries),
      score,
      marks: intentMarks(inputsAt)
        .concat(marks, ...others)
        .filter(({ tick }) => tick <= ticks)
        .sort((a, b) => a.tick - b.tick),
    };
  }

  viewAt(tick: number): TickView {
    const earlier = stateText(this.seeker.roundAt(Math.max(0, tick - 1)));
    const round = this.seeker.roundAt(tick);
    const { state, paused, setup } = round;
    const fields = [...stateText(round)].map(([path, text]) => ({
      path,
      text,
      before: earlier.get(path) === text ? undefined : (earlier.get(path) ?? 'absent'),
    }));
    const view = { tick, outcome: state.outcome, score: state.score, paused, fields };
    try {
      return { ...view, leds: this.ledsAt(tick), status: setup.game.status?.(state) ?? {} };
    } catch (error) {
      return { ...view, leds: ledsOf(createFrame(setup.matrix)), status: {}, error: messageOf(error) };
    }
  }

  ledsAt(tick: number): LedPicture {
    return ledsOf(shownOf(this.seeker.roundAt(tick), this.opened.recording.header.rig.colours));
  }

  log(fromTick: number, toTick: number): Download {
    const fileName = `${this.name()}-ticks-${fromTick}-to-${toTick}.csv`;
    return { fileName, ...selectedLog(this.opened.recording, this.logs, fromTick, toTick) };
  }

  /** The test that `--test` would write to the working folder. It is tried on the game as its file now stands. */
  async test(): Promise<Download> {
    this.checkOwnCode();
    const fileName = `${this.name()}.test.ts`;
    const opened = await this.opened.reopen();
    const { source, warnings } = await closingGame(opened.game, async () => testFileOf(opened, fileName));
    const where = opened.gameFile ? [`Move it to ${process.cwd()}, from where it finds your game.`] : [];
    return { fileName, text: source.toString(), warnings: [...where, ...warnings] };
  }

  async reload(): Promise<Timeline> {
    this.checkOwnCode();
    if (!this.opened.gameFile) return this;
    const timeline = new RecordingTimeline(await this.opened.reopen(), true, this.checkOwnCode);
    if (this.ownsGame) closeGames([this.opened.game]);
    return timeline;
  }

  private name(): string {
    const { game, seed } = this.opened.recording.header;
    return `${game}-${seed}`;
  }
}
