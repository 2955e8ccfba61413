// The options that an entity keeps as flags and traits: checked first, and written only once all have passed.

import { checkBoolean, checkChoice, checkRange, refuse } from '../../runtime/check.js';
import { checkStatus, core } from '../../runtime/core.js';
import { heap } from '../../runtime/heap.js';
import { PUSHABLE_OPTIONS } from './known-options.js';
import { Body, Flag, itemsOf, Part, sizeOf, Trait, TraitDouble, TurnDouble } from './layout.js';
import { MOST_ANGLE, MOST_SPEED, MOST_SPIN } from './limits.js';
import type { BoxStore } from './store.js';
import type { EntityOptions } from './types.js';
import { boxToRect, type Rect } from './units.js';

/** The doubles of the core's `Traits`, each with its least and greatest value. */
const NUMBERS = {
  gravityScale: [TraitDouble.GravityScale, -1e6, 1e6],
  damping: [TraitDouble.Damping, 0, 1000],
  friction: [TraitDouble.Friction, 0, MOST_SPEED],
  bounce: [TraitDouble.Bounce, 0, 1000],
  maxVx: [TraitDouble.MaxVx, 0, Infinity],
  maxVy: [TraitDouble.MaxVy, 0, Infinity],
  stepHeight: [TraitDouble.StepHeight, 0, 4096],
  cornerSlip: [TraitDouble.CornerSlip, 0, 4096],
  maxSlope: [TraitDouble.MaxSlope, 0, Infinity],
  snapDown: [TraitDouble.SnapDown, 0, 4096],
  grip: [TraitDouble.Grip, 0, 1000],
} as const;
export type NumberName = keyof typeof NUMBERS;

/** The bits that each option sets, and how a value gives them. */
const FLAGS = {
  carries: [
    Flag.Carries | Flag.CarriesNot,
    (value: unknown) => (checkBoolean('carries', value) ? Flag.Carries : Flag.CarriesNot),
  ],
  unstoppable: [Flag.Unstoppable, (value: unknown) => (checkBoolean('unstoppable', value) ? Flag.Unstoppable : 0)],
  pushable: [Flag.UnpushableX | Flag.UnpushableY, unpushableBits],
  foot: [
    Flag.FootCenter,
    (value: unknown) => (checkChoice('foot', value, ['box', 'center']) === 'box' ? 0 : Flag.FootCenter),
  ],
  flipX: [Flag.FlipX, (value: unknown) => (checkBoolean('flipX', value) ? Flag.FlipX : 0)],
  slide: [Flag.Slides, (value: unknown) => (checkBoolean('slide', value) ? Flag.Slides : 0)],
  mode: [
    Flag.Probes,
    (value: unknown) => (checkChoice('mode', value, ['sweep', 'probe']) === 'sweep' ? 0 : Flag.Probes),
  ],
} as const;
export type FlagName = keyof typeof FLAGS;

function unpushableBits(value: unknown): number {
  const axes = typeof value === 'boolean' ? { x: value, y: value } : value;
  if (typeof axes !== 'object' || axes === null) refuse('pushable', 'true, false or { x, y }', value);
  const { x = true, y = true } = PUSHABLE_OPTIONS.check(axes) as { x?: unknown; y?: unknown };
  return (
    (checkBoolean('pushable.x', x) ? 0 : Flag.UnpushableX) | (checkBoolean('pushable.y', y) ? 0 : Flag.UnpushableY)
  );
}

export function checkMass(value: unknown): number {
  return typeof value === 'number' && value > 0 ? value : refuse('mass', 'a number above 0, or Infinity', value);
}

export function setMass(store: BoxStore, entity: number, mass: number): void {
  checkStatus(core.boxSetMass(store.address, entity, mass), 'bad-argument', 'Cannot set mass: ');
}

/** A world keeps no angles or spins until it needs them. */
export function getTurn(store: BoxStore, entity: number, field: TurnDouble): number {
  const turns = store.at[Part.Turns];
  return sizeOf(turns) === 0 ? 0 : heap.f64[(itemsOf(turns) >> 1) + TurnDouble.Size * entity + field];
}

export const checkAngle = (angle: unknown): number => checkRange('angle', angle, -MOST_ANGLE, MOST_ANGLE) + 0;
export const checkSpin = (spin: unknown): number => checkRange('spin', spin, -MOST_SPIN, MOST_SPIN) + 0;

