// How real games mark what is solid, and that no guess goes without a warning.
import { parseLdtk } from 'carom/ldtk';
import { parseTiled } from 'carom/tiled';
import { describe, expect, test } from 'vitest';
import { layer, ldtk, ldtkLayer, ldtkLevel, objects, polygon, properties, shaped, tileset, tmx } from './maps.js';
import { refusal } from './support.js';

const tile = (values, type = '', id = 0) => `<tile id="${id}" type="${type}">${properties(values)}</tile>`;
const box = (extra = '') => `<object id="5" width="16" height="16" ${extra}/>`;
const load = (tiles, layers, options = {}) => parseTiled(tmx(tileset(tiles) + layers, { columns: 4 }), options);
/** Each layer that has something solid, with the ids of what is. */
const solids = (level) =>
  level.layers
    .map(({ name, solidity }) => [name, solidity.flatMap((kind) => (kind.solid ? kind.ids : []))])
    .filter(([, ids]) => ids.length > 0)
    .map(([name, ids]) => `${name}: ${ids.sort()}`)
    .join('; ');
const warned = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern));

test.each([
  [{ blocked: '' }, {}],
  [{ ge_collide: true }, {}],
  [{ hasCollision: 'Yes' }, {}],
  [{ walkable: false }, {}],
  [{ Passable: 'False' }, {}],
  [{ collision: 'Solid' }, {}],
  [{ type: 'wall' }, {}],
  [{ collision: 'oneWay' }, { oneWay: true }],
  [{ isOneWayPlatform: true }, { oneWay: true }],
  [{ jumpthru: '' }, { oneWay: true }],
  [{ oneWay: ' LEFT ' }, { oneWay: 'left' }],
  [{ oneWay: 'Top' }, { oneWay: true }],
  [{ collideUp: true, collideDown: false }, { oneWay: true }],
  [{ collideUp: true, collideLeft: true }, {}],
  [{ bodyType: 'Static' }, {}],
])('a tile with %j is solid, as %j', async (values, type) => {
  const level = await load(tile(values), layer('Graphics', [1, 0, 0, 0]));
  expect([level.kinds[1].type, level.warnings]).toEqual([type, []]);
});

test.each([{ collision: 'None' }, { passable: '' }, { type: 'ladder' }, { Ladder: 'true' }, { water: '' }])(
  'a tile with %j is passable in a solid layer',
  async (values) => {
    expect(solids(await load(tile(values), layer('Walls', [1, 2, 0, 0])))).toBe('Walls: 2');
  },
);

test.each(['collisionlayer', 'Colisões', 'Kollision', 'collisons', 'NPCWalls', 'Barriers', 'Not walkable'])(
  'a layer named %s is solid',
  async (name) => {
    const level = await load('', layer(name, [1, 0, 0, 0]));
    expect([solids(level), level.warnings]).toEqual([`${name}: 1`, []]);
  },
);

