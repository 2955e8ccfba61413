import { init, World } from 'carom';
import { describe, expect, test } from 'vitest';
import { collect, GRAIN, INF } from '../boxes/support/stage.js';
import { pairs } from './support/geometry.js';

await init();

const WALL = { mass: INF, group: 'tiles' };
const WALKER = { w: 12, h: 16 };
const falling = () => new World({ gravity: { y: 0.5 } });

function drive(world, entity, properties, steps: number, each = () => {}) {
  for (let step = 0; step < steps; step++) {
    Object.assign(entity, properties);
    world.step();
    each();
  }
}

/** Heights at every 16 px, as each kind of ground that can have them. It starts at x = 0, with its base at y = 0. */
const GROUNDS = {
  'slope tiles': (world, heights, type) =>
    addStrip(world, heights, (left, right) => ({ floor: [left, right], ...type })),
  'polygon tiles': (world, heights, type) =>
    addStrip(world, heights, (left, right) => ({
      polygons: [pairs(0, 64 - left, 16, 64 - right, 16, 64, 0, 64)],
      ...type,
    })),
  'chain tiles': (world, heights, type) =>
    addStrip(world, heights, (left, right) => ({ chains: [pairs(0, 64 - left, 16, 64 - right)], ...type })),
  'a polygon': (world, heights, type) =>
    world
      .addEntity({ mass: INF })
      .addHitbox({ points: [...lineOf(heights), [16 * heights.length - 16, 0], [0, 0]], ...type }),
  'a chain': (world, heights, type) =>
    world.addEntity({ mass: INF }).addHitbox({ points: lineOf(heights), open: true, ...type }),
};
const OUTLINED = Object.keys(GROUNDS).slice(1);
const lineOf = (heights) => heights.map((height, i) => [16 * i, -height]);

function addStrip(world, heights, typeOf) {
  const tiles = heights.slice(1).map((_, i) => i + 1);
  const types = Object.fromEntries(tiles.map((tile) => [tile, typeOf(heights[tile - 1], heights[tile])]));
  world.addTileLayer({ y: -64, columns: tiles.length, rows: 1, tileWidth: 16, tileHeight: 64, tiles, types });
}

describe.each(OUTLINED)('on %s', (ground) => {
  const HILLS = [4, 4, 4, 12, 28, 28, 20, 4, 9, 4, 4, 4, 4];

  test.each([
    [{ vx: 2 }, 2],
    [{ vx: -1.7 }, 175],
    [{ vx: 19 }, 2],
    [{ vx: 2, foot: 'center' }, 2],
    [{ vx: -3.1, foot: 'center' }, 175],
  ])('a box walks as on slope tiles: %j', (options, x) => {
    const [expected, path] = ['slope tiles', ground].map((kind) => {
      const world = falling();
      GROUNDS[kind](world, HILLS);
      const walker = world.addEntity({ x, y: -20, ...WALKER, ...options });
      const steps = [];
      const note = () =>
        steps.push([walker.x, walker.y, walker.touching.down, walker.touching.left || walker.touching.right]);
      drive(world, walker, options, Math.floor(170 / Math.abs(options.vx)), note);
      return steps;
    });
    expect(path).toEqual(expected);
  });

  test('a slope over maxSlope is a wall, and ground has the normal of the edge', () => {
    const world = falling();
    GROUNDS[ground](world, [4, 4, 16, 60, 60]);
    const walker = world.addEntity({ y: -20, ...WALKER });
    const hits = collect(walker, 'hit');
    drive(world, walker, { vx: 1 }, 12);
    expect([walker.ground.normalX, walker.ground.normalY]).toEqual([-0.6, -0.8]);
    drive(world, walker, { vx: 1 }, 30);
    expect([walker.x, walker.y, walker.touching.right, hits.map(({ side }) => side)]).toEqual([
      20,
      -32,
      true,
      ['right'],
    ]);
    drive(world, walker, { vx: 1, maxSlope: 3 }, 25);
    expect([walker.x, walker.y]).toEqual([45, -76]);
  });

  test('a box jumps up through a one-way edge, lands on it, and drops through it', () => {
    const world = falling();
    GROUNDS[ground](world, [20, 24, 28], { oneWay: true });
    const walker = world.addEntity({ x: 4, y: 10, ...WALKER, vy: -9 });
    world.step(60);
    expect([walker.y, walker.touching.down]).toEqual([-40, true]);
    walker.dropThrough();
    world.step(20);
    expect(walker.y).toBeGreaterThan(0);
  });

  test('with slide, a box comes down a steep edge', () => {
    const world = falling();
    GROUNDS[ground](world, [60, 4, 4, 4, 4, 4, 4, 4, 4]);
    const [sliding, clinging] = [true, false].map((slide) =>
      world.addEntity({ x: 4, y: -70, w: 4, h: 4, slide, friction: 0.5 }),
    );
    sliding.ignore(clinging);
    world.step(90);
    expect([sliding.y, clinging.x, clinging.y]).toEqual([-8, 4, -50]);
  });
});

