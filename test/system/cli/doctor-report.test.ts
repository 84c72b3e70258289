import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openPort } from '../../../src/board/ports/port-error.ts';
import { shippedRig } from '../../../src/rig-file/rig-file.ts';
import { redact } from '../../../src/setup/doctor/redact.ts';
import { BugReport, whereToReport } from '../../../src/setup/doctor/report.ts';
import { createModelBoard } from '../../../src/virtual/model/model-board.ts';
import { cli, scratchFolder } from '../../support/cli.ts';
import { scratchStore } from '../../support/set-up.ts';

const facts = {
  folders: [
    ['/srv/people/jürgen k', '<home>'],
    ['D:\\Profiles\\Ann', '<home>'],
    ['/', '<home>'],
  ],
  userName: 'jk',
  serialNumbers: ['85736323838351F0B1C1', '0001', '0'],
};

test.each([
  ['at /srv/people/jürgen k/game.ts:3', 'at <home>/game.ts:3'],
  ['file:///srv/people/j%C3%BCrgen%20k/game.ts', 'file:<home>/game.ts'],
  ['/srv/people/ju\u0308rgen k/game.ts', '<home>/game.ts'],
  ['"d:\\\\profiles\\\\ANN\\\\rig.yaml"', '"<home>\\\\rig.yaml"'],
  ['D:/Profiles/Ann/rig.yaml', '<home>/rig.yaml'],
  ['C:\\Users\\JURGEN~1\\AppData', '<home>\\AppData'],
  ['/mnt/c/Users/Someone Else/rig.yaml', '/mnt/c<home>/rig.yaml'],
  ['/media/jk/stick/rig.yaml', '/media/<user>/stick/rig.yaml'],
  ['board 85736323838351f0b1c1A is gone', 'board <serial>A is gone'],
  ['/dev/serial/by-id/usb-Arduino_0043_7593-if00 is in use', '/dev/serial/by-id/<serial> is in use'],
  ['/dev/cu.usbserial-A50285BI, /dev/tty.usbmodemF412FA', '/dev/cu.usbserial-<serial>, /dev/tty.usbmodem<serial>'],
  ['FTDIBUS\\VID_0403+PID_6001+A50285BIA\\0000', 'FTDIBUS\\VID_0403+PID_6001+<serial>'],
  ['2341:0001 has 0001, and 0 errors in 100015 bytes', '2341:0001 has <serial>, and 0 errors in 100015 bytes'],
])('%s is published as %s', (text, published) => {
  expect(redact(text, facts)).toBe(published);
});

test.each([
  ['https://example.org/bugs', 'https://example.org/bugs'],
  [{ url: 'https://example.org/bugs', email: 'bugs@example.org' }, 'https://example.org/bugs'],
  [{ email: 'bugs@example.org' }, 'bugs@example.org'],
  [{}, 'whoever gave you this copy'],
])('with %j as the bugs of package.json, a report goes to %s', (bugs, address) => {
  expect(whereToReport(bugs)).toContain(`Send it to ${address} `);
});

test('doctor --report writes each section, with the second of the link check, and no home folder', async () => {
  const [user, home] = [scratchFolder(), scratchFolder()];
  writeFileSync(join(home, 'pixelrig.log'), `${JSON.stringify({ err: `at file://${user}/game.ts in ${home}` })}\n`);
  const path = join(user, 'report.txt');
  const args = ['doctor', '--board', 'virtual', '--rig', 'rigs/uno-8x8.yaml', '--report', path, '--json'];
  expect((await cli(args, { home, env: { HOME: user } })).json()).toMatchObject({ ok: true });
  const text = readFileSync(path, 'utf8');
  expect(text).toMatch(/pixelrig \d.*Node \d.*serialport 13.*## System.*## Ports.*width: 8.*ok link: .*link open/s);
  expect(text).toContain('at file:<home>/game.ts in <data folder>');
  const times = [...text.matchAll(/^ +([\d.]+) > .* frame of /gm)].map(([, ms]) => Number(ms));
  expect(times.length).toBeGreaterThan(20);
  expect(times.at(-1) - times[0]).toBeCloseTo(950, -2);
});

test('a serial number or a path that a sketch sends is in the report neither as text nor as hex', async () => {
  const [store, rig, path] = [scratchStore(), shippedRig(), join(scratchFolder(), 'report.txt')];
  store.saveSettings({ ports: { '0403:6001 A50285BI': true } });
  const name = [...Buffer.from('/home/ann/A50285BI.ino')].flatMap((byte) => [byte, 0]);
  const bytes = [...Buffer.from('id A502\n85BI\n'), 0xf0, 0x79, 2, 5, ...name, 0xf7];
  const board = createModelBoard({ rig, firmware: 'blink' });
  board.inject({ type: 'junk-before-version', bytes });
  const report = new BugReport(path);
  (await openPort(board.ports, '/dev/ttyACM0')).stream.resume();
  await board.clock.advance(500);
  const listed = [{ path: '/dev/x-7593E1', vendorId: '2341', productId: '0043', serialNumber: '7593E1' }];
  const [diagnosis, chosen] = [
    { ok: false, board: 'serial', checks: [] },
    { rig, source: 'default' },
  ];
  await report.write({ diagnosis, chosen, ports: { list: async () => listed }, store });
  const text = readFileSync(path, 'utf8');
  expect(text).toContain('/dev/x-<serial>: 2341:0043, Uno, has a serial number');
  expect(text).toMatch(/< 8 bytes of text, not shown\n.*\n.*< firmware "<home>\/<serial>.ino", version 2.5\n/);
  expect(text).not.toMatch(/A502|41 35 30|41 00 35/);
});

test('a report that could not be written is refused before any check', async () => {
  const { status, stdout, stderr } = await cli(['doctor', '--board', 'virtual', '--report', 'no/such/report.txt']);
  expect([status, stdout, stderr]).toEqual([2, '', expect.stringContaining('Cannot write no/such/report.txt')]);
});

test('a rig that does not fit the board exits 2, and still gets its report', async () => {
  const folder = scratchFolder();
  const [rig, path] = [join(folder, 'rig.yaml'), join(folder, 'report.txt')];
  writeFileSync(rig, 'version: 1\nboard: firmata\nbutton:\n  pin: D30\n');
  const { status, stderr } = await cli(['doctor', '--board', 'avr', '--rig', rig, '--report', path]);
  expect([status, stderr]).toEqual([2, expect.stringContaining('The report is in')]);
  expect(readFileSync(path, 'utf8')).toMatch(/^FAIL rig: .*D30/m);
});

test('a port that cannot be used exits 2, and is filed under the port', async () => {
  const path = join(scratchFolder(), 'report.txt');
  const { status } = await cli(['doctor', '--port', ' ', '--report', path]);
  expect([status, readFileSync(path, 'utf8')]).toEqual([2, expect.stringMatching(/^FAIL port: --port is empty/m)]);
});
