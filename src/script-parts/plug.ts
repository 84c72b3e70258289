// Wires a twin so that it can be taken off again, and so that it never displaces a part that is there already.
import type { Cancel } from '../core/time.ts';
import type { ExpanderPins } from '../parts/accessories/expander-twins.ts';
import type { Breadboard, I2cDevice, Twin } from '../parts/twin.ts';
import type { Pin } from '../rig/rig.ts';
import { ActiveFaults } from '../virtual/hardware/active-faults.ts';
import { type Wire, Wires } from '../virtual/hardware/wires.ts';
import type { VirtualBoard } from '../virtual/virtual-board.ts';
import { expanderPinOf } from './plan.ts';

export class Sockets {
  private readonly wires: Wires;
  /** Expanders' pins are kept apart from the board's, since they keep their levels when the board is reset. */
  private readonly expanderWires: Wires;

  constructor(board: VirtualBoard) {
    // The breadboard that a virtual board hands to a twin is its Wires.
    this.wires = board.wire((breadboard) => breadboard as Wires);
    this.expanderWires = new Wires(board.clock, new ActiveFaults(), this.wires.touch);
  }

  touch<T>(action: () => T): T {
    return this.wires.touch(action);
  }

  expanderPins(firstPin: Pin): ExpanderPins {
    return {
      put: (pin, signal) => this.wireOf(firstPin + pin).setSignal(signal, this.wires.nowMs()),
      isHigh: (pin, pulledUp) => this.wireOf(firstPin + pin).isHigh(pulledUp, this.wires.nowMs()),
    };
  }

  /** Gives undefined, and wires nothing, if another part has the twin's address, analog pin or trigger pin. */
  plug<Handle>(twin: Twin<Handle>): { readonly handle: Handle; readonly unplug: Cancel } | undefined {
    const { wires } = this;
    const undoings: Cancel[] = [];
    const { devices } = wires.i2c;
    const joined = new Map<number, I2cDevice>();
    let isPlugged = true;
    let isCrowdedOut = false;
    const listen = <Listener>(listeners: Listener[], listener: Listener): void => {
      listeners.push(listener);
      undoings.push(() => void listeners.splice(listeners.indexOf(listener), 1));
    };
    const take = <Key extends 'level' | 'reading' | 'trigger'>(wire: Wire, key: Key, value: Wire[Key]): void => {
      const before = wire[key];
      isCrowdedOut ||= key !== 'level' && before !== undefined;
      wire[key] = value;
      undoings.push(() => {
        if (wire[key] === value) wire[key] = before;
      });
    };
    const own: Partial<Breadboard> = {
      drive: (pin, level) => {
        const wire = this.wireOf(pin);
        const other = wire.level;
        // Of two parts on one pin, one that drives it high wins, and otherwise the earlier.
        take(wire, 'level', other ? (atMs) => level(atMs) || (other(atMs) ?? level(atMs)) : level);
      },
      driveAnalog: (pin, reading) => take(this.wireOf(pin), 'reading', reading),
      onTrigger: (pin, listener) => take(this.wireOf(pin), 'trigger', listener),
      joinI2c(address, device) {
        // A twin may join again with a new chip, as it does after a loss of power.
        if (devices.get(address) === joined.get(address)) wires.joinI2c(address, device);
        else isCrowdedOut = true;
        joined.set(address, device);
      },
      onSignal: (pin, listener) => {
        const wire = this.wireOf(pin);
        listen(wire.signalListeners, listener);
        if (wire.signal.driven) listener(wire.signal, wires.nowMs());
      },
      onPitch: (pin, listener) => listen(this.wireOf(pin).pitchListeners, listener),
      onPixels: (pin, listener) => listen(this.wireOf(pin).pixelListeners, listener),
      onPowerLoss: (listener) => wires.onPowerLoss(() => isPlugged && listener()),
    };
    const unplug = (): void =>
      this.touch(() => {
        isPlugged = false;
        for (const [address, device] of joined) if (devices.get(address) === device) devices.delete(address);
        for (const undo of undoings.splice(0).reverse()) undo();
      });
    const handle = this.touch(() => twin(Object.assign(Object.create(wires), own)));
    if (!isCrowdedOut) return { handle, unplug };
    unplug();
    return undefined;
  }

  private wireOf(pin: Pin): Wire {
    return (expanderPinOf(pin) ? this.expanderWires : this.wires).of(pin);
  }
}
