import { init, World } from 'carom';
import { expect, test } from 'vitest';
import { seeded, seeds } from '../boxes/support/random.js';
import { tiles, wall } from './support/scenes.js';

await init();

test.each(seeds(16))('a ball among fast boxes stays out of a slanted wall: %d', (seed) => {
  const random = seeded(seed);
  const world = new World({ gravity: { y: 0.4 } });
  tiles(world, ['########', ...Array(6).fill('#......#'), '########']);
  wall(world, { x: 112, y: 16, points: [0, 1].map((end) => [-12 * end, 96 * end]), open: true, group: 'tiles' });
  const ball = world.addEntity({ x: 90, y: 30, radius: 6 });
  const boxes = [20, 40, 60, 80].map((y) => world.addEntity({ x: 40, y, w: 14, h: 14, mass: random.pick([1, 5]) }));
  for (let step = 0; step < 200; step++) {
    Object.assign(random.pick(boxes), { vx: random.real(-100, 300), vy: random.real(-100, 100) });
    world.step();
    expect(world.castCircle(ball.x, ball.y, 6 - 1 / 16, 0, 0, { groups: ['tiles'] }), `step ${step}`).toBeNull();
  }
});
