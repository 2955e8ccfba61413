import type { FlagSet } from '../../loaders/flag-names.js';
import { checkFinite, checkObject, refuse } from '../../runtime/check.js';
import { core } from '../../runtime/core.js';
import { Handle } from '../../runtime/handle.js';
import { heap } from '../../runtime/heap.js';
import type { Box } from '../boxes/types.js';
import type { Disc } from './disc.js';
import { checkFlags } from './flags.js';
import { QUERY_OPTIONS } from './known-options.js';
import { DISC_SIZE, DiscDouble, DiscWord } from './layout.js';
import { checkSize, optional } from './options.js';
import type { DiscStore } from './store.js';
import type { Wall } from './walls.js';

/** A query finds what a disc with these flags would collide with. Both default to every flag. */
export interface DiscQueryOptions {
  cGroup?: FlagSet;
  cMask?: FlagSet;
  /** Such as the disc that the ray starts in. */
  ignore?: Disc | Wall;
}

/** The first thing on a ray. */
export interface DiscRayHit<Data = unknown> {
  x: number;
  y: number;
  /** As a share of the way; 0 if the ray starts inside a disc or behind a plane. */
  fraction: number;
  /** Points away from what was hit. */
  normalX: number;
  normalY: number;
  other: Disc<Data> | Wall;
}

/** The record of cpp/discs/ray.h. */
const RAY = { normal: 4, fraction: 6, filterWord: 14, hitWord: 17 };

function checkFilter(store: DiscStore, options: DiscQueryOptions): [cGroup: number, cMask: number, ignored: number] {
  const { cGroup, cMask, ignore } = checkObject('options', QUERY_OPTIONS.check(options));
  if (ignore !== undefined && !(ignore instanceof Handle && ignore.store === store)) {
    refuse('ignore', 'a disc or wall of this world', ignore);
  }
  const [group, mask] = [optional(checkFlags, 'cGroup', cGroup, -1), optional(checkFlags, 'cMask', cMask, -1)];
  // Reading the options may have run the game's getters.
  store.owner.checkLive();
  return [group, mask, ignore?.id ?? 0];
}

/** @internal The discs that come within `margin` of the box. */
export function findDiscs(store: DiscStore, box: Box, margin: number, options: DiscQueryOptions): Disc[] {
  const [left, top] = [checkFinite('x', checkObject('box', box).x), checkFinite('y', box.y)];
  const [right, bottom] = [left + checkSize('w', box.w), top + checkSize('h', box.h)];
  const [cGroup, cMask, ignored] = checkFilter(store, options);
  const [centerX, centerY] = [left / 2 + right / 2, top / 2 + bottom / 2];
  const far = right - left + (bottom - top) + 1e-9 * (Math.abs(centerX) + Math.abs(centerY) + 1);
  const { f64, i32 } = heap;
  const { discsAt, positionsAt } = store;
  const { slots } = store.discs;
  const found: Disc[] = [];
  for (let slot = 0; slot < slots.length; slot++) {
    const record = discsAt + slot * DISC_SIZE;
    const reach = f64[record + DiscDouble.Radius] + margin;
    const x = f64[positionsAt + 2 * slot];
    const y = f64[positionsAt + 2 * slot + 1];
    // Most are far off, and Math.max is slow.
    if (Math.abs(x - centerX) + Math.abs(y - centerY) > far + 2 * Math.abs(reach)) continue;
    const dx = Math.max(left - x, x - right, 0);
    const dy = Math.max(top - y, y - bottom, 0);
    if (!(dx * dx + dy * dy <= reach * reach)) continue;
    const collides = i32[2 * record + DiscWord.CGroup] & cMask && i32[2 * record + DiscWord.CMask] & cGroup;
    if (collides && !slots[slot].removed && slots[slot].id !== ignored) found.push(slots[slot]);
  }
  return found;
}

/** @internal */
export function castRay(store: DiscStore, line: number[], options: DiscQueryOptions): DiscRayHit | null {
  const [x, y, dx, dy] = ['x', 'y', 'dx', 'dy'].map((name, i) => checkFinite(name, line[i]));
  const filter = checkFilter(store, options);
  store.closeGaps();
  const ray = core.discsRay() >> 3;
  heap.f64.set(line, ray);
  heap.i32.set(filter, 2 * ray + RAY.filterWord);
  core.discsCastRay(store.address);
  const [normalX, normalY, fraction] = heap.f64.subarray(ray + RAY.normal, ray + RAY.fraction + 1);
  if (fraction > 1) return null;
  const other = store.handles.get(heap.i32[2 * ray + RAY.hitWord]) as Disc | Wall;
  return { x: x + dx * fraction, y: y + dy * fraction, fraction, normalX, normalY, other };
}
