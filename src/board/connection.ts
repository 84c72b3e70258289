import type { Board } from 'johnny-five';
import type { LatestSamples } from '../core/latest-samples.ts';
import type { Sample } from '../core/sample.ts';
import type { Cancel } from '../core/time.ts';
import type { BoardProfile } from '../rig/profiles/profile.ts';
import type { LinkInfo, LossCause } from './link.ts';
import type { Outputs } from './outputs.ts';

export type ConnectionEvent =
  | { readonly type: 'sample'; readonly sample: Sample }
  /** The frame that was offered with this id is lit. */
  | { readonly type: 'shown'; readonly frameId: number }
  | { readonly type: 'lost'; readonly cause: LossCause }
  | { readonly type: 'ready'; readonly info: LinkInfo }
  /** Something to tell the user, such as a lower baud rate or brightness, and why. */
  | { readonly type: 'notice'; readonly text: string };

/** What is left when a connection has closed. */
export interface Closed {
  /** How many of a script's writes the board never confirmed. */
  readonly undelivered: number;
  /** What to tell the user of those writes, if there are any. */
  readonly notice?: string;
}

/**
 * A link that reconnects. When the board is lost, it finds the board again and restores the last frame, the tone and
 * the pins. Its statistics add up over all the links that it has had.
 */
export interface Connection extends Pick<Outputs, 'show' | 'leds' | 'decode' | 'tone' | 'matrix' | 'stats'> {
  /**
   * johnny-five's Board. It is the same object after a reconnection, so components that were made on it go on working.
   */
  readonly board: Board;
  readonly latest: LatestSamples;
  /** Undefined while the board is lost. */
  info(): LinkInfo | undefined;
  /** The rig's profile, in which the pins that this board or its firmware lacks have no roles. */
  profile(): BoardProfile;
  listen(listener: (event: ConnectionEvent) => void): Cancel;
  /** Sends what johnny-five has written, darkens, silences and releases all, and closes the port. It never rejects. */
  close(): Promise<Closed>;
}
