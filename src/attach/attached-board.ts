import type { Closed, Connection } from '../board/connection.ts';
import type { UsbDevice } from '../board/ports/usb-ids.ts';
import type { ControlState } from '../controls/control-state.ts';
import type { Cancel, Clock } from '../core/time.ts';
import type { BoardKind } from '../core/view-state.ts';
import type { Rig } from '../rig/rig.ts';
import type { VirtualBoard } from '../virtual/virtual-board.ts';

/** A board that has been chosen, and not yet opened. */
export interface FoundBoard {
  readonly kind: BoardKind;
  /** A real board's port. */
  readonly path?: string;
  /** What its USB id says that it is. */
  readonly device?: UsbDevice;
  /**
   * Opens the board, and offers to flash it if it needs that and there is a user to ask. It rejects with a PortError or
   * a FirmwareError. Once the board is closed it may be opened again, with another rig.
   */
  open(rig: Rig): Promise<AttachedBoard>;
}

/** A board that has been found and has answered. */
export interface AttachedBoard {
  readonly kind: BoardKind;
  /** The board's name for the user, such as `Uno on /dev/ttyACM0` or `Virtual board (no Uno found)`. */
  label(): string;
  readonly rig: Rig;
  /** The connection's clock. It is running: a virtual board's is paced to real time, or advanced by a test. */
  readonly clock: Clock;
  readonly connection: Connection;
  readonly controls: ControlState;
  /** The parts of a `virtual` or `avr` board, for a view to show and move. */
  readonly virtual?: VirtualBoard;
  /** What the user should hear at the start, such as what the stock firmware lacks. */
  readonly notices: readonly string[];
  /**
   * Calls `onChange` with an Uno's port when one appears, and with undefined when it goes. A board has this only if
   * `--board auto` found no Uno and fell back to the virtual board.
   */
  watchForUno?(onChange: (path: string | undefined) => void): Cancel;
  /** Darkens and silences the rig, closes the port and stops the clock. It never rejects. */
  close(): Promise<Closed>;
}
