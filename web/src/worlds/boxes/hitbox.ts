import { checkBoolean, checkInteger, checkLimit, refuse } from '../../runtime/check.js';
import { checkStatus, core } from '../../runtime/core.js';
import { CaromError } from '../../runtime/errors.js';
import { Handle, slotOf } from '../../runtime/handle.js';
import { heap } from '../../runtime/heap.js';
import type { Entity } from './entity.js';
import { tellWhatIsWanted } from './events.js';
import { groupNumber } from './groups.js';
import { SHAPE_OPTIONS } from './known-options.js';
import { Body, Byte, blankRecord, Flag, HitboxField, itemsOf, Kind, Part, ShapeField } from './layout.js';
import { MOST_HITBOXES, MOST_HITBOXES_OF_ENTITY } from './limits.js';
import {
  checkShape,
  type Geometry,
  isOutline,
  type Outline,
  readShape,
  SHAPE_KINDS,
  stageShape,
  toPairs,
} from './shapes.js';
import { type BoxStore, indexOf } from './store.js';
import type { Box, Point, Shape, ShapeFields, ShapeKind, Side } from './types.js';
import { checkName, PIXEL, readBox, readOneWay, toCoordinate, toOpenSide } from './units.js';

/** @internal What a hitbox still tells once it is removed. Hitboxes that are alike share one, to stay small. */
export interface Label {
  readonly name: string;
  readonly group: string;
}

const MOST_SHARED_LABELS = 256;
const recentLabels = new Map<string, Label>();

/** @internal */
export function labelOf(name: string, group: string): Label {
  let label = recentLabels.get(name);
  if (label?.group !== group) {
    if (recentLabels.size >= MOST_SHARED_LABELS) recentLabels.clear();
    label = { name, group };
    recentLabels.set(name, label);
  }
  return label;
}

function recordOf(hitbox: Hitbox): number {
  return hitbox.entity.store.hitboxAt(slotOf(hitbox));
}

function byteOf(hitbox: Hitbox, byte: Byte): number {
  return heap.u8[(recordOf(hitbox) + HitboxField.Bytes) * 4 + byte];
}

/** @internal The place of the `Shape` of the hitbox whose record is at this place, or 0 if it has none. */
export function shapeAt(store: BoxStore, record: number): number {
  const points = heap.i32[record + HitboxField.Shape];
  return points === 0 ? 0 : itemsOf(store.at[Part.Shapes]) + 2 * points - ShapeField.Words;
}

/** @internal */
export function kindAt(record: number): Kind {
  return heap.u8[(record + HitboxField.Kind) * 4];
}

/** The place of a box's edges as it was given them, or of any other shape's bounds. */
function edgesOf(hitbox: Hitbox): number {
  const at = recordOf(hitbox);
  const shape = shapeAt(hitbox.entity.store, at);
  return shape !== 0 && kindAt(at) === Kind.Box ? shape + ShapeField.Words : at;
}

/** A field of its `Shape` in px, if it is of one of these kinds. */
function lengthOf(hitbox: Hitbox, field: number, least: Kind, most: Kind): number | undefined {
  const at = recordOf(hitbox);
  const kind = kindAt(at);
  return kind < least || kind > most ? undefined : heap.i32[shapeAt(hitbox.entity.store, at) + field] / PIXEL;
}

/** The place of the body that moves it. */
function ownerOf(hitbox: Hitbox): number {
  return hitbox.entity.store.bodyAt(heap.i32[recordOf(hitbox) + HitboxField.Owner]);
}

