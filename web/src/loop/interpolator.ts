import type { BoxWorld, Disc, DiscWorld, Entity, Match } from '../index.js';
import { checkObject, checkRange, refuse } from '../runtime/check.js';
import { INTERPOLATOR_OPTIONS } from './known-options.js';

type Body = Disc | Entity;

/** What has positions to draw. */
export type AnyWorld = DiscWorld | Match | BoxWorld;

/** Settings of an {@link Interpolator}. */
export interface InterpolatorOptions {
  /**
   * A body that moves this many px further in a step than twice its speed has been teleported, and is drawn at once
   * where it arrived. Default 16.
   */
  snapDistance?: number;
}

/** Gives positions between the last two steps of a world. A `Loop` has one; use it directly with a loop of your own. */
export class Interpolator<World extends AnyWorld = AnyWorld> {
  /** The simulation that is followed. */
  readonly world: World;
  readonly #space: DiscWorld | BoxWorld;
  readonly #snapDistance: number;
  #tick = Infinity;
  #bodies: readonly Body[] = [];
  #before = new Float64Array(0);
  #aligned = new Float64Array(0);
  #blended = new Float64Array(0);

  constructor(world: World, options: InterpolatorOptions = {}) {
    if (!('stadium' in checkObject('world', world) || 'positions' in world)) {
      refuse('world', 'a DiscWorld, a Match or a World', world);
    }
    INTERPOLATOR_OPTIONS.check(options);
    this.world = world;
    this.#space = 'stadium' in world ? world.world : (world as DiscWorld | BoxWorld);
    this.#snapDistance = checkRange('snapDistance', options.snapDistance ?? 16, 0, Infinity);
  }

  /** Notes where every body is. Call it before each step. */
  capture(): void {
    this.#bodies = this.#list();
    this.#tick = this.world.tick;
    const now = this.#space.positions;
    if (this.#before.length < now.length) this.#before = new Float64Array(now.length + (now.length >> 1));
    this.#before.set(now);
  }

  /** Draws one body, or all of them, where it is until the next `capture`. For teleports too short to be noticed. */
  snap(body?: Disc | Entity): void {
    if (!body) {
      this.#tick = Infinity;
      return;
    }
    const index = indexOf(this.#bodies, body);
    if (index >= 0) this.#before[2 * index] = Number.NaN;
  }

  /**
   * x, y of each of the world's `discs` or `entities`, `alpha` (0 to 1) of the way through the last step.
   * The array is reused by the next call.
   */
  positions(alpha: number): Float64Array {
    checkRange('alpha', alpha, 0, 1);
    const bodies = this.#list();
    const now = this.#space.positions;
    if (this.#blended.length !== now.length) this.#blended = resized(this.#blended, now.length);
    const blended = this.#blended;
    blended.set(now);
    const steps = this.world.tick - this.#tick;
    if (steps <= 0) return blended;

    const before = this.#bodies === bodies ? this.#before : this.#realign(bodies);
    blend(bodies, before, blended, alpha, steps, this.#snapDistance);
    return blended;
  }

  /** Where to draw one body. */
  positionOf(body: Disc | Entity, alpha: number): { x: number; y: number } {
    checkRange('alpha', alpha, 0, 1);
    const point = Float64Array.of(body.x, body.y);
    const from = indexOf(this.#bodies, body);
    const steps = this.world.tick - this.#tick;
    if (from >= 0 && steps > 0) {
      blend([body], this.#before.subarray(2 * from, 2 * from + 2), point, alpha, steps, this.#snapDistance);
    }
    return { x: point[0], y: point[1] };
  }

  #list(): readonly Body[] {
    return 'entities' in this.#space ? this.#space.entities : this.#space.discs;
  }

  /** The captured positions in the order of a changed list, with NaN for newcomers. Both lists ascend by id. */
  #realign(bodies: readonly Body[]): Float64Array {
    const earlier = this.#bodies;
    const before = this.#before;
    const aligned = resized(this.#aligned, 2 * bodies.length);
    this.#aligned = aligned;
    for (let index = 0, from = 0; index < bodies.length; index++) {
      const body = bodies[index];
      while (from < earlier.length && earlier[from] !== body && earlier[from].id < body.id) from++;
      if (earlier[from] === body) {
        aligned[2 * index] = before[2 * from];
        aligned[2 * index + 1] = before[2 * from++ + 1];
      } else {
        aligned[2 * index] = Number.NaN;
      }
    }
    return aligned;
  }
}

/** Moves each position in `now` back towards the one in `before`, unless its body was teleported. */
function blend(
  bodies: readonly Body[],
  before: Float64Array,
  now: Float64Array,
  alpha: number,
  steps: number,
  snapDistance: number,
): void {
  const near = snapDistance * steps;
  for (let at = 0; at < now.length; at += 2) {
    const dx = now[at] - before[at];
    const dy = now[at + 1] - before[at + 1];
    // A NaN, as from `snap` or a lost disc, fails both tests.
    if (!(Math.abs(dx) <= near && Math.abs(dy) <= near)) {
      const { vx, vy } = bodies[at >> 1];
      const far = near + 2 * steps * Math.max(Math.abs(vx), Math.abs(vy));
      if (!(Math.abs(dx) <= far && Math.abs(dy) <= far)) continue;
    }
    now[at] -= dx * (1 - alpha);
    now[at + 1] -= dy * (1 - alpha);
  }
}

function resized(array: Float64Array<ArrayBuffer>, length: number): Float64Array<ArrayBuffer> {
  const fits = array.buffer.byteLength >= 8 * length;
  return new Float64Array(fits ? array.buffer : new ArrayBuffer(16 * length), 0, length);
}

function indexOf(bodies: readonly Body[], body: Body): number {
  let low = 0;
  let high = bodies.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (bodies[middle].id < body.id) low = middle + 1;
    else high = middle;
  }
  return bodies[low] === body ? low : -1;
}
