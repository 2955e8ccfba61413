import { parseTiled } from 'carom/tiled';
import { describe, expect, test } from 'vitest';
import { collisionCells, D, H, layer, objects, polygon, properties, shaped, tileset, tmx, V } from './maps.js';

const place = (tiles, gid = 1, { size = 16, w = size, h = size, extra = '' } = {}) =>
  parseTiled(tmx(tileset(tiles, { w, h, extra }) + layer('Solid', [gid]), { size }));
const typeOf = async (tiles, gid = 1, options = {}) => collisionCells(await place(tiles, gid, options))[0].type;
const wall = (object) => parseTiled(tmx(objects('Collision', object)));

describe('shapes in tiles', () => {
  const FLIPPED = [
    [0, 0, 0, 4, 8],
    [H, 12, 0, 4, 8],
    [V, 0, 8, 4, 8],
    [H + V, 12, 8, 4, 8],
    [D, 0, 0, 8, 4],
    [D + H, 8, 0, 8, 4],
    [D + V, 0, 12, 8, 4],
    [D + H + V, 8, 12, 8, 4],
  ];

  test.each([1, 8, 16, 24, 70])(
    'a box follows every flip of its %i px tile, and so does its mirror image',
    async (size) => {
      const scale = size / 16;
      for (const [bits, ...expected] of FLIPPED) {
        const [x, y, w, h] = expected.map((px) => px * scale);
        const drawnAt = (left) => shaped(`<object x="${left}" y="0" width="${4 * scale}" height="${8 * scale}"/>`);
        expect(await typeOf(drawnAt(0), bits + 1, { size })).toEqual({ boxes: [{ x, y, w, h }] });
        const mirrored = bits & D ? { x, y: size - y - h, w, h } : { x: size - x - w, y, w, h };
        expect(await typeOf(drawnAt(12 * scale), bits + 1, { size })).toEqual({ boxes: [mirrored] });
      }
    },
  );

  test.each([
    [0, { floor: [0, 16] }],
    [H, { floor: [16, 0] }],
    [V, { ceiling: [0, 16] }],
    [H + V, { ceiling: [16, 0] }],
    [D, { floor: [0, 16] }],
    [D + H, { floor: [16, 0] }],
  ])('a triangle with the flips %i is the slope %j', async (bits, type) => {
    const level = await place(shaped(polygon('0,16 16,0 16,16')), bits + 1);
    expect([collisionCells(level)[0].type, level.warnings]).toEqual([type, []]);
  });

  test.each([
    ['a trapezoid', polygon('0,8 16,0 16,16 0,16'), { floor: [8, 16] }],
    ['extra points on its edges', polygon('0,16 8,12 16,8 16,16 5,16'), { floor: [0, 8] }],
    ['an unsteady hand', polygon('0,0 15.8667,-7.9 15.9,0.0666667', 'x="0.0888889" y="15.8222"'), { floor: [0, 8] }],
    [
      'a line',
      '<object><polyline points="0,8 16,0"/></object>',
      {
        chains: [
          [
            [0, 8],
            [16, 0],
          ],
        ],
      },
    ],
    [
      'a line along the bottom',
      '<object y="16"><polyline points="0,0 16,0"/></object>',
      {
        chains: [
          [
            [0, 16],
            [16, 16],
          ],
        ],
      },
    ],
    [
      'a peak',
      polygon('0.2,15.9 7.5,3.25 16,16'),
      {
        polygons: [
          [
            [0, 16],
            [7.5, 3.25],
            [16, 16],
          ],
        ],
      },
    ],
    ['a triangle on a box', `${polygon('0,8 16,0 16,8')}<object y="8" width="16" height="8"/>`, { floor: [8, 16] }],
    ['a square polygon', polygon('0,0 16,0 16,16 0,16'), {}],
    ['a box that just misses the edges', '<object x="0.2" y="-0.1" width="15.6" height="16.3"/>', {}],
    [
      'a box inset by a pixel',
      '<object x="1" y="1" width="14" height="14"/>',
      { boxes: [{ x: 1, y: 1, w: 14, h: 14 }] },
    ],
    [
      'an L',
      polygon('0,0 8,0 8,8 16,8 16,16 0,16'),
      {
        boxes: [
          { x: 0, y: 0, w: 8, h: 16 },
          { x: 8, y: 8, w: 8, h: 8 },
        ],
      },
    ],
    [
      'a coin beside a wall',
      '<object type="coin" width="4" height="4"/><object y="8" width="16" height="8"/>',
      { boxes: [{ x: 0, y: 8, w: 16, h: 8 }] },
    ],
  ])('%s needs no warning', async (_, shapes, type) => {
    const level = await place(shaped(shapes));
    expect([collisionCells(level).map((cell) => cell.type), level.warnings]).toEqual([[type], []]);
  });

  test('each shape has its own one-way, and a line called platform is one', async () => {
    const ledge = `<object x="8" width="8" height="4">${properties({ oneWay: 'left' })}</object>`;
    const line = '<object type="platform" y="9"><polyline points="0,0 16,0"/></object>';
    const level = await place(shaped(`<object width="8" height="4"/>${ledge}${line}`));
    expect(collisionCells(level).map(({ type }) => type)).toEqual([
      { boxes: [{ x: 0, y: 0, w: 8, h: 4 }] },
      { oneWay: 'left', boxes: [{ x: 8, y: 0, w: 8, h: 4 }] },
      {
        oneWay: true,
        chains: [
          [
            [0, 9],
            [16, 9],
          ],
        ],
      },
    ]);
  });

  test("a caller's polygons are flipped like drawn ones", async () => {
    const types = {
      1: {
        polygons: [
          [
            [0, 0],
            [4, 8],
            [0, 16],
          ],
        ],
      },
    };
    const level = await parseTiled(tmx(tileset() + layer('L', [H + 1])), { types });
    expect(collisionCells(level)[0].type).toEqual({
      polygons: [
        [
          [16, 0],
          [12, 8],
          [16, 16],
        ],
      ],
    });
  });

  test("a large tile stands on its cell's bottom-left corner, also on its side", async () => {
    const corners = async (gid) => collisionCells(await place('', gid, { w: 16, h: 32 })).map(({ x, y }) => [x, y]);
    expect(await corners(1)).toEqual([
      [0, -16],
      [0, 0],
    ]);
    expect(await corners(D + 1)).toEqual([
      [0, 0],
      [16, 0],
    ]);
  });

  test('a wide slope is shared exactly among its cells', async () => {
    const level = await place(shaped(polygon('0,16 32,0 32,16')), 1, { w: 32 });
    expect(collisionCells(level).map((cell) => cell.type)).toEqual([{ floor: [0, 8] }, { floor: [8, 16] }]);
  });

  test('a tile offset moves a slope whole', async () => {
    const level = await place(`<tileoffset x="-3" y="4"/>${shaped(polygon('0,16 16,0 16,16'))}`);
    expect(collisionCells(level)).toMatchObject([{ x: -3, y: 4, type: { floor: [0, 16] } }]);
  });

  test('a tile drawn at the size of the grid has its shapes scaled', async () => {
    const options = { w: 64, h: 64, extra: 'tilerendersize="grid"' };
    expect(await typeOf(shaped('<object y="32" width="64" height="32"/>'), 1, options)).toEqual({
      boxes: [{ x: 0, y: 8, w: 16, h: 8 }],
    });
  });

  test('large tiles that overlap both collide', async () => {
    const level = await parseTiled(
      tmx(tileset(shaped('<object y="8" width="32" height="2"/>'), { w: 32 }) + layer('Solid', [1, 2]), { columns: 2 }),
    );
    expect(
      collisionCells(level)
        .filter((cell) => cell.x === 16)
        .map((cell) => cell.type),
    ).toEqual([{ boxes: [{ x: 0, y: 8, w: 16, h: 2 }] }, {}]);
  });

  test('a one-way side and a belt turn with their tile', async () => {
    const tile = `<tile id="0">${properties({ oneWay: true, surfaceSpeed: 2 })}</tile>`;
    expect(await typeOf(tile, H + 1)).toEqual({ oneWay: true, surfaceSpeed: -2 });
    expect((await typeOf(tile, V + 1)).oneWay).toBe('down');
    expect((await typeOf(tile, D + H + 1)).oneWay).toBe('right');
  });
});

