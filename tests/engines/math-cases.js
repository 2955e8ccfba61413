// Arguments for each function of carom/math, made the same on every engine.
import { seeded } from '../scenes/random.js';

const CASES = 5000;

/** For each function, a list of argument lists: half as games have them, half of any size. */
export function mathCases() {
  const random = seeded(3);
  const fraction = () => random() + random() / 4294967296;
  const within = (size) => (2 * fraction() - 1) * size;
  const bits = new DataView(new ArrayBuffer(8));
  const anySize = () => {
    bits.setUint32(0, Math.floor(random() * 0x7ff00000));
    bits.setUint32(4, Math.floor(random() * 4294967296));
    return bits.getFloat64(0);
  };
  const angles = [() => [within(7)], () => [within(2e6)], () => [anySize()], () => [Math.round(within(1e5)) * Math.PI]];
  const points = [() => [within(500), within(500)], () => [-anySize(), anySize()]];
  const sines = [() => [within(1)], () => [1 - fraction() / 1e9]];
  const makers = {
    sin: angles,
    cos: angles,
    tan: angles,
    asin: sines,
    acos: sines,
    atan: [() => [within(3)], () => [anySize()]],
    atan2: points,
    hypot: points,
    exp: [() => [within(2)], () => [within(745)]],
    log: [() => [fraction() * 3], () => [anySize()]],
    pow: [
      () => [fraction() * 10, within(10)],
      () => [within(9), Math.round(within(40))],
      () => [anySize(), within(1)],
      () => [1 + within(0.4), within(2000)],
    ],
  };
  return Object.entries(makers).map(([name, kinds]) => [
    name,
    Array.from({ length: CASES }, (_, i) => kinds[i % kinds.length]()),
  ]);
}

/** A checksum of every bit of each function's results. */
export function mathChecksums(math) {
  const checksumOf = (results) =>
    new Uint32Array(results.buffer).reduce((hash, word) => (Math.imul(hash, 16777619) ^ word) >>> 0, 0);
  return Object.fromEntries(
    mathCases().map(([name, cases]) => [name, checksumOf(Float64Array.from(cases, (list) => math[name](...list)))]),
  );
}
