import { describe } from '../files/faults.js';
import type { Node } from '../files/node.js';
import { stem } from '../files/paths.js';
import { buildLevel } from '../level/build.js';
import { flipsOf, ID_MASK } from '../level/cells.js';
import { type DraftLayer, EMPTY_LAYER } from '../level/draft.js';
import type { Box } from '../level/engine-types.js';
import { boundsOf, corners, place } from '../level/geometry.js';
import { Kinds } from '../level/kinds.js';
import type { Level, LevelPoint, LevelTile, Sprite } from '../level/level.js';
import { MAX_COORDINATE, MAX_TILE_SIZE, type TextFile } from '../level/load.js';
import type { UnbuiltObject } from '../level/options.js';
import { refined } from '../level/round.js';
import type { TiledLoad } from './classes.js';
import { isChunked, readChunks } from './data.js';
import {
  classedProperties,
  colorOf,
  layersOf,
  listOf,
  mergeProperties,
  multiplyColors,
  parseDocument,
  pictureOf,
  pixels,
} from './dialects.js';
import { type ObjectFields, ObjectReader, outlineAt } from './object-fields.js';
import type { TiledTileset } from './tileset.js';
import { Tilesets } from './tilesets.js';

/** A Tiled map. */
export interface TiledLevel extends Level {
  /** The map's class. */
  readonly type: string;
  readonly infinite: boolean;
  readonly tilesets: readonly TiledTileset[];
}

/** Before Tiled had offsets, an image layer had `x` and `y` in px, and a tile layer in tiles. */
function offsetOf(kind: string, layer: Node, axis: 'x' | 'y', tileSize: number): number {
  const old = kind === 'imagelayer' && !layer.has('offsetx') ? pixels(layer, axis) : 0;
  return pixels(layer, `offset${axis}`, old) + (kind === 'tilelayer' ? pixels(layer, axis) * tileSize : 0);
}

class MapReader {
  private readonly layers: DraftLayer[] = [];
  private readonly objects: ObjectReader;
  private readonly tilesets: Tilesets;
  private readonly top: DraftLayer;
  private readonly infinite: boolean;

  constructor(
    private readonly map: Node,
    private readonly load: TiledLoad,
    private readonly origin: LevelPoint,
  ) {
    if (map.text('orientation', 'orthogonal') !== 'orthogonal')
      map.refuse('orientation', '"orthogonal", the only one that is supported');
    const [tileWidth, tileHeight] = ['tilewidth', 'tileheight'].map((key) => map.integer(key, 1, MAX_TILE_SIZE));
    this.top = { ...EMPTY_LAYER, ...origin, tileWidth, tileHeight };
    this.infinite = map.boolean('infinite', false);
    this.objects = new ObjectReader(load);
    this.tilesets = new Tilesets({ w: tileWidth, h: tileHeight }, this.objects, load);
  }

  async read(kinds: Kinds): Promise<TiledLevel> {
    const { map, layers, load, infinite, origin } = this;
    load.unknownClasses.clear();
    const tilesets = await this.tilesets.readAll(map);
    await this.readGroup(map, this.top);
    const { tileWidth, tileHeight } = this.top;
    const [name, background, properties] = [
      stem(map.path),
      colorOf(map, 'backgroundcolor'),
      classedProperties(map, 'map', load),
    ];
    const parallaxOrigin = {
      x: origin.x + pixels(map, 'parallaxoriginx'),
      y: origin.y + pixels(map, 'parallaxoriginy'),
    };
    const draft = {
      name,
      file: map.path,
      ...this.bounds(),
      parallaxOrigin,
      tileWidth,
      tileHeight,
      background,
      properties,
      layers,
      editor: 'Tiled' as const,
      warnings: [...this.tilesets.warnings(), ...this.classWarnings()],
    };
    return {
      ...buildLevel(draft, load, kinds, map.file),
      type: map.text('class', ''),
      infinite,
      tilesets,
    };
  }

  private classWarnings(): string[] {
    const names = [...this.load.unknownClasses].slice(0, 10).map(describe).join(', ');
    const advice =
      'pass the .tiled-project file as `project`, or in Tiled export with "Resolve object types and properties"';
    return names
      ? [`properties of the class ${names} lack the members that were left at their defaults; ${advice}`]
      : [];
  }

  private size(node: Node): { columns: number; rows: number } {
    const [columns, rows] = ['width', 'height'].map((key) =>
      (node.has(key) ? node : this.map).integer(key, 0, MAX_COORDINATE),
    );
    return { columns, rows };
  }

  /** An infinite map reaches as far as its chunks and objects do. */
  private bounds(): Box {
    const { tileWidth, tileHeight } = this.top;
    if (!this.infinite) {
      const { columns, rows } = this.size(this.map);
      return { ...this.origin, w: columns * tileWidth, h: rows * tileHeight };
    }
    const boxes = this.layers.flatMap(({ x, y, chunks, objects }): Box[] => [
      ...objects,
      ...chunks.map(({ column, row, columns, rows }) => ({
        x: x + column * tileWidth,
        y: y + row * tileHeight,
        w: columns * tileWidth,
        h: rows * tileHeight,
      })),
    ]);
    return boundsOf(boxes.length ? boxes.flatMap(corners) : [this.origin]);
  }

