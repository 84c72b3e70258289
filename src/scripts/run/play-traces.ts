import type { ControlState } from '../../controls/control-state.ts';
import type { Cancel } from '../../core/time.ts';
import { driveParts } from '../../playback/drive-parts.ts';
import type { WiredParts } from '../../script-parts/wired-parts.ts';

export type Traces = Parameters<typeof driveParts>[0];

/** A script may make its components a little after `ready`, so a log is called idle only after this long. */
const PATIENCE_MS = 500;

/** Starts moving the rig's controls, and the script's Proximity and Joystick. `controls` are those of an open rig. */
export function playTraces(
  traces: Traces,
  parts: WiredParts,
  controls: ControlState | undefined,
  tell: (text: string) => void,
): Cancel {
  const { board } = parts;
  const ofKind = (kind: string) => parts.list.filter((part) => part.kind === kind);
  let wasPressed = false;
  // With no button in the rig, the stick's button is the script's own, if it has just one.
  const setButton = (pressed: boolean): void => {
    if (pressed === wasPressed) return;
    wasPressed = pressed;
    if (ofKind('button').length === 1) parts.find('button').set({ pressed });
    else if (pressed) tell(`A press of the stick moves nothing, since the script does not have exactly one Button.`);
  };
  const playback = driveParts(traces, board.rig.button ? board : { ...board, setButton }, (sample) =>
    controls?.feed(sample),
  );
  if (controls) controls.samplesFor = playback.samplesFor;
  const cancelCheck = board.clock.after(PATIENCE_MS, () => {
    if (traces.distance && ofKind('proximity').length === 0)
      tell('The distance log moves nothing, since the script has no Proximity.');
    if (traces.joystick && ofKind('joystick').length === 0)
      tell('The joystick log moves no stick, since the script has no Joystick.');
  });
  return () => {
    cancelCheck();
    playback.stop();
  };
}
