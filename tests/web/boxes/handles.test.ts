import { BoxWorld, init, memoryUsage, setMemoryLimit } from 'carom';
import { afterEach, expect, test } from 'vitest';
import { expectRefusal, INF, listen } from './support/stage.js';

await init();
afterEach(() => setMemoryLimit(INF));

const BOX = { w: 10, h: 10 };
const GRID = { columns: 2, rows: 1, tileWidth: 16, y: 100, tiles: [1, 2] };

/** Three players that overlap one sensor from the first step on. */
function crowdedZone() {
  const world = new BoxWorld();
  const players = [0, 10, 20].map((x) => world.addEntity({ x, ...BOX }));
  return { world, players, zone: world.addEntity({ w: 30, h: 10, group: 'sensor' }) };
}

test('a list is the same until something is added or removed, and never changes once read', () => {
  const { world, players } = crowdedZone();
  const [entities, hitboxes, layers] = [world.entities, players[1].hitboxes, world.layers];
  world.step();
  expect([world.entities === entities, players[1].hitboxes === hitboxes, world.layers === layers]).toEqual([
    true,
    true,
    true,
  ]);
  for (const entity of world.entities) {
    entity.addHitbox('aura', 'sensor', 0, 0, 0, 1, 1);
    world.addEntity({ x: entity.x, y: 7 });
    entity.remove();
  }
  world.addTileLayer(GRID);
  expect([entities.length, hitboxes.length, layers.length]).toEqual([4, 1, 0]);
  expect([...world.positions]).toEqual([0, 7, 10, 7, 20, 7, 0, 7]);
});

test('a game that sorts a list harms only its own copy', () => {
  const { world, players } = crowdedZone();
  (world.entities as unknown[]).reverse();
  players[0].remove();
  expect(world.entities.map(({ x }) => x)).toEqual([10, 20, 0]);
});

test('every member of a removed thing throws, but for those that always work', () => {
  const world = new BoxWorld();
  const entity = world.addEntity(BOX);
  const things = [entity, entity.hitboxes[0], world.addTileLayer(GRID)];
  entity.remove();
  things[2].remove();
  world.addEntity(BOX);
  world.addTileLayer(GRID);
  for (const thing of things) {
    const members = Object.entries(Object.getOwnPropertyDescriptors(Object.getPrototypeOf(thing)));
    for (const [name, { get, value }] of members) {
      if (
        ['constructor', 'kind', 'remove', 'name', 'noteGroup'].includes(name) ||
        (thing.kind === 'hitbox' && name === 'group')
      )
        continue;
      expectRefusal(
        () => (get ?? value).call(thing, ['fits', 'probe'].includes(name) ? { x: 0, y: 0, ...BOX } : 0, 0),
        'removed',
      );
    }
    thing.remove();
    expect([thing.removed, world.get(thing.id)]).toEqual([true, undefined]);
  }
});

test('removing a layer leaves the later ones whole', () => {
  const world = new BoxWorld();
  const [first, second] = [1, 2].map((n) =>
    world.addTileLayer({ ...GRID, tiles: [n, 0], types: { [n]: { boxes: [{ x: n, y: n, w: n, h: n }] } } }),
  );
  first.remove();
  second.set(1, 0, 9);
  expect([second.get(0, 0), second.get(1, 0), second.types]).toEqual([
    2,
    9,
    { 2: { boxes: [{ x: 2, y: 2, w: 2, h: 2 }] } },
  ]);
  expect(world.castRay(3, 0, 0, 200)?.y).toBe(102);
});

test('handles and positions outlive the growth of memory, even in a handler', () => {
  const { world, players } = crowdedZone();
  const heard = listen(players[2], 'overlap');
  const { reserved } = memoryUsage();
  expect(world.positions[2]).toBe(10);
  players[0].on('overlap', () =>
    new BoxWorld().addTileLayer({ columns: 1024, rows: Math.ceil(reserved / 4096), tileWidth: 1 }),
  );
  world.step();
  expect(memoryUsage().reserved).toBeGreaterThan(reserved);
  expect([heard(), players[1].x, world.positions[2]]).toEqual([['overlap'], 10, 10]);
});

test('events reach the right entities after a handler has removed one and closed the gaps', () => {
  const { world, players } = crowdedZone();
  const heard: number[] = [];
  world.on('overlap', ({ entity }) => {
    heard.push(entity.x + world.entities.length);
    players[0].remove();
  });
  world.step();
  expect(heard).toEqual([4, 13, 23, 3, 3]);
});

