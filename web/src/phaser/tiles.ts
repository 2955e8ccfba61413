import type { TileLayer, TileType, World } from '../index.js';
import type { Layer, Tile } from './arcade.js';
import type { Twin } from './twin.js';

/** Gives the shape of a tile, or undefined for a full block. */
export type ShapeOfTile = (tile: Tile) => TileType | undefined;

const ONE_WAY_BY_SIDES: Readonly<Record<number, TileType['oneWay']>> = { 1: 'up', 2: 'right', 4: 'down', 8: 'left' };

function collidingSides(tile: Tile): number {
  return (
    (tile.collideUp ? 1 : 0) | (tile.collideRight ? 2 : 0) | (tile.collideDown ? 4 : 0) | (tile.collideLeft ? 8 : 0)
  );
}

/** A tile's own callback may call a collision off, which only Arcade can wait for. */
export function isLeftToArcade(tile: Tile): boolean {
  const sides = collidingSides(tile);
  if (tile.index < 0) return false;
  return (
    (sides % 15 !== 0 && !ONE_WAY_BY_SIDES[sides]) || !!(tile.collisionCallback || tile.layer.callbacks[tile.index])
  );
}

const EMPTY = -1;
const LEFT_TO_ARCADE = -2;

/** All that a tile's type depends on, in one number. */
function keyOf(tile: Tile | null): number {
  if (!tile || tile.index < 0) return EMPTY;
  if (isLeftToArcade(tile)) return LEFT_TO_ARCADE;
  const sides = collidingSides(tile);
  if (sides === 0) return EMPTY;
  const quarterTurns = tile.rotation && Math.round(tile.rotation / (Math.PI / 2)) & 3;
  return tile.index * 256 + (quarterTurns << 6) + (tile.flipX ? 32 : 0) + (tile.flipY ? 16 : 0) + sides;
}

/** The carom layer that stands for one of Phaser's. */
export class TileTwin {
  #tiles: TileLayer | undefined;
  #frame = '';
  /** A copy of the layer's measures and cells, which is quicker to read. */
  #grid = { x: 0, y: 0, columns: 0, rows: 0, tileWidth: 1, tileHeight: 1, tiles: new Uint32Array() };
  /** The number of each key's type, and the other way round. */
  readonly #numbers = new Map<number, number>();
  readonly #keys = [EMPTY];
  readonly #types: TileType[] = [{}];
  #typesBuilt = 0;

  constructor(
    private readonly world: World,
    readonly layer: Layer,
    readonly group: string,
    private readonly shapeOf: ShapeOfTile,
  ) {}

  /** Builds the layer anew if it has moved or has a new kind of tile. */
  follow(): void {
    const { layer } = this;
    const { width: columns, height: rows, baseTileWidth, baseTileHeight, data } = layer.layer;
    const { x, y } = layer.tileToWorldXY(0, 0);
    const size = { tileWidth: baseTileWidth * layer.scaleX, tileHeight: baseTileHeight * layer.scaleY };
    const frame = [x, y, columns, rows, size.tileWidth, size.tileHeight].join();
    if (frame === this.#frame && this.#typesBuilt === this.#types.length) return;
    if (frame !== this.#frame) {
      this.#numbers.clear();
      this.#types.length = this.#keys.length = 1;
    }
    const tiles = Uint32Array.from({ length: columns * rows }, (_, i) =>
      this.#numberOf(data[Math.floor(i / columns)][i % columns]),
    );
    this.remove();
    this.#grid = { x, y, columns, rows, ...size, tiles };
    this.#tiles = this.world.addTileLayer({ ...this.#grid, types: this.#types, group: this.group });
    this.#tiles.data = this;
    this.#frame = frame;
    this.#typesBuilt = this.#types.length;
  }

  /**
   * Phaser tells nobody when a tile changes, so those within a body's reach are read again on each step.
   * Returns whether one of them is left to Arcade.
   */
  refreshAround({ startX, startY, dx, dy, body }: Twin): boolean {
    const { x, y, tileWidth, tileHeight, columns, rows } = this.#grid;
    const { data } = this.layer.layer;
    const left = Math.max(0, Math.floor((startX + Math.min(dx, 0) - x) / tileWidth - 0.5));
    const top = Math.max(0, Math.floor((startY + Math.min(dy, 0) - y) / tileHeight - 0.5));
    const right = Math.min(columns, (startX + body.width + Math.max(dx, 0) - x) / tileWidth + 0.5);
    const bottom = Math.min(rows, (startY + body.height + Math.max(dy, 0) - y) / tileHeight + 0.5);
    let needsArcade = false;
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) {
        const tile = data[row][column];
        const key = keyOf(tile);
        needsArcade ||= key === LEFT_TO_ARCADE;
        const known = this.#keys[this.#grid.tiles[row * columns + column]];
        if (known !== Math.max(key, EMPTY)) this.#change(column, row, this.#numberOf(tile));
      }
    }
    return needsArcade;
  }

  remove(): void {
    this.#tiles?.remove();
  }

  #change(column: number, row: number, number: number): void {
    if (number >= this.#typesBuilt) this.follow();
    this.#grid.tiles[row * this.#grid.columns + column] = number;
    this.#tiles?.set(column, row, number);
  }

  #numberOf(tile: Tile | null): number {
    const key = keyOf(tile);
    if (!tile || key < 0) return 0;
    let number = this.#numbers.get(key);
    if (number === undefined) {
      const oneWay = ONE_WAY_BY_SIDES[collidingSides(tile)] ?? false;
      number = this.#types.push({ oneWay, ...this.shapeOf(tile) }) - 1;
      this.#keys.push(key);
      this.#numbers.set(key, number);
    }
    return number;
  }
}
