export const TILE = 20;

/** Rock, ramps that rise and fall, then: gems, crates, panes of glass, beetles and a wooden ledge. */
const MAP = [
  '................................................',
  '................................................',
  '................................................',
  '................................................',
  '.............g.g.g..............................',
  '................................................',
  '............#######.............................',
  '...................................c............',
  '...................................c............',
  '.....g.g...........................c............',
  '...................................c............',
  '.....---...........................c............',
  '............................g......c............',
  '..........................>###<....c............',
  '.....g..g..#....b..g.#...>#####<...c....|.|.|.g.',
  '################################################',
];

export const WIDTH = MAP[0].length * TILE;
export const HEIGHT = MAP.length * TILE;
export const TILES = MAP.map((row) => [...row].map((mark) => '#><'.indexOf(mark)));

/** By tile index. Arcade takes them for blocks. */
export const RAMPS: Record<number, { floor: [number, number] }> = { 1: { floor: [0, TILE] }, 2: { floor: [TILE, 0] } };

/** The middle of each cell with this mark. */
export function placesOf(mark: string): { x: number; y: number }[] {
  return MAP.flatMap((line, row) =>
    [...line].flatMap((found, column) => (found === mark ? { x: (column + 0.5) * TILE, y: (row + 0.5) * TILE } : [])),
  );
}
