import type JohnnyFive from 'johnny-five';
import type { Sample } from '../core/sample.ts';
import type { SessionSetup } from '../protocol/setup.ts';
import type { Rig } from '../rig/rig.ts';

/** What the link hands to a part. */
export interface PartHost {
  /** johnny-five's Board. It stays the same across resets and replugs, after which the link restores its pins. */
  readonly board: JohnnyFive.Board;
  /** johnny-five's components, such as `Led.Matrix`. They are slow to load, so only a part that needs one asks. */
  components(): typeof JohnnyFive;
  /** johnny-five's `analogRead` for a pin of the rig file. Readings are from 0 to 1023, whatever the board's range. */
  readAnalog(pin: number, listener: (reading: number) => void): void;
  /**
   * Calls `listener` each time that the host has caught up with the board's reports, which is about every 17 ms on an
   * idle link. Reports arrive in batches, so only this shows that a pin has not changed again since its last report.
   */
  onCaughtUp(listener: (nowMs: number) => void): void;
  report(sample: Sample): void;
}

/** Puts frames on a matrix that johnny-five drives. */
export interface DisplayWriter {
  /**
   * Takes a frame in the display's own encoding, and should write only what has changed. It is not called again until
   * the board has carried those writes out, so a slow display drops frames.
   */
  write(bytes: Uint8Array): void;
  /**
   * Writes a small piece of the display's set-up or picture again, and another piece each time. A chip forgets both when
   * its power dips, and the board cannot tell.
   */
  refresh?(): void;
  /** Leaves the display's pins safe for when nothing drives them. It is the last call. */
  release?(): void;
}

/** The host's side of one kind of part. A member is only called for a rig that has a part of this kind. */
export interface PartDriver {
  /** The part's share of a session's set-up, if our firmware drives it and johnny-five does not. */
  session?(rig: Rig): Partial<SessionSetup>;
  /** Sets the part's pins up through johnny-five, and reports its samples from then on. It is called once. */
  start?(rig: Rig, host: PartHost): void;
  /** The sample for an echo that our firmware has timed. 0 µs is no echo, and protocol 1 gives no ping's time. */
  sampleOfEcho?(echoMicros: number, atMs?: number): Sample;
  /**
   * For a matrix that johnny-five drives; the link sends a WS2812 chain's bytes itself. It is called again whenever the
   * display's state is in doubt, as after a replug.
   */
  openDisplay?(rig: Rig, host: PartHost): DisplayWriter;
}
