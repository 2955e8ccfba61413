const bits = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));

/** For exponents from -1022 to 1023. */
function twoTo(exponent: number): number {
  bits.setUint32(0, (exponent + 1023) << 20);
  bits.setUint32(4, 0);
  return bits.getFloat64(0);
}

/** `value` times 2^`exponent`, for exponents within ±2044. */
export function scale(value: number, exponent: number): number {
  const half = exponent >> 1;
  return value * twoTo(half) * twoTo(exponent - half);
}

/** The whole part of the binary logarithm of a finite number above 0. */
export function exponentOf(value: number): number {
  bits.setFloat64(0, value);
  const biased = bits.getUint32(0) >>> 20;
  return biased === 0 ? exponentOf(scale(value, 64)) - 64 : biased - 1023;
}

/** True for -0 too. */
export const isNegative = (value: number): boolean => value < 0 || Object.is(value, -0);

/** `terms[0] + terms[1] * x + terms[2] * x * x + …` */
export function polynomial(terms: readonly number[], x: number): number {
  let sum = 0;
  for (let i = terms.length - 1; i >= 0; i--) sum = sum * x + terms[i];
  return sum;
}

/** Exact up to 22!. */
const factorial = (n: number): number => (n < 2 ? 1 : n * factorial(n - 1));

/** `1 / n!` for each n, as Taylor's series have them. */
export const overFactorials = (...numbers: number[]): number[] => numbers.map((n) => 1 / factorial(n));
