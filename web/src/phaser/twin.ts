import type { Contact, Entity, Side, World } from '../index.js';
import { type Body, type DynamicBody, isDynamic } from './arcade.js';
import type { Kind } from './groups.js';
import type { BodyOptions } from './index.js';
import { NO_PARTIES } from './party.js';
import type { Touch } from './touches.js';

/**
 * Who separates a body from what it meets. carom moves a `free` one. A `fixed` one keeps to its path, and stops the free.
 * An `arcade` one has settings that carom has no rule for.
 */
export type Role = 'free' | 'fixed' | 'arcade';

/** The group of a hitbox that blocks nothing, but that queries find. */
export const NO_GROUP = 'solid';
/** A little short of the edge of a carom world. */
export const REACH = 3_900_000;
/** carom's unit of length. */
export const GRAIN = 1 / 256;
const MOST_SPEED = 4096;
const SIDES = ['up', 'right', 'down', 'left'] as const;

const NOTHING: readonly never[] = [];

const clampSpeed = (speed: number): number => Math.max(-MOST_SPEED, Math.min(speed, MOST_SPEED));
const openSideOf = ({ checkCollision }: Body): Side => SIDES.find((side) => checkCollision[side]) as Side;

/** False for one that has fallen for ever, or has no size. */
export function fitsInWorld({ position, width, height }: Body): boolean {
  return (
    Math.abs(position.x) + width < REACH && Math.abs(position.y) + height < REACH && Math.min(width, height) >= GRAIN
  );
}

/** The entity that stands for an Arcade body. The body is the truth between steps, and the entity during one. */
export class Twin {
  role: Role = 'fixed';
  meetsBounds = false;
  /** The body's `collisionCategory` and `collisionMask`. */
  category = 0;
  mask = 0;
  parties = NO_PARTIES;
  kind: Kind | undefined;
  /** The last step that found its body in play. */
  seenAt = 0;
  /** Whether the next step must make a new twin for its body. */
  isOutdated = false;
  /** Of its top left corner, as the step began. */
  startX = 0;
  startY = 0;
  /** The move that it wants in this step. */
  dx = 0;
  dy = 0;
  /** What it pressed on, or was pressed by, in this step. */
  touches: readonly Touch[] = NOTHING;
  /** What it hit in this step. It may have slid off these by the end. */
  hits: readonly Contact<Body>[] = NOTHING;
  /** Whether this step moved it out of an overlap. */
  wasFreed = false;
  /** Whether it is within reach of a tile that is left to Arcade. */
  isNearOddTile = false;
  readonly entity: Entity<Body>;
  readonly isCircle: boolean;
  readonly isDynamic: boolean;
  /** From the body's top left corner to the entity's position. */
  #inset = 0;
  /** What the entity was last told, since asking it costs a call into the core. */
  readonly #told = { width: 0, height: 0, group: NO_GROUP, mass: 1, gravity: 0, pushable: true, carries: true };
  #oneWay: Side | false = false;

  constructor(
    world: World<Body>,
    readonly body: Body,
    footwork: BodyOptions | undefined,
  ) {
    this.isCircle = body.isCircle;
    this.isDynamic = isDynamic(body);
    const shape = body.isCircle ? { radius: 1 } : { w: 1, h: 1 };
    const { group, mass, gravity: gravityScale, carries } = this.#told;
    this.entity = world.addEntity({ ...shape, ...footwork, group, mass, gravityScale, carries, data: body });
  }

  /** What callbacks are given. */
  get object(): object {
    return this.body.gameObject ?? this.body;
  }

