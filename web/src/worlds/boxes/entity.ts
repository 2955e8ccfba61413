import { checkBoolean, checkInteger, checkObject, refuse } from '../../runtime/check.js';
import { checkStatus, core } from '../../runtime/core.js';
import { Handle, refuseRemoved, slotOf } from '../../runtime/handle.js';
import { heap } from '../../runtime/heap.js';
import type { Listeners } from '../../runtime/listeners.js';
import { outOfLine } from '../../runtime/out-of-line.js';
import { readContacts } from './contacts.js';
import {
  checkAngle,
  checkFrame,
  checkMass,
  checkNumber,
  checkSpin,
  getNumber,
  getTurn,
  type NumberName,
  setFlags,
  setMass,
  setTraits,
  setTurn,
  traitsAt,
} from './entity-options.js';
import { listenTo } from './events.js';
import { addHitbox, checkHitbox, type Hitbox } from './hitbox.js';
import { jointIdsOf } from './joint.js';
import { ATTACH_OPTIONS, HITBOX_OPTIONS, PUSHABLE_OPTIONS } from './known-options.js';
import { AttachmentField, Body, Flag, mapItems, Part, Trait, TurnDouble } from './layout.js';
import { MOST_ATTACHMENT_OFFSET, MOST_SPEED, MOST_TILE } from './limits.js';
import { checkShape } from './shapes.js';
import { type BoxStore, indexOf } from './store.js';
import { Touching } from './touching.js';
import type { Box, BoxEvents, Contact, HitboxOptions, Side } from './types.js';
import {
  boxToRect,
  nearest,
  PIXEL,
  readBox,
  SPEED_UNIT,
  toCoordinate,
  toDistance,
  toLength,
  toRect,
  toSpeed,
} from './units.js';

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
  /** @internal */
  declare listeners: Listeners<BoxEvents> | undefined;
  #touching: Touching | undefined;

  /** @internal */
  constructor(store: BoxStore, id: number, slot: number) {
    super(id, slot);
    this.store = store;
    this.listeners = undefined;
  }

  get kind(): 'entity' {
    return 'entity';
  }

  /** Its place in `world.entities`, and half that in `positions` and `velocities`. Removing an older one lowers it. */
  get index(): number {
    slotOf(this);
    this.store.closeGaps();
    return indexOf(this);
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
    setMass(this.store, indexOf(this), checkMass(value));
  }

  /** In radians, clockwise on screen. It turns the hitboxes about the position, but a box stays as it is. */
  get angle(): number {
    return getTurn(this.store, indexOf(this), TurnDouble.Angle);
  }
  set angle(value: number) {
    setTurn(this.store, indexOf(this), checkAngle(value), this.spin);
  }

  /** What each step adds to its angle. A wall that spins pushes what it meets, and nothing stops it. */
  get spin(): number {
    return getTurn(this.store, indexOf(this), TurnDouble.Spin);
  }
  set spin(value: number) {
    setTurn(this.store, indexOf(this), this.angle, checkSpin(value));
  }

  /** Coulomb friction, which makes a ball roll; of two, the larger counts. Default 0. */
  get grip(): number {
    return getNumber(this.store, indexOf(this), 'grip');
  }
  set grip(value: number) {
    setNumber(this, 'grip', value);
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

  /** Makes it slide down floors steeper than `maxSlope`, and along sloped ceilings. Default false. */
  get slide(): boolean {
    return hasFlag(this, Flag.Slides);
  }
  set slide(value: boolean) {
    setFlags(this.store, indexOf(this), 'slide', value);
  }

  /** If it stood and is not rising, it keeps to ground up to this far below. Default 0. */
  get snapDown(): number {
    return getNumber(this.store, indexOf(this), 'snapDown');
  }
  set snapDown(value: number) {
    setNumber(this, 'snapDown', value);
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
      const own: Hitbox[] = [];
      store.gatherHitboxes(this, own);
      list = own.slice();
      store.shownHitboxes.set(this, list);
    }
    return list as readonly Hitbox<Data>[];
  }

  /** What it stands on, if anything. */
  get ground(): Contact<Data> | null {
    core.boxFindGround(this.store.address, indexOf(this));
    return (readContacts(this.store)[0] ?? null) as Contact<Data> | null;
  }

  /** A hitbox of any shape. */
  addHitbox(options: HitboxOptions): Hitbox<Data>;
  /** A box. x and y are the offset from the entity. Overlap events come in order of priority, highest first. */
  addHitbox(name: string, group: string, priority: number, x: number, y: number, w: number, h: number): Hitbox<Data>;
  addHitbox(first: HitboxOptions | string, ...rest: unknown[]): Hitbox<Data> {
    slotOf(this);
    if (typeof first !== 'object' || first === null) {
      const [group, priority, x, y, w, h] = rest;
      const box = toRect('', x, y, w, h);
      return addHitbox(this, checkHitbox(this.store, box, first, group as string, priority as number)) as Hitbox<Data>;
    }
    const { name = 'body', group = 'solid', priority = 0, oneWay, enabled } = HITBOX_OPTIONS.check(first);
    const checked = checkHitbox(this.store, checkShape(first), name, group, priority, oneWay, enabled);
    return addHitbox(this, checked) as Hitbox<Data>;
  }

  /** What it is attached to, if anything. */
  get parent(): Entity<Data> | null {
    const at = core.boxAttachmentOf(this.store.address, indexOf(this)) >> 2;
    return at === 0 ? null : (this.store.find('entity', heap.i32[at + AttachmentField.ParentId]) as Entity<Data>);
  }

  /** What is attached to it, oldest first. */
  get children(): Entity<Data>[] {
    const { store } = this;
    if (!hasFlag(this, Flag.InFamily)) return [];
    return mapItems(store.at[Part.Attachments], AttachmentField.Words, (at) => at)
      .filter((at) => heap.i32[at + AttachmentField.ParentId] === this.id)
      .map((at) => store.find('entity', heap.i32[at + AttachmentField.ChildId]) as Entity<Data>);
  }

  /** Fixes it to another at an offset, which turns and mirrors with that. Its hitboxes then block as the other's own. */
  attach(parent: Entity, offset: { x?: number; y?: number } = {}): void {
    const { store } = this;
    slotOf(this);
    const { x = 0, y = 0 } = checkObject('offset', ATTACH_OPTIONS.check(offset));
    const dx = toLength('x', x, -MOST_ATTACHMENT_OFFSET, MOST_ATTACHMENT_OFFSET);
    const dy = toLength('y', y, -MOST_ATTACHMENT_OFFSET, MOST_ATTACHMENT_OFFSET);
    const status = core.boxAttach(store.address, indexOf(this), store.indexOfOwn('parent', parent), dx, dy);
    checkStatus(status, 'bad-argument', 'Cannot attach it: ');
  }

  /** Lets it go as it lies, with its parent's velocity. Does nothing unless it is attached. */
  detach(): void {
    core.boxDetach(this.store.address, indexOf(this));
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

  /** Removes it with its hitboxes, and lets go what is attached to it. Does nothing the second time. */
  remove(): void {
    if (this.removed) return;
    const { store } = this;
    const { leaving } = store;
    const count = store.gatherHitboxes(this, leaving);
    for (let i = 0; i < count; i++) (leaving[i] as Hitbox).noteGroup();
    const joints = heap.i32[this.slot + Body.Flags] & Flag.Jointed ? jointIdsOf(this) : undefined;
    core._boxRemoveEntity(store.address, indexOf(this));
    for (let i = 0; i < count; i++) {
      store.retire(leaving[i] as Hitbox);
      leaving[i] = undefined;
    }
    const { handles } = store.world;
    if (joints) for (const id of joints) handles.remove(handles.get(id) as Handle);
    handles.remove(this);
    store.gaps++;
    store.shownEntities = undefined;
  }
}
