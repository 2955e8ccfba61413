import { init, World } from 'carom';
import { expect, test } from 'vitest';
import { collect, listen } from '../boxes/support/stage.js';
import { drive, expectNear, falling, pile, sleeps, speedOf, tiles, wall, worstOverlap } from './support/scenes.js';

await init();

const FLOORS = {
  tiles: (world) => tiles(world, ['#'.repeat(400)]),
  ledges: (world) => tiles(world, ['-'.repeat(400)]),
  'flat slopes': (world) => tiles(world, ['='.repeat(400)], { '=': { floor: [16, 16] } }),
  walls: (world) => Array.from({ length: 400 }, (_, i) => wall(world, { x: 16 * i, w: 16, h: 16 })),
  'a chain': (world) => wall(world, { points: Array.from({ length: 401 }, (_, i) => [16 * i, 0]), open: true }),
};

test.each(Object.keys(FLOORS))('balls meet no seam in a floor of %s, alone or in a row', (floor) => {
  for (const [vx, count] of [
    [0.7, 1],
    [5, 1],
    [150, 1],
    [2.5, 3],
  ]) {
    const world = falling();
    FLOORS[floor](world);
    const balls = Array.from({ length: count }, (_, i) => world.addEntity({ x: 8 + 12 * i, y: -6, radius: 6, vx }));
    world.step();
    const heard = listen(balls[0]);
    world.step(39);
    expectNear([balls[0].x, balls[0].y, balls[0].vx], [8 + 40 * vx, -6, vx]);
    expect(heard()).toEqual([]);
  }
});

test('a ball slides down slope tiles at g sin a, and rolls at two thirds of that', () => {
  for (const [grip, share] of [
    [0, 1],
    [1, 2 / 3],
  ]) {
    const world = falling();
    tiles(
      world,
      Array.from({ length: 12 }, (_, row) => `${'#'.repeat(row)}L`.padEnd(12, '.')),
    );
    const ball = world.addEntity({ x: 8 + 5 * Math.SQRT1_2, y: 8 - 5 * Math.SQRT1_2, radius: 5, grip });
    world.step(40);
    expectNear([ball.vx, ball.vy], [5 * share, 5 * share], 0.02);
    expectNear([ball.ground.normalX, ball.ground.normalY], [Math.SQRT1_2, -Math.SQRT1_2]);
  }
});

test('a ball fits a gap of exactly its size, and sleeps in a notch', () => {
  const world = falling();
  tiles(world, ['#.#.....', '#.#.....', '#.#.L/..', '########']);
  const [snug, notched] = [
    world.addEntity({ x: 24, y: -20, radius: 8 }),
    world.addEntity({ x: 75, radius: 5, grip: 0.5 }),
  ];
  const heard = listen(world, 'crushed');
  world.step(300);
  expectNear([snug.x, snug.y, notched.x, notched.y], [24, 40, 80, 48 - 5 * Math.SQRT2]);
  expect([heard(), sleeps(world)]).toEqual([[], true]);
});

test('a ball follows a round rail at speed', () => {
  const world = new World();
  const points = Array.from({ length: 257 }, (_, i) => [
    100 * Math.cos((i * Math.PI) / 128),
    100 * Math.sin((i * Math.PI) / 128),
  ]);
  wall(world, { points, open: true });
  const ball = world.addEntity({ x: 94.9, radius: 5, vy: 60 });
  drive(world, ball, {}, 10, () => expectNear([Math.hypot(ball.x, ball.y)], [95], 0.1));
  expect(speedOf(ball)).toBeGreaterThan(54);
});

test.each(['tiles', 'wall'])('a ball rises through a one-way ledge of %s, lands on it and drops through', (kind) => {
  const world = falling(0.05);
  if (kind === 'tiles') tiles(world, ['--------']);
  else wall(world, { w: 128, h: 4 }).hitboxes[0].oneWay = true;
  const ball = world.addEntity({ x: 5, y: 30, radius: 6, vx: 0.5, vy: -2.5 });
  world.step(120);
  expectNear([ball.y, ball.vx], [-6, 0.5]);
  ball.dropThrough();
  world.step(30);
  expect(ball.y).toBeGreaterThan(10);
});

test.each([3, 50, 3000])('a thin wall at %d px a step launches a sleeping ball', (vx) => {
  const world = new World();
  const ball = world.addEntity({ x: 6.5, radius: 4, bounce: 0.25 });
  world.step(50);
  const bat = wall(world, {
    points: [
      [0, -20],
      [0, 20],
    ],
    open: true,
    vx,
  });
  const hits = collect(bat, 'hit');
  world.step();
  expectNear([ball.vx, ball.x], [1.25 * vx, 6.5 + 1.25 * (vx - 2.5)], 0.05);
  expect(hits.map(({ other, side }) => [other, side])).toEqual([[ball, 'right']]);
});

