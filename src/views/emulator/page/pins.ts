// The list of the board's pins. Each row shows what the chip puts on its pin,
// and lets the user hold the pin from outside.
import { ADC_MAX } from '../../../core/sample.ts';
import { byId, element, setList } from '../../web/dom.ts';
import type { PinView } from '../emulator-view.ts';

type Hold = (pin: number, held: PinView['held']) => void;
type PinFacts = Pick<PinView, 'pin' | 'name' | 'part' | 'isAnalog'>;

/** A click holds the pin at a level, and a second click lets it go. */
function levelButton({ pin, name }: PinFacts, high: boolean, hold: Hold): HTMLButtonElement {
  const level = high ? 'high' : 'low';
  const button = element('button', level, level);
  Object.assign(button, { type: 'button', ariaLabel: `Hold ${name} ${level}` });
  button.onclick = () => hold(pin, button.ariaPressed === 'true' ? null : high);
  return button;
}

function voltageSlider({ pin, name }: PinFacts, hold: Hold): HTMLInputElement {
  const slider = element('input', '');
  Object.assign(slider, { type: 'range', min: 0, max: ADC_MAX, value: 0, ariaLabel: `The reading on ${name}` });
  slider.oninput = () => hold(pin, slider.valueAsNumber);
  return slider;
}

function rowOf(facts: PinFacts, hold: Hold): HTMLLIElement {
  const controls = facts.part
    ? [facts.part]
    : [
        ...(facts.isAnalog ? [voltageSlider(facts, hold)] : []),
        levelButton(facts, false, hold),
        levelButton(facts, true, hold),
      ];
  const cells = [element('b', '', facts.name), element('span', 'lamp'), element('span', 'state')];
  const row = element('li', '', ...cells, element('span', 'controls', ...controls));
  row.dataset.name = facts.name;
  return row;
}

function update(row: HTMLElement, { state, light, held }: PinView): void {
  row.style.setProperty('--light', String(Math.sqrt(light)));
  const words = typeof held === 'number' ? `${state}, ${held}` : state;
  const stateCell = row.querySelector('.state');
  if (stateCell && stateCell.textContent !== words) stateCell.textContent = words;
  for (const button of row.querySelectorAll('button')) button.ariaPressed = String(held === button.matches('.high'));
  const slider = row.querySelector('input');
  if (slider && !slider.matches(':active')) slider.valueAsNumber = held === true ? ADC_MAX : Number(held);
}

export function showPins(pins: readonly PinView[], hold: Hold): void {
  // The rows are built once and then updated, so that a slider is not replaced while it is being dragged.
  const facts = pins.map(({ pin, name, part, isAnalog }) => ({ pin, name, part, isAnalog }));
  setList('pins', facts, (each) => rowOf(each, hold));
  for (const [index, row] of byId('pins').querySelectorAll('li').entries()) update(row, pins[index]);
}
