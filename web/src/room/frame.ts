import { fill, h, part } from '../element/dom.js';
import { button } from './widgets.js';

/** A button of a question: its text, what it does, and its look. */
export type Answer = readonly [label: string, act: () => void, kind?: string];

/** What surrounds every screen: the keyboard's focus, messages and questions. */
export class Frame {
  readonly #toast = Object.assign(part('div', 'toast'), { role: 'status', hidden: true });
  readonly #veil = h('div', 'veil', { hidden: true });
  readonly element = h('div', 'frame', { tabIndex: 0, role: 'application', ariaLabel: 'Football room' });
  #toastTimer = 0;

  constructor() {
    this.element.append(this.#veil, this.#toast);
    this.#veil.addEventListener('click', ({ target }) => target === this.#veil && this.dismiss());
    this.#returnFocusAfterClicks();
  }

  get hasFocus(): boolean {
    return this.element.matches(':focus-within');
  }

  focus(): void {
    this.element.focus({ preventScroll: true });
  }

  /** Runs something that may remove or hide the focused control, and keeps the keyboard in the room if it does. */
  keepingFocus(change: () => void): void {
    const focused = this.element.querySelector<HTMLElement>(':focus');
    change();
    if (focused && (!focused.offsetParent || focused.matches(':disabled')) && !this.#holdsOther(focused)) this.focus();
  }

  toast(text: string, kind: 'info' | 'error' = 'info'): void {
    Object.assign(this.#toast, { textContent: text, hidden: false }).dataset.kind = kind;
    clearTimeout(this.#toastTimer);
    const hide = () => this.#toast.toggleAttribute('hidden', true);
    this.#toastTimer = window.setTimeout(hide, kind === 'error' ? 8000 : 3500);
  }

  /** Puts a question over everything. Cancel is always among its answers. */
  ask(title: string, text: string, answers: readonly Answer[]): void {
    const choose = (act: () => void) => () => {
      this.dismiss();
      act();
    };
    const buttons = answers.map(([label, act, kind]) => button(label, choose(act), kind));
    const cancel = button('Cancel', () => this.dismiss());
    const parts = [h('h2', '', {}, title), text && h('p', '', {}, text), h('div', 'answers', {}, ...buttons, cancel)];
    fill(this.#veil, h('div', 'card question', { role: 'alertdialog', ariaLabel: title }, ...parts));
    this.#veil.hidden = false;
    cancel.focus({ preventScroll: true });
  }

  /** Takes the question away, and says whether there was one. */
  dismiss(): boolean {
    if (this.#veil.hidden) return false;
    this.#veil.hidden = true;
    fill(this.#veil);
    this.focus();
    return true;
  }

  #holdsOther(than: Element): boolean {
    return (this.element.querySelector(':focus') ?? than) !== than;
  }

  /** Otherwise the space bar would press the last button clicked, and not kick. Keyboard users keep their place. */
  #returnFocusAfterClicks(): void {
    let byPointer = false;
    const note = ({ type }: Event) => {
      byPointer = type === 'pointerdown';
    };
    const refocus = ({ type }: Event) => {
      const used = type === 'change' ? 'select' : 'button, [type=checkbox], [type=range]';
      if (byPointer && this.#veil.hidden && this.element.querySelector(`:is(${used}):focus`)) this.focus();
    };
    for (const type of ['pointerdown', 'keydown']) this.element.addEventListener(type, note, true);
    for (const type of ['click', 'change']) this.element.addEventListener(type, refocus);
  }
}
