import { checkObject } from '../../runtime/check.js';
import { core } from '../../runtime/core.js';
import { heap } from '../../runtime/heap.js';
import { readCell, readNormal } from './contacts.js';
import { groupBits, groupNumber } from './groups.js';
import type { Hitbox } from './hitbox.js';
import { QUERY_OPTIONS } from './known-options.js';
import { ContactField, mapItems, Part } from './layout.js';
import type { BoxStore } from './store.js';
import type { CastHit, Group, QueryOptions } from './types.js';
import { checkArray, PIXEL, type Rect, toDistance } from './units.js';

const NOBODY = 2 ** 32 - 1;
/** A `CastHit` starts with three doubles. */
const HIT_CONTACT = 6;

/** The groups as bits, and the index of the entity to ignore. */
function toFilter(store: BoxStore, options: QueryOptions, byDefault: (group: Group) => boolean): [number, number] {
  const { groups, ignore } = checkObject('options', QUERY_OPTIONS.check(options));
  let bits = groups === undefined ? groupBits(store.groups, byDefault) : 0;
  for (const name of checkArray('groups', groups ?? [])) bits |= 1 << groupNumber(store.groups, name, 'each of groups');
  store.world.checkLive();
  // A bullet may outlive its owner, and a removed entity is in nobody's way.
  const isGone = ignore === undefined || (ignore?.store === store && ignore.removed);
  return [bits >>> 0, isGone ? NOBODY : store.indexOfOwn('ignore', ignore)];
}

export function query(store: BoxStore, area: Rect, options: QueryOptions): Hitbox[] {
  const [groups, ignored] = toFilter(store, options, () => true);
  core.boxQuery(store.address, store.stage(area), groups, ignored);
  return mapItems(store.at[Part.FoundIds], 1, (at) => store.find('hitbox', heap.i32[at]) as Hitbox);
}

/** A ray is a box of no size. */
export function cast(store: BoxStore, box: Rect, dx: number, dy: number, options: QueryOptions): CastHit | null {
  const [groups, ignored] = toFilter(store, options, (group) => group.physical);
  const at = store.stage(box) >> 2;
  if (!core.boxCast(store.address, toDistance('dx', dx), toDistance('dy', dy), groups, ignored)) return null;
  const { f64, i32 } = heap;
  const contact = at + HIT_CONTACT;
  return {
    x: f64[at >> 1] / PIXEL,
    y: f64[(at >> 1) + 1] / PIXEL,
    fraction: f64[(at >> 1) + 2] + 0,
    ...readNormal(contact),
    hitbox: store.find('hitbox', i32[contact + ContactField.OtherHitboxId]) ?? null,
    cell: readCell(store, contact),
  };
}
