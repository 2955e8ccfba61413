// Ellipses and capsules keep the box that they fill, and become polygons only once their size in the world is known.
import type { Shape } from './engine-types.js';
import { corners, quantize, sinCos } from './geometry.js';
import type { LevelPoint, Outline, Rounding } from './level.js';
import type { Budget } from './load.js';

/** How far inside its curve a polygon may lie, in px. */
const TOLERANCE = 1 / 32;
const FEWEST_STEPS = 4;
/** Enough for any shape within the limits; those beyond them are refused later. */
const MOST_STEPS = 4096;
/** Radii that differ by no more than this, in px, are a circle's. */
const SAME_RADIUS = 1 / 256;

/** The outline of a box at (0, 0) whose corners are quarters of an ellipse with these radii. */
export function rounded(w: number, h: number, radiusX: number, radiusY: number, steps = FEWEST_STEPS): LevelPoint[] {
  const centres = corners({ x: radiusX, y: radiusY, w: w - 2 * radiusX, h: h - 2 * radiusY });
  return centres
    .flatMap((centre, quarter) =>
      Array.from({ length: steps + 1 }, (_, step) => {
        const [sin, cos] = sinCos(180 + quarter * 90 + (step * 90) / steps);
        return { x: centre.x + radiusX * cos, y: centre.y + radiusY * sin };
      }),
    )
    .filter((point, i, all) => point.x !== all.at(i - 1)?.x || point.y !== all.at(i - 1)?.y);
}

/** Carries a point from a box of 1 by 1 into the rounding's own. */
function inBox({ corners: [origin, right, , below] }: Rounding, { x, y }: LevelPoint): LevelPoint {
  return {
    x: origin.x + x * (right.x - origin.x) + y * (below.x - origin.x),
    y: origin.y + x * (right.y - origin.y) + y * (below.y - origin.y),
  };
}

/** The lengths of a corner's two radii, and their dot product, which is 0 unless the box is skewed. */
function radiiOf(rounding: Rounding): [across: number, down: number, skew: number] {
  const [origin] = rounding.corners;
  const [a, b] = [inBox(rounding, { x: rounding.across, y: 0 }), inBox(rounding, { x: 0, y: rounding.down })];
  const dot = (p: LevelPoint, q: LevelPoint) =>
    (p.x - origin.x) * (q.x - origin.x) + (p.y - origin.y) * (q.y - origin.y);
  return [Math.sqrt(dot(a, a)), Math.sqrt(dot(b, b)), Math.abs(dot(a, b))];
}

/** An outline with as many points as its curves need. */
export function refined(outline: Outline, budget: Budget): Outline {
  const { shape, rounding } = outline;
  if (!rounding) return outline;
  const [across, down, skew] = radiiOf(rounding);
  const largest = Math.sqrt(Math.max(across * across, down * down) + skew);
  // A chord that spans the angle θ lies at most rθ²/8 inside its arc.
  const needed = Math.ceil(Math.PI / 2 / Math.sqrt((8 * TOLERANCE) / largest));
  const steps = Math.min(Math.max(needed, FEWEST_STEPS), MOST_STEPS);
  budget.spend('shapeWork', 16 * steps);
  const points = rounded(1, 1, rounding.across, rounding.down, steps);
  return { shape, rounding, points: points.map((point) => inBox(rounding, point)) };
}

/** The circle or the capsule that an outline is, measured from `origin`; undefined for any other, or one that was stretched. */
export function roundShapeOf({ rounding }: Outline, origin: LevelPoint): Shape | undefined {
  if (!rounding) return undefined;
  const [across, down, skew] = radiiOf(rounding);
  const radius = quantize(across);
  if (radius === 0 || Math.abs(across - down) > SAME_RADIUS || skew > SAME_RADIUS * across) return undefined;
  const from = inBox(rounding, { x: rounding.across, y: rounding.down });
  const to = inBox(rounding, { x: 1 - rounding.across, y: 1 - rounding.down });
  const circle = { x: quantize(from.x) - origin.x, y: quantize(from.y) - origin.y, radius };
  const [dx, dy] = [quantize(to.x - from.x), quantize(to.y - from.y)];
  return dx === 0 && dy === 0 ? circle : { ...circle, dx, dy };
}
