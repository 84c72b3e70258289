import { ControlState } from '../../controls/control-state.ts';
import { createFrame } from '../../core/frame.ts';
import type { Size } from '../../core/grid.ts';
import { realClock } from '../../core/real-clock.ts';
import { ADC_MAX, type Calibration, DEFAULT_WAVE } from '../../core/sample.ts';
import { startTicks } from '../../core/ticker.ts';
import type { PlayBoard } from '../../play/play-board.ts';
import { NO_MATRIX } from '../../rig/rig.ts';

/** What a shared file keeps of a rig. */
export interface PageRig {
  readonly size: Size;
  readonly inputs: Calibration['inputs'];
}

const AXIS = { min: 0, centre: Math.round(ADC_MAX / 2), max: ADC_MAX };
const LABEL = 'Shared page';

/** A board with no link: the page's stick, button and hand go straight to the controls, and frames to the page. */
export function pageBoard({ size, inputs }: PageRig): PlayBoard {
  const controls = new ControlState({ stick: { x: AXIS, y: AXIS, rotation: 0 }, wave: DEFAULT_WAVE, inputs });
  const matrix = { ...NO_MATRIX, ...size, ledOfPixel: [] };
  let frame = createFrame(size);
  let hertz = 0;
  let distanceCm: number | null = null;
  let stick = { x: AXIS.centre, y: AXIS.centre };
  controls.feed({ type: 'button', pressed: false });
  startTicks(realClock, () => {
    controls.receive({ type: 'stick', ...stick });
    controls.receive({ type: 'distance', distanceCm, atMs: Math.round(realClock.now()) });
  });
  return {
    kind: 'virtual',
    label: () => LABEL,
    rig: { name: LABEL, matrix, button: { pin: 0 } },
    clock: realClock,
    controls,
    notices: [],
    connection: {
      info: () => ({ driver: 'none' }),
      listen: () => () => {},
      matrix: () => matrix,
      stats: () => ({ frames: 0, errors: 0, milliamps: 0 }),
      leds: () => undefined,
      decode: () => frame,
      show: (shown) => {
        frame = shown;
      },
      tone: (pitch) => {
        hertz = pitch;
      },
    },
    virtual: {
      leds: () => frame,
      hertz: () => hertz,
      setStick: (x, y) => {
        stick = { x, y };
      },
      setButton: (pressed) => controls.feed({ type: 'button', pressed }),
      setDistance: (cm) => {
        distanceCm = cm;
      },
    },
  };
}
