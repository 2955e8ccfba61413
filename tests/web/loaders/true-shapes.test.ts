// What was drawn is what collides: felt with rays and points, and walked on.
import { DiscWorld, init, World } from 'carom';
import { addLevel, addLevelWalls, parseTiled } from 'carom/tiled';
import { beforeAll, describe, expect, test } from 'vitest';
import { D, H, layer, objects, polygon, properties, shaped, tileset, tmx, V } from './maps.js';
import { seeded } from './support.js';

beforeAll(() => init());

const walls = (body) => parseTiled(tmx(objects('Collision', body)));
/** One tile of 48 px, which covers nine cells from (0, -32). */
const largeTile = (shapes, flips = 0) =>
  parseTiled(tmx(tileset(shaped(shapes), { w: 48, h: 48 }) + layer('L', [flips + 1])));

function worldOf(level, options = {}, gravity = 0) {
  const world = new World({ gravity: { y: gravity } });
  addLevel(world, level, options);
  return world;
}

/** As a program does that knows of boxes and tiles alone. */
function worldFromParts(level) {
  const world = new World();
  for (const { x, y, body } of level.objects) {
    for (const grid of body.grids) world.addTileLayer(grid);
    for (const box of body.boxes)
      world.addEntity({ ...box, x: x + box.x, y: y + box.y, mass: Infinity, group: 'tiles' });
  }
  return world;
}

/** The y of each edge that passes this x, from the top. */
function edgesAt(points, x, closed = true) {
  const heights = points.flatMap(([x1, y1], i) => {
    const [x0, y0] = points.at(i - 1);
    return (closed || i > 0) && x0 > x !== x1 > x ? y0 + ((y1 - y0) * (x - x0)) / (x1 - x0) : [];
  });
  return heights.sort((a, b) => a - b);
}

/** From each gap between edges, a ray down and a ray up must end on the next. */
function expectEdges(world, points, closed, note) {
  for (let x = 0.5; x < 48; x += 3) {
    const edges = [-100, ...edgesAt(points, x, closed), 100];
    for (let i = 0; i < edges.length - 1; i += closed ? 2 : 1) {
      const [above, below] = [edges[i], edges[i + 1]];
      const isSliver = (a, b) => Math.abs(a - b) < 0.5;
      if (isSliver(above, below) || isSliver(above, edges[i - 1]) || isSliver(below, edges[i + 2])) continue;
      const ends = [-300, 300].map((dy) => world.castRay(x, (above + below) / 2, 0, dy)?.y ?? dy / 3);
      expect(Math.max(Math.abs(ends[0] - above), Math.abs(ends[1] - below)), `${note} at ${x}`).toBeLessThan(1 / 8);
    }
  }
}

describe.each(['polygon', 'polyline'])('any %s, even one that crosses itself,', (shape) => {
  const { below, pick } = seeded(1);
  const drawings = Array.from({ length: 60 }, () =>
    Array.from({ length: 3 + below(7) }, () => [4 * below(13), 4 * below(13)]),
  );
  const object = (points) => `<object><${shape} points="${points.join(' ')}"/></object>`;

  test('is an object as drawn, by its shapes and by its boxes and grids', async () => {
    for (const points of drawings) {
      const level = await walls(object(points));
      expectEdges(worldOf(level), points, shape === 'polygon', object(points));
      if (level.objects[0].body.boxes.length === 0 || shape === 'polygon') {
        expectEdges(worldFromParts(level), points, shape === 'polygon', object(points));
      }
    }
  });

  test('is shared among the cells of its tile as drawn, in every flip', async () => {
    for (const points of drawings) {
      const flips = pick([0, H, V, H + V, D, D + H, D + V, D + H + V]);
      const flipped = points
        .map(([x, y]) => (flips & D ? [y, x] : [x, y]))
        .map(([x, y]) => [flips & H ? 48 - x : x, (flips & V ? 48 - y : y) - 32]);
      expectEdges(worldOf(await largeTile(object(points), flips)), flipped, shape === 'polygon', object(points));
    }
  });
});

test('a room that is drawn as one polygon, out and back along a slit, is hollow', async () => {
  const points = [
    [0, 0],
    [48, 0],
    [48, 48],
    [0, 48],
    [0, 0],
    [12, 10],
    [8, 40],
    [40, 36],
    [36, 8],
    [12, 10],
  ];
  const world = worldOf(await walls(polygon(points.join(' '))));
  expect([world.queryPoint(24, 24).length, world.queryPoint(44, 24).length]).toEqual([0, 1]);
});