test.each([
  ['at its top', pairs(0, 0, 16, 0), { y: 20, vy: -3 }, 0],
  ['at its bottom', pairs(0, 16, 16, 16), { y: -20, vy: 3 }, 12],
])('a chain on the edge of its tile, %s, stops a box from inside the tile', (_, chain, start, end) => {
  const world = new World();
  world.addTileLayer({ columns: 1, rows: 1, tileWidth: 16, tiles: [1], types: { 1: { chains: [chain] } } });
  const box = world.addEntity({ x: 4, w: 4, h: 4, ...start });
  drive(world, box, { vy: start.vy }, 30);
  expect([box.y, box.contacts().length]).toEqual([end, 1]);
});

test.each(['box', 'center'])('a box walks from a polygon onto tiles and a box of its height, with foot %s', (foot) => {
  const world = falling();
  world.addEntity({ ...WALL, points: pairs(-40, 0, 0, 0, 32, -16, 32, 8, -40, 8) });
  world.addTileLayer({ x: 32, y: -16, columns: 2, rows: 1, tileWidth: 16, tiles: [1, 1] });
  world.addEntity({ ...WALL, x: 64, points: pairs(0, -16, 32, -32, 32, 8, 0, 8) });
  world.addEntity({ ...WALL, x: 96, y: -32, w: 60, h: 40 });
  const walker = world.addEntity({ x: -30, y: -16, ...WALKER, foot });
  const stands = () => expect(walker.touching.down).toBe(true);
  drive(world, walker, { vx: 2 }, 75, stands);
  expect([walker.x, walker.y]).toEqual([120, -48]);
  drive(world, walker, { vx: -2 }, 75, stands);
  expect([walker.x, walker.y]).toEqual([-30, -16]);
});

test('a box walks over a round hill and a capsule, and steps up a low polygon', () => {
  const world = falling();
  world.addEntity({ ...WALL, x: -50, w: 500, h: 9 });
  world.addEntity({ ...WALL, x: 60, y: 90, radius: 100 });
  world.addEntity({ ...WALL, x: 130, y: 6, radius: 6, dx: 80, dy: -20 });
  world.addEntity({ ...WALL, x: 300, points: pairs(0, 0, 0, -3, 50, -3, 50, 0) });
  const walker = world.addEntity({ y: -16, ...WALKER, stepHeight: 3 });
  drive(world, walker, { vx: 2 }, 27, () => expect(walker.touching.down).toBe(true));
  expect([walker.x, walker.y]).toEqual([54, -26]);
  drive(world, walker, { vx: 2 }, 75, () => expect(walker.touching.down).toBe(true));
  expect([walker.x, walker.y]).toEqual([204, -36]);
  drive(world, walker, { vx: 2 }, 55);
  expect([walker.x, walker.y]).toEqual([314, -19]);
});

test.each([
  [0.5, 0],
  [-1.5, 0],
  [3, 0],
  [0, -1],
  [-1, 1],
])('a box walks over a hill that moves by %d, %d', (vx, vy) => {
  const world = falling();
  const hill = world.addEntity({
    points: pairs(0, 0, 60, -5, 120, -30, 160, -60, 300, -60, 300, 40, 0, 40),
    mass: INF,
    vx,
    vy,
  });
  const walker = world.addEntity({ y: -17, ...WALKER });
  const stands = () => expect(walker.ground?.other).toBe(hill);
  drive(world, walker, { vx: 2 }, 100, stands);
  expect([walker.x - hill.x, walker.y - hill.y]).toEqual([200, -76]);
  drive(world, walker, { vx: -2 }, 40, stands);
  drive(world, walker, { vx: 0 }, 40, stands);
  expect([walker.x - hill.x, walker.y - hill.y, hill.vx]).toEqual([120, -55, vx]);
});

test('a box and a slope that run into each other never overlap, whichever is older', () => {
  for (const boxFirst of [true, false]) {
    const world = falling();
    const addBox = () => world.addEntity({ x: -12, y: -6, w: 6, h: 6, gravityScale: 0 });
    const older = boxFirst && addBox();
    const wedge = world.addEntity({ points: pairs(0, 0, 90, -90, 90, 0), mass: INF, vx: -0.5, carries: false });
    const box = older || addBox();
    drive(world, box, { vx: 0.875 }, 40, () => expect(box.x + 6 - wedge.x + box.y + 6).toBeLessThanOrEqual(0));
    expect(box.y).toBeLessThan(-20);
  }
});

test('seen from above, a box slides along a slanted wall', () => {
  const world = new World();
  world.addEntity({ ...WALL, points: pairs(0, 100, 200, -100), open: true });
  const box = world.addEntity({ x: 90, y: -10, w: 10, h: 10 });
  drive(world, box, { vx: 2, vy: 0 }, 30);
  expect(Math.abs(box.x - 120) + Math.abs(box.y + 40)).toBeLessThan(0.2);
});

