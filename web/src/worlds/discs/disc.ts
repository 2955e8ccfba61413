import type { FlagSet } from '../../loaders/flag-names.js';
import { checkFinite } from '../../runtime/check.js';
import { core } from '../../runtime/core.js';
import { CaromError } from '../../runtime/errors.js';
import { Handle, slotOf } from '../../runtime/handle.js';
import { heap } from '../../runtime/heap.js';
import { checkFlags } from './flags.js';
import { DISC_SIZE, DiscDouble, DiscWord } from './offsets.js';
import { checkColor, checkDisc, checkSize, type DiscOptions, type DiscProperties } from './options.js';
import type { DiscStore } from './store.js';

const recordOf = (disc: Disc): number => disc.store.discsAt + slotOf(disc) * DISC_SIZE;
const positionOf = (disc: Disc): number => disc.store.positionsAt + slotOf(disc) * 2;

/** The step passes a resting disc by until it hears of a change. */
function write(disc: Disc, at: number, value: number): void {
  heap.f64[at] = value;
  heap.i32[disc.store.awakeAt + (disc.slot >> 5)] |= 1 << disc.slot;
}

/** The index that queries use must hear of a move. It says when it no longer cares, so that most writes make no call. */
function writePlace(disc: Disc, at: number, value: number): void {
  write(disc, at, value);
  const { store } = disc;
  if (store.reportsMoves) store.reportsMoves = core._discs_note_moved(store.address, disc.slot) !== 0;
}

function writeRadius(disc: Disc, radius: number): void {
  const at = recordOf(disc) + DiscDouble.Radius;
  if (heap.f64[at] !== radius) core._discs_note_reshaped(disc.store.address, disc.slot);
  write(disc, at, radius);
}

function writeFlags(disc: Disc, field: DiscWord, bits: number): void {
  const at = 2 * recordOf(disc) + field;
  if (heap.i32[at] !== bits) core._discs_note_reshaped(disc.store.address, disc.slot);
  heap.i32[at] = bits;
}

function checkMaskIsFree(disc: Disc): void {
  if (disc.store.roleOf(disc) !== "a player's disc") return;
  throw new CaromError('bad-argument', "Cannot set the cMask of a player's disc: the match sets it on every step");
}

/** @internal Writes whatever is defined, unchecked. */
export function writeDisc(disc: Disc, values: Partial<DiscProperties>): void {
  const record = recordOf(disc);
  const position = positionOf(disc);
  const writeGiven = (at: number, value: number | undefined): void => {
    if (value !== undefined) write(disc, at, value);
  };
  if (values.x !== undefined) writePlace(disc, position, values.x);
  if (values.y !== undefined) writePlace(disc, position + 1, values.y);
  writeGiven(record + DiscDouble.Vx, values.vx);
  writeGiven(record + DiscDouble.Vy, values.vy);
  writeGiven(record + DiscDouble.GravityX, values.gravityX);
  writeGiven(record + DiscDouble.GravityY, values.gravityY);
  writeGiven(record + DiscDouble.Damping, values.damping);
  writeGiven(record + DiscDouble.InvMass, values.invMass);
  writeGiven(record + DiscDouble.BCoef, values.bCoef);
  if (values.radius !== undefined) writeRadius(disc, values.radius);
  if (values.cGroup !== undefined) writeFlags(disc, DiscWord.CGroup, values.cGroup);
  if (values.cMask !== undefined) writeFlags(disc, DiscWord.CMask, values.cMask);
  if (values.color !== undefined) heap.i32[2 * record + DiscWord.Color] = values.color;
}

/** A disc of a DiscWorld. Every property can be read and assigned, and a write can be read back at once. */
export class Disc<Data = unknown> extends Handle<Data> implements DiscProperties {
  /** @internal */
  declare readonly store: DiscStore;

  /** @internal */
  constructor(store: DiscStore, id: number, slot: number) {
    super(id, slot);
    this.store = store;
  }

  get kind(): 'disc' {
    return 'disc';
  }

