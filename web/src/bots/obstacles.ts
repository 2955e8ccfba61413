import { canCollide, type Match } from '../index.js';
import type { Mover } from './terrain.js';
import { along, distance, minus, type Vector } from './vector.js';

/** A straight stretch with a thickness. A post is one of no length. */
export interface Obstacle {
  a: Vector;
  b: Vector;
  radius: number;
}

/** The segments, vertexes and fixed discs of a stadium that stop a mover. */
export function obstaclesOf({ world, stadium }: Match, mover: Mover): Obstacle[] {
  const blocks = (part: { cGroup: number; cMask: number }) => canCollide(part, mover);
  const post = ({ x, y }: Vector, radius: number) => ({ a: { x, y }, b: { x, y }, radius });
  const fixed = stadium.discs.slice(1).filter(({ invMass, speed }) => invMass === 0 && !speed[0] && !speed[1]);
  return [
    ...world.segments
      .filter(blocks)
      .flatMap(({ v0, v1, curve, curveF }) => (curve < 0 ? chords(v1, v0, curveF) : chords(v0, v1, curveF))),
    ...world.vertexes.filter(blocks).map((vertex) => post(vertex, 0)),
    ...fixed.filter(blocks).map(({ pos: [x, y], radius }) => post({ x, y }, radius)),
  ];
}

/** Halves an arc until it is as good as straight. `curveF` is the cotangent of half its angle. */
function chords(a: Vector, b: Vector, curveF: number, depth = 5): Obstacle[] {
  const bulge = Math.sqrt(curveF * curveF + 1) - curveF;
  if (depth === 0 || !(bulge * distance(a, b) > 3))
    return [{ a: { x: a.x, y: a.y }, b: { x: b.x, y: b.y }, radius: 0 }];
  const chord = minus(b, a);
  const middle = along(along(a, chord, 0.5), { x: chord.y, y: -chord.x }, bulge / 2);
  return [...chords(a, middle, 1 / bulge, depth - 1), ...chords(middle, b, 1 / bulge, depth - 1)];
}
