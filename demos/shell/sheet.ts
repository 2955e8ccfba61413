import { el } from './dom.js';

/** Where the game fills the screen. `phone.css` has the same query. */
const PHONE = matchMedia('(max-width: 860px), (max-height: 480px)');

/** On a phone, all but the game is in a sheet over it, which a button opens. Elsewhere it changes nothing. */
export class Sheet {
  readonly #top = el('div.sheet-top');
  readonly #bottom = el('div.sheet-bottom');
  readonly element: HTMLElement;
  readonly opener = el('button.menu', { ariaLabel: 'Menu', ariaExpanded: 'false' });
  readonly #onClose: () => void;

  constructor(panel: HTMLElement, onClose: () => void) {
    this.#onClose = onClose;
    const close = el('button.menu.close', { ariaLabel: 'Close the menu', onclick: () => this.close() });
    const body = el('div.sheet-body', {}, panel, this.#bottom);
    this.element = el('div.sheet', {}, el('div', {}, el('div.sheet-head', {}, this.#top, close), body));
    this.element.addEventListener('click', ({ target }) => target === this.element && this.close());
    this.opener.onclick = () => this.open();
    addEventListener('keydown', ({ key }) => key === 'Escape' && this.close());
  }

  open(): void {
    this.element.classList.add('open');
    this.opener.ariaExpanded = 'true';
  }

  close(): void {
    if (!this.element.classList.contains('open')) return;
    this.element.classList.remove('open');
    this.opener.ariaExpanded = 'false';
    this.#onClose();
  }

  /** Moves an element of the page into the sheet while the screen is a phone's, and back when it is not. */
  tuck(element: HTMLElement, place: 'top' | 'bottom' = 'bottom'): void {
    const home = new Comment();
    element.before(home);
    const move = () => {
      if (PHONE.matches) (place === 'top' ? this.#top : this.#bottom).prepend(element);
      else home.after(element);
    };
    PHONE.addEventListener('change', move);
    move();
  }
}
