import type { Handle } from '../../runtime/handle.js';

/** The hitboxes and layers that were removed, for as long as a `separate` or a `tileLeave` may name them. */
export class Departed {
  /** Since the last step began. */
  recent: Handle[] = [];
  #earlier: readonly Handle[] = [];
  /** Most games never ask, so this waits for the first search. */
  #byId: Map<number, Handle> | undefined;

  add(handle: Handle): void {
    this.recent.push(handle);
    this.#byId?.set(handle.id, handle);
  }

  get(id: number): Handle | undefined {
    if (this.#byId === undefined) {
      this.#byId = new Map();
      for (const list of [this.#earlier, this.recent]) for (const handle of list) this.#byId.set(handle.id, handle);
    }
    return this.#byId.get(id);
  }

  beginStep(): void {
    if (this.recent.length + this.#earlier.length === 0) return;
    this.#earlier = this.recent;
    this.resume([]);
  }

  resume(recent: Handle[]): void {
    this.recent = recent;
    this.#byId = undefined;
  }
}
