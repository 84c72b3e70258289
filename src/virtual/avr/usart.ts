import { usart0Config } from 'avr8js';
import type { SerialLine } from '../hardware/serial-line.ts';
import { CLOCK_HERTZ, type Core, type Interrupt } from './core.ts';

// Registers and bits as the ATmega328P datasheet names them.
const { UCSRA, UCSRB, UCSRC, UBRRL, UBRRH, UDR } = usart0Config;
const [RXC, TXC, UDRE, DOR, U2X, MPCM] = [0x80, 0x40, 0x20, 0x08, 0x02, 0x01];
const [RXCIE, TXCIE, UDRIE, RXEN, TXEN] = [0x80, 0x40, 0x20, 0x10, 0x08];
const EIGHT_BITS = 0x06;
const BITS_A_BYTE = 10;
/** Two in the receive buffer, and one in the shift register. */
const RECEIVER_BYTES = 3;

function interrupt(address: number, flagMask: number, enableMask: number, constant: boolean): Interrupt {
  return { address, flagRegister: UCSRA, flagMask, enableRegister: UCSRB, enableMask, constant };
}

const RECEIVED = interrupt(usart0Config.rxCompleteInterrupt, RXC, RXCIE, true);
const BUFFER_EMPTY = interrupt(usart0Config.dataRegisterEmptyInterrupt, UDRE, UDRIE, true);
const SENT = interrupt(usart0Config.txCompleteInterrupt, TXC, TXCIE, false);

interface UsartWires {
  readonly incoming: SerialLine;
  /** The byte has just left. */
  onSent(byte: number, baudRate: number): void;
  onOverrun(): void;
}

/**
 * The chip's serial port (USART0, at 8N1), in place of avr8js's. That one has no buffer in either direction, and loses
 * the RXC and UDRE flags when a control register is written. So it could model neither the bytes that are lost while
 * interrupts are off, nor a change of baud rate.
 */
export class Usart {
  private received: number[] = [];
  private shifting?: { readonly byte: number; readonly baudRate: number };
  private buffered?: number;

  constructor(
    private readonly core: Core,
    private readonly wires: UsartWires,
  ) {
    const { data, readHooks, writeHooks } = core;
    data[UCSRA] = UDRE;
    data[UCSRC] = EIGHT_BITS;
    readHooks[UDR] = () => this.read();
    writeHooks[UDR] = (byte) => this.write(byte);
    writeHooks[UCSRA] = (value) => {
      data[UCSRA] = (data[UCSRA] & ~(U2X | MPCM)) | (value & (U2X | MPCM));
      core.clearInterruptByFlag(SENT, value);
      return true;
    };
    writeHooks[UCSRB] = (value) => {
      data[UCSRB] = value;
      if (!(value & RXEN)) this.flushReceiver();
      for (const source of [RECEIVED, BUFFER_EMPTY, SENT]) core.updateInterruptEnable(source, value);
      return true;
    };
  }

  /** Schedules the next byte's arrival. Call it whenever the bytes on their way from the host may have changed. */
  watchLine(): void {
    const dueMs = this.wires.incoming.nextMs(this.baudRate());
    if (Number.isFinite(dueMs)) this.core.addClockEvent(this.arrive, this.core.cyclesUntil(dueMs));
    else this.core.clearClockEvent(this.arrive);
  }

  private baudRate(): number {
    const { data } = this.core;
    return CLOCK_HERTZ / ((data[UCSRA] & U2X ? 8 : 16) * (1 + data[UBRRL] + ((data[UBRRH] & 0x0f) << 8)));
  }

  private readonly arrive = (): void => {
    const { incoming } = this.wires;
    const byte = incoming.backlog > 0 ? incoming.take(this.baudRate()) : undefined;
    this.watchLine();
    if (byte === undefined || !(this.core.data[UCSRB] & RXEN)) return;
    if (this.received.length === RECEIVER_BYTES) {
      this.received.pop();
      this.core.data[UCSRA] |= DOR;
      this.wires.onOverrun();
    }
    this.received.push(byte);
    this.core.setInterruptFlag(RECEIVED);
  };

  private read(): number {
    const byte = this.received.shift() ?? 0;
    this.core.data[UCSRA] &= ~DOR;
    if (this.received.length === 0) this.core.clearInterrupt(RECEIVED);
    return byte;
  }

  private flushReceiver(): void {
    this.received = [];
    this.core.clearInterrupt(RECEIVED);
  }

  private write(byte: number): boolean {
    if (!(this.core.data[UCSRB] & TXEN) || this.buffered !== undefined) return true;
    if (this.shifting) {
      this.buffered = byte;
      this.core.clearInterrupt(BUFFER_EMPTY);
    } else this.shift(byte);
    return true;
  }

  private shift(byte: number): void {
    const baudRate = this.baudRate();
    this.shifting = { byte, baudRate };
    this.core.addClockEvent(this.finishShift, Math.round((BITS_A_BYTE * CLOCK_HERTZ) / baudRate));
  }

  private readonly finishShift = (): void => {
    const { shifting, buffered } = this;
    // A byte that was being sent when the baud rate changed is lost.
    if (shifting?.baudRate === this.baudRate()) this.wires.onSent(shifting.byte, shifting.baudRate);
    this.shifting = this.buffered = undefined;
    if (buffered !== undefined) this.shift(buffered);
    this.core.setInterruptFlag(buffered === undefined ? SENT : BUFFER_EMPTY);
  };
}
