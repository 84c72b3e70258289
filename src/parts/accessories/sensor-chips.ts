// The sensors on the I²C bus that have twins, by johnny-five's names for their controllers.
import { ROOM_CELSIUS } from './input-twins.ts';
import type { PartTwin } from './readout.ts';
import { thermometer } from './thermometer-twin.ts';

function tmp102(address: number): PartTwin<'thermometer'> {
  return (breadboard) => {
    const chip = thermometer(address)(breadboard);
    let celsius = ROOM_CELSIUS;
    return {
      kind: 'thermometer',
      state: () => ({ celsius }),
      set(state) {
        celsius = state.celsius;
        chip.setCelsius(celsius);
      },
    };
  };
}

export const SENSOR_CHIPS = {
  TMP102: { address: 0x48, twin: tmp102 },
};
