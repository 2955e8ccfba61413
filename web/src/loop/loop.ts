import type { Disc, Entity } from '../index.js';
import { checkFinite, checkFunction, checkInteger, checkRange } from '../runtime/check.js';
import { CaromError } from '../runtime/errors.js';
import type { WithOneOf } from '../runtime/known-options.js';
import { type AnyWorld, Interpolator, type InterpolatorOptions } from './interpolator.js';
import { INTERPOLATOR_OPTIONS, LOOP_OPTIONS } from './known-options.js';
import { checkRate, DEFAULT_RATE } from './units.js';

/** Settings of a {@link Loop}. */
export interface LoopOptions<World extends AnyWorld | null = AnyWorld | null> extends InterpolatorOptions {
  /** The simulation whose positions are interpolated. */
  world?: NonNullable<World>;
  /** One fixed step of the game, which includes calling `world.step()`. By default it is only that. */
  step?: (loop: Loop<World>) => void;
  /** Called once a frame, after that frame's steps. `seconds` is the time since the last frame. */
  draw?: (loop: Loop<World>, seconds: number) => void;
  /** Default 60. */
  stepsPerSecond?: number;
  /** The most steps that one frame runs at normal speed; time beyond that is dropped. Default: a quarter second's. */
  maxSteps?: number;
}

// Frame times are rounded, so two frames of 1/120 s may add up to a hair less than one step.
const ROUNDING = 1e-6;

/** Runs a game in fixed steps, whatever the frame rate, and says where to draw its bodies between two steps. */
export class Loop<World extends AnyWorld | null = AnyWorld | null> {
  /** While true, frames are drawn and nothing is stepped. */
  paused = false;
  readonly #options: LoopOptions;
  readonly #rate: number;
  readonly #maxSteps: number;
  #interpolator: Interpolator | null = null;
  #speed = 1;
  #owed = 0;
  #stops = 0;
  #cancelFrame: (() => void) | null = null;

  constructor(options: WithOneOf<LoopOptions<World>, 'world' | 'step'>);
  constructor(options: LoopOptions<World>) {
    LOOP_OPTIONS.check(options);
    if (!options?.world && !options?.step) throw new CaromError('bad-argument', 'A Loop needs a world or a step');
    for (const name of ['step', 'draw'] as const) if (options[name] !== undefined) checkFunction(name, options[name]);
    this.#options = { ...options } as LoopOptions;
    this.#rate = checkRate(options.stepsPerSecond ?? DEFAULT_RATE);
    this.#maxSteps = checkInteger('maxSteps', options.maxSteps ?? Math.ceil(this.#rate / 4), 1, 1_000_000);
    this.world = options.world ?? null;
  }

  /** The simulation that is interpolated. Assign it when a new level or match begins. It has the type of the first. */
  get world(): World {
    return (this.#interpolator?.world ?? null) as World;
  }
  set world(world: AnyWorld | null) {
    if (world !== this.world)
      this.#interpolator = world && new Interpolator(world, INTERPOLATOR_OPTIONS.pick(this.#options));
  }

  /** Game seconds per real second, from 0 to 1,000: 0.25 is slow motion. The steps themselves do not change. */
  get speed(): number {
    return this.#speed;
  }
  set speed(speed: number) {
    this.#speed = checkRange('speed', speed, 0, 1000);
  }

  /** How far the clock is between the last step and the next, from 0 to 1. */
  get alpha(): number {
    return Math.min(1, Math.max(0, this.#owed));
  }

  /** Whether it is between `start` and `stop`. */
  get running(): boolean {
    return this.#cancelFrame !== null;
  }

  /** Where to draw each of the world's `discs` or `entities`, as x, y. Each read fills the same array again. */
  get positions(): Float64Array {
    return this.#requireWorld().positions(this.alpha);
  }

  /** Where to draw one body. */
  positionOf(body: Disc | Entity): { x: number; y: number } {
    return this.#requireWorld().positionOf(body, this.alpha);
  }

  /** Draws one body, or all of them, where it is until the next step. For teleports too short to be noticed. */
  snap(body?: Disc | Entity): void {
    this.#interpolator?.snap(body);
  }

  /** Runs one frame that took `seconds`, and returns its number of steps. For hosts that have a ticker of their own. */
  advance(seconds: number): number {
    checkRange('seconds', checkFinite('seconds', seconds), 0, Infinity);
    const stops = this.#stops;
    let steps = 0;
    if (!this.paused) {
      this.#owed += Math.min(seconds * this.#rate, 2 ** 30) * this.#speed;
      let due = Math.floor(this.#owed + ROUNDING);
      this.#owed -= due;
      due = Math.min(due, Math.ceil(this.#maxSteps * Math.max(1, this.#speed)));
      for (; steps < due && !this.paused && stops === this.#stops; steps++) this.#step();
    }
    if (stops === this.#stops) this.#options.draw?.(this, seconds);
    return steps;
  }

  /** Calls `advance` on every animation frame, or from a timer where there are none. A callback that throws stops it. */
  start(): this {
    if (this.running) return this;
    const stops = this.#stops;
    let last: number | undefined;
    const frame = (now: number): void => {
      const seconds = Math.max(0, now - (last ?? now)) / 1000;
      last = now;
      try {
        this.advance(seconds);
      } catch (error) {
        this.stop();
        throw error;
      }
      if (stops === this.#stops) this.#cancelFrame = requestFrame(frame, this.#rate);
    };
    this.#cancelFrame = requestFrame(frame, this.#rate);
    return this;
  }

  /** Stops at once, also from inside `step` or `draw`. The time until the next `start` is not made up. */
  stop(): void {
    this.#cancelFrame?.();
    this.#cancelFrame = null;
    this.#stops++;
  }

  #step(): void {
    this.#interpolator?.capture();
    if (this.#options.step) this.#options.step(this);
    else this.world?.step();
  }

  #requireWorld(): Interpolator {
    if (!this.#interpolator) throw new CaromError('bad-argument', 'This Loop has no world to give positions of');
    return this.#interpolator;
  }
}

function requestFrame(frame: (now: number) => void, rate: number): () => void {
  if (typeof requestAnimationFrame === 'function') {
    const request = requestAnimationFrame(frame);
    return () => cancelAnimationFrame(request);
  }
  const timer = setTimeout(() => frame(performance.now()), 1000 / rate);
  return () => clearTimeout(timer);
}
