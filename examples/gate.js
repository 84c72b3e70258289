// A car park's gate, as an ordinary johnny-five program. A car that comes near opens it, and so does the button.
// Try `pixelrig run gate.js --bench`, or `pixelrig run gate.js --distance car.csv`.
import five from 'johnny-five';

const NEAR_CM = 30;
const OPEN_MS = 3000;

const board = new five.Board();

board.on('ready', () => {
  const barrier = new five.Servo({ pin: 9, startAt: 0 });
  const lamp = new five.Led(5);
  const lcd = new five.LCD({ controller: 'PCF8574' });
  const button = new five.Button(2);
  const sensor = new five.Proximity({ controller: 'HCSR04', pin: 7, freq: 100 });
  let cars = 0;
  let isOpen = false;

  function open() {
    if (isOpen) return;
    isOpen = true;
    barrier.to(90, 500);
    lamp.fadeIn(500);
    lcd.clear().print(`Car ${++cars}`);
    console.log('opened');
    board.wait(OPEN_MS, () => {
      isOpen = false;
      barrier.to(0, 500);
      lamp.fadeOut(500);
      console.log('closed');
    });
  }

  lcd.print('Welcome');
  button.on('press', open);
  // With no echo, johnny-five reports 0 cm.
  sensor.on('data', ({ cm }) => cm > 0 && cm < NEAR_CM && open());
});
