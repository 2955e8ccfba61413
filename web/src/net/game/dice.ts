/** A counter-based generator: its whole state is two numbers, and each draw is a hash of them. */
export class Dice {
  seed = 0;
  draws = 0;

  /** From 0 up to 1, in steps of 2^-32. */
  roll(): number {
    this.draws = (this.draws + 1) >>> 0;
    return avalanche(avalanche(this.draws) + avalanche(this.seed ^ 0x9e3779b9)) / 2 ** 32;
  }
}

/** The finaliser of MurmurHash3. */
function avalanche(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}
