import { init, World } from 'carom';
import { expect, test } from 'vitest';
import { seeded, seeds } from '../boxes/support/random.js';
import { expectRefusal, INF } from '../boxes/support/stage.js';
import { anyShape, gap, moved, overlapDeeply, pairs, SLACK, turned, verdict } from './support/geometry.js';

await init();

/** Thirty shapes, turned and mirrored, and where plain geometry has them. */
function scatter(seed: number) {
  const [world, random] = [new World(), seeded(seed)];
  const somewhere = () => anyShape(random, random.int(0, 250), random.int(0, 250));
  const things = Array.from({ length: 30 }, () => {
    const [shape, angle, flipX] = [somewhere(), random.pick([0, random.real(-7, 7)]), random.chance(0.3)];
    const [hitbox] = world.addEntity({ ...shape, angle, flipX, mass: INF, group: 'tiles' }).hitboxes;
    return { hitbox, shape: turned(shape, angle, flipX) };
  });
  return { world, random, somewhere, things };
}

test('a query finds what overlaps its shape, oldest first', () => {
  for (const seed of seeds(12)) {
    const { world, somewhere, things } = scatter(seed);
    for (const shape of Array.from({ length: 15 }, somewhere)) {
      const found = world.queryShape(shape);
      const expected = things.filter((thing) => verdict(shape, thing.shape) ?? found.includes(thing.hitbox));
      expect(
        found.map(({ id }) => id),
        `seed ${seed}`,
      ).toEqual(expected.map(({ hitbox }) => hitbox.id));
    }
  }
});

test('a cast passes through nothing, and stops at what it names, on the free side', () => {
  let hits = 0;
  for (const seed of seeds(12)) {
    const { world, random, somewhere, things } = scatter(seed);
    for (const shape of Array.from({ length: 25 }, somewhere)) {
      if (things.some((thing) => gap(shape, thing.shape) < 0.1)) continue;
      const [dx, dy] = [random.int(-200, 200), random.int(-200, 200)];
      const hit = world.castShape(shape, dx, dy);
      for (let part = 1; part <= 12; part++) {
        const share = ((hit?.fraction ?? 1) * part) / 12;
        const at = moved(shape, dx * share, dy * share);
        expect(things.filter((thing) => overlapDeeply(at, thing.shape)).length, `seed ${seed}`).toBe(0);
      }
      if (!hit) continue;
      hits++;
      const target = things.find(({ hitbox }) => hitbox === hit.hitbox).shape;
      const stopped = { ...shape, x: hit.x, y: hit.y };
      expect(gap(stopped, target), `seed ${seed}`).toBeLessThan(SLACK);
      expect(world.castShape(stopped, hit.normalX, hit.normalY)?.hitbox, `seed ${seed}`).not.toBe(hit.hitbox);
    }
  }
  expect(hits).toBeGreaterThan(40);
});

test('all hits of a ray come nearest first, one for each hitbox, and the first is that of castRay', () => {
  for (const seed of seeds(12)) {
    const { world, random, things } = scatter(seed);
    for (let i = 0; i < 10; i++) {
      const [x, y, dx, dy] = [random.int(0, 250), random.int(0, 250), random.int(-300, 300), random.int(1, 300)];
      const hits = world.castRayAll(x, y, dx, dy);
      const struck = hits.map(({ hitbox }) => hitbox.id);
      const line = { x, y, points: pairs(0, 0, dx, dy), open: true };
      const expected = things.filter(({ shape, hitbox }) => verdict(line, shape) ?? struck.includes(hitbox.id));
      expect(
        struck.sort((a, b) => a - b),
        `seed ${seed}`,
      ).toEqual(expected.map(({ hitbox }) => hitbox.id));
      expect(hits.every((hit, at) => at === 0 || hit.fraction >= hits[at - 1].fraction)).toBe(true);
      expect(world.castRay(x, y, dx, dy)).toEqual(hits[0] ?? null);
    }
  }
});

test('nearest agrees with measuring every shape, from near and far', () => {
  for (const seed of seeds(12)) {
    const { world, random, things } = scatter(seed);
    for (const reach of [200, 200, 200, 400, 3000, 3e6]) {
      const point = { x: random.int(-reach, reach), y: random.int(-reach, reach) };
      const least = Math.max(0, Math.min(...things.map(({ shape }) => gap(point, shape))));
      const found = world.nearest(point.x, point.y);
      expect(Math.abs(found.distanceTo(point.x, point.y) - least), `seed ${seed}`).toBeLessThan(SLACK);
      expect(world.nearest(point.x, point.y, { maxDistance: least + SLACK })).toBe(found);
      if (least > 1) expect(world.nearest(point.x, point.y, { maxDistance: least - SLACK })).toBeNull();
    }
  }
});

test('nearest takes the oldest in a tie, and heeds groups, ignore and enabled', () => {
  const world = new World();
  const add = (x, radius, group) => world.addEntity({ x, radius, group }).hitboxes[0];
  const [east, west, large, small] = [
    add(50, 5, 'solid'),
    add(-50, 5, 'solid'),
    add(3, 30, 'sensor'),
    add(0, 1, 'sensor'),
  ];
  const solid = { groups: ['solid'] };
  expect([world.nearest(0, 0), world.nearest(0, 0, solid)]).toEqual([large, east]);
  expect(world.nearest(0, 0, { ...solid, ignore: east.entity, maxDistance: 45 })).toBe(west);
  large.enabled = false;
  expect([world.nearest(0, 0), world.nearest(0, 0, { groups: ['tiles'] })]).toEqual([small, null]);
  expectRefusal(() => world.nearest(0, 0, { maxDistance: -1 }), 'bad-argument', /maxDistance/);
});

