import type { Clock } from '../wire/transport.js';

/** A game is too heavy after this many updates in a row over the budget, and this long. */
const HEAVY_UPDATES = 4;
const HEAVY_MILLISECONDS = 100;

/** Tells a game whose steps keep taking too long from one that met a hiccup, or a busy machine. */
export class StepBudget {
  readonly #perStep: number;
  readonly #cpuTime: Clock | undefined;
  #slowUpdates = 0;
  #slowMilliseconds = 0;
  #cpuAtStart: number | undefined;

  constructor(millisecondsPerStep: number, cpuTime: Clock | undefined) {
    this.#perStep = millisecondsPerStep;
    this.#cpuTime = cpuTime;
  }

  /** Reading the CPU time is a system call, so only a game that was slow in its last update pays for it. */
  begin(): void {
    this.#cpuAtStart = this.#slowUpdates > 0 ? this.#cpuTime?.() : undefined;
  }

  /** Counts an update, and returns true each time that the game has been too heavy for long enough. */
  isSpent(elapsed: number, steps: number): boolean {
    const worked = this.#cpuAtStart === undefined ? elapsed : (this.#cpuTime?.() ?? 0) - this.#cpuAtStart;
    const milliseconds = Math.min(elapsed, worked);
    const slow = milliseconds > steps * this.#perStep;
    this.#slowUpdates = slow ? this.#slowUpdates + 1 : 0;
    this.#slowMilliseconds = slow ? this.#slowMilliseconds + milliseconds : 0;
    if (this.#slowUpdates < HEAVY_UPDATES || this.#slowMilliseconds < HEAVY_MILLISECONDS) return false;
    this.#slowUpdates = this.#slowMilliseconds = 0;
    return true;
  }
}
