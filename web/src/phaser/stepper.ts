import { World } from '../index.js';
import { warnOnce } from '../runtime/warnings.js';
import type { ArcadeWorld, Body, Collider, Layer } from './arcade.js';
import { Bounds } from './bounds.js';
import { Callbacks } from './callbacks.js';
import { Groups, LAYER_GROUPS } from './groups.js';
import type { BodyOptions } from './index.js';
import { isParty, type Rule, readRules } from './rules.js';
import { type ShapeOfTile, TileTwin } from './tiles.js';
import { settle } from './touches.js';
import { fitsInWorld, Twin } from './twin.js';

const ORTHOGONAL = 0;

/** One step of an Arcade world, in which Arcade finds each body's velocity and carom moves the bodies. */
export class Stepper {
  readonly world = new World<Body>();
  readonly #twins = new Map<Body, Twin>();
  /** The same, oldest first, which is quicker to go through. */
  #inOrder: Twin[] = [];
  #steps = 0;
  readonly #footwork = new WeakMap<Body, BodyOptions>();
  readonly #layers = new Map<Layer, TileTwin>();
  readonly #groups = new Groups(this.world);
  readonly #bounds = new Bounds(this.world);
  readonly #callbacks: Callbacks;

  constructor(
    private readonly arcade: ArcadeWorld,
    private readonly shapeOf: ShapeOfTile,
  ) {
    this.#callbacks = new Callbacks(arcade, this.world, this.#twins);
    this.world.on('hit', (hit) => {
      const twin = this.#twins.get(hit.entity.data);
      if (twin) twin.hits = [...twin.hits, hit];
    });
    this.world.on('crushed', ({ entity, cause }) => {
      const twin = this.#twins.get(entity.data);
      if (twin && cause === 'teleported') twin.wasFreed = true;
    });
  }

  configure(body: Body, footwork: BodyOptions): void {
    // A trial entity refuses bad values now, rather than in a later step.
    this.world.addEntity(footwork).remove();
    this.#footwork.set(body, { ...this.#footwork.get(body), ...footwork });
    const twin = this.#twins.get(body);
    if (twin) twin.isOutdated = true;
  }

  step(seconds: number): void {
    this.#followBodies(seconds);
    const rules = readRules(this.arcade.colliders.update() as Collider[], this.#twins);
    const blocking = rules.filter(({ collider }) => !collider.overlapOnly);
    this.#followLayers(blocking);
    this.#bounds.follow(this.arcade);
    this.#groups.assign(this.#inOrder, blocking, this.#layers);
    this.#aim(seconds);
    this.#refreshTiles(blocking);
    this.#callbacks.askBefore(blocking);
    this.world.step();
    this.#settle(seconds);
    for (const rule of rules) {
      const { second } = rule;
      if (isParty(second)) this.#callbacks.tellOfBodies(rule, second);
      else this.#callbacks.tellOfTiles(rule, second, this.#layers.has(second));
    }
  }

  #followBodies(seconds: number): void {
    const step = ++this.#steps;
    let inPlay = 0;
    for (const body of this.arcade.staticBodies) {
      if (!body.enable || !fitsInWorld(body)) continue;
      this.#twinOf(body).begin(step);
      inPlay++;
    }
    for (const body of this.arcade.bodies) {
      if (!body.enable) continue;
      if (fitsInWorld(body)) {
        this.#twinOf(body).begin(step);
        inPlay++;
      } else body.update(seconds);
    }
    if (inPlay === this.#inOrder.length) return;
    this.#inOrder = this.#inOrder.filter((twin) => {
      if (twin.seenAt === step) return true;
      twin.entity.remove();
      if (this.#twins.get(twin.body) === twin) this.#twins.delete(twin.body);
      return false;
    });
  }

  #twinOf(body: Body): Twin {
    const known = this.#twins.get(body);
    if (known && !known.isOutdated && known.isCircle === body.isCircle) return known;
    const twin = new Twin(this.world, body, this.#footwork.get(body));
    this.#twins.set(body, twin);
    this.#inOrder.push(twin);
    return twin;
  }

  #followLayers(blocking: readonly Rule[]): void {
    const used = new Set(blocking.flatMap(({ second }) => (isParty(second) ? [] : second)));
    for (const [layer, tiles] of this.#layers) {
      // One that is only out of use is kept while there is room, as its bodies may be bullets that come and go.
      if (layer.layer && (used.has(layer) || this.#layers.size < LAYER_GROUPS.length)) continue;
      tiles.remove();
      this.#layers.delete(layer);
    }
    for (const layer of used) {
      if (!this.#layers.has(layer) && (layer.layer.orientation ?? ORTHOGONAL) === ORTHOGONAL) {
        const group = LAYER_GROUPS.find((name) => ![...this.#layers.values()].some((tiles) => tiles.group === name));
        if (group) this.#layers.set(layer, new TileTwin(this.world, layer, group, this.shapeOf));
        else warnOnce('phaser layers', () => `Over ${LAYER_GROUPS.length} layers collide; Arcade separates the rest`);
      }
      this.#layers.get(layer)?.follow();
    }
  }

  /** carom must know which way each body falls, to tell what it stands on. Its own gravity is one px along an axis. */
  #aim(seconds: number): void {
    const { gravity } = this.arcade;
    const axis = Math.abs(gravity.x) > Math.abs(gravity.y) ? 'x' : 'y';
    let anyFalls = false;
    for (const twin of this.#inOrder) {
      const { body } = twin;
      const falls = twin.role === 'free' && body.allowGravity;
      const pull = !falls ? 0 : axis === 'x' ? gravity.x + body.gravity.x : gravity.y + body.gravity.y;
      anyFalls ||= pull !== 0;
      twin.propose(seconds);
      twin.aim(axis, pull * seconds * seconds);
    }
    const { x, y } = this.world.gravity;
    if (anyFalls ? (axis === 'x' ? x : y) === 0 : x + y !== 0) this.world.gravity = { [axis]: Number(anyFalls) };
  }

  #refreshTiles(blocking: readonly Rule[]): void {
    for (const { first, second } of blocking) {
      const tiles = this.#layers.get(second as Layer);
      if (!tiles) continue;
      for (const twin of first.twins) if (twin.role === 'free' && tiles.refreshAround(twin)) twin.isNearOddTile = true;
    }
  }

  #settle(seconds: number): void {
    const atBounds: Body[] = [];
    for (const twin of this.#inOrder) {
      const metBounds = twin.role === 'free' && settle(twin, seconds, this.#twins);
      if (metBounds && twin.body.onWorldBounds) atBounds.push(twin.body);
    }
    for (const body of atBounds) {
      const { up, down, left, right } = body.blocked;
      this.arcade.emit('worldbounds', body, up, down, left, right);
    }
  }
}
