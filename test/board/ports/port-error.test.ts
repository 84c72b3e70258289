import { expect, test } from 'vitest';
import { explainPortError } from '../../../src/board/ports/port-error.ts';

const [LINUX, MAC] = ['/dev/ttyACM0', '/dev/tty.usbmodem1101'];

test.each([
  [LINUX, `Error: No such file or directory, cannot open ${LINUX}`, 'missing', 'Check the cable'],
  [LINUX, `Error: Permission denied, cannot open ${LINUX}`, 'forbidden', 'dialout'],
  [LINUX, 'Error Resource temporarily unavailable Cannot lock port', 'busy', 'Serial Monitor'],
  [LINUX, `Error: Device or resource busy, cannot open ${LINUX}`, 'busy', 'Serial Monitor'],
  [LINUX, 'Error: Inappropriate ioctl for device setting custom baud rate of 57600', 'failed', 'not a serial port'],
  [LINUX, `Error: Input/output error, cannot open ${LINUX}`, 'failed', 'could not be opened: Input/output error'],
  [MAC, `Error: Resource busy, cannot open ${MAC}`, 'busy', 'Serial Monitor'],
  [MAC, `Error: Device not configured, cannot open ${MAC}`, 'missing', 'Check the cable'],
  ['COM3', 'Opening COM3: Access denied', 'busy', 'Serial Monitor'],
  ['COM3', 'Opening COM3: File not found', 'missing', 'Check the cable'],
  ['COM3', 'Open (SetCommState): Unknown error code 31', 'failed', 'CH340'],
  ['COM3', 'Opening COM3: Unknown error code 121', 'failed', 'no hub'],
  ['COM3', 'Opening COM3: Unknown error code 317', 'failed', 'could not be opened'],
  ['tcp://127.0.0.1:3030', 'connect ECONNREFUSED 127.0.0.1:3030', 'missing', 'pixelrig emulate'],
  ['/tmp/Access denied', 'Error: No such file or directory, cannot open /tmp/Access denied', 'missing', 'not there'],
])('%s: %s', (path, text, failure, advice) => {
  const error = explainPortError(path, new Error(text));
  expect(error.failure).toBe(failure);
  expect(error.reason).toContain(path);
  expect(error.message).toContain(advice);
});
