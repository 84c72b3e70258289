import { expect, test } from 'vitest';
import { portKey, recognise } from '../../../src/board/ports/usb-ids.ts';

const port = (id, more = {}) => ({ path: 'COM3', vendorId: id.slice(0, 4), productId: id.slice(5), ...more });

test.each([
  ['board', '2341:0043 2341:0001 2341:0243 2341:006A 2341:0062 2A03:0043 2A03:0057'],
  ['bridge', '1A86:7523 1A86:55D4 0403:6001 10C4:EA60 067B:2303'],
  ['other', '2341:0042 2A03:0010 2341:8036 2341:0069 2341:0369 2341:1002 2341:006D'],
])('each %s is recognised, in either letter case', (kind, ids) => {
  for (const id of ids.split(' ')) {
    expect([recognise(port(id))?.kind, recognise(port(id.toLowerCase()))?.kind], id).toEqual([kind, kind]);
  }
});

test('an unknown device, and a port that is not on USB, are never the board', () => {
  expect(recognise(port('046d:c52b'))).toBeUndefined();
  expect(recognise({ path: 'COM1' })).toBeUndefined();
});

test('an answer follows a serial number to another port, and stays with the port where there is none', () => {
  const numbered = { serialNumber: 'A1' };
  expect(portKey(port('0403:6001', numbered))).toBe(portKey(port('0403:6001', { ...numbered, path: 'COM4' })));
  expect(portKey(port('1A86:7523'))).not.toBe(portKey(port('1A86:7523', { path: 'COM4' })));
});

test.each([
  ['2341:0074', 'Nano R4', /DHT sensor library.*ConfigurableFirmata/],
  ['2341:8037', 'Micro', /StandardFirmata/],
  ['2A03:0044', 'Mega ADK', /StandardFirmata/],
])('%s is a %s, whose owner is told which Firmata to upload', (id, name, advice) => {
  const [vendorId, productId] = id.split(':');
  const { otherBoard } = recognise({ path: 'COM3', vendorId, productId });
  expect([otherBoard.name, otherBoard.getFirmata]).toEqual([name, expect.stringMatching(advice)]);
});
