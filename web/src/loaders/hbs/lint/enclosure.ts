// Where a disc can get out: a watershed of the clearance grid. Places are joined from the roomiest down, so the inside
// first meets the outside in the middle of each gap.
import type { StadiumPoint } from '../stadium.js';
import type { ClearanceGrid } from './clearance.js';

enum Side {
  Unknown,
  Inside,
  Outside,
}

export interface Gap {
  at: StadiumPoint;
  width: number;
  /** Much narrower than the room inside, and so more likely a slip than an open side. */
  isNarrow: boolean;
}

export interface Enclosure {
  gaps: Gap[];
  /** Whether a disc there is on the outer side of the walls. */
  isOutside(place: StadiumPoint): boolean;
}

const MOST_GAPS = 20;

/** The roomiest cell that a way leads to which never gets narrower, nor nears the border. */
function climb(grid: ClearanceGrid, from: number): number {
  for (let cell = from; ; ) {
    const around = grid.neighboursOf(cell);
    const next = around.reduce((best, other) => (grid.clearance[other] > grid.clearance[best] ? other : best), cell);
    if (next === cell || around.length < 4) return cell;
    cell = next;
  }
}

export function findEnclosure(grid: ClearanceGrid, start: StadiumPoint, radius: number): Enclosure {
  const { clearance, cellSize } = grid;
  const gaps: Gap[] = [];
  if (grid.cellAt(start) < 0) return { gaps, isOutside: () => false };
  const seed = climb(grid, grid.cellAt(start));
  const parents = new Int32Array(clearance.length).fill(-1);
  const sides = new Uint8Array(clearance.length);
  // Where the two sides meet. It runs from the middle of each gap to its walls.
  const watershed = new Set<number>();
  const rootOf = (from: number): number => {
    let cell = from;
    for (; parents[cell] !== cell; cell = parents[cell]) parents[cell] = parents[parents[cell]];
    return cell;
  };
  const noteGap = (at: StadiumPoint, width: number, isNarrow: boolean): void => {
    const isKnown = (gap: Gap) => !gap.isNarrow || Math.hypot(gap.at[0] - at[0], gap.at[1] - at[1]) < gap.width;
    if (gaps.length < MOST_GAPS && !gaps.some(isKnown)) gaps.push({ at, width, isNarrow });
  };

  const least = Math.max(radius, cellSize) + cellSize / 2;
  const free = Int32Array.from(clearance.keys()).filter((cell) => clearance[cell] > least);
  for (const cell of free.sort((a, b) => clearance[b] - clearance[a] || a - b)) {
    const around = grid.neighboursOf(cell);
    parents[cell] = cell;
    if (around.length < 4) sides[cell] = Side.Outside;
    if (cell === seed && sides[cell] === Side.Outside) noteGap(start, 2 * clearance[cell], false);
    else if (cell === seed) sides[cell] = Side.Inside;
    // A cell goes with its roomiest neighbour, or a side would creep along the walls of the other.
    for (const other of around.sort((a, b) => clearance[b] - clearance[a])) {
      if (parents[other] < 0) continue;
      const [own, theirs] = [rootOf(cell), rootOf(other)];
      if ((sides[own] | sides[theirs]) === (Side.Inside | Side.Outside)) {
        const isNew = !around.some((near) => grid.neighboursOf(near).some((each) => watershed.has(each)));
        watershed.add(cell);
        if (isNew) noteGap(grid.placeOf(cell), 2 * clearance[cell], clearance[cell] < 0.75 * clearance[seed]);
      } else {
        sides[theirs] |= sides[own];
        parents[own] = theirs;
      }
    }
  }
  const isOutside = (place: StadiumPoint): boolean => {
    const cell = grid.cellAt(place);
    return cell < 0 || (parents[cell] >= 0 && sides[rootOf(cell)] === Side.Outside);
  };
  return { gaps, isOutside };
}
