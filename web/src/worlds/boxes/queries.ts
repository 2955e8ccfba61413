// A game may ask hundreds of these a frame, so the usual calls make no object but their result.
import { checkObject, checkRange } from '../../runtime/check.js';
import { core } from '../../runtime/core.js';
import { heap } from '../../runtime/heap.js';
import { readCell } from './contacts.js';
import { groupsToBits } from './groups.js';
import type { Hitbox } from './hitbox.js';
import { NEAREST_OPTIONS, QUERY_OPTIONS } from './known-options.js';
import { ContactField, HitField, itemsOf, Part, sizeOf } from './layout.js';
import { type Geometry, isOutline, placeShape } from './shapes.js';
import type { BoxStore } from './store.js';
import type { Box, CastHit, NearestOptions, QueryOptions } from './types.js';
import { checkInWorld, PIXEL, toCoordinate, toDistance, toSize } from './units.js';

const ALL_GROUPS = -1;
const NOBODY = -1;

/** What `readFilter` last found: the groups as bits, and the index of the entity to ignore. */
const filter = { groups: ALL_GROUPS, ignored: NOBODY };

function readOptions(store: BoxStore, options: QueryOptions, known: { check(options: object): object }): void {
  const { groups, ignore } = checkObject('options', known.check(options) as QueryOptions);
  const bits = groups === undefined ? undefined : groupsToBits(store.groups, groups);
  store.world.checkLive();
  // A bullet may outlive its owner, and a removed entity is in nobody's way.
  const isGone = ignore === undefined || (ignore?.store === store && ignore.removed);
  filter.ignored = isGone ? NOBODY : store.indexOfOwn('ignore', ignore);
  filter.groups = bits ?? filter.groups;
}

/** Returns the world's address. */
function readFilter(store: BoxStore, options: QueryOptions | undefined, byDefault: number): number {
  filter.groups = byDefault;
  filter.ignored = NOBODY;
  if (options === undefined) store.world.checkLive();
  else readOptions(store, options, QUERY_OPTIONS);
  return store.world.memory.address;
}

function readCastFilter(store: BoxStore, options: QueryOptions | undefined): number {
  return readFilter(store, options, heap.i32[store.at[Part.PhysicalGroups]]);
}

/** Of the core's list of slots at this address. */
function readFound(store: BoxStore, list: number): Hitbox[] {
  const { i32 } = heap;
  const { hitboxes } = store;
  const first = itemsOf(list >> 2);
  const count = sizeOf(list >> 2);
  const found = new Array<Hitbox>(count);
  for (let i = 0; i < count; i++) found[i] = hitboxes[i32[first + i]] as Hitbox;
  return found;
}

/** Of a cast from x, y. */
function readHit(store: BoxStore, index: number, x: number, y: number): CastHit {
  const { f64, i32 } = heap;
  const at = itemsOf(store.at[Part.CastHits]) + index * HitField.Words;
  const slot = i32[at + HitField.Hitbox];
  const normalX = i32[at + HitField.Contact + ContactField.NormalX];
  const normalY = i32[at + HitField.Contact + ContactField.NormalY];
  // Math.hypot differs between engines.
  const length = Math.sqrt(normalX * normalX + normalY * normalY) || 1;
  return {
    x: (x + f64[(at + HitField.ShiftX) >> 1]) / PIXEL,
    y: (y + f64[(at + HitField.ShiftY) >> 1]) / PIXEL,
    fraction: f64[(at + HitField.Fraction) >> 1] + 0,
    normalX: normalX / length,
    normalY: normalY / length,
    hitbox: slot < 0 ? null : (store.hitboxes[slot] as Hitbox),
    cell: slot < 0 ? readCell(store, at + HitField.Contact) : null,
  };
}

function queryRect(
  store: BoxStore,
  left: number,
  top: number,
  right: number,
  bottom: number,
  options: QueryOptions | undefined,
): Hitbox[] {
  const world = readFilter(store, options, ALL_GROUPS);
  return readFound(store, core._boxQueryBox(world, left, top, right, bottom, filter.groups, filter.ignored));
}

export function queryBox(store: BoxStore, box: Box, options: QueryOptions | undefined): Hitbox[] {
  const { x, y, w, h } = checkObject('box', box);
  const left = toCoordinate('box.x', x);
  const top = toCoordinate('box.y', y);
  const right = checkInWorld('box.x + w', left + toSize('box.w', w));
  const bottom = checkInWorld('box.y + h', top + toSize('box.h', h));
  return queryRect(store, left, top, right, bottom, options);
}

export function queryShape(store: BoxStore, shape: Geometry, options: QueryOptions | undefined): Hitbox[] {
  if (!isOutline(shape)) return queryRect(store, shape[0], shape[1], shape[2], shape[3], options);
  const world = readFilter(store, options, ALL_GROUPS);
  placeShape(store, shape);
  return readFound(store, core._boxQueryShape(world, filter.groups, filter.ignored));
}

/** Returns how many hits the core holds. A ray is a box of no size. */
function castRay(
  store: BoxStore,
  x: number,
  y: number,
  dx: number,
  dy: number,
  options: QueryOptions | undefined,
  findsAll: number,
): number {
  const wayX = toDistance('dx', dx);
  const wayY = toDistance('dy', dy);
  const world = readCastFilter(store, options);
  return core._boxCastBox(world, x, y, x, y, wayX, wayY, filter.groups, filter.ignored, findsAll);
}

export function firstOnRay(
  store: BoxStore,
  x: number,
  y: number,
  dx: number,
  dy: number,
  options: QueryOptions | undefined,
): CastHit | null {
  return castRay(store, x, y, dx, dy, options, 0) === 0 ? null : readHit(store, 0, x, y);
}

export function allOnRay(
  store: BoxStore,
  x: number,
  y: number,
  dx: number,
  dy: number,
  options: QueryOptions | undefined,
): CastHit[] {
  return Array.from({ length: castRay(store, x, y, dx, dy, options, 1) }, (_, i) => readHit(store, i, x, y));
}

export function castShape(
  store: BoxStore,
  shape: Geometry,
  dx: number,
  dy: number,
  options: QueryOptions | undefined,
): CastHit | null {
  const wayX = toDistance('dx', dx);
  const wayY = toDistance('dy', dy);
  const world = readCastFilter(store, options);
  const { groups, ignored } = filter;
  if (!isOutline(shape)) {
    const [left, top, right, bottom] = shape;
    const count = core._boxCastBox(world, left, top, right, bottom, wayX, wayY, groups, ignored, 0);
    return count === 0 ? null : readHit(store, 0, left, top);
  }
  placeShape(store, shape);
  return core._boxCastShape(world, wayX, wayY, groups, ignored) === 0 ? null : readHit(store, 0, shape.x, shape.y);
}

export function nearestHitbox(store: BoxStore, x: number, y: number, options: NearestOptions): Hitbox | null {
  const { maxDistance = Infinity } = checkObject('options', options);
  const reach = checkRange('maxDistance', maxDistance, 0, Infinity) * PIXEL;
  filter.groups = ALL_GROUPS;
  readOptions(store, options, NEAREST_OPTIONS);
  const slot = core._boxNearest(store.world.memory.address, x, y, reach, filter.groups, filter.ignored);
  return slot < 0 ? null : (store.hitboxes[slot] as Hitbox);
}
