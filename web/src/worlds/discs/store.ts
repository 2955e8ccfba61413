import { checkLimit } from '../../runtime/check.js';
import { core } from '../../runtime/core.js';
import type { Handle } from '../../runtime/handle.js';
import type { Claim, HandleTable } from '../../runtime/handle-table.js';
import { heap } from '../../runtime/heap.js';
import { Activity, type Simulation } from '../../runtime/simulation.js';
import { ContactFeed } from './contacts.js';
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
  Storage,
  WALL_SIZE,
  WallWord,
} from './offsets.js';
import { SlotList } from './slot-list.js';
import { TileWalls } from './tile-walls.js';
import { Plane, Segment, Vertex, type Wall } from './walls.js';

/** By WallKind. */
const WALL_CLASSES = [Plane, Segment, Vertex, TileWalls];

export type Owner = Pick<
  Simulation<never>,
  'activity' | 'handles' | 'memory' | 'disposed' | 'checkLive' | 'refuseCall' | 'defer'
>;

/** Keeps a world's handles in step with its lists in the core. */
export class DiscStore {
  /** The DiscWorld, or its Match. Through this, a handle keeps it from being collected. */
  readonly owner: Owner;
  readonly handles: HandleTable;
  /** Of the core's DiscScene. */
  readonly address: number;
  readonly discs = new SlotList<Disc>();
  readonly walls = new SlotList<Wall>();
  readonly joints = new SlotList<Joint>();
  readonly contacts = new ContactFeed(this);
  /** Why a match needs this disc, if it does. */
  roleOf: (disc: Disc) => 'the ball' | "a player's disc" | undefined = () => undefined;

  // Where the lists start, in doubles; `awakeAt` and `fixedPairAt` in words.
  stateAt = 0;
  positionsAt = 0;
  discsAt = 0;
  awakeAt = 0;
  wallsAt = 0;
  jointsAt = 0;
  fixedPairAt = 0;

  /** Whether the index of queries may want to hear that a disc has moved. */
  reportsMoves = false;
  /** Once a tile has been set, any rewind may change an outline. This counts those. */
  hasSetTiles = false;
  tileRewinds = 0;

  #hasNewTombstones = false;
  /** The joints of each disc, by its id. Made by the first removal that needs it. */
  #jointsOf: Map<number, Joint[]> | null = null;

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
    core.discsSetNextId(this.address, id);
  }

  /** After any call that may have moved a list. Returns where the core's Storage is, in words. */
  locate(): number {
    const storage = core._discs_storage(this.address) >> 2;
    const { i32 } = heap;
    this.stateAt = i32[storage + Storage.State] >> 3;
    this.positionsAt = i32[storage + Storage.Positions] >> 3;
    this.discsAt = i32[storage + Storage.Discs] >> 3;
    this.awakeAt = i32[storage + Storage.Awake] >> 2;
    this.wallsAt = i32[storage + Storage.Walls] >> 3;
    this.jointsAt = i32[storage + Storage.Joints] >> 3;
    this.fixedPairAt = i32[storage + Storage.FixedPair] >> 2;
    return storage;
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
    if (list.slots.length + more > MOST_OF_A_KIND) this.compact(true);
    checkLimit(things, list.slots.length + more, MOST_OF_A_KIND);
    checkLimit('ids', this.nextId + more, MOST_IDS);
  }

  /** Takes in the handle of what the core has just put last. */
  admit<H extends Handle, Added extends H>(list: SlotList<H>, handle: Added): Added {
    return this.handles.add(list.push(handle));
  }

  noteJoint(joint: Joint): void {
    const jointsOf = this.#jointsOf;
    if (jointsOf === null) return;
    for (const { id } of [joint.d0, joint.d1]) {
      if (!jointsOf.get(id)?.push(joint)) jointsOf.set(id, [joint]);
    }
  }

  /** Removes the handle of what the core has marked, and those of what goes with it. */
  retire(handle: Handle): void {
    const { kind } = handle;
    if (kind === 'vertex') this.#retireSegmentsAt(handle);
    if (kind === 'disc' && this.joints.slots.length > 0) this.#retireJointsOf(handle);
    this.handles.remove(handle);
    (kind === 'disc' ? this.discs : kind === 'joint' ? this.joints : this.walls).noteRemoval();
    this.#hasNewTombstones = true;
  }

  /** Before any call in which the core would do so itself: a step, or with `allWalls` whatever saves the state. */
  compact(allWalls = false): void {
    if (this.#hasNewTombstones || (allWalls && this.walls.hasTombstones)) this.#dropTombstones(allWalls);
  }

  noteRewind(): void {
    if (this.hasSetTiles) this.tileRewinds++;
  }

  claimHandles(claim: Claim): void {
    const storage = this.locate();
    const { i32 } = heap;
    this.discs.refill(i32[storage + Storage.DiscCount], (slot) => {
      const id = i32[2 * (this.discsAt + slot * DISC_SIZE) + DiscWord.Id];
      return claim(id, 'disc', slot, () => new Disc(this, id, slot));
    });
    this.walls.refill(i32[storage + Storage.WallCount], (slot) => {
      const record = 2 * (this.wallsAt + slot * WALL_SIZE);
      const [id, Kind] = [i32[record + WallWord.Id], WALL_CLASSES[i32[record + WallWord.Kind]]];
      const wall = claim<Wall>(id, Kind.prototype.kind, slot, () => new Kind(this, id, slot));
      if (wall instanceof TileWalls) wall.forgetOutline();
      return wall;
    });
    this.joints.refill(i32[storage + Storage.JointCount], (slot) => {
      const id = i32[2 * (this.jointsAt + slot * JOINT_SIZE) + JointWord.Id];
      return claim(id, 'joint', slot, () => new Joint(this, id, slot));
    });
    this.#hasNewTombstones = false;
    this.#jointsOf = null;
  }

  #dropTombstones(allWalls: boolean): void {
    if (core.discsCompact(this.address, allWalls)) this.walls.compact();
    if (this.joints.hasTombstones) this.#jointsOf = null;
    this.discs.compact();
    this.joints.compact();
    this.#hasNewTombstones = false;
  }

  /** Follows the core's chain of them. */
  #retireSegmentsAt(vertex: Handle): void {
    const linkAt = (slot: number, end: number) =>
      heap.i32[2 * (this.wallsAt + slot * WALL_SIZE) + WallWord.Links + end];
    for (let link = linkAt(vertex.slot, 0); link >= 0; link = linkAt(link >> 1, link & 1)) {
      const segment = this.walls.slots[link >> 1];
      if (!segment.removed) this.retire(segment);
    }
  }

  #retireJointsOf(disc: Handle): void {
    if (this.#jointsOf === null) {
      this.#jointsOf = new Map();
      for (const joint of this.joints.live<Joint>('joint')) this.noteJoint(joint);
    }
    for (const joint of this.#jointsOf.get(disc.id) ?? []) if (!joint.removed) this.retire(joint);
  }
}