/** Has the core take a copy of the hitbox's record in which `words` start at `field`, and perhaps a new shape. */
function change(hitbox: Hitbox, field: number, words: readonly number[], outline?: Outline): void {
  const { store } = hitbox.entity;
  const [at, edges] = [recordOf(hitbox), edgesOf(hitbox)];
  const wanted = store.stageCopy(at, HitboxField.Words) >> 2;
  const { i32 } = heap;
  i32.copyWithin(wanted, edges, edges + 4);
  const becomesBox = field === 0 && !outline;
  const isSame = words.every((word, i) => i32[wanted + field + i] === word) && !(becomesBox && kindAt(at) !== Kind.Box);
  if (isSame && !outline) return;
  i32.set(words, wanted + field);
  if (becomesBox) i32[wanted + HitboxField.Kind] = Kind.Box;
  const status = core.boxSetHitbox(store.address, hitbox.slot, wanted * 4, outline ? stageShape(store, outline) : 0);
  checkStatus(status, 'bad-argument', 'Cannot change this hitbox: ');
}

function reshape(hitbox: Hitbox, geometry: Geometry): void {
  if (!isOutline(geometry)) change(hitbox, 0, geometry);
  else if (JSON.stringify(geometry) !== JSON.stringify(outlineOf(hitbox))) change(hitbox, 0, [], geometry);
}

function outlineOf(hitbox: Hitbox): Outline | undefined {
  const at = recordOf(hitbox);
  return kindAt(at) === Kind.Box ? undefined : readShape(shapeAt(hitbox.entity.store, at));
}

/** Changes one field of its shape, which must be of a kind that has it. */
function amend(hitbox: Hitbox, name: keyof ShapeFields | 'x' | 'y', value: unknown): void {
  const { x, y, w, h, radius, dx, dy, points, shape } = hitbox;
  const fields = {
    box: { w, h },
    circle: { radius },
    capsule: { radius, dx, dy },
    polygon: { points },
    chain: { points, open: true },
  }[shape];
  const current = { x, y, ...fields };
  if (!(name in current))
    throw new CaromError('bad-argument', `A ${shape} has no ${name}: call setShape to change its kind`);
  // Undefined would stand for a default, or for another kind.
  if (value === undefined || value === null) refuse(name, name === 'points' ? 'an array' : 'a number', value);
  reshape(hitbox, checkShape({ ...current, [name]: value }));
}

function changeBytes(hitbox: Hitbox, ...changes: [byte: Byte, value: number][]): void {
  let bytes = heap.i32[recordOf(hitbox) + HitboxField.Bytes];
  for (const [byte, value] of changes) bytes = (bytes & ~(0xff << (8 * byte))) | (value << (8 * byte));
  change(hitbox, HitboxField.Bytes, [bytes]);
}

function checkPriority(value: unknown): number {
  return checkInteger('priority', value, -(2 ** 31), 2 ** 31 - 1);
}

/** A shape at an offset from its entity. `entity`, `name` and `group` can still be read after removal. */
export class Hitbox<Data = unknown> extends Handle implements Box {
  /** The entity that it belongs to. */
  declare readonly entity: Entity<Data>;
  /** @internal */
  declare label: Label;

  /** @internal */
  constructor(entity: Entity<Data>, id: number, slot: number, label: Label) {
    super(id, slot);
    this.entity = entity;
    this.label = label;
  }

  get kind(): 'hitbox' {
    return 'hitbox';
  }

  /** The game's name for it. Several may share one. */
  get name(): string {
    return this.label.name;
  }

  /** Its kind of shape. `setShape` changes it. */
  get shape(): ShapeKind {
    return SHAPE_KINDS[kindAt(recordOf(this))];
  }

  /** The offset from the entity, before `angle` and `flipX`: of a box's corner, or of a circle's centre. */
  get x(): number {
    return lengthOf(this, ShapeField.X, Kind.Circle, Kind.Chain) ?? heap.i32[edgesOf(this)] / PIXEL;
  }
  set x(value: number) {
    amend(this, 'x', value);
  }

  /** The offset from the entity. */
  get y(): number {
    return lengthOf(this, ShapeField.Y, Kind.Circle, Kind.Chain) ?? heap.i32[edgesOf(this) + 1] / PIXEL;
  }
  set y(value: number) {
    amend(this, 'y', value);
  }

