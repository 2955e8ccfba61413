import { checkLevel, moved, offsetOf } from './add-level.js';
import type { DiscWorld, FlagSet, Handle } from './engine-types.js';
import { hasExtent, isOpen } from './geometry.js';
import { LEVEL_WALLS_OPTIONS } from './known-options.js';
import type { Level } from './level.js';
import { badArgument } from './options.js';

/**
 * Adds a level's solid tiles to a DiscWorld, and the outlines of its static objects as segments.
 * Removing the handles that it returns, in order, takes the level out again. If it throws, it leaves none of them.
 */
export function addLevelWalls(
  world: DiscWorld,
  level: Level,
  surface: { bCoef?: number; cGroup?: FlagSet; cMask?: FlagSet; x?: number; y?: number } = {},
): Handle[] {
  if (typeof world?.addTiles !== 'function') badArgument('world', world, 'a DiscWorld; a BoxWorld takes addLevel');
  checkLevel(level);
  const { x, y, ...shared } = LEVEL_WALLS_OPTIONS.pick(LEVEL_WALLS_OPTIONS.check({ ...surface }));
  const offset = offsetOf(level, { x, y });
  const walls: Handle[] = [];
  const keep = <Wall extends Handle>(wall: Wall): Wall => {
    walls.push(wall);
    return wall;
  };
  try {
    for (const grid of level.grids) {
      if (Object.values(grid.types).some((type) => type.solid !== false))
        keep(world.addTiles({ ...moved(grid, offset), ...shared }));
    }
    for (const outline of level.objects.flatMap((object) => (object.body.mode === 'static' ? object.outlines : []))) {
      if (!hasExtent(outline)) continue;
      const vertexes = outline.points.map((point) => keep(world.addVertex({ ...moved(point, offset), ...shared })));
      for (const [i, v1] of vertexes.entries()) {
        const v0 = i > 0 || !isOpen(outline) ? vertexes.at(i - 1) : undefined;
        if (v0) keep(world.addSegment({ v0, v1, ...shared }));
      }
    }
  } catch (error) {
    for (const wall of walls.reverse()) wall.remove();
    throw error;
  }
  // Segments go before the vertexes that they end at.
  return walls.reverse();
}
