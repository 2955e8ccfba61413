import { exponentOf, isNegative, overFactorials, polynomial, scale } from './doubles.js';
import { add, divide, exactProduct, exactSum, multiply, squareRoot, type Wide, wide } from './wide.js';

const LN2: Wide = { high: Math.LN2, low: 2.3190468138462996e-17 };
const THIRD: Wide = { high: 1 / 3, low: 1.850371707708594e-17 };
const FIFTH: Wide = { high: 1 / 5, low: -1.1102230246251566e-17 };
const LOG_TERMS = [1 / 7, 1 / 9, 1 / 11, 1 / 13, 1 / 15, 1 / 17, 1 / 19, 1 / 21, 1 / 23, 1 / 25, 1 / 27];
const EXP_TERMS = /* @__PURE__ */ overFactorials(3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
/** Beyond this, either way, an exponential is 0 or infinite. */
const LARGEST_EXPONENT = 750;

/** For a finite number above 0. Good to about 68 bits, because `pow` multiplies the error by up to 750. */
function wideLog(value: number): Wide {
  let twos = exponentOf(value);
  if (scale(value, -twos) > Math.SQRT2) twos++;
  const nearOne = scale(value, -twos);
  // log((1 + s) / (1 - s)) = 2 (s + s³/3 + s⁵/5 + …)
  const s = divide(wide(nearOne - 1), exactSum(nearOne, 1));
  const square = multiply(s, s);
  const fromFifth = add(FIFTH, wide(square.high * polynomial(LOG_TERMS, square.high)));
  const fromThird = add(THIRD, multiply(square, fromFifth));
  const half = add(s, multiply(s, multiply(square, fromThird)));
  return add(multiply(wide(twos), LN2), wide(2 * half.high, 2 * half.low));
}

function wideExp(exponent: Wide): number {
  const twos = Math.floor(exponent.high * Math.LOG2E + 0.5);
  const rest = add(exponent, multiply(wide(-twos), LN2));
  const square = multiply(rest, rest);
  const fromSquare = wide(square.high / 2, square.low / 2 + square.high * rest.high * polynomial(EXP_TERMS, rest.high));
  return scale(add(wide(1), add(rest, fromSquare)).high, twos);
}

/** The natural logarithm. */
export function log(value: number): number {
  if (value === 0) return -Infinity;
  if (value === Infinity) return value;
  return value > 0 ? wideLog(value).high : Number.NaN;
}

/** e to this power. */
export function exp(exponent: number): number {
  if (Math.abs(exponent) <= LARGEST_EXPONENT) return wideExp(wide(exponent));
  return exponent < 0 ? 0 : exponent * Infinity;
}

/** For a base of 0 or more, and an exponent that is not 0. */
function positivePower(base: number, exponent: number): number {
  if (base === 0 || base === Infinity) return base > 1 === exponent > 0 ? Infinity : 0;
  if (base === 1) return Number.isFinite(exponent) ? 1 : Number.NaN;
  const logarithm = wideLog(base);
  const roughly = logarithm.high * exponent;
  return Math.abs(roughly) > LARGEST_EXPONENT ? exp(roughly) : wideExp(multiply(logarithm, wide(exponent)));
}

/** `base ** exponent`. A result that a double can hold exactly, such as `pow(10, 3)`, is exact. */
export function pow(base: number, exponent: number): number {
  if (exponent === 0) return 1;
  if (Number.isNaN(Math.abs(base) + Math.abs(exponent))) return Number.NaN;
  if (base < 0 && base > -Infinity && Math.floor(exponent) !== exponent) return Number.NaN;
  const size = positivePower(Math.abs(base), exponent);
  return isNegative(base) && Math.abs(exponent % 2) === 1 ? -size : size;
}

/** The length of the vector (x, y), with no overflow on the way. */
export function hypot(x: number, y: number): number {
  if (Math.abs(x) === Infinity || Math.abs(y) === Infinity) return Infinity;
  const larger = Math.max(Math.abs(x), Math.abs(y));
  if (!(larger > 0)) return larger;
  if (larger < 1e100 && larger > 1e-100) return squareRoot(add(exactProduct(x, x), exactProduct(y, y))).high;
  const twos = exponentOf(larger);
  return scale(hypot(scale(x, -twos), scale(y, -twos)), twos);
}