  private async readGroup(group: Node, parent: DraftLayer): Promise<void> {
    for (const [kind, node] of layersOf(group)) {
      this.load.spend('objects', 1, node);
      const layer: DraftLayer = {
        ...parent,
        name: node.text('name', ''),
        type: node.text('class', ''),
        tags: [parent.type, parent.name, ...parent.tags].filter(Boolean),
        properties: mergeProperties(this.load, parent.properties, classedProperties(node, 'layer', this.load)),
        x: parent.x + offsetOf(kind, node, 'x', parent.tileWidth),
        y: parent.y + offsetOf(kind, node, 'y', parent.tileHeight),
        visible: node.boolean('visible', true) && parent.visible,
        opacity: node.number('opacity', 1) * parent.opacity,
        tint: multiplyColors(parent.tint, colorOf(node, 'tintcolor')),
        parallaxX: node.number('parallaxx', 1) * parent.parallaxX,
        parallaxY: node.number('parallaxy', 1) * parent.parallaxY,
      };
      this.load.spend('shapeWork', layer.tags.length * 4, node);
      if (kind === 'group') await this.readGroup(node, layer);
      else if (kind === 'tilelayer') this.layers.push(this.readTiles(node, layer));
      else if (kind === 'objectgroup') this.layers.push(await this.readObjects(node, layer));
      else if (kind === 'imagelayer') this.layers.push(this.readImage(node, layer));
      else node.refuse('type', '"tilelayer", "objectgroup", "imagelayer" or "group"');
    }
  }

  private readTiles(node: Node, layer: DraftLayer): DraftLayer {
    const size = isChunked(node, this.infinite) ? undefined : this.size(node);
    const chunks = readChunks(node, size, this.load);
    const tiles = new Map<number, LevelTile>();
    let recent = 0;
    for (const { cells } of chunks) {
      for (let i = 0; i < cells.length; i++) {
        const id = cells[i] & ID_MASK;
        if (id === 0) cells[i] = 0;
        else if (id !== recent && !tiles.has(id)) {
          this.load.spend('shapeWork', 10, node);
          tiles.set(id, this.tilesets.find(id, node)[0]);
        }
        recent = id;
      }
    }
    return { ...layer, kind: 'tiles', chunks, tiles, size };
  }

  private readImage(node: Node, layer: DraftLayer): DraftLayer {
    const picture = pictureOf(node, this.load);
    const image = picture && {
      ...picture,
      repeatX: node.boolean('repeatx', false),
      repeatY: node.boolean('repeaty', false),
    };
    return { ...layer, kind: 'image', image };
  }

  private async readObjects(group: Node, layer: DraftLayer): Promise<DraftLayer> {
    const objects: UnbuiltObject[] = [];
    const nodes = listOf(group, 'object', 'objects');
    this.load.spend('objects', nodes.length, group);
    for (const node of nodes) objects.push(await this.placeObject(node, await this.objects.read(node), layer));
    const drawn = objects.filter((object) => object.visible);
    if (group.text('draworder', 'topdown') === 'topdown') drawn.sort((a, b) => a.anchor.y - b.anchor.y);
    return { ...layer, kind: 'objects', objects, sprites: drawn.flatMap((object) => object.sprite ?? []) };
  }

  private async placeObject(node: Node, fields: ObjectFields, layer: DraftLayer): Promise<UnbuiltObject> {
    const { name, rotation, visible, text, gid, gidTemplate } = fields;
    const anchor = { x: layer.x + fields.x, y: layer.y + fields.y };
    let sprite: Sprite | null = null;
    let outline = outlineAt(fields, anchor);
    if (gid & ID_MASK) {
      const [tile, tileset] = gidTemplate
        ? await this.tilesets.findInTemplate(gid, gidTemplate)
        : this.tilesets.find(gid, node);
      const frame = tileset.objectFrame(tile, { w: fields.w || tile.source.w, h: fields.h || tile.source.h });
      const [{ x, y }] = place([frame], anchor, rotation);
      sprite = { tile, x, y, w: frame.w, h: frame.h, rotation, opacity: fields.opacity, ...flipsOf(gid) };
      outline = { shape: 'box', points: place(corners(frame), anchor, rotation) };
    }
    const { points, rounding } = outline;
    const extremes = rotation % 90 ? refined(outline, this.load).points : points;
    const type = fields.type || (sprite?.tile.type ?? '');
    const inherited = [this.load.defaultsOf(type, 'object'), sprite?.tile.properties];
    return {
      kind: 'object',
      id: node.number('id', 0),
      name,
      type,
      tags: [],
      properties: mergeProperties(this.load, ...inherited, fields.properties),
      layer: layer.name,
      shape: sprite ? 'tile' : fields.shape,
      anchor,
      rotation,
      visible,
      points,
      ...(rounding && { rounding }),
      text,
      sprite,
      ...boundsOf(extremes.length ? extremes : [anchor]),
    };
  }
}

export function readMap(
  file: TextFile,
  load: TiledLoad,
  kinds = new Kinds(file.name),
  origin = { x: 0, y: 0 },
): Promise<TiledLevel> {
  return new MapReader(parseDocument(file, 'map'), load, origin).read(kinds);
}
