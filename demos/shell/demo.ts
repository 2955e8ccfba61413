import { Loop, type LoopOptions } from 'carom/loop';
import { cards } from './cards.js';
import { coreBadge, loadCore } from './core.js';
import { el, messageOf } from './dom.js';
import { header } from './header.js';
import { Meter } from './meter.js';
import { Sheet } from './sheet.js';
import { sourceButton } from './source.js';

/** The frame around one demo: a stage with a canvas, a status bar and a side panel, which on a phone is a sheet. */
export class Demo {
  readonly canvas = el('canvas', { tabIndex: 0 });
  /** Lies over the canvas and lets the pointer through: for scores and banners. */
  readonly hud = el('div.hud');
  readonly #toast = el('div.toast', { role: 'status', hidden: true });
  readonly stage = el('div.stage', {}, this.canvas, this.hud, this.#toast);
  /** Append sections to it. */
  readonly panel = el('aside.panel');
  /** The bar under the stage. */
  readonly status = el('footer.status');
  readonly context = this.canvas.getContext('2d', { alpha: false }) as CanvasRenderingContext2D;
  readonly sheet = new Sheet(this.panel, () => this.focus());
  /** What has the keyboard while the game is played. */
  keyboardOwner: HTMLElement = this.canvas;
  readonly #meter = new Meter();
  #toastTimer = 0;

  /** Builds the page of the demo in folder `id`, and loads the engine. `unit` names what `step` times. */
  static async open(id: string, unit = 'a step'): Promise<Demo> {
    const demo = new Demo();
    const card = cards.find((each) => each.id === id);
    if (!card) throw new Error(`demos/${id}/card.json is missing`);
    demo.#meter.unit.textContent = unit;
    demo.canvas.ariaLabel = card.title;
    demo.panel.append(el('section.intro', {}, el('h1', {}, card.title), el('p', {}, card.summary)));
    const { status } = demo;
    const bar = header(id);
    document.body.append(bar, el('main.demo', {}, el('div.screen', {}, demo.stage, status), demo.sheet.element));
    demo.stage.append(demo.sheet.opener);
    demo.sheet.tuck(bar, 'top');
    demo.sheet.tuck(status);
    document.querySelector('nav [aria-current]')?.scrollIntoView({ block: 'nearest', inline: 'center' });
    demo.#returnFocusAfterClicks();
    try {
      await loadCore();
    } catch (error) {
      demo.toast(`The engine did not load: ${messageOf(error)}`, 'error');
      throw error;
    }
    status.append(
      coreBadge(),
      ...demo.#meter.elements,
      sourceButton(id, () => demo.focus()),
    );
    return demo;
  }

  /** Starts a `Loop` whose frame rate shows in the status bar. */
  run(options: LoopOptions): Loop {
    const draw = (loop: Loop, seconds: number) => {
      options.draw?.(loop, seconds);
      this.#meter.frame(seconds);
    };
    return new Loop({ ...options, draw }).start();
  }

  /** Steps a simulation, shows the time that takes in the status bar, and returns it in ms. */
  step(simulation: { step(): unknown }): number {
    const start = performance.now();
    simulation.step();
    const ms = performance.now() - start;
    this.#meter.record(ms);
    return ms;
  }

  /** Forgets the steps timed so far, when the scene is no longer the same. */
  resetTimings(): void {
    this.#meter.reset();
  }

  /** Gives the keyboard back to the game. */
  focus(): void {
    (document.activeElement as HTMLElement | null)?.blur();
    this.keyboardOwner.focus({ preventScroll: true });
  }

  toast(text: string, kind: 'info' | 'error' = 'info'): void {
    this.#toast.textContent = text;
    this.#toast.dataset.kind = kind;
    this.#toast.hidden = false;
    clearTimeout(this.#toastTimer);
    const hide = () => {
      this.#toast.hidden = true;
    };
    this.#toastTimer = window.setTimeout(hide, kind === 'error' ? 12_000 : 4000);
  }

  /** Makes the demo's state `window.demo`, for the browser's console and for tests. */
  expose(state: object): void {
    Object.assign(window, { demo: state });
  }

  /** Otherwise the space bar would press the last button clicked instead of jumping. Keyboard users keep their place. */
  #returnFocusAfterClicks(): void {
    const refocus = () => {
      const used = document.activeElement;
      if (used?.matches('button, [type=checkbox], [type=range], summary') && !used.closest('dialog')) this.focus();
    };
    // A tap focuses its target only after the pointer is up, and a dragged slider sends no click.
    addEventListener('click', ({ detail }) => detail > 0 && setTimeout(refocus));
    addEventListener('pointerup', () => setTimeout(refocus));
  }
}
