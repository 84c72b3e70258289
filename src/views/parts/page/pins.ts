// The row of the board's pins. Each shows what the chip puts on it, and lets the user hold it from outside.
import { ADC_MAX } from '../../../core/sample.ts';
import { byId, element, setList } from '../../web/dom.ts';
import type { PinView } from '../parts-view.ts';

type Hold = (pin: number, held: PinView['held']) => void;
type PinFacts = Pick<PinView, 'pin' | 'name' | 'isAnalog'>;

/** A click holds the pin at a level, and a second click lets it go. */
function levelButton({ pin, name }: PinFacts, high: boolean, hold: Hold): HTMLButtonElement {
  const level = high ? 'high' : 'low';
  const button = element('button', level, high ? '1' : '0');
  const label = `Hold ${name} ${level}`;
  Object.assign(button, { type: 'button', ariaLabel: label, title: label });
  button.onclick = () => hold(pin, button.ariaPressed === 'true' ? null : high);
  return button;
}

function voltageSlider({ pin, name }: PinFacts, hold: Hold): HTMLInputElement {
  const slider = element('input', '');
  Object.assign(slider, { type: 'range', min: 0, max: ADC_MAX, value: 0, ariaLabel: `The reading on ${name}` });
  slider.oninput = () => hold(pin, slider.valueAsNumber);
  return slider;
}

function cellOf(facts: PinFacts, hold: Hold): HTMLLIElement {
  const controls = [levelButton(facts, false, hold), levelButton(facts, true, hold)];
  const cell = element(
    'li',
    facts.isAnalog ? 'analog' : '',
    element('b', '', element('span', 'lamp'), facts.name),
    element('span', 'state'),
    element('span', 'holds', ...controls, ...(facts.isAnalog ? [voltageSlider(facts, hold)] : [])),
  );
  cell.dataset.name = facts.name;
  return cell;
}

function update(cell: HTMLElement, { state, light, held }: PinView): void {
  cell.style.setProperty('--light', String(Math.sqrt(light)));
  const words = typeof held === 'number' ? `held at ${held}` : state;
  const stateCell = cell.querySelector('.state');
  if (stateCell && stateCell.textContent !== words) stateCell.textContent = words;
  // A pin that the slider holds lights the nearer level's button, which then lets it go.
  const level = typeof held === 'number' ? held > ADC_MAX / 2 : held;
  for (const button of cell.querySelectorAll('button')) button.ariaPressed = String(level === button.matches('.high'));
  const slider = cell.querySelector('input');
  if (slider && !slider.matches(':active')) slider.valueAsNumber = held === true ? ADC_MAX : Number(held);
}

export function showPins(pins: readonly PinView[], hold: Hold): void {
  // The cells are built once and then updated, so that a slider is not replaced while it is being dragged.
  const facts = pins.map(({ pin, name, isAnalog }) => ({ pin, name, isAnalog }));
  setList('pins', facts, (each) => cellOf(each, hold));
  for (const [index, cell] of byId('pins').querySelectorAll('li').entries()) update(cell, pins[index]);
}
