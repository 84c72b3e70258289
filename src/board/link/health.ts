import { type Port, START_BAUD_RATE } from '../../protocol/port.ts';
import type { LossCause } from '../link.ts';
import type { ExchangeOutcome } from './firmware-client.ts';

/** A board is lost after so many time-outs in a row, if they have also taken this long. */
const MAX_SILENCES = 4;
const MAX_SILENCE_MS = 750;
/**
 * Errors are counted in a leaky bucket: each adds 1, and each good exchange drains a tenth. So the level climbs when
 * more than one exchange in eleven fails.
 */
const MAX_ERROR_LEVEL = 8;
const DRAIN_PER_SUCCESS = 0.1;

/** Makes a function that is given each exchange's outcome, and returns a cause once the link should count as lost. */
export function createHealth(
  { clock, timeoutFactor }: Port,
  baudRate: number,
): (outcome: ExchangeOutcome) => LossCause | undefined {
  let silences = 0;
  let answeredMs = clock.now();
  let errorLevel = 0;
  return (outcome) => {
    silences = outcome === 'silent' ? silences + 1 : 0;
    if (silences === 0) answeredMs = clock.now();
    errorLevel = outcome === 'done' ? Math.max(0, errorLevel - DRAIN_PER_SUCCESS) : errorLevel + 1;
    if (outcome === 'reset' || outcome === 'stalled') return outcome;
    if (silences >= MAX_SILENCES && clock.now() - answeredMs >= MAX_SILENCE_MS * timeoutFactor) return 'silent';
    // A run of silences may be a reset, which a lower rate would not mend.
    if (silences > 1) return undefined;
    // At the slowest rate there is nothing better to try, so a poor link is kept.
    return errorLevel >= MAX_ERROR_LEVEL && baudRate > START_BAUD_RATE ? 'garbled' : undefined;
  };
}
