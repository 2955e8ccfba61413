import { checkLimit } from '../../runtime/check.js';
import { core } from '../../runtime/core.js';
import type { Handle } from '../../runtime/handle.js';
import type { Claim, HandleTable } from '../../runtime/handle-table.js';
import { heap } from '../../runtime/heap.js';
import { Activity, type Simulation } from '../../runtime/simulation.js';
import { Disc } from './disc.js';
import { Joint } from './joint.js';
import {
  DISC_SIZE,
  DiscWord,
  JOINT_SIZE,
  JointWord,
  MOST_IDS,
  MOST_OF_A_KIND,
  StateWord,
  View,
  WALL_SIZE,
  WallWord,
} from './layout.js';
import { SlotList } from './slot-list.js';
import { Plane, Segment, TileWalls, Vertex, type Wall } from './walls.js';

/** By WallKind. */
export const WALL_CLASSES = [Plane, Segment, Vertex, TileWalls];

export type Owner = Pick<
  Simulation<never>,
  'activity' | 'handles' | 'memory' | 'disposed' | 'checkLive' | 'refuseCall' | 'defer'
>;

/** Keeps a world's handles in step with its lists in the core. */
export class DiscStore {
  /** The DiscWorld, or its Match. Through this, a handle keeps it from being collected. */
  readonly owner: Owner;
  readonly handles: HandleTable;
  /** Of the core's DiscWorld. */
  readonly address: number;
  readonly discs = new SlotList<Disc>();
  readonly walls = new SlotList<Wall>();
  readonly joints = new SlotList<Joint>();
  /** Why a match needs this disc, if it does. */
  roleOf: (disc: Disc) => 'the ball' | "a player's disc" | undefined = () => undefined;

  // Where the lists start, in doubles; `awakeAt` in words.
  stateAt = 0;
  positionsAt = 0;
  discsAt = 0;
  awakeAt = 0;
  wallsAt = 0;
  jointsAt = 0;

  #hasGaps = false;
  /** The joints of each disc and the segments of each vertex, by its id. Made by the first removal that needs it. */
  #dependents: Map<number, Handle[]> | null = null;

  constructor(owner: Owner, address: number) {
    this.owner = owner;
    this.handles = owner.handles;
    this.address = address;
    this.locate();
  }

  get nextId(): number {
    return heap.i32[2 * this.stateAt + StateWord.NextId];
  }
  set nextId(id: number) {
    heap.i32[2 * this.stateAt + StateWord.NextId] = id;
  }

  /** After any call that may have moved a list. Returns where the core's View is, in words. */
  locate(): number {
    const view = core._discs_view(this.address) >> 2;
    const { i32 } = heap;
    this.stateAt = i32[view + View.State] >> 3;
    this.positionsAt = i32[view + View.Positions] >> 3;
    this.discsAt = i32[view + View.Discs] >> 3;
    this.awakeAt = i32[view + View.Awake] >> 2;
    this.wallsAt = i32[view + View.Walls] >> 3;
    this.jointsAt = i32[view + View.Joints] >> 3;
    return view;
  }

  /** Runs a call that may move lists even if it then runs out of memory. */
  grow<T>(call: () => T): T {
    try {
      return call();
    } finally {
      this.locate();
    }
  }

  checkEditable(call: string): void {
    if (this.owner.activity > Activity.Stepping) this.owner.refuseCall(call);
  }

  /** Before adding `more` to a list, each with an id of its own and perhaps one for its player. */
  checkRoom(call: string, things: 'discs' | 'walls' | 'joints', more = 1): void {
    this.checkEditable(call);
    const list = this[things];
    if (list.slots.length + more > MOST_OF_A_KIND) this.closeGaps();
    checkLimit(things, list.slots.length + more, MOST_OF_A_KIND);
    checkLimit('ids', this.nextId + more, MOST_IDS);
  }

  /** Takes in the handle of what the core has just put last. */
  admit<H extends Handle, Added extends H>(list: SlotList<H>, handle: Added): Added {
    return this.handles.add(list.push(handle));
  }

  /** Once a new segment's or joint's record is filled in. */
  noteDependent(handle: Handle, ends: readonly Handle[]): void {
    const dependents = this.#dependents;
    if (dependents === null) return;
    for (const { id } of ends) {
      if (!dependents.get(id)?.push(handle)) dependents.set(id, [handle]);
    }
  }

  /** Removes the handle of what the core has marked, and those of what the core will drop with it. */
  retire(handle: Handle): void {
    const { kind } = handle;
    const hasDependents = kind === 'vertex' || (kind === 'disc' && this.joints.slots.length > 0);
    for (const dependent of (hasDependents && this.#dependentsOf(handle)) || []) {
      if (!dependent.removed) this.retire(dependent);
    }
    this.handles.remove(handle);
    (kind === 'disc' ? this.discs : kind === 'joint' ? this.joints : this.walls).noteRemoval();
    this.#hasGaps = true;
  }

  /** Before any call in which the core would close its own. */
  closeGaps(): void {
    if (this.#hasGaps) this.#closeMarkedGaps();
  }

  claimHandles(claim: Claim): void {
    const view = this.locate();
    const { i32 } = heap;
    this.discs.refill(i32[view + View.DiscCount], (slot) => {
      const id = i32[2 * (this.discsAt + slot * DISC_SIZE) + DiscWord.Id];
      return claim(id, 'disc', slot, () => new Disc(this, id, slot));
    });
    this.walls.refill(i32[view + View.WallCount], (slot) => {
      const record = 2 * (this.wallsAt + slot * WALL_SIZE);
      const [id, Kind] = [i32[record + WallWord.Id], WALL_CLASSES[i32[record + WallWord.Kind]]];
      const wall = claim<Wall>(id, Kind.prototype.kind, slot, () => new Kind(this, id, slot));
      if (wall instanceof TileWalls) wall.forgetOutline();
      return wall;
    });
    this.joints.refill(i32[view + View.JointCount], (slot) => {
      const id = i32[2 * (this.jointsAt + slot * JOINT_SIZE) + JointWord.Id];
      return claim(id, 'joint', slot, () => new Joint(this, id, slot));
    });
    this.#hasGaps = false;
    this.#dependents = null;
  }

  #closeMarkedGaps(): void {
    core.discsCloseGaps(this.address);
    for (const list of [this.discs, this.walls, this.joints]) list.closeGaps();
    this.#hasGaps = false;
    this.#dependents = null;
  }

  #dependentsOf(handle: Handle): Handle[] | undefined {
    if (this.#dependents === null) {
      this.#dependents = new Map();
      for (const joint of this.joints.live<Joint>('joint')) this.noteDependent(joint, [joint.d0, joint.d1]);
      for (const segment of this.walls.live<Segment>('segment')) this.noteDependent(segment, [segment.v0, segment.v1]);
    }
    return this.#dependents.get(handle.id);
  }
}