describe('shapes of objects', () => {
  const bodyOf = async (object) => (await wall(object)).objects[0].body;

  test.each([
    ['<object x="10" width="20" height="20"><ellipse/></object>', [{ x: 10, y: 10, radius: 10 }]],
    ['<object width="20" height="8" rotation="90"><capsule/></object>', [{ x: 4, y: 4, radius: 4, dx: 0, dy: 12 }]],
    [
      polygon('0,16 8,8 16,0 16,16 0,16'),
      [
        {
          points: [
            [0, 16],
            [16, 0],
            [16, 16],
          ],
        },
      ],
    ],
    [
      '<object><polyline points="0,0 9,0 9,9 0.4,0.3"/></object>',
      [
        {
          points: [
            [0, 0],
            [9, 0],
            [9, 9],
            [0, 0],
          ],
          open: true,
        },
      ],
    ],
    [
      '<object name="platform"><polyline points="0,0 9,3"/></object>',
      [
        {
          points: [
            [0, 0],
            [9, 3],
          ],
          open: true,
          oneWay: true,
        },
      ],
    ],
    ['<object width="20" height="8" rotation="-90"/>', [{ x: 0, y: 0, w: 8, h: 20 }]],
  ])('%s is %j', async (object, shapes) => {
    const level = await wall(object);
    expect([level.objects[0].body.shapes, level.warnings]).toEqual([shapes, []]);
  });

  test('a dynamic polygon is boxes, with a warning, and a dynamic circle is itself', async () => {
    const dynamic = (shape) =>
      wall(`<object id="3" width="16" height="16">${shape}${properties({ bodyType: 'dynamic' })}</object>`);
    const level = await dynamic('<polygon points="0,16 16,0 16,16"/>');
    expect(level.objects[0].body.boxes).toEqual([
      { x: 0, y: 12, w: 8, h: 4 },
      { x: 8, y: 4, w: 8, h: 12 },
    ]);
    expect(level.warnings).toEqual([expect.stringMatching(/^object 3 .*its polygon is approximated by boxes/)]);
    expect((await dynamic('<ellipse/>')).warnings).toEqual([]);
  });

  test("a tile object's shapes are scaled, flipped and turned with it", async () => {
    const object = `<object gid="${H + 1}" x="100" y="100" width="32" height="48" rotation="90"/>`;
    const level = await parseTiled(tmx(tileset(shaped('<object width="4" height="8"/>')) + objects('Trees', object)));
    expect(level.objects[0]).toMatchObject({
      x: 100,
      y: 100,
      w: 48,
      h: 32,
      body: { mode: 'static', boxes: [{ x: 24, y: 24, w: 24, h: 8 }] },
    });
  });

  test('a rectangle with a surface becomes a tile, but not for a Box2D friction', async () => {
    const belt = (values) => bodyOf(`<object width="50" height="5">${properties(values)}</object>`);
    expect(await belt({ surfaceSpeed: 1 })).toMatchObject({
      boxes: [],
      grids: [{ tileWidth: 50, tileHeight: 5, types: { 1: { surfaceSpeed: 1 } } }],
    });
    expect(await belt({ friction: 1, bodyType: 'static' })).toMatchObject({ boxes: [{ w: 50, h: 5 }], grids: [] });
  });

  test('surfaces past the limit are left out, with a warning', async () => {
    const level = await wall(`<object width="5" height="5">${properties({ friction: 1 })}</object>`.repeat(513));
    expect(level.objects.flatMap((object) => object.body.grids)).toHaveLength(512);
    expect(level.objects[512].body.boxes).toEqual([{ x: 0, y: 0, w: 5, h: 5 }]);
    expect(level.warnings).toEqual([expect.stringContaining('its surface is left out')]);
  });
});
