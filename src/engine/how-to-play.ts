import { LIVE_HOLD_MS } from '../controls/button.ts';
import type { Game, Instructions } from '../core/game.ts';
import type { Calibration } from '../core/sample.ts';
import type { HowToPlay } from '../core/view-state.ts';

/** The controls that a rig has, so that a visitor is told of no others. */
interface RigControls {
  readonly steering?: 'Stick' | 'Arrow buttons';
  readonly button: boolean;
  readonly sensor: boolean;
}

/** The instructions for a game that gives none of its own. */
const PLAIN_INSTRUCTIONS: Partial<Instructions> = { move: 'Move', act: 'Act', mark: 'Mark' };

const onlyIf = (present: unknown, text: string): string | undefined => (present ? text : undefined);

export function rigControls({ stick, wave }: Calibration, { pad, button } = { pad: false, button: true }): RigControls {
  return { steering: stick && (pad ? 'Arrow buttons' : 'Stick'), button, sensor: wave !== undefined };
}

export function howToChoose({ steering, button }: RigControls): HowToPlay {
  const right = onlyIf(steering, `${steering} right`);
  return {
    controls: [
      { does: 'Choose', rig: onlyIf(steering, `${steering} up or down`), keys: '↑ ↓' },
      { does: 'Select', rig: button ? 'Press the button' : right, keys: 'Enter' },
    ],
  };
}

export function howToName({ steering, button }: RigControls): HowToPlay {
  return {
    goal: 'Enter your name, in up to three letters.',
    controls: [
      { does: 'Choose a letter', rig: onlyIf(steering, `${steering} up or down`), keys: 'A to Z' },
      { does: 'Go on', rig: steering ? `${steering} right` : onlyIf(button, 'Press the button'), keys: 'Enter' },
      { does: 'Skip', rig: onlyIf(button, 'Hold the button'), keys: 'Escape' },
    ],
  };
}

/** A game's instructions, with the controls that this rig has for them. */
export function howToPlay(game: Game, { steering, button, sensor }: RigControls): HowToPlay {
  const { instructions, live, show, heldDigit } = game;
  const { goal, move, act, mark, hand } = instructions ?? (show ? {} : PLAIN_INSTRUCTIONS);
  const hold = live ? `Hold the button for ${LIVE_HOLD_MS / 1000} s` : 'Hold the button';
  // With no sensor, one press of the button acts and two mark. A live game sees the button as it is.
  const controls = [
    { does: move, rig: steering, keys: 'Arrows' },
    { does: hand, rig: onlyIf(sensor, 'Raise or lower your hand'), keys: 'I and K' },
    { does: act, rig: sensor ? 'Wave over the sensor' : onlyIf(button, 'Press the button'), keys: 'Space' },
    { does: mark, rig: onlyIf(button, sensor || live ? 'Press the button' : 'Press the button twice'), keys: 'F' },
    { does: onlyIf(sensor && heldDigit, 'Show the digit'), rig: 'Hold your hand still', keys: '' },
    { does: 'Pause', rig: onlyIf(button, hold), keys: 'Escape' },
  ];
  return { goal, controls: controls.flatMap(({ does, ...control }) => (does ? [{ does, ...control }] : [])) };
}
