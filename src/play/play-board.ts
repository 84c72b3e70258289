import type { AttachedBoard } from '../attach/attached-board.ts';
import type { Connection } from '../board/connection.ts';
import type { LinkInfo } from '../board/link.ts';
import type { Rig } from '../rig/rig.ts';
import type { VirtualBoard } from '../virtual/virtual-board.ts';

/** As much of an attached board as a game loop and its views use. A shared file gives them one that has no link. */
export interface PlayBoard extends Pick<AttachedBoard, 'kind' | 'label' | 'clock' | 'controls' | 'notices'> {
  readonly rig: Pick<Rig, 'name' | 'matrix' | 'pad' | 'button'>;
  readonly connection: Pick<Connection, 'listen' | 'show' | 'tone' | 'matrix' | 'leds' | 'decode' | 'stats'> & {
    info(): Pick<LinkInfo, 'driver'> | undefined;
  };
  readonly virtual?: Pick<VirtualBoard, 'leds' | 'hertz' | 'setStick' | 'setButton' | 'setDistance'>;
}
