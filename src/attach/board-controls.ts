import type { Connection } from '../board/connection.ts';
import { ControlState } from '../controls/control-state.ts';
import { calibrationOf } from '../parts/kinds.ts';
import type { Rig } from '../rig/rig.ts';

/** The state of a rig's controls, kept up to date by its connection. */
export function controlsOn(connection: Connection, rig: Rig): ControlState {
  const calibration = calibrationOf(rig);
  // Where the firmware cannot read the distance sensor, the button stands in for the wave.
  const hasWaves = connection.info()?.can.ranging ?? true;
  const controls = new ControlState(hasWaves ? calibration : { ...calibration, wave: undefined }, connection.latest);
  connection.listen((event) => event.type === 'sample' && controls.receive(event.sample));
  return controls;
}
