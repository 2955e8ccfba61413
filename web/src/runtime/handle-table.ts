import { type Handle, type HandleKind, REMOVED } from './handle.js';

/** Gives the thing with this id its slot: in the handle that it had, if there is one of this kind, or in a new one. */
export type Claim = <H extends Handle>(id: number, kind: HandleKind, slot: number, make: () => H) => H;

/** After where the last search ended. Things are often asked for in order, so this is tried first. */
let likelyPlace = 0;

function search(sorted: readonly Handle[], id: number): Handle | undefined {
  if (likelyPlace < sorted.length && sorted[likelyPlace].id === id) return sorted[likelyPlace++];
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle].id < id) low = middle + 1;
    else high = middle;
  }
  likelyPlace = low + 1;
  return low < sorted.length && sorted[low].id === id ? sorted[low] : undefined;
}

/** A simulation's handles of every kind. Ids only rise, so a sorted list does a Map's work in a fifth of the memory. */
export class HandleTable {
  /** A World's own list, which is in order of id too. Its world adds to it, drops the removed and refills it. */
  entities: readonly Handle[] = [];
  #others: Handle[] = [];
  #removals = 0;
  #roster: readonly Handle[] | null = null;

  /** Its id must be above all live ones. A call that failed half way gives back the ids of those that it removed. */
  add<H extends Handle>(handle: H): H {
    if (this.#removals > 0 && this.#others[this.#others.length - 1].id >= handle.id) this.#dropRemoved();
    if (handle.kind !== 'entity') this.#others.push(handle);
    this.#roster = null;
    return handle;
  }

  remove(handle: Handle): void {
    handle.slot = REMOVED;
    this.#roster = null;
    if (handle.kind !== 'entity' && ++this.#removals * 2 > this.#others.length) this.#dropRemoved();
  }

  /** Knowing the kind saves a search, but one of another kind may still come back. */
  get(id: number, kind?: HandleKind): Handle | undefined {
    const other = kind === 'entity' ? undefined : search(this.#others, id);
    const handle = other ?? search(this.entities, id);
    return handle?.removed ? undefined : handle;
  }

  /** The live handles by id: the same array until one is added or removed, so checkpoints share it. */
  roster(): readonly Handle[] {
    if (this.#roster === null) {
      if (this.#removals > 0) this.#dropRemoved();
      this.#roster = this.#merged();
    }
    return this.#roster;
  }

  isCurrent(roster: readonly Handle[]): boolean {
    return roster === this.#roster;
  }

  /** Removes every handle, then lets `claimAll` name what the core holds. Those of `candidates` that it names live on. */
  rebuild(candidates: readonly Handle[], claimAll: (claim: Claim) => void): void {
    for (const list of [this.#others, this.entities]) for (const handle of list) handle.slot = REMOVED;
    this.entities = [];
    const made: Handle[] = [];
    claimAll(<H extends Handle>(id: number, kind: HandleKind, slot: number, make: () => H): H => {
      let handle = search(candidates, id);
      if (handle?.kind !== kind) {
        handle = make();
        made.push(handle);
      }
      handle.slot = slot;
      return handle as H;
    });
    const belongs = (handle: Handle) => handle.kind !== 'entity' && !handle.removed;
    const kept = candidates.filter(belongs);
    this.#others = made.length > 0 ? kept.concat(made.filter(belongs)).sort((a, b) => a.id - b.id) : kept;
    this.#removals = 0;
    this.#roster = made.length === 0 && kept.length + this.entities.length === candidates.length ? candidates : null;
  }

  #merged(): Handle[] {
    const others = this.#others;
    if (this.entities.length === 0) return others.slice();
    const merged: Handle[] = [];
    let next = 0;
    for (const entity of this.entities) {
      while (next < others.length && others[next].id < entity.id) merged.push(others[next++]);
      if (!entity.removed) merged.push(entity);
    }
    return merged.concat(others.slice(next));
  }

  #dropRemoved(): void {
    this.#others = this.#others.filter((handle) => !handle.removed);
    this.#removals = 0;
  }
}
