import { checkInteger, refuse } from '../../runtime/check.js';
import { checkStatus, core } from '../../runtime/core.js';
import { slotOf } from '../../runtime/handle.js';
import { heap } from '../../runtime/heap.js';
import { withBytes } from '../../runtime/transfer.js';
import { MOST_TILE } from '../boxes/limits.js';
import { checkGrid } from '../boxes/tile-grid.js';
import type { TileGrid } from '../boxes/types.js';
import { TILES_OPTIONS } from './known-options.js';
import { GridWord, SideWord, WallDouble, WallWord } from './offsets.js';
import { checkSurface, type SurfaceOptions } from './options.js';
import { addWall } from './parts.js';
import type { DiscStore } from './store.js';
import { packSides } from './tile-sides.js';
import { Surface, wallDouble, wallWord } from './walls.js';

/** The cell of a map that was met, and the tile that it holds. */
export interface DiscTileRef {
  column: number;
  row: number;
  tile: number;
}

/** The walls around the solid tiles of a map, which may change during play. Made by `world.addTiles`. */
export class TileWalls extends Surface {
  #outline: Float64Array | undefined;
  #outlineRewinds = 0;

  get kind(): 'tiles' {
    return 'tiles';
  }

  get x(): number {
    return wallDouble(this, WallDouble.X);
  }

  get y(): number {
    return wallDouble(this, WallDouble.Y);
  }

  get tileWidth(): number {
    return wallDouble(this, WallDouble.Offset);
  }

  get tileHeight(): number {
    return wallDouble(this, WallDouble.CurveF);
  }

  get columns(): number {
    return wallWord(this, WallWord.V0);
  }

  get rows(): number {
    return wallWord(this, WallWord.V1);
  }

  /** x0, y0, x1, y1 of each edge, clockwise around the solid. For reading; after a change it is a new array. */
  get outline(): Float64Array {
    slotOf(this);
    const { store } = this;
    if (!this.#outline || this.#outlineRewinds !== store.tileRewinds) {
      try {
        const span = core.discsOutline(store.address, this.id) >> 2;
        const first = heap.i32[span] >> 3;
        this.#outline = heap.f64.slice(first, first + 2 * heap.i32[span + 1]);
      } finally {
        core.discsReleaseWorkspace(store.address);
      }
      this.#outlineRewinds = store.tileRewinds;
    }
    return this.#outline;
  }

  /** The tile in a cell; 0 outside the map. */
  get(column: number, row: number): number {
    const { columns, rows } = this;
    if (!Number.isInteger(column)) refuse('column', 'a whole number', column);
    if (!Number.isInteger(row)) refuse('row', 'a whole number', row);
    this.#checkCells();
    const isInside = column >= 0 && row >= 0 && column < columns && row < rows;
    return isInside ? core.discsTile(this.store.address, this.id, column, row) : 0;
  }

  /** Changes one cell, at the cost of that cell. A disc deeper in the new solid than half a tile stays there. */
  set(column: number, row: number, tile: number): void {
    checkInteger('column', column, 0, this.columns - 1);
    checkInteger('row', row, 0, this.rows - 1);
    checkInteger('tile', tile, 0, MOST_TILE);
    if (tile === this.get(column, row)) return;
    checkStatus(core.discsSetTile(this.store.address, this.id, column, row, tile), 'limit');
    this.store.hasSetTiles = true;
    this.forgetOutline();
  }

  /** @internal A snapshot may hold other tiles under the same id. */
  forgetOutline(): void {
    this.#outline = undefined;
  }

  #checkCells(): void {
    checkStatus(core.discsCheckCells(this.store.address, this.id), 'bad-argument');
  }
}

/** @internal A map from a snapshot of version 1 has no cells, and gives the tile 0. */
export function tileRef({ store, id }: TileWalls, column: number, row: number): DiscTileRef {
  return { column, row, tile: core.discsTile(store.address, id, column, row) };
}

/** @internal */
export function addTiles(store: DiscStore, options: TileGrid & SurfaceOptions): TileWalls {
  const { bCoef, cGroup, cMask } = checkSurface(TILES_OPTIONS.check(options));
  const grid = checkGrid(options);
  const sides = packSides(grid);
  const words = new Uint32Array(GridWord.Words + sides.length + grid.cells.length);
  words[GridWord.X] = grid.left;
  words[GridWord.Y] = grid.top;
  words[GridWord.TileWidth] = grid.width;
  words[GridWord.TileHeight] = grid.height;
  words[GridWord.Columns] = grid.columns;
  words[GridWord.Rows] = grid.rows;
  words.set(sides, GridWord.Words);
  words.set(grid.cells, GridWord.Words + sides.length);
  return addWall(store, 'addTiles', TileWalls, () =>
    withBytes(words, () => core.discsAddTiles(store.address, sides.length / SideWord.Words, bCoef, cGroup, cMask)),
  );
}