test.each([0.05, 0.5, 2])('a blade that turns %d radians a step throws a ball, and does not cut it', (spin) => {
  const world = new World();
  const blade = wall(world, {
    points: [
      [0, 0],
      [100, 0],
    ],
    open: true,
    spin,
  });
  const ball = world.addEntity({ x: 50, y: 6, radius: 3 });
  drive(world, blade, {}, Math.ceil(0.5 / spin));
  expect(Math.atan2(ball.y, ball.x) > blade.angle || Math.hypot(ball.x, ball.y) > 100).toBe(true);
  expect(speedOf(ball)).toBeGreaterThan(50 * spin);
});

test('a lift carries a ball, which does not hop when it stops; a plunger throws it', () => {
  for (const carries of [true, false]) {
    const world = falling();
    const lift = wall(world, { x: -100, w: 200, h: 8, carries });
    const ball = world.addEntity({ y: -5, radius: 5 });
    world.step(50);
    drive(world, lift, { vx: 1, vy: -3 }, 20);
    expectNear([ball.x, ball.y, ball.vx, ball.vy], carries ? [20, -65, 0, 0] : [0, -65, 0, -3]);
    expect(ball.ground).toMatchObject({ other: lift, vx: 1, vy: -3 });
    drive(world, lift, { vx: 0, vy: 0 }, 5);
    expect(ball.touching.down).toBe(carries);
    drive(world, lift, { vy: 4 }, carries ? 20 : 0, () => expect(ball.touching.down).toBe(true));
  }
});

test('a ball that lands on a lift keeps none of its speed, and a belt carries as a lift does', () => {
  const world = falling();
  wall(world, { x: -300, y: 50, w: 200, h: 8, vy: -1 });
  tiles(world, ['>>>>>>>>'], { '>': { surfaceSpeed: 2 } });
  const [lander, belted] = [
    world.addEntity({ x: -200, radius: 5 }),
    world.addEntity({ x: 8, y: -5, radius: 5, grip: 1 }),
  ];
  world.step(40);
  expectNear([lander.y, lander.vy, belted.x, belted.vx, belted.spin], [5, 0, 88, 0, 0]);
});

test('a pile rides a lift as one', () => {
  const world = falling();
  const { bin, balls } = pile(world, 4, 5, () => ({ damping: 0.99 }));
  world.step(1000);
  const heights = balls.map(({ y }) => y);
  drive(world, bin, { vy: -3 }, 30);
  drive(world, bin, { vy: 0 }, 6);
  expectNear(
    balls.map(({ y }) => y + 90),
    heights,
    0.5,
  );
});

test.each([1, 2, 3].flatMap((count) => [0.5, 3, 9].map((vx) => [count, vx])))(
  'a row of %d balls stops a press of %d px a step, and is crushed',
  (count, vx) => {
    const world = new World();
    wall(world, { x: 100, y: -50, w: 10, h: 100 });
    const balls = Array.from({ length: count }, (_, i) => world.addEntity({ x: 50 + 17 * i, radius: 8 }));
    const press = wall(world, { x: 0, y: -20, w: 20, h: 40, vx });
    const crushed = collect(world, 'crushed');
    world.step(200);
    expectNear([press.x + 20, press.vx], [100 - 16 * count, 0], count === 1 ? 1 / 64 : 1.5);
    expect(new Set(crushed.map(({ entity }) => entity))).toEqual(new Set(balls));
    expect(crushed[0]).toMatchObject({ cause: 'squeezed', axis: 'x' });
    drive(world, press, { vx }, 60);
    expect(worstOverlap(balls)).toBeLessThan(2);
  },
);

test('an unstoppable press passes over a ball, which stays out of the floor', () => {
  const world = falling();
  tiles(world, ['########']);
  const ball = world.addEntity({ x: 64, y: -6, radius: 6 });
  const press = wall(world, { y: -40, w: 128, h: 20, vy: 2, unstoppable: true });
  const heard = listen(ball, 'crushed');
  drive(world, press, {}, 40, () => expect(ball.y).toBeLessThanOrEqual(-6 + 1 / 16));
  expect([press.y, heard().length > 3]).toEqual([40, true]);
  expectNear([ball.y], [-6]);
});

test('a ball behind a wall that stops short does not pass through it', () => {
  const world = new World();
  wall(world, { x: 30, y: 30, w: 10, h: 10 });
  const leader = wall(world, { x: 10, y: -20, w: 1, h: 55, vx: 100 });
  const ball = world.addEntity({ radius: 4, vx: 100 });
  world.step();
  expectNear([leader.x, ball.x, ball.vx], [29, 25, 0]);
});

test('the edge of the world is a wall', () => {
  const world = new World();
  const ball = world.addEntity({ x: 3_999_000, y: -3_999_990, radius: 10, vx: 4096 });
  world.step();
  expect([ball.x, ball.vx, ball.touching.right, ball.touching.up]).toEqual([3_999_990, 0, true, true]);
});
