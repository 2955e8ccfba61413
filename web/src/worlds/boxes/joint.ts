import { checkLimit, checkObject, checkRange, refuse } from '../../runtime/check.js';
import { core } from '../../runtime/core.js';
import { CaromError } from '../../runtime/errors.js';
import { Handle, slotOf } from '../../runtime/handle.js';
import type { Claim } from '../../runtime/handle-table.js';
import { heap } from '../../runtime/heap.js';
import { KnownOptions } from '../../runtime/known-options.js';
import type { Entity } from './entity.js';
import { blankRecord, itemsOf, JointField, mapItems, Part, sizeOf } from './layout.js';
import { MOST_JOINT_LENGTH, MOST_JOINTS, WORLD_EDGE } from './limits.js';
import type { BoxStore } from './store.js';
import { PIXEL, toLength } from './units.js';

type Vector = { readonly x: number; readonly y: number };
type Length = number | readonly [min: number, max: number];

/** What `addJoint` takes. */
export interface WorldJointOptions {
  a: Entity;
  /** Another entity, or a fixed point. */
  b: Entity | Vector;
  /** One length for a rod, or the least and the most: `[0, 100]` is a rope. Default: as far apart as they are now. */
  length?: Length;
  /** The share of its error that a step mends, from 0 to 1. Default 1, which is rigid. */
  stiffness?: number;
  /** From the position of `a`. Default 0, 0. */
  offsetA?: Partial<Vector>;
  /** The same for `b`. */
  offsetB?: Partial<Vector>;
}

const JOINT_OPTIONS = /* @__PURE__ */ new KnownOptions<WorldJointOptions>('addJoint', {
  a: 1,
  b: 1,
  length: 1,
  stiffness: 1,
  offsetA: 1,
  offsetB: 1,
});
const OFFSET_OPTIONS = /* @__PURE__ */ new KnownOptions<Vector>("A joint's offset", { x: 1, y: 1 });

function toOffset(name: string, offset: Partial<Vector>): number[] {
  const { x = 0, y = 0 } = checkObject(name, OFFSET_OPTIONS.check(offset));
  return toPoint(name, { x, y }, MOST_JOINT_LENGTH);
}

function toPoint(name: string, { x, y }: Vector, most: number): number[] {
  return [toLength(`${name}.x`, x, -most, most), toLength(`${name}.y`, y, -most, most)];
}

function toLengths(length: Length): number[] {
  const ends = Array.isArray(length) ? length : [length, length];
  if (ends.length !== 2) refuse('length', 'a number or [min, max]', length);
  const least = toLength('length', ends[0], 0, MOST_JOINT_LENGTH);
  // A strut that only keeps two apart has no upper end.
  const most = ends[1] === Number.POSITIVE_INFINITY ? MOST_JOINT_LENGTH : ends[1];
  return [least, toLength("length's max", most, ends[0], MOST_JOINT_LENGTH)];
}

const checkStiffness = (value: unknown): number => checkRange('stiffness', value, 0, 1) + 0;

/** The core's list is in order of id. */
function placeOf(joint: WorldJoint): number {
  slotOf(joint);
  const list = joint.store.at[Part.Joints];
  let low = 0;
  for (let high = sizeOf(list); low < high; ) {
    const middle = (low + high) >> 1;
    if (heap.i32[itemsOf(list) + middle * JointField.Words] < joint.id) low = middle + 1;
    else high = middle;
  }
  return low;
}

const recordOf = (joint: WorldJoint): number =>
  itemsOf(joint.store.at[Part.Joints]) + placeOf(joint) * JointField.Words;

function vectorAt(joint: WorldJoint, end: number): Vector {
  const at = recordOf(joint) + JointField.Offsets + 2 * end;
  return Object.freeze({ x: heap.i32[at] / PIXEL, y: heap.i32[at + 1] / PIXEL });
}

const endOf = (joint: WorldJoint, end: number): Entity | undefined =>
  joint.store.find('entity', heap.i32[recordOf(joint) + JointField.EndIds + end]);

function change(joint: WorldJoint, field: number, words: readonly number[], stiffness = joint.stiffness): void {
  const wanted = joint.store.stageCopy(recordOf(joint), JointField.Words);
  heap.i32.set(words, (wanted >> 2) + field);
  heap.f64[((wanted >> 2) + JointField.Stiffness) >> 1] = stiffness;
  core.boxSetJoint(joint.store.address, placeOf(joint), wanted);
}

/** A rod, rope or spring in a `World`. It goes when either of its ends does. */
export class WorldJoint<Data = unknown> extends Handle {
  /** @internal */
  declare readonly store: BoxStore;

