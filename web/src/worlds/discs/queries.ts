import type { FlagSet } from '../../loaders/flag-names.js';
import { checkFinite, checkObject, checkRange, refuse } from '../../runtime/check.js';
import { core } from '../../runtime/core.js';
import { Handle } from '../../runtime/handle.js';
import { heap } from '../../runtime/heap.js';
import type { KnownOptions } from '../../runtime/known-options.js';
import type { Disc } from './disc.js';
import { checkFlags } from './flags.js';
import { NEAREST_OPTIONS, QUERY_OPTIONS } from './known-options.js';
import { HitDouble, HitWord } from './offsets.js';
import { optional } from './options.js';
import type { DiscStore } from './store.js';
import { type DiscTileRef, type TileWalls, tileRef } from './tile-walls.js';
import type { Wall } from './walls.js';

/** A query finds what a disc with these flags would collide with. Both default to every flag. */
export interface DiscQueryOptions {
  cGroup?: FlagSet;
  cMask?: FlagSet;
  /** Such as the disc that the ray starts in. */
  ignore?: Disc | Wall;
}

export interface DiscNearestOptions extends DiscQueryOptions {
  /** To a disc's edge. Default Infinity. */
  maxDistance?: number;
}

/** The first thing in the way of a ray or a circle. */
export interface DiscRayHit<Data = unknown> {
  /** Where the ray ends, or the circle's centre stops. */
  x: number;
  y: number;
  /** As a share of the way; 0 if it starts inside a disc or behind a plane, or a circle starts in a wall. */
  fraction: number;
  /** Points away from what was hit. */
  normalX: number;
  normalY: number;
  other: Disc<Data> | Wall;
  /** Only if `other` is tiles. */
  cell?: DiscTileRef;
}

interface Filter {
  readonly cGroup: number;
  readonly cMask: number;
  readonly ignored: number;
}

const ANYTHING: Filter = { cGroup: -1, cMask: -1, ignored: 0 };

function checkFilter(store: DiscStore, options: DiscQueryOptions, known: KnownOptions<DiscQueryOptions>): Filter {
  const { cGroup, cMask, ignore } = checkObject('options', known.check(options));
  if (ignore !== undefined && !(ignore instanceof Handle && ignore.store === store)) {
    refuse('ignore', 'a disc or wall of this world', ignore);
  }
  return {
    cGroup: optional(checkFlags, 'cGroup', cGroup, -1),
    cMask: optional(checkFlags, 'cMask', cMask, -1),
    ignored: ignore?.id ?? 0,
  };
}

/** The last thing before the core is asked, since reading options may run the game's getters. */
function begin(store: DiscStore, options: DiscQueryOptions | undefined, known = QUERY_OPTIONS): Filter {
  const filter = options === undefined ? ANYTHING : checkFilter(store, options, known);
  store.owner.checkLive();
  store.reportsMoves = true;
  return filter;
}

/** @internal The discs that come within `margin` of a box. The numbers are checked. */
export function findDiscs(
  store: DiscStore,
  left: number,
  top: number,
  right: number,
  bottom: number,
  margin: number,
  options: DiscQueryOptions | undefined,
): Disc[] {
  const { cGroup, cMask, ignored } = begin(store, options);
  const span = core._discs_query(store.address, left, top, right, bottom, margin, cGroup, cMask, ignored) >> 2;
  const { i32 } = heap;
  const { slots } = store.discs;
  const first = i32[span] >> 2;
  const found = new Array<Disc>(i32[span + 1]);
  for (let i = 0; i < found.length; i++) found[i] = slots[i32[first + i]];
  return found;
}

/** @internal */
export function findNearest(store: DiscStore, x: number, y: number, options: DiscNearestOptions): Disc | null {
  const { maxDistance = Infinity } = checkObject('options', options);
  checkRange('maxDistance', maxDistance, 0, Infinity);
  const { cGroup, cMask, ignored } = begin(store, options, NEAREST_OPTIONS);
  const id = core._discs_nearest(store.address, x, y, maxDistance, cGroup, cMask, ignored);
  return (store.handles.get(id) as Disc | undefined) ?? null;
}

/** @internal */
export function cast(
  store: DiscStore,
  x: number,
  y: number,
  radius: number,
  dx: number,
  dy: number,
  options: DiscQueryOptions | undefined,
): DiscRayHit | null {
  checkFinite('x', x);
  checkFinite('y', y);
  checkFinite('dx', dx);
  checkFinite('dy', dy);
  const { cGroup, cMask, ignored } = begin(store, options);
  const at = core._discs_cast(store.address, x, y, dx, dy, radius, cGroup, cMask, ignored) >> 3;
  const { f64, i32 } = heap;
  const id = i32[2 * at + HitWord.Other];
  if (id === 0) return null;
  const slot = i32[2 * at + HitWord.Slot];
  const fraction = f64[at + HitDouble.Fraction];
  const hit: DiscRayHit = {
    x: x + dx * fraction,
    y: y + dy * fraction,
    fraction,
    normalX: f64[at + HitDouble.NormalX],
    normalY: f64[at + HitDouble.NormalY],
    other: slot >= 0 ? store.discs.slots[slot] : (store.handles.get(id) as Wall),
  };
  const column = i32[2 * at + HitWord.Column];
  if (column >= 0) hit.cell = tileRef(hit.other as TileWalls, column, i32[2 * at + HitWord.Row]);
  return hit;
}
