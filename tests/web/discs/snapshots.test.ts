import { readFileSync } from 'node:fs';
import { DiscWorld, init, memoryUsage, setMemoryLimit } from 'carom';
import { afterEach, expect, test } from 'vitest';
import { openSnapshot, sealSnapshot } from '../../../web/src/runtime/envelope.js';
import { expectRefusal } from './support.js';

await init();
afterEach(() => setMemoryLimit(Infinity));

function playground(count = 120) {
  const world = new DiscWorld();
  for (let i = 0; i < count; i++) {
    world.addDisc({ x: (i % 12) * 22, y: Math.floor(i / 12) * 22, vx: (i % 5) - 2, gravityY: 0.1 });
  }
  world.addPlane({ normal: [0, -1], dist: -260 });
  world.addSegment({ v0: world.addVertex({ x: -30, y: 0 }), v1: world.addVertex({ x: -30, y: 260 }), curve: 40 });
  world.addJoint({ d0: world.discs[0], d1: world.discs[1] });
  return world;
}

/** What a game sees of 40 steps with edits. */
function play(world: DiscWorld) {
  return Array.from({ length: 40 }, (_, step) => {
    if (step % 9 === 4) world.discs[step % 2].remove();
    const id = step % 11 === 5 ? world.addDisc({ x: step, y: -40 }).id : 0;
    world.step();
    return [id, world.checksum(), world.discs.at(-2).x, world.joints.length];
  });
}

test('a snapshot of format 1 restores, and goes on as it did', () => {
  const world = DiscWorld.from(readFileSync(new URL('../../fixtures/disc-world-1.snapshot', import.meta.url)));
  const fresh = playground(6);
  fresh.step(30);
  expect([world.tick, world.joints[0].length, world.segments[0].v1.y]).toEqual([30, 22, 260]);
  expect(play(world)).toEqual(play(fresh));
});

test('a restored world and a rewound one go on like the original, ids included', () => {
  const world = playground();
  world.step(20);
  world.discs[7].remove();
  const [copy, checkpoint] = [DiscWorld.from(world.snapshot()), world.checkpoint()];
  const first = play(world);
  expect(play(copy)).toEqual(first);
  world.rewind(checkpoint);
  expect(play(world)).toEqual(first);
});

test('rewind revives handles with their data, and removes later ones for good', () => {
  const world = playground(3);
  const [disc, joint, plane] = [world.discs[0], world.joints[0], world.planes[0]];
  disc.data = 'first';
  const checkpoint = world.checkpoint();
  disc.remove();
  plane.bCoef = 0;
  const later = world.addDisc();
  world.step();
  world.rewind(checkpoint);
  expect([disc.x, disc.data, joint.d0 === disc, plane.bCoef]).toEqual([0, 'first', true, 1]);
  expect([world.addDisc().id, later.removed]).toEqual([later.id, true]);
});

test('restore keeps the handles that the snapshot holds, and its options', () => {
  const world = playground(3);
  const [snapshot, disc] = [world.snapshot(), world.discs[2]];
  const later = world.addDisc();
  world.step(5);
  world.restore(snapshot);
  expect([disc.x, later.removed, world.get(disc.id) === disc]).toEqual([44, true, true]);
  world.restore(new DiscWorld({ continuous: true }).snapshot());
  expect([world.continuous, disc.removed, world.positions.length]).toEqual([true, true, 0]);
});

test('a snapshot that makes no sense is refused with the reason, and changes nothing', () => {
  const world = playground(2);
  const content = openSnapshot('DiscWorld', 2, world.snapshot());
  const before = world.checksum();
  const withNextId = (id: number) => {
    const state = content.state.slice();
    new DataView(state.buffer).setUint32(8, id, true);
    return sealSnapshot('DiscWorld', { ...content, state });
  };
  expectRefusal(() => world.restore(withNextId(1)), 'bad-snapshot', 'ids are out of order');
  const cut = sealSnapshot('DiscWorld', { ...content, state: content.state.subarray(0, 60) });
  expectRefusal(() => world.restore(cut), 'bad-snapshot', 'ends');
  expect(world.checksum()).toBe(before);

  world.restore(withNextId(2 ** 31 - 2));
  expectRefusal(() => world.addDisc(), 'limit', 'ids');
});

test('a disc that does not fit in memory is refused, and the others stay as they were', () => {
  for (let spare = 0; spare < 60_000; spare += 7000) {
    const world = playground();
    setMemoryLimit(memoryUsage().used + spare);
    let added = 0;
    const fill = () => {
      for (; ; added++) world.addDisc({ x: 1000 + 30 * added });
    };
    expectRefusal(fill, 'limit', 'memory');
    setMemoryLimit(Infinity);
    const twin = playground();
    for (let i = 0; i < added; i++) twin.addDisc({ x: 1000 + 30 * i });
    expect(play(world)).toEqual(play(twin));
    world.dispose();
    twin.dispose();
  }
});

test('a step that runs out of memory can be rewound', () => {
  const twin = playground();
  const expected = play(twin);
  for (let spare = 0; spare < 9000; spare += 500) {
    const world = playground();
    const checkpoint = world.checkpoint();
    setMemoryLimit(memoryUsage().used + spare);
    expectRefusal(() => world.step(), 'limit', 'memory');
    setMemoryLimit(Infinity);
    world.rewind(checkpoint);
    expect(play(world)).toEqual(expected);
    world.dispose();
  }
});

test('dispose gives all the memory back', () => {
  const use = () => {
    const world = playground();
    world.checkpoint();
    play(world);
    world.restore(world.snapshot());
    world.dispose();
    return world;
  };
  const disposed = use();
  const { used } = memoryUsage();
  use();
  expect(memoryUsage().used).toBe(used);
  expectRefusal(() => disposed.discs, 'removed', 'disposed');
  expectRefusal(() => disposed.addDisc(), 'removed', 'disposed');
});
