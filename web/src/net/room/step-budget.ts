/** A game is too heavy after this many updates in a row over the budget, and this long. A busy machine slows only some. */
const HEAVY_UPDATES = 4;
const HEAVY_MILLISECONDS = 100;

/** Tells a game whose steps keep taking too long from one that met a hiccup. */
export class StepBudget {
  readonly #perStep: number;
  #slowUpdates = 0;
  #slowMilliseconds = 0;

  constructor(millisecondsPerStep: number) {
    this.#perStep = millisecondsPerStep;
  }

  /** Counts an update, and returns true each time that the game has been too heavy for long enough. */
  isSpent(milliseconds: number, steps: number): boolean {
    const slow = milliseconds > steps * this.#perStep;
    this.#slowUpdates = slow ? this.#slowUpdates + 1 : 0;
    this.#slowMilliseconds = slow ? this.#slowMilliseconds + milliseconds : 0;
    if (this.#slowUpdates < HEAVY_UPDATES || this.#slowMilliseconds < HEAVY_MILLISECONDS) return false;
    this.#slowUpdates = this.#slowMilliseconds = 0;
    return true;
  }
}
