import { BoxWorld, init } from 'carom';
import { describe, expect, test } from 'vitest';
import { GRAIN, INF, listen, MIRRORS, Stage } from './support/stage.js';

await init();

test('inputs are rounded to the nearest 1/256 px, the same way on both sides of zero', () => {
  const world = new BoxWorld();
  const entity = world.addEntity({ x: 0.6 * GRAIN, y: -0.6 * GRAIN, w: 1.4 * GRAIN, h: 1 });
  expect([entity.x, entity.y, entity.hitboxes[0].w]).toEqual([GRAIN, -GRAIN, GRAIN]);
  entity.teleport(1.5 * GRAIN, -1.5 * GRAIN);
  Object.assign(entity, { vx: 2.5 / 65_536, vy: -2.5 / 65_536 });
  expect([entity.x + entity.y, entity.vx + entity.vy]).toEqual([0, 0]);
});

test('gravity leaves infinite masses and entities with no physical hitbox alone', () => {
  const world = new BoxWorld({ gravity: { y: 1 } });
  const kinds = [{}, { mass: INF }, { group: 'sensor' }, { group: 'sensor', gravityScale: 2 }, { gravityScale: -1 }];
  const entities = kinds.map((kind, i) => world.addEntity({ x: 20 * i, w: 8, h: 8, ...kind }));
  const late = world.addEntity({ x: 200 });
  expect(late.gravityScale).toBe(0);
  late.addHitbox('body', 'solid', 0, 0, 0, 8, 8);
  world.step();
  expect([...entities, late].map(({ y, gravityScale }) => [y, gravityScale])).toEqual([
    [1, 1],
    [0, 0],
    [0, 0],
    [2, 2],
    [-1, -1],
    [1, 1],
  ]);
});

test('damping applies after gravity, and the speed limits after both', () => {
  const world = new BoxWorld({ gravity: { x: 2, y: 2 } });
  const entity = world.addEntity({ w: 8, h: 8, vx: 6, vy: 20, damping: 0.5, maxVy: 7 });
  world.step();
  expect([entity.x, entity.y, entity.vx, entity.vy]).toEqual([4, 7, 4, 7]);
});

test('an entity stands on what its own gravity presses it against', () => {
  const stage = new Stage(MIRRORS[0], 0.5);
  stage.tiles(['####', '', '####']);
  const [upright, inverted] = [1, -1].map((gravityScale, i) =>
    stage.add({ x: 20 * i, y: 16, w: 8, h: 16, gravityScale }),
  );
  stage.step();
  expect([upright.ground?.side, inverted.ground?.side]).toEqual(['down', 'up']);
});

