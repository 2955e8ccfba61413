// What stops a given disc in a stadium, as plain geometry.
import type { Stadium, StadiumPoint, StadiumSegment, StadiumSurface } from '../stadium.js';

export type Flagged = Pick<StadiumSurface, 'cGroup' | 'cMask'>;

/** A plane with a normal of length 1. */
export interface HalfPlane {
  index: number;
  heightOf(point: StadiumPoint): number;
}

export interface Obstacles {
  /** Lines through these points. A single point is a vertex. */
  lines: StadiumPoint[][];
  posts: { pos: StadiumPoint; radius: number }[];
  planes: HalfPlane[];
}

const ARC_PIECES = 32;
// As in docs/disc-rules.md, a segment outside this range of degrees is straight.
const LEAST_ARC = 9.99;
const MOST_ARC = 340;

export const collide = (a: Flagged, b: Flagged): boolean => (a.cGroup & b.cMask) !== 0 && (b.cGroup & a.cMask) !== 0;

function pointsOf({ v0, v1, curve, curveF }: StadiumSegment, { vertexes }: Stadium): StadiumPoint[] {
  const [a, b] = curveF === null && curve < 0 ? [vertexes[v1], vertexes[v0]] : [vertexes[v0], vertexes[v1]];
  const degrees = Math.abs(curve);
  const cotangent =
    curveF ?? (degrees > LEAST_ARC && degrees < MOST_ARC ? 1 / Math.tan((degrees * Math.PI) / 360) : Infinity);
  if (!Number.isFinite(cotangent)) return [a, b].map(({ x, y }) => [x, y]);
  const [halfX, halfY] = [(b.x - a.x) / 2, (b.y - a.y) / 2];
  const [centerX, centerY] = [a.x + halfX - halfY * cotangent, a.y + halfY + halfX * cotangent];
  const radius = Math.hypot(a.x - centerX, a.y - centerY);
  const start = Math.atan2(a.y - centerY, a.x - centerX);
  return Array.from({ length: ARC_PIECES + 1 }, (_, i) => {
    const angle = start + (2 * Math.atan2(1, cotangent) * i) / ARC_PIECES;
    return [centerX + radius * Math.cos(angle), centerY + radius * Math.sin(angle)];
  });
}

export function obstaclesFor(mover: Flagged, stadium: Stadium): Obstacles {
  const stops = (part: Flagged): boolean => collide(mover, part);
  const lines = [
    ...stadium.segments.filter(stops).map((segment) => pointsOf(segment, stadium)),
    ...stadium.vertexes.filter(stops).map(({ x, y }): StadiumPoint[] => [[x, y]]),
  ];
  const planes = stadium.planes.flatMap((plane, index): HalfPlane[] => {
    const [nx, ny] = plane.normal.map((part) => part / Math.hypot(...plane.normal));
    const isWall = stops(plane) && Number.isFinite(nx + ny + plane.dist);
    return isWall ? [{ index, heightOf: ([x, y]) => nx * x + ny * y - plane.dist }] : [];
  });
  return {
    lines: lines.filter((line) => line.every(([x, y]) => Number.isFinite(x + y))),
    posts: stadium.discs.slice(1).filter((disc) => disc.invMass === 0 && stops(disc)),
    planes,
  };
}
