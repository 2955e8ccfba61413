import { CaromError } from '../../runtime/errors.js';
import { describe, isRecord } from '../files/faults.js';
import type { Reader } from '../files/readers.js';
import type { TileType } from './engine-types.js';
import { LOAD_OPTIONS, TILE_TYPE_OPTIONS } from './known-options.js';
import type { LevelLayer, LevelObject, LevelTile } from './level.js';

/** What one load may use. Going past any of these throws `limit`. */
export interface LevelLimits {
  /** Bytes in one file. 64 MiB. */
  fileBytes: number;
  /** Bytes in all its files. 256 MiB. */
  totalBytes: number;
  /** Files read. 4,096. */
  files: number;
  /** Cells in all layers, at 4 bytes each once inflated; and as many again in the collision grids. 2^25. */
  cells: number;
  /** Objects, shapes, layers and tiles in use. 250,000. */
  objects: number;
  /** Steps of work on collision shapes: about one for each point, slice and cell that they cover. 20 million. */
  shapeWork: number;
}

/** An object before it is known how it collides. */
export type UnbuiltObject = Omit<LevelObject, 'body' | 'outlines'>;

/** What a rule is told of a layer. */
export type LayerLabels = Pick<LevelLayer, 'kind' | 'name' | 'type' | 'tags' | 'properties' | 'visible'>;

/**
 * Says how a tile of a layer, or an object, collides: true for solid, false for not solid, a TileType for more, or
 * undefined to leave it to the conventions.
 */
export type SolidRule = (piece: LevelTile | UnbuiltObject, layer: LayerLabels) => boolean | TileType | undefined;

/** How to load a level. */
export interface LevelOptions {
  /** Where files come from. By default the disk, or the site that the level is on. */
  read?: Reader;
  /**
   * What is solid, by layer name, class, tag, tile id or IntGrid value. A table such as `{ Rocks: true }` leaves the
   * rest to the conventions, and so may a rule; outside a list, nothing is solid. In a layer that is "marked", only the
   * tiles with a shape, a property or a name that says so are.
   */
  solid?: readonly (string | number)[] | SolidRule | Readonly<Record<string, boolean | 'marked'>>;
  /** Tile types by class, tag, layer name or tile id, such as `{ ice: { friction: 0.01 } }`. They win over `solid`. */
  types?: Readonly<Record<string, TileType>>;
  /** For Tiled: the path of the `.tiled-project` file, which has the values that custom classes give by default. */
  project?: string | URL;
  /** For a Tiled world that finds its maps by a pattern: the names in its folder, unless that is on the disk. */
  fileNames?: readonly string[];
  limits?: Partial<LevelLimits>;
}

/** How to read a level that is already in hand. */
export interface ParseOptions extends LevelOptions {
  /** Its path: messages name it, and the files that it refers to are found from it. */
  fileName?: string;
}

export const DEFAULT_LIMITS: Readonly<LevelLimits> = {
  fileBytes: 67_108_864,
  totalBytes: 268_435_456,
  files: 4096,
  cells: 33_554_432,
  objects: 250_000,
  shapeWork: 20_000_000,
};

export function badArgument(name: string, value: unknown, wanted: string): never {
  throw new CaromError('bad-argument', `${name} is ${describe(value)}; it must be ${wanted}`);
}

/** Checks the shape of a caller's tile type, which a loader works on. The world checks the rest. */
export function checkTileType(name: string, type: TileType): void {
  if (!isRecord(type as unknown)) badArgument(name, type, 'a tile type, such as { oneWay: true }');
  const { floor, ceiling, boxes = [], polygons = [], chains = [], oneWay = false } = TILE_TYPE_OPTIONS.check(type);
  for (const [key, heights] of Object.entries({ floor, ceiling })) {
    const valid = heights === undefined || (Array.isArray(heights) && [heights[0], heights[1]].every(Number.isFinite));
    if (!valid) badArgument(`${name}.${key}`, heights, 'a left and a right height');
  }
  if (!Array.isArray(boxes) || !boxes.every((box) => [box?.x, box?.y, box?.w, box?.h].every(Number.isFinite))) {
    badArgument(`${name}.boxes`, boxes, 'a list of { x, y, w, h }');
  }
  const isPath = (path: unknown): boolean =>
    Array.isArray(path) && path.every((pair) => Array.isArray(pair) && [pair[0], pair[1]].every(Number.isFinite));
  for (const [key, paths] of Object.entries({ polygons, chains })) {
    if (!Array.isArray(paths) || !paths.every(isPath))
      badArgument(`${name}.${key}`, paths, 'a list of lists of [x, y]');
  }
  if (![true, false, 'up', 'right', 'down', 'left'].includes(oneWay))
    badArgument(`${name}.oneWay`, oneWay, 'true, false or a side');
}

export function checkOptions(options: ParseOptions): void {
  if (!isRecord(options as unknown)) badArgument('options', options, 'an object');
  const { read, solid, types, limits, fileName, fileNames } = LOAD_OPTIONS.check(options);
  if (read !== undefined && typeof read !== 'function')
    badArgument('read', read, 'a function, such as readerOf(files)');
  if (fileName !== undefined && typeof fileName !== 'string') badArgument('fileName', fileName, 'a string');
  if (fileNames !== undefined && !(Array.isArray(fileNames) && fileNames.every((name) => typeof name === 'string'))) {
    badArgument('fileNames', fileNames, 'a list of strings');
  }
  if (solid !== undefined && typeof solid !== 'function' && !Array.isArray(solid)) {
    if (!isRecord(solid) || Symbol.iterator in solid) {
      badArgument('solid', solid, 'a list of names and ids, a table of them, or a function');
    }
    for (const [name, said] of Object.entries(solid)) {
      if (typeof said !== 'boolean' && said !== 'marked') badArgument(`solid.${name}`, said, 'true, false or "marked"');
    }
  }
  for (const [name, type] of Object.entries(types ?? {})) checkTileType(`types.${name}`, type);
  for (const [name, limit] of Object.entries(limits ?? {})) {
    if (!Object.hasOwn(DEFAULT_LIMITS, name))
      badArgument('a limit', name, `one of ${Object.keys(DEFAULT_LIMITS).join(', ')}`);
    if (limit !== undefined && !(typeof limit === 'number' && limit >= 0))
      badArgument(`limits.${name}`, limit, 'a number from 0 up');
  }
}
