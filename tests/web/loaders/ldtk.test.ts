import { loadLdtk, parseLdtk, readerOf } from 'carom/ldtk';
import { expect, test } from 'vitest';
import { collisionCells, ldtk, ldtkLayer, ldtkLevel, tmx } from './maps.js';
import { refusal, SAVINGS, sampleText } from './support.js';

const intGrid = (intGridCsv, fields = {}) =>
  ldtkLayer('IntGrid', { intGridCsv, ...fields }, { columns: intGridCsv.length });
const firstLevel = async (layers, fields = {}, options = {}) =>
  (await parseLdtk(ldtk([ldtkLevel(layers)], fields), options)).levels[0];
const tilesets = [
  {
    uid: 9,
    identifier: 'Art',
    relPath: 'art\\a.png',
    tileGridSize: 16,
    enumTags: [
      { enumValueId: 'Solid', tileIds: [0] },
      { enumValueId: 'Spikes', tileIds: [1] },
    ],
    customData: [
      { tileId: 2, data: '{"solid": true, "floor": [0, 16]}' },
      { tileId: 3, data: 'oneWay\nfriction: 0.5' },
    ],
  },
];

test('values are looked up by value, and not all are solid', async () => {
  const intGridValues = [
    { value: 3, identifier: 'deep', groupUid: 5 },
    { value: 1, identifier: null },
    { value: 2, identifier: 'OneWay' },
  ];
  const defs = { layers: [{ uid: 1, intGridValues, intGridValuesGroups: [{ uid: 5, identifier: 'water' }] }] };
  const kinds = async (options) =>
    collisionCells(await firstLevel([intGrid([1, 2, 3])], { defs }, options)).map(({ name, type }) => [name, type]);
  expect(await kinds({})).toEqual([
    ['', {}],
    ['OneWay', { oneWay: true }],
    ['deep', { solid: false }],
  ]);
  expect((await kinds({ solid: [3] })).map(([, type]) => type.solid)).toEqual([false, false, undefined]);
});

test('tile layers collide by tags and custom data, with flips, tile 0 and stacked tiles', async () => {
  const gridTiles = [
    [0, 0, 0],
    [0, 1, 0],
    [16, 2, 1],
    [32, 3, 0],
    [48, 4, 0],
  ].map(([x, t, f]) => ({ px: [x, 0], src: [t * 16, 0], t, f }));
  const level = await firstLevel([ldtkLayer('Tiles', { gridTiles, __tilesetDefUid: 9 }, { columns: 4 })], {
    defs: { tilesets },
  });
  expect(collisionCells(level).map(({ x, type }) => [x, type])).toEqual([
    [0, {}],
    [16, { floor: [16, 0] }],
    [32, { oneWay: true, friction: 0.5 }],
    [0, { solid: false }],
  ]);
  expect(level.layers[0].sprites[2]).toMatchObject({
    flipX: true,
    flipY: false,
    tile: { image: 'art/a.png', source: { x: 32, y: 0 } },
  });
});

test('art that rules have drawn does not collide, whatever its layer is called', async () => {
  const art = { autoLayerTiles: [{ px: [0, 0], src: [0, 0], t: 4 }], __tilesetDefUid: 9 };
  const level = await firstLevel([ldtkLayer('AutoLayer', art, { name: 'Wall_tops' }), intGrid([0, 1], art)], {
    defs: { tilesets },
  });
  expect(collisionCells(level)).toMatchObject([{ x: 16, y: 0 }]);
});

test("a layer adds its offset to its level's place, and the first is on top", async () => {
  const entity = {
    __identifier: 'Mob',
    px: [40, 32],
    __pivot: [0.5, 1],
    width: 20,
    height: 10,
    fieldInstances: [{ __identifier: 'patrol', __value: [{ cx: 2, cy: 1 }] }],
  };
  const offset = { __pxTotalOffsetX: 3, __pxTotalOffsetY: -4 };
  const layers = [
    ldtkLayer('Entities', { entityInstances: [entity], ...offset }),
    intGrid([0, 1], { __gridSize: 8, ...offset }),
  ];
  const [level] = (await parseLdtk(ldtk([ldtkLevel(layers, { worldX: -100, worldY: 200 })]))).levels;
  expect(level.layers.map((layer) => layer.name)).toEqual(['IntGrid', 'Entities']);
  expect(collisionCells(level)).toMatchObject([{ x: -89, y: 196 }]);
  expect(level.objects).toMatchObject([
    { x: -67, y: 218, w: 20, h: 10, properties: { patrol: [{ cx: 2, cy: 1, x: -57, y: 220 }] } },
  ]);
});