test('a moving shape pushes a box with its true edge, and crushes it at a wall', () => {
  const world = new World();
  const press = world.addEntity({ radius: 10, mass: INF, vx: 7 });
  const box = world.addEntity({ x: 30, y: -5, w: 10, h: 10 });
  const passed = world.addEntity({ x: -12, y: 8, w: 5, h: 5 });
  world.addEntity({ ...WALL, x: 100, y: -50, w: 9, h: 100 });
  const crushes = collect(box, 'crushed');
  world.step(20);
  expect([press.x, box.x, crushes.length, passed.x]).toEqual([80, 90, 1, -12]);
});

test.each([
  ['a tile', (world) => world.addTileLayer({ x: 100, y: 10, columns: 1, rows: 1, tileWidth: 16, tiles: [1] }), 90],
  ['a box', (world) => world.addEntity({ mass: INF, x: 100, y: 10, w: 16, h: 16 }), 90],
  ['a polygon', (world) => world.addEntity({ mass: INF, x: 100, points: pairs(0, 10, 50, 0, 50, 20) }), 90],
  ['a circle', (world) => world.addEntity({ mass: INF, x: 100, radius: 5 }), 75],
])('a moving polygon stops where its edge meets %s', (_, add, x) => {
  const world = new World();
  add(world);
  const diamond = world.addEntity({ points: pairs(-20, 0, 0, -20, 20, 0, 0, 20), mass: INF, vx: 7 });
  world.step(30);
  expect([diamond.x, diamond.vx, diamond.touching.right]).toEqual([x, 0, true]);
});

test('a box that is put into a shape leaves it the shortest way, and one within its bounds stays', () => {
  const world = new World();
  world.addEntity({ ...WALL, points: pairs(0, 0, 100, -50, 100, 50, 0, 50) });
  const [inside, beside] = [
    world.addEntity({ x: 50, y: -30, w: 10, h: 10 }),
    world.addEntity({ y: -40, w: 10, h: 10 }),
  ];
  const crushes = collect(world, 'crushed');
  world.step();
  expect([inside.x, inside.y, beside.x, beside.y]).toEqual([50, -40, 0, -40]);
  expect(crushes.filter(({ entity }) => entity === beside)).toEqual([]);
  expect([beside.fits({ x: 0, y: 25, w: 10, h: 10 }), beside.fits({ x: 0, y: 25 + GRAIN, w: 10, h: 10 })]).toEqual([
    true,
    false,
  ]);
});

describe('a wall that turns', () => {
  test.each([0.02, 0.4, 1.5])('at %d a step keeps a small box ahead of it', (spin) => {
    const world = new World();
    const arm = world.addEntity({ points: pairs(0, 0, 300, 0), open: true, mass: INF, spin });
    const box = world.addEntity({ x: 60, y: 10, w: 2, h: 2 });
    const crushes = collect(world, 'crushed');
    world.step(Math.round(1.5 / spin));
    expect([crushes, box.vx, box.vy]).toEqual([[], 0, 0]);
    expect(Math.atan2(box.y + 1, box.x + 1) - arm.angle).toBeCloseTo(0.02, 1);
  });

  test('passes over other walls, and crushes a box that has no room', () => {
    const world = new World();
    const rail = world.addEntity({ x: -50, y: 30, w: 200, h: 10, mass: INF });
    const arm = world.addEntity({ y: 20, radius: 2, dx: 80, mass: INF, spin: 0.02 });
    const crushes = collect(world, 'crushed');
    const box = world.addEntity({ x: 50, y: 26, w: 4, h: 4 });
    world.step(20);
    expect([arm.x, arm.y, rail.y, arm.spin]).toEqual([0, 20, 30, 0.02]);
    expect([...new Set(crushes.map(({ entity, cause }) => `${entity.id} ${cause}`))]).toEqual([`${box.id} squeezed`]);
    arm.spin = 0;
    world.step();
    expect(world.queryBox(box.hitboxes[0].bounds).map(({ id }) => id)).toEqual([box.hitboxes[0].id]);
  });

  test('lifts a box that sleeps on it and lets it down again, but does not carry it', () => {
    const world = falling();
    const plank = world.addEntity({ points: pairs(0, 0, 100, 0, 100, 4, 0, 4), mass: INF });
    const box = world.addEntity({ x: 40, y: -10, w: 10, h: 10 });
    world.step(10);
    drive(world, plank, { spin: -0.01 }, 30);
    expect(box.y + 10).toBeCloseTo(-50 * Math.tan(0.3), 1);
    drive(world, plank, { spin: 0.01 }, 30);
    drive(world, plank, { spin: 0 }, 10);
    expect([box.x, box.y]).toEqual([40, -10]);
  });
});
