import { checkLimit, refuse } from '../../runtime/check.js';
import { core } from '../../runtime/core.js';
import { type Handle, slotOf } from '../../runtime/handle.js';
import { heap } from '../../runtime/heap.js';
import type { Simulation } from '../../runtime/simulation.js';
import { Departed } from './departed.js';
import type { Entity } from './entity.js';
import { BUILT_IN_GROUPS, type Groups } from './groups.js';
import type { Hitbox } from './hitbox.js';
import { Body, Flag, HitboxField, itemsOf, Part, sizeOf } from './layout.js';
import { MOST_ID } from './limits.js';
import type { TileLayer } from './tile-layer.js';
import type { BoxEvents } from './types.js';

interface Kinds {
  entity: Entity;
  hitbox: Hitbox;
  tiles: TileLayer;
}

/** Makes any place in the memory negative. */
const STALE = -(2 ** 29);

/** The core's calls know an entity by this. Its `slot` is the place of its body, which saves each getter a load. */
export function indexOf(entity: Entity): number {
  return ((slotOf(entity) - entity.store.firstBody) / Body.Words) | 0;
}

/** What a world and its handles share. Through it a handle keeps its world from being collected. */
export class BoxStore {
  readonly world: Simulation<BoxEvents>;
  /** The place of each `Part`, in words. They never move. */
  readonly at: number[] = [];
  /** The places where a call takes a record, and a shape. */
  readonly #stagedRecord = core.boxStagedRecord() >> 2;
  readonly stagedShape = core.boxStagedShape() >> 2;
  /** The place of the first body. Adding an entity, a rewind and a restore may move it. */
  firstBody = 0;
  /** `Body.Touching` while the bodies' records of what they touch are known to be true, and otherwise STALE. */
  touchingField = STALE;

  groups: Groups = BUILT_IN_GROUPS;
  /** By index, with the removed ones until the gaps are closed. */
  entities: Entity[] = [];
  gaps = 0;
  hitboxCount = 0;
  /** By slot, for the results of queries. */
  hitboxes: (Hitbox | undefined)[] = [];
  /** Scratch: the hitboxes of an entity that is being removed. */
  readonly leaving: (Hitbox | undefined)[] = [];
  layers: readonly TileLayer[] = [];
  /** What `world.entities` last gave, while it is still true. */
  shownEntities: readonly Entity[] | undefined;
  #positions: Float64Array = new Float64Array(0);
  shownVelocities: Float64Array = new Float64Array(0);
  /** Few entities have these, and a field would cost every one of them. */
  shownHitboxes = new WeakMap<Entity, readonly Hitbox[]>();
  /** Whether an entity has ever had a listener of its own. */
  entitiesListen = false;
  /** The world's listeners that hear only some groups, as bits of both. */
  groupFilters: readonly { types: number; groups: number }[] = [];
  /** The groups of the entity whose event is being delivered, while there are such listeners. */
  eventGroups = 0;
  /** Whether a hitbox has ever changed its group, which a rewind may undo. */
  regrouped = false;
  listeningIsStale = false;

  readonly departed = new Departed();
  /** Nothing with this id or a later one has been through a step, so no event is owed for it. */
  firstUnsteppedId = 0;

  constructor(world: Simulation<BoxEvents>) {
    this.world = world;
    world.handles.entities = this.entities;
    for (let part = 0; part < Part.Count; part++) this.at.push(core.boxAddressOf(this.address, part) >> 2);
  }

  /** For a call into the core. Any call may change what touches, so asking for this forgets it. */
  get address(): number {
    this.touchingField = STALE;
    return this.world.memory.address;
  }

  /** Brings `firstBody`, the entities' places and `touchingField` up to date. */
  refresh(): void {
    const first = itemsOf(this.at[Part.Bodies]);
    if (first !== this.firstBody) this.#followBodies(first);
    this.touchingField = heap.i32[this.at[Part.TouchingIsStale]] === 0 ? Body.Touching : STALE;
  }

