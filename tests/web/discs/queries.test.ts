import { DiscWorld, init } from 'carom';
import { beforeAll, expect, test } from 'vitest';
import { seeded } from '../../scenes/random.js';

beforeAll(() => init());

function scene() {
  const world = new DiscWorld();
  const red = world.addDisc({ x: 0, cGroup: ['red'] });
  const blue = world.addDisc({ x: 50, cGroup: ['blue'], cMask: ['ball'] });
  const [v0, v1] = [-30, 30].map((y) => world.addVertex({ x: 100, y }));
  const wall = world.addSegment({ v0, v1 });
  const arc = world.addSegment({ v0, v1, curve: 180 });
  const plane = world.addPlane({ normal: [-1, 0], dist: -200 });
  return { world, red, blue, wall, arc, plane };
}

test('points, circles and boxes find the discs that they reach', () => {
  const { world, red, blue } = scene();
  expect([world.queryPoint(6, 8), world.queryPoint(8, 8)]).toEqual([[red], []]);
  expect([world.queryCircle(25, 0, 15), world.queryCircle(25, 0, 14)]).toEqual([[red, blue], []]);
  expect(world.queryBox({ x: 8, y: 8, w: 60, h: 5 })).toEqual([blue]);
});

test('flags work both ways, and `ignore` leaves one out', () => {
  const { world, red, blue } = scene();
  const find = (options) => world.queryCircle(25, 0, 99, options).map(({ id }) => id);
  expect([{ cMask: ['blue'] }, { cGroup: ['red'] }, { ignore: red }].map(find)).toEqual([
    [blue.id],
    [red.id],
    [blue.id],
  ]);
});

test('a ray meets each kind of thing in turn', () => {
  const { world, red, blue, wall, arc, plane } = scene();
  for (const [thing, x] of [
    [red, -10],
    [blue, 40],
    [wall, 100],
    [arc, 130],
    [plane, 200],
  ] as const) {
    const hit = world.castRay(-56, 0, 512, 0);
    expect(hit.other).toBe(thing);
    for (const [name, value] of Object.entries({ x, y: 0, fraction: (x + 56) / 512, normalX: -1, normalY: 0 })) {
      expect(hit[name]).toBeCloseTo(value, 9);
    }
    thing.remove();
  }
  expect(world.castRay(-56, 0, 512, 0)).toBeNull();
});

test('a ray that starts in a disc hits it at once, and one that falls short hits nothing', () => {
  const { world, red, blue } = scene();
  expect(world.castRay(1, 0, 100, 0).fraction).toBe(0);
  expect(world.castRay(1, 0, 100, 0, { ignore: red }).other).toBe(blue);
  expect([world.castRay(20, 0, 19, 0), world.castRay(20, 0, 0, 0)]).toEqual([null, null]);
});

test('asking from a handler changes nothing', () => {
  const [quiet, asking] = [scene(), scene()];
  const hits = [];
  asking.world.on('contact', () => hits.push(asking.world.castRay(0, 20, 500, 0).other));
  for (const { world, red } of [quiet, asking]) {
    red.vx = 5;
    world.step(60);
  }
  expect(hits[0]).toBe(asking.wall);
  expect(asking.world.checksum()).toBe(quiet.world.checksum());
});

test('a bad question is refused by name', () => {
  const { world } = scene();
  expect(() => world.castRay(0, 0, Number.NaN, 0)).toThrow('dx must be a finite number');
  expect(() => world.queryCircle(0, 0, -1)).toThrow('radius must be 0 or more');
  expect(() => world.queryPoint(0, 0, { ignore: scene().red })).toThrow('of this world');
});

test('passing far discs by loses none that a query reaches', () => {
  const random = seeded(1);
  const world = new DiscWorld();
  for (let i = 0; i < 200; i++) world.addDisc({ x: 400 * random(), y: 400 * random(), radius: 30 * random() ** 3 });
  for (let i = 0; i < 200; i++) {
    const box = { x: 400 * random(), y: 400 * random(), w: (i % 3) * 40 * random(), h: (i % 2) * 90 * random() };
    const gap = (at: number, low: number, size: number) => Math.max(low - at, at - low - size, 0);
    const reached = world.discs.filter(
      ({ x, y, radius }) => Math.hypot(gap(x, box.x, box.w), gap(y, box.y, box.h)) <= radius,
    );
    expect(world.queryBox(box).map(({ id }) => id)).toEqual(reached.map(({ id }) => id));
    // A flat box is a ray.
    if (box.h === 0) expect(world.castRay(box.x, box.y, box.w, 0) !== null).toBe(reached.length > 0);
  }
});