export function setTurn(store: BoxStore, entity: number, angle: number, spin: number): void {
  if (angle === getTurn(store, entity, TurnDouble.Angle) && spin === getTurn(store, entity, TurnDouble.Spin)) return;
  checkStatus(core.boxSetTurn(store.address, entity, angle, spin), 'bad-argument', 'Cannot turn it so: ');
}

// These two read by name, which costs next to nothing, so that most entities need not go through the tables.
function hasFlags({ carries, unstoppable, pushable, foot, flipX, slide, mode }: EntityOptions): boolean {
  return (
    carries !== undefined ||
    unstoppable !== undefined ||
    pushable !== undefined ||
    foot !== undefined ||
    flipX !== undefined ||
    slide !== undefined ||
    mode !== undefined
  );
}

function hasTraits(options: EntityOptions): boolean {
  return (
    options.gravityScale !== undefined ||
    options.damping !== undefined ||
    options.friction !== undefined ||
    options.bounce !== undefined ||
    options.maxVx !== undefined ||
    options.maxVy !== undefined ||
    options.stepHeight !== undefined ||
    options.cornerSlip !== undefined ||
    options.maxSlope !== undefined ||
    options.snapDown !== undefined ||
    options.grip !== undefined ||
    options.frame !== undefined
  );
}

export function flagsOf(options: EntityOptions): number {
  if (!hasFlags(options)) return 0;
  let flags = 0;
  for (const name in FLAGS) {
    const value = options[name as FlagName];
    if (value !== undefined) flags |= FLAGS[name as FlagName][1](value);
  }
  return flags;
}

export function setFlags(store: BoxStore, entity: number, name: FlagName, value: unknown): void {
  const [mask, bitsOf] = FLAGS[name];
  const bits = bitsOf(value);
  const before = heap.i32[store.bodyAt(entity) + Body.Flags] & Flag.All;
  const after = (before & ~mask) | bits;
  if (after !== before)
    checkStatus(core.boxSetOptions(store.address, entity, after), 'bad-argument', `Cannot set ${name}: `);
}

/** Numbers to change, by their place, and perhaps the frame. */
export interface TraitChanges {
  numbers: [index: number, value: number][];
  frame?: Rect | null;
}

export function checkNumber(name: NumberName, value: unknown): [number, number] {
  const [index, least, most] = NUMBERS[name];
  // Adding 0 turns -0 into 0, which would otherwise give another checksum.
  return [index, checkRange(name, value, least, most) + 0];
}

export function checkFrame(frame: EntityOptions['frame']): Rect | null {
  return frame === null || frame === undefined ? null : boxToRect('frame', frame);
}

export function traitsOf(options: EntityOptions): TraitChanges | undefined {
  if (!hasTraits(options)) return undefined;
  const numbers: TraitChanges['numbers'] = [];
  for (const name in NUMBERS) {
    const value = options[name as NumberName];
    if (value !== undefined) numbers.push(checkNumber(name as NumberName, value));
  }
  const frame = checkFrame(options.frame);
  return frame || numbers.length > 0 ? { numbers, frame } : undefined;
}

export function traitsAt(store: BoxStore, entity: number): number {
  return itemsOf(store.at[Part.Traits]) + heap.i32[store.bodyAt(entity) + Body.Traits] * Trait.Words;
}

export function getNumber(store: BoxStore, entity: number, name: NumberName): number {
  return heap.f64[(traitsAt(store, entity) >> 1) + NUMBERS[name][0]];
}

export function setTraits(store: BoxStore, entity: number, { numbers, frame }: TraitChanges): void {
  const address = store.stageCopy(traitsAt(store, entity), Trait.Words);
  const at = address >> 2;
  for (const [index, value] of numbers) {
    heap.f64[(at >> 1) + index] = value;
    if (index === TraitDouble.GravityScale) heap.i32[at + Trait.HasGravityScale] = 1;
  }
  if (frame !== undefined) {
    heap.i32.set(frame ?? [0, 0, 0, 0], at + Trait.Frame);
    heap.i32[at + Trait.HasFrame] = frame ? 1 : 0;
  }
  core.boxSetTraits(store.address, entity, address);
}
