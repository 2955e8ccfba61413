// Shares the shapes of a tile among the cells that they cover.
import type { TileType } from './engine-types.js';
import { areaOf, boxFigure, chainFigures, type Figure, figuresOf, polygonFigures, tileShapeOf } from './figures.js';
import { boundsOf, corners, isUpright, quantize } from './geometry.js';
import type { LevelPoint, Outline } from './level.js';
import type { Budget } from './load.js';
import { refined } from './round.js';
import { joined } from './slices.js';

/** The part of a tile type that is its shape. With none of these, it fills its cell. */
export type CellShape = Pick<TileType, 'floor' | 'ceiling' | 'boxes' | 'polygons' | 'chains'>;

/** What a tile's shapes put in one cell, counted from the tile's own. */
export interface CellPart {
  readonly column: number;
  readonly row: number;
  readonly shape: CellShape;
}

type Axis = 'x' | 'y';

/** Of one tile type in a world. */
const MAX_FIGURES = 256;
/** How far, in px, a slope may be from the drawing and still count as it. */
const EXACT = 1 / 128;

/**
 * Hand-drawn points miss the tile's edge, and their neighbours on it, by a fraction, which would leave lips and gaps.
 * Whole numbers are meant there, and where they make every edge level or upright.
 */
export function tidyDrawing(outline: Outline, w: number, h: number): Outline {
  const { shape, points } = outline;
  if (outline.rounding || (shape === 'box' && !isUpright(points))) return outline;
  const snap = (value: number, size: number): number =>
    Number.isInteger(value) ? value : ([0, size].find((edge) => Math.abs(value - edge) < size / 20) ?? value);
  const snapped = points.map(({ x, y }) => ({ x: snap(x, w), y: snap(y, h) }));
  if (shape === 'box' || Math.min(w, h) < 8) return { shape, points: snapped };
  const whole = snapped.map(({ x, y }) => ({ x: Math.round(x), y: Math.round(y) }));
  const isOnEdge = ({ x, y }: LevelPoint): boolean => x === 0 || x === w || y === 0 || y === h;
  if (shape === 'polygon' && isUpright(whole)) return { shape, points: whole };
  return { shape, points: snapped.map((point, i) => (isOnEdge(point) ? whole[i] : point)) };
}

/** The outlines of a shape that was given as a tile type, so that it can be flipped like a drawn one. */
export function outlinesOf(type: CellShape, w: number, h: number): Outline[] {
  const { floor, ceiling, boxes = [], polygons = [], chains = [] } = type;
  const outline = (shape: Outline['shape'], pairs: readonly (readonly number[])[]): Outline => ({
    shape,
    points: pairs.map(([x, y]) => ({ x, y })),
  });
  const between = (base: number, left: number, right: number): Outline =>
    outline('polygon', [
      [0, base],
      [0, left],
      [w, right],
      [w, base],
    ]);
  return [
    ...(floor ? [between(h, h - floor[0], h - floor[1])] : []),
    ...(ceiling ? [between(0, ceiling[0], ceiling[1])] : []),
    ...boxes.map((box): Outline => ({ shape: 'box', points: corners(box) })),
    ...polygons.map((pairs) => outline('polygon', pairs)),
    ...chains.map((pairs) => outline('polyline', pairs)),
  ];
}

/** The stretches of a path that lie between two lines across an axis. */
function stretchesBetween(path: readonly LevelPoint[], axis: Axis, low: number, high: number): LevelPoint[][] {
  const other = axis === 'x' ? 'y' : 'x';
  const stretches: LevelPoint[][] = [];
  for (let i = 1; i < path.length; i++) {
    const [from, to] = [path[i - 1], path[i]];
    if (Math.max(from[axis], to[axis]) < low || Math.min(from[axis], to[axis]) > high) continue;
    const [start, end] = [from, to].map((point) => {
      const at = Math.min(Math.max(point[axis], low), high);
      const across = from[other] + ((to[other] - from[other]) * (at - from[axis])) / (to[axis] - from[axis]);
      return at === point[axis] ? point : { ...point, [axis]: at, [other]: across };
    });
    const last = stretches.at(-1);
    if (last?.at(-1) === start) last.push(end);
    else stretches.push([start, end]);
  }
  return stretches;
}