test.each([
  ['LinearHorizontal', [64, 0]],
  ['LinearVertical', [0, 32]],
  ['GridVania', [-1, -1]],
])('in the layout %s, a second level at -1, -1 lies at %j', async (worldLayout, place) => {
  const levels = [0, 1].map(() => ldtkLevel([], { worldX: -1, worldY: -1 }));
  const project = await parseLdtk(ldtk([], { worldLayout: null, worlds: [{ identifier: 'W', worldLayout, levels }] }));
  expect([project.levels[1].x, project.levels[1].y]).toEqual(place);
});

test('levels number their tiles alike, and the project lists their warnings', async () => {
  const defs = { layers: [{ uid: 1, intGridValues: [{ value: 2, identifier: 'ladder' }] }] };
  const project = await parseLdtk(
    ldtk([ldtkLevel([intGrid([1, 2])]), ldtkLevel([intGrid([2])], { identifier: 'Two' })], { defs }),
  );
  expect(project.levels.map((level) => [...level.grids[0].tiles])).toEqual([[1, 2], [2]]);
  expect(project.warnings).toEqual([expect.stringMatching(/^Two: nothing came out solid/)]);
});

test('a background picture is the bottom layer', async () => {
  const fields = { bgRelPath: 'sky.png', __bgPos: { topLeftPx: [2, 3], scale: [2, 2], cropRect: [0, 5, 32, 16] } };
  const [level] = (await parseLdtk(ldtk([ldtkLevel([intGrid([1])], fields)]))).levels;
  expect(level.layers[0]).toMatchObject({
    kind: 'image',
    x: 2,
    y: 3,
    image: { path: 'sky.png', w: 64, h: 32, source: { y: 5 } },
  });
});

test('a separate level is read from beside the project, and its faults name it', async () => {
  const project = ldtk([ldtkLevel(null, { externalRelPath: 'p\\one.ldtkl' })]);
  const load = (level) =>
    loadLdtk('w/p.ldtk', { read: (path) => ({ 'w/p.ldtk': project, 'w/p/one.ldtkl': JSON.stringify(level) })[path] });
  expect(collisionCells((await load(ldtkLevel([intGrid([1, 1])]))).levels[0])).toHaveLength(2);
  expect(await refusal(() => load(ldtkLevel([intGrid([0.5])])))).toMatch(
    /^bad-file: w\/p\/one\.ldtkl, line 1: layer "IntGrid" has 0.5 at column 0/,
  );
  expect(await refusal(() => load(ldtkLevel(null, { externalRelPath: 'one.ldtkl' })))).toMatch(
    /one\.ldtkl, line 1: layerInstances is missing/,
  );
  expect(await refusal(() => loadLdtk('p.ldtk', { read: readerOf({ 'p.ldtk': project }) }))).toMatch(
    /p\.ldtk, line 12: .*one\.ldtkl" cannot be read: it is not among/,
  );
});

test('numbers in quotes are read', async () => {
  const quoted = sampleText('cave.ldtk').replace(/(?<=[ [])[\d.]+(?=[,\]\s])/g, '"$&"');
  expect(await parseLdtk(quoted)).toEqual(await parseLdtk(sampleText('cave.ldtk')));
});

test.each(Object.entries(SAVINGS))('a project saved with %s loads the same', async (_, save) => {
  expect(await parseLdtk(save(sampleText('cave.ldtk')))).toEqual(await parseLdtk(sampleText('cave.ldtk')));
});

