// Checks the shapes that a game gives, and hands them to the core.
import { checkBoolean, checkLimit, checkObject, refuse } from '../../runtime/check.js';
import { checkStatus, core } from '../../runtime/core.js';
import { CaromError } from '../../runtime/errors.js';
import { heap } from '../../runtime/heap.js';
import { EDGES_PER_RUN, Kind, ShapeField } from './layout.js';
import { MOST_POINTS, MOST_SHAPE_REACH } from './limits.js';
import type { BoxStore } from './store.js';
import type { Point, ShapeFields } from './types.js';
import { checkArray, PIXEL, type Rect, toCoordinate, toLength, toRect, toSize } from './units.js';

/** By `Kind`. */
export const SHAPE_KINDS = ['box', 'circle', 'capsule', 'polygon', 'chain'] as const;

/** A shape that is no box, in 1/256 px. `points` holds x and y of each, from the shape's own x and y. */
export interface Outline {
  kind: Kind;
  x: number;
  y: number;
  radius: number;
  points: readonly number[];
}

export type Geometry = Rect | Outline;

export const isOutline = (geometry: Geometry): geometry is Outline => 'kind' in geometry;

const toOffset = (name: string, value: unknown): number => toLength(name, value, -MOST_SHAPE_REACH, MOST_SHAPE_REACH);

/** Editors repeat points, and close a polygon with its first. Such points are dropped. */
export function toPoints(name: string, given: readonly Point[], kind: Kind.Polygon | Kind.Chain): number[] {
  // One more may close it.
  checkLimit(`points in ${name}`, checkArray(name, given).length - 1, MOST_POINTS);
  const points: number[] = [];
  const isLast = (x: number, y: number): boolean => x === points.at(-2) && y === points.at(-1);
  for (let i = 0; i < given.length; i++) {
    const point = given[i];
    if (!Array.isArray(point) || point.length !== 2) refuse(`${name}[${i}]`, 'a pair [x, y]', point);
    const [x, y] = [toOffset(`${name}[${i}][0]`, point[0]), toOffset(`${name}[${i}][1]`, point[1])];
    if (!isLast(x, y)) points.push(x, y);
  }
  if (kind === Kind.Polygon && points.length > 2 && isLast(points[0], points[1])) points.length -= 2;
  const [count, fewest] = [points.length / 2, kind === Kind.Polygon ? 3 : 2];
  if (count < fewest) refuse(name, `at least ${fewest} different points for a ${SHAPE_KINDS[kind]}`, count);
  checkLimit(`points in ${name}`, count, MOST_POINTS);
  return points;
}

export function toCircle(x: number, y: number, radius: unknown): Outline {
  return { kind: Kind.Circle, x, y, radius: toSize('radius', radius, MOST_SHAPE_REACH), points: [0, 0] };
}

/** At this x and y, whatever its own are. Undefined if it has none of a shape's fields. */
export function toGeometry(shape: ShapeFields, x: unknown, y: unknown): Geometry | undefined {
  const { w, h, radius, dx, dy, points, open } = shape;
  const isBox = w !== undefined || h !== undefined;
  const isCapsule = dx !== undefined || dy !== undefined;
  const isRound = isCapsule || radius !== undefined;
  const hasPoints = points !== undefined || open !== undefined;
  if (Number(isBox) + Number(isRound) + Number(hasPoints) > 1) {
    throw new CaromError('bad-argument', 'A shape has w and h, or a radius, or points, but not two of these');
  }
  if (!isRound && !hasPoints) return isBox ? toRect('', x, y, w, h) : undefined;
  const [left, top] = [toCoordinate('x', x), toCoordinate('y', y)];
  if (hasPoints) {
    const kind = checkBoolean('open', open ?? false) ? Kind.Chain : Kind.Polygon;
    return { kind, x: left, y: top, radius: 0, points: toPoints('points', points as Point[], kind) };
  }
  const circle = toCircle(left, top, radius);
  if (!isCapsule) return circle;
  return { ...circle, kind: Kind.Capsule, points: [0, 0, toOffset('dx', dx ?? 0), toOffset('dy', dy ?? 0)] };
}

export function checkShape(shape: ShapeFields & { x?: number; y?: number }): Geometry {
  const { x = 0, y = 0 } = checkObject('shape', shape);
  return toGeometry(shape, x, y) ?? refuse('shape', 'one with w and h, a radius or points', shape);
}

/** Writes the core's `Shape` at a place in words. */
export function writeShape(at: number, { kind, x, y, radius, points }: Outline): void {
  const { i32 } = heap;
  i32[at + ShapeField.KindAndCount] = kind | (points.length << 15);
  i32[at + ShapeField.Radius] = radius;
  i32[at + ShapeField.X] = x;
  i32[at + ShapeField.Y] = y;
  for (let i = 0; i < points.length; i++) i32[at + ShapeField.Words + i] = points[i];
}

export function readShape(at: number): Outline {
  const { i32 } = heap;
  const head = i32[at + ShapeField.KindAndCount];
  const first = at + ShapeField.Words;
  return {
    kind: head & 0xff,
    x: i32[at + ShapeField.X],
    y: i32[at + ShapeField.Y],
    radius: i32[at + ShapeField.Radius],
    points: Array.from(i32.subarray(first, first + 2 * (head >>> 16))),
  };
}

/** Of a `Shape` with its points and its outline: the core's `Shape::size`. */
export function wordsOfShape({ kind, points }: Outline): number {
  const edges = points.length / 2 - (kind === Kind.Polygon ? 0 : 1);
  return (
    ShapeField.Words +
    points.length +
    2 * (edges + 1) +
    (edges > EDGES_PER_RUN ? 4 * Math.ceil(edges / EDGES_PER_RUN) : 0)
  );
}

/** Puts it where a call can take it, and returns its address, or 0 for a box. */
export function stageShape(store: BoxStore, geometry: Geometry): number {
  if (!isOutline(geometry)) return 0;
  writeShape(store.stagedShape, geometry);
  return store.stagedShape * 4;
}

/** Has the core check it, and keep it for a query. */
export function placeShape(store: BoxStore, outline: Outline, name = 'this shape'): void {
  const at = stageShape(store, outline) >> 2;
  heap.i32[at + ShapeField.X] = heap.i32[at + ShapeField.Y] = 0;
  const status = core._boxPlaceShape(store.world.memory.address, at * 4, outline.x, outline.y);
  if (status !== 0) checkStatus(status, 'bad-argument', `Cannot use ${name}: `);
}

/** In px, and frozen. */
export function toPairs(points: ArrayLike<number>, x = 0, y = 0): readonly Point[] {
  const pair = (_: unknown, i: number): Point =>
    Object.freeze([(x + points[2 * i]) / PIXEL, (y + points[2 * i + 1]) / PIXEL]);
  return Object.freeze(Array.from({ length: points.length / 2 }, pair));
}