test('a handler that throws loses no event, and its error comes out of step', () => {
  const { world, players } = crowdedZone();
  const heard = listen(world, 'overlap');
  players[0].on('overlap', () => {
    players[0].x = 12;
    throw new Error('oops');
  });
  expect(() => world.step(5)).toThrow('oops');
  expect([world.tick, heard().length]).toEqual([1, 6]);
  expect(world.queryBox(players[0].hitboxes[0].bounds, { groups: ['solid'] })).toHaveLength(1);
  world.step();
});

test('a handler may not step, restore or rewind', () => {
  const { world } = crowdedZone();
  const [snapshot, checkpoint] = [world.snapshot(), world.checkpoint()];
  let calls = 0;
  world.on('overlap', () => {
    calls++;
    for (const call of [() => world.step(), () => world.restore(snapshot), () => world.rewind(checkpoint)]) {
      expectRefusal(call, 'bad-argument', /handler/);
    }
  });
  world.step();
  expect([calls, world.tick]).toEqual([6, 1]);
});

test('a handler that disposes the world ends the step', () => {
  const { world, players } = crowdedZone();
  const heard = listen(world);
  const stop = players[0].on('overlap', () => world.dispose());
  world.step(3);
  stop();
  expect([heard(), players[1].removed]).toEqual([['touchRight'], true]);
  for (const call of [
    () => world.entities,
    () => world.positions,
    () => world.addEntity(),
    () => world.queryPoint(0, 0),
  ]) {
    expectRefusal(call, 'removed', /disposed/);
  }
});

test('disposing gives back all memory, and spawning and removing does not grow it', () => {
  const play = (steps: number) => {
    const { world } = crowdedZone();
    const layer = world.addTileLayer(GRID);
    const ring = [world.checkpoint(), world.checkpoint()];
    for (let tick = 0; tick < steps; tick++) {
      world.addEntity({ x: tick % 30, ...BOX, group: 'sensor', bounce: 0.5 }).ignore(world.entities[0]);
      if (tick >= 20) world.entities[4].remove();
      layer.set(0, 0, tick);
      world.step();
      world.checkpoint(ring[tick % 2]);
    }
    const { used } = memoryUsage();
    world.dispose();
    return used;
  };
  const [before, short, long] = [memoryUsage().used, play(300), play(3000)];
  expect([long, memoryUsage().used]).toEqual([short, before]);
});

test('a call that runs out of memory changes nothing', () => {
  const calls = [
    (world: BoxWorld, i: number) => world.addEntity({ x: 20 * i, y: 300, ...BOX, bounce: 1, mass: 2, flipX: true }),
    (world: BoxWorld, i: number) => world.addEntity({ x: 200, y: 200, w: 1 + 40 * i, h: 1, group: 'sensor' }),
    (world: BoxWorld, i: number) => world.entities[0].addHitbox('more', 'sensor', 0, i, 0, 1, 1),
    (world: BoxWorld) => world.addTileLayer({ ...GRID, types: { 1: { boxes: [{ x: 0, y: 0, ...BOX }] } } }),
    (world: BoxWorld) => world.restore(world.snapshot()),
  ];
  for (const call of calls) {
    const { world } = crowdedZone();
    world.checkpoint();
    let refusals = 0;
    for (let i = 0; i < 30; i++) {
      const before = world.checksum();
      for (let room = 0; ; room = room * 1.3 + 64) {
        setMemoryLimit(memoryUsage().used + room);
        try {
          call(world, i);
          break;
        } catch (error) {
          refusals++;
          setMemoryLimit(INF);
          expect([(error as { code: string }).code, world.checksum()], String(call)).toEqual(['limit', before]);
        }
      }
      setMemoryLimit(INF);
    }
    world.step();
    expect(refusals).toBeGreaterThan(0);
    expect(BoxWorld.from(world.snapshot()).checksum()).toBe(world.checksum());
  }
});

test('entities follow their bodies when those move, and removed ones stay removed', () => {
  const world = new BoxWorld();
  const [gone, first] = [world.addEntity(BOX), world.addEntity({ x: 50, vx: 2, ...BOX })];
  const { touching } = gone;
  const few = world.checkpoint();
  gone.remove();
  const later = Array.from({ length: 3000 }, (_, i) => world.addEntity({ x: i, y: 100 }));
  expect([first.x, first.vx, later[0].y, later[2999].x]).toEqual([50, 2, 100, 2999]);
  expectRefusal(() => touching.down, 'removed');
  expectRefusal(() => Object.assign(gone, { vx: 1 }), 'removed');
  const many = world.checkpoint();
  world.restore(world.snapshot());
  world.rewind(few);
  expect([gone.x, first.x, touching.down, later[0].removed]).toEqual([0, 50, false, true]);
  world.rewind(many);
  expect([gone.removed, first.x, later[2999].x, world.get(later[7].id)]).toEqual([true, 50, 2999, later[7]]);
});
