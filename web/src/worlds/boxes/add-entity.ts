import { checkLimit, checkObject } from '../../runtime/check.js';
import { core } from '../../runtime/core.js';
import { heap } from '../../runtime/heap.js';
import { warnOnce } from '../../runtime/warnings.js';
import { Entity } from './entity.js';
import { checkAngle, checkMass, checkSpin, flagsOf, setTraits, setTurn, traitsOf } from './entity-options.js';
import { tellWhatIsWanted } from './events.js';
import { groupNumber } from './groups.js';
import { addHitbox, type CheckedHitbox, checkHitbox, Hitbox, labelOf } from './hitbox.js';
import { ENTITY_OPTIONS } from './known-options.js';
import { Body, Flag, Part } from './layout.js';
import { MOST_ENTITIES, MOST_HITBOXES, MOST_ID } from './limits.js';
import { toGeometry } from './shapes.js';
import { type BoxStore, indexOf } from './store.js';
import type { EntityOptions } from './types.js';
import { checkInWorld, toCoordinate, toSize, toSpeed } from './units.js';

/** A game that adds and removes without stepping must not pile up gaps. */
const SPARE_GAPS = 1024;

/** Games that know only boxes pass objects with `points` or a `radius` of their own meaning, so w and h prevail. */
function warnOfOtherShape(options: EntityOptions): void {
  if ((options.radius ?? options.points ?? options.dx ?? options.dy ?? options.open) === undefined) return;
  warnOnce('addEntity two shapes', () => 'addEntity makes a box of w and h, and leaves out the other shape');
}

function checkOutline(store: BoxStore, options: EntityOptions, group: string): CheckedHitbox | undefined {
  const shape = toGeometry(options, 0, 0);
  return shape && checkHitbox(store, shape, 'body', group, 0);
}

function checkBox(store: BoxStore, left: number, top: number, width: number, height: number, flags: number): void {
  checkInWorld('x + w', width);
  checkInWorld('y + h', height);
  checkLimit('hitboxes', store.hitboxCount + 1, MOST_HITBOXES);
  if (flags & Flag.FlipX) checkInWorld('x - w', left - width);
  else checkInWorld('x + w', left + width);
  checkInWorld('y + h', top + height);
}

/** Takes back an entity that was only just added, and its id. */
function discard(entity: Entity): void {
  entity.remove();
  entity.store.closeGaps();
  heap.i32[entity.store.at[Part.NextId]] = entity.id;
}

/** Only the core can judge an outline. */
function turnAndShape(entity: Entity, angle: number, spin: number, outline: CheckedHitbox | undefined): void {
  try {
    setTurn(entity.store, indexOf(entity), angle, spin);
    if (outline) addHitbox(entity, outline);
  } catch (error) {
    discard(entity);
    throw error;
  }
}

/** A game may spawn dozens a frame, so one with a box takes one call into the core, and makes only its two handles. */
export function addEntity(store: BoxStore, options: EntityOptions): Entity {
  ENTITY_OPTIONS.check(options);
  const { x = 0, y = 0, w, h, vx = 0, vy = 0, group = 'solid', mass = 1, data } = checkObject('options', options);
  const { angle: givenAngle = 0, spin: givenSpin = 0 } = options;
  const flags = flagsOf(options);
  const traits = traitsOf(options);
  const left = toCoordinate('x', x);
  const top = toCoordinate('y', y);
  const speedX = toSpeed('vx', vx);
  const speedY = toSpeed('vy', vy);
  checkMass(mass);
  const number = groupNumber(store.groups, group);
  const angle = checkAngle(givenAngle);
  const spin = checkSpin(givenSpin);
  const isBox = w !== undefined || h !== undefined;
  if (isBox) warnOfOtherShape(options);
  const width = isBox ? toSize('w', w) : 0;
  const height = isBox ? toSize('h', h) : 0;
  if (isBox) checkBox(store, left, top, width, height, flags);
  const outline = isBox ? undefined : checkOutline(store, options, group);
  store.world.checkLive();
  checkLimit('entities', store.entities.length - store.gaps + 1, MOST_ENTITIES);
  if (store.gaps * 2 > store.entities.length + SPARE_GAPS) store.closeGaps();

  const id = store.takeId();
  if (isBox) checkLimit('ids', id + 2, MOST_ID);
  const index = store.entities.length;
  let hitboxSlot: number;
  try {
    hitboxSlot = core._boxAddEntity(store.address, left, top, mass, flags, width, height, number);
  } finally {
    store.refresh();
  }
  const entity = store.world.handles.add(new Entity(store, id, store.bodyAt(index)));
  store.entities.push(entity);
  store.shownEntities = undefined;
  if (data !== undefined) entity.data = data;
  heap.i32[entity.slot + Body.Vx] = speedX;
  heap.i32[entity.slot + Body.Vy] = speedY;
  if (isBox) {
    store.enrol(new Hitbox(entity, id + 1, hitboxSlot, labelOf('body', group)));
    if (store.groupFilters.length > 0) tellWhatIsWanted(entity);
  }
  if (outline || angle !== 0 || spin !== 0) turnAndShape(entity, angle, spin, outline);
  // Adding the entity has reserved the memory for these.
  if (traits) setTraits(store, index, traits);
  return entity;
}
