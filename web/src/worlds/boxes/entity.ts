import { checkBoolean, checkInteger, refuse } from '../../runtime/check.js';
import { checkStatus, core } from '../../runtime/core.js';
import { Handle, refuseRemoved, slotOf } from '../../runtime/handle.js';
import { heap } from '../../runtime/heap.js';
import { outOfLine } from '../../runtime/out-of-line.js';
import { readContacts } from './contacts.js';
import {
  checkFrame,
  checkMass,
  checkNumber,
  getNumber,
  type NumberName,
  setFlags,
  setTraits,
  traitsAt,
} from './entity-options.js';
import { listenTo } from './events.js';
import { addHitbox, checkHitbox, type Hitbox } from './hitbox.js';
import { PUSHABLE_OPTIONS } from './known-options.js';
import { Body, Flag, Trait } from './layout.js';
import { MOST_SPEED, MOST_TILE } from './limits.js';
import { type BoxStore, indexOf } from './store.js';
import { Touching } from './touching.js';
import type { Box, BoxEvents, Contact, Side } from './types.js';
import { boxToRect, nearest, PIXEL, readBox, SPEED_UNIT, toCoordinate, toDistance, toRect, toSpeed } from './units.js';

// Functions rather than private methods, which would add a field to every entity.
// This one is a constant, since engines check at each call whether a declared function has been replaced.
const wordOf = (entity: Entity, field: Body): number =>
  entity.slot >= 0 ? entity.slot + field : refuseRemoved(entity);

const writeAnySpeed = /* @__PURE__ */ outOfLine((entity: Entity, field: Body.Vx | Body.Vy, value: number): void => {
  heap.i32[wordOf(entity, field)] = toSpeed(field === Body.Vx ? 'vx' : 'vy', value);
});

const makeTouching = /* @__PURE__ */ outOfLine((entity: Entity): Touching => {
  slotOf(entity);
  return new Touching(entity);
});

function hasFlag(entity: Entity, flag: Flag): boolean {
  return (heap.i32[wordOf(entity, Body.Flags)] & flag) !== 0;
}

function setNumber(entity: Entity, name: NumberName, value: number): void {
  setTraits(entity.store, indexOf(entity), { numbers: [checkNumber(name, value)] });
}

function place(entity: Entity, x: number, y: number): void {
  checkStatus(core.boxTeleport(entity.store.address, indexOf(entity), x, y), 'bad-argument', 'Cannot put it there: ');
}

/** A position, a velocity, a mass and any number of hitboxes, which move as one. Made by `world.addEntity`. */
export class Entity<Data = unknown> extends Handle<Data> {
  /** @internal */
  declare readonly store: BoxStore;
  #touching: Touching | undefined;

  /** @internal */
  constructor(store: BoxStore, id: number, slot: number) {
    super(id, slot);
    this.store = store;
  }

  get kind(): 'entity' {
    return 'entity';
  }

  /** In px, to 1/256. Assigning it teleports. */
  get x(): number {
    return heap.i32[wordOf(this, Body.X)] / PIXEL;
  }
  set x(value: number) {
    place(this, toCoordinate('x', value), heap.i32[wordOf(this, Body.Y)]);
  }

  /** In px, to 1/256. Assigning it teleports. */
  get y(): number {
    return heap.i32[wordOf(this, Body.Y)] / PIXEL;
  }
  set y(value: number) {
    place(this, heap.i32[wordOf(this, Body.X)], toCoordinate('y', value));
  }

  /** In px a step, to 1/65,536, and clamped to 4,096. */
  get vx(): number {
    return heap.i32[wordOf(this, Body.Vx)] / SPEED_UNIT;
  }
  set vx(value: number) {
    // The usual case is written out in both setters, as a shared function is more for V8 to inline.
    const { slot } = this;
    if (typeof value === 'number' && value * value <= MOST_SPEED * MOST_SPEED && slot >= 0) {
      heap.i32[slot + Body.Vx] = nearest(value * SPEED_UNIT);
    } else writeAnySpeed(this, Body.Vx, value);
  }

  /** In px a step, to 1/65,536, and clamped to 4,096. */
  get vy(): number {
    return heap.i32[wordOf(this, Body.Vy)] / SPEED_UNIT;
  }
  set vy(value: number) {
    const { slot } = this;
    if (typeof value === 'number' && value * value <= MOST_SPEED * MOST_SPEED && slot >= 0) {
      heap.i32[slot + Body.Vy] = nearest(value * SPEED_UNIT);
    } else writeAnySpeed(this, Body.Vy, value);
  }

