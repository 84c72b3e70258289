const GROUPED = /^-?[1-9]\d{0,2}(?:([,_ '’])\d{3})(?:\1\d{3})*$/;

/**
 * A number as a person types it, or NaN. A comma is a decimal mark, as in `2,5`, unless it can only be grouping
 * thousands. That is so in `1,000` and `1,200,000`, and also in `1,500` where a `whole` number is wanted.
 */
export function readNumber(text: string, whole: boolean): number {
  const typed = text.trim();
  const couldBeFraction = !whole && /^-?\d+,(?!000)\d{3}$/.test(typed);
  if (GROUPED.test(typed) && !couldBeFraction) return Number(typed.replace(/[^\d-]/g, ''));
  return typed === '' ? Number.NaN : Number(typed.replace(',', '.'));
}

/** Such as `1E 95 0F`. */
export function hexOf(bytes: ArrayLike<number>): string {
  return Array.from(bytes, (byte) => byte.toString(16).toUpperCase().padStart(2, '0')).join(' ');
}

export function hexByte(byte: number): string {
  return `0x${hexOf([byte])}`;
}
