import { init, World } from 'carom';
import { expect, test } from 'vitest';
import { collect, listen } from '../boxes/support/stage.js';
import { distance, expectNear, falling, speedOf, tiles, wall } from './support/scenes.js';

await init();

test('a landing gives one hit and a touch, to the ball and not to the wall, and leaving gives a loss to both', () => {
  const world = falling();
  const floor = wall(world, { x: -50, w: 100, h: 10 });
  const ball = world.addEntity({ y: -20, radius: 5 });
  const [ballHeard, floorHeard, hits] = [listen(ball), listen(floor), collect(ball, 'hit')];
  world.step(100);
  expect([ballHeard(), floorHeard()]).toEqual([['hit', 'touchDown'], ['touchUp']]);
  expect(hits[0]).toMatchObject({ side: 'down', other: floor, speed: 2.75, normalX: 0, normalY: -1 });
  expect(floor.contacts()).toMatchObject([{ side: 'up', other: ball, normalY: 1 }]);
  ball.vy = -3;
  world.step();
  expect([ballHeard(), floorHeard()]).toEqual([['lossDown'], ['lossUp']]);
});

test.each([0.5, 30])('at %d px a step, the ball that strikes gets the hit, and both touch', (vx) => {
  const world = new World();
  const [cue, struck] = [world.addEntity({ x: -11.2, radius: 5, vx }), world.addEntity({ radius: 5 })];
  const [cueHeard, struckHeard, hits] = [listen(cue), listen(struck), collect(cue, 'hit')];
  world.step(5);
  expect([cueHeard(), struckHeard()]).toEqual([['hit', 'touchRight'], ['touchLeft']]);
  expect(hits[0]).toMatchObject({ side: 'right', other: struck, speed: vx, normalX: -1 });
});

test('a hit on a tile names the cell, once at a seam', () => {
  const world = new World();
  tiles(world, ['####']);
  const ball = world.addEntity({ x: 32, y: -20, radius: 4, vy: 7, bounce: 1 });
  const hits = collect(ball, 'hit');
  world.step(5);
  expect(hits).toMatchObject([{ side: 'down', other: null, cell: { row: 0 } }]);
  expect([ball.vx, ball.vy]).toEqual([0, -7]);
});

test('touching goes by the nearer axis of the normal, and is true right after a teleport', () => {
  const world = new World();
  const post = wall(world, { radius: 15 });
  const ball = world.addEntity({ x: 100, radius: 10 });
  for (const [x, y, side] of [
    [20, 15, 'left'],
    [15, 20, 'up'],
    [-20, -15, 'right'],
    [15, -20, 'down'],
  ]) {
    ball.teleport(x, y);
    expect(['up', 'right', 'down', 'left'].filter((each) => ball.touching[each])).toEqual([side]);
    expect(ball.contacts()).toMatchObject([{ side, other: post, normalX: expect.closeTo(x / 25) }]);
  }
});

test('a sensor is reported on both legs of a bounce, and not on the chord between them', () => {
  const world = new World();
  wall(world, { x: -500, y: 105, w: 1000, h: 10 });
  const sensors = [
    [50, 50],
    [100, 0],
    [150, 50],
  ].map(([x, y]) => world.addEntity({ x, y, w: 2, h: 2, group: 'sensor' }));
  const met = collect(world.addEntity({ radius: 5, vx: 200, vy: 200, bounce: 1 }), 'overlap');
  world.step();
  expect(met.map(({ other }) => sensors.indexOf(other))).toEqual([0, 2]);
});

test('friction slows a ball on the ground as it does a box', () => {
  const world = falling();
  tiles(world, ['#'.repeat(30)]);
  const ball = world.addEntity({ x: 10, y: -5, radius: 5, vx: 3, friction: 0.1 });
  const box = world.addEntity({ x: 210, y: -5, w: 5, h: 5, vx: 3, friction: 0.1 });
  world.step(60);
  expectNear([ball.x, ball.vx], [box.x - 200, 0]);
});

test('moveBy slides a ball along what it meets, pushes nothing and says what stopped it', () => {
  const world = new World();
  tiles(world, ['#'.repeat(30)]);
  const other = world.addEntity({ x: 300, y: -5, radius: 5 });
  const ball = world.addEntity({ x: 10, y: -50, radius: 5 });
  expect(ball.moveBy(400, 400)).toMatchObject([
    { side: 'down', other: null },
    { side: 'right', other },
  ]);
  expectNear([ball.x, ball.y, other.x, speedOf(ball)], [290, -5, 300, 0]);
  expect(ball.moveBy(0, -30)).toEqual([]);
});

test('a ball that is put into things is crushed, and freed with its velocity unchanged', () => {
  const world = new World();
  tiles(world, ['########', '########']);
  wall(world, {
    x: 300,
    points: [
      [0, 0],
      [60, 0],
      [30, 50],
    ],
  });
  const places = [
    [40, -2],
    [90, 10],
    [330, 10],
    [200, -100],
    [206, -100],
  ];
  const balls = places.map(([x, y], i) => world.addEntity({ x, y, radius: 5, mass: i === 4 ? 3 : 1 }));
  const crushed = collect(world, 'crushed');
  world.step();
  expectNear(
    balls.flatMap(({ x, y }) => [x, y]),
    [40, -5, 90, -5, 330, -5, 197, -100, 207, -100],
  );
  expect(crushed.map(({ entity, cause }) => [entity, cause])).toEqual(balls.map((ball) => [ball, 'teleported']));
  expectNear(balls.map(speedOf), [0, 0, 0, 0, 0], 0.002);
});

test('a wall or a box that is put on a sleeping ball moves it out', () => {
  for (const mass of [1, Number.POSITIVE_INFINITY]) {
    const world = new World();
    const ball = world.addEntity({ radius: 5 });
    world.step(50);
    world.addEntity({ x: -1, y: -20, w: 20, h: 40, mass });
    world.step();
    expectNear([distance(ball, { x: -6, y: 0 })], [0]);
  }
});

test('a ball deep in rock is stuck, and crushed in each step until it is dug out', () => {
  const world = falling();
  const layer = tiles(world, Array(15).fill('#'.repeat(15)));
  const ball = world.addEntity({ x: 120, y: 120, radius: 5 });
  const heard = listen(ball, 'crushed');
  world.step(3);
  expect([heard().length, ball.x, ball.y]).toEqual([3, 120, 120]);
  layer.set(7, 7, 0);
  world.step(20);
  expect([heard().length, ball.x, ball.y]).toEqual([0, 120, 123]);
});
