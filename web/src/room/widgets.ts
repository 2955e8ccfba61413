import { type Child, h } from '../element/dom.js';

/** Strokes on a grid of 24. */
const ICONS = {
  room: 'M9 11a3.5 3.5 0 1 0 0-7 3.5 3.5 0 0 0 0 7M2.5 20c0-8 13-8 13 0M16 4.5c3.5 1 3.5 5 0 6M18.5 14.5q3 1.5 3 5.5',
  chat: 'M4 5h16v11h-9l-4 4v-4H4z',
  sound: 'M4 9.5h3l5-4.5v14l-5-4.5H4zM15.5 9q2 3 0 6M18.5 6.5q4 5.5 0 11',
  muted: 'M4 9.5h3l5-4.5v14l-5-4.5H4zM16 9.5l5 5m0-5l-5 5',
  in: 'M12 6v12M6 12h12',
  out: 'M6 12h12',
  full: 'M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5',
  close: 'M6 6l12 12M18 6L6 18',
  lock: 'M6 11h12v9H6zM8.5 11V8c0-5 7-5 7 0v3',
  more: 'M12 5.5v.5M12 11.75v.5M12 18v.5',
};
export type IconName = keyof typeof ICONS;

export function icon(name: IconName): SVGElement {
  const [svg, path] = ['svg', 'path'].map((tag) => document.createElementNS('http://www.w3.org/2000/svg', tag));
  svg.setAttribute('viewBox', '0 0 24 24');
  svg.ariaHidden = 'true';
  path.setAttribute('d', ICONS[name]);
  svg.append(path);
  return svg;
}

export function button(label: string, onclick: () => void, kind = ''): HTMLButtonElement {
  return h('button', `button ${kind}`, { type: 'button', onclick }, label);
}

export function iconButton(name: IconName, label: string, onclick: () => void): HTMLButtonElement {
  return h('button', 'icon', { type: 'button', ariaLabel: label, title: label, onclick }, icon(name));
}

/** A text input, named by its placeholder. */
export function field(label: string, properties: Partial<HTMLInputElement> = {}): HTMLInputElement {
  return h('input', 'field', { ariaLabel: label, placeholder: label, autocomplete: 'off', ...properties });
}

export function form(className: string, submit: () => void, ...children: Child[]): HTMLFormElement {
  const element = h('form', className, {}, ...children);
  element.onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return element;
}

export function row(...children: Child[]): HTMLElement {
  return h('div', 'row', {}, ...children);
}

/** A label on the left, and its controls on the right. */
export function setting(label: string, ...controls: Child[]): HTMLElement {
  return row(h('span', 'grow', {}, label), ...controls);
}

export function toggle(
  label: string,
  onChange: (on: boolean) => void,
): { element: HTMLElement; input: HTMLInputElement } {
  const input = h('input', 'switch', { type: 'checkbox', onchange: () => onChange(input.checked) });
  return { element: h('label', 'row', {}, h('span', 'grow', {}, label), input), input };
}

/** A button that picks a file. */
export function filePicker(label: string, accept: string, open: (file: File) => void): HTMLElement {
  return button(label, () => {
    const input = h('input', '', { type: 'file', accept });
    input.onchange = () => input.files?.[0] && open(input.files[0]);
    input.click();
  });
}
