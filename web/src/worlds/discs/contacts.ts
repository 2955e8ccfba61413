import { heap } from '../../runtime/heap.js';
import type { Disc } from './disc.js';
import { CONTACT_SIZE, ContactDouble, ContactWord, View } from './layout.js';
import type { DiscStore } from './store.js';
import type { Wall } from './walls.js';

/** A disc met a later disc, or a wall. */
export interface DiscContact<Data = unknown> {
  disc: Disc<Data>;
  other: Disc<Data> | Wall;
  /** The normal points from `other` toward `disc`. */
  normalX: number;
  normalY: number;
  /** How fast they were closing along the normal, or 0. */
  speed: number;
}

export interface DiscEvents<Data = unknown> {
  /** Every contact of a step, in order. Those of a thing that a handler has removed are left out. */
  contact: DiscContact<Data>;
}

/** @internal Hands over each contact of the last step, with a test of whether both sides still exist. */
export function forEachContact(
  store: DiscStore,
  deliver: (contact: DiscContact, isCurrent: () => boolean) => void,
): void {
  const view = store.locate();
  const first = heap.i32[view + View.Contacts] >> 3;
  const end = first + heap.i32[view + View.ContactCount] * CONTACT_SIZE;
  let disc: Disc | undefined;
  let other: Disc | Wall | undefined;
  const isCurrent = (): boolean => !disc?.removed && !other?.removed;
  for (let at = first; at < end; at += CONTACT_SIZE) {
    const { f64, i32 } = heap;
    disc = store.handles.get(i32[2 * at + ContactWord.Disc]) as Disc | undefined;
    other = store.handles.get(i32[2 * at + ContactWord.Other]) as Disc | Wall | undefined;
    if (!disc || !other) continue;
    const normalX = f64[at + ContactDouble.NormalX];
    const normalY = f64[at + ContactDouble.NormalY];
    deliver({ disc, other, normalX, normalY, speed: f64[at + ContactDouble.Speed] }, isCurrent);
  }
}