/** The parts of a figure in each column or row that it covers, with the number of that. */
function* cut({ kind, points }: Figure, axis: Axis, size: number, budget: Budget): Generator<[number, Figure]> {
  const bounds = boundsOf(points);
  const [low, high] = [bounds[axis] / size, (bounds[axis] + (axis === 'x' ? bounds.w : bounds.h)) / size];
  // A line along the border of two cells goes to the one that is nearer the tile's own.
  const first = low === high && low > 0 ? Math.ceil(low) - 1 : Math.floor(low);
  const count = Math.max(1, Math.ceil(high) - first);
  budget.spend('shapeWork', count * (20 + points.length));
  for (let index = first; index < first + count; index++) {
    const path = kind === 'chain' ? points : [...points, points[0]];
    const stretches = stretchesBetween(path, axis, index * size, (index + 1) * size);
    // A ring comes back in on the side where it went out, so its stretches join up along the two lines.
    for (const part of kind === 'chain' ? stretches : [stretches.flat()]) yield [index, { kind, points: part }];
  }
}

/** The heights of the one straight floor that these figures add up to, if they do. */
function floorOf(figures: readonly (readonly LevelPoint[])[], w: number, h: number): [number, number] | undefined {
  const points = figures.flat();
  const [left, right] = [0, w].map((x) =>
    points.reduce((most, at) => (at.x === x ? Math.max(most, h - at.y) : most), 0),
  );
  const isUnder = ({ x, y }: LevelPoint): boolean => h - y <= left + ((right - left) * x) / w + EXACT;
  const missing = ((left + right) * w) / 2 - figures.reduce((sum, figure) => sum + areaOf(figure), 0);
  return Math.abs(missing) <= EXACT * w && left + right > 1 / 4 && points.every(isUnder) ? [left, right] : undefined;
}

/** A whole block and a straight slope are quicker in the world than the polygon that they are. */
function shapesOfCell(drawn: readonly Figure[], w: number, h: number): CellShape[] {
  const boxes = joined(drawn.flatMap(({ kind, points }) => (kind === 'box' ? boundsOf(points) : [])));
  if (boxes.some((box) => box.w === w && box.h === h)) return [{}];
  const figures = [...boxes.map(boxFigure), ...drawn.filter(({ kind }) => kind !== 'box')];
  if (figures.every(({ kind }) => kind !== 'chain')) {
    const upright = figures.map(({ points }) => points);
    const floor = floorOf(upright, w, h);
    const ceiling = floorOf(
      upright.map((points) => points.map(({ x, y }) => ({ x, y: h - y }))),
      w,
      h,
    );
    if (floor && floor[0] !== floor[1]) return [{ floor }];
    if (ceiling && ceiling[0] !== ceiling[1]) return [{ ceiling }];
  }
  return Array.from({ length: Math.ceil(figures.length / MAX_FIGURES) }, (_, i) =>
    tileShapeOf(figures.slice(i * MAX_FIGURES, (i + 1) * MAX_FIGURES), { x: 0, y: 0 }),
  );
}

/** Turns outlines, measured from a cell's corner, into the shapes of each cell that they cover. */
export function fitCells(outlines: readonly Outline[], w: number, h: number, budget: Budget): CellPart[] {
  const cells = new Map<string, { column: number; row: number; figures: Figure[] }>();
  for (const figure of outlines.flatMap((outline) => figuresOf(refined(outline, budget), budget))) {
    for (const [column, strip] of cut(figure, 'x', w, budget)) {
      for (const [row, { kind, points }] of cut(strip, 'y', h, budget)) {
        const own = points.map(({ x, y }) => ({ x: quantize(x - column * w), y: quantize(y - row * h) }));
        const cell = cells.get(`${column} ${row}`) ?? { column, row, figures: [] };
        for (const part of (kind === 'chain' ? chainFigures : polygonFigures)(own, budget)) cell.figures.push(part);
        cells.set(`${column} ${row}`, cell);
      }
    }
  }
  return [...cells.values()].flatMap(({ column, row, figures }) =>
    shapesOfCell(figures, w, h).map((shape) => ({ column, row, shape })),
  );
}
