import { CaromError } from './errors.js';

export type HandleKind = 'disc' | 'vertex' | 'segment' | 'plane' | 'joint' | 'tiles' | 'player' | 'entity' | 'hitbox';

/** @internal Still negative when the offset of a field is added. */
export const REMOVED = -1024;

/** A live view of a thing in a simulation. Once that is removed, all but these members throw `removed`. */
export abstract class Handle<Data = unknown> {
  abstract get kind(): HandleKind;
  /** Unique in its simulation, and kept by snapshots. */
  declare readonly id: number;
  /** The game's own, and undefined until it is set. carom never reads it. */
  declare data: Data;
  /**
   * @internal Where the core keeps it, or REMOVED: an index into a list or, for an entity, into `heap.i32`.
   * Its world keeps this true when it closes gaps.
   */
  declare slot: number;

  /** @internal */
  constructor(id: number, slot: number) {
    this.id = id;
    this.slot = slot;
  }

  get removed(): boolean {
    return this.slot < 0;
  }

  /** Does nothing the second time. */
  abstract remove(): void;
}

/** @internal */
export function refuseRemoved(handle: Handle): never {
  throw new CaromError('removed', `${handle.kind} ${handle.id} was removed`);
}

/** @internal The slot of a handle that must be live. */
export function slotOf(handle: Handle): number {
  const { slot } = handle;
  return slot < 0 ? refuseRemoved(handle) : slot;
}
