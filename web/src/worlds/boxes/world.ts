import { checkBoolean, checkObject, checkRange } from '../../runtime/check.js';
import { checkStatus, core, requireCore } from '../../runtime/core.js';
import { offerCore } from '../../runtime/cores.js';
import type { SnapshotContent } from '../../runtime/envelope.js';
import type { Handle } from '../../runtime/handle.js';
import type { Claim } from '../../runtime/handle-table.js';
import { heap } from '../../runtime/heap.js';
import { outOfLine } from '../../runtime/out-of-line.js';
import { Simulation, type SimulationClass } from '../../runtime/simulation.js';
import { addEntity } from './add-entity.js';
import { type Census, reinstate, takeCensus } from './census.js';
import type { Entity } from './entity.js';
import { deliverEvents, EVENT_TYPES, eventsWanted, listenToGroups, refreshListening } from './events.js';
import { checkGroup, type Groups, groupsToBits, listedBits, withGroup } from './groups.js';
import type { Hitbox } from './hitbox.js';
import { addJoint, jointsOf, type WorldJoint, type WorldJointOptions } from './joint.js';
import { GRAVITY_OPTIONS, LISTEN_OPTIONS, SHAPE_OPTIONS, STEP_OPTIONS, WORLD_OPTIONS } from './known-options.js';
import { Part, sizeOf } from './layout.js';
import { MOST_SPEED } from './limits.js';
import { allOnRay, castShape, firstOnRay, nearestHitbox, queryBox, queryShape } from './queries.js';
import { checkShape, toCircle } from './shapes.js';
import { claimRestored, type Description, decode, encode } from './snapshot.js';
import { BoxStore } from './store.js';
import { addTileLayer, type TileLayer } from './tile-layer.js';
import type {
  Box,
  BoxEvents,
  CastHit,
  EntityOptions,
  Group,
  ListenOptions,
  NearestOptions,
  NewEntity,
  QueryOptions,
  Shape,
  StepOptions,
  TileGrid,
} from './types.js';
import { boxToRect, toCoordinate } from './units.js';
import { getVelocities, setVelocities } from './velocities.js';
import { type HitboxReading, visitHitboxes } from './visit-hitboxes.js';

const WORLD: SimulationClass<BoxEvents> = {
  name: 'World',
  snapshotVersion: 2,
  eventTypes: EVENT_TYPES,
  create: /* @__PURE__ */ offerCore(
    () => import('generated:core-boxes'),
    () => requireCore().boxCreate(),
  ),
  destroy: (address) => core.boxDestroy(address),
  createCheckpoint: () => core.boxCreateCheckpoint(),
  destroyCheckpoint: (address) => core.boxDestroyCheckpoint(address),
};

/** What a checkpoint keeps in JavaScript. */
type Saved = [census: Census, groups: Groups, departed: Handle[]];

/** How a World starts. */
export interface WorldOptions {
  /** Added to each entity's velocity each step, times its `gravityScale`. Default none. */
  gravity?: { readonly x?: number; readonly y?: number };
}

function checkGravity(gravity: NonNullable<WorldOptions['gravity']>): [number, number] {
  const { x = 0, y = 0 } = checkObject('gravity', GRAVITY_OPTIONS.check(gravity));
  // Adding 0 turns -0 into 0, which would otherwise give another checksum.
  return [
    checkRange('gravity.x', x, -MOST_SPEED, MOST_SPEED) + 0,
    checkRange('gravity.y', y, -MOST_SPEED, MOST_SPEED) + 0,
  ];
}

// V8 inlines accessors last, with what budget is left. Once a frame is seldom enough for these to stay calls.
const takeSteps = /* @__PURE__ */ outOfLine((world: World, count?: number) =>
  Simulation.prototype.step.call(world, count),
);
const positionsOf = /* @__PURE__ */ outOfLine((store: BoxStore) => store.positions());

/** Entities with hitboxes among layers of tiles. `BoxWorld` is another name for it. `on` hears the events of every entity. `Data` is the type of their `data`. */
export class World<Data = unknown> extends Simulation<
  BoxEvents<Data>,
  Entity<Data> | Hitbox<Data> | TileLayer | WorldJoint<Data>
