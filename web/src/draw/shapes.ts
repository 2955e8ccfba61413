// Hitboxes that are no boxes, and the polygons and chains of tiles.
import type { Hitbox, Point } from '../index.js';
import type { Scene } from './scene.js';

/** Adds a line through the points, moved by dx, dy, to the path. */
export function tracePoints({ context }: Scene, points: readonly Point[], dx: number, dy: number): void {
  context.moveTo(points[0][0] + dx, points[0][1] + dy);
  for (let i = 1; i < points.length; i++) context.lineTo(points[i][0] + dx, points[i][1] + dy);
}

/** Clockwise, whichever way it was given, since a fill leaves a hole where opposite windings overlap. */
export function tracePolygon(scene: Scene, points: readonly Point[], dx: number, dy: number): void {
  const area = points.reduce((sum, [x, y], i) => {
    const [nextX, nextY] = points[(i + 1) % points.length];
    return sum + x * nextY - y * nextX;
  }, 0);
  tracePoints(scene, area < 0 ? [...points].reverse() : points, dx, dy);
  scene.context.closePath();
}

function traceRound({ context }: Scene, ends: readonly Point[], radius: number, dx: number, dy: number): void {
  const [[x0, y0], [x1, y1] = ends[0]] = ends;
  const across = Math.atan2(y1 - y0, x1 - x0) + Math.PI / 2;
  context.arc(x0 + dx, y0 + dy, radius, across, across + Math.PI);
  context.arc(x1 + dx, y1 + dy, radius, across + Math.PI, across);
  context.closePath();
}

/** Moved by dx, dy from where it is. */
export function drawShape(scene: Scene, hitbox: Hitbox, dx: number, dy: number, color: number, solid: boolean): void {
  const { context, px } = scene;
  const { shape, outline, radius } = hitbox;
  context.beginPath();
  if (radius > 0) traceRound(scene, outline, radius, dx, dy);
  else tracePoints(scene, outline, dx, dy);
  if (shape === 'polygon') context.closePath();
  if (shape === 'chain' || scene.options.wireframe) {
    scene.stroke(color, (shape === 'chain' ? 2 : 1.5) * px);
    return;
  }
  scene.fill(color, solid ? 1 : 0.25);
  if (radius > 0 && radius <= 2 * px) return;
  const { angle, flipX } = hitbox.entity;
  // A spoke shows how a circle rolls.
  if (shape === 'circle' && angle !== 0) {
    const [x, y] = [outline[0][0] + dx, outline[0][1] + dy];
    scene.line(x, y, x + (flipX ? -radius : radius) * Math.cos(angle), y + radius * Math.sin(angle));
  }
  scene.stroke(solid ? scene.theme.outline : color, (hitbox.oneWay ? 2 : 1) * px, solid ? 0.45 : 1);
}
