// Drawn outlines as the world takes them: upright boxes, polygons that do not touch themselves, and chains.
import type { Box, Point, TileType } from './engine-types.js';
import { boundsOf, corners, isOpen, isUpright, quantize, quantized } from './geometry.js';
import type { LevelPoint, Outline } from './level.js';
import type { Budget } from './load.js';
import { cornersOf, isBox, linesOf, slicePolygon, stairs } from './slices.js';

/** Of one polygon or chain in a world. */
const MAX_POINTS = 4096;

/** A box has its four corners for points. */
export interface Figure {
  readonly kind: 'box' | 'polygon' | 'chain';
  readonly points: readonly LevelPoint[];
}

export const boxFigure = (box: Box): Figure => ({ kind: 'box', points: corners(box) });

/** Twice the area of a triangle, signed. It is exact for quantized points. */
const turn = (a: LevelPoint, b: LevelPoint, c: LevelPoint): number =>
  (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);

export function areaOf(points: readonly LevelPoint[]): number {
  return Math.abs(points.slice(2).reduce((sum, point, i) => sum + turn(points[0], points[i + 1], point), 0)) / 2;
}

/** A ring without the points that make no corner: repeats, points on an edge, and the tips of spikes with no width. */
function cornersOnly(ring: readonly LevelPoint[]): LevelPoint[] {
  const kept: LevelPoint[] = [];
  for (const point of ring) {
    while (kept.length >= 2 && turn(kept[kept.length - 2], kept[kept.length - 1], point) === 0) kept.pop();
    kept.push(point);
  }
  let first = 0;
  while (kept.length - first >= 3) {
    if (turn(kept[kept.length - 2], kept[kept.length - 1], kept[first]) === 0) kept.pop();
    else if (turn(kept[kept.length - 1], kept[first], kept[first + 1]) === 0) first++;
    else return kept.slice(first);
  }
  return [];
}

/** The x of each place where two edges of a ring meet, other than at a corner that they share. */
function crossingsOf(ring: readonly LevelPoint[], budget: Budget): number[] {
  const lines = linesOf(ring).sort(([a], [b]) => a.x - b.x);
  const crossings: number[] = [];
  for (const [i, [a, b]] of lines.entries()) {
    let next = i + 1;
    for (; next < lines.length && lines[next][0].x <= b.x; next++) {
      const [c, d] = lines[next];
      if (a === c || a === d || b === c || b === d) continue;
      if (Math.max(a.y, b.y) < Math.min(c.y, d.y) || Math.max(c.y, d.y) < Math.min(a.y, b.y)) continue;
      const [fromC, fromD] = [turn(a, b, c), turn(a, b, d)];
      if (fromC * fromD > 0 || turn(c, d, a) * turn(c, d, b) > 0) continue;
      budget.spend('shapeWork', 4);
      crossings.push(fromC === fromD ? c.x : quantize(c.x + ((d.x - c.x) * fromC) / (fromC - fromD)));
    }
    budget.spend('shapeWork', (next - i) / 4);
  }
  return crossings;
}

/** What the world would refuse as one polygon, such as a figure of eight or a ring with a hole, is cut into several. */
export function polygonFigures(points: readonly LevelPoint[], budget: Budget): Figure[] {
  budget.spend('shapeWork', points.length * 4);
  const ring = cornersOnly(points.map(quantized));
  if (ring.length === 0) return [];
  if (isUpright(ring)) {
    return (ring.length === 4 ? [boundsOf(ring)] : stairs(slicePolygon(ring, budget))).map(boxFigure);
  }
  const crossings = crossingsOf(ring, budget);
  if (crossings.length === 0 && ring.length <= MAX_POINTS) return [{ kind: 'polygon', points: ring }];
  return slicePolygon(ring, budget, crossings).map((slice) => ({
    kind: isBox(slice) ? 'box' : 'polygon',
    points: cornersOnly(cornersOf(slice)),
  }));
}

export function chainFigures(points: readonly LevelPoint[], budget: Budget): Figure[] {
  budget.spend('shapeWork', points.length * 4);
  const stops = points.map(quantized).filter(({ x, y }, i, all) => x !== all[i - 1]?.x || y !== all[i - 1].y);
  const chains: Figure[] = [];
  for (let first = 0; first < stops.length - 1; first += MAX_POINTS - 1) {
    chains.push({ kind: 'chain', points: stops.slice(first, first + MAX_POINTS) });
  }
  return chains;
}

export function figuresOf(outline: Outline, budget: Budget): Figure[] {
  const { shape, points } = outline;
  // A line that ends within a pixel of its start was meant to close.
  if (shape === 'polyline') return chainFigures(isOpen(outline) ? points : [...points.slice(0, -1), points[0]], budget);
  return shape === 'polygon' && points.length === 2 ? chainFigures(points, budget) : polygonFigures(points, budget);
}

export const pairsOf = (points: readonly LevelPoint[], origin: LevelPoint): Point[] =>
  points.map(({ x, y }) => [x - origin.x, y - origin.y]);

/** Figures as the shape of a tile whose corner is at `origin`. */
export function tileShapeOf(figures: readonly Figure[], origin: LevelPoint): TileType {
  const all = (wanted: Figure['kind']) => figures.flatMap(({ kind, points }) => (kind === wanted ? [points] : []));
  const boxes = all('box')
    .map(boundsOf)
    .map(({ x, y, w, h }) => ({ x: x - origin.x, y: y - origin.y, w, h }));
  const [polygons, chains] = [all('polygon'), all('chain')].map((list) =>
    list.map((points) => pairsOf(points, origin)),
  );
  return {
    ...(boxes.length > 0 && { boxes }),
    ...(polygons.length > 0 && { polygons }),
    ...(chains.length > 0 && { chains }),
  };
}
