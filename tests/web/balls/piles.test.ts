import { init, memoryUsage, World } from 'carom';
import { expect, test } from 'vitest';
import { listen } from '../boxes/support/stage.js';
import { expectNear, falling, pile, sleeps, speedOf, wall, worstOverlap } from './support/scenes.js';

await init();

test.each([
  ['like masses', 1, () => ({})],
  ['masses 15 times apart', 2, (i) => ({ mass: i < 16 ? 1 : 15 })],
  ['balls with grip', 1, () => ({ grip: 0.6 })],
  ['bouncy balls', 1, () => ({ bounce: 0.5 })],
  ['mixed sizes', 1, (i) => ({ radius: 4 + ((7 * i) % 6), damping: 0.995 })],
])('a pile of %s, 15 deep, overlaps by under %d px and falls asleep', (_, most, optionsOf) => {
  const world = falling();
  const { balls } = pile(world, 8, 15, optionsOf);
  world.step(2000);
  expect(worstOverlap(balls)).toBeLessThan(most);
  expect(sleeps(world)).toBe(true);
});

test.each([
  ['stands', {}],
  ['rises', { vy: -0.3 }],
  ['slides away under it', { vx: 0.2, carries: false }],
])('a stirred pile neither sinks into a bin that %s, nor loses touch with it', (_, motion) => {
  const world = falling();
  const { bin, balls } = pile(world, 6, 8);
  Object.assign(bin, motion);
  let [deepest, resting] = [0, 0];
  for (let step = 0; step < 600; step++) {
    balls[(7 * step) % balls.length].vy = -1;
    world.step();
    for (const ball of balls) {
      const depth = ball.y + 10 - bin.y;
      deepest = Math.max(deepest, depth, bin.x + 10 - ball.x);
      if (depth < -1 / 64) continue;
      resting++;
      if (!ball.touching.down) expect.fail(`ball ${ball.id} in step ${step}`);
    }
  }
  expect(deepest).toBeLessThanOrEqual(1 / 64);
  expect(resting).toBeGreaterThan(2000);
});

test('a pile that wakes does not twitch, and one whose floor goes falls', () => {
  const world = falling();
  const { bin, balls } = pile(world, 6, 12);
  world.step(1000);
  const before = [...world.positions];
  balls.at(-1).vy = 0.01;
  for (let step = 0; step < 20; step++) {
    world.step();
    expectNear([...world.positions], before, 0.1);
  }
  world.step(100);
  bin.remove();
  world.step(20);
  expect(Math.min(...balls.map(({ vy }) => vy))).toBeGreaterThan(3);
});

test('what rests on a ball falls when that is removed or moved away', () => {
  for (const change of [(ball) => ball.remove(), (ball) => ball.teleport(500, 0)]) {
    const world = falling();
    wall(world, { x: -50, w: 100, h: 10 });
    const [lower, upper] = [-10, -30].map((y) => world.addEntity({ y, radius: 10 }));
    const lid = world.addEntity({ x: -10, y: -50, w: 20, h: 10 });
    world.step(200);
    expect(sleeps(world)).toBe(true);
    change(lower);
    world.step(100);
    expectNear([upper.y, lid.y], [-10, -30], 0.1);
  }
});

test('a slow ball that touches nothing never sleeps', () => {
  const world = new World();
  const ball = world.addEntity({ radius: 5, vx: 1 / 4096 });
  world.step(4096);
  expect(ball.x).toBe(1);
});

test('a horde goes no faster than it walks, and stays where it is when it stops', () => {
  const world = new World();
  const balls = Array.from({ length: 400 }, (_, i) =>
    world.addEntity({ x: 17 * (i % 20) - 160, y: 17.3 * Math.floor(i / 20) - 165, radius: 6 }),
  );
  for (let step = 0; step < 300; step++) {
    for (const ball of balls) {
      const scale = -1.5 / Math.hypot(ball.x, ball.y, 1);
      Object.assign(ball, { vx: ball.x * scale, vy: ball.y * scale });
    }
    world.step();
    if (step % 20 === 0) expect(Math.max(...balls.map(speedOf))).toBeLessThan(3.5);
  }
  expect(worstOverlap(balls)).toBeLessThan(1.5);
  world.step(5);
  expect(balls.reduce((sum, ball) => sum + speedOf(ball), 0) / 400).toBeLessThan(1.5);
});

test('a ball far away changes no bit of a pile', () => {
  const [alone, watched] = [falling(), falling()];
  for (const world of [alone, watched]) pile(world, 6, 6, () => ({ grip: 0.3 }));
  watched.addEntity({ x: 100_000, radius: 900, vx: 300, bounce: 1 });
  for (const world of [alone, watched]) world.step(300);
  expect([...watched.positions].slice(0, -2)).toEqual([...alone.positions]);
});

test('balls pass through those that they ignore or whose group they do not list', () => {
  const world = new World();
  world.defineGroup('ghost', { with: ['tiles'] });
  const cue = world.addEntity({ radius: 5, vx: 1 });
  const others = [{ x: 20, group: 'ghost' }, { x: 40 }, { x: 60 }].map((options) =>
    world.addEntity({ radius: 5, ...options }),
  );
  cue.ignore(others[1]);
  world.step(60);
  expectNear(
    others.map(({ vx }) => vx),
    [0, 0, 0.5],
  );
});

test('hundreds on one spot come apart, and none is lost', () => {
  const world = new World();
  const balls = Array.from({ length: 300 }, () => world.addEntity({ radius: 4, damping: 0.9 }));
  const heard = listen(world, 'crushed');
  world.step(300);
  expect(heard().length).toBeGreaterThanOrEqual(300);
  expect(worstOverlap(balls)).toBeLessThan(0.5);
  expect(Math.max(...world.positions.map(Math.abs))).toBeLessThan(2500);
});

test('a step of a stirred pile takes no more memory', () => {
  const world = falling();
  const { balls } = pile(world, 20, 10);
  const stir = (steps) => {
    for (let step = 0; step < steps; step++) {
      balls[(37 * step) % 200].vy = -3;
      world.step();
    }
    return memoryUsage();
  };
  expect(stir(600)).toEqual(stir(200));
});
