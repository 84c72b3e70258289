import { BuzzerSound } from '../../web/buzzer.ts';
import { byId, element, setList, setText } from '../../web/dom.ts';
import { Feed } from '../../web/feed.ts';
import { drawLeds, RIM } from '../../web/leds.ts';
import { wireParts } from '../../web/parts.ts';
import { CELSIUS_RANGE, type EmulatorRequest, type EmulatorView, type LcdSize } from '../emulator-view.ts';
import { showPins } from './pins.ts';

/** The largest that a strip's LEDs are drawn, in rem from one to the next. */
const STRIP_PITCH = 1.8;

const feed = new Feed<EmulatorView, EmulatorRequest>(show);
const buzzer = new BuzzerSound();
const thermometer = byId<HTMLInputElement>('thermometer');
const lcdSize = byId<HTMLSelectElement>('lcd-size');

function showMatrix(leds: EmulatorView['leds']): void {
  const [room, canvas] = [byId('displays'), byId<HTMLCanvasElement>('leds')];
  canvas.hidden = !leds;
  if (!leds) return;
  const [columns, rows] = [leds.width + 2 * RIM, leds.height + 2 * RIM];
  const pitch = Math.min(room.clientWidth / columns, room.clientHeight / rows);
  Object.assign(canvas.style, { width: `${pitch * columns}px`, height: `${pitch * rows}px` });
  drawLeds(canvas, leds);
}

function showStrips(strips: EmulatorView['strips']): void {
  const shapes = strips.map(({ name, leds }) => ({ name, columns: leds.width + 2 * RIM, rows: leds.height + 2 * RIM }));
  setList('strips', shapes, ({ name, columns, rows }) => {
    const canvas = element('canvas', '');
    Object.assign(canvas, { role: 'img', ariaLabel: `The LED strip on ${name}` });
    Object.assign(canvas.style, { width: `${STRIP_PITCH * columns}rem`, aspectRatio: `${columns} / ${rows}` });
    return element('li', '', element('span', 'label', `Strip on ${name}`), canvas);
  });
  for (const [index, canvas] of byId('strips').querySelectorAll('canvas').entries())
    drawLeds(canvas, strips[index].leds);
}

function showServos(servos: EmulatorView['servos']): void {
  byId('no-servos').hidden = servos.length > 0;
  setList('servos', servos, ({ name, degrees }) => {
    const dial = element('span', 'dial');
    dial.style.setProperty('--degrees', `${degrees}deg`);
    return element('li', '', dial, `${name} ${degrees}°`);
  });
}

function showLcd({ size, lines, isBacklit }: EmulatorView['lcd']): void {
  lcdSize.value = size;
  byId('lcd').classList.toggle('backlit', isBacklit);
  byId('lcd').dataset.size = size;
  setText('lcd', lines.map((line) => line || ' ').join('\n'));
}

function show(view: EmulatorView | undefined): void {
  document.body.classList.toggle('offline', !view);
  buzzer.sound(view?.hertz ?? 0);
  if (!view) return;
  setText('title', view.title);
  setText('board-label', view.address);
  setText('state', view.isConnected ? 'Script connected' : 'Waiting for a script');
  byId('state').dataset.mood = view.isConnected ? 'good' : 'warning';
  setText('tone', view.hertz > 0 ? `Buzzer ${view.hertz} Hz` : '');
  setText('celsius', `${view.celsius} °C`);
  if (!thermometer.matches(':active')) thermometer.valueAsNumber = view.celsius;
  byId('stick').hidden = !view.has.stick;
  byId('stick-button').hidden = !view.has.button;
  byId('stick-card').hidden = !view.has.stick && !view.has.button;
  byId('distance-card').hidden = !view.has.hand;
  showPins(view.pins, (pin, held) => feed.send({ type: 'pin', pin, held }));
  showServos(view.servos);
  showLcd(view.lcd);
  showStrips(view.strips);
  showMatrix(view.leds);
}

Object.assign(thermometer, { min: CELSIUS_RANGE.least, max: CELSIUS_RANGE.most });
thermometer.oninput = () => feed.send({ type: 'thermometer', celsius: thermometer.valueAsNumber });
lcdSize.onchange = () => feed.send({ type: 'lcd', size: lcdSize.value as LcdSize });
window.onresize = () => show(feed.picture);
wireParts(feed);
