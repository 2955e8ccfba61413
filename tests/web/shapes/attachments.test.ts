import { init, World } from 'carom';
import { expect, test } from 'vitest';
import { collect, expectRefusal, INF } from '../boxes/support/stage.js';
import { pairs } from './support/geometry.js';

await init();

const BOX = { w: 12, h: 12 };
const place = ({ x, y }) => [x, y];

test('a carried crate stops its carrier, and is what a thing that hits it names', () => {
  const world = new World();
  world.addEntity({ x: 64, y: -20, w: 40, h: 16, mass: INF });
  const [crate, carrier] = [world.addEntity(BOX), world.addEntity(BOX)];
  crate.attach(carrier, { y: -12 });
  const crushes = collect(world, 'crushed');
  carrier.vx = 2;
  world.step(5);
  expect([crate.x, crate.vx, world.positions[2]]).toEqual([10, 2, 10]);
  world.step(50);
  expect([place(carrier), place(crate), carrier.touching.right]).toEqual([[52, 0], [52, -12], true]);
  const hits = collect(world.addEntity({ y: -10, w: 2, h: 2, vx: 9 }), 'hit');
  world.step(9);
  expect([hits.map(({ other }) => other), crushes]).toEqual([[crate], []]);
});

test('each keeps its own hitboxes, which get their own overlaps, and none with the family', () => {
  const world = new World();
  const [hero, sword] = [world.addEntity(BOX), world.addEntity({ w: 20, h: 2, group: 'sensor' })];
  sword.attach(hero, { x: 6 });
  const tip = sword.addHitbox({ name: 'tip', group: 'sensor', x: 20, w: 2, h: 2 });
  tip.w = 4;
  const foe = world.addEntity({ x: 29, ...BOX });
  const [heard, heroHeard] = [collect(sword, 'overlap'), collect(hero, 'overlap')];
  world.step();
  expect([hero.hitboxes.length, sword.hitboxes.length, tip.x, tip.bounds.x]).toEqual([1, 2, 20, 26]);
  expect([heard.map(({ hitbox, other }) => [hitbox, other]), heroHeard]).toEqual([[[tip, foe]], []]);
  const found = (ignore) => world.queryPoint(8, 1, { ignore }).map(({ entity }) => entity);
  expect([found(sword), found(hero)]).toEqual([[hero], []]);
});

test('offsets turn and mirror with each parent, and a child that is let go stays as it lay', () => {
  const world = new World();
  const [body, arm] = [world.addEntity({ x: 100, vx: 3 }), world.addEntity({ angle: Math.PI / 2 })];
  const hand = world.addEntity({ radius: 1, dx: 5, group: 'sensor' });
  hand.attach(arm, { x: 20 });
  arm.attach(body, { x: 10 });
  expect([hand.parent, body.children, hand.hitboxes[0].outline]).toEqual([arm, [arm], pairs(110, 20, 110, 25)]);
  Object.assign(body, { flipX: true, angle: -Math.PI / 2, y: 50 });
  const lying = pairs(80, 40, 75, 40);
  expect([place(hand), hand.hitboxes[0].outline]).toEqual([[80, 40], lying]);
  arm.remove();
  expect([hand.parent, body.children, hand.hitboxes[0].outline, hand.vx]).toEqual([null, [], lying, 3]);
});

test('a family survives a snapshot and a rewind', () => {
  const world = new World({ gravity: { y: 1 } });
  const [crate, carrier] = [world.addEntity(BOX), world.addEntity({ ...BOX, spin: 0.1 })];
  crate.attach(carrier, { x: 30 });
  const [checkpoint, copy] = [world.checkpoint(), World.from(world.snapshot())];
  crate.detach();
  world.step();
  world.rewind(checkpoint);
  for (const each of [world, copy]) each.step(9);
  expect([copy.checksum(), copy.entities[0].parent.id, crate.parent]).toEqual([world.checksum(), carrier.id, carrier]);
  expect(copy.entities.map(({ hitboxes }) => hitboxes[0].bounds)).toEqual(
    [crate, carrier].map((each) => ({ x: each.x, y: each.y, ...BOX })),
  );
});

test('a ring, too long a line and moving a child are refused', () => {
  const world = new World();
  const line = Array.from({ length: 18 }, () => world.addEntity({ ...BOX, group: 'sensor' }));
  for (let i = 1; i < 18; i++) if (i !== 9) line[i].attach(line[i - 1], { x: 1 });
  const before = world.snapshot();
  expectRefusal(() => line[0].attach(line[5]), 'bad-argument', /to itself/);
  expectRefusal(() => line[9].attach(line[8]), 'bad-argument', /16 deep/);
  expectRefusal(() => line[3].teleport(0, 0), 'bad-argument', /is attached/);
  expectRefusal(() => line[3].attach(new World().addEntity()), 'bad-argument', /of this world/);
  expect(world.snapshot()).toEqual(before);
  line[9].attach(line[7]);
  expect(line[17].x).toBe(15);
});
