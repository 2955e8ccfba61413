// Arithmetic with twice a double's bits (Dekker, "A floating-point technique for extending the available precision").

/** The sum of two doubles, of which `high` is the nearest to it. */
export interface Wide {
  readonly high: number;
  readonly low: number;
}

/** 2^27 + 1, which cuts a double into two halves whose products are exact. */
const SPLITTER = 134217729;

export const wide = (high: number, low = 0): Wide => ({ high, low });

export const negate = (a: Wide): Wide => wide(-a.high, -a.low);

export function exactSum(a: number, b: number): Wide {
  const high = a + b;
  const fromB = high - a;
  return wide(high, a - (high - fromB) + (b - fromB));
}

function upperHalf(value: number): number {
  const spread = value * SPLITTER;
  return spread - (spread - value);
}

/** Exact while the product and its error are within the range of doubles. */
export function exactProduct(a: number, b: number): Wide {
  const high = a * b;
  const a1 = upperHalf(a);
  const b1 = upperHalf(b);
  return wide(high, a1 * b1 - high + a1 * (b - b1) + (a - a1) * b1 + (a - a1) * (b - b1));
}

export function add(a: Wide, b: Wide): Wide {
  const { high, low } = exactSum(a.high, b.high);
  return exactSum(high, low + (a.low + b.low));
}

export function multiply(a: Wide, b: Wide): Wide {
  const { high, low } = exactProduct(a.high, b.high);
  return exactSum(high, low + (a.high * b.low + a.low * b.high));
}

export function divide(a: Wide, b: Wide): Wide {
  const first = a.high / b.high;
  const { high, low } = exactProduct(first, b.high);
  return exactSum(first, (a.high - high - low + a.low - first * b.low) / b.high);
}

export function squareRoot(a: Wide): Wide {
  const first = Math.sqrt(a.high);
  if (first === 0) return wide(0);
  const { high, low } = exactProduct(first, first);
  return exactSum(first, (a.high - high - low + a.low) / (2 * first));
}
