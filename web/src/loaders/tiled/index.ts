/**
 * Loads Tiled maps as plain data, puts their levels in a world, and draws them.
 * @module carom/tiled
 */
import type { FileData } from '../files/text.js';
import type { LevelOptions, ParseOptions } from '../level/options.js';
import { TiledLoad } from './classes.js';
import { readMap, type TiledLevel } from './map.js';
import { readWorld, type TiledWorld } from './world.js';

export * from '../level/index.js';
export type { TiledLevel } from './map.js';
export type { TiledTileset } from './tileset.js';
export type { TiledWorld } from './world.js';

/**
 * Loads a Tiled map, XML or JSON, with its tilesets and templates. It needs no `init()`.
 * A fault rejects with `bad-file` or `limit`, naming the file, the line and the reason.
 */
export async function loadTiled(path: string | URL, options: LevelOptions = {}): Promise<TiledLevel> {
  const load = new TiledLoad(options);
  const file = await load.open(path);
  await load.openProject();
  return readMap(file, load);
}

/** Loads every map of a Tiled `.world` file, each at its place. */
export async function loadTiledWorld(path: string | URL, options: LevelOptions = {}): Promise<TiledWorld> {
  const load = new TiledLoad(options);
  const file = await load.open(path);
  await load.openProject();
  return readWorld(file, load);
}

/** Reads a Tiled map from its text or bytes. Other files come only through `options.read`. */
export async function parseTiled(file: FileData, options: ParseOptions = {}): Promise<TiledLevel> {
  const load = new TiledLoad(options);
  const map = load.accept(file);
  await load.openProject();
  return readMap(map, load);
}