test.each([
  [
    sampleText('cave.ldtk').replace(
      '"__cWid": 6,\n          "__cHei": 4,\n          "__gridSize": 16,\n          "layerDefUid"',
      '"__cWid": 7, "__cHei": 4, "__gridSize": 16, "layerDefUid"',
    ),
    'levels[0].layerInstances[1].intGridCsv is a list of 24; it must be a list of 7 by 4 values',
  ],
  [
    sampleText('cave.ldtk').replace('[24, 32]', '[24, null]'),
    'line 35: levels[0].layerInstances[0].entityInstances[0].px is [24, null]',
  ],
  [sampleText('cave.ldtk').slice(0, 600), 'the file ends too soon'],
  [
    ldtk([ldtkLevel([ldtkLayer('Tiles', { gridTiles: [{}], __tilesetDefUid: 4 })])]),
    '__tilesetDefUid is 4; it must be the uid of a tileset',
  ],
  [ldtk([]), 'the project has no levels'],
  [JSON.stringify(ldtkLevel([])), 'this is one level of an LDtk project'],
  [tmx(''), 'load Tiled maps with carom/tiled'],
  ['{}', 'this is not an LDtk project'],
])('error %# names the file, the place and the cause', async (file, message) => {
  const found = await refusal(() => parseLdtk(file, { fileName: 'p.ldtk' }));
  expect(found).toMatch(/^bad-file: p\.ldtk, line \d+: /);
  expect(found).toContain(message);
});

const large = [{ uid: 9, relPath: 'set.png', tileGridSize: 32 }];

test.each([
  ['FitInside', [36, 44, 8, 8], [0, 0, 16, 16]],
  ['Stretch', [36, 20, 8, 32], [0, 0, 16, 16]],
  ['Cover', [36, 20, 8, 32], [6, 0, 4, 16]],
  ['FullSizeCropped', [36, 36, 8, 16], [4, 0, 8, 16]],
  ['FullSizeUncropped', [32, 36, 16, 16], [0, 0, 16, 16]],
  ['Repeat', [36, 20, 8, 32], [0, 0, 16, 16], [0, 0, 0, 0]],
  ['NineSlice', [36, 20, 8, 32], [0, 0, 16, 16], [1, 2, 3, 4]],
])('an entity drawn as %s fills %j with the part %j', async (tileRenderMode, target, source, borders) => {
  const __tile = { tilesetUid: 9, x: 0, y: 0, w: 16, h: 16 };
  const door = { __identifier: 'Door', defUid: 3, px: [40, 52], __pivot: [0.5, 1], width: 8, height: 32, __tile };
  const entities = [{ uid: 3, tileRenderMode, nineSliceBorders: [1, 2, 3, 4] }];
  const file = ldtk([ldtkLevel([ldtkLayer('Entities', { entityInstances: [door] })])], {
    defs: { tilesets: large, entities },
  });
  const { sprite } = (await parseLdtk(file)).levels[0].objects[0];
  const sides = ({ x, y, w, h }) => [x, y, w, h];
  expect([sides(sprite), sides(sprite.tile.source), sprite.borders]).toEqual([target, source, borders]);
});

test('a tile larger than its cell shares its pivot with it, and a far layer may be drawn smaller', async () => {
  const layers = [{ uid: 1, tilePivotX: 0.5, tilePivotY: 1, parallaxFactorX: 0.25, parallaxScaling: true }];
  const trees = ldtkLayer('Tiles', { gridTiles: [{ px: [16, 16], src: [0, 0], t: 0 }], __tilesetDefUid: 9 });
  const [layer] = (await parseLdtk(ldtk([ldtkLevel([trees])], { defs: { tilesets: large, layers } }))).levels[0].layers;
  expect([layer.sprites[0].x, layer.sprites[0].y, layer.scale]).toEqual([8, 0, 0.75]);
});

test.each(['0.7.2', '0.5.0-beta', 1])('a project of version %s is refused as too old', async (jsonVersion) => {
  expect(await refusal(() => parseLdtk(ldtk([ldtkLevel([])], { jsonVersion })))).toMatch(/line 2: .*version.*too old/);
});
