// Checks arguments and turns them into the core's whole numbers, and back.
import {
  checkChoice,
  checkFinite,
  checkLimit,
  checkObject,
  checkRange,
  checkString,
  refuse,
} from '../../runtime/check.js';
import { heap } from '../../runtime/heap.js';
import { MOST_NAME_LENGTH, MOST_SPEED, WORLD_EDGE } from './limits.js';
import type { Box, Side } from './types.js';

export const PIXEL = 256;
export const SPEED_UNIT = 65_536;
/** In the core's order. */
export const SIDES = ['left', 'up', 'right', 'down'] as const;
export const NO_SIDE = 4;

/** The left, top, right and bottom edges. */
export type Rect = readonly number[];

/** Halves go away from zero, so left and right round alike. No branch, which a crowd's headings would mispredict. */
export const nearest = (value: number): number => (((value + value) | 0) - (value | 0)) | 0;

export function toCoordinate(name: string, value: unknown): number {
  return nearest(checkRange(name, value, -WORLD_EDGE, WORLD_EDGE) * PIXEL);
}

export function toLength(name: string, value: unknown, least: number, most: number): number {
  const length = checkRange(name, value, least, most) * PIXEL;
  // As `nearest` rounds, where twice the length is too large for 32 bits.
  return (Math.trunc(length + length) - Math.trunc(length)) | 0;
}

export function toSize(name: string, value: unknown, most = 2 * WORLD_EDGE): number {
  return toLength(name, value, 1 / PIXEL, most);
}

export function toDistance(name: string, value: unknown): number {
  return toLength(name, value, -2 * WORLD_EDGE, 2 * WORLD_EDGE);
}

export const toSpeed = (name: string, value: unknown): number =>
  typeof value === 'number' && Math.abs(value) <= MOST_SPEED ? nearest(value * SPEED_UNIT) : toTopSpeed(name, value);

function toTopSpeed(name: string, value: unknown): number {
  return Math.sign(checkFinite(name, value)) * MOST_SPEED * SPEED_UNIT;
}

/** `prefix` goes before the names of the fields. */
export function toRect(prefix: string, x: unknown, y: unknown, w: unknown, h: unknown): Rect {
  const left = toCoordinate(`${prefix}x`, x);
  const top = toCoordinate(`${prefix}y`, y);
  const rect = [left, top, left + toSize(`${prefix}w`, w), top + toSize(`${prefix}h`, h)];
  checkInWorld(`${prefix}x + w`, rect[2]);
  checkInWorld(`${prefix}y + h`, rect[3]);
  return rect;
}

export function boxToRect(name: string, box: Box): Rect {
  const { x, y, w, h } = checkObject(name, box);
  return toRect(`${name}.`, x, y, w, h);
}

export function checkInWorld(name: string, coordinate: number): number {
  checkRange(name, coordinate / PIXEL, -WORLD_EDGE, WORLD_EDGE);
  return coordinate;
}

export function readBox(at: number): Box {
  const { i32 } = heap;
  const [x, y] = [i32[at] / PIXEL, i32[at + 1] / PIXEL];
  return { x, y, w: i32[at + 2] / PIXEL - x, h: i32[at + 3] / PIXEL - y };
}

export function toOpenSide(name: string, value: unknown): number {
  const oneWay = checkChoice(name, value, [false, true, ...SIDES]);
  return oneWay ? SIDES.indexOf(oneWay === true ? 'up' : oneWay) : NO_SIDE;
}

/** As it was given: true and 'up' mean the same. */
export function readOneWay(side: number, byName: number): boolean | Side {
  return side !== NO_SIDE && (side === 1 && !byName ? true : SIDES[side]);
}

export function checkName(name: string, value: unknown): string {
  checkLimit(`characters in ${name}`, checkString(name, value).length, MOST_NAME_LENGTH);
  return value as string;
}

export function checkArray<T>(name: string, value: readonly T[]): readonly T[] {
  return Array.isArray(value) ? value : refuse(name, 'an array', value);
}
