// Types for what the link uses of libraries that ship none.

declare module 'firmata-io' {
  import { EventEmitter } from 'node:events';

  export interface FirmataTransport extends EventEmitter {
    write(bytes: Uint8Array, callback?: () => void): void;
  }

  export interface FirmataPin {
    supportedModes: number[];
    mode?: number;
    value?: number;
    analogChannel?: number;
  }

  type I2cMethod = (address: unknown, ...rest: unknown[]) => unknown;

  class Firmata extends EventEmitter {
    constructor(transport: FirmataTransport);
    readonly transport: FirmataTransport;
    readonly pins: FirmataPin[];
    /** For each analog channel, its pin. */
    readonly analogPins: number[];
    /** The part of a message that has come so far. */
    readonly buffer: number[];
    readonly RESOLUTION: { readonly ADC: number | null };
    readonly reportVersionTimeoutId: NodeJS.Timeout;
    readonly pending: number;
    i2cWrite: I2cMethod;
    i2cWriteReg: I2cMethod;
    i2cRead: I2cMethod;
    i2cReadOnce: I2cMethod;
    i2cStop: I2cMethod;
    sendI2CWriteRequest: I2cMethod;
    sendI2CReadRequest: I2cMethod;
    pinMode(pin: number, mode: number): void;
    digitalWrite(pin: number, value: number): void;
    pwmWrite(pin: number, value: number): void;
    analogWrite(pin: number, value: number): void;
    servoConfig(pin: number | { pin: number }, min?: number, max?: number): void;
    reportAnalogPin(channel: number, on: number): void;
    reportDigitalPin(pin: number, on: number): void;
    pingRead(options: { pin: number }, callback: () => void): void;
  }

  const firmataIo: { readonly Firmata: typeof Firmata };
  export default firmataIo;
}

declare module 'johnny-five/lib/board.js' {
  import type { Board } from 'johnny-five';

  const FiveBoard: {
    new (options: { io: object; repl: false; sigint: false; debug: false }): Board;
    /** Every Board that was ever made. The first is the default for a component that names none. */
    readonly cache: Board[];
    /** Every component's constructor begins by calling this, which gives it its `io`. */
    Component(...options: unknown[]): void;
    readonly Pins: { Error(refused: { pin: unknown; via: string }): void };
  };
  export default FiveBoard;
}

declare module 'node-pixel' {
  import type { Board } from 'johnny-five';

  type Rgb = [red: number, green: number, blue: number];

  export interface Strip {
    pixel(index: number): { color(colour: Rgb): void };
    color(colour: Rgb): void;
    show(): void;
  }

  interface StripOptions {
    firmata: { firmware: Board['io']['firmware']; write(bytes: Uint8Array): void };
    controller: 'FIRMATA';
    gamma: number;
    strips: { pin: number; length: number; color_order: number }[];
  }

  const nodePixel: {
    readonly Strip: new (options: StripOptions) => Strip;
    readonly COLOR_ORDER: { readonly RGB: number };
  };
  export default nodePixel;
}
