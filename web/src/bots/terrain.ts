import { canCollide, type Match } from '../index.js';
import { type Obstacle, obstaclesOf } from './obstacles.js';
import { along, cheapest, clamp, direction, distance, distanceToStretch, type Vector } from './vector.js';

/** What decides where a disc can go. */
export interface Mover {
  radius: number;
  cGroup: number;
  cMask: number;
}

const MOST_CELLS = 8000;
const LEAST_CELL = 8;
const MARGIN = 60;
const MOST_FIELDS = 16;
const WALL = 0;
const UNLABELLED = -1;

/** The places that one kind of disc can get to in a stadium, as a grid, and the ways between them. */
export class Terrain {
  readonly #cell: number;
  readonly #columns: number;
  readonly #rows: number;
  /** For each cell, `WALL` or the number of its connected region. The outermost cells are walls. */
  readonly #regions: Int16Array;
  /** By the cell that they lead to: each cell's moves from there, plus 1, or 0 if there is no way. */
  readonly #fields = new Map<number, Uint16Array>();
  readonly #neighbours: readonly number[];

  constructor(match: Match, mover: Mover) {
    const { width, height, bg } = match.stadium;
    const span = (half: number, usual: number) => 2 * (clamp(half || usual, 50, 20_000) + MARGIN);
    const [w, h] = [span(Math.max(width, bg.width), 600), span(Math.max(height, bg.height), 300)];
    this.#cell = Math.max(LEAST_CELL, Math.sqrt((w * h) / MOST_CELLS));
    const columns = Math.ceil(w / this.#cell) + 2;
    this.#columns = columns;
    this.#rows = Math.ceil(h / this.#cell) + 2;
    this.#neighbours = [1, -1, columns, -columns, columns + 1, columns - 1, 1 - columns, -1 - columns];

    // No less than this, or a diagonal move could cross a thin wall.
    const clearance = Math.max(0.85 * mover.radius, 0.71 * this.#cell);
    const planes = match.stadium.planes.flatMap((plane) => {
      const normal = direction({ x: 0, y: 0 }, { x: plane.normal[0], y: plane.normal[1] });
      return canCollide(plane, mover) && (normal.x || normal.y) ? { normal, dist: plane.dist } : [];
    });
    this.#regions = new Int16Array(columns * this.#rows).map((_, cell) => {
      const { x, y } = this.#centreOf(cell);
      const behind = planes.some(({ normal, dist }) => normal.x * x + normal.y * y - dist < 0.85 * mover.radius);
      return behind || cell !== this.#cellAt({ x, y }) ? WALL : UNLABELLED;
    });
    for (const obstacle of obstaclesOf(match, mover)) this.#block(obstacle, clearance);
    this.#labelRegions();
  }

  /** The number of the region that a point is in or beside, or 0 deep in a wall. */
  regionAt(point: Vector): number {
    return this.#regions[this.#freeCellNear(point)];
  }

  /** Whether a disc in `region` can stand at a point, or within about a cell of it. */
  admits(region: number, point: Vector): boolean {
    const cell = this.#cellAt(point);
    return this.#regions[cell] === region || this.#neighbours.some((step) => this.#regions[cell + step] === region);
  }

