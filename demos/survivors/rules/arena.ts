import type { Box, TileLayer, World } from 'carom';
import type { Spot, Thing } from './things.js';

export const TILE = 32;
const SIDE = 72;
export const ARENA: Box = { x: 0, y: 0, w: SIDE * TILE, h: SIDE * TILE };
/** A wall's tile is the number of blows that it can still take. */
export const SOUND_WALL = 6;
export const BEDROCK = 99;

const RUINS = [
  ['#####', '#....', '#....'],
  ['##.##', '#...#', '.....', '#...#', '##.##'],
  ['######'],
  ['#', '#', '#', '#', '#'],
  ['##', '##'],
  ['...#', '...#', '####'],
];
/** Each square of this many tiles has one ruin. */
const PLOT = 8;

/** A field with a rim of bedrock and ruins that can be broken. */
export class Arena {
  readonly layer: TileLayer;
  onCrumble: (at: Spot) => void = () => {};

  constructor(world: World<Thing>, random: () => number) {
    const onRim = (at: number) => at === 0 || at === SIDE - 1;
    const tiles = Array.from({ length: SIDE * SIDE }, (_, i): number =>
      onRim(i % SIDE) || onRim(Math.floor(i / SIDE)) ? BEDROCK : 0,
    );
    const upTo = (count: number) => Math.floor(random() * count);
    for (let top = 0; top < SIDE; top += PLOT) {
      for (let left = 0; left < SIDE; left += PLOT) {
        const holdsHero = top === left && top === (SIDE - PLOT) / 2;
        if (holdsHero) continue;
        const corner = (top + 1 + upTo(2)) * SIDE + left + 1 + upTo(2);
        for (const [row, line] of RUINS[upTo(RUINS.length)].entries()) {
          for (const [column, mark] of [...line].entries()) {
            if (mark === '#') tiles[corner + row * SIDE + column] ||= SOUND_WALL;
          }
        }
      }
    }
    this.layer = world.addTileLayer({ columns: SIDE, rows: SIDE, tileWidth: TILE, tiles });
  }

  /** Whether a square about a point lies within the field, and in no wall. */
  isFree(x: number, y: number, half: number): boolean {
    if (Math.min(x, y) < half || Math.max(x, y) >= ARENA.w - half) return false;
    return this.#cellsAround(x, y, half).every(([column, row]) => this.layer.get(column, row) === 0);
  }

  strike(column: number, row: number, blows: number): void {
    const tile = this.layer.get(column, row);
    if (tile === 0 || tile === BEDROCK) return;
    this.layer.set(column, row, Math.max(0, tile - blows));
    if (tile <= blows) this.onCrumble({ x: (column + 0.5) * TILE, y: (row + 0.5) * TILE });
  }

  /** Strikes each wall in a square about a point. */
  strikeAround(x: number, y: number, half: number, blows: number): void {
    for (const [column, row] of this.#cellsAround(x, y, half)) this.strike(column, row, blows);
  }

  #cellsAround(x: number, y: number, half: number): [number, number][] {
    const cell = (at: number) => Math.max(0, Math.min(SIDE - 1, Math.floor(at / TILE)));
    const cells: [number, number][] = [];
    for (let row = cell(y - half); row <= cell(y + half); row++) {
      for (let column = cell(x - half); column <= cell(x + half); column++) cells.push([column, row]);
    }
    return cells;
  }
}
