import { init, World } from 'carom';
import { expect, test } from 'vitest';
import { seeded, seeds } from '../boxes/support/random.js';
import { collect, listen } from '../boxes/support/stage.js';
import { anyShape, gap, moved, overlapDeeply, pairs, turned } from './support/geometry.js';

await init();

test('shapes that fly and turn report all that they meet on their way, and nothing that they only pass', () => {
  const SAMPLES = 150;
  const counts = { met: 0, passed: 0 };
  for (const seed of seeds(60)) {
    const [world, random] = [new World(), seeded(seed)];
    // Fast enough for a straight path.
    const speed = () => random.pick([-1, 1]) * random.int(20, 60);
    const things = Array.from({ length: 2 }, () => ({
      shape: anyShape(random, random.int(0, 70), random.int(0, 70)),
      ...(random.chance(0.6) ? { vx: speed(), vy: speed() } : { vx: 0, vy: 0 }),
      spin: random.pick([0, random.real(-2, 2)]),
    }));
    for (const { shape, ...motion } of things) world.addEntity({ ...shape, ...motion, group: 'sensor' });
    const overlaps = collect(world, 'overlap');
    world.step();
    const moments = Array.from({ length: SAMPLES + 1 }, (_, i) =>
      things.map(({ shape, vx, vy, spin }) =>
        moved(turned(shape, (spin * i) / SAMPLES), (vx * i) / SAMPLES, (vy * i) / SAMPLES),
      ),
    );
    const met = moments.some(([a, b]) => overlapDeeply(a, b));
    // Between two samples they close by under 2 px.
    if (!met && moments.some(([a, b]) => gap(a, b) < 1)) continue;
    expect(overlaps.length, `seed ${seed}`).toBe(met ? 2 : 0);
    counts[met ? 'met' : 'passed']++;
  }
  expect(Math.min(counts.met, counts.passed)).toBeGreaterThan(12);
});

test('a fast bullet pierces in order all that it crosses', () => {
  const world = new World();
  const enemies = [
    [150, 0],
    [100, 9],
    [50, 10],
    [20, -3],
  ].map(([x, y]) => world.addEntity({ x, y, radius: 8 }));
  const overlaps = collect(world.addEntity({ radius: 2, vx: 400, group: 'sensor' }), 'overlap');
  world.step();
  expect(overlaps.map(({ other }) => enemies.indexOf(other))).toEqual([3, 1, 0]);
});

test('a blade that circles a hero cuts a sleeper once in each turn, in the order of its sweep', () => {
  const world = new World();
  const blade = world.addEntity({ points: pairs(10, 0, 60, 0), open: true, group: 'sensor' });
  blade.attach(world.addEntity({ x: -4, y: -4, w: 8, h: 8 }), { x: 4, y: 4 });
  const [late, early] = [world.addEntity({ x: 10, y: 40, w: 1, h: 1 }), world.addEntity({ x: 40, y: 10, radius: 0.5 })];
  world.step(5);
  const [overlaps, heard] = [collect(blade, 'overlap'), listen(late, 'overlap', 'separate')];
  blade.spin = Math.PI / 2;
  world.step(8);
  expect(overlaps.map(({ other }) => other)).toEqual([early, late, early, late]);
  expect(heard()).toEqual(['overlap', 'separate', 'overlap', 'separate']);
});

test('an overlap lasts while the true shapes overlap', () => {
  const world = new World();
  world.addEntity({ points: pairs(0, 0, 100, 0, 0, 100), group: 'sensor' });
  const heard = listen(world.addEntity({ x: 30, y: 50, radius: 1, vx: 1 }), 'overlap', 'separate');
  world.step(21);
  expect(heard()).toEqual(['overlap']);
  world.step();
  expect(heard()).toEqual(['separate']);
});

test('a round hitbox enters only the cells that it covers, and a box only the shape of a tile', () => {
  const world = new World();
  const types = { 1: { solid: false }, 2: { solid: false, polygons: [pairs(0, 16, 8, 8, 16, 16)] } };
  world.addTileLayer({ columns: 2, rows: 2, tileWidth: 16, tiles: [1, 1, 1, 1], types });
  world.addTileLayer({ y: 100, columns: 1, rows: 1, tileWidth: 16, tiles: [2], types });
  const ball = world.addEntity({ x: 12, y: 12, radius: 5 });
  const [high, low] = [104, 109].map((y) => world.addEntity({ x: -20, y, w: 4, h: 4, vx: 60 }));
  const entered = collect(world, 'tileEnter');
  world.step();
  expect([ball, high, low].map((each) => entered.filter(({ entity }) => entity === each).length)).toEqual([3, 0, 1]);
  ball.teleport(-4, -4);
  expect(ball.inTile(1)).toBe(false);
});
