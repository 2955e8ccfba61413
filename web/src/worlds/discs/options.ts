import { type FlagSet, Flags } from '../../loaders/flag-names.js';
import { checkFinite, checkInteger, checkObject, refuse } from '../../runtime/check.js';
import type { Disc } from './disc.js';
import { checkFlags } from './flags.js';
import { DISC_OPTIONS } from './known-options.js';
import type { Vertex } from './walls.js';

/** All that a disc has. Units are px and px per step, y down. */
export interface DiscProperties {
  x: number;
  y: number;
  vx: number;
  vy: number;
  /** Added to `vx` each step. */
  gravityX: number;
  /** Added to `vy` each step. */
  gravityY: number;
  /** Default 10. */
  radius: number;
  /** A bounce keeps the product of both sides' values, as a share of the speed. Default 0.5. */
  bCoef: number;
  /** 1 / mass, so 0 is immovable. Default 1. */
  invMass: number;
  /** The share of its velocity that it keeps each step. Default 0.99. */
  damping: number;
  /** 0xRRGGBB, or -1 for transparent. Default white. */
  color: number;
  /** The flags that it has. Default `all`. */
  cGroup: number;
  /** The flags that it collides with. Default `all`. */
  cMask: number;
}

/** Two things collide if each one's `cGroup` has a flag of the other's `cMask`. */
export interface FilterOptions {
  cGroup?: FlagSet;
  cMask?: FlagSet;
}

/** Any of a disc's properties, with flags as bits or names. */
export interface DiscOptions extends Partial<Omit<DiscProperties, 'cGroup' | 'cMask'>>, FilterOptions {}

/** A wall's `cGroup` defaults to `wall`, its `cMask` to `all` and its `bCoef` to 1. */
export interface SurfaceOptions extends FilterOptions {
  bCoef?: number;
}

export interface VertexOptions extends SurfaceOptions {
  x: number;
  y: number;
}

export interface SegmentOptions extends SurfaceOptions {
  v0: Vertex;
  v1: Vertex;
  /** The arc in degrees. Up to about 10, and from 340, the segment is straight. A negative one swaps the ends. */
  curve?: number;
  /** The cotangent of half the arc, or Infinity for a straight segment. It wins over `curve`. */
  curveF?: number;
  /** Makes it one-sided, and this thick. The sign picks the side. */
  bias?: number;
  /** For drawing: 0xRRGGBB, or -1 for transparent. Default black. */
  color?: number;
  /** For drawing. Default true. */
  vis?: boolean;
}

export interface PlaneOptions extends SurfaceOptions {
  /** Points to the free side. Any length but zero. */
  normal: readonly [x: number, y: number];
  /** From the origin to the plane, along the normal. */
  dist: number;
}

export interface JointOptions {
  d0: Disc;
  d1: Disc;
  /** One length, or the least and the most. Defaults to the discs' distance now. */
  length?: number | readonly [min: number, max: number];
  /** A number makes it a spring. Default "rigid". */
  strength?: number | 'rigid';
  /** For drawing: 0xRRGGBB, or -1 for transparent. Default black. */
  color?: number;
}

/** @internal */
export type Check<T> = (name: string, value: unknown) => T;

/** @internal */
export function optional<T>(check: Check<T>, name: string, value: unknown, fallback: T): T {
  return value === undefined ? fallback : check(name, value);
}

/** @internal */
export function checkSize(name: string, value: unknown): number {
  return checkFinite(name, value) >= 0 ? (value as number) : refuse(name, '0 or more', value);
}

/** @internal */
export function checkColor(name: string, value: unknown): number {
  return checkInteger(name, value, -1, 0xffffff);
}

/** @internal */
export function checkPair(name: string, value: unknown, check: Check<number> = checkFinite): [number, number] {
  if (!Array.isArray(value) || value.length !== 2) return refuse(name, 'a pair of numbers', value);
  return [check(`${name}[0]`, value[0]), check(`${name}[1]`, value[1])];
}

/** @internal */
export function checkSurface(options: SurfaceOptions): { bCoef: number; cGroup: number; cMask: number } {
  const { bCoef, cGroup, cMask } = checkObject('options', options);
  return {
    bCoef: optional(checkFinite, 'bCoef', bCoef, 1),
    cGroup: optional(checkFlags, 'cGroup', cGroup, Flags.wall),
    cMask: optional(checkFlags, 'cMask', cMask, Flags.all),
  };
}

/** @internal What `options` leaves out is undefined. */
export function checkDisc(options: DiscOptions): Partial<DiscProperties> {
  checkObject('options', DISC_OPTIONS.check(options));
  const given = (check: Check<number>, name: string, value: unknown) =>
    value === undefined ? undefined : check(name, value);
  return {
    x: given(checkFinite, 'x', options.x),
    y: given(checkFinite, 'y', options.y),
    vx: given(checkFinite, 'vx', options.vx),
    vy: given(checkFinite, 'vy', options.vy),
    gravityX: given(checkFinite, 'gravityX', options.gravityX),
    gravityY: given(checkFinite, 'gravityY', options.gravityY),
    radius: given(checkSize, 'radius', options.radius),
    bCoef: given(checkFinite, 'bCoef', options.bCoef),
    invMass: given(checkFinite, 'invMass', options.invMass),
    damping: given(checkFinite, 'damping', options.damping),
    color: given(checkColor, 'color', options.color),
    cGroup: given(checkFlags, 'cGroup', options.cGroup),
    cMask: given(checkFlags, 'cMask', options.cMask),
  };
}
