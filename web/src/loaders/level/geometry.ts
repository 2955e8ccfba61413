import type { Box } from './engine-types.js';
import type { Flips, LevelPoint, Outline } from './level.js';

/** Sine and cosine from their series: Math.sin may differ between browsers, and a level must not. */
export function sinCos(degrees: number): readonly [sin: number, cos: number] {
  const turned = degrees % 360;
  const quarters = Math.round(turned / 90);
  const angle = ((turned - quarters * 90) * Math.PI) / 180;
  let [sin, cos] = [1, 1];
  for (let n = 18; n > 0; n -= 2) {
    sin = 1 - (sin * angle * angle) / (n * (n + 1));
    cos = 1 - (cos * angle * angle) / (n * (n - 1));
  }
  sin *= angle;
  for (let i = 0; i < (quarters & 3); i++) [sin, cos] = [cos, 0 - sin];
  return [sin, cos];
}

/** Turns points clockwise about (0, 0), then moves that origin to `anchor`. */
export function place(points: readonly LevelPoint[], anchor: LevelPoint, degrees: number): LevelPoint[] {
  const [sin, cos] = sinCos(degrees);
  return points.map(({ x, y }) => ({ x: anchor.x + (x * cos - y * sin), y: anchor.y + (x * sin + y * cos) }));
}

/** Clockwise from the top left. */
export function corners({ x, y, w, h }: Box): LevelPoint[] {
  return [
    { x, y },
    { x: x + w, y },
    { x: x + w, y: y + h },
    { x, y: y + h },
  ];
}

export function boundsOf(points: readonly LevelPoint[]): Box {
  if (points.length === 0) return { x: 0, y: 0, w: 0, h: 0 };
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y } of points) {
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
  }
  return { x: left, y: top, w: right - left, h: bottom - top };
}

/** Whether an outline has two ends. A polyline that comes back to its start has none. */
export function isOpen({ shape, points }: Outline): boolean {
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last || points.length < 3) return true;
  return shape === 'polyline' && (points.length < 4 || Math.abs(first.x - last.x) + Math.abs(first.y - last.y) > 1);
}

/** False for what a stray click leaves: a point, or a rectangle or an ellipse with no width or no height. */
export function hasExtent({ shape, points }: Outline): boolean {
  const differ = (a: LevelPoint, b: LevelPoint): boolean => a.x !== b.x || a.y !== b.y;
  if (shape === 'polygon' || shape === 'polyline') return points.some((point) => differ(point, points[0]));
  return points.length > 2 && differ(points[0], points[1]) && differ(points[1], points[2]);
}

/** Whether every edge is level or upright. */
export function isUpright(points: readonly LevelPoint[], closed = true): boolean {
  return points.every(({ x, y }, i) => (i === 0 && !closed) || x === points.at(i - 1)?.x || y === points.at(i - 1)?.y);
}

/** An outline that is moved, turned, flipped or scaled as `carry` does with points. */
export function mapOutline(
  { shape, points, rounding }: Outline,
  carry: (points: readonly LevelPoint[]) => LevelPoint[],
): Outline {
  return {
    shape,
    points: carry(points),
    ...(rounding && { rounding: { ...rounding, corners: carry(rounding.corners) } }),
  };
}

/** Carries points from a picture of size `source` into the box that the flipped picture fills. */
export function project(
  points: readonly LevelPoint[],
  source: Pick<Box, 'w' | 'h'>,
  flips: Flips,
  target: Box,
): LevelPoint[] {
  const [w, h] = flips.flipDiagonal ? [source.h, source.w] : [source.w, source.h];
  return points.map((point) => {
    const [x, y] = flips.flipDiagonal ? [point.y, point.x] : [point.x, point.y];
    return {
      x: target.x + (flips.flipX ? w - x : x) * (target.w / w),
      y: target.y + (flips.flipY ? h - y : y) * (target.h / h),
    };
  });
}

/** The nearest multiple of 1/256 px, which is what a BoxWorld keeps. Edges rounded alike stay flush. */
export function quantize(px: number): number {
  return Math.round(px * 256) / 256 + 0;
}

export const quantized = ({ x, y }: LevelPoint): LevelPoint => ({ x: quantize(x), y: quantize(y) });
