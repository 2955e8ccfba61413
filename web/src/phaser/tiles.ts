import type { TileLayer, TileType, World } from '../index.js';
import type { Layer, Tile } from './arcade.js';
import type { Twin } from './twin.js';

/** Gives the shape of a tile, or undefined for a full block. */
export type ShapeOfTile = (tile: Tile) => TileType | undefined;

const ONE_WAY_BY_SIDES: Readonly<Record<number, TileType['oneWay']>> = { 1: 'up', 2: 'right', 4: 'down', 8: 'left' };

function collidingSides(tile: Tile): number {
  return +tile.collideUp | (+tile.collideRight << 1) | (+tile.collideDown << 2) | (+tile.collideLeft << 3);
}

/** A tile's own callback may call a collision off, which only Arcade can wait for. */
export function isLeftToArcade(tile: Tile): boolean {
  const sides = collidingSides(tile);
  if (tile.index < 0) return false;
  return (
    (sides % 15 !== 0 && !ONE_WAY_BY_SIDES[sides]) || !!(tile.collisionCallback || tile.layer.callbacks[tile.index])
  );
}

/** The carom layer that stands for one of Phaser's. */
export class TileTwin {
  #tiles: TileLayer | undefined;
  #frame = '';
  /** By index, turn and colliding sides. */
  readonly #numbers = new Map<number, number>();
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
      this.#types.length = 1;
    }
    const tiles = Uint32Array.from({ length: columns * rows }, (_, i) =>
      this.#numberOf(data[Math.floor(i / columns)][i % columns]),
    );
    this.remove();
    this.#tiles = this.world.addTileLayer({
      x,
      y,
      columns,
      rows,
      ...size,
      tiles,
      types: this.#types,
      group: this.group,
    });
    this.#tiles.data = this;
    this.#frame = frame;
    this.#typesBuilt = this.#types.length;
  }

  /**
   * Phaser tells nobody when a tile changes, so those within a body's reach are read again on each step.
   * Returns whether one of them is left to Arcade.
   */
  refreshAround({ startX, startY, dx, dy, body }: Twin): boolean {
    const { x, y, tileWidth, tileHeight, columns, rows } = this.#tiles as TileLayer;
    const left = Math.max(0, Math.floor((startX + Math.min(dx, 0) - x) / tileWidth - 0.5));
    const top = Math.max(0, Math.floor((startY + Math.min(dy, 0) - y) / tileHeight - 0.5));
    const right = Math.min(columns, (startX + body.width + Math.max(dx, 0) - x) / tileWidth + 0.5);
    const bottom = Math.min(rows, (startY + body.height + Math.max(dy, 0) - y) / tileHeight + 0.5);
    let needsArcade = false;
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) {
        const tile = this.layer.layer.data[row][column];
        const number = this.#numberOf(tile);
        needsArcade ||= number === 0 && !!tile && isLeftToArcade(tile);
        if (number >= this.#typesBuilt) this.follow();
        else if (this.#tiles?.get(column, row) !== number) this.#tiles?.set(column, row, number);
      }
    }
    return needsArcade;
  }

  remove(): void {
    this.#tiles?.remove();
  }

  #numberOf(tile: Tile | null): number {
    const sides = tile && tile.index >= 0 ? collidingSides(tile) : 0;
    if (!tile || sides === 0 || isLeftToArcade(tile)) return 0;
    const quarterTurns = Math.round(tile.rotation / (Math.PI / 2)) & 3;
    const key = tile.index * 256 + (quarterTurns << 6) + (+tile.flipX << 5) + (+tile.flipY << 4) + sides;
    let number = this.#numbers.get(key);
    if (number === undefined) {
      number = this.#types.push({ oneWay: ONE_WAY_BY_SIDES[sides] ?? false, ...this.shapeOf(tile) }) - 1;
      this.#numbers.set(key, number);
    }
    return number;
  }
}
