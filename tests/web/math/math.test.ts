import * as entryPoint from 'carom/math';
import { expect, test } from 'vitest';
import { mathCases, mathChecksums } from '../../engines/math-cases.js';

const math = { ...entryPoint };
const place = (value) => new BigInt64Array(Float64Array.of(value).buffer)[0];
const doublesApart = (a, b) => (Object.is(a, b) ? 0 : Math.abs(Number(place(a) - place(b))));

// The engine's own hypot and pow can be further than one place from the truth.
test.each(mathCases())("%s is next to the engine's own", (name, cases) => {
  const apart = cases.map((list) => doublesApart(math[name](...list), Math[name](...list)));
  expect(Math.max(...apart)).toBeLessThanOrEqual(name === 'hypot' || name === 'pow' ? 2 : 1);
});

test.each(Object.keys(math))('%s treats zeros, infinities, extremes and NaN as Math does', (name) => {
  const sizes = [0, Number.MIN_VALUE, 1e-300, 0.5, 1, 2, 3, 2 ** 53, Number.MAX_VALUE, Infinity];
  const edges = [Number.NaN, ...sizes, ...sizes.map((size) => -size)];
  for (const a of edges) {
    for (const b of edges) {
      const [found, wanted] = [math[name](a, b), Math[name](a, b)];
      if (Number.isSafeInteger(wanted * 2) || !Number.isFinite(wanted)) expect(found, `${a}, ${b}`).toBe(wanted);
      else expect(doublesApart(found, wanted), `${a}, ${b}`).toBeLessThanOrEqual(1);
    }
  }
});

test('what a double can hold exactly is exact', () => {
  for (let base = 2n; base < 200n; base++) {
    for (let exponent = 1n; base ** exponent < 2n ** 53n; exponent++) {
      expect(math.pow(Number(base), Number(exponent))).toBe(Number(base ** exponent));
    }
    expect(math.pow(Number(base * base), 0.5)).toBe(Number(base));
    expect(math.hypot(Number(base * base - 1n), Number(2n * base))).toBe(Number(base * base + 1n));
  }
  expect([math.pow(2, -1074), math.pow(2, 1023)]).toEqual([Number.MIN_VALUE, 8.98846567431158e307]);
});

test('the double that is nearest to a multiple of π/2 keeps all its digits', () => {
  expect(math.cos(6381956970095103 * 2 ** 797)).toBe(-4.687165924254628e-19);
});

test('the bits are those on record, which replays of games count on', async () => {
  const lines = Object.entries(mathChecksums(math)).map((entry) => `${entry.join(' ')}\n`);
  await expect(lines.join('')).toMatchFileSnapshot('../../fixtures/math-checksums.txt');
});
