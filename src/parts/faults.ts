/** A part that is broken, or is a variant that people really buy. The parts' twins act these out. */
export type PartFault =
  /** The sensor ignores its trigger, as when a wire is off: the echo pin stays low. */
  | { readonly type: 'no-echo' }
  /**
   * With nothing in range the echo lasts `noEchoMs` (default 250), as it does on some sensors, in place of 38.
   * Infinity is a sensor that hangs until it loses power.
   */
  | { readonly type: 'slow-sensor'; readonly noEchoMs?: number }
  /** The echo pin rises `holdOffMs` (default 30, as on an RCWL-9620) after the trigger, and not within a millisecond. */
  | { readonly type: 'late-echo'; readonly holdOffMs?: number }
  /** The echo pin stays high. */
  | { readonly type: 'echo-stuck-high' }
  /** Every ping also comes back from a wall, past any hand. If that is during a later ping, it ends that ping early. */
  | { readonly type: 'far-wall'; readonly distanceCm: number }
  /**
   * The sensor ignores a trigger within `intervalMs` (default 50) of its last ping,
   * or `afterEchoMs` (default 0) of its echo.
   */
  | { readonly type: 'ignores-early-trigger'; readonly intervalMs?: number; readonly afterEchoMs?: number }
  /** One axis (default x) reads `reading` (default 1022) wherever the stick is. */
  | { readonly type: 'loose-stick-wire'; readonly axis?: 'x' | 'y'; readonly reading?: number }
  /** Every button's contacts open and close a few times for `bounceMs` (default 6) after each press and release. */
  | { readonly type: 'bouncing-contacts'; readonly bounceMs?: number }
  /**
   * An input with nothing on it and no pull-up floats, as on a real board. Its level follows mains hum, and its analog
   * reading follows the pin that was read before it. Without this fault it reads low, and 0.
   */
  | { readonly type: 'floating-pins' }
  /**
   * A chip holds SDA low, as one does that was cut off in the middle of a byte. It lets go after `pulses` (default 9)
   * on SCL. Infinity is a short circuit.
   */
  | { readonly type: 'stuck-i2c-bus'; readonly pulses?: number }
  /** The panel's LEDs take four bytes each, so three-byte pixels show as stripes and the last quarter stays dark. */
  | { readonly type: 'rgbw-panel' }
  /** The panel's LEDs are WS2812B-V5s, which are dark at 1 and 2, and dimmer than others at every low value. */
  | { readonly type: 'ws2812b-v5' }
  /** A MAX7219 or HT16K33 matrix has no power, so it ignores the board, and forgets what it was told. */
  | { readonly type: 'loose-matrix-wire' }
  /** The buzzer is a module that conducts while its pin is low, whatever the rig file says. */
  | { readonly type: 'active-low-buzzer' };
