// A stand with an I²C LCD that shows the score, and a rumble motor on D5 that shakes when a round is lost.
// A game can ask for a shake too, with cue('rumble', 0.5), and a live game can read the dial on A2 as live.inputs.dial.
//
//   pixelrig run examples/score-display.ts --bench
import five from 'johnny-five';
import { openRig } from 'pixelrig/rig';

const rig = await openRig();
const lcd = new five.LCD({ controller: 'PCF8574' });
const motor = new five.Motor({ pin: 5 });
const dial = new five.Sensor({ pin: 'A2' });

function rumble(strength = 1): void {
  motor.start(255 * strength);
  setTimeout(() => motor.stop(), 300);
}

rig.setInput('dial', 0);
dial.on('change', () => rig.setInput('dial', dial.value / 1023));

rig.on('game', ({ type, game, score, outcome, name, value }) => {
  if (type === 'start') lcd.clear().print(game);
  if (type === 'cue' && name === 'rumble') rumble(value);
  if (type === 'end' && outcome === 'lost') rumble();
  lcd.cursor(1, 0).print(`${type === 'end' ? 'Final' : 'Score'} ${score}`.padEnd(16));
});

await rig.stand();
