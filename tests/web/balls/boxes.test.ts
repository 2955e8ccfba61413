import { init, World } from 'carom';
import { expect, test } from 'vitest';
import { listen } from '../boxes/support/stage.js';
import { drive, expectNear, falling, pile, sleeps, tiles, wall } from './support/scenes.js';

await init();

test.each([1, 6, 500].flatMap((speed) => [0, 1].map((bounce) => [speed, bounce])))(
  'a ball and a box trade momentum at %d px a step with bounce %d, whichever strikes',
  (speed, bounce) => {
    for (const ballStrikes of [true, false]) {
      const world = new World();
      const ball = world.addEntity({ x: -7.3, radius: 4, bounce, vx: ballStrikes ? speed : 0 });
      const box = world.addEntity({ y: -10, w: 2, h: 20, mass: 3, vx: ballStrikes ? 0 : -speed });
      world.step(10);
      const common = ballStrikes ? 0.25 : -0.75;
      expectNear([ball.vx / speed, box.vx / speed], [common - 0.75 * bounce, common + 0.25 * bounce], 0.01);
      expect(ball.x + 4).toBeLessThan(box.x + 0.1);
    }
  },
);

test('a fast ball does not pass through a box that it drives into a wall', () => {
  const world = new World();
  wall(world, { x: 30, y: -50, w: 5, h: 100 });
  const box = world.addEntity({ y: -10, w: 10, h: 20 });
  const ball = world.addEntity({ x: -50, radius: 3, vx: 400, mass: 5 });
  world.step();
  expectNear([box.x, ball.x, box.vx, ball.vx], [20, 17, 0, 0], 0.1);
});

test('a walker that pushes a crate against a ball against a wall is stopped, and nothing is crushed', () => {
  const world = falling();
  tiles(world, ['........#', '#########']);
  const [walker, crate] = [10, 40].map((x) => world.addEntity({ x, w: 12, h: 16 }));
  const ball = world.addEntity({ x: 80, y: 8, radius: 8 });
  const heard = listen(world, 'crushed');
  drive(world, walker, { vx: 2 }, 150, () => expect(walker.touching.down).toBe(true));
  expectNear([walker.x, crate.x, ball.x, ball.y], [88, 100, 120, 8], 0.5);
  expect([heard(), crate.touching.right, ball.touching.left]).toEqual([[], true, true]);
});

test('a box that cannot be pushed is a wall to a ball, and pushes it', () => {
  const world = new World();
  const box = world.addEntity({ y: -10, w: 10, h: 20, pushable: false });
  const ball = world.addEntity({ x: -20, radius: 5, vx: 2, mass: 100 });
  world.step(20);
  expectNear([box.x, ball.x, ball.vx], [0, -5, 0]);
  drive(world, box, { vx: -1 }, 10);
  expectNear([box.x, ball.x], [-10, -15]);
});

test('a box lands on a pile, stands, sleeps with it and jumps off', () => {
  const world = falling();
  const { bin } = pile(world, 3, 3);
  bin.remove();
  for (const box of [
    { x: -10, y: -500, w: 10, h: 500 },
    { x: 69, y: -500, w: 10, h: 500 },
    { w: 69, h: 10 },
  ])
    wall(world, box);
  const raft = world.addEntity({ x: 2, y: -100, w: 65, h: 8, mass: 4, damping: 0.99 });
  world.step(900);
  expect([raft.touching.down, raft.ground.other.hitboxes[0].shape, sleeps(world)]).toEqual([true, 'circle', true]);
  const [heard, y] = [listen(raft), raft.y];
  raft.vy = -5;
  world.step();
  expectNear([raft.y - y], [-4.7], 0.1);
  expect(heard()).toEqual(['lossDown']);
});

test('a ball rests and bounces on a stack of crates, and moves none', () => {
  const world = falling();
  tiles(world, ['####']);
  const crates = [1, 2, 3].map((i) => world.addEntity({ x: 20, y: -16 * i, w: 16, h: 16 }));
  const ball = world.addEntity({ x: 28, y: -120, radius: 6, mass: 5, bounce: 0.5 });
  let fastestRise = 0;
  drive(world, ball, {}, 300, () => {
    fastestRise = Math.max(fastestRise, -ball.vy);
  });
  expect(crates.flatMap(({ x, y }) => [x, y])).toEqual([20, -16, 20, -32, 20, -48]);
  expectNear([ball.y, fastestRise], [-54, 2.8], 0.3);
  expect([crates[2].touching.up, sleeps(world)]).toEqual([true, true]);
});

test('a ball on a crate on a lift goes along', () => {
  const world = falling();
  const lift = wall(world, { x: -50, w: 100, h: 8 });
  world.addEntity({ x: -10, y: -16, w: 20, h: 16 });
  const ball = world.addEntity({ y: -21, radius: 5 });
  world.step(60);
  drive(world, lift, { vx: 1, vy: -2 }, 30);
  drive(world, lift, { vx: 0, vy: 0 }, 3);
  expectNear([ball.x, ball.y], [30, -81], 0.25);
});
