import type { Box, DiscWorld, Match, World } from '../index.js';

/** Wider than any pitch: stadiums use discs this large as curved floors and as backdrops. */
const BACKDROP_RADIUS = 10_000;

/** The box around a stadium, or around all that a world holds but planes. For `camera.fit` and `camera.confine`. */
export function boundsOf(world: DiscWorld | Match | World): Box {
  if ('stadium' in world) {
    const { width, height, bg } = world.stadium;
    const x = Math.max(width, bg.width);
    const y = Math.max(height, bg.height);
    return x > 0 && y > 0 && x + y < 1e9 ? { x: -x, y: -y, w: 2 * x, h: 2 * y } : boundsOf(world.world);
  }
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  function include(x: number, y: number, w = 0, h = 0): void {
    if (!(Math.abs(x) + Math.abs(y) < 1e300)) return;
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x + w);
    bottom = Math.max(bottom, y + h);
  }
  if ('entities' in world) {
    for (const { x, y, columns, rows, tileWidth, tileHeight } of world.layers) {
      include(x, y, columns * tileWidth, rows * tileHeight);
    }
    for (const entity of world.entities) {
      for (const { bounds } of entity.hitboxes) include(bounds.x, bounds.y, bounds.w, bounds.h);
    }
  } else {
    for (const { x, y } of world.vertexes) include(x, y);
    for (const { outline } of world.tileWalls) {
      for (let at = 0; at < outline.length; at += 2) include(outline[at], outline[at + 1]);
    }
    for (const { x, y, radius } of world.discs) {
      if (radius < BACKDROP_RADIUS) include(x - radius, y - radius, 2 * radius, 2 * radius);
    }
  }
  return left <= right ? { x: left, y: top, w: right - left, h: bottom - top } : { x: 0, y: 0, w: 0, h: 0 };
}