describe('an ellipse is round to 1/16 px', () => {
  const ellipse = (w, h, extra = '') => `<object width="${w}" height="${h}" ${extra}><ellipse/></object>`;

  function expectRound(level, [x, y], [a, b], degrees = 0) {
    const world = worldOf(level);
    for (let angle = 0; angle < 6.28; angle += 0.07) {
      // A point on it, and the normal there.
      const [point, normal] = [
        [a * Math.cos(angle), b * Math.sin(angle)],
        [b * Math.cos(angle), a * Math.sin(angle)],
      ].map(([u, v]) => {
        const turn = (degrees * Math.PI) / 180;
        return [u * Math.cos(turn) - v * Math.sin(turn), u * Math.sin(turn) + v * Math.cos(turn)];
      });
      const [dx, dy] = normal.map((part) => part / Math.hypot(...normal));
      const { fraction } = world.castRay(x + point[0] + dx, y + point[1] + dy, -2 * dx, -2 * dy);
      expect(Math.abs(2 * fraction - 1)).toBeLessThan(1 / 16);
    }
    expect(level.warnings).toEqual([]);
  }

  test('as an object of any size, turned or not', async () => {
    expectRound(await walls(ellipse(2000, 300)), [1000, 150], [1000, 150]);
    expectRound(
      await walls(ellipse(40, 20, 'rotation="30"')),
      [10 * Math.sqrt(3) - 5, 10 + 5 * Math.sqrt(3)],
      [20, 10],
      30,
    );
  });

  test('in a tile, and in a tile object that is stretched', async () => {
    expectRound(await largeTile(ellipse(48, 30, 'y="9"')), [24, -8], [24, 15]);
    const stretched = objects('O', '<object gid="1" y="160" width="480" height="160"/>');
    expectRound(await parseTiled(tmx(tileset(shaped(ellipse(16, 16))) + stretched)), [240, 80], [240, 80]);
  });
});

describe('a spawned object', () => {
  const TRIANGLE = '<polygon points="0,16 16,0 16,16"/>';
  async function spawned(shape, options, layerName = 'Things') {
    const level = await parseTiled(
      tmx(objects(layerName, `<object name="it" x="100" y="50" width="16" height="16">${shape}</object>`)),
    );
    return addLevel(new World(), level, { spawn: { it: options } }).entity('it');
  }

  test.each([
    [TRIANGLE, { group: 'sensor' }, 'polygon'],
    [TRIANGLE, { mass: Infinity }, 'polygon'],
    [TRIANGLE, {}, 'box'],
    ['<polyline points="0,0 16,16"/>', { group: 'sensor' }, 'chain'],
    ['<ellipse/>', {}, 'circle'],
    ['<ellipse/>', { w: 16, h: 16 }, 'box'],
    ['', { radius: 8 }, 'circle'],
    ['', { mass: Infinity, spin: 0.1 }, 'polygon'],
  ])('drawn as %j with %j is a %s in its place', async (shape, options, kind) => {
    const { hitboxes } = await spawned(shape, options);
    expect(hitboxes.map((hitbox) => [hitbox.shape, hitbox.bounds])).toEqual([[kind, { x: 100, y: 50, w: 16, h: 16 }]]);
  });

  test('that is solid keeps its shape as a lift, and is one box as a crate', async () => {
    const kinds = async (options) => (await spawned(TRIANGLE, options, 'Walls')).hitboxes.map(({ shape }) => shape);
    expect([await kinds({ vy: -1 }), await kinds({ mass: 1 })]).toEqual([['polygon'], ['box']]);
  });
});

describe('a walker', () => {
  function walk(level, box, steps) {
    const world = worldOf(level, {}, 0.5);
    const walker = world.addEntity(box);
    for (let step = 0; step < steps; step++) {
      walker.vx = 2;
      world.step();
    }
    return walker;
  }

  test.each([-1, -10, -30])('gets onto a plank that is turned by %i°', async (angle) => {
    const level = await walls(
      `<object y="140" width="320" height="20"/><object x="60" y="140" width="160" height="12" rotation="${angle}"/>`,
    );
    const { x, y } = walk(level, { x: 20, y: 124, w: 12, h: 16 }, 60);
    expect([x, y]).toEqual([140, expect.closeTo(124 + 92 * Math.tan((angle * Math.PI) / 180), 1)]);
  });

  test('crosses a hump in a tile', async () => {
    const hump = shaped(polygon('0,16 4,13 8,11 12,13 16,16'));
    const level = await parseTiled(tmx(tileset(hump) + layer('Walls', [0, 1, 0, 2, 2, 2]), { columns: 3, rows: 2 }));
    const { x, y } = walk(level, { x: 0, y: 8, w: 8, h: 8 }, 20);
    expect([x, y]).toEqual([40, 8]);
  });

  test('is carried by a slanting belt', async () => {
    const level = await walls(`<object><polyline points="0,50 200,0"/>${properties({ surfaceSpeed: 1 })}</object>`);
    const world = worldOf(level, {}, 0.5);
    const box = world.addEntity({ x: 20, y: 20, w: 8, h: 8 });
    world.step(60);
    expect([box.x > 60, box.y]).toEqual([true, expect.closeTo(42 - (box.x + 8) / 4, 1)]);
  });
});

test('a DiscWorld has the same walls, from tiles and from objects', async () => {
  const points = [
    [0, 40],
    [20, 4],
    [48, 30],
    [24, 44],
  ];
  const line = `<object><polyline points="${points.join(' ')}"/></object>`;
  for (const [shape, closed] of [
    [polygon(points.join(' ')), true],
    [line, false],
  ]) {
    for (const [level, top] of [
      [await walls(shape), 0],
      [await largeTile(shape), -32],
    ]) {
      const world = new DiscWorld();
      addLevelWalls(world, level);
      expectEdges(
        world,
        points.map(([x, y]) => [x, y + top]),
        closed,
        shape,
      );
    }
  }
});
