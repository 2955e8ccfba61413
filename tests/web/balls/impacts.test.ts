import { init, World } from 'carom';
import { expect, test } from 'vitest';
import { collect } from '../boxes/support/stage.js';
import { expectNear, falling, speedOf, tiles, wall } from './support/scenes.js';

await init();

const SPEEDS = [0.3, 2, 7, 40, 1000];

test('a free ball flies exactly as a box does, also past other balls', () => {
  const world = falling(0.37);
  const options = { vx: 1.234, vy: -5, damping: 0.99, maxVy: 6 };
  const [ball, box] = [world.addEntity({ radius: 5, ...options }), world.addEntity({ x: 500, w: 5, h: 5, ...options })];
  world.addEntity({ x: 10.25, radius: 5, ...options });
  world.step(100);
  expectNear([ball.x, ball.y, ball.vx, ball.vy], [box.x - 500, box.y, box.vx, box.vy], 1 / 256);
});

test.each(SPEEDS.flatMap((speed) => [0, 0.5, 1].map((bounce) => [speed, bounce])))(
  'a half-ball hit at %d px a step with bounce %d keeps momentum and leaves at 30 degrees',
  (speed, bounce) => {
    const world = new World();
    const cue = world.addEntity({ x: -41.3, radius: 10, vx: speed, bounce });
    const struck = world.addEntity({ y: 10, radius: 10, mass: 3 });
    world.step(Math.ceil(60 / speed) + 2);
    expectNear([(Math.atan2(struck.vy, struck.vx) * 180) / Math.PI], [30], 0.5);
    const shares = [(cue.vx + 3 * struck.vx) / speed, (cue.vy + 3 * struck.vy) / speed, speedOf(struck) / speed];
    expectNear(shares, [1, 0, (Math.sqrt(0.75) * (1 + bounce)) / 4], 0.005);
  },
);

test.each(SPEEDS)('a ball that only just misses another at %d px a step leaves it alone', (vx) => {
  const world = new World();
  const [cue, other] = [world.addEntity({ x: -33, radius: 10, vx }), world.addEntity({ y: 20.05, radius: 10 })];
  world.step(Math.ceil(70 / vx));
  expectNear([cue.vx, cue.vy, speedOf(other)], [vx, 0, 0], 1e-4);
});

test('a blow goes through a row of sleeping balls in one step, and only the last flies off', () => {
  const world = new World();
  const row = [0, 1, 2, 3, 4].map((i) => world.addEntity({ x: 20 * i, radius: 10, bounce: 1 }));
  world.step(100);
  const cue = world.addEntity({ x: -24, radius: 10, vx: 6, bounce: 1 });
  world.step();
  expectNear(
    [cue, ...row].map(({ vx }) => vx),
    [0, 0, 0, 0, 0, 6],
  );
  expectNear([row[4].x], [82], 0.05);
});

test('a break keeps its energy', () => {
  const world = new World();
  const balls = [world.addEntity({ x: -100, y: 1, radius: 10, vx: 30, bounce: 1 })];
  for (let row = 0; row < 5; row++) {
    for (let i = 0; i <= row; i++)
      balls.push(world.addEntity({ x: 17.33 * row, y: 20 * i - 10 * row, radius: 10, bounce: 1 }));
  }
  world.step(30);
  expectNear([balls.reduce((sum, ball) => sum + speedOf(ball) ** 2, 0) / 900], [1], 0.01);
  expect(balls.filter((ball) => speedOf(ball) > 0.5).length).toBeGreaterThan(5);
});

test('a ball with bounce 1 comes back to its height for ever', () => {
  const world = falling();
  wall(world, { x: -50, w: 100, h: 10 });
  const ball = world.addEntity({ y: -107.3, radius: 5, bounce: 1 });
  const peaks = [];
  for (let step = 0, before = 0; step < 3000; step++) {
    world.step();
    if (before < 0 && ball.vy >= 0) peaks.push(ball.y);
    before = ball.vy;
  }
  expect(peaks.length).toBeGreaterThan(40);
  expectNear([Math.min(...peaks), Math.max(...peaks)], [-107.3, -107.3], 0.5);
});

test('a bouncing ball comes to rest exactly on the floor', () => {
  const world = falling();
  tiles(world, ['####']);
  const ball = world.addEntity({ x: 32, y: -100, radius: 5, bounce: 0.7 });
  world.step(400);
  expect([ball.x, ball.y, ball.vy, ball.touching.down]).toEqual([32, -5, 0, true]);
});

test('a ball bounces many times within one step, and each wall reports a hit', () => {
  const world = new World();
  const walls = [-30, 20].map((x) => wall(world, { x, y: -50, w: 10, h: 100 }));
  const ball = world.addEntity({ radius: 5, vx: 125, bounce: 1 });
  const hits = collect(ball, 'hit');
  world.step();
  expectNear([ball.x, ball.vx], [5, 125]);
  expect(hits.map(({ other, side, speed }) => [walls.indexOf(other), side, speed])).toEqual([
    [0, 'left', 125],
    [1, 'right', 125],
  ]);
});

test('two fast balls that cross in mid-step meet', () => {
  const world = new World();
  const [a, b] = [-1, 1].map((sign) => world.addEntity({ x: 500 * sign, radius: 1, vx: -998 * sign, bounce: 1 }));
  world.step();
  expectNear([a.x, b.x, a.vx, b.vx], [-500, 500, -998, 998]);
});

test('grip turns backspin into a step back, and passes spin from ball to ball', () => {
  const world = falling();
  wall(world, { x: -500, w: 1000, h: 10, grip: 1 });
  const ball = world.addEntity({ y: -10, radius: 10, spin: -0.3 });
  world.step(30);
  expectNear([ball.vx, 10 * ball.spin], [-1, -1]);

  const table = new World();
  const cue = table.addEntity({ x: -30, radius: 10, vx: 6, spin: 0.3, grip: 1, bounce: 1 });
  const struck = table.addEntity({ radius: 10 });
  table.step(5);
  expectNear([cue.spin, struck.spin, cue.vy, struck.vy], [0.2, -0.1, -0.5, 0.5]);
});