describe('a guess is named, with what to change in the editor and what to pass', () => {
  const collides = tile({ collides: true });
  const row = (name, ...gids) => layer(name, [...gids, 0, 0, 0, 0].slice(0, 4));
  const far = (name) => row(name, 1).replace('<layer', '<layer parallaxx="0.5"');

  test.each([
    [
      'marked tiles used again behind',
      collides,
      row('Background', 1) + row('L', 1),
      'L: 1',
      /"Background".*not collide/,
    ],
    ['the same with parallax', collides, far('Hills') + row('L', 1), 'L: 1', /"Hills" has parallax/],
    ['marked tiles with no other layer', collides, row('Background', 1), 'Background: 1', /"Background".*and collides/],
    ['marked tiles as decoration', collides, row('L', 1) + row('Decor', 1), 'L: 1; Decor: 1', /"Decor".*and collides/],
    ['shaped tiles as decoration', shaped(box()), row('L', 1) + row('Decor', 1), 'L: 1', /"Decor".*not collide/],
    ['ground beside ledges', '', row('Ground', 1) + row('OneWay', 2), 'Ground: 1; OneWay: 2', /"Ground" was taken/],
    ['ground beside walls', '', row('Ground', 1) + row('Walls', 2), 'Walls: 2', /"Ground" may be ground/],
    ['shapes on slopes alone', shaped(polygon('0,16 16,0 16,16')), row('Ground', 1, 2), 'Ground: 1,2', /was taken/],
    ['a main layer', '', row('Background', 1) + row('Foreground', 2), 'Foreground: 2', /"Foreground" was taken/],
    ['tiles of class ground', tile({}, 'ground'), row('L', 1, 2), 'L: 1', /where it has tile 0 \("ground"\)/],
    ['only props solid', shaped(box()), row('L', 2) + objects('O', box('gid="1"')), 'O: 5', /"L" may be ground/],
    [
      'a platform among things',
      '',
      row('Walls', 1) + objects('O', box('type="Platform"')),
      'Walls: 1',
      /"Platform": true/,
    ],
    ['only ledges marked', tile({ oneWay: true }), row('L', 1, 2, 2), 'L: 1', /"L" may be ground/],
    [
      'boxes on the ground',
      '',
      row('Walls', 1) + objects('Ground', box()),
      'Walls: 1; Ground: 5',
      /"Ground" was taken/,
    ],
    ['boxes with no name', '', row('Walls', 1) + objects('Stuff', box()), 'Walls: 1', /"Stuff" has objects.*object 5/],
    ['some tiles of a wall marked', collides, row('Walls', 1, 2), 'Walls: 1,2', /only some.*"marked"/],
    [
      'a foe among walls',
      '',
      objects('Obstacles', box('name="wall"') + box('name="zombie"')),
      'Obstacles: 5,5',
      /not object 5 \("zombie"\)/,
    ],
    [
      'walls beside a collision layer',
      '',
      row('Walls', 1) + row('Collision', 1),
      'Walls: 1; Collision: 1',
      /"Walls" is solid too/,
    ],
    ['a platform tile', tile({ type: 'platform' }), row('Walls', 1), 'Walls: 1', /every side.*oneWay: true/],
    ['a slope with no shape', tile({}, 'lslope'), row('Walls', 1), 'Walls: 1', /slope with no shape.*floor:/],
    ['water in a wall', tile({}, 'water'), row('Walls', 1, 2), 'Walls: 2', /can be entered.*"water": true/],
    [
      'a value of no meaning',
      tile({ oneWay: 'sideways' }),
      row('Walls', 1),
      'Walls: 1',
      /"oneWay" = "sideways" on tile 0/,
    ],
  ])('%s', async (_, tiles, layers, expected, warning) => {
    const level = await load(tiles, layers);
    expect([solids(level), level.warnings]).toEqual([expected, warned(warning)]);
    expect(level.warnings[0]).toMatch(/in Tiled, .* pass /i);
  });

  test('doing what a warning says ends it', async () => {
    const behind = (inside = '') => layer('Background', [1, 2, 0, 0], inside) + row('L', 1);
    const byOption = await load(collides, behind(), { solid: { Background: 'marked' } });
    const byProperty = await load(collides, behind(properties({ solid: 'marked' })));
    for (const level of [byOption, byProperty])
      expect([solids(level), level.warnings]).toEqual(['Background: 1; L: 1', []]);
  });

  test('art beside a collision layer, and a floor seen from above, raise no doubt', async () => {
    expect((await load('', row('Ground', 1) + row('Collision', 2))).warnings).toEqual([]);
    expect((await load('', row('Ground', 1, 1, 1, 1) + row('Walls', 2))).warnings).toEqual([]);
  });

  test('in a collision layer that is full, only the marked tiles are walls', async () => {
    const cells = Array.from({ length: 25 }, (_, i) => (i === 12 ? 2 : 1));
    const full = (tiles) => parseTiled(tmx(tileset(tiles) + layer('Collision', cells), { columns: 5, rows: 5 }));
    const [marked, unmarked] = [await full(tile({ type: 'solid' })), await full('')];
    expect([solids(marked), marked.warnings]).toEqual(['Collision: 1', warned(/is full, so tile 1/)]);
    expect(unmarked.warnings).toEqual(warned(/solid from edge to edge/));
  });
});