  /** Of its centre, in px. */
  get x(): number {
    return heap.f64[positionOf(this)];
  }
  set x(value: number) {
    writePlace(this, positionOf(this), checkFinite('x', value));
  }

  /** Of its centre, in px, downward. */
  get y(): number {
    return heap.f64[positionOf(this) + 1];
  }
  set y(value: number) {
    writePlace(this, positionOf(this) + 1, checkFinite('y', value));
  }

  /** In px per step. */
  get vx(): number {
    return heap.f64[recordOf(this) + DiscDouble.Vx];
  }
  set vx(value: number) {
    write(this, recordOf(this) + DiscDouble.Vx, checkFinite('vx', value));
  }

  /** In px per step. */
  get vy(): number {
    return heap.f64[recordOf(this) + DiscDouble.Vy];
  }
  set vy(value: number) {
    write(this, recordOf(this) + DiscDouble.Vy, checkFinite('vy', value));
  }

  /** Added to `vx` each step. */
  get gravityX(): number {
    return heap.f64[recordOf(this) + DiscDouble.GravityX];
  }
  set gravityX(value: number) {
    write(this, recordOf(this) + DiscDouble.GravityX, checkFinite('gravityX', value));
  }

  /** Added to `vy` each step. */
  get gravityY(): number {
    return heap.f64[recordOf(this) + DiscDouble.GravityY];
  }
  set gravityY(value: number) {
    write(this, recordOf(this) + DiscDouble.GravityY, checkFinite('gravityY', value));
  }

  /** The share of its velocity that it keeps each step. */
  get damping(): number {
    return heap.f64[recordOf(this) + DiscDouble.Damping];
  }
  set damping(value: number) {
    write(this, recordOf(this) + DiscDouble.Damping, checkFinite('damping', value));
  }

  /** 1 / mass, so 0 is immovable. */
  get invMass(): number {
    return heap.f64[recordOf(this) + DiscDouble.InvMass];
  }
  set invMass(value: number) {
    write(this, recordOf(this) + DiscDouble.InvMass, checkFinite('invMass', value));
  }

  /** A bounce keeps the product of both sides' values, as a share of the speed. */
  get bCoef(): number {
    return heap.f64[recordOf(this) + DiscDouble.BCoef];
  }
  set bCoef(value: number) {
    write(this, recordOf(this) + DiscDouble.BCoef, checkFinite('bCoef', value));
  }

  /** In px. */
  get radius(): number {
    return heap.f64[recordOf(this) + DiscDouble.Radius];
  }
  set radius(value: number) {
    writeRadius(this, checkSize('radius', value));
  }

  /** 0xRRGGBB, or -1 for transparent. */
  get color(): number {
    return heap.i32[2 * recordOf(this) + DiscWord.Color];
  }
  set color(value: number) {
    heap.i32[2 * recordOf(this) + DiscWord.Color] = checkColor('color', value);
  }

  /** The flags that it has. */
  get cGroup(): number {
    return heap.i32[2 * recordOf(this) + DiscWord.CGroup];
  }
  set cGroup(value: FlagSet) {
    writeFlags(this, DiscWord.CGroup, checkFlags('cGroup', value));
  }

  /** The flags that it collides with. That of a player's disc cannot be set. */
  get cMask(): number {
    return heap.i32[2 * recordOf(this) + DiscWord.CMask];
  }
  set cMask(value: FlagSet) {
    checkMaskIsFree(this);
    writeFlags(this, DiscWord.CMask, checkFlags('cMask', value));
  }

  /** Assigns all of these, or none if one is refused. */
  set(properties: DiscOptions): void {
    const values = checkDisc(properties);
    if (values.cMask !== undefined) checkMaskIsFree(this);
    writeDisc(this, values);
  }

  /** Also removes its joints. A match's ball and its players' discs cannot be removed. */
  remove(): void {
    if (this.removed) return;
    const { store } = this;
    const role = store.roleOf(this);
    if (role) throw new CaromError('bad-argument', `Cannot remove disc ${this.id}: it is ${role}`);
    store.checkEditable('remove');
    core._discs_remove(store.address, this.slot);
    store.retire(this);
  }
}
