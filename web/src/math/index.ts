/**
 * The functions of `Math` whose last bit differs between JavaScript engines, made of the operations that do not.
 * Each is within one unit in the last place, and treats zeros, infinities and NaN as its namesake does.
 * @module carom/math
 */
export { acos, asin, atan, atan2 } from './angles.js';
export { cos, sin, tan } from './circular.js';
export { exp, hypot, log, pow } from './powers.js';