describe('IntGrids', () => {
  async function intGrids(layers, options = {}) {
    const entries = Object.entries(layers);
    const instances = entries.map(([name, values], uid) =>
      ldtkLayer(
        'IntGrid',
        { layerDefUid: uid, intGridCsv: values.map((_, i) => i + 1) },
        { name, columns: values.length },
      ),
    );
    const defs = entries.map(([, values], uid) => ({
      uid,
      intGridValues: values.map((identifier) => ({ identifier })),
    }));
    return (await parseLdtk(ldtk([ldtkLevel(instances.reverse())], { defs: { layers: defs } }), options)).levels[0];
  }

  test.each([
    [{ Collide: ['Wall'], Placeable_Decals: ['Moss'] }, 'Collide: 1', []],
    [
      { Collisions: ['dirt'], Biomes: ['swamp', 'wall'] },
      'Collisions: 1; Biomes: 2',
      [/"Biomes" was taken not.*in LDtk/],
    ],
    [
      { Walls: [null], Platforms: [null], Music: [null] },
      'Walls: 1; Platforms: 1',
      [/"Platforms" has value/, /"Music"/],
    ],
    [{ IntGrid: [null] }, 'IntGrid: 1', []],
    [{ IntGrid: ['wall', 'grass', 'empty'] }, 'IntGrid: 1,2', [/value "grass", taken to be solid.*"grass": false/]],
    [{ Collisions: ['wall', 'platform'] }, 'Collisions: 1,2', [/value "platform", solid from every side/]],
  ])('%j has the walls %s', async (layers, expected, warnings) => {
    const level = await intGrids(layers);
    expect([solids(level), level.warnings]).toEqual([expected, warned(...warnings)]);
  });
});

test('each layer says of each kind of tile whether it is solid, and by which rule', async () => {
  const tiles = tile({}, 'ladder') + tile({ solid: false }, '', 1) + shaped(box(), 2);
  const layers = layer('Walls', [1, 2, 4, 4]) + layer('L', [3, 4, 5, 0]) + objects('Things', box('type="wall"'));
  expect((await load(tiles, layers, { solid: { 5: true } })).layers.map(({ solidity }) => solidity)).toEqual([
    [
      { name: 'ladder', solid: false, rule: 'name', count: 1, ids: [1] },
      { name: '', solid: false, rule: 'property', count: 1, ids: [2] },
      { name: '', solid: true, rule: 'layer-name', count: 2, ids: [4] },
    ],
    [
      { name: '', solid: true, rule: 'shape', count: 1, ids: [3] },
      { name: '', solid: false, rule: 'unmarked', count: 1, ids: [4] },
      { name: '', solid: true, rule: 'option', count: 1, ids: [5] },
    ],
    [{ name: 'wall', solid: true, rule: 'name', count: 1, ids: [5] }],
  ]);
});

test('a table overrules the conventions only where it speaks, and a solid layer keeps its ladders', async () => {
  const layers = layer('Walls', [2, 0, 0, 0]) + layer('Solid', [2, 0, 0, 0]) + layer('Tile Layer 1', [1, 2, 0, 0]);
  const level = await load(tile({}, 'ladder'), layers, { solid: { 'tile layer 1': true, Walls: false } });
  expect(solids(level)).toBe('Solid: 2; Tile Layer 1: 2');
  expect(await refusal(() => load('', layers, { solid: { Walls: 1 } }))).toMatch(/solid.Walls is 1; it must be true/);
});

test('a shape with no size is left out, and named', async () => {
  const level = await load(
    shaped('<object x="3" y="3"/>'),
    layer('Walls', [1, 0, 0, 0]) + objects('Solid', '<object id="4" width="50"/>'),
  );
  expect(level.kinds[1].type).toEqual({});
  expect(level.warnings).toEqual(warned(/^tile 0 .*no width or no height/, /^object 4 .*no width or no height/));
});
