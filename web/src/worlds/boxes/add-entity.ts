import { checkLimit, checkObject } from '../../runtime/check.js';
import { core } from '../../runtime/core.js';
import { heap } from '../../runtime/heap.js';
import { warnOnce } from '../../runtime/warnings.js';
import { Entity } from './entity.js';
import { checkAngle, checkMass, checkSpin, flagsOf, setMass, setTraits, setTurn, traitsOf } from './entity-options.js';
import { groupNumber } from './groups.js';
import { addHitbox, checkHitbox } from './hitbox.js';
import { ENTITY_OPTIONS } from './known-options.js';
import { Body, Flag, Part } from './layout.js';
import { MOST_ENTITIES } from './limits.js';
import { type Geometry, isOutline, toGeometry } from './shapes.js';
import type { BoxStore } from './store.js';
import type { EntityOptions } from './types.js';
import { checkInWorld, toCoordinate, toSpeed } from './units.js';

/** A game that adds and removes without stepping must not pile up gaps. */
const SPARE_GAPS = 1024;

/** Games that know only boxes pass objects with `points` or a `radius` of their own meaning, so w and h prevail. */
function firstShape(options: EntityOptions): Geometry | undefined {
  const { w, h } = options;
  if (w === undefined && h === undefined) return toGeometry(options, 0, 0);
  if ((options.radius ?? options.points ?? options.dx ?? options.dy ?? options.open) !== undefined) {
    warnOnce('addEntity two shapes', () => 'addEntity makes a box of w and h, and leaves out the other shape');
  }
  return toGeometry({ w, h }, 0, 0);
}

/** Takes back an entity that was only just added, and its id. */
function discard(entity: Entity): void {
  entity.remove();
  entity.store.closeGaps();
  heap.i32[entity.store.at[Part.NextId]] = entity.id;
}

export function addEntity(store: BoxStore, options: EntityOptions): Entity {
  ENTITY_OPTIONS.check(options);
  const {
    x = 0,
    y = 0,
    vx = 0,
    vy = 0,
    angle = 0,
    spin = 0,
    group = 'solid',
    mass = 1,
    data,
  } = checkObject('options', options);
  const flags = flagsOf(options);
  const traits = traitsOf(options);
  const [left, top] = [toCoordinate('x', x), toCoordinate('y', y)];
  const [speedX, speedY] = [toSpeed('vx', vx), toSpeed('vy', vy)];
  checkMass(mass);
  groupNumber(store.groups, group);
  const turn = [checkAngle(angle), checkSpin(spin)] as const;
  const shape = firstShape(options);
  const body = shape && checkHitbox(store, shape, 'body', group, 0);
  if (shape && !isOutline(shape)) {
    checkInWorld(flags & Flag.FlipX ? 'x - w' : 'x + w', flags & Flag.FlipX ? left - shape[2] : left + shape[2]);
    checkInWorld('y + h', top + shape[3]);
  }
  store.world.checkLive();
  checkLimit('entities', store.entities.length - store.gaps + 1, MOST_ENTITIES);
  if (store.gaps * 2 > store.entities.length + SPARE_GAPS) store.closeGaps();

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
  if (mass !== 1) setMass(store, index, mass);
  if (flags !== 0) core.boxSetOptions(store.address, index, flags);
  // Only the core can judge a shape. Adding the entity has reserved the memory for all else.
  try {
    setTurn(store, index, turn[0], turn[1]);
    if (body) addHitbox(entity, body);
  } catch (error) {
    discard(entity);
    throw error;
  }
  if (traits) setTraits(store, index, traits);
  return entity;
}
