// Turns a replay's events, near misses and differences into the marks that the timeline lists.
import type { Frame } from '../core/frame.ts';
import type { Input, Intent } from '../core/intent.ts';
import { counted } from '../core/text.ts';
import { ticksIn } from '../core/time.ts';
import type { DistanceLog } from '../traces/log.ts';
import { ARROWS } from '../traces/trace-plot.ts';
import { examineWaves } from '../traces/waves.ts';
import { asSeen } from '../views/light.ts';
import type { LedPicture, TimelineMark } from '../views/timeline/timeline.ts';
import type { GameEvent } from './game-events.ts';
import {
  type Difference,
  gapBefore,
  type IntentDifference,
  intentsText,
  intentText,
  type ReplayResult,
} from './replay-result.ts';

const MOST_SIDES = 100;

const SIGNS: Partial<Record<Intent['type'], string>> = {
  act: '●',
  waveEnd: '▽',
  mark: '⚑',
  point: '+',
  pause: '‖',
  resume: '▸',
};

export function ledsOf({ width, height, pixels }: Frame): LedPicture {
  return { width, height, pixels: Array.from(pixels, (colour) => asSeen(colour)) };
}

/** The waves are numbered from 1. */
export function intentMarks(inputsAt: ReadonlyMap<number, readonly Input[]>): TimelineMark[] {
  let waves = 0;
  const markOf = (tick: number, { intent, from }: Input): TimelineMark => {
    const source = from === 'rig' ? '' : ` (${from})`;
    if ('wave' in intent) return { tick, kind: 'intent', text: `wave ${++waves}${source}`, sign: `▲${waves}` };
    const sign = intent.type === 'move' ? ARROWS[intent.direction] : SIGNS[intent.type];
    return { tick, kind: 'intent', text: intentText(intent) + source, sign };
  };
  return [...inputsAt].flatMap(([tick, inputs]) =>
    inputs.filter(({ intent }) => intent.type !== 'live').map((input) => markOf(tick, input)),
  );
}

/** Tones, cues and scores. Intents are left out, since these events do not say where each came from. */
export function eventMarks(events: readonly GameEvent[]): TimelineMark[] {
  return events.flatMap((event): TimelineMark[] => {
    const { tick } = event;
    if (event.type === 'tone')
      return [{ tick, kind: 'tone', text: `${event.hertz} Hz`, hertz: event.hertz, ticks: event.ticks }];
    if (event.type === 'cue') {
      return [{ tick, kind: 'cue', text: `cue ${event.name} ${event.value ?? ''}`.trimEnd(), sign: event.name }];
    }
    return event.type === 'score' ? [{ tick, kind: 'score', text: `score ${event.score}` }] : [];
  });
}

export function nearMissMarks(log: DistanceLog | undefined): TimelineMark[] {
  const range = log?.calibration?.wave;
  return (log && range ? examineWaves(log, range).nearMisses : []).map(({ seconds, distanceCm, reason }) => ({
    tick: ticksIn(seconds),
    kind: 'miss',
    text: `no wave at ${distanceCm.toFixed(1)} cm: ${reason}`,
  }));
}

function differenceMark(subject: string, difference: Difference): TimelineMark {
  const { tick, fields, recorded, replayed } = difference;
  const sinceTick = gapBefore(difference);
  const place = sinceTick === undefined ? `at tick ${tick}` : `between ticks ${sinceTick} and ${tick}`;
  const more =
    fields.length > MOST_SIDES ? `, in ${counted(fields.length, 'field')}, of which ${MOST_SIDES} are listed` : '';
  return {
    tick,
    kind: 'difference',
    text: `${subject} first differs ${place}${more}`,
    sinceTick,
    sides: fields
      .slice(0, MOST_SIDES)
      .map((field) => [field.path, field.recorded ?? 'absent', field.replayed ?? 'absent']),
    pictures: [ledsOf(recorded.frame), ledsOf(replayed.frame)],
  };
}

export function differenceMarks(
  { difference, drawingDifference }: Partial<ReplayResult>,
  intents: readonly IntentDifference[],
): TimelineMark[] {
  return [
    ...intents.map(
      ({ tick, recorded, replayed }): TimelineMark => ({
        tick,
        kind: 'difference',
        text: 'The intents differ',
        sides: [['intents', intentsText(recorded), intentsText(replayed)]],
      }),
    ),
    ...(difference ? [differenceMark('The state', difference)] : []),
    ...(drawingDifference ? [differenceMark('The drawing', drawingDifference)] : []),
  ];
}
