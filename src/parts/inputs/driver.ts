import { clamp } from '../../core/grid.ts';
import { ADC_MAX } from '../../core/sample.ts';
import { readButton } from '../button/driver.ts';
import type { PartDriver } from '../driver.ts';

/** A dial that is left alone wavers by up to this many steps of the ADC. Reporting that would fill a recording. */
const NOISE_STEPS = 4;

/**
 * Scales a reading to 0 to 1, in thousandths.
 * A dial seldom quite reaches its ends, so readings near them count as the ends.
 */
function shareOf(reading: number): number {
  const share = (reading - NOISE_STEPS) / (ADC_MAX - 2 * NOISE_STEPS);
  return Math.round(1000 * clamp(share, 0, 1)) / 1000;
}

/** Passes on the readings that have moved by more than the noise (hysteresis), or have just reached an end. */
function withoutNoise(listener: (value: number) => void): (reading: number) => void {
  let last: number | undefined;
  return (reading) => {
    const value = shareOf(reading);
    if (last !== undefined) {
      const isAtEnd = value === 0 || value === 1;
      if (value === shareOf(last) || (!isAtEnd && Math.abs(reading - last) <= NOISE_STEPS)) return;
    }
    last = reading;
    listener(value);
  };
}

export const inputsDriver: PartDriver = {
  start({ inputs = {} }, host) {
    for (const [name, input] of Object.entries(inputs)) {
      const report = (value: number): void => host.report({ type: 'input', name, value });
      if (input.kind === 'analog') host.readAnalog(input.pin, withoutNoise(report));
      else readButton(host, input, (pressed) => report(Number(pressed)));
    }
  },
};
