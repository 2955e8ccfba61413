import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadLdtk } from 'carom/ldtk';
import { cellsOf, loadTiled } from 'carom/tiled';
import { describe, expect, test } from 'vitest';
import { collisionCells } from './maps.js';
import { noRealData, realData, realFiles, SAVINGS, SKIPPED } from './support.js';

const tiled = (name) => loadTiled(join(realData, 'levels/tiled', name));
const ldtk = (name) => loadLdtk(join(realData, 'levels/ldtk', name));
const named = (level, name) => level.layers.find((layer) => layer.name === name);
const isFlipped = (sprite) => sprite.flipX || sprite.flipY || sprite.flipDiagonal;
const tally = (sprites) =>
  `${sprites.length}${sprites.some(isFlipped) ? ` (${sprites.filter(isFlipped).length})` : ''}`;
const counts = (level) =>
  Object.fromEntries(
    level.layers.filter((layer) => layer.kind === 'tiles').map((layer) => [layer.name, tally([...cellsOf(layer)])]),
  );
const values = (layer) =>
  [1, 2, 3].map((id) => [...cellsOf(layer)].filter((cell) => cell.tile.id === id).length).join('/');
const sizeOf = (level) => `${level.w / level.tileWidth}x${level.h / level.tileHeight}@${level.tileWidth}`;
const rectangle = (x, y, w, h) => [
  { x, y },
  { x: x + w, y },
  { x: x + w, y: y + h },
  { x, y: y + h },
];

describe.skipIf(noRealData)(`real Tiled maps${SKIPPED}`, () => {
  test.each([
    ['rs-tiled/tiled_flipped.tmx', '2x2@32', { 'Tile Layer 1': '4 (4)' }, 0],
    ['rs-tiled/tiled_group_layers.tmx', '8x8@32', { 'tile-1': '9', 'tile-2': '9', 'tile-3': '9' }, 0],
    ['rs-tiled/tiled_base64_zlib_infinite.tmx', '64x64@32', { Background: '2304', Ground: '273', Overlay: '3' }, 4],
    ['rs-tiled/tiled_base64_zstandard.tmx', '100x100@32', { 'Tile Layer 1': '161' }, 4],
    ['rs-tiled/templates/example.tmx', '100x100@32', { 'Tile Layer 1': '10000' }, 4],
    ['excalibur/orthogonal.tmx', '10x10@16', { Ground: '100', Solid: '23', Above: '3' }, 4],
    [
      'excalibur/example-city-gzip.tmx',
      '100x100@16',
      { Ground: '10000 (22)', 'Ground Level 2': '23', Solid: '555 (1)', 'Solid Level 2': '338' },
      6,
    ],
    [
      'excalibur/orthogonal-complex.tmj',
      '10x10@16',
      { Ground: '100', PlayerLayer: '37', Above: '2', InvisibleLayer: '1' },
      5,
    ],
    ['sticker-knight/sandbox.tmx', '79x45@32', {}, 114],
  ])('%s has its size, cells and objects', async (name, size, cells, objects) => {
    const level = await tiled(name);
    expect([sizeOf(level), counts(level), level.objects.length]).toEqual([size, cells, objects]);
  });

  test('flips are read in row order', async () => {
    const cells = [...cellsOf((await tiled('rs-tiled/tiled_flipped.tmx')).layers[0])];
    const spelled = cells.map(
      (cell) => `${cell.tile.id}${cell.flipX ? 'H' : ''}${cell.flipY ? 'V' : ''}${cell.flipDiagonal ? 'D' : ''}`,
    );
    expect(spelled).toEqual(['3HVD', '3V', '3H', '3D']);
  });

  test('only the first layer is outside a group', async () => {
    expect((await tiled('rs-tiled/tiled_group_layers.tmx')).layers.map((layer) => layer.tags.length)).toEqual([
      0, 1, 2,
    ]);
  });

  test('an infinite map reaches into negative columns', async () => {
    const cells = [...cellsOf(named(await tiled('rs-tiled/tiled_base64_zlib_infinite.tmx'), 'Background'))];
    const range = (key) => [Math.min(...cells.map((cell) => cell[key])), Math.max(...cells.map((cell) => cell[key]))];
    expect([range('column'), range('row')]).toEqual([
      [-16, 31],
      [0, 47],
    ]);
  });

  test('templates fill in objects and the shapes of tiles', async () => {
    const level = await tiled('rs-tiled/templates/example.tmx');
    const shaped = level.tilesets[0].tiles.filter((tile) => tile.shapes.length);
    expect(shaped).toHaveLength(15);
    expect(shaped.find((tile) => tile.index === 2).shapes[0].points).toEqual(
      expect.arrayContaining(rectangle(0, 0, 32, 16)),
    );
    expect(
      level.objects.map((object) => [object.type, object.sprite.tile.tileset, object.properties.playable]),
    ).toEqual([true, false, false, false].map((playable) => ['simple_figure', 'simple_figure', playable]));
  });

  test('a solid layer collides, with the shapes of an external tileset', async () => {
    const level = await tiled('excalibur/orthogonal.tmx');
    expect(named(level, 'Above').properties.solid).toBe(false);
    expect(level.tilesets[1].tiles.find((tile) => tile.index === 95).shapes[0].points).toEqual(rectangle(2, 2, 12, 14));
    expect(level.grids.map((grid) => grid.layer)).toEqual(['Solid']);
    expect(collisionCells(level)).toHaveLength(23);
    expect(collisionCells(level).map((cell) => cell.type)).toContainEqual({ boxes: [{ x: 2, y: 2, w: 12, h: 14 }] });
  });

  test('a JSON map has its image layers, and its ellipse as a polygon', async () => {
    const level = await tiled('excalibur/orthogonal-complex.tmj');
    expect(level.layers.filter((layer) => layer.image).map((layer) => [layer.x, layer.y])).toEqual([
      [177, -17],
      [-103, 38],
    ]);
    expect(level.grids.map((grid) => grid.layer)).toEqual(['PlayerLayer']);
    expect([collisionCells(level).some(({ type }) => type.polygons), level.warnings]).toEqual([true, []]);
  });

  test('a map of objects alone has its walls, crates and hero', async () => {
    const { layers, objects } = await tiled('sticker-knight/sandbox.tmx');
    const count = (matches) => objects.filter(matches).length;
    expect(layers).toHaveLength(11);
    expect(count((object) => object.name === 'block' || object.type === 'coin' || object.type === 'hero')).toBe(9);
    expect(count((object) => object.rotation !== 0)).toBe(8);
    expect(count((object) => object.sprite && isFlipped(object.sprite))).toBe(13);
    expect(count((object) => object.body.mode === 'static')).toBe(18);
    expect(count((object) => object.body.mode === 'dynamic')).toBe(2);
    expect(objects.find((object) => object.name === 'hero')).toMatchObject({ x: 45, y: 819.5, w: 128, h: 160 });
  });
});