  /** @internal */
  constructor(store: BoxStore, id: number) {
    super(id, 0);
    this.store = store;
  }

  get kind(): 'joint' {
    return 'joint';
  }

  get a(): Entity<Data> {
    return endOf(this, 0) as Entity<Data>;
  }

  /** An entity, or a fixed point. */
  get b(): Entity<Data> | Vector {
    return (endOf(this, 1) as Entity<Data> | undefined) ?? vectorAt(this, 1);
  }

  get offsetA(): Vector {
    return vectorAt(this, 0);
  }

  /** 0, 0 for a fixed point, which has it added. */
  get offsetB(): Vector {
    return endOf(this, 1) ? vectorAt(this, 1) : { x: 0, y: 0 };
  }

  /** One length, or the least and the most where they differ. Assign it to reel a rope in or out. */
  get length(): Length {
    const at = recordOf(this);
    const [least, most] = [heap.i32[at + JointField.Least] / PIXEL, heap.i32[at + JointField.Most] / PIXEL];
    return least === most ? least : [least, most];
  }
  set length(value: Length) {
    change(this, JointField.Least, toLengths(value));
  }

  get stiffness(): number {
    return heap.f64[(recordOf(this) + JointField.Stiffness) >> 1];
  }
  set stiffness(value: number) {
    change(this, 0, [], checkStiffness(value));
  }

  remove(): void {
    if (this.removed) return;
    core.boxRemoveJoint(this.store.address, placeOf(this));
    this.store.world.handles.remove(this);
  }
}

/** @internal */
export function addJoint(store: BoxStore, options: WorldJointOptions): WorldJoint {
  const {
    a,
    b,
    length,
    stiffness = 1,
    offsetA = {},
    offsetB = {},
  } = checkObject('options', JOINT_OPTIONS.check(options));
  store.indexOfOwn('a', a);
  const isFixed = !(checkObject('b', b) instanceof Handle);
  if (!isFixed) store.indexOfOwn('b', b as Entity);
  if (a === b) throw new CaromError('bad-argument', 'a joint needs two different ends, but a and b are one entity');
  const from = toOffset('offsetA', offsetA);
  const shift = toOffset('offsetB', offsetB);
  const end = toPoint('b', b, WORLD_EDGE).map((coordinate, axis) => coordinate + shift[axis]);
  if (isFixed) toPoint('b + offsetB', { x: end[0] / PIXEL, y: end[1] / PIXEL }, WORLD_EDGE);
  const [dx, dy] = [(end[0] - from[0]) / PIXEL - a.x, (end[1] - from[1]) / PIXEL - a.y];
  const lengths = toLengths(length === undefined ? Math.sqrt(dx * dx + dy * dy) : length);
  const share = checkStiffness(stiffness);
  checkLimit('joints', sizeOf(store.at[Part.Joints]) + 1, MOST_JOINTS);
  const id = store.takeId();
  const wanted = store.stage(blankRecord(JointField.Words));
  heap.i32.set([a.id, isFixed ? 0 : (b as Entity).id], (wanted >> 2) + JointField.EndIds);
  heap.i32.set([...from, ...(isFixed ? end : shift)], (wanted >> 2) + JointField.Offsets);
  heap.i32.set(lengths, (wanted >> 2) + JointField.Least);
  heap.f64[((wanted >> 2) + JointField.Stiffness) >> 1] = share;
  core.boxAddJoint(store.address, wanted);
  return store.world.handles.add(new WorldJoint(store, id));
}

/** @internal */
export function jointsOf(store: BoxStore): WorldJoint[] {
  return mapItems(
    store.at[Part.Joints],
    JointField.Words,
    (at) => store.world.handles.get(heap.i32[at + JointField.Id]) as WorldJoint,
  );
}

/** @internal The ids of the joints that the core will remove along with this entity. */
export function jointIdsOf({ store, id }: Entity): number[] {
  const { i32 } = heap;
  const ids: number[] = [];
  const list = store.at[Part.Joints];
  for (let at = itemsOf(list), left = sizeOf(list); left > 0; at += JointField.Words, left--) {
    if (i32[at + JointField.EndIds] === id || i32[at + JointField.EndIds + 1] === id) ids.push(i32[at + JointField.Id]);
  }
  return ids;
}

/** @internal After a restore. */
export function claimJoints(store: BoxStore, claim: Claim): void {
  for (const id of mapItems(store.at[Part.Joints], JointField.Words, (at) => heap.i32[at + JointField.Id])) {
    claim(id, 'joint', 0, () => new WorldJoint(store, id));
  }
}
