/**
 * Fixed steps at any frame rate, positions to draw between them, and conversions from seconds to steps.
 * @module carom/loop
 */
export { type AnyWorld, Interpolator, type InterpolatorOptions } from './interpolator.js';
export { Loop, type LoopOptions } from './loop.js';
export { dampingPerStep, perSecond, perStep, perStepSquared } from './units.js';
