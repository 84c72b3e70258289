import type { Point } from '../../core/grid.ts';
import { keyName } from './dom.ts';

export interface Hold<Pose> {
  /** The pose for a pointer at this share of the control's width and height. */
  dragged(at: Point): Pose;
  /** The pose while this key is held, or undefined if the key does not move the control. */
  keyed(key: string): Pose | undefined;
  press(pose: Pose): void;
  move(pose: Pose): void;
  letGo(): void;
}

export const isPress = (key: string): boolean => key === 'space' || key === 'enter';

/** Makes a control follow a pointer or a held key, until it is let go or the window loses the focus. */
export function followHold<Pose>(control: HTMLElement, { dragged, keyed, press, move, letGo }: Hold<Pose>): void {
  const poseAt = ({ clientX, clientY }: PointerEvent): Pose => {
    const { left, top, width, height } = control.getBoundingClientRect();
    return dragged({ x: (clientX - left) / width, y: (clientY - top) / height });
  };
  control.onpointerdown = (event) => {
    control.setPointerCapture(event.pointerId);
    press(poseAt(event));
  };
  control.onpointermove = (event) => control.hasPointerCapture(event.pointerId) && move(poseAt(event));
  // Dragging must not take the focus, or the keys would go to this part and not to the game.
  control.onmousedown = (event) => event.preventDefault();
  control.onkeydown = (event) => {
    const next = keyed(keyName(event));
    if (!next) return;
    event.preventDefault();
    press(next);
  };
  for (const event of ['lostpointercapture', 'keyup', 'blur']) control.addEventListener(event, letGo);
  window.addEventListener('blur', letGo);
}
