import type { Logger } from 'pino';
import type { Frame } from '../core/frame.ts';
import type { Leds } from '../parts/leds.ts';
import type { OtherBoard } from '../rig/profiles/firmata.ts';
import type { Rig } from '../rig/rig.ts';
import type { RigPins } from './pins/rig-pins.ts';

export interface LinkInfo {
  readonly path: string;
  /**
   * `node-pixel` is the stock firmware, which has no ranging and no tone. Any other `firmata` has no WS2812s either.
   */
  readonly firmware: 'pixelrig' | 'node-pixel' | 'firmata';
  /** What a `firmata` calls itself, such as `StandardFirmata.ino`. */
  readonly sketch?: string;
  /** Set for a board that pixelrig must not flash. */
  readonly otherBoard?: OtherBoard;
  /** Which protocol of our firmware is in use. Only 2 carries a script's own pins, and ranges quickly. */
  readonly protocol?: 1 | 2;
  /**
   * How frames travel: in our own requests, or as the writes of node-pixel's Strip or of a johnny-five component.
   * With `none` the firmware cannot drive the rig's matrix, and frames go nowhere.
   */
  readonly driver: 'packed' | 'node-pixel' | 'johnny-five' | 'none';
  readonly baudRate: number;
  /** What this firmware cannot do for one of the rig's parts, in sentences for the user. */
  readonly notices?: readonly string[];
}

export interface LinkStats {
  /** Frames that the board has confirmed. */
  readonly frames: number;
  /** Refused frames, time-outs and damaged messages. */
  readonly errors: number;
  /** The estimated draw of the last frame sent. */
  readonly milliamps: number;
}

/**
 * Why a link ended. `silent` is no answer, as after a reset that the board did not announce.
 * `garbled` is repeated errors.
 */
export type LossCause = 'unplugged' | 'reset' | 'silent' | 'garbled';

export interface LinkOptions {
  readonly rig: Rig;
  readonly log: Logger;
  /** johnny-five's side of the rig. The link sends its writes to the board, and hands it the board's reports. */
  readonly pins: RigPins;
  /** The board, if its USB id says that it is one that pixelrig must not flash. */
  readonly otherBoard?: OtherBoard;
  /** A ceiling below the rig's own rate. */
  readonly maxBaudRate?: number;
  /** Set if a failure will be retried, so that this try need not wait as long for a slow emulator. */
  readonly firstTry?: boolean;
  /** Called when the board has confirmed the frame with this id. A frame that is offered from here is sent at once. */
  onShown?(frameId: number): void;
  /** Called once. The link is dead from then on, and its owner closes the port. */
  onLost(cause: LossCause): void;
}

/** The traffic with one board, from a handshake until the board is lost or closed. */
export interface Link {
  readonly info: LinkInfo;
  /**
   * Offers a frame, in place of any that is still waiting.
   * The layout, `brightness` (0 to 1) and current limit are applied.
   */
  show(frame: Frame, brightness: number, frameId?: number): void;
  /**
   * The newest frame as the matrix takes it, dimmed and within the current limit. Undefined if there is none to send.
   */
  leds(): Leds | undefined;
  /** Holds a pitch; 0 is silence. */
  tone(hertz: number): void;
  stats(): LinkStats;
  /**
   * Sends what johnny-five has written, then darkens, silences and releases all.
   * It never rejects, and leaves the port open.
   */
  close(): Promise<void>;
}