  /** Default 1. Infinity for walls and platforms. */
  get mass(): number {
    return heap.f64[wordOf(this, Body.Mass) >> 1];
  }
  set mass(value: number) {
    core.boxSetMass(this.store.address, indexOf(this), checkMass(value));
  }

  /** Until it is set: 1, but 0 for an infinite mass and for an entity with no physical hitbox. */
  get gravityScale(): number {
    return core.boxGravityScale(this.store.address, indexOf(this));
  }
  set gravityScale(value: number) {
    setNumber(this, 'gravityScale', value);
  }

  /** The share of its velocity that it keeps each step. Default 1. */
  get damping(): number {
    return getNumber(this.store, indexOf(this), 'damping');
  }
  set damping(value: number) {
    setNumber(this, 'damping', value);
  }

  /** The speed that it loses each step along the ground it stands on. Default 0. */
  get friction(): number {
    return getNumber(this.store, indexOf(this), 'friction');
  }
  set friction(value: number) {
    setNumber(this, 'friction', value);
  }

  /** The share of its speed that it gets back when it is stopped; of two, the larger counts. Default 0. */
  get bounce(): number {
    return getNumber(this.store, indexOf(this), 'bounce');
  }
  set bounce(value: number) {
    setNumber(this, 'bounce', value);
  }

  /** A limit on its speed either way. Default Infinity. */
  get maxVx(): number {
    return getNumber(this.store, indexOf(this), 'maxVx');
  }
  set maxVx(value: number) {
    setNumber(this, 'maxVx', value);
  }

  /** A limit on its speed either way. Default Infinity. */
  get maxVy(): number {
    return getNumber(this.store, indexOf(this), 'maxVy');
  }
  set maxVy(value: number) {
    setNumber(this, 'maxVy', value);
  }

  /** It walks up ledges no higher than this. Default 0. */
  get stepHeight(): number {
    return getNumber(this.store, indexOf(this), 'stepHeight');
  }
  set stepHeight(value: number) {
    setNumber(this, 'stepHeight', value);
  }

  /** A jump that clips a corner by no more than this is nudged past it. Default 0. */
  get cornerSlip(): number {
    return getNumber(this.store, indexOf(this), 'cornerSlip');
  }
  set cornerSlip(value: number) {
    setNumber(this, 'cornerSlip', value);
  }

  /** A slope with more rise over run than this stops it like a wall. Default 1. */
  get maxSlope(): number {
    return getNumber(this.store, indexOf(this), 'maxSlope');
  }
  set maxSlope(value: number) {
    setNumber(this, 'maxSlope', value);
  }

  /** Whether what stands on it moves with it. Until it is set, true for an infinite mass. */
  get carries(): boolean {
    return hasFlag(this, Flag.Carries) || (!hasFlag(this, Flag.CarriesNot) && this.mass === Infinity);
  }
  set carries(value: boolean) {
    setFlags(this.store, indexOf(this), 'carries', value);
  }

  /** Makes an infinite mass keep to its path, through tiles and over what it squeezes. */
  get unstoppable(): boolean {
    return hasFlag(this, Flag.Unstoppable);
  }
  set unstoppable(value: boolean) {
    setFlags(this.store, indexOf(this), 'unstoppable', value);
  }

  /** What rests on a slope: the whole width of its box, or its middle. Default 'box'. */
  get foot(): 'box' | 'center' {
    return hasFlag(this, Flag.FootCenter) ? 'center' : 'box';
  }
  set foot(value: 'box' | 'center') {
    setFlags(this.store, indexOf(this), 'foot', value);
  }

  /** Mirrors its hitboxes about its x. */
  get flipX(): boolean {
    return hasFlag(this, Flag.FlipX);
  }
  set flipX(value: boolean) {
    setFlags(this.store, indexOf(this), 'flipX', value);
  }

  /** How it meets tiles: swept exactly, or moved and then corrected by a few points. Default 'sweep'. */
  get mode(): 'sweep' | 'probe' {
    return hasFlag(this, Flag.Probes) ? 'probe' : 'sweep';
  }
  set mode(value: 'sweep' | 'probe') {
    setFlags(this.store, indexOf(this), 'mode', value);
  }

  /** Whether finite masses can push it. Reads as a boolean when both axes agree. Default true. */
  get pushable(): boolean | { readonly x?: boolean; readonly y?: boolean } {
    const [x, y] = [!hasFlag(this, Flag.UnpushableX), !hasFlag(this, Flag.UnpushableY)];
    return x === y ? x : Object.freeze({ x, y });
  }
  set pushable(value: boolean | { readonly x?: boolean; readonly y?: boolean }) {
    // Reading the fields of `value` could run the game's code, so that comes before the index is taken.
    PUSHABLE_OPTIONS.check(value);
    const copy = typeof value === 'object' && value !== null ? { x: value.x, y: value.y } : value;
    setFlags(this.store, indexOf(this), 'pushable', copy);
  }

