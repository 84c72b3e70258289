// The controller of a character LCD. Its instructions and their times are from the HD44780U datasheet.
const LINE_LENGTH = 40;
const SECOND_LINE_ADDRESS = 0x40;
const SPACE = 0x20;
const GLYPH_BYTES = 64;
/** The four data pins that are left unwired have pull-ups, so they read as ones until the controller takes nibbles. */
const UNWIRED_BITS = 0x0f;
const INSTRUCTION_MS = 0.037;
/** Clearing the display and returning home take this long. */
const SLOW_INSTRUCTION_MS = 1.52;

/** Where the usual character ROM, A00, differs from ASCII, and the signs above ASCII that scripts use most. */
const SIGNS: Partial<Record<number, string>> = { 92: '¥', 126: '→', 127: '←', 223: '°', 255: '█' };
/** Stands for a script's own characters, and for the rest of the ROM. */
const OTHER_SIGN = '▒';

export function signOf(code: number): string {
  return SIGNS[code] ?? (code >= SPACE && code < 0x80 ? String.fromCharCode(code) : OTHER_SIGN);
}

function wrap(value: number, length: number): number {
  return (value + length) % length;
}

export class Hd44780 {
  /** The patterns of the custom characters (CGRAM): eight rows for each of eight. */
  readonly glyphs = new Uint8Array(GLYPH_BYTES);
  /** The display memory (DDRAM): both lines, one after the other. */
  private readonly text = new Uint8Array(2 * LINE_LENGTH).fill(SPACE);
  private cursor = 0;
  private step = 1;
  private shift = 0;
  private shiftsOnWrite = false;
  private isOn = false;
  private hasTwoLines = false;
  private takesNibbles = false;
  /** While this is set, data goes to this place in `glyphs`, and not to the text. */
  private glyphCursor?: number;
  private highNibble?: number;
  private busyUntilMs = 0;

  /** `onShift` is called after each character that has shifted the display as it was written. */
  constructor(private readonly onShift?: () => void) {}

  /** Takes four bits from the bus. Bits that arrive while an instruction is still running are lost. */
  strobe(nibble: number, isData: boolean, atMs: number): void {
    if (atMs < this.busyUntilMs) return;
    if (this.takesNibbles && this.highNibble === undefined) {
      this.highNibble = nibble;
      return;
    }
    const byte = this.highNibble === undefined ? (nibble << 4) | UNWIRED_BITS : (this.highNibble << 4) | nibble;
    this.highNibble = undefined;
    this.take(byte, isData, atMs);
  }

  /** Takes a whole byte, unless an instruction is still running. */
  take(byte: number, isData: boolean, atMs: number): void {
    if (atMs < this.busyUntilMs) return;
    this.busyUntilMs = atMs + (!isData && byte > 0 && byte < 0x04 ? SLOW_INSTRUCTION_MS : INSTRUCTION_MS);
    if (isData) this.print(byte);
    else this.execute(byte);
  }

  /** A row's character codes. On a display of four rows, the third continues the first and the fourth the second. */
  row(index: number, columns: number): number[] {
    if (!this.isOn || (index % 2 === 1 && !this.hasTwoLines)) return Array(columns).fill(SPACE);
    const first = Math.floor(index / 2) * columns + this.shift;
    const codeAt = (column: number): number => this.text[(index % 2) * LINE_LENGTH + ((first + column) % LINE_LENGTH)];
    return Array.from({ length: columns }, (_, column) => codeAt(column));
  }

  private print(code: number): void {
    if (this.glyphCursor !== undefined) {
      this.glyphs[this.glyphCursor] = code;
      this.glyphCursor = wrap(this.glyphCursor + this.step, GLYPH_BYTES);
      return;
    }
    this.text[this.cursor] = code;
    this.cursor = wrap(this.cursor + this.step, this.text.length);
    if (!this.shiftsOnWrite) return;
    this.shift = wrap(this.shift + this.step, LINE_LENGTH);
    if (code !== SPACE) this.onShift?.();
  }

  /** The highest bit that is set names the instruction, and those below it are its arguments. */
  private execute(byte: number): void {
    if (byte & 0x80) this.moveTo(byte & 0x7f);
    else if (byte & 0x40) this.glyphCursor = byte & 0x3f;
    else if (byte & 0x20) [this.takesNibbles, this.hasTwoLines] = [!(byte & 0x10), (byte & 0x08) !== 0];
    else if (byte & 0x10) this.nudge(byte & 0x04 ? 1 : -1, (byte & 0x08) !== 0);
    else if (byte & 0x08) this.isOn = (byte & 0x04) !== 0;
    else if (byte & 0x04) [this.step, this.shiftsOnWrite] = [byte & 0x02 ? 1 : -1, (byte & 0x01) !== 0];
    else if (byte > 0) this.returnHome(byte === 0x01);
  }

  private moveTo(address: number): void {
    const isOnSecondLine = this.hasTwoLines && address >= SECOND_LINE_ADDRESS;
    this.cursor = (isOnSecondLine ? address - SECOND_LINE_ADDRESS + LINE_LENGTH : address) % this.text.length;
    this.glyphCursor = undefined;
  }

  private nudge(rightwards: number, movesDisplay: boolean): void {
    if (movesDisplay) this.shift = wrap(this.shift - rightwards, LINE_LENGTH);
    else this.cursor = wrap(this.cursor + rightwards, this.text.length);
  }

  private returnHome(clears: boolean): void {
    this.moveTo(0);
    this.shift = 0;
    if (!clears) return;
    this.text.fill(SPACE);
    this.step = 1;
  }
}
