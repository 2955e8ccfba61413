import { KnownOptions } from '../runtime/known-options.js';
import type { InterpolatorOptions } from './interpolator.js';
import type { LoopOptions } from './loop.js';

export const INTERPOLATOR_OPTIONS = /* @__PURE__ */ new KnownOptions<InterpolatorOptions>('Interpolator', {
  snapDistance: 1,
});

export const LOOP_OPTIONS = /* @__PURE__ */ INTERPOLATOR_OPTIONS.extend<LoopOptions>('Loop', {
  world: 1,
  step: 1,
  draw: 1,
  stepsPerSecond: 1,
  maxSteps: 1,
});
