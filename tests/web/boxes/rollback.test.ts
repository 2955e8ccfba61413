import { BoxWorld, type Checkpoint, init, memoryUsage } from 'carom';
import { expect, test } from 'vitest';
import { playground } from './support/playground.js';
import { seeded, seeds } from './support/random.js';
import { inspect, meddle, transcribe } from './support/random-play.js';
import { collect, expectRefusal, listen } from './support/stage.js';

await init();

const BOX = { w: 10, h: 10 };

/** Ends between a game's changes and the step, where the most is pending. */
function play(world: BoxWorld, seed: number, steps: number, heard: () => string[] = () => []) {
  return Array.from({ length: steps }, () => {
    world.step();
    meddle(world, seed);
    return [world.checksum(), ...heard()].join('\n');
  });
}

test('a restored world goes on like the original, events and ids included', () => {
  for (const seed of seeds(24)) {
    const { world } = playground(seed, { crowd: 30 });
    play(world, seed, seed % 30);
    const snapshot = world.snapshot();
    const used = playground(seed + 1).world;
    used.step();
    used.restore(snapshot);
    const worlds = [world, BoxWorld.from(snapshot), used];
    const [original, ...copies] = worlds.map((each) => [
      each.snapshot().join(),
      [...each.positions],
      inspect(each),
      play(each, seed, 20, transcribe(each)),
      each.snapshot().join(),
    ]);
    for (const copy of copies) expect(copy, `seed ${seed}`).toEqual(original);
    for (const each of worlds) each.dispose();
  }
});

test('rewinding to any checkpoint, on any branch, gives the same future again', () => {
  for (const seed of seeds(12)) {
    const { world } = playground(seed, { crowd: 30 });
    const heard = transcribe(world);
    const random = seeded(seed);
    const saved: { checkpoint: Checkpoint; branch: number; seen: unknown; future: string[] }[] = [];
    const look = () => [world.snapshot().join(), [...world.positions], inspect(world)];
    for (let branch = 0; branch < 20; branch++) {
      const reused = saved.length > 4 ? saved.splice(random.int(0, 4), 1)[0].checkpoint : undefined;
      const checkpoint = world.checkpoint(reused);
      saved.push({ checkpoint, branch, seen: look(), future: play(world, branch, random.int(0, 5), heard) });
      if (random.chance(0.3)) continue;
      const past = random.pick(saved);
      world.rewind(past.checkpoint);
      expect(look(), `seed ${seed}, branch ${branch}`).toEqual(past.seen);
      const steps = random.int(0, past.future.length);
      expect(play(world, past.branch, steps, heard), `seed ${seed}, branch ${branch}`).toEqual(
        past.future.slice(0, steps),
      );
    }
    world.dispose();
  }
});

test('a rewind across steps alone gives the same future', () => {
  for (const seed of seeds(16)) {
    const { world, play: steer } = playground(seed);
    const heard = transcribe(world);
    for (let round = 0; round < 4; round++) {
      steer();
      const checkpoint = world.checkpoint();
      const [first, second] = [0, 1].map(() => {
        world.rewind(checkpoint);
        const seen = [[...world.positions], inspect(world)];
        world.step(8);
        return [seen, world.checksum(), heard()];
      });
      expect(second, `seed ${seed}, round ${round}`).toEqual(first);
    }
    world.dispose();
  }
});

test('listening, reading and saving change nothing', () => {
  for (const seed of seeds(24)) {
    const [quiet, watched] = [0, 1].map(() => playground(seed, { crowd: 30 }).world);
    transcribe(watched);
    for (let tick = 0; tick < 30; tick++) {
      for (const world of [quiet, watched]) meddle(world, seed);
      inspect(watched);
      watched.checkpoint().dispose();
      for (const world of [quiet, watched]) world.step();
      expect(watched.checksum(), `seed ${seed}, step ${tick}`).toBe(quiet.checksum());
    }
    for (const world of [quiet, watched]) world.dispose();
  }
});

