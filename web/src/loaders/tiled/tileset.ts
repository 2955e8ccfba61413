import { describe, isRecord } from '../files/faults.js';
import type { Node } from '../files/node.js';
import { ID_MASK } from '../level/cells.js';
import type { Box } from '../level/engine-types.js';
import type { LevelTile, Properties, TileShape } from '../level/level.js';
import { MAX_COORDINATE } from '../level/load.js';
import type { TiledLoad } from './classes.js';
import {
  classedProperties,
  listOf,
  mergeProperties,
  type Picture,
  pictureOf,
  pixels,
  propertiesOf,
} from './dialects.js';
import { type ObjectReader, outlineAt } from './object-fields.js';
import { XmlNode } from './xml.js';

/** A tileset of a Tiled map. */
export interface TiledTileset {
  readonly name: string;
  /** The gid of its first tile. */
  readonly firstId: number;
  /** The path or URL of its picture; null for a collection of pictures. */
  readonly image: string | null;
  readonly tileWidth: number;
  readonly tileHeight: number;
  readonly columns: number;
  readonly margin: number;
  readonly spacing: number;
  readonly properties: Properties;
  /** The tiles that the file says something about, whether or not the map uses them. */
  readonly tiles: readonly LevelTile[];
}

export type Size = Pick<Box, 'w' | 'h'>;

/** What the file says of one tile. */
interface Details {
  readonly node: Node;
  readonly shapes: TileShape[];
  /** Those of the object group that holds the shapes. */
  readonly shared: Properties;
  readonly picture: { image: string; source: Box } | null;
}

/** The `<tile>` elements by index. JSON before Tiled 1.2 had an object with indexes for keys. */
function tileNodes(root: Node): [number, Node][] {
  const table = root.raw('tiles');
  if (root instanceof XmlNode || table === undefined || Array.isArray(table)) {
    return listOf(root, 'tile', 'tiles').map((node) => [node.integer('id', 0, ID_MASK), node]);
  }
  const indexes = Object.keys(Object(table)).filter((index) => /^\d{1,8}$/.test(index));
  const holder = root.child('tiles');
  return indexes.flatMap((index): [number, Node][] => {
    const node = holder?.child(index);
    return node ? [[Number(index), node]] : [];
  });
}

/** Makes a tileset's tiles as they are asked for. */
export class Tileset {
  private readonly info: Omit<TiledTileset, 'tiles'>;
  private readonly details = new Map<number, Details>();
  private readonly made = new Map<number, LevelTile>();
  private readonly offset: { x: number; y: number };
  private readonly alignment: string;
  private readonly fillsCell: boolean;
  private readonly keepsAspect: boolean;
  /** How many tiles its picture has; Infinity if the file does not say. */
  private readonly count: number;
  /** False if the file says neither how many columns its picture has, nor how wide it is. */
  private readonly knowsColumns: boolean;
  /** Where JSON before Tiled 1.2 kept the tiles' properties. */
  private readonly oldProperties: Node | undefined;

  private constructor(
    root: Node,
    readonly firstId: number,
    private readonly cell: Size,
    private readonly load: TiledLoad,
  ) {
    const picture = pictureOf(root, load);
    const [margin, spacing] = [pixels(root, 'margin'), pixels(root, 'spacing')];
    // A collection that has had no picture yet is saved with a size of 0.
    const tileWidth = root.integer('tilewidth', 0, MAX_COORDINATE, 0) || cell.w;
    const tileHeight = root.integer('tileheight', 0, MAX_COORDINATE, 0) || cell.h;
    const fitting = Math.floor(((picture?.w ?? 0) - margin + spacing) / Math.max(1, tileWidth + spacing));
    const rows = Math.floor(((picture?.h ?? 0) - margin + spacing) / Math.max(1, tileHeight + spacing));
    const stated = root.integer('columns', 0, ID_MASK, 0);
    const columns = stated || Math.max(1, fitting);
    this.knowsColumns = !picture || stated > 0 || picture.w > 0;
    this.count = Math.max(root.number('tilecount', 0), picture?.w ? fitting * rows : 0, 0) || Infinity;
    const [name, image, properties] = [
      root.text('name', ''),
      picture?.path ?? null,
      classedProperties(root, 'tileset', load),
    ];
    this.info = { name, firstId, image, tileWidth, tileHeight, columns, margin, spacing, properties };
    const offset = root.child('tileoffset');
    this.offset = { x: offset ? pixels(offset, 'x') : 0, y: offset ? pixels(offset, 'y') : 0 };
    this.alignment = root.text('objectalignment', 'unspecified').replace('unspecified', 'bottomleft');
    this.fillsCell = root.text('tilerendersize', '') === 'grid';
    this.keepsAspect = root.text('fillmode', '') === 'preserve-aspect-fit';
    this.oldProperties = root instanceof XmlNode ? undefined : root.child('tileproperties');
  }

