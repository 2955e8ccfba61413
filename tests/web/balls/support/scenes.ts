import { type Entity, type EntityOptions, World } from 'carom';
import { expect } from 'vitest';
import { seeded } from '../../boxes/support/random.js';
import { INF, LEGEND } from '../../boxes/support/stage.js';

export const falling = (y = 0.25) => new World({ gravity: { y } });
export const wall = (world: World, options: EntityOptions) => world.addEntity({ mass: INF, ...options });
export const speedOf = ({ vx, vy }: Entity) => Math.hypot(vx, vy);
export const distance = (a: { x: number; y: number }, b: { x: number; y: number }) => Math.hypot(a.x - b.x, a.y - b.y);

/** Draws 16 px tiles, as the box tests do. */
export function tiles(world: World, lines: string[], legend = {}) {
  const types = Object.entries({ ...LEGEND, ...legend }).map(([key, type]) => [key.charCodeAt(0), type]);
  const cells = [...lines.join('')].map((cell) => (cell === '.' ? 0 : cell.charCodeAt(0)));
  return world.addTileLayer({
    columns: lines[0].length,
    rows: lines.length,
    tileWidth: 16,
    tiles: cells,
    types: Object.fromEntries(types),
  });
}

export function expectNear(found: number[], wanted: number[], within = 1 / 64) {
  const misses = found.flatMap((value, i) =>
    Math.abs(value - wanted[i]) <= within ? [] : [`${i}: ${value}, not ${wanted[i]}`],
  );
  if (misses.length > 0) expect.fail(`not within ${within}: ${misses.join('; ')}`);
}

/** Sets these properties before each step, and calls `each` after it. */
export function drive(world: World, entity: Entity, properties: object, steps: number, each = () => {}) {
  for (let step = 0; step < steps; step++) {
    Object.assign(entity, properties);
    world.step();
    each();
  }
}

/** Balls of radius 10 in rows, above the floor of a bin at y = 0. */
export function pile(world: World, columns: number, rows: number, optionsOf = (_: number): EntityOptions => ({})) {
  const [random, width] = [seeded(1), 23 * columns];
  const bin = wall(world, {
    points: [
      [0, -2000],
      [0, 0],
      [width, 0],
      [width, -2000],
    ],
    open: true,
  });
  const balls = Array.from({ length: columns * rows }, (_, i) => {
    const [x, y] = [11.5 + 23 * (i % columns) + random.real(-1, 1), -11 - 22 * Math.floor(i / columns)];
    return world.addEntity({ x, y, radius: 10, ...optionsOf(i) });
  });
  return { bin, balls };
}

export function worstOverlap(balls: Entity[]) {
  const discs = balls.map(({ x, y, hitboxes }) => ({ x, y, radius: hitboxes[0].radius }));
  return Math.max(0, ...discs.flatMap((a, i) => discs.slice(0, i).map((b) => a.radius + b.radius - distance(a, b))));
}

/** Whether ten steps leave every position as it is, and every velocity 0. */
export function sleeps(world: World) {
  const before = [...world.positions];
  world.step(10);
  return before.every((value, i) => value === world.positions[i]) && world.velocities.every((speed) => speed === 0);
}