  /** Whether the straight way is open, apart from its ends, where a disc may lean on a wall. */
  isClear(from: Vector, to: Vector): boolean {
    const heading = direction(from, to);
    const end = Math.min(distance(from, to) - this.#cell, (this.#columns + this.#rows) * this.#cell);
    for (let gone = this.#cell; gone < end; gone += 0.7 * this.#cell) {
      if (this.#regions[this.#cellAt(along(from, heading, gone))] === WALL) return false;
    }
    return true;
  }

  /** The length of the way round the walls, or of the straight line where there is none. */
  walk(from: Vector, to: Vector): number {
    const moves = this.#fieldTo(this.#freeCellNear(to))[this.#freeCellNear(from)];
    return Math.max(distance(from, to), (moves - 2) * this.#cell);
  }

  /** The point to head for now, on the way to `to` or to the nearest place to it that can be reached. */
  waypoint(from: Vector, to: Vector): Vector {
    if (this.isClear(from, to)) return to;
    let cell = this.#freeCellNear(from);
    if (this.#regions[cell] === WALL) return to;
    const field = this.#fieldTo(this.#nearestIn(this.#regions[cell], to));
    let seen = to;
    for (let moves = 1; field[cell] > 1; moves++) {
      const here = cell;
      cell += this.#neighbours.find((step) => field[here + step] === field[here] - 1) ?? 0;
      if (moves > 2 && moves % 3 !== 0 && field[cell] > 1) continue;
      if (moves > 2 && !this.isClear(from, this.#centreOf(cell))) return seen;
      if (moves > 1) seen = this.#centreOf(cell);
    }
    return distance(from, seen) < 2 * this.#cell ? to : seen;
  }

  #cellAt({ x, y }: Vector): number {
    const index = (at: number, count: number) => clamp(Math.floor(at / this.#cell + count / 2) || 0, 1, count - 2);
    return index(y, this.#rows) * this.#columns + index(x, this.#columns);
  }

  #centreOf(cell: number): Vector {
    const [column, row] = [cell % this.#columns, Math.floor(cell / this.#columns)];
    return { x: (column + 0.5 - this.#columns / 2) * this.#cell, y: (row + 0.5 - this.#rows / 2) * this.#cell };
  }

  #freeCellNear(point: Vector): number {
    const cell = this.#cellAt(point);
    if (this.#regions[cell] !== WALL) return cell;
    const free = this.#neighbours.map((step) => cell + step).filter((each) => this.#regions[each] !== WALL);
    return cheapest(free, (each) => distance(this.#centreOf(each), point)) ?? cell;
  }

  #nearestIn(region: number, point: Vector): number {
    let nearest = this.#freeCellNear(point);
    if (this.#regions[nearest] === region) return nearest;
    const home = this.#cellAt(point);
    const [column, row] = [home % this.#columns, Math.floor(home / this.#columns)];
    let least = Infinity;
    for (let y = 0, cell = 0; y < this.#rows; y++) {
      for (let x = 0; x < this.#columns; x++, cell++) {
        const square = (x - column) * (x - column) + (y - row) * (y - row);
        if (square < least && this.#regions[cell] === region) [nearest, least] = [cell, square];
      }
    }
    return nearest;
  }

  #block({ a, b, radius }: Obstacle, clearance: number): void {
    const reach = radius + clearance;
    const first = this.#cellAt({ x: Math.min(a.x, b.x) - reach, y: Math.min(a.y, b.y) - reach });
    const last = this.#cellAt({ x: Math.max(a.x, b.x) + reach, y: Math.max(a.y, b.y) + reach });
    const across = (last % this.#columns) - (first % this.#columns);
    for (let start = first; start <= last; start += this.#columns) {
      for (let cell = start; cell <= start + across; cell++) {
        if (this.#regions[cell] !== WALL && distanceToStretch(this.#centreOf(cell), a, b) < reach) {
          this.#regions[cell] = WALL;
        }
      }
    }
  }

  #labelRegions(): void {
    const field = new Uint16Array(this.#regions.length);
    let region = 0;
    for (let cell = 0; cell < field.length; cell++) {
      if (this.#regions[cell] !== UNLABELLED) continue;
      region++;
      for (const each of this.#flood(field, cell)) this.#regions[each] = region;
    }
  }

  #fieldTo(cell: number): Uint16Array {
    const field = this.#fields.get(cell) ?? new Uint16Array(this.#regions.length);
    if (!this.#fields.delete(cell)) this.#flood(field, cell);
    this.#fields.set(cell, field);
    const [oldest] = this.#fields.keys();
    if (this.#fields.size > MOST_FIELDS) this.#fields.delete(oldest);
    return field;
  }

  /** A breadth-first search, which returns the cells that it came to. */
  #flood(field: Uint16Array, start: number): number[] {
    const [regions, neighbours] = [this.#regions, this.#neighbours];
    const queue = [start];
    field[start] = 1;
    for (const cell of queue) {
      for (const step of neighbours) {
        const next = cell + step;
        if (field[next] !== 0 || regions[next] === WALL) continue;
        field[next] = field[cell] + 1;
        queue.push(next);
      }
    }
    return queue;
  }
}
