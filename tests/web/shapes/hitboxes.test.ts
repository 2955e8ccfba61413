import { readFileSync } from 'node:fs';
import { BoxWorld, init, memoryUsage, World } from 'carom';
import { describe, expect, test } from 'vitest';
import { expectRefusal, INF } from '../boxes/support/stage.js';
import { pairs } from './support/geometry.js';

await init();

const WEDGE = pairs(0, 0, 20, 0, 0, 10);
const BOW_TIE = pairs(0, 0, 9, 9, 9, 0, 0, 9);
const ring = (count: number) =>
  Array.from({ length: count }, (_, i) => [Math.cos, Math.sin].map((wave) => 900 * wave((2 * Math.PI * i) / count)));

test('World and BoxWorld are one class', () => {
  expect(BoxWorld).toBe(World);
});

test.each([
  ['box', { w: 8, h: 4 }, { x: 103, y: 52, w: 8, h: 4 }],
  ['circle', { radius: 5 }, { x: 98, y: 47, w: 10, h: 10 }],
  ['capsule', { radius: 2, dx: -10, dy: 6 }, { x: 91, y: 50, w: 14, h: 10 }],
  ['polygon', { points: WEDGE }, { x: 103, y: 52, w: 20, h: 10 }],
  ['chain', { points: WEDGE, open: true }, { x: 103, y: 52, w: 20, h: 10 }],
])('a %s reads back as it was given, also from a snapshot', (kind, { open, ...fields }, bounds) => {
  const world = new World();
  const given = { name: 'part', group: 'sensor', priority: 2, oneWay: 'left', x: 3, y: 2, ...fields };
  world.addEntity({ x: 100, y: 50 }).addHitbox({ ...given, open });
  for (const each of [world, World.from(world.snapshot())]) {
    const [hitbox] = each.entities[0].hitboxes;
    expect([hitbox.shape, hitbox.bounds]).toEqual([kind, bounds]);
    for (const [name, value] of Object.entries(given)) expect(hitbox[name]).toEqual(value);
  }
});

test('a shape can be changed field by field, or for another kind', () => {
  const world = new World();
  const [hitbox] = world.addEntity({ radius: 2, dx: 10, mass: INF }).hitboxes;
  Object.assign(hitbox, { radius: 3, dy: 4, x: 1 });
  expect([hitbox.outline, hitbox.radius]).toEqual([pairs(1, 0, 11, 4), 3]);
  hitbox.setShape({ points: WEDGE });
  hitbox.points = pairs(0, 0, 40, 0, 0, 40);
  expect([world.queryPoint(15, 15), world.queryPoint(25, 25)]).toEqual([[hitbox], []]);
  hitbox.setShape({ w: 40, h: 40 });
  expect([hitbox.shape, hitbox.points, world.queryPoint(25, 25)]).toEqual(['box', [], [hitbox]]);
});

test('points that an editor repeats are dropped', () => {
  const [hitbox] = new World().addEntity({ points: pairs(0, 0, 9, 0, 9, 0, 0, 9, 0, 0), mass: INF }).hitboxes;
  expect(hitbox.points).toEqual(pairs(0, 0, 9, 0, 0, 9));
});

test('an angle turns hitboxes about the position, before flipX, but not a box or a ball', () => {
  const entity = new World().addEntity({ x: 100, angle: Math.PI / 2 });
  const blade = entity.addHitbox({ group: 'sensor', x: 10, radius: 1, dx: 20, dy: 5 });
  const box = entity.addHitbox({ group: 'sensor', x: 10, w: 4, h: 2 });
  const ball = entity.addHitbox({ x: 8, y: 8, radius: 8 });
  expect([blade.outline, box.bounds.x, ball.outline]).toEqual([pairs(100, 10, 95, 30), 110, pairs(108, 8)]);
  entity.flipX = true;
  expect([blade.outline, box.bounds.x]).toEqual([pairs(100, 10, 105, 30), 86]);
});

