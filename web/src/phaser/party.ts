import type { Filtered } from './arcade.js';
import type { Twin } from './twin.js';

/** The parties that a twin is in. All who are in the same ones share one, so a crowd costs no set and no list each. */
export type Membership = readonly Party[];

export const NO_PARTIES: Membership = [];

/** One side of a collider, for one step. */
export class Party {
  readonly twins: Twin[] = [];
  /** What each membership becomes by joining, and the last such pair. */
  readonly #joined = new Map<Membership, Membership>();
  #before: Membership | undefined;
  #after = NO_PARTIES;

  /** `group` is the physics group that they are in, whose own category counts too. */
  constructor(readonly group?: Filtered) {}

  has(twin: Twin): boolean {
    return twin.parties.includes(this);
  }

  add(twin: Twin): void {
    const { parties } = twin;
    if (parties !== this.#before) {
      if (parties.includes(this)) return;
      this.#before = parties;
      this.#after = this.#joined.get(parties) ?? [...parties, this];
      this.#joined.set(parties, this.#after);
    }
    twin.parties = this.#after;
    this.twins.push(twin);
  }
}
