// What lies around a map: its world, its project, and what old or hand-made files leave out.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { BoxWorld, DiscWorld, init } from 'carom';
import { addLevel, addLevelWalls, loadTiled, loadTiledWorld, parseTiled, readerOf } from 'carom/tiled';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { collisionCells, layer, objects, properties, tileset, tmx } from './maps.js';
import { refusal } from './support.js';

beforeAll(() => init());

describe('a world', () => {
  const room = (gids) =>
    tmx(
      `<tileset firstgid="1" source="set.tsx"/>${layer('Walls', gids)}${objects('O', '<object name="a" x="3" y="4"/>')}`,
      { columns: 2 },
    );
  const files = {
    'set.tsx': tileset('<tile id="1" type="ladder"/>'),
    'r_0_0.tmx': room([1, 2]),
    'r_-2_1.tmx': room([2, 1]),
  };
  const pattern = { regexp: 'r_(-?\\d+)_(-?\\d+)\\.tmx', multiplierX: 32, multiplierY: 16, offsetY: 100 };
  const load = (world, options = {}) =>
    loadTiledWorld('a.world', { read: readerOf({ ...files, 'a.world': JSON.stringify(world) }), ...options });
  const places = ({ levels }) => levels.map(({ name, x, y }) => [name, x, y]);

  test('puts each map at its place, numbers their tiles alike, and reads a tileset once', async () => {
    const maps = [{ fileName: 'r_0_0.tmx', x: -32, y: 8 }, { fileName: 'r_-2_1.tmx' }];
    const { levels } = await load({ type: 'world', maps }, { limits: { files: 4 } });
    expect(levels.map((level) => collisionCells(level).map(({ x, y }) => [x, y]))).toEqual([
      [
        [-32, 8],
        [-16, 8],
      ],
      [
        [0, 0],
        [16, 0],
      ],
    ]);
    expect([levels[0].objects[0].x, levels[0].objects[0].y, levels[0].parallaxOrigin]).toEqual([
      -29,
      12,
      { x: -32, y: 8 },
    ]);
    expect(levels.map(({ grids }) => [...grids[0].tiles])).toEqual([
      [1, 2],
      [2, 1],
    ]);
  });

  test('finds maps by a pattern, on the disk or among the names given', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'carom-world-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const all = { ...files, 'a.world': JSON.stringify({ patterns: [pattern] }) };
    for (const [name, text] of Object.entries(all)) writeFileSync(join(folder, name), text);
    const expected = [
      ['r_-2_1', -64, 116],
      ['r_0_0', 0, 100],
    ];
    expect(places(await loadTiledWorld(join(folder, 'a.world')))).toEqual(expected);
    expect(places(await load({ patterns: [pattern] }, { fileNames: Object.keys(files) }))).toEqual(expected);
    expect(await refusal(() => loadTiled(join(folder, 'a.world')))).toMatch(/load it with loadTiledWorld/);
  });

  test.each([
    [{ maps: [{ fileName: 'gone.tmx' }] }, /a\.world, line 1: "gone\.tmx" cannot be read/],
    [{ patterns: [{ regexp: '(' }] }, /regexp is "\("; it must be a regular expression/],
    [{ patterns: [{ regexp: 'r_' }] }, /finds two numbers/],
    [{ patterns: [{ regexp: '(.*)*x' }] }, /^limit: .*too many repeats/],
    [{ patterns: [{ regexp: 'x(\\d)(\\d)' }] }, /has no maps: no map beside the world matches/],
  ])('%j is refused', async (world, message) => {
    expect(await refusal(() => load(world, { fileNames: Object.keys(files) }))).toMatch(message);
  });

  test('with a pattern and a reader of its own, asks for the names', async () => {
    expect(await refusal(() => load({ patterns: [pattern] }))).toMatch(/`fileNames`/);
  });
});

