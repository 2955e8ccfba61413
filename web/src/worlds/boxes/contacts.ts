import { heap } from '../../runtime/heap.js';
import type { Entity } from './entity.js';
import { Body, ContactField, Flag, mapItems, Part } from './layout.js';
import type { BoxStore } from './store.js';
import type { Contact, TileRef } from './types.js';
import { SIDES, SPEED_UNIT } from './units.js';

export function readCell(store: BoxStore, at: number): TileRef | null {
  const { u32 } = heap;
  const id = u32[at + ContactField.LayerId];
  const layer = id === 0 ? undefined : store.recall('tiles', id);
  if (!layer) return null;
  return {
    layer,
    column: u32[at + ContactField.Column],
    row: u32[at + ContactField.Row],
    tile: u32[at + ContactField.Tile],
  };
}

function readNormal(at: number): { normalX: number; normalY: number } {
  const x = heap.i32[at + ContactField.NormalX];
  const y = heap.i32[at + ContactField.NormalY];
  // Math.hypot differs between engines.
  const length = Math.sqrt(x * x + y * y) || 1;
  return { normalX: x / length, normalY: y / length };
}

/** The core names the entity that moves the hitbox, which may be another's that is attached to it. */
function readOther(store: BoxStore, at: number): Entity | null {
  const id = heap.i32[at + ContactField.OtherId];
  const other = id === 0 ? undefined : store.find('entity', id);
  if (!other || (heap.i32[other.slot + Body.Flags] & Flag.InFamily) === 0) return other ?? null;
  const holder = store.recall('hitbox', heap.i32[at + ContactField.OtherHitboxId])?.entity ?? other;
  return holder.removed ? null : holder;
}

export function readContact(store: BoxStore, at: number): Contact {
  const { i32 } = heap;
  const { normalX, normalY } = readNormal(at);
  return {
    side: SIDES[i32[at + ContactField.Side]],
    other: readOther(store, at),
    cell: readCell(store, at),
    normalX,
    normalY,
    vx: i32[at + ContactField.Vx] / SPEED_UNIT,
    vy: i32[at + ContactField.Vy] / SPEED_UNIT,
  };
}

/** What the last call left in the core's list. */
export function readContacts(store: BoxStore): Contact[] {
  return mapItems(store.at[Part.Contacts], ContactField.Words, (at) => readContact(store, at));
}
