// What it costs to ask a DiscWorld, and to change its walls.
import { against, columns } from './cliffs.js';
import type { Group } from './group.js';

export const discChanges: Group = {
  name: 'discChanges',
  columns,
  rows: [
    against('500 box queries among 10,000 discs', ['discBoxQueries', 10_000], ['discGas', 10_000], 3),
    against('500 rays of 200 px among them', ['discRays', 10_000], ['discGas', 10_000], 3),
    against('500 circle casts', ['discCircleCasts', 10_000], ['discGas', 10_000], 3),
    against('500 searches for the nearest', ['discNearest', 10_000], ['discGas', 10_000], 3),
    against(
      '1,000 discs in a map of 256 by 256, with a tile dug each step',
      ['discDigging', 1000],
      ['discCave', 1000],
      2,
    ),
    against(
      'A vertex moved, and one of 5,000 segments replaced',
      ['movingSegments', 10_000],
      ['segments', 10_000],
      1.5,
    ),
  ],
};
