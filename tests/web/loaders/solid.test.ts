import { parseTiled } from 'carom/tiled';
import { expect, test } from 'vitest';
import { collisionCells, layer, objects, properties, shaped, tileset, tmx } from './maps.js';

const tile = (values, type = '') => `<tile id="0" type="${type}">${properties(values)}</tile>`;
const box = '<object width="16" height="16"/>';
const load = (tiles, layers, options = {}) => parseTiled(tmx(tileset(tiles) + layers, { columns: 2 }), options);
const outcome = (level) =>
  collisionCells(level)
    .map(({ type, name }) => (type.solid === false ? name : type.oneWay ? 'one-way' : 'solid'))
    .join();

test.each([
  ['a layer named Collision_2', '', 'Collision_2', {}, 'solid'],
  ['a layer named InvisibleWalls', '', 'InvisibleWalls', {}, 'solid'],
  ['a layer named Wallpaper', '', 'Wallpaper', {}, ''],
  ['a layer named Wall_shadows', '', 'Wall_shadows', {}, ''],
  ['a layer named "No collision"', '', 'No collision', {}, ''],
  ['a layer named OneWayPlatforms', '', 'OneWayPlatforms', {}, 'one-way'],
  ['a layer named Ladders', '', 'Ladders', {}, 'Ladders'],
  ['a solid property', '', 'L', { Solid: true }, 'solid'],
  ['a solid property typed as text', '', 'L', { collides: 'True' }, 'solid'],
  ['a false property on a layer named Solid', tile({ collides: true }), 'Solid', { solid: false }, ''],
  ['a tile that collides', tile({ collide: true }), 'L', {}, 'solid'],
  ['a tile that does not, in a solid layer', tile({ collides: false }), 'Solid', {}, ''],
  ['a one-way tile', tile({ one_way: true }), 'L', {}, 'one-way'],
  ['a ladder in a solid layer', tile({}, 'ladder'), 'L', { solid: true }, 'ladder'],
  ['a ladder property', tile({ ladder: true }), 'Solid', {}, 'ladder'],
  ["a ladder's one-way top", tile({ oneWay: true }, 'ladder'), 'L', {}, 'one-way'],
  ['a class in a plain layer', tile({}, 'sign'), 'L', {}, 'sign'],
  ['a shape', shaped(box), 'Player', {}, 'solid'],
  ['a shape in the background', shaped(box), 'Background', {}, ''],
  ["a coin's shape", shaped(box.replace('<object', '<object type="coin"')), 'Solid', {}, 'coin'],
])('by convention: %s', async (_, tiles, name, values, expected) => {
  expect(outcome(await load(tiles, layer(name, [1, 0], properties(values))))).toBe(expected);
});

test('"Ground" is solid only if nothing else is and it has gaps, and then a warning says so', async () => {
  const alone = await load('', layer('Ground', [1, 0]));
  expect([outcome(alone), alone.warnings]).toEqual(['solid', [expect.stringContaining('"Ground" was taken to be')]]);
  expect((await load('', layer('Ground', [1, 0]) + layer('Walls', [0, 1]))).grids.map((grid) => grid.layer)).toEqual([
    'Walls',
  ]);
  expect((await load('', layer('Ground', [1, 1]))).warnings).toEqual([
    expect.stringContaining('nothing came out solid; say what is with the `solid` option (the layers are "Ground")'),
  ]);
});

test('a list replaces the conventions', async () => {
  const layers = layer('Solid', [1, 0]) + layer('Rocks', [0, 2]);
  const solidLayers = async (solid) => (await load('', layers, { solid })).grids.map((grid) => grid.layer);
  expect(await solidLayers(['rocks'])).toEqual(['Rocks']);
  expect(await solidLayers([2])).toEqual(['Rocks']);
  const withLadder = (solid) => load(tile({}, 'ladder'), layer('Rocks', [1, 2]), { solid });
  expect([outcome(await withLadder(['Rocks'])), outcome(await withLadder(['ladder']))]).toEqual([
    'ladder,solid',
    'solid',
  ]);
  expect((await load('', layers, { solid: ['Rock'] })).warnings).toEqual([
    expect.stringContaining('nothing came out solid'),
  ]);
});

test('a rule decides where it answers, and is asked once for each tile of a layer', async () => {
  const asked = [];
  const solid = (piece, { name }) =>
    asked.push(`${name} ${piece.id}`) && name === 'Ledges' ? { oneWay: true } : undefined;
  expect(outcome(await load('', layer('Solid', [1, 1]) + layer('Ledges', [2, 0]), { solid }))).toBe(
    'solid,solid,one-way',
  );
  expect(asked).toEqual(['Solid 1', 'Ledges 2']);
});

test('types give tiles their behaviour by class, id or layer', async () => {
  const types = { Ice: { friction: 0.5 }, 2: { floor: [0, 8] }, mist: { solid: false } };
  const level = await load(tile({}, 'ice'), layer('L', [1, 2]) + layer('Mist', [3, 0]), { types });
  expect(collisionCells(level).map(({ name, type }) => [name, type])).toEqual([
    ['ice', { friction: 0.5 }],
    ['', { floor: [0, 8] }],
    ['Mist', { solid: false }],
  ]);
});

test('cells that mean the same share a number in every layer', async () => {
  const level = await load(tile({}, 'ladder'), layer('Solid', [2, 3]) + layer('Walls', [1, 4]));
  expect(level.grids.map((grid) => [...grid.tiles])).toEqual([
    [1, 1],
    [2, 1],
  ]);
  expect(level.kinds.map((kind) => kind.name)).toEqual(['', '', 'ladder']);
});

test.each([
  ['Collisions', box, 'static'],
  ['Collisions', '<object name="Player" width="8" height="8"/>', 'none'],
  ['Collisions', '<object><point/></object>', 'none'],
  ['Things', box, 'none'],
  ['Things', '<object type="wall" width="8" height="8"/>', 'static'],
  ['Things', `<object width="8" height="8">${properties({ bodyType: 'dynamic' })}</object>`, 'dynamic'],
  ['Things', '<object gid="1"/>', 'static'],
  ['Things', '<object gid="1" type="slime"/>', 'none'],
])('in %s, %s is %s', async (name, object, mode) => {
  expect((await load(shaped(box), objects(name, object))).objects[0].body.mode).toBe(mode);
});
