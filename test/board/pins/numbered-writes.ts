import { pino } from 'pino';
import { portOf } from '../../../src/attach/attach-virtual.ts';
import { connect } from '../../../src/board/connection/connect.ts';
import { probe } from '../../../src/parts/accessories/pin-twins.ts';
import { stallingHost } from '../../support/stalling-host.ts';

export const ADDRESS = 0x30;
export const HELD_PIN = 13;

/**
 * A connection whose host can stall, with a pin held high, and an I²C part that keeps the numbers that it is sent.
 * Every number goes to the same register, so no state that the host restores can stand in for a lost write.
 */
export async function numberedWrites(virtual, rig) {
  const bytes: number[] = [];
  const part = virtual.wire((breadboard) => {
    breadboard.joinI2c(ADDRESS, { write: (byte) => bytes.push(byte), read: () => 0 });
    return { bytes: () => breadboard.touch(() => bytes) };
  });
  const { clock } = virtual;
  const { ports, stall } = stallingHost(virtual);
  const log = pino({ enabled: false });
  const connection = await clock.until(portOf(virtual).then((port) => connect(ports, port, { rig, log })));
  const events = [];
  connection.listen((event) => ['sample', 'shown'].includes(event.type) || events.push(event));
  const { board } = connection;
  board.i2cConfig().digitalWrite(HELD_PIN, 1);
  await clock.advance(50);
  const heldPin = virtual.wire(probe(HELD_PIN));
  const sent: number[] = [];
  return {
    virtual,
    clock,
    connection,
    board,
    stall,
    sent,
    write(count = 1) {
      for (let i = 0; i < count; i++) {
        const number = sent.push(sent.length + 1);
        board.i2cWrite(ADDRESS, [0, number >> 8, number & 0xff]);
      }
    },
    arrived: (): number[] => part.bytes().flatMap((byte, i, all) => (i % 3 === 2 ? (all[i - 1] << 8) | byte : [])),
    timesLetGo: (): number => heldPin.history().filter(({ driven }) => !driven).length,
    losses: () => events.flatMap(({ cause }) => cause ?? []),
    notices: () => events.flatMap(({ text }) => text ?? []),
    close: () => clock.until(connection.close(), 600_000),
  };
}
