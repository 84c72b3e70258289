import { isUtf8 } from 'node:buffer';
import { createRequire } from 'node:module';

const NARROW = ['utf-8', 'windows-1252'];
const WIDE = ['utf-16-le', 'utf-16-be', ...NARROW];
const CHUNK_BYTES = 1024 * 1024;
const [LINE_FEED, RETURN] = [0x0a, 0x0d];

/**
 * A serial capture may start with a few stray bytes, so only many control characters make a file binary.
 * A terminal's colours do not count.
 */
export function isBinary(text: string): boolean {
  const head = text.slice(0, 4096);
  const controls = head.match(/[^\P{Cc}\n\t](?!\[[\d;]*m)/gu)?.length ?? 0;
  return controls > Math.max(4, head.length / 20);
}

/** jschardet is loaded only here, since its tables take longer to load than the rest of pixelrig. */
function encodingOf(sample: Buffer, likely: readonly string[]): string {
  const { detect }: typeof import('jschardet') = createRequire(import.meta.url)('jschardet');
  const { encoding } = detect(sample, { detectEncodings: ['utf-16', ...likely] });
  // It gives Python's names, in which `UTF-16` has a byte order mark of either kind.
  if (encoding === 'UTF-16') return sample[0] === 0xfe ? 'utf-16be' : 'utf-16le';
  return encoding?.replace('16-', '16') ?? 'windows-1252';
}

function toUtf8(bytes: Buffer, encoding: string): Buffer {
  const decoder = new TextDecoder(encoding);
  // A chunk at a time takes less memory, and drops the half of a character at which a file was cut off.
  const chunks: Buffer[] = [];
  for (let at = 0; at < bytes.length; at += CHUNK_BYTES) {
    chunks.push(Buffer.from(decoder.decode(bytes.subarray(at, at + CHUNK_BYTES), { stream: true })));
  }
  return Buffer.concat(chunks);
}

/** Ends each line with a line feed, in place. Replacing in the text would take five times the file's size in memory. */
function withLineFeeds(bytes: Buffer): Buffer {
  if (!bytes.includes(RETURN)) return bytes;
  let length = 0;
  for (let i = 0; i < bytes.length; i++) {
    if (bytes[i] !== RETURN) bytes[length++] = bytes[i];
    else if (bytes[i + 1] !== RETURN && bytes[i + 1] !== LINE_FEED) bytes[length++] = LINE_FEED;
  }
  return bytes.subarray(0, length);
}

/**
 * Decodes UTF-8, UTF-16 or Windows-1252. The text has no byte order mark, and `\n` ends each line.
 * `bytes` may be overwritten.
 */
export function decodeText(bytes: Buffer): string {
  // jschardet needs ten bytes to judge by, so a shorter file is repeated.
  const sample = bytes.length < 10 ? Buffer.alloc(10, bytes.length > 0 ? bytes : ' ') : bytes;
  // jschardet would take the stray zeros at the start of a serial capture for UTF-16.
  const likely = isBinary(sample.toString('utf8', 0, 4096)) ? WIDE : NARROW;
  const utf8 = likely === NARROW && isUtf8(bytes) ? bytes : toUtf8(bytes, encodingOf(sample, likely));
  return new TextDecoder().decode(withLineFeeds(utf8));
}
