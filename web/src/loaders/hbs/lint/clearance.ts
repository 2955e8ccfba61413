// A grid that holds how far each place is from the nearest obstacle.
import type { StadiumPoint } from '../stadium.js';
import type { Obstacles } from './obstacles.js';

const MOST_CELLS_ACROSS = 500;
/** Things parked far outside a stadium must not make the cells coarse. */
const MOST_SIZES_OUT = 4;
/** More planes or posts than HaxBall takes would each cost a pass over the grid. */
const MOST_PASSES = 255;

export class ClearanceGrid {
  readonly cellSize: number;
  readonly columns: number;
  readonly rows: number;
  /** In px, row by row. */
  readonly clearance: Float32Array;
  readonly #left: number;
  readonly #top: number;

  /** It reaches well beyond `half`, the stadium's half size, and the lines near that. */
  constructor({ lines, posts, planes }: Obstacles, half: StadiumPoint, radius: number) {
    const reach = MOST_SIZES_OUT * (Math.max(...half) || Infinity);
    let [left, top, right, bottom] = [-half[0], -half[1], half[0], half[1]];
    for (const [x, y] of lines.flat()) {
      if (Math.max(Math.abs(x), Math.abs(y)) > reach) continue;
      [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
    }
    const size = Math.max(right - left, bottom - top, 20 * radius, 1);
    this.cellSize = Math.max(radius / 4, (1.5 * size) / MOST_CELLS_ACROSS);
    [this.#left, this.#top] = [left - size / 4, top - size / 4];
    this.columns = Math.ceil((right - left + size / 2) / this.cellSize) || 0;
    this.rows = Math.ceil((bottom - top + size / 2) / this.cellSize) || 0;
    this.clearance = new Float32Array(this.columns * this.rows).fill(2 * size);

    for (const line of lines) for (const [i, point] of line.entries()) this.#drawLine(point, line[i + 1] ?? point);
    this.#spread();
    for (const plane of planes.slice(0, MOST_PASSES)) this.#limitBy(plane.heightOf);
    for (const { pos, radius: own } of posts.slice(0, MOST_PASSES)) {
      this.#limitBy(([x, y]) => Math.sqrt((x - pos[0]) ** 2 + (y - pos[1]) ** 2) - own);
    }
  }

  /** -1 outside the grid. */
  cellAt([x, y]: StadiumPoint): number {
    const column = Math.round((x - this.#left) / this.cellSize);
    const row = Math.round((y - this.#top) / this.cellSize);
    return column >= 0 && column < this.columns && row >= 0 && row < this.rows ? row * this.columns + column : -1;
  }

  placeOf(cell: number): StadiumPoint {
    const { columns, cellSize } = this;
    return [this.#left + (cell % columns) * cellSize, this.#top + Math.floor(cell / columns) * cellSize];
  }

  /** Left, right, above and below. Fewer at the border. */
  neighboursOf(cell: number): number[] {
    const { columns, clearance } = this;
    const beside = [cell % columns > 0 ? cell - 1 : -1, cell % columns < columns - 1 ? cell + 1 : -1];
    return [...beside, cell - columns, cell + columns].filter((other) => other >= 0 && other < clearance.length);
  }

  #drawLine([x0, y0]: StadiumPoint, [x1, y1]: StadiumPoint): void {
    const steps = Math.min(Math.ceil(Math.hypot(x1 - x0, y1 - y0) / this.cellSize) + 1, 8 * MOST_CELLS_ACROSS);
    for (let i = 0; i <= steps; i++) {
      const cell = this.cellAt([x0 + ((x1 - x0) * i) / steps, y0 + ((y1 - y0) * i) / steps]);
      if (cell >= 0) this.clearance[cell] = 0;
    }
  }

  /** A chamfer distance transform: one pass down and one up. */
  #spread(): void {
    const { columns, clearance, cellSize } = this;
    for (const way of [1, -1]) {
      for (let cell = way > 0 ? 0 : clearance.length - 1; cell >= 0 && cell < clearance.length; cell += way) {
        const via = (across: number, down: number): number => {
          const column = (cell % columns) + across;
          const other = column >= 0 && column < columns ? clearance[cell + across + down * columns] : undefined;
          return (other ?? Infinity) + (across && down ? Math.SQRT2 : 1) * cellSize;
        };
        clearance[cell] = Math.min(clearance[cell], via(-way, 0), via(-1, -way), via(0, -way), via(1, -way));
      }
    }
  }

  #limitBy(distanceOf: (place: StadiumPoint) => number): void {
    const { clearance } = this;
    for (let cell = 0; cell < clearance.length; cell++) {
      const distance = distanceOf(this.placeOf(cell));
      if (distance < clearance[cell]) clearance[cell] = distance;
    }
  }
}