test('a spin adds up, and a rewind takes it back', () => {
  const world = new World();
  const blade = world.addEntity({ radius: 1, dx: 50, group: 'sensor', spin: Math.PI / 4 });
  const checkpoint = world.checkpoint();
  world.step(10);
  expect(blade.angle).toBeCloseTo(2.5 * Math.PI, 12);
  expect([world.queryPoint(0, 40).length, world.queryPoint(40, 0).length]).toEqual([1, 0]);
  world.rewind(checkpoint);
  expect([blade.angle, world.queryPoint(0, 40).length, world.queryPoint(40, 0).length]).toEqual([0, 0, 1]);
});

test('shapes that come and go leave no memory behind', () => {
  const world = new World();
  const kept = world.addEntity({ points: WEDGE, mass: INF });
  const churn = () => {
    for (let i = 0; i < 3000; i++) {
      world.addEntity({ points: WEDGE, group: 'sensor' }).remove();
      kept.hitboxes[0].x = i % 7;
    }
    return memoryUsage().used;
  };
  expect(churn()).toBeGreaterThanOrEqual(churn());
  expect(kept.hitboxes[0].points).toEqual(WEDGE);
});

describe('a refusal names its cause and changes nothing', () => {
  function scene() {
    const world = new World();
    world.defineGroup('ghost', { physical: false });
    const wall = world.addEntity({ points: WEDGE, mass: INF });
    const ball = world.addEntity({ x: 100, radius: 5 });
    const blade = ball.addHitbox({ group: 'ghost', radius: 1, dx: 20 });
    const far = world.addEntity({ x: 3_999_990, radius: 1, dy: 50, group: 'ghost' });
    world.step();
    return { world, wall, ball, blade, far };
  }
  const layer = (type) => ({ columns: 1, rows: 1, tileWidth: 16, types: { 1: type } });
  const adding = (options) => (s) => s.world.addEntity({ mass: INF, ...options });

  test.each([
    [/crosses or touches itself/, adding({ points: BOW_TIE })],
    [/crosses or touches itself/, adding({ points: pairs(0, 0, 5, 5, 9, 9) })],
    [/at least 3 different points/, adding({ points: pairs(0, 0, 5, 5, 0, 0) })],
    [/at least 2 different points/, adding({ points: pairs(1, 1, 1, 1), open: true })],
    [/points\[1\] must be a pair/, adding({ points: [[0, 0], { x: 1, y: 1 }, [0, 9]] })],
    [/points\[2\]\[0\] must be a number/, adding({ points: pairs(0, 0, 9, 0, NaN, 9) })],
    [/radius must be/, adding({ radius: 0 })],
    [/radius must be/, adding({ dx: 5 })],
    [/not two of these/, adding({ radius: 2, points: WEDGE })],
    [/within 4,000,000 px/, adding({ x: 3_999_999, radius: 2, angle: 1 })],
    [/spin must be/, adding({ radius: 2, spin: INF })],
    [/needs a mass of Infinity/, adding({ points: WEDGE, mass: 1, bounce: 1 })],
    [/needs a mass of Infinity/, ({ wall }) => Object.assign(wall, { mass: 3 })],
    [/needs a mass of Infinity/, ({ blade }) => Object.assign(blade, { group: 'solid' })],
    [/needs a mass of Infinity/, ({ world }) => world.defineGroup('ghost')],
    [/needs a mass of Infinity/, ({ wall, ball }) => wall.attach(ball)],
    [/one physical hitbox/, ({ ball }) => ball.addHitbox({ w: 2, h: 2 })],
    [/must be one with w and h/, ({ ball }) => ball.addHitbox({ name: 'nothing' })],
    [/within 1,000,000 px/, ({ wall }) => wall.addHitbox({ x: 999_999, points: WEDGE })],
    [/A polygon has no radius/, ({ wall }) => Object.assign(wall.hitboxes[0], { radius: 3 })],
    [/crosses/, ({ wall }) => Object.assign(wall.hitboxes[0], { points: BOW_TIE })],
    [/within 4,000,000 px/, ({ far }) => Object.assign(far, { angle: -Math.PI / 2 })],
    [/crosses/, ({ world }) => world.queryShape({ points: BOW_TIE })],
    [/types\[1\].polygons\[0\].*crosses/, ({ world }) => world.addTileLayer(layer({ polygons: [BOW_TIE] }))],
    [/chains\[0\] must be within the tile/, ({ world }) => world.addTileLayer(layer({ chains: [WEDGE] }))],
    [/at most one of/, ({ world }) => world.addTileLayer(layer({ floor: [0, 4], polygons: [] }))],
  ])('%s', (message, call) => {
    const things = scene();
    const before = [things.world.snapshot(), things.blade.outline, things.far.hitboxes[0].bounds];
    expectRefusal(() => call(things), 'bad-argument', message);
    expect([things.world.snapshot(), things.blade.outline, things.far.hitboxes[0].bounds]).toEqual(before);
    expect(things.world.entities.length).toBe(3);
  });

  test('a shape has at most 4,096 points', () => {
    const { world } = scene();
    expect(world.addEntity({ points: ring(4096), group: 'ghost' }).hitboxes[0].points.length).toBe(4096);
    expectRefusal(() => world.addEntity({ points: ring(4097), group: 'ghost' }), 'limit', /4097 points/);
  });
});

