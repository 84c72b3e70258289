// The two ways in which the benchmark pings a simulated sensor while 16×16 frames flow at 60 a second.
import { attachVirtual } from '../../src/attach/attach-virtual.ts';
import { createFrame } from '../../src/core/frame.ts';
import type { Sample } from '../../src/core/sample.ts';
import { type Cancel, TICK_MS } from '../../src/core/time.ts';
import type { PartFault } from '../../src/parts/faults.ts';
import { sensorDriver } from '../../src/parts/sensor/driver.ts';
import type { Twin } from '../../src/parts/twin.ts';
import { showMs } from '../../src/protocol/timing.ts';
import { UNO } from '../../src/rig/profiles/uno.ts';
import { shippedRig } from '../../src/rig-file/rig-file.ts';
import { createAvrBoard } from '../../src/virtual/avr/avr-board.ts';
import { ActiveFaults } from '../../src/virtual/hardware/active-faults.ts';
import type { Surroundings } from '../../src/virtual/hardware/program.ts';
import { Wires } from '../../src/virtual/hardware/wires.ts';
import { Capabilities } from '../../src/virtual/model/capabilities.ts';
import { ModelledChip } from '../../src/virtual/model/modelled-chip.ts';
import { PinTable } from '../../src/virtual/model/pin-table.ts';
import { Ranger } from '../../src/virtual/model/ranger.ts';
import { SimulatedClock } from '../../src/virtual/simulated-clock.ts';

const SENSOR = { triggerPin: 7, echoPin: 8 };
export const RIG = { ...shippedRig('uno-16x16'), sensor: SENSOR };

export interface Pinger {
  nowMs(): number;
  inject(fault: PartFault): Cancel;
  runUntil(endMs: number): Promise<void>;
  close(): Promise<void>;
}

/** Starts pinging `sensor`, which is wired to the pins that RIG names. */
export type SetUp = (sensor: Twin, onSample: (sample: Sample) => void) => Promise<Pinger>;

/** uno.hex on the emulated chip, and the whole link. */
export const emulatedRig: SetUp = async (sensor, onSample) => {
  const board = createAvrBoard({ rig: { ...RIG, sensor: undefined } });
  const { clock } = board;
  board.wire(sensor);
  const { connection, close } = await attachVirtual(board, RIG);
  connection.listen((event) => event.type === 'sample' && onSample(event.sample));
  const frames = [0, 1].map((lit) => {
    const frame = createFrame(RIG.matrix);
    frame.pixels[lit] = 0xffffff;
    return frame;
  });
  let ticks = 0;
  return {
    nowMs: () => clock.now(),
    inject: (fault) => board.inject(fault),
    async runUntil(endMs) {
      while (clock.now() < endMs) {
        connection.show(frames[ticks++ % 2], 1);
        await clock.advance(TICK_MS);
      }
    },
    close,
  };
};

/**
 * The fast model's ranger with no link, which runs an hour in under a second. A show holds it up in each tick, and its
 * readings are taken after the show. `pace` is the interval between pings, or quick ranging.
 */
export function modelledRanger(pace: number | 'quick'): SetUp {
  return async (sensor, onSample) => {
    const faults = new ActiveFaults();
    const wires = new Wires(new SimulatedClock(), faults, (action) => action());
    sensor(wires);
    // The ranger uses only the chip's wires, so the rest of its surroundings is left out.
    const chip = new ModelledChip({ wires } as Surroundings, 0);
    const ranger = new Ranger(chip, new PinTable(chip, new Capabilities('pixelrig', UNO)));
    ranger.start(SENSOR.triggerPin, SENSOR.echoPin, pace);
    let lastPingMs = 0;

    function tick(): void {
      const endMs = chip.nowMs + TICK_MS;
      chip.nowMs = endMs - showMs(RIG.matrix.ledCount);
      ranger.catchUp();
      chip.nowMs = ranger.heldUntilMs = endMs;
      ranger.catchUp();
      const { count, sentCount, echoes } = ranger;
      ranger.sentCount = count;
      for (const { echoMicros, atMs } of echoes.slice(Math.max(0, echoes.length - (count - sentCount)))) {
        // The board's stamps wrap at 16 bits, which the link undoes in the same way.
        lastPingMs += (atMs - lastPingMs) & 0xffff;
        const sample = sensorDriver.sampleOfEcho?.(echoMicros, lastPingMs);
        if (sample) onSample(sample);
      }
    }

    return {
      nowMs: () => chip.nowMs,
      inject(fault) {
        faults.add(fault);
        return () => faults.remove(fault);
      },
      async runUntil(endMs) {
        while (chip.nowMs < endMs) tick();
      },
      async close() {},
    };
  };
}