describe("a project's classes", () => {
  const member = (name, value, propertyType = undefined) => ({
    name,
    value,
    propertyType,
    type: propertyType ? 'class' : 'string',
  });
  const propertyTypes = [
    { type: 'enum', name: 'Mood', values: ['calm'] },
    { type: 'class', name: 'Stats', members: [member('hp', 3), member('speed', 1)] },
    { type: 'class', name: 'Rock', useAs: ['tile', 'layer'], members: [member('solid', true), member('friction', 2)] },
    { type: 'class', name: 'Slime', members: [member('color', 'green'), member('stats', { speed: 2 }, 'Stats')] },
  ];
  const options = (types = propertyTypes) => ({
    project: 'game.tiled-project',
    read: readerOf({ 'game.tiled-project': JSON.stringify({ propertyTypes: types }) }),
  });
  const stats = `<properties><property name="own" type="class" propertytype="Stats">${properties({ hp: 9 })}</property></properties>`;
  const things = `<object type="Slime">${properties({ color: 'red' })}</object><object type="Rock">${stats}</object>`;
  const map = tmx(
    tileset(`<tile id="0" type="Rock">${properties({ friction: 0.5 })}</tile>`) +
      layer('A', [1]) +
      layer('B', [2]).replace('<layer', '<layer class="Rock"') +
      objects('O', things),
  );

  test('give their defaults to tiles, layers, objects and properties', async () => {
    const level = await parseTiled(map, options());
    expect(collisionCells(level).map(({ type }) => type)).toEqual([{ friction: 0.5 }, { friction: 2 }]);
    expect(level.objects.map((object) => object.properties)).toEqual([
      { color: 'red', stats: { hp: 3, speed: 2 } },
      { own: { hp: 9, speed: 1 } },
    ]);
    expect(level.warnings).toEqual([]);
  });

  test('are asked for when a property needs them', async () => {
    expect((await parseTiled(map)).warnings).toContainEqual(expect.stringMatching(/class "Stats".*`project`/));
  });

  test('cannot hold themselves', async () => {
    const endless = [{ type: 'class', name: 'Slime', members: [member('twin', {}, 'Slime')] }];
    expect(await refusal(() => parseTiled(map, options(endless)))).toMatch(/"Slime" is a member of itself/);
  });
});

test('tints multiply through groups', async () => {
  const tinted = (tint) => layer('L', [0]).replace('<layer', `<layer ${tint}`);
  const level = await parseTiled(
    tmx(`<group tintcolor="#ff8040">${tinted('tintcolor="#808080ff"')}${tinted('')}</group>`),
  );
  expect(level.layers.map(({ tint }) => tint)).toEqual(['#80404080', '#ff8040']);
});

test('an old image layer lies at its x and y, and an old tile layer as many tiles away', async () => {
  const picture = (place) => `<imagelayer ${place}><image source="a.png" trans="FF00ff"/></imagelayer>`;
  const moved = layer('L', [0]).replace('<layer', '<layer x="2" y="1"');
  const level = await parseTiled(tmx(picture('x="5" y="7"') + picture('x="5" offsetx="1"') + moved));
  expect(level.layers.map(({ x, y }) => [x, y])).toEqual([
    [5, 7],
    [1, 0],
    [32, 16],
  ]);
  expect(level.images).toEqual([{ path: 'a.png', written: 'a.png', transparent: '#FF00ff' }]);
});

test("the properties and the offset of a tile's object group count for its shapes", async () => {
  const group = `<objectgroup offsety="2">${properties({ oneWay: true })}<object width="16" height="4"/></objectgroup>`;
  const level = await parseTiled(tmx(tileset(`<tile id="0">${group}</tile>`) + layer('L', [1])));
  expect(level.kinds[1].type).toEqual({ oneWay: true, boxes: [{ x: 0, y: 2, w: 16, h: 4 }] });
});

test.each([
  ['tilecount="4" columns="4"><image source="a.png"/>', /has no tile 4, which the map uses/],
  ['><image source="a.png" width="32" height="32"/>', /has no tile 4, which the map uses/],
  ['><tile id="0"><image source="a.png"/></tile>', /has no tile 4, which the map uses/],
  ['><image source="a.png"/>', /has no `columns`/],
])('a tileset of %s is warned of', async (rest, warning) => {
  const level = await parseTiled(tmx(`<tileset firstgid="1" name="set" ${rest}</tileset>${layer('Walls', [5])}`));
  expect(level.warnings).toEqual([expect.stringMatching(warning)]);
});

test('a level can be put anywhere, in either world', async () => {
  const things = objects(
    'Walls',
    '<object x="40" width="8" height="8"/><object name="coin" x="60" y="2" width="4" height="4"/>',
  );
  const level = await parseTiled(tmx(tileset() + layer('Solid', [1]) + things));
  const placed = addLevel(new BoxWorld(), level, { x: 320, y: -8, spawn: { coin: { group: 'sensor' } } });
  expect([...placed.layers, ...placed.entities, placed.offset].map(({ x, y }) => [x, y])).toEqual([
    [320, -8],
    [360, -8],
    [380, -6],
    [320, -8],
  ]);
  const discs = new DiscWorld();
  addLevelWalls(discs, level, { x: 320, y: -8 });
  expect([324, 364, 4].map((x) => discs.castRay(x, -58, 0, 100)?.fraction)).toEqual([0.5, 0.5, undefined]);
  expect(await refusal(() => addLevel(new BoxWorld(), level, { x: Number.NaN }))).toMatch(/x is NaN/);
});
