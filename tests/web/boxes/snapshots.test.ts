import { readFileSync } from 'node:fs';
import { BoxWorld, CaromError, init, memoryUsage } from 'carom';
import { expect, test } from 'vitest';
import { openSnapshot, sealSnapshot } from '../../../web/src/runtime/envelope.js';
import { playground } from './support/playground.js';
import { seeded, seeds } from './support/random.js';
import { inspect, meddle, transcribe } from './support/random-play.js';
import { collect, expectRefusal } from './support/stage.js';

await init();

const fixture = new Uint8Array(readFileSync(new URL('../../fixtures/box-world-1.snapshot', import.meta.url)));
const open = (snapshot: Uint8Array) => openSnapshot('World', 2, snapshot);

test('a snapshot of format 1 restores', () => {
  const world = BoxWorld.from(fixture);
  const [hero, lift] = world.entities;
  expect([world.tick, world.gravity.y, world.groups.at(-1)]).toEqual([
    30,
    0.5,
    { name: 'pickup', physical: false, with: ['solid'] },
  ]);
  expect([hero.x, hero.y, hero.vx, hero.stepHeight, hero.touching.down]).toEqual([34, 2, 1, 4, true]);
  expect(hero.hitboxes.map(({ name, group }) => `${name} ${group}`)).toEqual(['body solid', 'sword sensor']);
  expect([lift.y, lift.mass, lift.hitboxes[0].oneWay]).toEqual([-15, Number.POSITIVE_INFINITY, true]);
  expect([world.layers[0].get(1, 1), world.layers[0].types[2]]).toEqual([2, { floor: [0, 16] }]);
  const [parted, entered] = [collect(hero, 'separate'), collect(hero, 'tileEnter')];
  world.step();
  expect([parted.map(({ otherHitbox }) => otherHitbox.group), hero.x, hero.inTile(3)]).toEqual([['pickup'], 35, true]);
  expect(entered.filter(({ tile, hitbox }) => tile === 3 && hitbox.name === 'body')).toEqual([]);
});

test('an empty map of 4,096 by 4,096 takes a few bytes', () => {
  const world = new BoxWorld();
  world.addTileLayer({ columns: 4096, rows: 4096, tileWidth: 16 }).set(4095, 4095, 7);
  const snapshot = world.snapshot();
  world.restore(snapshot);
  expect([snapshot.length < 1000, world.layers[0].get(4095, 4095)]).toEqual([true, 7]);
  world.dispose();
});

test('a state that is cut short anywhere is refused, and changes nothing', () => {
  const world = BoxWorld.from(fixture);
  const content = open(fixture);
  const [checksum, { used }] = [world.checksum(), memoryUsage()];
  for (let length = 0; length < content.state.length; length++) {
    expectRefusal(
      () => world.restore(sealSnapshot('World', { ...content, state: content.state.subarray(0, length) })),
      'bad-snapshot',
    );
  }
  expect([world.checksum(), world.entities[0].x]).toEqual([checksum, 34]);
  expect(memoryUsage().used).toBeLessThan(used + 4096);
});

test.each([
  null,
  5,
  {},
  { groups: [null] },
  { groups: [{ name: 'a', with: 3 }] },
  { names: [] },
  { names: [1, 2] },
  { departed: [[]] },
  { departed: [[1, 2, 3, 4]] },
  { departed: ['x'] },
])('a description with %j is refused', (change) => {
  const content = open(fixture);
  const isPatch = typeof change === 'object' && change !== null && Object.keys(change).length > 0;
  const extra = isPatch ? { ...(content.extra as object), ...change } : change;
  expectRefusal(() => BoxWorld.from(sealSnapshot('World', { ...content, extra })), 'bad-snapshot');
});

test('a state with any word changed is refused or safe to play on', () => {
  const EDGE = 4_000_000 * 256;
  const WORDS = [
    0,
    1,
    2,
    5,
    33,
    255,
    1 << 16,
    1 << 28,
    EDGE,
    -EDGE,
    EDGE - 4096,
    -1,
    2 ** 31 - 1,
    -(2 ** 31),
    0x7ff00000,
    0x7ff80000,
  ];
  const outcomes = { refused: 0, played: 0 };
  for (const seed of seeds(10)) {
    const random = seeded(seed);
    const { world } = playground(seed, { crowd: 12 });
    for (let tick = 0; tick < 20; tick++) {
      world.step();
      meddle(world, seed);
    }
    transcribe(world);
    const content = open(world.snapshot());
    for (let round = 0; round < 100; round++) {
      const state = content.state.slice();
      const words = new Int32Array(state.buffer, 0, state.length >> 2);
      const at = random.int(0, words.length - 1);
      words[at] = random.pick([
        random.pick(WORDS),
        words[at] ^ (1 << random.int(0, 31)),
        words[at] + random.pick([-1, 1]),
      ]);
      const before = world.checksum();
      try {
        world.restore(sealSnapshot('World', { ...content, state }));
      } catch (error) {
        expect([error instanceof CaromError && error.code, world.checksum()], `seed ${seed}, word ${at}`).toEqual([
          'bad-snapshot',
          before,
        ]);
        outcomes.refused++;
        continue;
      }
      inspect(world);
      world.step(3);
      world.entities[0]?.remove();
      world.step();
      world.restore(world.snapshot());
      outcomes.played++;
    }
    world.dispose();
  }
  expect(Math.min(outcomes.refused, outcomes.played)).toBeGreaterThan(100);
});
