import { checkFunction } from '../../runtime/check.js';
import { core } from '../../runtime/core.js';
import { heap } from '../../runtime/heap.js';
import { Listeners } from '../../runtime/listeners.js';
import { readCell, readContact } from './contacts.js';
import type { Entity } from './entity.js';
import type { Hitbox } from './hitbox.js';
import { ContactField, CrushDetail, EventField, EventType, HitboxField, itemsOf, Part, sizeOf } from './layout.js';
import { type BoxStore, indexOf } from './store.js';
import type { BoxEvents, PairEvent } from './types.js';
import { SPEED_UNIT } from './units.js';

/** In the order of the core's `EventType`. */
export const EVENT_TYPES = [
  'crushed',
  'hit',
  'lossUp',
  'lossRight',
  'lossDown',
  'lossLeft',
  'touchUp',
  'touchRight',
  'touchDown',
  'touchLeft',
  'separate',
  'overlap',
  'collision',
  'tileEnter',
  'tileLeave',
] as const;

/** What to ask the core for. Whether `separate` is owed depends on whether its `overlap` was dropped. */
export function eventsWanted(mask: number): number {
  return mask & (1 << EventType.Separate) ? mask | (1 << EventType.Overlap) : mask;
}

/** Of its hitboxes, as bits. */
function groupsOf(entity: Entity): number {
  const { store } = entity;
  let bits = 0;
  for (let slot = store.firstHitbox(entity); slot >= 0; slot = store.nextHitbox(slot)) {
    if (store.hitboxes[slot]?.entity === entity) bits |= 1 << heap.u8[(store.hitboxAt(slot) + HitboxField.Bytes) * 4];
  }
  return bits;
}

export function tellWhatIsWanted(entity: Entity): void {
  if (entity.removed) return;
  const { store } = entity;
  let mask = entity.listeners?.mask ?? 0;
  if (store.groupFilters.length > 0) {
    const own = groupsOf(entity);
    for (const { types, groups } of store.groupFilters) if (own & groups) mask |= types;
  }
  heap.i32[itemsOf(store.at[Part.Listening]) + indexOf(entity)] = eventsWanted(mask);
}

/** Before a step. */
export function refreshListening(store: BoxStore): void {
  store.listeningIsStale = false;
  for (const entity of store.entities) tellWhatIsWanted(entity);
}

/** Adds a listener of the world that hears only entities with a hitbox in these groups. */
export function listenToGroups<K extends keyof BoxEvents>(
  store: BoxStore,
  type: K,
  handler: (event: BoxEvents[K]) => void,
  groups: number,
): () => void {
  checkFunction('handler', handler);
  const filtered = (event: BoxEvents[K]): unknown => store.eventGroups & groups && handler(event);
  const stop = store.world.listeners.add(type, filtered as (event: unknown) => void, () => {}, false);
  const filter = { types: 1 << EVENT_TYPES.indexOf(type), groups };
  const keep = (filters: BoxStore['groupFilters']): void => {
    store.groupFilters = filters;
    store.listeningIsStale = true;
  };
  keep([...store.groupFilters, filter]);
  return () => {
    stop();
    keep(store.groupFilters.filter((other) => other !== filter));
  };
}

export function listenTo<K extends keyof BoxEvents>(
  entity: Entity,
  type: K,
  handler: (event: BoxEvents[K]) => void,
): () => void {
  entity.store.entitiesListen = true;
  entity.listeners ??= new Listeners<BoxEvents>(EVENT_TYPES);
  return entity.listeners.add(type, handler, () => tellWhatIsWanted(entity));
}

/** It is in the slot that the event names, unless it was removed. */
function hitboxOf(store: BoxStore, id: number, slot: number): Hitbox | undefined {
  const inSlot = slot < 0 ? undefined : store.hitboxes[slot];
  return inSlot !== undefined && inSlot.id === id ? inSlot : store.recall('hitbox', id);
}

