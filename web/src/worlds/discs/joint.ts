import { core } from '../../runtime/core.js';
import { Handle, slotOf } from '../../runtime/handle.js';
import { heap } from '../../runtime/heap.js';
import type { Disc } from './disc.js';
import { JOINT_SIZE, JointDouble, JointWord } from './offsets.js';
import type { DiscStore } from './store.js';

const jointRecord = (joint: Joint): number => joint.store.jointsAt + slotOf(joint) * JOINT_SIZE;

/** A rod, rope or spring between two discs. It goes when either of them does. */
export class Joint<Data = unknown> extends Handle {
  /** @internal */
  declare readonly store: DiscStore;

  /** @internal */
  constructor(store: DiscStore, id: number, slot: number) {
    super(id, slot);
    this.store = store;
  }

  get kind(): 'joint' {
    return 'joint';
  }

  get d0(): Disc<Data> {
    return this.store.handles.get(heap.i32[2 * jointRecord(this) + JointWord.D0]) as Disc<Data>;
  }

  get d1(): Disc<Data> {
    return this.store.handles.get(heap.i32[2 * jointRecord(this) + JointWord.D1]) as Disc<Data>;
  }

  /** One length, or the least and the most where they differ. */
  get length(): number | readonly [min: number, max: number] {
    const min = heap.f64[jointRecord(this) + JointDouble.MinLength];
    const max = heap.f64[jointRecord(this) + JointDouble.MaxLength];
    return min === max ? min : [min, max];
  }

  /** A number if it is a spring. */
  get strength(): number | 'rigid' {
    const strength = heap.f64[jointRecord(this) + JointDouble.Strength];
    return Number.isFinite(strength) ? strength : 'rigid';
  }

  /** 0xRRGGBB, or -1 for transparent. */
  get color(): number {
    return heap.i32[2 * jointRecord(this) + JointWord.Color];
  }

  remove(): void {
    if (this.removed) return;
    this.store.checkEditable('remove');
    core.discsRemoveJoint(this.store.address, this.id);
    this.store.retire(this);
  }
}