> {
  readonly #store: BoxStore;
  #shownLayers: { of: readonly TileLayer[]; copy: readonly TileLayer[] } | undefined;
  /** From `decode` until `claimHandles`. */
  #restored: Description | undefined;
  /** Of the last checkpoint or rewind. */
  #census: Census | undefined;
  #silent = false;

  constructor(options: WorldOptions = {}) {
    const { gravity = {} } = checkObject('options', WORLD_OPTIONS.check(options));
    const [x, y] = checkGravity(gravity);
    super(WORLD);
    this.#store = new BoxStore(this);
    try {
      core.boxInit(this.memory.address, x, y);
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  /** A new world in the state that the snapshot holds. */
  static from<Data = unknown>(snapshot: Uint8Array): World<Data> {
    return new World<Data>().restoredOrDisposed(snapshot);
  }

  get tick(): number {
    return heap.u32[this.#live().at[Part.Tick]];
  }

  /** In px a step, each step. To change it, assign a whole new one. */
  get gravity(): { readonly x: number; readonly y: number } {
    const at = this.#live().at[Part.Gravity] >> 1;
    return Object.freeze({ x: heap.f64[at], y: heap.f64[at + 1] });
  }
  set gravity(value: { readonly x?: number; readonly y?: number }) {
    const [x, y] = checkGravity(value);
    core.boxSetGravity(this.#live().address, x, y);
  }

  /** "solid", "sensor" and "tiles", then those that were defined. */
  get groups(): readonly Group[] {
    return this.#live().groups;
  }

  /** In the order in which they were added. The list never changes once read, so a loop over it may add and remove. */
  get entities(): readonly Entity<Data>[] {
    const store = this.#live();
    store.closeGaps();
    store.shownEntities ??= store.entities.slice();
    return store.shownEntities as readonly Entity<Data>[];
  }

  /** @internal For drawing crowds. */
  visitHitboxes(visit: (reading: HitboxReading) => void): void {
    visitHitboxes(this.#live(), visit);
  }

  /** In the order in which they were added. The list never changes once read. */
  get layers(): readonly TileLayer[] {
    const { layers } = this.#live();
    if (this.#shownLayers?.of !== layers) this.#shownLayers = { of: layers, copy: layers.slice() };
    return this.#shownLayers.copy;
  }

  /** x, y of each of `entities`. For reading, and valid until the next call that steps, adds or removes in any world. */
  get positions(): Float64Array {
    return positionsOf(this.#store);
  }

  /** vx, vy of each of `entities`, as they are now. Valid as `positions` is; to change them, pass it to `setVelocities`. */
  get velocities(): Float64Array {
    return getVelocities(this.#live());
  }

  /** Sets vx, vy of each of `entities`. */
  setVelocities(velocities: ArrayLike<number>): void {
    setVelocities(this.#live(), velocities);
  }

  /**
   * Steps, delivering each step's events before the next. If a handler throws, the step's other events are still
   * delivered; then `step` throws the first such error and takes no further step.
   */
  override step(count?: number, options?: StepOptions): void {
    if (options === undefined) takeSteps(this, count);
    else this.#stepWith(count, options);
  }

  /** Hears the events of every entity, or with `groups` of some. Returns the function that stops listening. */
  override on<K extends keyof BoxEvents>(
    type: K,
    handler: (event: BoxEvents<Data>[K]) => void,
    options: ListenOptions = {},
  ): () => void {
    const { groups } = checkObject('options', LISTEN_OPTIONS.check(options));
    if (groups === undefined) return super.on(type, handler);
    const bits = groupsToBits(this.#live().groups, groups);
    return listenToGroups(this.#store, type, handler as (event: BoxEvents[K]) => void, bits);
  }

  /** Defines a group, or redefines one. It is physical and with all unless told; `with` may name groups to come. */
  defineGroup(
    name: string,
    options: { physical?: boolean; with?: readonly string[]; overlaps?: readonly string[] } = {},
  ): void {
    const defined = checkGroup(name, options);
    const store = this.#live();
    const before = store.groups;
    const groups = withGroup(before, defined);
    groups.forEach((group, number) => {
      const [listed, overlaps] = listedBits(groups, group);
      const old: Group | undefined = before[number];
      if (old?.physical === group.physical && `${listedBits(before, old)}` === `${[listed, overlaps]}`) return;
      // Only a group that exists can be refused, and then no other has changed.
      const status = core.boxDefineGroup(store.address, number, group.physical, listed, overlaps);
      checkStatus(status, 'bad-argument', 'Cannot redefine this group: ');
    });
    store.groups = groups;
  }

  /** The tiles are copied. `group` defaults to "tiles". */
  addTileLayer(options: TileGrid & { group?: string }): TileLayer {
    return addTileLayer(this.#live(), options);
  }

  /** Takes {@link EntityOptions}. With a shape it starts with one hitbox; without, with none. */
  addEntity<Given extends keyof EntityOptions = never>(options?: NewEntity<Data, Given>): Entity<Data>;
  addEntity(options: EntityOptions = {}): Entity<Data> {
    return addEntity(this.#live(), options) as Entity<Data>;
  }

  /** A rod, a rope or a spring between two entities, or from one to a fixed point. */
  addJoint(options: WorldJointOptions): WorldJoint<Data> {
    return addJoint(this.#live(), options) as WorldJoint<Data>;
  }

  /** In the order in which they were added. */
  get joints(): WorldJoint<Data>[] {
    return jointsOf(this.#live()) as WorldJoint<Data>[];
  }

  /** The hitboxes that cover a point, oldest first. */
  queryPoint(x: number, y: number, options?: QueryOptions): Hitbox<Data>[] {
    const [left, top] = [toCoordinate('x', x), toCoordinate('y', y)];
    return queryShape(this.#store, [left, top, left + 1, top + 1], options) as Hitbox<Data>[];
  }

  /** The hitboxes that overlap a box, oldest first. */
  queryBox(box: Box, options?: QueryOptions): Hitbox<Data>[] {
    return queryBox(this.#store, box, options) as Hitbox<Data>[];
  }

  /** The hitboxes that overlap a circle, oldest first. */
  queryCircle(x: number, y: number, radius: number, options?: QueryOptions): Hitbox<Data>[] {
    const circle = toCircle(toCoordinate('x', x), toCoordinate('y', y), radius);
    return queryShape(this.#store, circle, options) as Hitbox<Data>[];
  }

  /** The hitboxes that overlap a shape, oldest first. */
  queryShape(shape: Shape, options?: QueryOptions): Hitbox<Data>[] {
    return queryShape(this.#store, checkShape(SHAPE_OPTIONS.check(shape)), options) as Hitbox<Data>[];
  }

  /** The hitbox whose surface is nearest to a point. One that holds the point is at 0, and a tie goes to the oldest. */
  nearest(x: number, y: number, options: NearestOptions = {}): Hitbox<Data> | null {
    return nearestHitbox(this.#store, toCoordinate('x', x), toCoordinate('y', y), options) as Hitbox<Data> | null;
  }

  /** The first hitbox or solid tile on the way from x, y to x + dx, y + dy. */
  castRay(x: number, y: number, dx: number, dy: number, options?: QueryOptions): CastHit<Data> | null {
    return firstOnRay(this.#store, toCoordinate('x', x), toCoordinate('y', y), dx, dy, options) as CastHit<Data> | null;
  }

  /** Each hitbox and solid tile on that way, where the ray enters it. The nearest is first. */
  castRayAll(x: number, y: number, dx: number, dy: number, options?: QueryOptions): CastHit<Data>[] {
    return allOnRay(this.#store, toCoordinate('x', x), toCoordinate('y', y), dx, dy, options) as CastHit<Data>[];
  }

  /** The first hitbox or solid tile that would stop a box that moved by dx, dy in a straight line. */
  castBox(box: Box, dx: number, dy: number, options?: QueryOptions): CastHit<Data> | null {
    return castShape(this.#store, boxToRect('box', box), dx, dy, options) as CastHit<Data> | null;
  }

  /** The same for a circle. The hit's x and y are where its centre stops. */
  castCircle(
    x: number,
    y: number,
    radius: number,
    dx: number,
    dy: number,
    options?: QueryOptions,
  ): CastHit<Data> | null {
    const circle = toCircle(toCoordinate('x', x), toCoordinate('y', y), radius);
    return castShape(this.#store, circle, dx, dy, options) as CastHit<Data> | null;
  }

  /** The same for any shape. The hit's x and y are where the shape's own stop. */
  castShape(shape: Shape, dx: number, dy: number, options?: QueryOptions): CastHit<Data> | null {
    return castShape(this.#store, checkShape(SHAPE_OPTIONS.check(shape)), dx, dy, options) as CastHit<Data> | null;
  }

  /** @internal */
  protected advance(): void {
    const store = this.#store;
    store.beginStep();
    if (store.listeningIsStale) refreshListening(store);
    core._boxStep(store.address);
    store.refresh();
    if (sizeOf(store.at[Part.Events]) === 0 || this.#silent) return;
    deliverEvents(store);
    if (this.disposed) return;
    store.closeGaps();
    core._boxSettle(store.address);
    store.refresh();
  }

  /** @internal */
  protected hash(): number {
    this.#store.closeGaps();
    return core.boxChecksum(this.#store.address);
  }

  /** @internal */
  protected encode(): Pick<SnapshotContent, 'extra' | 'state'> {
    return encode(this.#store);
  }

  /** @internal */
  protected decode(content: SnapshotContent): boolean {
    this.#restored = decode(this.#store, content);
    this.#census = undefined;
    return true;
  }

  /** @internal */
  protected save(address: number): Saved {
    const store = this.#store;
    store.closeGaps();
    core.boxSave(store.address, address);
    this.#census = takeCensus(store, this.#census);
    return [this.#census, store.groups, store.departed.recent.slice()];
  }

  /** @internal */
  protected load(address: number, [census, groups, departed]: Saved): void {
    this.#census = census;
    try {
      core.boxRewind(this.#store.address, address);
    } finally {
      this.#store.resume(groups, departed);
    }
  }

  /** @internal */
  protected claimHandles(claim: Claim): void {
    if (this.#restored) claimRestored(this.#store, claim, this.#restored);
    else if (this.#census) reinstate(this.#store, this.#census);
    this.#restored = undefined;
  }

  /** @internal */
  protected listenersChanged(): void {
    heap.i32[this.#store.at[Part.WorldListening]] = eventsWanted(this.listeners.mask);
  }

  #stepWith(count: number | undefined, options: StepOptions): void {
    const { silent = false } = checkObject('options', STEP_OPTIONS.check(options));
    const before = this.#silent;
    this.#silent = checkBoolean('silent', silent);
    try {
      takeSteps(this, count);
    } finally {
      this.#silent = before;
    }
  }

  #live(): BoxStore {
    this.checkLive();
    return this.#store;
  }
}