describe.each(MIRRORS)('mirrored $mirrored', (view) => {
  test('a speed below one grain a step adds up', () => {
    const stage = new Stage(view);
    const snail = stage.add({ w: 8, h: 8, vx: GRAIN / 16 });
    stage.step(15);
    expect(stage.at(snail)[0]).toBe(0);
    stage.step(145);
    expect(stage.at(snail)[0]).toBe(10 * GRAIN);
  });

  test('damping comes to a full stop', () => {
    const stage = new Stage(view);
    const puck = stage.add({ w: 8, h: 8, vx: 3, damping: 0.9 });
    stage.step(200);
    expect(puck.vx).toBe(0);
  });

  test('speed is clamped to 4,096, and the edge of the world is a wall', () => {
    const stage = new Stage(view);
    const rocket = stage.add({ x: 3_990_000, w: 8, h: 8, vx: 1e9 });
    stage.step();
    expect(stage.at(rocket)[0]).toBe(3_994_096);
    stage.step(5);
    expect(Math.abs(rocket.x)).toBeLessThanOrEqual(4_000_000);
    expect(Math.abs(rocket.x)).toBeGreaterThanOrEqual(3_999_992);
    expect(rocket.vx).toBe(0);
  });

  test('friction slows only on the ground, never reverses, and is replaced by a tile of its own', () => {
    const stage = new Stage(view, 0.5);
    stage.tiles(['#####iiiii'], { y: 8, legend: { i: { friction: 0 } } });
    const [stone, ice, air] = [
      [0, 0],
      [90, 0],
      [0, -500],
    ].map(([x, y]) => stage.add({ x, y, w: 8, h: 8, vx: 2, friction: 0.75 }));
    stage.step(4);
    expect([stone, ice, air].map((box) => stage.velocity(box)[0])).toEqual([0, 2, 2]);
    expect(stage.at(stone)[0]).toBe(1.75);
  });

  test('a diagonal path stays within 4 px of its line', () => {
    for (const speed of [50, 300, 4000]) {
      const stage = new Stage(view);
      const dart = stage.add({ w: 1, h: 1, vx: speed, vy: speed });
      stage.add({ x: speed / 2 + 6, y: 0, w: 100, h: speed / 2 - 1, mass: INF });
      stage.add({ x: 0, y: speed / 2 + 6, w: speed / 2 - 1, h: 100, mass: INF });
      stage.step();
      expect(stage.at(dart)).toEqual([speed, speed]);
    }
  });

  test('a box crosses seams and fits a gap of its own size', () => {
    const stage = new Stage(view, 0.5);
    stage.tiles(['..######..', '', '#####']);
    for (let x = 80; x < 160; x += 5) stage.add({ x, y: 32, w: 5, h: 5, mass: INF });
    const box = stage.add({ y: 16, w: 16, h: 16, vx: 1.25 });
    stage.step();
    const heard = stage.listen(box, 'touchRight', 'lossDown', 'crushed');
    stage.step(109);
    expect([stage.at(box), heard()]).toEqual([[137.5, 16], []]);
  });

  test('a box pressed against a wall slides down its seams', () => {
    const stage = new Stage(view);
    stage.tiles(Array(10).fill('.#'));
    const box = stage.add({ x: 6, w: 10, h: 10 });
    for (let tick = 0; tick < 60; tick++) {
      stage.drive(box, 3, 2);
      stage.step();
    }
    expect(stage.at(box)).toEqual([6, 120]);
  });

  test('two hitboxes interact only if each group lists the other', () => {
    const stage = new Stage(view);
    stage.world.defineGroup('ghost', { with: ['tiles', 'ward'] });
    stage.world.defineGroup('ward', { with: ['solid'] });
    const ghost = stage.add({ w: 10, h: 10, vx: 60, group: 'ghost' });
    const others = [stage.add({ x: 12, w: 10, h: 10 }), stage.add({ x: 24, w: 10, h: 10, group: 'ward' })];
    stage.tiles(['...#']);
    const heard = listen(ghost, 'overlap');
    stage.step();
    expect([[ghost, ...others].map((box) => stage.at(box)[0]), heard()]).toEqual([[38, 12, 24], []]);
  });

  test('a disabled hitbox and an ignored entity are passed through', () => {
    const stage = new Stage(view);
    const bullet = stage.add({ w: 4, h: 4, vx: 100 });
    const [off, owner] = [10, 30, 50].map((x) => stage.add({ x, w: 10, h: 10, mass: INF }));
    off.hitboxes[0].enabled = false;
    owner.ignore(bullet);
    stage.step();
    expect(stage.at(bullet)[0]).toBe(46);
    bullet.ignore(owner, false);
    stage.drive(bullet, -100);
    stage.step();
    expect(stage.at(bullet)[0]).toBe(40);
  });
});

test('an entity that slides along the edge of the world goes on touching it', () => {
  const world = new BoxWorld();
  const left = world.addEntity({ x: -4_000_000, w: 10, h: 10, vy: 1 });
  const right = world.addEntity({ x: 3_999_990, w: 10, h: 10, vy: 1 });
  const top = world.addEntity({ y: -4_000_000, w: 10, h: 10, vx: 1 });
  for (let step = 0; step < 3; step++) {
    world.step();
    expect([left.touching.left, right.touching.right, top.touching.up]).toEqual([true, true, true]);
  }
});

test('the edge of the world stops an entity whose hitbox trails behind it', () => {
  for (const group of ['solid', 'walker']) {
    const world = new BoxWorld();
    world.defineGroup('walker', { with: ['tiles'] });
    world.addTileLayer({ columns: 8, rows: 8, tileWidth: 16, x: -4_000_000, y: -64 });
    const entity = world.addEntity({ x: -3_999_995, vx: -1 });
    entity.addHitbox('body', group, 0, 50, 0, 10, 10);
    world.step(10);
    expect(BoxWorld.from(world.snapshot()).entities[0].x).toBe(-4_000_000);
  }
});
