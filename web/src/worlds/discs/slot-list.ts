import type { Handle } from '../../runtime/handle.js';

/** Handles in the order of one of the core's lists, with the same tombstones. */
export class SlotList<H extends Handle> {
  /** By slot, removed ones included. */
  slots: H[] = [];
  hasTombstones = false;
  #views: Partial<Record<string, readonly H[]>> | null = null;

  push<Added extends H>(handle: Added): Added {
    this.slots.push(handle);
    this.#views = null;
    return handle;
  }

  noteRemoval(): void {
    this.hasTombstones = true;
    this.#views = null;
  }

  compact(): void {
    if (!this.hasTombstones) return;
    const { slots } = this;
    let kept = 0;
    for (let i = 0; i < slots.length; i++) {
      const handle = slots[i];
      if (handle.slot < 0) continue;
      handle.slot = kept;
      slots[kept++] = handle;
    }
    slots.length = kept;
    this.hasTombstones = false;
  }

  refill(count: number, handleAt: (slot: number) => H): void {
    this.slots = [];
    for (let slot = 0; slot < count; slot++) this.slots.push(handleAt(slot));
    this.hasTombstones = false;
    this.#views = null;
  }

  live<Kind extends H>(kind: Kind['kind']): Kind[] {
    return this.slots.filter((handle) => handle.slot >= 0 && handle.kind === kind) as Kind[];
  }

  /** For the game alone, which might sort it: the same array until the list changes. */
  view<Kind extends H>(kind: Kind['kind']): readonly Kind[] {
    this.#views ??= {};
    this.#views[kind] ??= this.live(kind);
    return this.#views[kind] as readonly Kind[];
  }
}
