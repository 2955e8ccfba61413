import { checkBoolean, checkFinite, checkObject, refuse } from '../../runtime/check.js';
import { core, requireCore } from '../../runtime/core.js';
import { offerCore } from '../../runtime/cores.js';
import type { SnapshotContent } from '../../runtime/envelope.js';
import { slotOf } from '../../runtime/handle.js';
import type { Claim } from '../../runtime/handle-table.js';
import { heap } from '../../runtime/heap.js';
import { Simulation, type SimulationClass } from '../../runtime/simulation.js';
import type { Box, TileGrid } from '../boxes/types.js';
import type { ContactOptions, DiscEvents } from './contacts.js';
import { Disc } from './disc.js';
import type { Joint } from './joint.js';
import { JOINT_OPTIONS, PLANE_OPTIONS, SEGMENT_OPTIONS, VERTEX_OPTIONS, WORLD_OPTIONS } from './known-options.js';
import { SNAPSHOT_VERSION, StateDouble, StateWord } from './offsets.js';
import {
  checkColor,
  checkDisc,
  checkPair,
  checkSize,
  checkSurface,
  type DiscOptions,
  type JointOptions,
  optional,
  type PlaneOptions,
  type SegmentOptions,
  type SurfaceOptions,
  type VertexOptions,
} from './options.js';
import { addDisc, addJoint, addPlane, addSegment, addVertex, lengthOf } from './parts.js';
import {
  cast,
  type DiscNearestOptions,
  type DiscQueryOptions,
  type DiscRayHit,
  findDiscs,
  findNearest,
} from './queries.js';
import { restoreState, takeState } from './snapshots.js';
import { DiscStore } from './store.js';
import { addTiles, type TileWalls } from './tile-walls.js';
import { type Plane, type Segment, Vertex, type Wall } from './walls.js';

const DISC_WORLD: SimulationClass<DiscEvents> = {
  name: 'DiscWorld',
  snapshotVersion: SNAPSHOT_VERSION,
  eventTypes: ['contact'],
  create: /* @__PURE__ */ offerCore(
    () => import('generated:core-discs'),
    () => requireCore().discsCreate(),
  ),
  destroy: (address) => core.discsDestroy(address),
  createCheckpoint: () => core.discsCreateCheckpoint(),
  destroyCheckpoint: (address) => core.discsDestroyCheckpoint(address),
};

export interface DiscWorldOptions {
  /** Sweeps fast discs, so that they pass through no wall or disc. HaxBall does not. */
  continuous?: boolean;
}

const checkCurveF = (name: string, value: unknown) => (value === Infinity ? value : checkFinite(name, value));
const checkStrength = (name: string, value: unknown) =>
  value === 'rigid' || Number.isFinite(value)
    ? (value as number | 'rigid')
    : refuse(name, 'a finite number or "rigid"', value);
const checkReach = (name: string, value: unknown) => (value === Infinity ? value : checkSize(name, value));
const checkLength = (name: string, value: unknown) =>
  Array.isArray(value)
    ? checkPair(name, value, (part, item) => (part.endsWith('[1]') ? checkReach : checkSize)(part, item))
    : checkSize(name, value);

/** Discs, walls and joints, which move and collide as HaxBall's do. `Data` is the type of the discs' `data`. */
export class DiscWorld<Data = unknown> extends Simulation<DiscEvents<Data>, Disc<Data> | Wall | Joint<Data>> {
  /** @internal */
  readonly store: DiscStore;
  #positions: Float64Array = new Float64Array(0);

  constructor(options?: DiscWorldOptions);
  /** @internal The world of a match. */
  constructor(options: DiscWorldOptions, store: DiscStore);
  constructor(options: DiscWorldOptions = {}, store?: DiscStore) {
    WORLD_OPTIONS.check(options);
    const continuous = optional(checkBoolean, 'continuous', checkObject('options', options).continuous, false);
    const borrowed = store instanceof DiscStore ? store : undefined;
    super(DISC_WORLD, borrowed?.owner);
    this.store = borrowed ?? new DiscStore(this, core.discsScene(this.memory.address));
    core.discsSetContinuous(this.store.address, continuous);
  }

  /** A new world with the state of a snapshot. */
  static from<Data = unknown>(snapshot: Uint8Array): DiscWorld<Data> {
    return new DiscWorld<Data>().restoredOrDisposed(snapshot);
  }