test('a snapshot of format 2 restores', () => {
  const world = World.from(readFileSync(new URL('../../fixtures/world-2.snapshot', import.meta.url)));
  const [hero, blade, wedge, , ball] = world.entities;
  expect(world.entities.map(({ hitboxes }) => hitboxes[0].shape).join()).toBe('box,capsule,polygon,chain,circle');
  expect([hero.slide, hero.snapDown, hero.children, blade.angle, blade.spin]).toEqual([true, 3, [blade], 1, 0.25]);
  expect([wedge.angle, wedge.hitboxes[0].points]).toEqual([0.5, pairs(0, 0, 40, 0, 0, 20)]);
  expect([ball.grip, world.joints[0].a, world.groups[3].overlaps]).toEqual([0.5, ball, ['solid']]);
  expect(world.layers[0].types[2]).toEqual({ polygons: [pairs(0, 0, 16, 0, 8, 16)], chains: [pairs(0, 16, 16, 16)] });
  world.step(4);
  expect([hero.y, blade.angle]).toEqual([16, 2]);
});

test('a ball and a box can take turns on one entity', () => {
  const hero = new World().addEntity({ w: 8, h: 16 });
  const rolled = hero.addHitbox({ radius: 4, enabled: false });
  expectRefusal(() => Object.assign(rolled, { enabled: true }), 'bad-argument', /one physical hitbox/);
  hero.hitboxes[0].enabled = false;
  rolled.enabled = true;
  expect(hero.hitboxes.map(({ enabled }) => enabled)).toEqual([false, true]);
});

test('the polygons and chains of tiles read back, after another layer has gone and from a snapshot', () => {
  const world = new World();
  const types = {
    1: { polygons: [pairs(0, 0, 16, 0, 0, 8), pairs(0, 16, 16, 16, 16, 8)] },
    2: { boxes: [{ x: 0, y: 0, w: 4, h: 4 }], chains: [pairs(0, 16, 8, 4, 16, 16)], oneWay: true },
  };
  const grid = { columns: 2, rows: 1, tileWidth: 16, tiles: [1, 2] };
  const first = world.addTileLayer({ ...grid, y: 99, types: { 1: types[2] } });
  world.addTileLayer({ ...grid, types });
  first.remove();
  for (const each of [world, World.from(world.snapshot())]) {
    expect(each.layers[0].types).toEqual(types);
    expect([each.castRay(24, -10, 0, 40).y, each.castRay(8, 8, 0, 40).y]).toEqual([4, 12]);
  }
});
