import { core } from '../../runtime/core.js';
import { heap } from '../../runtime/heap.js';
import { Listeners } from '../../runtime/listeners.js';
import { readCell, readContact } from './contacts.js';
import type { Entity } from './entity.js';
import { ContactField, EventField, itemsOf, Part, sizeOf } from './layout.js';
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

enum Type {
  Crushed,
  Hit,
  Separate = 10,
  Overlap,
  Collision,
}

/** What to ask the core for. Whether `separate` is owed depends on whether its `overlap` was dropped. */
export function eventsWanted(listeners: { readonly mask: number } | undefined): number {
  const mask = listeners?.mask ?? 0;
  return mask & (1 << Type.Separate) ? mask | (1 << Type.Overlap) : mask;
}

export function tellWhatIsWanted(entity: Entity): void {
  if (entity.removed) return;
  const { store } = entity;
  heap.i32[itemsOf(store.at[Part.Listening]) + indexOf(entity)] = eventsWanted(store.listeners?.get(entity));
}

export function listenTo<K extends keyof BoxEvents>(
  entity: Entity,
  type: K,
  handler: (event: BoxEvents[K]) => void,
): () => void {
  const { store } = entity;
  store.listeners ??= new WeakMap();
  const listeners = store.listeners.get(entity) ?? new Listeners<BoxEvents>(EVENT_TYPES);
  store.listeners.set(entity, listeners);
  return listeners.add(type, handler, () => tellWhatIsWanted(entity));
}

function readPair(store: BoxStore, type: Type, entity: Entity, at: number): PairEvent | undefined {
  const { i32 } = heap;
  const hitboxId = i32[at + EventField.HitboxId];
  const otherHitboxId = i32[at + EventField.Contact + ContactField.OtherHitboxId];
  const hitbox = store.recall('hitbox', hitboxId);
  const otherHitbox = store.recall('hitbox', otherHitboxId);
  if (hitbox && otherHitbox && (type === Type.Separate || !(hitbox.removed || otherHitbox.removed))) {
    return { entity, hitbox, other: otherHitbox.entity, otherHitbox, primary: i32[at + EventField.Detail] === 1 };
  }
  if (type === Type.Overlap) core.boxRetractOverlap(store.address, hitboxId, otherHitboxId);
  return undefined;
}

/** Nothing for an event that a removal has outdated. */
function readEvent(store: BoxStore, type: Type, entity: Entity, at: number): BoxEvents[keyof BoxEvents] | undefined {
  const detail = heap.i32[at + EventField.Detail];
  const contactAt = at + EventField.Contact;
  if (type === Type.Crushed)
    return { entity, cause: detail & 1 ? 'teleported' : 'squeezed', axis: detail & 2 ? 'y' : 'x' };
  if (type === Type.Hit) {
    const contact = readContact(store, contactAt);
    if (contact.cell?.layer.removed || (!contact.other && heap.i32[contactAt + ContactField.OtherId] !== 0))
      return undefined;
    return { entity, ...contact, speed: detail / SPEED_UNIT };
  }
  if (type < Type.Separate) return { entity };
  if (type <= Type.Collision) return readPair(store, type, entity, at);
  const cell = readCell(store, contactAt);
  const hitbox = store.recall('hitbox', heap.i32[at + EventField.HitboxId]);
  return cell && hitbox ? { entity, hitbox, ...cell } : undefined;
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
    store.listeners?.get(entity)?.emit(type, event, world);
    world.listeners.emit(type, event, world);
  }
}
