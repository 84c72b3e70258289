import { createFrame } from '../core/frame.ts';
import type { Cancel } from '../core/time.ts';
import { fitRig } from '../parts/fit.ts';
import { partsIn } from '../parts/kinds.ts';
import type { PlayerActions } from '../parts/twin.ts';
import type { Fault } from './faults.ts';
import { ActiveFaults } from './hardware/active-faults.ts';
import { Cable } from './hardware/cable.ts';
import { Chip } from './hardware/chip.ts';
import { Computer } from './hardware/computer.ts';
import { Flash } from './hardware/flash.ts';
import { modelOf } from './hardware/models.ts';
import type { Boot } from './hardware/program.ts';
import { UsbSocket } from './hardware/usb-socket.ts';
import { Wires } from './hardware/wires.ts';
import { startSketch } from './model/sketches.ts';
import { SimulatedClock } from './simulated-clock.ts';
import type { VirtualBoard, VirtualBoardOptions } from './virtual-board.ts';

/** What differs between the fast model and the emulated chip. */
interface ChipBackend {
  readonly kind: VirtualBoard['kind'];
  readonly boot: Boot;
  firstImage(): Uint8Array;
}

function copyOf(bytes: Uint8Array, into: Uint8Array = new Uint8Array(bytes.length)): Uint8Array {
  into.set(bytes);
  return into;
}

/** Puts a chip on a board, wires up the rig and plugs it into a computer. */
export function assembleBoard(
  options: VirtualBoardOptions,
  { kind, boot, firstImage }: ChipBackend,
): { readonly board: VirtualBoard; overlappedBytes(): number } {
  const { clock = new SimulatedClock() } = options;
  const profile = modelOf(options);
  const { pins, i2c, adcMax } = profile;
  const rig = profile.sketch ? fitRig(options.rig, { pins, i2c, adcMax }) : options.rig;
  const faults = new ActiveFaults();
  const wires: Wires = new Wires(clock, faults, (action) => chip.touch(action));
  const cable = new Cable(clock, faults);
  const flash = new Flash(firstImage, faults);
  const send = cable.toHost.bind(cable);
  const bootUnlessClone: Boot = (surroundings, atMs, cause) =>
    cause !== 'external' && faults.find('silent-clone')
      ? startSketch('blink', surroundings, atMs)
      : boot(surroundings, atMs, cause);
  const chip = new Chip(clock, bootUnlessClone, {
    profile,
    wires,
    flash,
    faults,
    incoming: cable.incoming,
    send,
  });
  const socket = new UsbSocket(clock, faults, cable, chip);
  for (const { kind } of partsIn(rig)) kind.twin(rig, wires);

  function start(fault: Fault): void {
    if (fault.type === 'unplug' && (fault.when ?? 'now') === 'now') socket.unplug(fault);
    else if (fault.type !== 'reset') faults.add(fault);
    else if (socket.path !== undefined) chip.reset();
    wires.announceFaults();
  }

  function mend(fault: Fault): void {
    faults.remove(fault);
    if (fault.type === 'unplug') socket.plugBackIn(fault);
    wires.announceFaults();
  }

  function inject(given: Fault): Cancel {
    // A copy, so that one object can be injected again and again.
    const fault = { ...given };
    chip.touch(() => start(fault));
    return () => chip.touch(() => mend(fault));
  }

  const player: { -readonly [Part in keyof PlayerActions]: PlayerActions[Part] } = wires.player;

  function move<Part extends keyof PlayerActions>(part: Part, to: (typeof player)[Part]): void {
    chip.touch(() => {
      player[part] = to;
    });
  }

  const board: VirtualBoard = {
    kind,
    rig,
    clock,
    ports: new Computer(clock, faults, socket, profile),
    setStick: (x, y) => move('stick', { x, y }),
    setButton: (pressed) => move('pressed', pressed),
    setDistance: (distanceCm) => move('distanceCm', distanceCm),
    setInput: (name, value) => move('inputs', { ...wires.player.inputs, [name]: value }),
    setPin: (pin, forced) => void chip.touch(() => Object.assign(wires.of(pin), { forced })),
    ledBytes: (into) => chip.touch(() => copyOf(wires.display?.bytes() ?? new Uint8Array(0), into)),
    leds: () => chip.touch(() => wires.display?.frame() ?? createFrame(rig.matrix)),
    hertz: () => chip.touch(() => wires.hertz),
    heating: () => chip.touch(() => wires.isHeating()),
    pin: (pin) => chip.touch(() => wires.of(pin).signal),
    wire: (twin) => chip.touch(() => twin(wires)),
    inject,
    listen: (listener) => wires.listen(listener),
  };
  return { board, overlappedBytes: () => chip.touch(() => cable.overlappedBytes) };
}
