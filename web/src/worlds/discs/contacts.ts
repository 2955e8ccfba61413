import type { FlagSet } from '../../loaders/flag-names.js';
import { checkBoolean, checkFunction, checkObject, refuse } from '../../runtime/check.js';
import { core } from '../../runtime/core.js';
import { heap } from '../../runtime/heap.js';
import { warn } from '../../runtime/warnings.js';
import type { Disc } from './disc.js';
import { checkFlags } from './flags.js';
import { CONTACT_OPTIONS } from './known-options.js';
import { CONTACT_SIZE, ContactDouble, ContactWord, Recording, Storage } from './offsets.js';
import { optional } from './options.js';
import type { DiscStore } from './store.js';
import { type DiscTileRef, type TileWalls, tileRef } from './tile-walls.js';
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
  /** Only if `other` is tiles. */
  cell?: DiscTileRef;
}

export interface DiscEvents<Data = unknown> {
  /** Every contact of a step, in order. Those of a thing that a handler has removed are left out. */
  contact: DiscContact<Data>;
}

/** Which contacts a listener hears. The others cost it no event. */
export interface ContactOptions {
  /** One side, `disc` or `other`, has one of these flags in its `cGroup`. */
  of?: FlagSet;
  /** The opposite side has one of these. */
  with?: FlagSet;
  /** Only contacts that none of the last four steps had. A resting disc hops, so a shorter break does not count. */
  start?: boolean;
}

interface ContactFilter {
  of: number;
  with: number;
  start: boolean;
}

type Deliver = (contact: DiscContact, isCurrent: () => boolean) => void;

/** `words` is where the core's record is. */
function passes(filter: ContactFilter, words: number): boolean {
  const { i32 } = heap;
  if (filter.start && i32[words + ContactWord.Starts] === 0) return false;
  const disc = i32[words + ContactWord.DiscGroup];
  const other = i32[words + ContactWord.OtherGroup];
  return Boolean((disc & filter.of && other & filter.with) || (other & filter.of && disc & filter.with));
}

function checkFilter(type: unknown, options: ContactOptions): ContactFilter {
  const { of, with: opposite, start } = checkObject('options', CONTACT_OPTIONS.check(options));
  if (type !== 'contact' && (of ?? opposite ?? start) !== undefined) refuse('a type with options', '"contact"', type);
  return {
    of: optional(checkFlags, 'of', of, -1),
    with: optional(checkFlags, 'with', opposite, -1),
    start: optional(checkBoolean, 'start', start, false),
  };
}

/** @internal What the listeners of a world, and of its match, want to hear of contacts. */
export class ContactFeed {
  /** Whether anything listens. */
  isWanted = false;
  readonly #store: DiscStore;
  #filters: readonly ContactFilter[] = [];
  /** Where the record is that is being delivered, in words. */
  #current = 0;
  #hasWarned = false;

  constructor(store: DiscStore) {
    this.#store = store;
  }

  /** `subscribe` is the simulation's own `on`. */
  listen<Event>(
    type: unknown,
    handler: (event: Event) => void,
    options: ContactOptions,
    subscribe: (handler: (event: Event) => void) => () => void,
  ): () => void {
    const filter = checkFilter(type, options);
    if (type !== 'contact') return subscribe(handler);
    checkFunction('handler', handler);
    const stop = subscribe((event) => passes(filter, this.#current) && handler(event));
    this.#replaceFilters([...this.#filters, filter]);
    return () => {
      stop();
      this.#replaceFilters(this.#filters.filter((other) => other !== filter));
    };
  }

  /** Hands over each contact of the last step that is wanted, with a test of whether both sides still exist. */
  deliver(deliver: Deliver): void {
    const store = this.#store;
    const storage = store.locate();
    const first = heap.i32[storage + Storage.Contacts] >> 3;
    const end = first + heap.i32[storage + Storage.ContactCount] * CONTACT_SIZE;
    let disc: Disc | undefined;
    let other: Disc | Wall | undefined;
    const isCurrent = (): boolean => !disc?.removed && !other?.removed;
    for (let at = first; at < end; at += CONTACT_SIZE) {
      if (!this.#isWantedAt(2 * at)) continue;
      const { f64, i32 } = heap;
      disc = store.handles.get(i32[2 * at + ContactWord.Disc]) as Disc | undefined;
      other = store.handles.get(i32[2 * at + ContactWord.Other]) as Disc | Wall | undefined;
      if (!disc || !other) continue;
      const normalX = f64[at + ContactDouble.NormalX];
      const normalY = f64[at + ContactDouble.NormalY];
      const contact: DiscContact = { disc, other, normalX, normalY, speed: f64[at + ContactDouble.Speed] };
      const column = i32[2 * at + ContactWord.Column];
      if (column >= 0) contact.cell = tileRef(other as TileWalls, column, i32[2 * at + ContactWord.Row]);
      this.#current = 2 * at;
      deliver(contact, isCurrent);
    }
  }

  /** After a step in which the core saw two fixed discs meet. */
  warnOfFixedPair(): void {
    const { owner, fixedPairAt } = this.#store;
    const [a, b] = heap.i32.subarray(fixedPairAt, fixedPairAt + 2);
    heap.i32[fixedPairAt] = 0;
    if (this.#hasWarned) return;
    this.#hasWarned = true;
    try {
      warn(
        `discs ${a} and ${b} overlap and neither can be pushed (invMass 0), so both turn NaN, as in HaxBall; ` +
          'keep them apart, or give them flags that do not collide',
      );
    } catch (error) {
      owner.defer(error);
    }
  }

  #isWantedAt(words: number): boolean {
    for (const filter of this.#filters) if (passes(filter, words)) return true;
    return false;
  }

  #replaceFilters(filters: readonly ContactFilter[]): void {
    this.#filters = filters;
    this.isWanted = filters.length > 0;
    if (this.#store.owner.disposed) return;
    const recording = filters.some(({ start }) => start) ? Recording.ContactsAndStarts : Recording.Contacts;
    core.discsRecord(this.#store.address, this.isWanted ? recording : Recording.Nothing);
  }
}
