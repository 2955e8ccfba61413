import { readFileSync } from 'node:fs';
import { DiscWorld, init, Match, setWarningHandler } from 'carom';
import { afterEach, describe, expect, test } from 'vitest';
import { seeded } from '../../scenes/random.js';
import { expectRefusal } from './support.js';

await init();
afterEach(() => setWarningHandler(null));

const fixture = (name: string) => readFileSync(new URL(`../../fixtures/${name}`, import.meta.url));
const floorOf = (world: DiscWorld, options = {}) =>
  world.addTiles({ columns: 4, rows: 2, tileWidth: 16, y: 100, tiles: [1, 7, 1, 1, 1, 1, 1, 1], bCoef: 0, ...options });

function heard(simulation, options = {}) {
  const contacts = [];
  simulation.on('contact', (contact) => contacts.push(contact), options);
  return contacts;
}

describe('tiles', () => {
  test('a dug map has the outline of one made that way, and a rewind or a snapshot keeps its cells', () => {
    const random = seeded(1);
    const types = {
      2: { floor: [0, 16] },
      3: { oneWay: true },
      4: {
        polygons: [
          [
            [0, 0],
            [9, 2],
            [3, 16],
          ],
        ],
      },
    } as const;
    const grid = { columns: 9, rows: 7, tileWidth: 16, types, tiles: Array(63).fill(1) };
    const world = new DiscWorld();
    const map = world.addTiles(grid);
    const [checkpoint, before] = [world.checkpoint(), map.outline];
    for (let i = 0; i < 100; i++) {
      const cell = Math.floor(random() * 63);
      grid.tiles[cell] = Math.floor(random() * 5);
      map.set(cell % 9, Math.floor(cell / 9), grid.tiles[cell]);
    }
    expect(map.outline).toEqual(new DiscWorld().addTiles(grid).outline);
    const [copy] = DiscWorld.from(world.snapshot()).tileWalls;
    expect(grid.tiles.map((_, cell) => copy.get(cell % 9, Math.floor(cell / 9)))).toEqual(grid.tiles);
    world.rewind(checkpoint);
    expect([map.outline, map.get(4, 4), map.get(-1, 2 ** 40)]).toEqual([before, 1, 0]);
  });

  test('the checksum tells one solid tile from another, and a bad cell changes nothing', () => {
    const sums = [2, 3].map((tile) => {
      const world = new DiscWorld();
      const map = floorOf(world);
      map.set(0, 0, tile);
      expectRefusal(() => map.set(4, 0, 1), 'bad-argument', 'column');
      expectRefusal(() => map.set(0, 0, -1), 'bad-argument', 'tile');
      return world.checksum();
    });
    expect(sums[0]).not.toBe(sums[1]);
  });

  test.each([
    ['a face', { x: 20, y: 90, vy: 7 }, [1, 0, 7]],
    ['a corner', { x: 68, y: 96, vx: -2, vy: 2 }, [3, 0, 1]],
    ['a side', { x: -6, y: 125, vx: 3 }, [0, 1, 1]],
  ])('a contact with %s, and a cast, name the cell', (_, start, [column, row, tile]) => {
    const world = new DiscWorld();
    floorOf(world);
    const { x, y, vx = 0, vy = 0 } = start as Record<string, number>;
    expect(world.castCircle(x, y, 4, vx, vy).cell).toEqual({ column, row, tile });
    world.addDisc({ ...start, radius: 4 });
    const contacts = heard(world);
    world.step();
    expect(contacts.map(({ cell }) => cell)).toEqual([{ column, row, tile }]);
  });

  test.each([
    [
      {
        polygons: [
          [
            [0, 8],
            [0, 16],
            [16, 16],
            [16, 8],
          ],
        ],
      },
      true,
    ],
    [
      {
        polygons: [
          [
            [16, 8],
            [16, 16],
            [0, 16],
            [0, 8],
          ],
        ],
        oneWay: true,
      },
      false,
    ],
    [
      {
        chains: [
          [
            [16, 8],
            [0, 8],
          ],
        ],
      },
      true,
    ],
    [
      {
        chains: [
          [
            [16, 8],
            [0, 8],
          ],
        ],
        oneWay: true,
      },
      false,
    ],
  ])('a disc rolls along %j with no bump', (type, stopsFromBelow) => {
    const world = new DiscWorld();
    world.addTiles({ columns: 20, rows: 1, tileWidth: 16, tiles: Array(20).fill(1), types: { 1: type }, bCoef: 0 });
    expect(world.castRay(40, 50, 0, -60) !== null).toBe(stopsFromBelow);
    const disc = world.addDisc({ x: 5, y: 3, vx: 2.5, radius: 5, gravityY: 0.5, damping: 1 });
    world.step(100);
    expect([disc.x, disc.y]).toEqual([255, 3]);
  });

  test('those of a snapshot of format 1 collide and are summed as they were, and say that they have no cells', () => {
    const world = DiscWorld.from(DiscWorld.from(fixture('disc-world-tiles-1.snapshot')).snapshot());
    const fresh = new DiscWorld();
    floorOf(fresh);
    fresh.addDisc({ x: 20, vx: 0.1, gravityY: 0.2 });
    for (const each of [world, fresh]) each.step(100);
    expect([world.discs[0].y, world.checksum()]).toEqual([90, fresh.checksum()]);
    expectRefusal(() => world.tileWalls[0].set(0, 0, 0), 'bad-argument', 'version 1');
  });

  test('snapshots of format 2 restore with their cells', () => {
    const worlds = [DiscWorld.from(fixture('disc-world-2.snapshot')), Match.from(fixture('match-2.snapshot')).world];
    for (const { tileWalls } of worlds) expect([tileWalls[0].get(0, 0), tileWalls[0].get(1, 0)]).toEqual([0, 7]);
  });
});

