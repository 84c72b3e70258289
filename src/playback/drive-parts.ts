import { readingOf, Stick } from '../controls/stick.ts';
import { DEFAULT_STICK, type Sample, type StickCalibration } from '../core/sample.ts';
import type { Cancel } from '../core/time.ts';
import { calibrationOf } from '../parts/kinds.ts';
import { type SensorLog, type SensorLogs, samplesOf } from '../traces/log.ts';
import type { VirtualBoard } from '../virtual/virtual-board.ts';
import { Gestures, type Script, type TimedGesture } from './gestures.ts';
import { LoggedSensor } from './logged-sensor.ts';

/** About one ping: how long a log's last reading lasts. */
const LAST_READING_MS = 70;

/** Moves a virtual board's parts, or starts a fault. */
export function applyCue(gesture: TimedGesture, board: VirtualBoard): void {
  if ('fault' in gesture) {
    const mend = board.inject(gesture.fault);
    if (gesture.lastsSeconds !== undefined) board.clock.after(gesture.lastsSeconds * 1000, mend);
    return;
  }
  const sample: Sample =
    'tilt' in gesture
      ? { type: 'stick', ...readingOf(gesture.tilt, calibrationOf(board.rig).stick ?? DEFAULT_STICK) }
      : gesture.sample;
  if (sample.type === 'stick') board.setStick(Math.round(sample.x), Math.round(sample.y));
  else if (sample.type === 'button') board.setButton(sample.pressed);
  else if (sample.type === 'distance') board.setDistance(sample.distanceCm);
  else board.setInput(sample.name, sample.value);
}

function isAlike(a: StickCalibration, b: StickCalibration): boolean {
  const ends = ({ x, y, rotation }: StickCalibration): string => [x.min, x.max, y.min, y.max, rotation].join();
  return ends(a) === ends(b);
}

/**
 * A log's readings as timed. If it is a recording whose stick was rotated or scaled differently from this rig's, its raw
 * readings become tilts, so that each push keeps its direction.
 */
export function* cuesOf(log: SensorLog, board: VirtualBoard): Generator<TimedGesture> {
  const recorded = log.calibration?.stick;
  const stick = recorded && !isAlike(recorded, calibrationOf(board.rig).stick ?? DEFAULT_STICK) && new Stick(recorded);
  for (const { seconds, sample } of samplesOf(log)) {
    if (stick && sample.type === 'stick') {
      stick.feed(sample, seconds * 1000);
      yield { seconds, tilt: stick.tilt() };
    } else {
      yield { seconds, sample };
    }
  }
}

/** Hands over each gesture at its time, from now. Only the next one is ever waiting, however long the list. */
function playCues(
  timed: Iterable<TimedGesture>,
  board: VirtualBoard,
  onCue: (gesture: TimedGesture) => void,
  onEnd: () => void,
): Cancel {
  const { clock } = board;
  const startMs = clock.now();
  const rest = timed[Symbol.iterator]();
  let cancel: Cancel | undefined;
  function waitForNext(): void {
    const { done, value: gesture } = rest.next();
    if (done) {
      onEnd();
      return;
    }
    cancel = clock.after(startMs + gesture.seconds * 1000 - clock.now(), () => {
      onCue(gesture);
      waitForNext();
    });
  }
  waitForNext();
  return () => cancel?.();
}

/** What `driveParts` plays. */
interface Movements extends Pick<SensorLogs, 'inputs'> {
  readonly distance?: SensorLog;
  readonly joystick?: SensorLog;
  readonly script?: Script;
}

export interface Playback {
  /** What the controls should get in place of a sample from the rig, so that each logged distance counts once. */
  samplesFor(sample: Sample): Sample[];
  /** The time since the last gesture, or 0 while some are still to come. */
  idleMs(): number;
  stop(): void;
}

/** Moves the parts as the logs and the script say, starting now. `standIn` gets the named inputs that the rig lacks. */
export function driveParts(
  { distance, joystick, inputs, script }: Movements,
  board: VirtualBoard,
  standIn?: (sample: Sample) => void,
): Playback {
  const { clock } = board;
  const sensor = new LoggedSensor();
  const stops: Cancel[] = [];
  let playing = 0;
  let endMs = clock.now() + (script instanceof Gestures ? script.seconds * 1000 : 0);
  const play = (timed: Iterable<TimedGesture>, onCue: (gesture: TimedGesture) => void, onEnd?: () => void): void => {
    playing++;
    const end = (): void => {
      playing--;
      endMs = Math.max(endMs, clock.now());
      onEnd?.();
    };
    stops.push(playCues(timed, board, onCue, end));
  };
  const { inputs: wired = {} } = calibrationOf(board.rig);
  const apply = (gesture: TimedGesture): void => {
    if ('sample' in gesture && gesture.sample.type === 'input' && !Object.hasOwn(wired, gesture.sample.name))
      standIn?.(gesture.sample);
    else applyCue(gesture, board);
  };
  const measure = (gesture: TimedGesture): void => {
    if ('sample' in gesture && gesture.sample.type === 'distance')
      board.setDistance(sensor.next(gesture.sample, clock.now()));
  };
  const clear = (): void => {
    sensor.end();
    // A script's Proximity keeps the last reading, since johnny-five would report no echo as an object at 0 cm.
    if (board.rig.sensor) board.setDistance(null);
  };
  if (distance) play(samplesOf(distance), measure, () => stops.push(clock.after(LAST_READING_MS, clear)));
  if (joystick) play(cuesOf(joystick, board), apply);
  if (inputs) play(inputs, apply);
  if (script instanceof Gestures) play(script.timed, apply);
  return {
    samplesFor: (sample) => sensor.samplesFor(sample),
    idleMs: () => (playing > 0 ? 0 : Math.max(0, clock.now() - endMs)),
    stop() {
      for (const stop of stops.splice(0)) stop();
    },
  };
}