  /** At least 1/256. Any shape but a box reads as its `bounds` do. */
  get w(): number {
    const at = edgesOf(this);
    return (heap.i32[at + 2] - heap.i32[at]) / PIXEL;
  }
  set w(value: number) {
    amend(this, 'w', value);
  }

  /** At least 1/256. Any shape but a box reads as its `bounds` do. */
  get h(): number {
    const at = edgesOf(this);
    return (heap.i32[at + 3] - heap.i32[at + 1]) / PIXEL;
  }
  set h(value: number) {
    amend(this, 'h', value);
  }

  /** Of a circle or a capsule. Other shapes read 0. */
  get radius(): number {
    return lengthOf(this, ShapeField.Radius, Kind.Circle, Kind.Capsule) ?? 0;
  }
  set radius(value: number) {
    amend(this, 'radius', value);
  }

  /** From a capsule's x to its other end. Other shapes read 0. */
  get dx(): number {
    return lengthOf(this, ShapeField.Words + 2, Kind.Capsule, Kind.Capsule) ?? 0;
  }
  set dx(value: number) {
    amend(this, 'dx', value);
  }

  /** From a capsule's y to its other end. Other shapes read 0. */
  get dy(): number {
    return lengthOf(this, ShapeField.Words + 3, Kind.Capsule, Kind.Capsule) ?? 0;
  }
  set dy(value: number) {
    amend(this, 'dy', value);
  }

  /** A copy of a polygon's or a chain's, from its x and y. Other shapes have none. */
  get points(): readonly Point[] {
    return toPairs(kindAt(recordOf(this)) < Kind.Polygon ? [] : (outlineOf(this) as Outline).points);
  }
  set points(value: readonly Point[]) {
    amend(this, 'points', value);
  }

  /** A copy of the box around it in the world, as it is turned and mirrored. */
  get bounds(): Box {
    const { x, y, w, h } = readBox(recordOf(this));
    const owner = ownerOf(this);
    const left = heap.i32[owner + Body.Flags] & Flag.FlipX ? -x - w : x;
    return { x: heap.i32[owner + Body.X] / PIXEL + left, y: heap.i32[owner + Body.Y] / PIXEL + y, w, h };
  }

  /** Where it is in the world: a circle's centre, a capsule's ends, a chain's points, or the corners, clockwise. */
  get outline(): readonly Point[] {
    const at = recordOf(this);
    if (kindAt(at) === Kind.Box) {
      const { x, y, w, h } = this.bounds;
      return toPairs(
        [0, 0, w, 0, w, h, 0, h].map((length) => length * PIXEL),
        x * PIXEL,
        y * PIXEL,
      );
    }
    const { i32 } = heap;
    const [shape, owner] = [shapeAt(this.entity.store, at), ownerOf(this)];
    const words = 2 * (i32[shape + ShapeField.KindAndCount] >>> 16);
    const placed = shape + ShapeField.Words + words;
    return toPairs(i32.subarray(placed, placed + words), i32[owner + Body.X], i32[owner + Body.Y]);
  }

  /** Decides what it blocks and what it reports. */
  get group(): string {
    return this.removed ? this.label.group : this.entity.store.groups[byteOf(this, Byte.Group)].name;
  }
  set group(value: string) {
    changeBytes(this, [Byte.Group, groupNumber(this.entity.store.groups, value)]);
    this.noteGroup();
    this.entity.store.regrouped = true;
    tellWhatIsWanted(this.entity);
  }

  /** Whether its group is physical. */
  get physical(): boolean {
    return this.entity.store.groups[byteOf(this, Byte.Group)].physical;
  }

  /** A whole number. Overlap events come in order of priority, highest first. */
  get priority(): number {
    return heap.i32[recordOf(this) + HitboxField.Priority];
  }
  set priority(value: number) {
    change(this, HitboxField.Priority, [checkPriority(value)]);
  }