function readPair(store: BoxStore, type: EventType, entity: Entity, at: number): PairEvent | undefined {
  const { i32 } = heap;
  const hitboxId = i32[at + EventField.HitboxId];
  const otherHitboxId = i32[at + EventField.Contact + ContactField.OtherHitboxId];
  const hitbox = hitboxOf(store, hitboxId, i32[at + EventField.HitboxSlot]);
  const otherHitbox = hitboxOf(store, otherHitboxId, i32[at + EventField.OtherHitboxSlot]);
  if (hitbox && otherHitbox && (type === EventType.Separate || !(hitbox.removed || otherHitbox.removed))) {
    return { entity, hitbox, other: otherHitbox.entity, otherHitbox, primary: i32[at + EventField.Detail] === 1 };
  }
  if (type === EventType.Overlap) core.boxRetractOverlap(store.address, hitboxId, otherHitboxId);
  return undefined;
}

function readHit(store: BoxStore, entity: Entity, at: number): BoxEvents['hit'] | undefined {
  const contactAt = at + EventField.Contact;
  const { side, other, cell, normalX, normalY, vx, vy } = readContact(store, contactAt);
  if (cell?.layer.removed || (!other && heap.i32[contactAt + ContactField.OtherId] !== 0)) return undefined;
  return { entity, side, other, cell, normalX, normalY, vx, vy, speed: heap.i32[at + EventField.Detail] / SPEED_UNIT };
}

function readTileEvent(store: BoxStore, entity: Entity, at: number): BoxEvents['tileEnter'] | undefined {
  const cell = readCell(store, at + EventField.Contact);
  const hitbox = store.recall('hitbox', heap.i32[at + EventField.HitboxId]);
  if (!cell || !hitbox) return undefined;
  return { entity, hitbox, layer: cell.layer, column: cell.column, row: cell.row, tile: cell.tile };
}

/** Nothing for an event that a removal has outdated. */
function readEvent(
  store: BoxStore,
  type: EventType,
  entity: Entity,
  at: number,
): BoxEvents[keyof BoxEvents] | undefined {
  if (type > EventType.Collision) return readTileEvent(store, entity, at);
  if (type >= EventType.Separate) return readPair(store, type, entity, at);
  if (type > EventType.Hit) return { entity };
  if (type === EventType.Hit) return readHit(store, entity, at);
  const detail = heap.i32[at + EventField.Detail];
  return {
    entity,
    cause: detail & CrushDetail.Teleported ? 'teleported' : 'squeezed',
    axis: detail & CrushDetail.OnY ? 'y' : 'x',
  };
}

/** A hitbox that was removed still gets its `separate` and `tileLeave`. */
function groupsOfEvent(store: BoxStore, event: BoxEvents[keyof BoxEvents]): number {
  const gone = 'hitbox' in event && event.hitbox.removed ? event.hitbox.group : undefined;
  const number = gone === undefined ? -1 : store.groups.findIndex(({ name }) => name === gone);
  return groupsOf(event.entity) | (number < 0 ? 0 : 1 << number);
}

/** Only a step writes the core's list, so handlers may call anything; the memory may grow under it, though. */
export function deliverEvents(store: BoxStore): void {
  const { world } = store;
  const events = store.at[Part.Events];
  for (let i = 0, count = sizeOf(events); i < count && !world.disposed; i++) {
    const { i32 } = heap;
    const at = itemsOf(events) + i * EventField.Words;
    const type = i32[at + EventField.Type];
    const id = i32[at + EventField.EntityId];
    // A handler that reads a list closes the gaps, which moves slots.
    const inSlot: Entity | undefined = store.entities[i32[at + EventField.Slot]];
    const entity = inSlot?.id === id ? inSlot : store.find('entity', id);
    const event = entity && !entity.removed && readEvent(store, type, entity, at);
    if (!event) continue;
    store.eventGroups = store.groupFilters.length > 0 ? groupsOfEvent(store, event) : 0;
    entity.listeners?.emit(type, event, world);
    world.listeners.emit(type, event, world);
  }
}