test('a moved vertex takes its segments along, and pushes a sleeping disc', () => {
  const world = new DiscWorld();
  const [v0, v1] = [-50, 50].map((x) => world.addVertex({ x, y: 100 }));
  const segment = world.addSegment({ v0, v1 });
  const disc = world.addDisc();
  world.step(40);
  const checkpoint = world.checkpoint();
  v0.y = 4;
  v1.moveTo(50, 4);
  expect(world.castRay(30, -20, 0, 200)).toMatchObject({ y: 4, other: segment });
  world.step();
  expect(disc.y).toBe(-6);
  world.rewind(checkpoint);
  expect([v1.y, world.castRay(30, -20, 0, 200).y]).toEqual([100, 100]);
  expectRefusal(() => Object.assign(v0, { x: Number.NaN }), 'bad-argument', 'x');
});

describe('contacts', () => {
  test('are filtered by the flags of either side, for each listener', () => {
    const match = new Match({ discs: ['red', 'blue'].map((flag, i) => ({ pos: [i ? 15 : -15, 0], cGroup: [flag] })) });
    const lists = [{}, { of: ['red'] }, { of: ['blue'], with: ['ball'] }, { of: ['red'], with: ['blue'] }].map(
      (options) => heard(match, options),
    );
    match.start();
    match.step();
    expect(lists.map((list) => list.map(({ other }) => other.id))).toEqual([[2, 3], [2], [3], []]);
    expectRefusal(() => match.on('goal', () => {}, { start: true }), 'bad-argument', 'contact');
  });

  test('start once while they last, also across a rewind and a snapshot', () => {
    const world = new DiscWorld();
    floorOf(world, { tiles: [0, 0, 0, 1, 1, 1, 1, 1] });
    world.addDisc({ x: 8, y: 111, vx: 1, radius: 5, gravityY: 0.5, damping: 1 });
    const [all, starts] = [heard(world), heard(world, { start: true })];
    const early = world.checkpoint();
    world.step(10);
    const [resting, copy] = [world.checkpoint(), DiscWorld.from(world.snapshot())];
    expect([all.length > 4, starts.length]).toEqual([true, 1]);
    world.rewind(early);
    world.rewind(resting);
    const inCopy = heard(copy, { start: true });
    for (const each of [world, copy]) each.step(40);
    // The wall ahead is the same map, but another contact.
    expect([starts.slice(1), inCopy].map((list) => list.map(({ normalX }) => normalX))).toEqual([[-1], [-1]]);
  });
});

