import type { Readings } from '../../../core/view-state.ts';
import { inputText } from '../../captions.ts';
import { byId, element, setList } from '../../web/dom.ts';
import type { Feed } from '../../web/feed.ts';

type NamedInput = NonNullable<Readings['inputs']>[number];

function slider(set: (value: number) => void): HTMLElement {
  const control = Object.assign(element('input', ''), { type: 'range', min: '0', max: '1', step: '0.01' });
  control.oninput = () => set(control.valueAsNumber);
  // With the focus, the slider would take the arrow keys from the game.
  control.onpointerup = () => control.blur();
  return control;
}

function holdButton(set: (value: number) => void): HTMLElement {
  const control = Object.assign(element('button', '', 'Hold'), { type: 'button' });
  control.onpointerdown = ({ pointerId }) => {
    control.setPointerCapture(pointerId);
    set(1);
  };
  control.onkeydown = ({ key }) => {
    if (key === ' ' || key === 'Enter') set(1);
  };
  for (const event of ['lostpointercapture', 'keyup']) control.addEventListener(event, () => set(0));
  return control;
}

function row(feed: Feed, { name, kind }: Omit<NamedInput, 'value'>): HTMLElement {
  const control = (kind === 'analog' ? slider : holdButton)((value) => feed.send({ type: 'input', name, value }));
  control.ariaLabel = name;
  return element('li', '', element('span', '', name), control, element('span', 'reading'));
}

/** The rig's named inputs, each with its value and a control that stands in for it. */
export function showInputs(inputs: readonly NamedInput[], feed: Feed): void {
  byId('inputs-card').hidden = inputs.length === 0;
  const listed = inputs.map(({ name, kind }) => ({ name, kind }));
  setList('inputs', listed, (input) => row(feed, input));
  inputs.forEach((input, index) => {
    const [, control, reading] = byId('inputs').children[index].children;
    reading.textContent = inputText(input);
    if (control instanceof HTMLInputElement && !control.matches(':active')) control.value = String(input.value);
  });
}
