import { exponentOf, isNegative, polynomial, scale } from './doubles.js';
import { add, divide, exactSum, multiply, negate, squareRoot, type Wide, wide } from './wide.js';

const PI: Wide = { high: Math.PI, low: 1.2246467991473532e-16 };
const HALF_PI: Wide = { high: Math.PI / 2, low: 6.123233995736766e-17 };
/** The arctangents of 0/8 to 8/8. */
const EIGHTHS: readonly Wide[] = [
  { high: 0, low: 0 },
  { high: 0.12435499454676144, low: -3.1253241424539383e-18 },
  { high: 0.24497866312686414, low: 1.0698755618734451e-17 },
  { high: 0.35877067027057225, low: -2.4623815582638635e-17 },
  { high: 0.4636476090008061, low: 2.2698777452961687e-17 },
  { high: 0.5585993153435624, low: -5.4556305485916264e-18 },
  { high: 0.6435011087932844, low: 1.5834785051444286e-17 },
  { high: 0.7188299996216245, low: -2.1478388444456983e-17 },
  { high: Math.PI / 4, low: 3.061616997868383e-17 },
];
const TERMS = [1 / 3, 1 / 5, 1 / 7, 1 / 9, 1 / 11, 1 / 13, 1 / 15];
/** Below this, a slope is its own angle. */
const TINY = 1e-10;

/** The angle of a slope of at most 1: that of the nearest eighth, and a short series for what is left. */
function gentleAngle(rise: Wide, run: Wide): Wide {
  const roughly = rise.high / run.high;
  if (roughly < TINY) return wide(roughly);
  const slope = divide(rise, run);
  const eighths = Math.floor(roughly * 8 + 0.5);
  const known = wide(eighths / 8);
  const { high, low } = divide(add(slope, negate(known)), add(wide(1), multiply(slope, known)));
  const square = high * high;
  return add(EIGHTHS[eighths], exactSum(high, low - high * square * polynomial(TERMS, -square)));
}

/** For sides of 0 or more, one of which is of a moderate size. */
function angleOf(rise: Wide, run: Wide, leftward: boolean): number {
  const angle = rise.high > run.high ? add(HALF_PI, negate(gentleAngle(run, rise))) : gentleAngle(rise, run);
  return leftward ? add(PI, negate(angle)).high : angle.high;
}

/** The angle of the point (x, y) from the x axis, from -π to π. */
export function atan2(y: number, x: number): number {
  let rise = Math.abs(y);
  let run = Math.abs(x);
  const larger = Math.max(rise, run);
  if (Number.isNaN(larger)) return Number.NaN;
  if (larger === 0) run = 1;
  else if (larger === Infinity) [rise, run] = [Number(rise === larger), Number(run === larger)];
  else if (larger > 1e100 || larger < 1e-100) {
    const shift = 100 - exponentOf(larger);
    [rise, run] = [scale(rise, shift), scale(run, shift)];
  }
  const angle = angleOf(wide(rise), wide(run), isNegative(x));
  return isNegative(y) ? -angle : angle;
}

/** The angle of a slope, from -π/2 to π/2. */
export function atan(slope: number): number {
  return atan2(slope, 1);
}

/** The other side of a right triangle whose hypotenuse is 1. */
const otherSide = (side: number): Wide => squareRoot(multiply(exactSum(1, -side), exactSum(1, side)));

/** The angle with this sine, from -π/2 to π/2. */
export function asin(sine: number): number {
  if (!(Math.abs(sine) <= 1)) return Number.NaN;
  const angle = angleOf(wide(Math.abs(sine)), otherSide(sine), false);
  return isNegative(sine) ? -angle : angle;
}

/** The angle with this cosine, from 0 to π. */
export function acos(cosine: number): number {
  return Math.abs(cosine) <= 1 ? angleOf(otherSide(cosine), wide(Math.abs(cosine)), cosine < 0) : Number.NaN;
}
