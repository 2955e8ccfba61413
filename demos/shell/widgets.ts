import { type Child, el } from './dom.js';

export function section(title: string, ...children: Child[]): HTMLElement {
  return el('section', {}, el('h2', {}, title), ...children);
}

/** Lays its children side by side, wrapping. */
export function row(...children: Child[]): HTMLElement {
  return el('div.row', {}, ...children);
}

export function note(...children: Child[]): HTMLElement {
  return el('p.note', {}, ...children);
}

export function button(label: string, onClick: () => void): HTMLButtonElement {
  return el('button.button', { type: 'button', onclick: onClick }, label);
}

export function toggle(label: string, checked: boolean, onChange: (checked: boolean) => void): HTMLElement {
  const input = el('input', { type: 'checkbox', checked, onchange: () => onChange(input.checked) });
  return el('label.toggle', {}, label, input);
}

export interface Choice<Value> extends HTMLElement {
  /** Marks a value, or none, as chosen without calling back. */
  select(value: Value | null): void;
}

/** A row of buttons of which one is chosen. */
export function choice<Value>(
  label: string,
  options: readonly (readonly [Value, string])[],
  initial: NoInfer<Value>,
  onChange: (value: Value) => void,
): Choice<Value> {
  const buttons = options.map(([value, text]) => {
    const onclick = ({ currentTarget }: Event) => {
      if ((currentTarget as Element).ariaPressed === 'true') return;
      select(value);
      onChange(value);
    };
    return el('button', { type: 'button', onclick }, text);
  });
  function select(value: Value | null): void {
    for (const [index, each] of buttons.entries()) each.ariaPressed = String(options[index]?.[0] === value);
  }
  select(initial);
  return Object.assign(el('div.choice', { role: 'group', ariaLabel: label }, ...buttons), { select });
}

export interface SliderOptions {
  min: number;
  max: number;
  step?: number;
  value: number;
  format?: (value: number) => string;
}

export function slider(label: string, options: SliderOptions, onInput: (value: number) => void): HTMLElement {
  const { min, max, step = 1, value, format = String } = options;
  const output = el('output', {}, format(value));
  const input = el('input', { type: 'range', ariaLabel: label, min: `${min}`, max: `${max}`, step: `${step}` });
  input.valueAsNumber = value;
  input.oninput = () => {
    output.value = format(input.valueAsNumber);
    onInput(input.valueAsNumber);
  };
  return el('label.slider', {}, label, output, input);
}

/** The table of keys, such as `[['← →', 'Walk']]`. Keys are parted by spaces. Touch screens do not show it. */
export function keyHelp(rows: readonly (readonly [keys: string, meaning: string])[]): HTMLElement {
  const cells = rows.flatMap(([keys, meaning]) => [
    el('dt', {}, ...keys.split(' ').map((key) => el('kbd', {}, key))),
    el('dd', {}, meaning),
  ]);
  return el('dl.keys', {}, ...cells);
}
