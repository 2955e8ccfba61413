// Takes whole quarter turns out of an angle, with as many digits of π as the angle's size calls for.
import { exponentOf, scale } from './doubles.js';
import { exactSum, type Wide, wide } from './wide.js';

/** An angle of `quarters * π / 2 + rest`, with the rest within about ±π/4. */
export interface Reduced {
  readonly quarters: number;
  readonly rest: Wide;
}

/** π/2 in parts. The first three have 33 bits, so that their products with up to 2^20 quarters are exact (Cody and Waite). */
const PARTS = [1.5707963267341256, 6.077100506303966e-11, 2.0222662487111665e-21, 8.4784276603689e-32];
const LARGEST_BY_PARTS = 1_000_000;
/** The bits after the point in whole-number arithmetic: enough to leave 200 when the angle is the largest double. */
const POINT = 1280;

let fixedHalfPi: bigint | undefined;

/** The arctangent of `1 / n`, in fixed point. */
function arccotangent(n: bigint): bigint {
  let sum = 0n;
  for (let power = (1n << BigInt(POINT)) / n, odd = 1n; power !== 0n; power /= -n * n, odd += 2n) sum += power / odd;
  return sum;
}

function reduceHuge(angle: number): Reduced {
  // Machin's formula.
  fixedHalfPi ??= 8n * arccotangent(5n) - 2n * arccotangent(239n);
  const shift = exponentOf(angle) - 52;
  const fixed = BigInt(scale(angle, -shift)) << BigInt(POINT + shift);
  const quarters = (fixed + fixedHalfPi / 2n) / fixedHalfPi;
  const rest = (fixed - quarters * fixedHalfPi) >> BigInt(POINT - 200);
  const high = Number(rest);
  return { quarters: Number(quarters & 3n), rest: wide(scale(high, -200), scale(Number(rest - BigInt(high)), -200)) };
}

/** For a finite angle of 0 or more. */
export function reduce(angle: number): Reduced {
  if (angle > LARGEST_BY_PARTS) return reduceHuge(angle);
  const quarters = Math.floor(angle * (2 / Math.PI) + 0.5);
  const coarse = exactSum(angle - quarters * PARTS[0], -quarters * PARTS[1]);
  const fine = exactSum(coarse.high, -quarters * PARTS[2]);
  return { quarters, rest: exactSum(fine.high, coarse.low + fine.low - quarters * PARTS[3]) };
}