  override get disposed(): boolean {
    const { owner } = this.store;
    return owner === this ? super.disposed : owner.disposed;
  }

  get tick(): number {
    return heap.f64[this.#live.stateAt + StateDouble.Tick];
  }

  /** Whether fast discs are swept. */
  get continuous(): boolean {
    return heap.i32[2 * this.#live.stateAt + StateWord.Continuous] !== 0;
  }

  /** In the order in which they collide. Like the other lists, it never changes once read. */
  get discs(): readonly Disc<Data>[] {
    return this.#live.discs.view<Disc>('disc') as readonly Disc<Data>[];
  }

  get vertexes(): readonly Vertex[] {
    return this.#live.walls.view<Vertex>('vertex');
  }

  get segments(): readonly Segment[] {
    return this.#live.walls.view<Segment>('segment');
  }

  get planes(): readonly Plane[] {
    return this.#live.walls.view<Plane>('plane');
  }

  get tileWalls(): readonly TileWalls[] {
    return this.#live.walls.view<TileWalls>('tiles');
  }

  get joints(): readonly Joint<Data>[] {
    return this.#live.joints.view<Joint>('joint') as readonly Joint<Data>[];
  }

  /** x, y of each of `discs`. For reading, and valid until the next call that steps, adds or removes in any world. */
  get positions(): Float64Array {
    const store = this.#live;
    store.compact();
    const length = 2 * store.discs.slots.length;
    // A view of memory that has since grown has a length of 0.
    if (this.#positions.length !== length || this.#positions.byteOffset !== 8 * store.positionsAt) {
      this.#positions = heap.f64.subarray(store.positionsAt, store.positionsAt + length);
    }
    return this.#positions;
  }

  addDisc(options: DiscOptions = {}): Disc<Data> {
    return addDisc(this.store, checkDisc(options)) as Disc<Data>;
  }

  addVertex(options: VertexOptions): Vertex {
    const surface = checkSurface(VERTEX_OPTIONS.check(options));
    return addVertex(this.store, { x: checkFinite('x', options.x), y: checkFinite('y', options.y), ...surface });
  }

  /** Its ends collide only as the vertexes that they are. */
  addSegment(options: SegmentOptions): Segment {
    const values = {
      ...checkSurface(SEGMENT_OPTIONS.check(options)),
      curve: optional(checkFinite, 'curve', options.curve, 0),
      curveF: optional(checkCurveF, 'curveF', options.curveF, null),
      bias: optional(checkFinite, 'bias', options.bias, 0),
      color: optional(checkColor, 'color', options.color, 0),
      vis: optional(checkBoolean, 'vis', options.vis, true),
    };
    const { v0, v1 } = options;
    return addSegment(this.store, this.#own('v0', v0, Vertex), this.#own('v1', v1, Vertex), values);
  }

  addPlane(options: PlaneOptions): Plane {
    const surface = checkSurface(PLANE_OPTIONS.check(options));
    const normal = checkPair('normal', options.normal);
    const length = lengthOf(...normal);
    if (length === 0 || length === Infinity) refuse("normal's length", 'above 0 and finite', length);
    return addPlane(this.store, { normal, dist: checkFinite('dist', options.dist), ...surface });
  }

  addJoint(options: JointOptions): Joint<Data> {
    const { d0, d1, length, strength, color } = checkObject('options', JOINT_OPTIONS.check(options));
    const values = {
      length: optional(checkLength, 'length', length ?? undefined, null),
      strength: optional(checkStrength, 'strength', strength, 'rigid'),
      color: optional(checkColor, 'color', color, 0),
    };
    return addJoint(this.store, this.#own('d0', d0, Disc), this.#own('d1', d1, Disc), values) as Joint<Data>;
  }

  /** Walls along the outline of the solid tiles, with no seams. Tiles of other shapes keep them. */
  addTiles(options: TileGrid & SurfaceOptions): TileWalls {
    return addTiles(this.#live, options);
  }

  /** The discs that cover a point, in the order of `discs`. */
  queryPoint(x: number, y: number, options?: DiscQueryOptions): Disc<Data>[] {
    return this.queryCircle(x, y, 0, options);
  }

  /** The discs that overlap or touch a circle. */
  queryCircle(x: number, y: number, radius: number, options?: DiscQueryOptions): Disc<Data>[] {
    checkSize('radius', radius);
    return findDiscs(this.store, checkFinite('x', x), checkFinite('y', y), x, y, radius, options) as Disc<Data>[];
  }

  /** The discs that overlap or touch a box. */
  queryBox(box: Box, options?: DiscQueryOptions): Disc<Data>[] {
    const { x, y, w, h } = checkObject('box', box);
    const right = checkFinite('x', x) + checkSize('w', w);
    const bottom = checkFinite('y', y) + checkSize('h', h);
    return findDiscs(this.store, x, y, right, bottom, 0, options) as Disc<Data>[];
  }

  /** The disc whose edge is nearest to a point. One that holds the point is at 0, and a tie goes to the oldest. */
  nearest(x: number, y: number, options: DiscNearestOptions = {}): Disc<Data> | null {
    return findNearest(this.store, checkFinite('x', x), checkFinite('y', y), options) as Disc<Data> | null;
  }

  /** The first disc or wall on the way from (x, y) to (x + dx, y + dy). A one-sided wall is hit only from its front. */
  castRay(x: number, y: number, dx: number, dy: number, options?: DiscQueryOptions): DiscRayHit<Data> | null {
    return cast(this.store, x, y, 0, dx, dy, options) as DiscRayHit<Data> | null;
  }

  /** The same for a circle, which also meets vertexes. The hit's x and y are where its centre stops. */
  castCircle(
    x: number,
    y: number,
    radius: number,
    dx: number,
    dy: number,
    options?: DiscQueryOptions,
  ): DiscRayHit<Data> | null {
    return cast(this.store, x, y, checkSize('radius', radius), dx, dy, options) as DiscRayHit<Data> | null;
  }

  /** Hears every contact, or with `options` some. Returns the function that stops listening. */
  override on<K extends keyof DiscEvents>(
    type: K,
    handler: (event: DiscEvents<Data>[K]) => void,
    options: ContactOptions = {},
  ): () => void {
    return this.store.contacts.listen(type, handler, options, (filtered) => super.on(type, filtered));
  }

  /** @internal */
  protected advance(): void {
    const { store } = this;
    store.compact();
    core._discs_step(this.memory.address);
    if (heap.i32[store.fixedPairAt] !== 0) store.contacts.warnOfFixedPair();
    if (store.contacts.isWanted) this.#deliverContacts();
  }

  /** @internal */
  protected hash(): number {
    this.store.compact(true);
    return core.discsChecksum(this.store.address);
  }

  /** @internal */
  protected encode(): Pick<SnapshotContent, 'extra' | 'state'> {
    const release = () => core.discsReleaseWorkspace(this.store.address);
    return { extra: null, state: takeState(this.store, () => core.discsSnapshot(this.store.address), release) };
  }

  /** @internal */
  protected decode(content: SnapshotContent): boolean {
    restoreState(this.store, content, core.discsRestore, () => core.discsReleaseWorkspace(this.store.address));
    return true;
  }

  /** @internal */
  protected save(address: number): void {
    this.store.compact(true);
    core._discs_save(this.memory.address, address);
  }

  /** @internal */
  protected load(address: number): void {
    core._discs_rewind(this.memory.address, address);
    this.store.noteRewind();
  }

  /** @internal */
  protected claimHandles(claim: Claim): void {
    this.store.claimHandles(claim);
  }

  /** @internal */
  protected listenersChanged(): void {}

  /** @internal */
  override checkLive(): void {
    const { owner } = this.store;
    if (owner === this) super.checkLive();
    else owner.checkLive();
  }

  get #live(): DiscStore {
    this.store.owner.checkLive();
    return this.store;
  }

  #deliverContacts(): void {
    this.store.contacts.deliver((contact, isCurrent) => this.listeners.emit(0, contact, this, isCurrent));
  }

  #own<H extends Disc | Vertex>(name: string, handle: H, Kind: typeof Disc | typeof Vertex): H {
    if (!(handle instanceof Kind) || handle.store !== this.#live)
      refuse(name, `a ${Kind.prototype.kind} of this world`, handle);
    slotOf(handle);
    return handle;
  }
}