describe.skipIf(noRealData)(`real LDtk projects${SKIPPED}`, () => {
  test('the platformer has its levels, values, art and player', async () => {
    const { levels } = await ldtk('Typical_2D_platformer_example.ldtk');
    expect(levels.map((level) => [sizeOf(level), level.x, level.y, values(named(level, 'Collisions'))])).toEqual([
      ['53x21@16', 0, 0, '441/21/195'],
      ['42x22@16', 352, -352, '579/7/133'],
      ['29x16@16', 80, 336, '376/11/13'],
      ['19x20@16', 848, 0, '317/3/2'],
    ]);
    expect(tally(named(levels[0], 'Collisions').sprites)).toBe('784 (158)');
    expect(levels[0].objects.find((object) => object.type === 'Player')).toMatchObject({
      x: 172,
      y: 184,
      w: 24,
      h: 24,
    });
    const open = collisionCells(levels[0]).filter((cell) => cell.type.solid === false);
    expect(open.map((cell) => cell.name)).toEqual(Array(21).fill('ladder'));
  });

  test('each layer has its own grid', async () => {
    const { levels, worlds } = await ldtk('Test_file_for_API_showing_all_features.ldtk');
    const [level] = levels;
    expect([levels.length, worlds[0].layout, level.w, level.h, level.objects.length]).toEqual([
      4,
      'LinearVertical',
      680,
      568,
      11,
    ]);
    expect(named(level, 'IntGrid_8px_grid')).toMatchObject({ tileWidth: 8, chunks: [{ columns: 85, rows: 71 }] });
    expect(named(level, 'IntGrid_without_rules')).toMatchObject({ tileWidth: 16, chunks: [{ columns: 43, rows: 36 }] });
    expect(counts(level)).toMatchObject({ IntGrid_8px_grid: '60', IntGrid_with_rules: '36' });
    expect(values(named(level, 'IntGrid_without_rules'))).toBe('20/16/36');
    expect(tally(named(level, 'Tiles').sprites)).toBe('32 (7)');
  });

  test('levels in files of their own lie edge to edge', async () => {
    const { levels } = await ldtk('SeparateLevelFiles.ldtk');
    expect(levels.map((level) => [sizeOf(level), level.x, level.y, counts(level).IntGrid])).toEqual([
      ['15x15@16', 0, 0, '18'],
      ['15x15@16', 240, 0, '20'],
      ['15x15@16', 480, 0, '13'],
    ]);
  });

  test('every world is read', async () => {
    const { worlds } = await ldtk('multiWorldsTest.ldtk');
    const total = (world) => world.levels.reduce((sum, level) => sum + Number(counts(level).IntGrid), 0);
    expect(worlds.map((world) => [world.levels.length, total(world)])).toEqual([
      [5, 67],
      [3, 512],
      [5, 85],
    ]);
  });
});

describe.skipIf(noRealData)(`real levels as people save them${SKIPPED}`, () => {
  const backslashes = (text) =>
    text
      .replace(/( (?:source|template)=")([^"]*)/g, (_, key, path) => key + path.replaceAll('/', '\\'))
      .replace(/("\w*RelPath": ")([^"]*)/gi, (_, key, path) => key + path.replaceAll('/', '\\\\'));
  const digest = (loaded) =>
    JSON.stringify(loaded, (key, value) =>
      key === 'written' ? undefined : ArrayBuffer.isView(value) ? value.join() : value,
    );
  const ways = [
    backslashes,
    SAVINGS['a byte order mark'],
    SAVINGS.CRLF,
    SAVINGS['UTF-16'],
    SAVINGS['big-endian UTF-16'],
  ];

  test.each(realFiles('levels', /\.(tmx|tmj|ldtk)$/))(
    '%s loads the same, with no warning about a shape',
    async (name) => {
      const load = (options) =>
        (name.endsWith('.ldtk') ? loadLdtk : loadTiled)(join(realData, 'levels', name), options);
      const loaded = await load({});
      expect(loaded.warnings.filter((warning) => /shape|approximat|left out/.test(warning))).toEqual([]);
      const clean = digest(loaded);
      for (const save of ways)
        expect(digest(await load({ read: (path) => save(readFileSync(path, 'utf8')) })) === clean, `${save}`).toBe(
          true,
        );
    },
  );
});
