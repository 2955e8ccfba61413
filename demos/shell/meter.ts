import { el, setText } from './dom.js';

const SAMPLES = 600;
const ENOUGH_MS = 40;
/** The first steps include compiling, and are left out as soon as there are others. */
const WARM_UP = 30;

export function formatDuration(ms: number): string {
  if (ms >= 1) return `${ms.toFixed(ms < 10 ? 2 : 1)} ms`;
  return ms < 0.001 ? '< 1 µs' : `${Math.round(ms * 1000)} µs`;
}

/** The step time and frame rate in a demo's status bar. */
export class Meter {
  readonly #stepTime = el('b', { id: 'step-time' }, '–');
  readonly #frameRate = el('b', {}, '–');
  /** What is timed. */
  readonly unit = el('span', {}, 'a step');
  readonly elements = [
    el('span', { title: 'Mean time in the engine and its event handlers' }, this.#stepTime, ' ', this.unit),
    el('span', {}, this.#frameRate, ' fps'),
  ];
  readonly #samples = new Float64Array(SAMPLES);
  #count = 0;
  #frames = 0;
  #seconds = 0;

  record(ms: number): void {
    this.#samples[this.#count++ % SAMPLES] = ms;
  }

  reset(): void {
    this.#count = 0;
    setText(this.#stepTime, '–');
  }

  frame(seconds: number): void {
    this.#frames++;
    this.#seconds += seconds;
    if (this.#seconds < 0.5) return;
    setText(this.#frameRate, String(Math.round(this.#frames / this.#seconds)));
    if (this.#count > 0) setText(this.#stepTime, formatDuration(this.#mean()));
    this.#frames = this.#seconds = 0;
  }

  /** A page's clock ticks every 100 µs or so, so the shorter the steps, the more of them go into the mean. */
  #mean(): number {
    let total = 0;
    let used = 0;
    const usable = this.#count > 2 * WARM_UP ? this.#count - WARM_UP : this.#count;
    while (used < Math.min(usable, SAMPLES) && (total < ENOUGH_MS || used < 10)) {
      total += this.#samples[(this.#count - ++used) % SAMPLES] ?? 0;
    }
    return total / used;
  }
}