test('a rewind revives handles with their data and listeners, and removes later ones', () => {
  const world = new BoxWorld();
  world.addEntity({ y: 50 });
  const hero = world.addEntity({ ...BOX, data: 'hero' });
  const [body] = hero.hitboxes;
  world.addEntity({ ...BOX, group: 'sensor' });
  const heard = listen(hero, 'overlap');
  const checkpoint = world.checkpoint();
  hero.remove();
  world.defineGroup('late');
  const late = world.addEntity({ ...BOX, group: 'late' });
  const [lateBody] = late.hitboxes;
  world.step();
  world.rewind(checkpoint);
  const successor = world.addEntity({ x: 70 });
  world.step();
  expect([hero.data, hero.hitboxes[0] === body, body.w, heard()]).toEqual(['hero', true, 10, ['overlap']]);
  expect([late.removed, successor.id, lateBody.group, world.groups.length]).toEqual([true, late.id, 'late', 3]);
  expectRefusal(() => late.x, 'removed');
});

test('listeners survive a rewind that changes no handle, and a restore', () => {
  const world = new BoxWorld();
  const hero = world.addEntity(BOX);
  world.addEntity({ ...BOX, group: 'sensor' });
  const [checkpoint, snapshot] = [world.checkpoint(), world.snapshot()];
  const heard = [listen(hero, 'overlap'), listen(world, 'overlap')];
  for (const goBack of [() => world.rewind(checkpoint), () => world.restore(snapshot)]) {
    hero.hitboxes[0].w = 3;
    goBack();
    world.step();
    expect(heard.map((take) => take().length)).toEqual([1, 2]);
  }
});

test('a separate that is owed for a removed entity survives a snapshot', () => {
  const world = new BoxWorld();
  world.addEntity(BOX);
  const coin = world.addEntity();
  coin.addHitbox('shine', 'sensor', 0, 0, 0, 4, 4);
  world.step();
  coin.remove();
  const copy = BoxWorld.from(world.snapshot());
  const parted = collect(copy, 'separate');
  copy.step(2);
  expect(parted.map(({ other, otherHitbox }) => [other.id, other.removed, otherHitbox.name])).toEqual([
    [coin.id, true, 'shine'],
  ]);
});

test('checkpoints share a large map, and an old one stops growing however much is dug', () => {
  const world = new BoxWorld();
  const layer = world.addTileLayer({ columns: 256, rows: 256, tileWidth: 16 });
  const [before, checksum] = [memoryUsage().used, world.checksum()];
  const checkpoints = Array.from({ length: 50 }, (_, i) => {
    const checkpoint = world.checkpoint();
    layer.set(i, 0, 1);
    return checkpoint;
  });
  expect(memoryUsage().used - before).toBeLessThan(2 * 256 * 256);
  for (let i = 0; i < 400_000; i++) layer.set(i % 256, 1, i);
  const dug = [world.checkpoint(), world.checksum()] as const;
  expect(memoryUsage().used - before).toBeLessThan(32 * 256 * 256);
  world.rewind(checkpoints[20]);
  expect([layer.get(19, 0), layer.get(20, 0), layer.get(5, 1)]).toEqual([1, 0, 0]);
  world.rewind(dug[0]);
  expect(world.checksum()).toBe(dug[1]);
  world.rewind(checkpoints[0]);
  expect(world.checksum()).toBe(checksum);
});

test('the checksum notices one tile, one grain and one option', () => {
  const world = new BoxWorld();
  const layer = world.addTileLayer({ columns: 4, rows: 4, tileWidth: 16, y: 100 });
  const box = world.addEntity(BOX);
  const changes = [
    () => {},
    () => layer.set(1, 1, 1),
    () => layer.set(1, 1, 2),
    () => box.teleport(1 / 256, 0),
    () => Object.assign(box, { bounce: 1 }),
  ];
  const sums = changes.map((change) => {
    change();
    return world.checksum();
  });
  expect(new Set(sums).size).toBe(changes.length);
});
