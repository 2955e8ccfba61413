import { checkLimit, checkObject } from '../../runtime/check.js';
import { core } from '../../runtime/core.js';
import { heap } from '../../runtime/heap.js';
import { Entity } from './entity.js';
import { checkMass, flagsOf, setTraits, traitsOf } from './entity-options.js';
import { groupNumber } from './groups.js';
import { addHitbox, checkHitbox } from './hitbox.js';
import { ENTITY_OPTIONS } from './known-options.js';
import { Body, Flag } from './layout.js';
import { MOST_ENTITIES } from './limits.js';
import type { BoxStore } from './store.js';
import type { EntityOptions } from './types.js';
import { checkInWorld, toCoordinate, toRect, toSpeed } from './units.js';

/** A game that adds and removes without stepping must not pile up gaps. */
const SPARE_GAPS = 1024;

export function addEntity(store: BoxStore, options: EntityOptions): Entity {
  ENTITY_OPTIONS.check(options);
  const { x = 0, y = 0, vx = 0, vy = 0, w, h, group = 'solid', mass = 1, data } = checkObject('options', options);
  const flags = flagsOf(options);
  const traits = traitsOf(options);
  const [left, top] = [toCoordinate('x', x), toCoordinate('y', y)];
  const [speedX, speedY] = [toSpeed('vx', vx), toSpeed('vy', vy)];
  checkMass(mass);
  groupNumber(store.groups, group);
  const rect = w === undefined && h === undefined ? undefined : toRect('', 0, 0, w, h);
  const body = rect && checkHitbox(store, 'body', group, 0, rect);
  if (rect) {
    checkInWorld(flags & Flag.FlipX ? 'x - w' : 'x + w', flags & Flag.FlipX ? left - rect[2] : left + rect[2]);
    checkInWorld('y + h', top + rect[3]);
  }
  store.world.checkLive();
  checkLimit('entities', store.entities.length - store.gaps + 1, MOST_ENTITIES);
  if (store.gaps * 2 > store.entities.length + SPARE_GAPS) store.closeGaps();

  // Nothing fails after this call, which reserves memory for the rest.
  const id = store.takeId();
  let index: number;
  try {
    index = core.boxAddEntity(store.address, left, top);
  } finally {
    store.refresh();
  }
  const entity = store.world.handles.add(new Entity(store, id, store.bodyAt(index)));
  store.entities.push(entity);
  store.shownEntities = undefined;
  if (data !== undefined) entity.data = data;
  heap.i32[entity.slot + Body.Vx] = speedX;
  heap.i32[entity.slot + Body.Vy] = speedY;
  if (mass !== 1) core.boxSetMass(store.address, index, mass);
  if (flags !== 0) core.boxSetOptions(store.address, index, flags);
  if (traits) setTraits(store, index, traits);
  if (body) addHitbox(entity, body);
  return entity;
}
