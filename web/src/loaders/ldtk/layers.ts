import { describe, isRecord } from '../files/faults.js';
import type { JsonNode } from '../files/node.js';
import { toNumber } from '../files/scalars.js';
import { ID_MASK } from '../level/cells.js';
import { type DraftLayer, EMPTY_LAYER, isInWorld } from '../level/draft.js';
import { corners } from '../level/geometry.js';
import type { LevelPoint, LevelTile, Properties, Sprite } from '../level/level.js';
import { type Load, MAX_COORDINATE, MAX_TILE_SIZE } from '../level/load.js';
import type { UnbuiltObject } from '../level/options.js';
import { type Definitions, LayerDefinition, UPRIGHT } from './definitions.js';
import { entitySprite } from './entity-sprite.js';

/** A level's or an entity's fields. A Point gains `x` and `y`: the middle of its cell in the world. */
export function fieldsOf(node: JsonNode, grid: Pick<DraftLayer, 'x' | 'y' | 'tileWidth'>): Properties {
  const located = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(located);
    if (!isRecord(value) || typeof value.cx !== 'number' || typeof value.cy !== 'number') return value;
    return { ...value, x: grid.x + (value.cx + 0.5) * grid.tileWidth, y: grid.y + (value.cy + 0.5) * grid.tileWidth };
  };
  return Object.fromEntries(
    node.children('fieldInstances').map((field) => [field.text('__identifier'), located(field.raw('__value') ?? null)]),
  );
}

function readIntGrid(node: JsonNode, layer: DraftLayer, definition: LayerDefinition, load: Load): Partial<DraftLayer> {
  const { columns = 0, rows = 0 } = layer.size ?? {};
  if (!node.has('intGridCsv')) node.refuse('intGridCsv', 'a list; save the project with LDtk 0.8 or later');
  const values = node.list('intGridCsv');
  if (values.length !== columns * rows) node.refuse('intGridCsv', `a list of ${columns} by ${rows} values`);
  load.spend('cells', values.length, node);
  const [cells, tiles] = [new Uint32Array(values.length), new Map<number, LevelTile>()];
  for (let i = 0; i < values.length; i++) {
    const value = toNumber(values[i]);
    if (value !== (value & ID_MASK)) {
      const place = `column ${i % columns}, row ${Math.floor(i / columns)}`;
      const reason = `layer ${describe(layer.name)} has ${describe(values[i])} at ${place}; a value must be a whole number from 0 to ${ID_MASK}`;
      throw node.error(reason, undefined, 'intGridCsv');
    }
    cells[i] = value;
    if (!value || tiles.has(value)) continue;
    load.spend('objects', 1, node);
    tiles.set(value, definition.value(value, layer.tileWidth));
  }
  return { chunks: [{ column: 0, row: 0, columns, rows, cells }], tiles };
}

function readSprites(
  node: JsonNode,
  layer: DraftLayer,
  { pivot }: LayerDefinition,
  definitions: Definitions,
): Sprite[] {
  const placed = [...node.children('gridTiles'), ...node.children('autoLayerTiles')];
  if (placed.length === 0) return [];
  const tileset =
    definitions.tilesets.get(node.number('__tilesetDefUid', -1)) ??
    node.refuse('__tilesetDefUid', 'the uid of a tileset');
  const [shiftX, shiftY] = pivot.map((share) => share * (layer.tileWidth - tileset.size));
  return placed.map((entry) => {
    const [[x, y], flips] = [entry.pair('px'), entry.integer('f', 0, 3, 0)];
    const box = { x: layer.x + x + shiftX, y: layer.y + y + shiftY, w: tileset.size, h: tileset.size };
    if (!isInWorld(box)) entry.refuse('px', `a place within ±${MAX_COORDINATE} px`);
    const tile = tileset.tile(entry.integer('t', 0, ID_MASK), ...entry.pair('src'));
    return {
      tile,
      ...box,
      ...UPRIGHT,
      flipX: (flips & 1) !== 0,
      flipY: (flips & 2) !== 0,
      opacity: entry.number('a', 1),
    };
  });
}

function readEntity(node: JsonNode, index: number, layer: DraftLayer, definitions: Definitions): UnbuiltObject {
  const [[x, y], pivot] = [node.pair('px'), node.pair('__pivot', [0, 0])];
  const [w, h] = ['width', 'height'].map((key) => node.integer(key, 0, MAX_COORDINATE, layer.tileWidth));
  const anchor = { x: layer.x + x, y: layer.y + y };
  const box = { x: anchor.x - pivot[0] * w, y: anchor.y - pivot[1] * h, w, h };
  if (!isInWorld(box)) node.refuse('px', `a place within ±${MAX_COORDINATE} px`);
  return {
    kind: 'object',
    id: node.text('iid', `${index}`),
    name: '',
    type: node.text('__identifier'),
    tags: node.list('__tags').filter((tag) => typeof tag === 'string'),
    properties: fieldsOf(node, layer),
    layer: layer.name,
    shape: 'box',
    ...box,
    anchor,
    rotation: 0,
    visible: true,
    points: corners(box),
    text: null,
    sprite: entitySprite(node, box, pivot, definitions),
  };
}

/** Reads one of a level's `layerInstances`. `origin` is the level's place in the world. */
export function readLayer(node: JsonNode, origin: LevelPoint, definitions: Definitions, load: Load): DraftLayer {
  load.spend('objects', 1 + node.list('entityInstances').length, node);
  const definition = definitions.layers.get(node.number('layerDefUid', -1)) ?? new LayerDefinition(undefined);
  const tileSize = node.integer('__gridSize', 1, MAX_TILE_SIZE);
  const [columns, rows] = ['__cWid', '__cHei'].map((key) => node.integer(key, 0, MAX_COORDINATE));
  const [offsetX, offsetY] = ['X', 'Y'].map((axis) =>
    node.integer(`__pxTotalOffset${axis}`, -MAX_COORDINATE, MAX_COORDINATE, 0),
  );
  const layer: DraftLayer = {
    ...EMPTY_LAYER,
    name: node.text('__identifier'),
    type: node.text('__type'),
    x: origin.x + offsetX,
    y: origin.y + offsetY,
    visible: node.boolean('visible', true),
    opacity: node.number('__opacity', 1),
    parallaxX: definition.parallaxX,
    parallaxY: definition.parallaxY,
    scale: definition.scale,
    tileWidth: tileSize,
    tileHeight: tileSize,
    size: { columns, rows },
  };
  const { type } = layer;
  if (type === 'Entities') {
    const objects = node
      .children('entityInstances')
      .map((entity, index) => readEntity(entity, index, layer, definitions));
    return { ...layer, objects, sprites: objects.flatMap((object) => object.sprite ?? []) };
  }
  if (type !== 'IntGrid' && type !== 'Tiles' && type !== 'AutoLayer')
    node.refuse('__type', '"IntGrid", "Entities", "Tiles" or "AutoLayer"');
  const cells = type === 'IntGrid' ? readIntGrid(node, layer, definition, load) : {};
  return { ...layer, kind: 'tiles', ...cells, sprites: readSprites(node, layer, definition, definitions) };
}