  static async read(root: Node, firstId: number, cell: Size, objects: ObjectReader, load: TiledLoad): Promise<Tileset> {
    load.spend('objects', 1, root);
    const tileset = new Tileset(root, firstId, cell, load);
    for (const [index, node] of tileNodes(root)) {
      const group = node.child('objectgroup');
      const drawn = listOf(group, 'object', 'objects');
      const shared = group ? classedProperties(group, 'layer', load) : {};
      const [offsetX, offsetY] = ['offsetx', 'offsety'].map((key) => (group ? pixels(group, key) : 0));
      load.spend('objects', 1 + drawn.length, node);
      const shapes: TileShape[] = [];
      for (const object of drawn) {
        const fields = await objects.read(object);
        const { shape, name, type } = fields;
        if (shape === 'point' || shape === 'text') continue;
        shapes.push({
          ...outlineAt(fields, { x: fields.x + offsetX, y: fields.y + offsetY }),
          name,
          type,
          tags: [],
          properties: mergeProperties(load, shared, load.defaultsOf(type, 'object'), fields.properties),
        });
      }
      tileset.details.set(index, { node, shapes, shared, picture: tileset.ownPicture(node, pictureOf(node, load)) });
    }
    return tileset;
  }

  describe(): TiledTileset {
    return { ...this.info, tiles: Array.from(this.details.keys(), (index) => this.tile(index)) };
  }

  tile(index: number): LevelTile {
    const tile = this.made.get(index) ?? this.makeTile(index);
    this.made.set(index, tile);
    return tile;
  }

  warnings(): string[] {
    const { name, image } = this.info;
    const isCollection = image === null && [...this.details.values()].some(({ picture }) => picture);
    const isPast = (index: number): boolean => (isCollection ? !this.details.get(index)?.picture : index >= this.count);
    const past = [...this.made.keys()].filter((index) => isPast(index) && !this.details.has(index));
    const lost = `has no tile ${past.slice(0, 10).join(', ')}, which the map uses; in Tiled, erase or replace the red crosses`;
    const flat =
      'has no `columns`, and its picture no `width`, so only drawLevel can find its tiles; save it again in Tiled';
    const needsColumns = !this.knowsColumns && [...this.made.keys()].some((index) => index > 0);
    return [past.length > 0 && lost, needsColumns && flat].flatMap((fault) =>
      fault ? `tileset ${describe(name)} ${fault}` : [],
    );
  }

  /** Where a tile object's picture lies from the object's anchor, before it is turned. */
  objectFrame(tile: LevelTile, size: Size): Box {
    const along = (start: string, end: string): number =>
      this.alignment.includes(start) ? 0 : this.alignment.includes(end) ? 1 : 0.5;
    return this.fit(tile.source, { x: -size.w * along('left', 'right'), y: -size.h * along('top', 'bottom'), ...size });
  }

  /** Scales a picture into a box, and moves it by the tileset's offset, scaled alike. */
  private fit(source: Size, box: Box): Box {
    const scale = Math.min(box.w / source.w, box.h / source.h);
    const [w, h] = this.keepsAspect ? [source.w * scale, source.h * scale] : [box.w, box.h];
    const x = box.x + (box.w - w) / 2 + (this.offset.x * w) / source.w;
    return { x, y: box.y + (box.h - h) / 2 + (this.offset.y * h) / source.h, w, h };
  }

  private ownPicture(node: Node, picture: Picture | null): Details['picture'] {
    if (!picture) return null;
    const size = (key: string, whole: number, fallback: number): number =>
      node.integer(key, 0, MAX_COORDINATE, 0) || (whole >= 1 ? whole : fallback);
    const [w, h] = [size('width', picture.w, this.info.tileWidth), size('height', picture.h, this.info.tileHeight)];
    return { image: picture.path, source: { x: pixels(node, 'x'), y: pixels(node, 'y'), w, h } };
  }

  private pictureAt(index: number): { image: string | null; source: Box } {
    const { image, columns, margin, spacing, tileWidth: w, tileHeight: h } = this.info;
    const [x, y] = [margin + (index % columns) * (w + spacing), margin + Math.floor(index / columns) * (h + spacing)];
    return this.details.get(index)?.picture ?? { image, source: { x, y, w, h } };
  }

  private makeTile(index: number): LevelTile {
    const { node, shared, shapes = [] } = this.details.get(index) ?? {};
    if (!node) this.load.spend('objects', 1);
    const picture = this.pictureAt(index);
    const { w, h } = this.fillsCell ? this.cell : picture.source;
    const frames = listOf(node instanceof XmlNode ? node.child('animation') : node, 'frame', 'animation');
    this.load.spend('objects', frames.length, node);
    const old = this.oldProperties?.raw(`${index}`);
    const type = node?.text('type', '') || node?.text('class', '') || '';
    const { margin, spacing } = this.info;
    return {
      kind: 'tile',
      id: this.firstId + index,
      tileset: this.info.name,
      index,
      name: '',
      type,
      tags: [],
      properties: {
        ...this.load.defaultsOf(type, 'tile'),
        ...shared,
        ...(isRecord(old) && old),
        ...(node && propertiesOf(node, this.load)),
      },
      ...(!this.knowsColumns && { sheet: { margin, spacing } }),
      ...picture,
      frame: this.fit(picture.source, { x: 0, y: this.cell.h - h, w, h }),
      color: null,
      shapes,
      animation: frames.map((frame) => ({
        ...this.pictureAt(frame.integer('tileid', 0, ID_MASK)),
        duration: Math.max(0, frame.number('duration', 0)),
      })),
    };
  }
}
