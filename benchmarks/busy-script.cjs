// What scripts.bench.ts runs: an LCD that is written five times a second, a sweeping servo, a fading LED and a sensor.
const five = require('johnny-five');

const board = new five.Board();
board.on('ready', () => {
  const lcd = new five.LCD({ controller: 'PCF8574' });
  const sensor = new five.Sensor('A0');
  new five.Servo(9).sweep();
  new five.Led(5).pulse(500);
  board.loop(200, () => lcd.cursor(0, 0).print(`Light ${String(sensor.value).padStart(4)}`));
});
