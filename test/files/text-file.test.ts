import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readTextFile } from '../../src/files/text-file.ts';
import { scratchFolder } from '../support/cli.ts';

const KIND = { what: 'a log', maxBytes: 1024 };
const TEXT = 'echo µs\n580\n';

function read(bytes) {
  const path = join(scratchFolder(), 'log.txt');
  writeFileSync(path, bytes);
  return readTextFile(path, KIND);
}

test.each([
  ['a byte order mark', `\ufeff${TEXT}`],
  ['CRLF', TEXT.replaceAll('\n', '\r\n')],
  ['CR', TEXT.replaceAll('\n', '\r')],
  ['UTF-16', Buffer.from(`\ufeff${TEXT}`, 'utf16le')],
  ['UTF-16 with no mark', Buffer.from(TEXT, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(`\ufeff${TEXT}`, 'utf16le').swap16()],
  ['Windows-1252', Buffer.from(TEXT, 'latin1')],
  ['a cut in mid-character', Buffer.from(`${TEXT}µ`).subarray(0, -1)],
])('a file with %s reads as a clean one', async (_, bytes) => {
  expect(await read(bytes)).toBe(TEXT);
});

test.each([
  ['a tiny UTF-16 file with no mark', Buffer.from('12\n', 'utf16le'), '12\n'],
  ['a tiny UTF-16 file with a mark', Buffer.from('\ufeff1\n', 'utf16le'), '1\n'],
  ['UTF-16 with no mark and only digits', Buffer.from('580\n'.repeat(99), 'utf16le').swap16(), '580\n'.repeat(99)],
  ['a capture with a stray zero', Buffer.from(`\0${TEXT.repeat(4)}`), `\0${TEXT.repeat(4)}`],
  ['a capture with stray zeros', Buffer.from(`\0\0\0${TEXT}`), `\0\0\0${TEXT}`],
  ['a capture with stray high bytes', Buffer.from('\xf8\xe0\n58\n60\n', 'latin1'), 'øà\n58\n60\n'],
  ['one Windows-1252 letter at the very end', Buffer.from('name: café\n', 'latin1'), 'name: café\n'],
])('%s is read whole', async (_, bytes, text) => {
  expect(await read(bytes)).toBe(text);
});

test('a file that is too large, binary, missing or a folder is refused by name', async () => {
  await expect(read('x'.repeat(1025))).rejects.toThrow(/log\.txt is over 1 KB, the limit for a log/);
  await expect(read(Buffer.from(Array.from({ length: 256 }, (_, i) => i)))).rejects.toThrow(/log\.txt is not text/);
  await expect(readTextFile('nowhere.txt', KIND)).rejects.toThrow(/nowhere\.txt: there is no such file/);
  await expect(readTextFile(scratchFolder(), KIND)).rejects.toThrow(/it is a folder/);
});
