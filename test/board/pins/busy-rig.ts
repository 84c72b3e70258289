import { attachVirtual } from '../../../src/attach/attach-virtual.ts';
import { advanceUntil, noise, rigOf } from '../link/fixture.ts';

/** A connection on which frames flow without a break, the sensor ranges and a tone sounds. */
export async function busyRig(createBoard, rig = rigOf(16, 16)) {
  const virtual = createBoard({ rig });
  virtual.setDistance(50);
  const attached = await attachVirtual(virtual, rig);
  const { connection } = attached;
  const events = [];
  const nextFrame = noise(rig);
  connection.listen((event) => (event.type === 'shown' ? connection.show(nextFrame(4), 1) : events.push(event)));
  connection.show(nextFrame(4), 1);
  connection.tone(440);
  return {
    virtual,
    connection,
    events,
    board: connection.board,
    close: attached.close,
    pass: (durationMs: number) => virtual.clock.advance(durationMs),
    until: (isDone: () => unknown) => advanceUntil(virtual, isDone),
  };
}

/** Keeps node-pixel from printing a warning, and changes no colour. */
export const NO_GAMMA = 1.000001;
