import { checkLimit } from '../../runtime/check.js';
import { core } from '../../runtime/core.js';
import { heap } from '../../runtime/heap.js';
import { checkGrid } from '../boxes/tile-grid.js';
import type { TileGrid } from '../boxes/types.js';
import { PIXEL } from '../boxes/units.js';
import { TILES_OPTIONS } from './known-options.js';
import { EDGE_SIZE, EdgeWord, MOST_OF_A_KIND, View, WallKind, WallWord } from './layout.js';
import { checkSurface, type SurfaceOptions } from './options.js';
import { outlineOf } from './outline.js';
import { addWall } from './parts.js';
import type { DiscStore } from './store.js';
import { type TileWalls, wallRecord } from './walls.js';

export function addTiles(store: DiscStore, options: TileGrid & SurfaceOptions): TileWalls {
  const surface = checkSurface(TILES_OPTIONS.check(options));
  const grid = checkGrid(options);
  const outline = outlineOf(grid);
  store.checkRoom('addTiles', 'walls');
  store.closeGaps();
  const view = store.locate();
  const first = heap.i32[view + View.EdgeCount];
  checkLimit('tile edges', first + outline.length, MOST_OF_A_KIND);
  core.discsReserveEdges(store.address, first + outline.length);

  const lengths = [grid.left, grid.top, grid.width, grid.height].map((length) => length / PIXEL);
  const walls = addWall(store, 'addTiles', WallKind.Tiles, surface, lengths) as TileWalls;
  heap.i32.set([grid.columns, grid.rows], 2 * wallRecord(walls) + WallWord.V0);
  let at = core.discsAddEdges(store.address, outline.length) >> 3;
  for (const edge of outline) {
    for (let i = 0; i < 5; i++) heap.f64[at + i] = edge[i] / PIXEL;
    heap.i32[2 * at + EdgeWord.Wall] = walls.id;
    heap.i32[2 * at + EdgeWord.OneWay] = edge[5];
    at += EDGE_SIZE;
  }
  return walls;
}
