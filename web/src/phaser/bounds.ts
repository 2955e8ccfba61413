import type { Box, Entity, World } from '../index.js';
import type { ArcadeWorld } from './arcade.js';
import { REACH } from './twin.js';

/** In this group, walls may overlap each other. */
export const BOUNDS_GROUP = 'tiles';
const THICKNESS = 4096;

const inReach = (coordinate: number): number => Math.max(-REACH, Math.min(coordinate, REACH));

/** The world's bounds as walls, so that what is stacked on them or pushed against them stays inside. */
export class Bounds {
  #walls: Entity[] = [];
  #built = '';

  constructor(private readonly world: World) {}

  follow({ bounds, checkCollision: has }: ArcadeWorld): void {
    // An open side is at the world's edge, so that the walls beside it go on for ever.
    const [left, right] = [has.left ? inReach(bounds.x) : -REACH, has.right ? inReach(bounds.right) : REACH];
    const [top, bottom] = [has.up ? inReach(bounds.y) : -REACH, has.down ? inReach(bounds.bottom) : REACH];
    const wanted = `${left} ${top} ${right} ${bottom}`;
    if (wanted === this.#built) return;
    this.#built = wanted;
    const across = { x: left - THICKNESS, w: Math.max(0, right - left) + 2 * THICKNESS, h: THICKNESS };
    const upright = { y: top - THICKNESS, w: THICKNESS, h: Math.max(0, bottom - top) + 2 * THICKNESS };
    const boxes: (Box | false)[] = [
      has.up && { ...across, y: top - THICKNESS },
      has.down && { ...across, y: bottom },
      has.left && { ...upright, x: left - THICKNESS },
      has.right && { ...upright, x: right },
    ];
    for (const wall of this.#walls) wall.remove();
    this.#walls = boxes.flatMap((box) =>
      box ? this.world.addEntity({ ...box, group: BOUNDS_GROUP, mass: Infinity }) : [],
    );
  }
}
