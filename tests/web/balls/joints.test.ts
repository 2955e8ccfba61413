import { init, World } from 'carom';
import { expect, test } from 'vitest';
import { expectRefusal } from '../boxes/support/stage.js';
import { distance, drive, expectNear, falling, sleeps, tiles, wall } from './support/scenes.js';

await init();

const ORIGIN = { x: 0, y: 0 };
const KINDS = { ball: { radius: 4 }, box: { w: 8, h: 8 }, sensor: { w: 8, h: 8, group: 'sensor', gravityScale: 1 } };

function rope(world, links, options = {}) {
  const ends = [ORIGIN];
  for (let i = 1; i <= links; i++) {
    ends.push(world.addEntity({ x: 8 * i, radius: 2, damping: 0.98, ...(i === links && options) }));
    world.addJoint({ a: ends[i], b: ends[i - 1], length: 8 });
  }
  return ends.at(-1);
}

test.each(Object.keys(KINDS))('a %s on a rod keeps its distance and swings as high as it began', (kind) => {
  const world = falling();
  const bob = world.addEntity({ x: -80, y: 60, ...KINDS[kind] });
  const joint = world.addJoint({ a: bob, b: ORIGIN });
  let farthest = 0;
  drive(world, bob, {}, 90, () => {
    expectNear([distance(bob, ORIGIN)], [100], 0.05);
    farthest = Math.max(farthest, bob.x);
  });
  expectNear([joint.length, farthest], [100, 80], 1.5);
});

test.each([
  [20, 1],
  [100, 1],
  [20, 50],
])('a rope of %d links with a mass of %d at its end hangs at its length, and sleeps', (links, mass) => {
  const world = falling();
  const end = rope(world, links, { mass });
  world.step(2500);
  expectNear([end.x / links, end.y / links], [0, 8], 0.08);
  expect(sleeps(world)).toBe(true);
});

test('a slack rope changes nothing, a taut one stops, and assigning its length reels it in', () => {
  const world = falling();
  const [tied, free] = [0, 500].map((x) => world.addEntity({ x, y: 10, w: 4, h: 4 }));
  const joint = world.addJoint({ a: tied, b: ORIGIN, length: [0, 100] });
  world.step(20);
  expect([tied.y, tied.vy]).toEqual([free.y, free.vy]);
  world.step(100);
  expectNear([tied.y, tied.vy], [100, 0]);
  joint.length = [0, 60];
  world.step();
  expectNear([tied.y, tied.vy], [60, 0]);
  joint.remove();
  world.step(4);
  expectNear([tied.vy], [1]);
});

test('stiffness is the share of the error that a step mends, by mass', () => {
  const world = new World();
  const [a, b] = [world.addEntity({ radius: 2 }), world.addEntity({ x: 140, w: 2, h: 2, mass: 3 })];
  const joint = world.addJoint({ a, b, length: 100, stiffness: 0.1 });
  world.step();
  expectNear([a.x, b.x], [3, 139]);
  joint.stiffness = 1;
  world.step();
  expectNear([b.x - a.x, a.vx, b.vx], [100, 0, 0]);
});

test('a spring sags under a weight, and then sleeps', () => {
  const world = falling();
  const bob = world.addEntity({ y: 50, radius: 2 });
  world.addJoint({ a: bob, b: ORIGIN, length: 50, stiffness: 0.2 });
  world.step(200);
  expectNear([bob.y], [51], 0.05);
  expect(sleeps(world)).toBe(true);
});

test('a wall drags what is tied to it, and its offset turns with it', () => {
  const world = new World();
  const crank = wall(world, {});
  const ball = world.addEntity({ x: 30, radius: 2 });
  world.addJoint({ a: crank, b: ball, offsetA: { x: 30 }, length: 0 });
  world.step(100);
  drive(world, crank, { vx: 2 }, 10);
  expectNear([ball.x, ball.y], [50, 0]);
  drive(world, crank, { vx: 0, spin: Math.PI / 40 }, 20);
  expectNear([ball.x, ball.y], [20, 30], 0.05);
});

test.each(['ball', 'box'])('a joint does not pull a %s through a wall', (kind) => {
  const world = new World();
  tiles(world, ['#', '#', '#']);
  const body = world.addEntity({ x: -50, y: 20, ...KINDS[kind] });
  world.addJoint({ a: body, b: { x: 100, y: 20 }, length: 10 });
  world.step(200);
  expectNear([body.x, body.vx], [kind === 'ball' ? -4 : -8, 0]);
});

test('a joint goes with either end, and comes back with a rewind or a snapshot', () => {
  const world = falling();
  const [a, b] = [0, 30].map((x) => world.addEntity({ x, radius: 4 }));
  const joints = [
    world.addJoint({ a, b, offsetB: { y: 2 }, length: [5, 40], stiffness: 0.5 }),
    world.addJoint({ a, b: { x: 5, y: -9 } }),
  ];
  world.step(10);
  const [mark, bytes] = [world.checkpoint(), world.snapshot()];
  world.step(10);
  const sum = world.checksum();
  b.remove();
  expect([joints[0].removed, world.joints]).toEqual([true, [joints[1]]]);
  expectRefusal(() => joints[0].length, 'removed');
  world.rewind(mark);
  expect(world.joints).toEqual(joints);
  const copy = World.from(bytes);
  expect(copy.get(joints[0].id)).toMatchObject({
    kind: 'joint',
    a: copy.get(a.id),
    b: copy.get(b.id),
    offsetB: { x: 0, y: 2 },
    length: [5, 40],
    stiffness: 0.5,
  });
  expect(copy.joints[1].b).toEqual({ x: 5, y: -9 });
  for (const each of [world, copy]) each.step(10);
  expect([world.checksum(), copy.checksum()]).toEqual([sum, sum]);
});

test('a joint that makes no sense is refused with the cause, and changes nothing', () => {
  const world = new World();
  const [a, b, gone] = [0, 20, 40].map((x) => world.addEntity({ x, radius: 4 }));
  const joint = world.addJoint({ a, b });
  gone.remove();
  const sum = world.checksum();
  expectRefusal(() => world.addJoint({ a, b: gone }), 'removed');
  for (const [options, cause] of [
    [{ b: a }, /two different ends/],
    [{ a: new World().addEntity() }, /a must be an entity of this world/],
    [{ b: a.hitboxes[0] }, /b must be an entity/],
    [{ b: undefined }, /b must be an object/],
    [{ b: { x: 1 } }, /b\.y/],
    [{ b: { x: 4e6, y: 0 }, offsetB: { x: 5 }, length: 1 }, /offsetB/],
    [{ length: -1 }, /length/],
    [{ length: [9, 3] }, /length's max/],
    [{ length: [1, 2, 3] }, /\[min, max\]/],
    [{ stiffness: 1.5 }, /stiffness/],
    [{ offsetA: { x: Number.NaN } }, /offsetA\.x/],
  ]) {
    expectRefusal(() => world.addJoint({ a, b, ...options }), 'bad-argument', cause);
  }
  expectRefusal(() => Object.assign(joint, { length: Number.NaN }), 'bad-argument', /length/);
  expect(world.checksum()).toBe(sum);
});
