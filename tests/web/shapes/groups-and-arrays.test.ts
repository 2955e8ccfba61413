import { init, World } from 'carom';
import { expect, test } from 'vitest';
import { collect, expectRefusal, INF } from '../boxes/support/stage.js';

await init();

const BOX = { w: 8, h: 8 };

test.each([{ with: ['tiles', 'player'] }, { with: ['tiles'] }, {}])(
  'a physical group only reports what it overlaps: %j',
  (options) => {
    const first = new World({ gravity: { y: 0.25 } });
    first.defineGroup('star', { ...options, overlaps: ['player'] });
    first.defineGroup('player');
    first.addEntity({ y: 8, w: 200, h: 8, mass: INF, group: 'tiles' });
    first.addEntity({ x: 50, y: -20, ...BOX, group: 'star' });
    first.addEntity({ ...BOX, vx: 2, group: 'player' });
    for (const world of [World.from(first.snapshot()), first]) {
      const [, star, player] = world.entities;
      const met = collect(player, 'overlap');
      world.step(50);
      expect([player.x, star.x, star.y, met.length, world.groups[3].overlaps]).toEqual([100, 50, 0, 1, ['player']]);
    }
  },
);

test('a listener with groups hears the entities that have a hitbox in one, as they come and change', () => {
  const world = new World();
  world.defineGroup('shot', { physical: false });
  const [zone, shot] = [world.addEntity({ ...BOX, group: 'sensor' }), world.addEntity({ ...BOX, group: 'shot' })];
  const heard = [];
  const stop = world.on('collision', ({ entity }) => heard.push(entity), { groups: ['shot'] });
  const hear = () => {
    world.step();
    return [...new Set(heard.splice(0))];
  };
  expect(hear()).toEqual([shot]);
  const all = collect(world, 'collision');
  const late = world.addEntity({ ...BOX, group: 'shot' });
  expect([hear(), all.length]).toEqual([[shot, late], 6]);
  zone.hitboxes[0].group = 'shot';
  expect(hear()).toEqual([zone, shot, late]);
  stop();
  expect(hear()).toEqual([]);
  expectRefusal(() => world.on('hit', () => {}, { groups: ['none'] }), 'bad-argument', /each of groups/);
});

test('a listener with groups follows a rewind that brings a group back', () => {
  const world = new World();
  const [zone] = [world.addEntity({ ...BOX, group: 'sensor' }), world.addEntity(BOX)];
  const checkpoint = world.checkpoint();
  zone.hitboxes[0].group = 'tiles';
  const heard = [];
  world.on('overlap', ({ entity }) => heard.push(entity), { groups: ['sensor'] });
  world.step();
  world.rewind(checkpoint);
  world.step();
  expect(heard).toEqual([zone]);
});

test('a silent step tells nobody, and leaves what a heard one does', () => {
  const world = new World();
  const bullet = world.addEntity({ ...BOX, vx: 4 });
  world.addEntity({ x: 20, ...BOX, mass: INF });
  const [hits, checkpoint] = [collect(bullet, 'hit'), world.checkpoint()];
  world.step(10, { silent: true });
  const ahead = world.checksum();
  expect([bullet.x, hits.length]).toEqual([12, 0]);
  world.rewind(checkpoint);
  world.step(10);
  expect([world.checksum(), hits.length]).toEqual([ahead, 1]);
});

test('velocities go in and out as arrays, rounded and clamped as single ones are', () => {
  const world = new World();
  const [gone, first, second] = [world.addEntity(), world.addEntity({ vy: 2 }), world.addEntity()];
  gone.remove();
  expect([first.index, second.index, [...world.velocities]]).toEqual([0, 1, [0, 2, 0, 0]]);
  const wanted = [0.1, -1.5 / 65_536, 1e9, -7];
  Object.assign(first, { vx: wanted[0], vy: wanted[1] });
  Object.assign(second, { vx: wanted[2], vy: wanted[3] });
  const singly = [...world.velocities];
  for (const given of [wanted, Float64Array.from(wanted)]) {
    world.setVelocities(new Float32Array(4));
    world.setVelocities(given);
    expect([first.vx, first.vy, second.vx, second.vy]).toEqual(singly);
  }
  const { velocities } = world;
  velocities[3] = 5;
  world.setVelocities(velocities);
  expectRefusal(() => world.setVelocities([1, 1, NaN, 1]), 'bad-argument', /velocities\[2\] must be a finite number/);
  expectRefusal(() => world.setVelocities([1, '1', 1, 1]), 'bad-argument', /velocities\[1\]/);
  expectRefusal(() => world.setVelocities([1, 1]), 'bad-argument', /twice the entities, which is 4/);
  world.step();
  expect([second.y, first.vx]).toEqual([5, singly[0]]);
});
