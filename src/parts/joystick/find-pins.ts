import { ADC_MAX } from '../../core/sample.ts';
import type { Gesture, PinFinder } from '../inspection.ts';

const ROLL: Gesture = {
  instruction: 'Roll the stick once round its rim, and let go',
  moves: [0, ADC_MAX, ADC_MAX / 2].map((reading) => (board) => board.setStick(reading, reading)),
};

/** A roll takes both axes to both ends, however the stick is mounted. Its calibration then tells which pin is which. */
export async function findPins(finder: PinFinder): Promise<object> {
  const [xPin, yPin] = await finder.potentiometers(['VRx', 'VRy'], ROLL);
  return { xPin, yPin };
}