  #followBodies(first: number): void {
    for (const entity of this.entities) if (!entity.removed) entity.slot += first - this.firstBody;
    this.firstBody = first;
  }

  get nextId(): number {
    return heap.i32[this.at[Part.NextId]];
  }

  /** The id that the next thing will get. */
  takeId(): number {
    checkLimit('ids', this.nextId + 1, MOST_ID);
    return this.nextId;
  }

  bodyAt(index: number): number {
    return this.firstBody + index * Body.Words;
  }

  hitboxAt(slot: number): number {
    return itemsOf(this.at[Part.Hitboxes]) + slot * HitboxField.Words;
  }

  positions(): Float64Array {
    this.world.checkLive();
    this.closeGaps();
    this.#positions = this.viewOfPairs(Part.Positions, this.#positions);
    return this.#positions;
  }

  /** Over a list of two doubles for each entity: the last view, if that is still right. */
  viewOfPairs(part: Part, last: Float64Array): Float64Array {
    const start = itemsOf(this.at[part]) >> 1;
    const length = 2 * this.entities.length;
    // A view over memory that has since grown has length 0.
    return last.length === length && last.byteOffset === start * 8 ? last : heap.f64.subarray(start, start + length);
  }

  /** Puts a record where a call can take it, and returns its address. */
  stage(words: ArrayLike<number>): number {
    const at = this.#stagedRecord;
    for (let i = 0; i < words.length; i++) heap.i32[at + i] = words[i];
    return at * 4;
  }

  /** The same, from a record of the core. */
  stageCopy(from: number, words: number): number {
    const at = this.#stagedRecord;
    heap.i32.copyWithin(at, from, from + words);
    return at * 4;
  }

  /** The slot of the hitbox after this one on its body, or -1. */
  nextHitbox(slot: number): number {
    return heap.i32[this.hitboxAt(slot) + HitboxField.Next];
  }

  /** The place of the body that moves the entity's hitboxes: its own, unless it is attached. */
  rootOf(entity: Entity): number {
    const body = slotOf(entity);
    if ((heap.i32[body + Body.Flags] & Flag.InFamily) === 0) return body;
    return this.bodyAt(core.boxRootOf(this.address, indexOf(entity)));
  }

  /** The slot of the first hitbox that moves with the entity, which may be another's, or -1. */
  firstHitbox(entity: Entity): number {
    const root = this.rootOf(entity);
    return heap.i32[root + Body.FirstHitbox];
  }

  /** Writes the entity's own hitboxes over the start of the list, and returns how many they are. */
  gatherHitboxes(entity: Entity, list: (Hitbox | undefined)[]): number {
    let count = 0;
    for (let slot = this.firstHitbox(entity); slot >= 0; slot = this.nextHitbox(slot)) {
      const hitbox = this.hitboxes[slot] as Hitbox;
      if (hitbox.entity === entity) list[count++] = hitbox;
    }
    return count;
  }

  find<K extends keyof Kinds>(kind: K, id: number): Kinds[K] | undefined {
    const handle = this.world.handles.get(id, kind);
    return handle?.kind === kind ? (handle as Kinds[K]) : undefined;
  }

  /** Also finds what this step's events may name although it was removed. */
  recall<K extends keyof Kinds>(kind: K, id: number): Kinds[K] | undefined {
    const handle = this.world.handles.get(id, kind) ?? this.departed.get(id);
    return handle?.kind === kind ? (handle as Kinds[K]) : undefined;
  }

  /** For a hitbox that the core has just added. */
  enrol(hitbox: Hitbox): void {
    this.world.handles.add(hitbox);
    this.hitboxes[hitbox.slot] = hitbox;
    this.hitboxCount++;
  }

  retire(handle: Hitbox | TileLayer): void {
    if (handle.kind === 'hitbox') {
      this.hitboxes[handle.slot] = undefined;
      this.hitboxCount--;
    }
    if (handle.id < this.firstUnsteppedId) this.departed.add(handle);
    this.world.handles.remove(handle);
  }

  beginStep(): void {
    this.closeGaps();
    this.firstUnsteppedId = this.nextId;
    this.departed.beginStep();
  }

  /** After a rewind or restore. */
  resume(groups: Groups, departed: readonly Handle[]): void {
    this.refresh();
    this.groups = groups;
    this.listeningIsStale ||= this.regrouped && this.groupFilters.length > 0;
    this.firstUnsteppedId = this.nextId;
    this.departed.resume(departed.slice());
  }

  repopulate(entities: Entity[], layers: readonly TileLayer[], hitboxes: readonly Hitbox[]): void {
    this.entities = this.world.handles.entities = entities;
    this.layers = layers;
    this.hitboxCount = hitboxes.length;
    this.hitboxes = new Array(sizeOf(this.at[Part.Hitboxes]));
    for (const hitbox of hitboxes) this.hitboxes[hitbox.slot] = hitbox;
    this.listeningIsStale = this.entitiesListen || this.groupFilters.length > 0 || this.listeningIsStale;
    this.gaps = 0;
    this.shownEntities = undefined;
    this.shownHitboxes = new WeakMap();
  }

  /** One pass, however many entities were removed. Must come before any call in which the core closes its own. */
  closeGaps(): void {
    if (this.gaps !== 0) this.#compact();
  }

  #compact(): void {
    const { entities } = this;
    let kept = core._boxCompact(this.address);
    let slot = this.bodyAt(kept);
    for (let index = kept + 1, count = entities.length; index < count; index++) {
      const entity = entities[index];
      if (entity.slot < 0) continue;
      entity.slot = slot;
      slot += Body.Words;
      entities[kept++] = entity;
    }
    entities.length = kept;
    this.gaps = 0;
  }

  /** The index of an argument that must be a live entity of this world. */
  indexOfOwn(name: string, entity: Entity): number {
    if (entity?.kind !== 'entity' || entity.store !== this) refuse(name, 'an entity of this world', entity);
    return indexOf(entity);
  }
}