test('a world warns once of fixed discs that overlap', () => {
  const warnings: string[] = [];
  setWarningHandler((message) => warnings.push(message));
  const world = new DiscWorld();
  for (const x of [0, 100]) {
    for (const dx of [0, 5]) world.addDisc({ x: x + dx, invMass: 0 });
    world.step(3);
  }
  expect(warnings).toEqual([expect.stringMatching(/discs 1 and 2 overlap.*NaN/)]);
});

test.each([15, -15, 400])('a fixed disc at a speed of %d goes all its way, and carries what it meets', (vx) => {
  const world = new DiscWorld({ continuous: true });
  const ball = world.addDisc({ x: 21 * Math.sign(vx) });
  const bat = world.addDisc({ invMass: 0, vx, damping: 1 });
  world.step();
  expect(bat.x).toBe(vx);
  expect((ball.x - bat.x) * Math.sign(vx)).toBeCloseTo(20);
  expect(ball.vx / vx).toBeGreaterThan(1);
});

test('a fixed disc carries nothing through a wall', () => {
  const world = new DiscWorld({ continuous: true });
  world.addSegment({ v0: world.addVertex({ x: 100, y: -50 }), v1: world.addVertex({ x: 100, y: 50 }) });
  const [bat, ball] = [world.addDisc({ invMass: 0, vx: 400 }), world.addDisc({ x: 30 })];
  world.step();
  expect([bat.x, ball.x]).toEqual([400, 90]);
});

describe('queries', () => {
  test('follow discs that are moved, resized, added and removed between them', () => {
    const random = seeded(2);
    const place = () => ({ x: 600 * random(), y: 600 * random() });
    const world = new DiscWorld();
    for (let i = 0; i < 300; i++) world.addDisc({ ...place(), vx: 1 });
    for (let round = 0; round < 400; round++) {
      const disc = world.discs[Math.floor(random() * 300)];
      if (round % 90 === 0) world.step();
      else if (round % 4 === 0) disc.set(place());
      else if (round % 4 === 1) disc.y = 600 * random();
      else if (round % 4 === 2) disc.radius = 40 * random();
      else world.addDisc(place()) && disc.remove();
      const { x, y } = disc.removed ? world.discs.at(-1) : disc;
      const gaps = new Map(world.discs.map((each) => [each, Math.hypot(each.x - x - 9, each.y - y) - each.radius]));
      const within = (most: number) => world.discs.filter((each) => gaps.get(each) <= most);
      expect(world.queryCircle(x + 9, y, 30).map(({ id }) => id)).toEqual(within(30).map(({ id }) => id));
      expect(world.nearest(x + 9, y)).toBe(within(Math.max(0, Math.min(...gaps.values())))[0]);
    }
    expect(world.nearest(-900, 0, { maxDistance: 50 })).toBeNull();
  });

  test.each([0, 60, -120, 250])('a cast circle stops just as it touches a segment of curve %d', (curve) => {
    const random = seeded(curve + 200);
    const world = new DiscWorld();
    const [v0, v1] = [-40, 40].map((x) => world.addVertex({ x, y: 0 }));
    world.addSegment({ v0, v1, curve });
    const touches = (x: number, y: number) => {
      const probe = world.addDisc({ x, y, radius: 7 });
      world.step();
      const moved = probe.x !== x || probe.y !== y;
      probe.remove();
      return moved;
    };
    let hits = 0;
    for (let i = 0; i < 60; i++) {
      const [x, y] = [200 * random() - 100, 200 * random() - 100];
      const [dx, dy] = [-2 * x + 30 * random(), -2 * y];
      const fraction = world.castCircle(x, y, 7, dx, dy)?.fraction ?? 1;
      const at = (share: number) => touches(x + dx * share, y + dy * share);
      for (let k = 0; k < 20 && fraction > 0; k++) expect(at((fraction * (k + 0.999)) / 20)).toBe(false);
      if (fraction < 1) expect(at(fraction + 1e-6), `hit ${hits++}`).toBe(true);
    }
    expect(hits).toBeGreaterThan(30);
  });
});