  /** Forgets the last step, and reads what decides who the body collides with. */
  begin(step: number): void {
    const body = this.body as DynamicBody;
    this.seenAt = step;
    this.parties = NO_PARTIES;
    this.touches = this.hits = NOTHING;
    this.wasFreed = this.isNearOddTile = false;

    const { none, up, right, down, left } = body.checkCollision;
    const isFixed = !this.isDynamic || body.immovable || !body.moves;
    const hasAllSides = up && right && down && left;
    const isOneWay = isFixed && !hasAllSides && Number(up) + Number(right) + Number(down) + Number(left) === 1;
    if (none || body.customSeparateX || body.customSeparateY || !(hasAllSides || isOneWay)) this.role = 'arcade';
    else this.role = isFixed ? 'fixed' : 'free';
    const oneWay = isOneWay && openSideOf(body);
    if (oneWay !== this.#oneWay) this.entity.hitboxes[0].oneWay = this.#oneWay = oneWay;
    this.meetsBounds =
      this.role === 'free' && body.collideWorldBounds && body.customBoundsRectangle === body.world.bounds;
    this.category = body.collisionCategory;
    this.mask = body.collisionMask;
  }

  leaveToArcade(): void {
    this.role = 'arcade';
    this.meetsBounds = false;
  }

  /** Has Arcade work out where the body would go if nothing were in its way. */
  propose(seconds: number): void {
    const { body, entity } = this;
    const { position } = body;
    this.startX = position.x;
    this.startY = position.y;
    if (isDynamic(body)) {
      if (body.directControl && this.#told.width > 0) {
        this.startX = entity.x - this.#inset;
        this.startY = entity.y - this.#inset;
      }
      // Arcade brings back a body that was put outside the bounds. carom's walls stop one that is inside.
      const isWalledIn = this.meetsBounds && !this.#moveStartIntoBounds(body);
      if (isWalledIn) body.collideWorldBounds = false;
      body.update(seconds);
      if (isWalledIn) body.collideWorldBounds = true;
    }
    this.dx = clampSpeed(position.x - this.startX);
    this.dy = clampSpeed(position.y - this.startY);
  }

  /** Sets the entity up for that move. It adds `gravity`, in px a step each step, along `axis` itself. */
  aim(axis: 'x' | 'y', gravity: number): void {
    const { body, entity } = this;
    this.#copySettings(gravity);
    const x = this.startX + this.#inset;
    const y = this.startY + this.#inset;
    // What carom does not move is where Arcade has it, between two grains, and must not be teleported for that.
    const isFree = this.role === 'free';
    const slack = isFree ? GRAIN : 2 * GRAIN;
    if (Math.abs(x - entity.x) > slack || Math.abs(y - entity.y) > slack) entity.teleport(x, y);
    if (!isDynamic(body)) return;
    entity.vx = isFree ? this.dx - (axis === 'x' ? gravity : 0) : this.dx && x + this.dx - entity.x;
    entity.vy = isFree ? this.dy - (axis === 'y' ? gravity : 0) : this.dy && y + this.dy - entity.y;
  }

  /** Puts the body where the entity has ended. */
  follow(): void {
    this.body.position.set(this.entity.x - this.#inset, this.entity.y - this.#inset);
    this.body.updateCenter();
  }

  /** Returns whether the start had to be moved. */
  #moveStartIntoBounds({ width, height, world: { bounds, checkCollision: has } }: DynamicBody): boolean {
    const { startX, startY } = this;
    if (has.right) this.startX = Math.min(this.startX, bounds.right - width);
    if (has.left) this.startX = Math.max(this.startX, bounds.x);
    if (has.down) this.startY = Math.min(this.startY, bounds.bottom - height);
    if (has.up) this.startY = Math.max(this.startY, bounds.y);
    return Math.abs(this.startX - startX) > GRAIN || Math.abs(this.startY - startY) > GRAIN;
  }

  #resize(): void {
    const { width: w, height: h } = this.body;
    this.#inset = this.isCircle ? w / 2 : 0;
    Object.assign(this.entity.hitboxes[0], this.isCircle ? { radius: this.#inset } : { w, h });
    this.#told.width = w;
    this.#told.height = h;
  }

  #copySettings(gravity: number): void {
    const { body, entity } = this;
    const told = this.#told;
    if (body.width !== told.width || body.height !== told.height) this.#resize();
    const group = this.kind?.group ?? NO_GROUP;
    if (group !== told.group) entity.hitboxes[0].group = told.group = group;
    const mass = this.role === 'free' ? body.mass : Infinity;
    if (mass !== told.mass) {
      entity.mass = told.mass = mass;
      entity.unstoppable = mass === Infinity;
    }
    if (gravity !== told.gravity) entity.gravityScale = told.gravity = gravity;
    if (body.pushable !== told.pushable) entity.pushable = told.pushable = body.pushable;
    const carries = this.role === 'fixed' && isDynamic(body) && body.friction.x > 0;
    if (carries !== told.carries) entity.carries = told.carries = carries;
  }
}
