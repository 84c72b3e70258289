// Turns a replay's events, near misses and differences into the marks that the timeline lists.
import type { Frame } from '../core/frame.ts';
import type { Input, Intent } from '../core/intent.ts';
import { ticksIn } from '../core/time.ts';
import type { DistanceLog } from '../traces/log.ts';
import { ARROWS } from '../traces/trace-plot.ts';
import { examineWaves } from '../traces/waves.ts';
import { asSeen } from '../views/light.ts';
import type { LedPicture, TimelineMark } from '../views/timeline/timeline.ts';
import type { GameEvent } from './game-events.ts';
import { type Difference, type IntentDifference, intentsText, intentText, type ReplayResult } from './replay-result.ts';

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

export function intentMark(tick: number, { intent, from }: Input): TimelineMark {
  const sign = intent.type === 'move' ? ARROWS[intent.direction] : 'wave' in intent ? '▲' : SIGNS[intent.type];
  return { tick, kind: 'intent', text: intentText(intent) + (from === 'rig' ? '' : ` (${from})`), sign };
}

/** Intents are left out, since these events do not say where each came from. */
export function toneAndScoreMarks(events: readonly GameEvent[]): TimelineMark[] {
  return events.flatMap((event): TimelineMark[] => {
    const { tick } = event;
    if (event.type === 'tone')
      return [{ tick, kind: 'tone', text: `${event.hertz} Hz`, hertz: event.hertz, ticks: event.ticks }];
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

function differenceMark(text: string, { tick, fields, recorded, replayed }: Difference): TimelineMark {
  return {
    tick,
    kind: 'difference',
    text,
    sides: fields.map((field) => [field.path, field.recorded ?? 'absent', field.replayed ?? 'absent']),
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
    ...(difference ? [differenceMark('The state first differs', difference)] : []),
    ...(drawingDifference ? [differenceMark('The drawing first differs', drawingDifference)] : []),
  ];
}
