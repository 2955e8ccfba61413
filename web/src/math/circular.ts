import { overFactorials, polynomial } from './doubles.js';
import { reduce } from './reduce.js';
import { divide, exactProduct, exactSum, type Wide } from './wide.js';

const SINE_TERMS = /* @__PURE__ */ overFactorials(5, 7, 9, 11, 13, 15, 17, 19);
const COSINE_TERMS = /* @__PURE__ */ overFactorials(4, 6, 8, 10, 12, 14, 16, 18);
/** Below this, an angle is its own sine and tangent. */
const TINY = 1e-9;

function sineNearZero({ high: x, low }: Wide): Wide {
  const square = x * x;
  const cube = square * x;
  return exactSum(x, cube * square * polynomial(SINE_TERMS, -square) + low * (1 - square / 2) - cube / 6);
}

function cosineNearZero({ high: x, low }: Wide): Wide {
  const square = exactProduct(x, x);
  const first = exactSum(1, -square.high / 2);
  const later = square.high * square.high * polynomial(COSINE_TERMS, -square.high);
  return exactSum(first.high, first.low - square.low / 2 - x * low + later);
}

function sineOf(quarters: number, rest: Wide): number {
  const size = quarters & 1 ? cosineNearZero(rest).high : sineNearZero(rest).high;
  return quarters & 2 ? -size : size;
}

/** The sine of an angle in radians. */
export function sin(angle: number): number {
  if (!Number.isFinite(angle)) return Number.NaN;
  if (Math.abs(angle) < TINY) return angle;
  const { quarters, rest } = reduce(Math.abs(angle));
  return sineOf(angle < 0 ? quarters + 2 : quarters, rest);
}

/** The cosine of an angle in radians. */
export function cos(angle: number): number {
  if (!Number.isFinite(angle)) return Number.NaN;
  const { quarters, rest } = reduce(Math.abs(angle));
  return sineOf(quarters + 1, rest);
}

/** The tangent of an angle in radians. */
export function tan(angle: number): number {
  if (!Number.isFinite(angle)) return Number.NaN;
  if (Math.abs(angle) < TINY) return angle;
  const { quarters, rest } = reduce(Math.abs(angle));
  const sine = sineNearZero(rest);
  const cosine = cosineNearZero(rest);
  const tangent = quarters & 1 ? -divide(cosine, sine).high : divide(sine, cosine).high;
  return angle < 0 ? -tangent : tangent;
}