  /** The rectangle that its sprite is drawn in, as an offset. It never collides. */
  get frame(): Readonly<Box> | null {
    const at = traitsAt(this.store, indexOf(this));
    return heap.i32[at + Trait.HasFrame] ? Object.freeze(readBox(at + Trait.Frame)) : null;
  }
  set frame(value: Readonly<Box> | null) {
    const frame = checkFrame(value);
    setTraits(this.store, indexOf(this), { numbers: [], frame });
  }

  /** Which sides touch something physical. A live view, true to the geometry whenever it is read. */
  get touching(): Readonly<Record<Side, boolean>> {
    if (this.#touching === undefined || this.slot < 0) this.#touching = makeTouching(this);
    return this.#touching;
  }

  /** In the order in which they were added. The list never changes once read. */
  get hitboxes(): readonly Hitbox<Data>[] {
    const { store } = this;
    slotOf(this);
    let list = store.shownHitboxes.get(this);
    if (!list) {
      list = store.hitboxesOf(this).slice();
      store.shownHitboxes.set(this, list);
    }
    return list as readonly Hitbox<Data>[];
  }

  /** What it stands on, if anything. */
  get ground(): Contact<Data> | null {
    core.boxFindGround(this.store.address, indexOf(this));
    return (readContacts(this.store)[0] ?? null) as Contact<Data> | null;
  }

  /** x and y are the offset from the entity. Overlap events come in order of priority, highest first. */
  addHitbox(name: string, group: string, priority: number, x: number, y: number, w: number, h: number): Hitbox<Data> {
    slotOf(this);
    return addHitbox(this, checkHitbox(this.store, name, group, priority, toRect('', x, y, w, h))) as Hitbox<Data>;
  }

  /** Its first hitbox of this name. */
  hitbox(name: string): Hitbox<Data> | undefined {
    return this.hitboxes.find((hitbox) => hitbox.name === name);
  }

  /** Puts it there, passing nothing on the way. What it then overlaps is separated in the next step. */
  teleport(x: number, y: number): void {
    place(this, toCoordinate('x', x), toCoordinate('y', y));
  }

  /** Ignores the one-way things that it stands on until it is clear of them. */
  dropThrough(): void {
    core.boxDropThrough(this.store.address, indexOf(this));
  }

  /** All that it touches. */
  contacts(): Contact<Data>[] {
    core.boxFindContacts(this.store.address, indexOf(this));
    return readContacts(this.store) as Contact<Data>[];
  }

  /** Sweeps and slides it at once, pushing nothing. Returns what stopped it. */
  moveBy(dx: number, dy: number): Contact<Data>[] {
    core.boxMoveBy(this.store.address, indexOf(this), toDistance('dx', dx), toDistance('dy', dy));
    return readContacts(this.store) as Contact<Data>[];
  }

  /** Whether a physical hitbox at this offset would be free. */
  fits(box: Box): boolean {
    const rect = boxToRect('box', box);
    return core.boxFits(this.store.address, indexOf(this), this.store.stage(rect));
  }

  /** Makes the two pass through each other with no events, or with `ignored` false interact again. */
  ignore(other: Entity, ignored = true): void {
    const { store } = this;
    const index = indexOf(this);
    if (other === this) refuse('other', 'another entity', other);
    core.boxIgnore(store.address, index, store.indexOfOwn('other', other), checkBoolean('ignored', ignored));
  }

  /** Whether one of its hitboxes is in a tile of this number, such as a ladder. */
  inTile(tile: number): boolean {
    return core.boxInTile(this.store.address, indexOf(this), checkInteger('tile', tile, 0, MOST_TILE));
  }

  /** Hears its own events, before the world's listeners do. Returns the function that stops listening. */
  on<K extends keyof BoxEvents>(type: K, handler: (event: BoxEvents<Data>[K]) => void): () => void {
    slotOf(this);
    return listenTo(this, type, handler as (event: BoxEvents[K]) => void);
  }

  /** Removes it with its hitboxes. Does nothing the second time. */
  remove(): void {
    if (this.removed) return;
    const { store } = this;
    const hitboxes = store.hitboxesOf(this);
    for (const hitbox of hitboxes) hitbox.noteGroup();
    core.boxRemoveEntity(store.address, indexOf(this));
    for (const hitbox of hitboxes) store.retire(hitbox);
    store.world.handles.remove(this);
    store.hitboxCount -= hitboxes.length;
    store.gaps++;
    store.shownEntities = undefined;
  }
}
