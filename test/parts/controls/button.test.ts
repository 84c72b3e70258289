import { describe, expect, it } from 'vitest';
import { wiringPicture } from '../../../src/rig-file/picture/picture.ts';
import { rigFrom } from '../../../src/rig-file/rig-file.ts';
import { BOARDS, checked, listenTo, roughBoard } from './fixture.ts';

describe.each([false, true])('a button whose activeHigh is %s', (activeHigh) => {
  it.each(Object.keys(BOARDS))('gives one press and one release however it bounces, on %s', async (name) => {
    const board = roughBoard({ button: { activeHigh } }, BOARDS[name]);
    const samples = await listenTo(board);
    await board.clock.advance(100);
    // The times drift against the link's polls, so that some poll falls in the middle of a bounce.
    for (let change = 0; change < 12; change++) {
      board.setButton(change % 2 === 0);
      await board.clock.advance(73);
    }
    expect(samples.map(({ pressed }) => Number(pressed)).join('')).toBe('0101010101010');
  });
});

it("an active-high button is read with the chip's pull-up off, and is pressed while its pin is high", async () => {
  const board = BOARDS['the emulated chip'](rigFrom({ button: { pin: 'D4', activeHigh: true } }));
  board.wire((breadboard) => breadboard.drive(4, () => undefined));
  const samples = await listenTo(board);
  await board.clock.advance(100);
  board.setPin(4, true);
  await board.clock.advance(50);
  expect(samples.map(({ pressed }) => pressed)).toEqual([false, true]);
});

it('an active-high button is drawn by itself, and not as the switch under the stick', async () => {
  const picture = await wiringPicture(rigFrom({ joystick: {}, button: { activeHigh: true } }));
  expect(picture).toContain('Joystick: VRy to A1, VRx to A0, +5V to 5V, GND to GND. Button: OUT to D2, VCC to 5V');
});

it.each([
  [true, true, true, /released, and as pressed/],
  [false, true, false, /put "activeHigh: true" in/],
  [true, false, false, /take "activeHigh" out/],
])('doctor, with activeHigh %s in the file and %s in fact', async (written, real, ok, words) => {
  const result = await checked(
    'button',
    { button: { activeHigh: written } },
    { truth: { button: { activeHigh: real } } },
  );
  expect(result).toMatchObject({ ok, said: expect.stringMatching(words) });
});
