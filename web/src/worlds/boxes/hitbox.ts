import { checkBoolean, checkInteger, checkLimit } from '../../runtime/check.js';
import { checkStatus, core } from '../../runtime/core.js';
import { Handle, slotOf } from '../../runtime/handle.js';
import { heap } from '../../runtime/heap.js';
import type { Entity } from './entity.js';
import { groupNumber } from './groups.js';
import { HitboxField } from './layout.js';
import { MOST_HITBOXES, MOST_HITBOXES_OF_ENTITY } from './limits.js';
import { type BoxStore, indexOf } from './store.js';
import type { Box, Side } from './types.js';
import { checkName, NO_SIDE, PIXEL, type Rect, readBox, readOneWay, toOpenSide, toRect } from './units.js';

/** The bytes at `HitboxField.Bytes`. */
/** @internal */
export enum Byte {
  Group,
  OpenSide,
  Enabled,
  SideByName,
}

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

/** Has the core take a copy of the hitbox's record in which `words` start at `field`. */
function change(hitbox: Hitbox, field: number, words: readonly number[]): void {
  const { store } = hitbox.entity;
  const at = recordOf(hitbox);
  if (words.every((word, i) => heap.i32[at + field + i] === word)) return;
  const wanted = store.stageCopy(at, HitboxField.Words);
  heap.i32.set(words, (wanted >> 2) + field);
  checkStatus(core.boxSetHitbox(store.address, hitbox.slot, wanted), 'bad-argument', 'Cannot change this hitbox: ');
}

function changeBytes(hitbox: Hitbox, ...changes: [byte: Byte, value: number][]): void {
  let bytes = heap.i32[recordOf(hitbox) + HitboxField.Bytes];
  for (const [byte, value] of changes) bytes = (bytes & ~(0xff << (8 * byte))) | (value << (8 * byte));
  change(hitbox, HitboxField.Bytes, [bytes]);
}

function checkPriority(value: unknown): number {
  return checkInteger('priority', value, -(2 ** 31), 2 ** 31 - 1);
}

/** An upright box at an offset from its entity. `entity`, `name` and `group` can still be read after removal. */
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

  /** The offset from the entity, before `flipX`. */
  get x(): number {
    return heap.i32[recordOf(this)] / PIXEL;
  }
  set x(value: number) {
    change(this, 0, toRect('', value, this.y, this.w, this.h));
  }

  /** The offset from the entity. */
  get y(): number {
    return heap.i32[recordOf(this) + 1] / PIXEL;
  }
  set y(value: number) {
    change(this, 0, toRect('', this.x, value, this.w, this.h));
  }

  /** At least 1/256. */
  get w(): number {
    return heap.i32[recordOf(this) + 2] / PIXEL - this.x;
  }
  set w(value: number) {
    change(this, 0, toRect('', this.x, this.y, value, this.h));
  }

  /** At least 1/256. */
  get h(): number {
    return heap.i32[recordOf(this) + 3] / PIXEL - this.y;
  }
  set h(value: number) {
    change(this, 0, toRect('', this.x, this.y, this.w, value));
  }

  /** A copy of where it is in the world, mirrored if its entity is. */
  get bounds(): Box {
    const { x, y, w, h } = readBox(recordOf(this));
    const { entity } = this;
    return { x: entity.x + (entity.flipX ? -x - w : x), y: entity.y + y, w, h };
  }

  /** Decides what it blocks and what it reports. */
  get group(): string {
    return this.removed ? this.label.group : this.entity.store.groups[byteOf(this, Byte.Group)].name;
  }
  set group(value: string) {
    changeBytes(this, [Byte.Group, groupNumber(this.entity.store.groups, value)]);
    this.noteGroup();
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

  /** @internal Keeps its group for after its removal. A rewind may have changed it. */
  noteGroup(): void {
    if (this.group !== this.label.group) this.label = labelOf(this.name, this.group);
  }

  /** Does nothing the second time. */
  remove(): void {
    if (this.removed) return;
    const { store } = this.entity;
    this.noteGroup();
    core.boxRemoveHitbox(store.address, this.slot);
    store.retire(this);
    store.hitboxCount--;
    store.shownHitboxes.delete(this.entity);
  }
}

/** @internal */
export interface CheckedHitbox {
  label: Label;
  record: number[];
}

/** @internal */
export function checkHitbox(store: BoxStore, name: string, group: string, priority: number, rect: Rect): CheckedHitbox {
  checkName('name', name);
  const bytes = groupNumber(store.groups, group) | (NO_SIDE << (8 * Byte.OpenSide)) | (1 << (8 * Byte.Enabled));
  const record = [rect[0], rect[1], rect[2], rect[3], 0, 0, 0, 0, checkPriority(priority), bytes];
  checkLimit('hitboxes', store.hitboxCount + 1, MOST_HITBOXES);
  return { label: labelOf(name, group), record };
}

/** @internal */
export function addHitbox(entity: Entity, { label, record }: CheckedHitbox): Hitbox {
  const { store, slot } = entity;
  checkLimit('hitboxes on one entity', store.mapHitboxes(slot, () => 0).length + 1, MOST_HITBOXES_OF_ENTITY);
  const id = store.takeId();
  const wanted = store.stage(record);
  const slotOut = wanted + 4 * HitboxField.Words;
  const status = core.boxAddHitbox(store.address, indexOf(entity), wanted, slotOut);
  checkStatus(status, 'bad-argument', 'Cannot add this hitbox: ');
  store.hitboxCount++;
  store.shownHitboxes.delete(entity);
  return store.world.handles.add(new Hitbox(entity, id, heap.i32[slotOut >> 2], label));
}
