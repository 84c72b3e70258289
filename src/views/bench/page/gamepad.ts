import { beyondDeadZone } from '../../../core/live.ts';
import { KEYED_HAND, type LiveRequest, liveRequest } from '../../live-keys.ts';
import type { Feed } from '../../web/feed.ts';
import type { Picture } from '../../web/picture.ts';
import { press } from './toolbar.ts';

/** Buttons of the standard layout (W3C Gamepad): the four on the right, Start, and the direction pad. */
const BUTTON_KEYS = { 0: 'space', 1: 'f', 2: 'h', 3: 'o', 9: 'p', 12: 'up', 13: 'down', 14: 'left', 15: 'right' };

// The same feel as the rig's own stick.
const ENGAGE = 0.5;
const RELEASE = 0.3;
const FIRST_REPEAT_MS = 350;
const REPEAT_MS = 120;

/** For each key that is down, when it next repeats. */
const held = new Map<string, number>();

function keysDown({ buttons, axes: [x = 0, y = 0] }: Gamepad): string[] {
  const pressed = Object.entries(BUTTON_KEYS).flatMap(([button, key]) =>
    buttons[Number(button)]?.pressed ? [key] : [],
  );
  const pushes = Object.entries({ left: -x, right: x, up: -y, down: y }).sort((a, b) => b[1] - a[1]);
  const push =
    pushes.find(([key, tilt]) => held.has(key) && tilt > RELEASE) ?? pushes.find(([, tilt]) => tilt > ENGAGE);
  return push ? [...pressed, push[0]] : pressed;
}

/** The shoulder buttons and the triggers stand in for the rig's first four named inputs. */
const INPUT_BUTTONS = [4, 5, 6, 7];

/** Where a gamepad holds a live game's controls. Its right stick raises and lowers the hand. */
function livePose(
  { buttons, axes: [x = 0, y = 0, , lowering = 0] }: Pick<Gamepad, 'buttons' | 'axes'>,
  { readings }: Picture,
): LiveRequest[] {
  const pushed = (button: number): number => Number(buttons[button]?.pressed ?? false);
  const stick = { x: pushed(15) - pushed(14) || beyondDeadZone(x), y: pushed(13) - pushed(12) || beyondDeadZone(y) };
  const { nearCm, startCm } = KEYED_HAND;
  const inputs = (readings.inputs ?? []).slice(0, INPUT_BUTTONS.length).map(({ name }, index): LiveRequest => {
    return { type: 'input', name, value: Math.round(100 * (buttons[INPUT_BUTTONS[index]]?.value ?? 0)) / 100 };
  });
  return [
    liveRequest({ stick }),
    liveRequest({ button: pushed(1) === 1 }),
    liveRequest({ distanceCm: Math.round(10 * (startCm - beyondDeadZone(lowering) * (startCm - nearCm))) / 10 }),
    ...inputs,
  ];
}

const UNTOUCHED = { buttons: [], axes: [] };
/** A fast screen draws far more often than the game ticks, and the server limits the rate of messages. */
const LIVE_INTERVAL_MS = 25;
/** The JSON of each part of the pose, as it was last sent. */
let sent: { readonly parts: readonly string[]; readonly atMs: number } | undefined;

/** Sends only what has moved, so that a gamepad lying on the table does not fight the rig or the keys. */
function sendLive(feed: Feed, pads: readonly Gamepad[], nowMs: number): void {
  const { picture } = feed;
  if (!picture?.screen.round?.live) sent = undefined;
  if (!picture?.screen.round?.live || (sent && nowMs - sent.atMs < LIVE_INTERVAL_MS)) return;
  const jsonOf = (pose: readonly LiveRequest[]): string[] => pose.map((request) => JSON.stringify(request));
  const rest = livePose(UNTOUCHED, picture);
  const restParts = jsonOf(rest);
  const poses = pads.map((pad) => livePose(pad, picture));
  // With two gamepads, each control follows whichever is moving it.
  const pose = rest.map((atRest, i) => poses.find((other) => JSON.stringify(other[i]) !== restParts[i])?.[i] ?? atRest);
  const parts = jsonOf(pose);
  const before = sent?.parts ?? restParts;
  for (const [i, request] of pose.entries()) if (parts[i] !== before[i]) feed.send(request);
  sent = { parts, atMs: nowMs };
}

/** Gamepads raise no events for their buttons, so this is called on each animation frame. */
export function pollGamepads(feed: Feed, nowMs: number): void {
  // Every open window sees the gamepad, and each press must count once.
  const pads = document.hasFocus() ? navigator.getGamepads().filter((pad) => pad !== null) : [];
  sendLive(feed, pads, nowMs);
  const down = new Set(pads.flatMap(keysDown));
  for (const key of held.keys()) if (!down.has(key)) held.delete(key);
  for (const key of down) {
    const dueMs = held.get(key);
    if (dueMs !== undefined && nowMs < dueMs) continue;
    press(feed, key, dueMs !== undefined);
    held.set(key, nowMs + (dueMs === undefined ? FIRST_REPEAT_MS : REPEAT_MS));
  }
}