test('a ray that is reflected where it hit goes on, inside a round room', () => {
  for (const open of [true, false]) {
    const world = new World();
    const circle = (radius) =>
      Array.from({ length: 41 }, (_, i) => [Math.cos, Math.sin].map((f) => radius * f((i * Math.PI) / 20)));
    world.addEntity({ points: circle(100), open: true, mass: INF });
    world.addEntity({ points: circle(30), open, mass: INF, group: 'tiles' });
    let [x, y, dx, dy] = [60, 3, -300, 110];
    for (let bounce = 0; bounce < 200; bounce++) {
      const hit = world.castRay(x, y, dx, dy);
      expect(hit.fraction).toBeGreaterThan(0.01);
      const along = 2 * (dx * hit.normalX + dy * hit.normalY);
      [x, y, dx, dy] = [hit.x, hit.y, dx - along * hit.normalX, dy - along * hit.normalY];
    }
  }
});

test('a circle is cast along a floor of tiles to a slope, and a ray names each cell that it crosses', () => {
  const world = new World();
  const types = { 2: { floor: [0, 16] }, 3: { polygons: [pairs(0, 0, 8, 0, 8, 16), pairs(10, 0, 16, 0, 16, 16)] } };
  world.addTileLayer({ columns: 5, rows: 2, tileWidth: 16, tiles: [0, 0, 0, 2, 3, 1, 1, 1, 1, 1], types });
  const hit = world.castCircle(4, 12, 4, 100, 0);
  expect([hit.cell.column, hit.y]).toEqual([3, 12]);
  expect(hit.x).toBeCloseTo(52 - 4 * Math.SQRT2, 2);
  expect(hit.normalX).toBeCloseTo(-Math.SQRT1_2, 8);
  expect(world.castRayAll(0, 8, 100, 0).map(({ x, cell }) => [x, cell.tile])).toEqual([
    [56, 2],
    [68, 3],
  ]);
});

test('a cast that starts inside hits at once, and a one-way shape stops only what comes from its side', () => {
  const world = new World();
  const [roof] = world.addEntity({ points: pairs(-50, 0, 0, -20, 50, 0), mass: INF }).hitboxes;
  expect(world.castCircle(0, -8, 2, 0, -50)).toMatchObject({ fraction: 0, normalX: 0, normalY: 0, hitbox: roof });
  roof.oneWay = true;
  expect([world.castCircle(0, 30, 2, 0, -99), world.castCircle(0, -60, 2, 0, 99).y]).toEqual([null, -22]);
});

test('many queries between two changes find what single ones do', () => {
  for (const seed of seeds(6)) {
    const [world, random] = [new World(), seeded(seed)];
    const spread = random.pick([100, 1000, 3e6]);
    const place = () => (random.chance(0.8) ? random.int(-200, 200) : random.int(-spread, spread));
    const size = () => random.pick([1 / 256, 5, 12, 16, 17, 70, 900, 1e5]);
    const box = () => ({ x: place(), y: place(), w: size(), h: random.chance(0.5) ? 8 : size() });
    const add = () =>
      world.addEntity({ ...box(), mass: INF, group: random.pick(['tiles', 'sensor']), unstoppable: true, vx: 3 });
    for (let i = 0; i < 150; i++) add();
    const changes = [
      add,
      () => world.step(),
      () => random.pick(world.entities).remove(),
      () => random.pick(world.entities).teleport(0, 0),
    ];
    for (let round = 0; round < 12; round++) {
      changes[round % 4]();
      const hitboxes = world.entities.map(({ hitboxes: [{ id, bounds, group }] }) => ({ id, group, ...bounds }));
      for (let i = 0; i < 40; i++) {
        const [{ x, y, w, h }, groups] = [box(), random.pick([['tiles'], ['tiles', 'sensor']])];
        const isThere = (other) => other.x < x + w && other.x + other.w > x && other.y < y + h && other.y + other.h > y;
        const expected = hitboxes.filter((other) => groups.includes(other.group) && isThere(other));
        const ids = (list) => list.map(({ id }) => id).join();
        expect(ids(world.queryBox({ x, y, w, h }, { groups })), `seed ${seed}`).toBe(ids(expected));
      }
    }
  }
});

test('queries and reading the velocities leave a view of the positions whole', () => {
  const world = new World();
  for (let count = 0; count < 40_000; ) {
    for (let i = 0; i < 1500; i++, count++)
      world.addEntity({ x: 9 * (count % 200), y: 9 * Math.floor(count / 200), w: 4, h: 4, group: 'sensor' });
    const { positions } = world;
    for (let i = 0; i < 20 + count / 16; i++) world.queryPoint(i, i);
    expect([world.velocities.length, positions.length]).toEqual([2 * count, 2 * count]);
    world.step();
  }
  world.dispose();
});
