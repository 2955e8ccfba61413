import { heap } from '../../runtime/heap.js';
import { type Hitbox, kindAt } from './hitbox.js';
import { Body, Byte, Flag, HitboxField } from './layout.js';
import { SHAPE_KINDS } from './shapes.js';
import type { BoxStore } from './store.js';
import type { ShapeKind } from './types.js';
import { NO_SIDE, PIXEL } from './units.js';

/** @internal One enabled hitbox, with its bounds from that entity. The same object is used for every call. */
export interface HitboxReading {
  hitbox: Hitbox;
  shape: ShapeKind;
  /** The index of the entity that moves it. */
  entity: number;
  x: number;
  y: number;
  w: number;
  h: number;
  physical: boolean;
  oneWay: boolean;
  immovable: boolean;
}

/** @internal Reads the core's records in order: for a large world, several times quicker than each handle's getters. */
export function visitHitboxes(store: BoxStore, visit: (reading: HitboxReading) => void): void {
  store.closeGaps();
  const reading = {} as HitboxReading;
  for (let entity = 0; entity < store.entities.length; entity++) {
    const body = store.bodyAt(entity);
    const flipped = (heap.i32[body + Body.Flags] & Flag.FlipX) !== 0;
    reading.entity = entity;
    reading.immovable = heap.f64[(body + Body.Mass) >> 1] === Infinity;
    for (let slot = heap.i32[body + Body.FirstHitbox]; slot >= 0; ) {
      const { i32, u8 } = heap;
      const at = store.hitboxAt(slot);
      const bytes = 4 * (at + HitboxField.Bytes);
      const hitbox = store.hitboxes[slot] as Hitbox;
      slot = i32[at + HitboxField.Next];
      if (u8[bytes + Byte.Enabled] === 0) continue;
      reading.hitbox = hitbox;
      reading.shape = SHAPE_KINDS[kindAt(at)];
      reading.x = (flipped ? -i32[at + 2] : i32[at]) / PIXEL;
      reading.y = i32[at + 1] / PIXEL;
      reading.w = (i32[at + 2] - i32[at]) / PIXEL;
      reading.h = (i32[at + 3] - i32[at + 1]) / PIXEL;
      reading.physical = store.groups[u8[bytes + Byte.Group]].physical;
      reading.oneWay = u8[bytes + Byte.OpenSide] !== NO_SIDE;
      visit(reading);
    }
  }
}
