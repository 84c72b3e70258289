// A new kind of part must need no change to the virtual boards. Each test here brings its own.
import { describe, expect, test } from 'vitest';
import { createFrame } from '../../src/core/frame.ts';
import { wireSensor } from '../../src/parts/sensor/twin.ts';
import type { Twin } from '../../src/parts/twin.ts';
import { rigFrom, shippedRig } from '../../src/rig-file/rig-file.ts';
import { BOARDS, hex, picture } from './fixture.ts';
import { transferHost } from './transfer-host.ts';

const BARE_RIG = rigFrom({ button: { pin: 2 } });

/** A display that takes a byte as a MAX7219 does: a bit at each rise of the clock, shown when the load pin rises. */
const shiftRegister: Twin = (breadboard) => {
  const [dataPin, clockPin, loadPin] = [12, 13, 10];
  const shown = new Uint8Array(1);
  let [data, shifted] = [0, 0];
  const show = breadboard.addDisplay({
    bytes: () => shown,
    frame: () => createFrame({ width: 8, height: 1 }),
    milliamps: () => 0,
  });
  breadboard.onSignal(dataPin, ({ duty }) => {
    data = duty;
  });
  breadboard.onSignal(clockPin, ({ duty }) => {
    if (duty === 1) shifted = (shifted << 1) | data;
  });
  breadboard.onSignal(loadPin, ({ duty }) => {
    if (duty === 0) return;
    shown[0] = shifted;
    show();
  });
};

describe.each(BOARDS)('on the $kind board', ({ create }) => {
  test('a display is decoded from three pins', async () => {
    const host = await transferHost(create, BARE_RIG, { matrixPin: 0 });
    host.board.wire(shiftRegister);
    const shows: string[] = [];
    host.board.listen(() => shows.push(hex(host.board.ledBytes())));
    const writes = [...'10110001'].map((bit) =>
      bit === '1' ? '91 10 00 91 30 00 91 10 00' : '91 00 00 91 20 00 91 00 00',
    );
    await host.tell(`f4 0a 01 f4 0c 01 f4 0d 01 ${writes.join(' ')} 91 04 00`);
    expect(shows).toEqual(['b1']);
  });

  test('a sensor answers on the pin that triggers it', async () => {
    const pins = { triggerPin: 4, echoPin: 4 };
    const host = await transferHost(create, BARE_RIG, { matrixPin: 0, ...pins });
    host.board.wire((breadboard) =>
      wireSensor({ ...BARE_RIG, sensor: { ...shippedRig().sensor, ...pins } }, breadboard),
    );
    host.board.setDistance(50);
    const echoes = (await host.poll(150)).flatMap((receipt) => receipt.echoes);
    expect(echoes.slice(-2).map(({ echoMicros }) => Math.round(echoMicros / 58))).toEqual([50, 50]);
  });

  test('LEDs of four bytes get all four', async () => {
    const host = await transferHost(create, BARE_RIG, { matrixPin: 5, ledCount: 3, bytesPerLed: 4 });
    const frames: string[] = [];
    host.board.wire((breadboard) => breadboard.onPixels(5, (bytes) => frames.push(hex(bytes))));
    await host.transfer('', { frame: { form: 'whole', bytes: picture(4) } });
    expect(frames).toEqual([hex(picture(4))]);
  });

  test("a named input is read on a Nano's A6", async () => {
    const host = await transferHost(create);
    host.board.wire((breadboard) => breadboard.driveAnalog(20, () => 1023 * (breadboard.player.inputs.dial ?? 0)));
    host.board.setInput('dial', 0.25);
    expect(hex((await host.transfer('c6 01')).analogReports)).toBe('e6 00 02');
  });
});