  /** While false it blocks nothing, reports nothing, and no query finds it. */
  get enabled(): boolean {
    return byteOf(this, Byte.Enabled) !== 0;
  }
  set enabled(value: boolean) {
    changeBytes(this, [Byte.Enabled, Number(checkBoolean('enabled', value))]);
  }

  /** Blocks only what comes from this side; true is the top. */
  get oneWay(): boolean | Side {
    return readOneWay(byteOf(this, Byte.OpenSide), byteOf(this, Byte.SideByName));
  }
  set oneWay(value: boolean | Side) {
    changeBytes(this, [Byte.OpenSide, toOpenSide('oneWay', value)], [Byte.SideByName, Number(value === 'up')]);
  }

  /** Gives it a whole new shape, of any kind. */
  setShape(shape: Shape): void {
    slotOf(this);
    reshape(this, checkShape(SHAPE_OPTIONS.check(shape)));
  }

  /** From a point of the world to its surface; 0 if it holds the point. */
  distanceTo(x: number, y: number): number {
    const { address } = this.entity.store;
    return core.boxDistanceTo(address, slotOf(this), toCoordinate('x', x), toCoordinate('y', y)) / PIXEL;
  }

  /** @internal Keeps its group for after its removal. A rewind may have changed it. */
  noteGroup(): void {
    if (this.entity.store.regrouped && this.group !== this.label.group) this.label = labelOf(this.name, this.group);
  }

  /** Does nothing the second time. */
  remove(): void {
    if (this.removed) return;
    const { store } = this.entity;
    this.noteGroup();
    core.boxRemoveHitbox(store.address, this.slot);
    store.retire(this);
    store.shownHitboxes.delete(this.entity);
  }
}

/** @internal */
export interface CheckedHitbox {
  label: Label;
  record: number[];
  geometry: Geometry;
}

/** @internal */
export function checkHitbox(
  store: BoxStore,
  geometry: Geometry,
  name: string,
  group: string,
  priority: number,
  oneWay: boolean | Side = false,
  enabled = true,
): CheckedHitbox {
  checkName('name', name);
  const bytes =
    groupNumber(store.groups, group) |
    (toOpenSide('oneWay', oneWay) << (8 * Byte.OpenSide)) |
    (Number(checkBoolean('enabled', enabled)) << (8 * Byte.Enabled)) |
    (Number(oneWay === 'up') << (8 * Byte.SideByName));
  const record = blankRecord(HitboxField.Words);
  if (!isOutline(geometry)) for (let side = 0; side < 4; side++) record[side] = geometry[side];
  record[HitboxField.Priority] = checkPriority(priority);
  record[HitboxField.Bytes] = bytes;
  checkLimit('hitboxes', store.hitboxCount + 1, MOST_HITBOXES);
  return { label: labelOf(name, group), record, geometry };
}

/** @internal */
export function addHitbox(entity: Entity, { label, record, geometry }: CheckedHitbox): Hitbox {
  const { store } = entity;
  let count = 0;
  for (let slot = store.firstHitbox(entity); slot >= 0; slot = store.nextHitbox(slot)) count++;
  checkLimit('hitboxes on one entity', count + 1, MOST_HITBOXES_OF_ENTITY);
  const id = store.takeId();
  const wanted = store.stage(record);
  const slotOut = wanted + 4 * HitboxField.Words;
  const status = core.boxAddHitbox(store.address, indexOf(entity), wanted, slotOut, stageShape(store, geometry));
  checkStatus(status, 'bad-argument', 'Cannot add this hitbox: ');
  const hitbox = new Hitbox(entity, id, heap.i32[slotOut >> 2], label);
  store.enrol(hitbox);
  store.shownHitboxes.delete(entity);
  if (store.groupFilters.length > 0) tellWhatIsWanted(entity);
  return hitbox;
}
