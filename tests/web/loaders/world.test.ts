import { BoxWorld, DiscWorld, init } from 'carom';
import { addLevel, addLevelWalls, loadTiled, parseTiled } from 'carom/tiled';
import { beforeAll, describe, expect, test } from 'vitest';
import { collisionCells, D, H, layer, objects, polygon, properties, shaped, tileset, tmx, V } from './maps.js';
import { refusal, sample } from './support.js';

beforeAll(() => init());

const fallingWorld = () => new BoxWorld({ gravity: { y: 0.5 } });
const withObjects = (name, body) => parseTiled(tmx(objects(name, body)));

describe('in a BoxWorld', () => {
  test('walls that overlap each other, the tiles or a door stay where they were drawn, and stop a lift', async () => {
    const box = (x, name = '') => `<object name="${name}" x="${x}" width="20" height="16"/>`;
    const things = objects('Things', box(38, 'door') + box(-40, 'lift'));
    const level = await parseTiled(
      tmx(tileset() + layer('Solid', [1]) + objects('Walls', box(-8) + box(4) + box(20)) + things),
    );
    const world = new BoxWorld();
    const placed = addLevel(world, level, { spawn: { door: { mass: Infinity }, lift: { mass: Infinity, vx: 3 } } });
    world.step(10);
    expect(placed.entities.map(({ x, y }) => [x, y])).toEqual([-8, 4, 20, 40, -28].map((x) => [x, 0]));
  });

  test.each([8, 16, 48])('a box lands on the flipped shape of a %i px tile', async (size) => {
    const unit = size / 16;
    const set = tileset(shaped(`<object width="${4 * unit}" height="${8 * unit}"/>`), { w: size, h: size });
    const tops = [
      [0, 0, 0],
      [H, 12, 0],
      [V, 0, 8],
      [H + V, 12, 8],
      [D, 0, 0],
      [D + H, 8, 0],
      [D + V, 0, 12],
      [D + H + V, 8, 12],
    ];
    for (const [bits, x, y] of tops) {
      const world = fallingWorld();
      addLevel(world, await parseTiled(tmx(set + layer('L', [bits + 1]), { size })));
      const [over, beside] = [x, x ? 0 : 14].map((left) => world.addEntity({ x: left * unit, y: -20, w: unit, h: 1 }));
      world.step(30);
      expect([over.y + 1, beside.y > size]).toEqual([y * unit, true]);
    }
  });

  describe.each(['XML', 'JSON'])('an infinite map in %s keeps its offsets', (format) => {
    function mapOf(size, chunkX, column, offsetx) {
      const data = Array.from({ length: 256 }, (_, i) => Number(i === 2 * 16 + column));
      const chunk = `<chunk x="${chunkX}" y="0" width="16" height="16">${data}</chunk>`;
      const group = `<group offsety="8"><layer name="Solid" offsetx="${offsetx}" offsety="-3"><data encoding="csv">${chunk}</data></layer></group>`;
      if (format === 'XML') return tmx(tileset('', { w: size, h: size }) + group, { size, extra: 'infinite="1"' });
      const layers = [
        {
          type: 'tilelayer',
          name: 'Solid',
          offsetx,
          offsety: -3,
          chunks: [{ x: chunkX, y: 0, width: 16, height: 16, data }],
        },
      ];
      return JSON.stringify({
        infinite: true,
        tilewidth: size,
        tileheight: size,
        tilesets: [{ firstgid: 1 }],
        layers: [{ type: 'group', offsety: 8, layers }],
      });
    }

    test.each([
      [16, -16, 15, 5, -11, -8, 29],
      [16, 0, 0, -5, -5, 0, 29],
      [10, -16, 15, 5, -5, -4, 17],
      [32, -16, 15, 5.5, -26.5, -8, 61],
    ])('with %i px tiles and a chunk at %i', async (size, chunkX, column, offsetx, tileX, boxX, restY) => {
      const level = await parseTiled(mapOf(size, chunkX, column, offsetx));
      expect(collisionCells(level)).toMatchObject([{ x: tileX, y: restY + 8 }]);
      for (const vy of [0, 500]) {
        const world = fallingWorld();
        addLevel(world, level);
        const box = world.addEntity({ x: boxX, y: 0, w: 8, h: 8, vy });
        world.step(60);
        expect(box.y).toBe(restY);
      }
    });
  });

  test('a player crosses the sample level to its ladder without leaving the ground', async () => {
    const [world, level] = [fallingWorld(), await loadTiled(sample('cave.tmx'))];
    const placed = addLevel(world, level, { spawn: { Player: { w: 12, h: 16 }, coin: { group: 'sensor' } } });
    const [player, seen] = [placed.entity('player'), new Set()];
    expect([player.x, player.y, player.data.type]).toEqual([18, 32, 'player']);
    world.step(30);
    player.on('lossDown', () => seen.add('air'));
    player.on('overlap', ({ other }) => seen.add(other.data.type));
    player.on('tileEnter', ({ tile }) => seen.add(level.kinds[tile].name));
    expect(placed.inTile(player, 'ladder')).toBe(false);
    for (let step = 0; step < 100; step++) {
      player.vx = 1.5;
      world.step();
    }
    expect([player.x, player.y, [...seen], placed.inTile(player, 'Ladders')]).toEqual([
      132,
      64,
      ['coin', 'ladder'],
      true,
    ]);
  });

  test.each([1, -1])('a walker going %i crosses a polygon hill with no bump', async (direction) => {
    const world = fallingWorld();
    addLevel(
      world,
      await withObjects(
        'Collision',
        polygon('-200,0 -130.5,0 -70,-33 -20,-40 20,-40 70,-33 130.5,0 200,0 200,30 -200,30'),
      ),
    );
    const walker = world.addEntity({ x: -180 * direction - 6, y: -16, w: 12, h: 16, vx: 2 * direction });
    const events = [];
    for (const type of ['lossDown', 'touchLeft', 'touchRight']) walker.on(type, () => events.push(type));
    world.step(90);
    expect([walker.x, walker.y]).toEqual([-6, -56]);
    world.step(90);
    expect([walker.x, walker.y, events]).toEqual([180 * direction - 6, -16, []]);
  });

  test('solid objects are walls, crates, lifts or nothing', async () => {
    const object = (name, x, values = {}) =>
      `<object id="${x}" name="${name}" x="${x}" y="50" width="10" height="10">${properties(values)}</object>`;
    const level = await withObjects(
      'Solid',
      object('door', 0) +
        object('crate', 20, { bodyType: 'dynamic' }) +
        object('lift', 40, { oneWay: true }) +
        object('secret', 60),
    );
    const world = fallingWorld();
    const placed = addLevel(world, level, { spawn: { lift: { vy: -1 }, secret: () => false } });
    world.step(4);
    expect(
      placed.entities.map((entity) => [entity.data.name, entity.y, entity.mass, entity.hitbox('body').group]),
    ).toEqual([
      ['door', 50, Infinity, 'tiles'],
      ['crate', 55, 1, 'solid'],
      ['lift', 46, Infinity, 'solid'],
    ]);
    expect(placed.entity(40).hitbox('body').oneWay).toBeTruthy();
    placed.entity('door').remove();
    expect(placed.entitiesOf('door')).toEqual([]);
    expect(await refusal(() => placed.entity('secret'))).toMatch(/no entity was made from "secret".*"door", "crate"/);
  });

  test('a wall of thousands of points is added whole', async () => {
    const teeth = Array.from({ length: 5000 }, (_, i) => `${i * 8},${i % 2}`).join(' ');
    const world = fallingWorld();
    const line = `<object><polyline points="${teeth}"/></object>`;
    addLevel(world, await withObjects('Solid', line + polygon(`${teeth} 39992,9 0,9`, 'y="100"')));
    for (const x of [4, 32_756, 32_764, 39_988]) {
      expect([-10, 90].map((y) => world.castRay(x, y, 0, 20).y)).toEqual([0.5, 100.5]);
    }
  });

  test('removing a level, or failing to add it, leaves the world empty', async () => {
    const [world, level] = [fallingWorld(), await loadTiled(sample('cave.tmx'))];
    addLevel(world, level, { spawn: () => ({}) }).remove();
    expect(await refusal(() => addLevel(world, level, { spawn: { player: {}, coin: { group: 'unknown' } } }))).toMatch(
      /unknown/,
    );
    expect(await refusal(() => addLevel(world, Promise.resolve(level)))).toMatch(/once awaited/);
    expect([world.entities, world.layers]).toEqual([[], []]);
  });
});

test('in a DiscWorld, tiles and outlines are walls until they are removed', async () => {
  const body =
    tileset('<tile id="1" type="water"/>') +
    layer('Solid', [1, 2]) +
    objects('Walls', '<object x="100" y="10" width="50" height="5"/>');
  const world = new DiscWorld();
  const walls = addLevelWalls(world, await parseTiled(tmx(body, { columns: 2 })), { bCoef: 0 });
  const discs = [8, 24, 120].map((x) => world.addDisc({ x, y: -10, radius: 2, gravityY: 0.05 }));
  world.step(100);
  expect(discs.map((disc) => (disc.y > 50 ? 'fell' : Math.round(disc.y)))).toEqual([-2, 'fell', 8]);
  for (const wall of walls) wall.remove();
  world.step(100);
  expect(discs.every((disc) => disc.y > 50)).toBe(true);
});
