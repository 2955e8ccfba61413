// Discs that are asked about, and walls that change under them.
import { DiscWorld } from 'carom';
import { discGas as gasScene } from '../../scenes/open-scenes.js';
import { randomVelocity, seeded } from '../../scenes/random.js';
import { emptyScene } from '../../scenes/scene.js';
import { discGas, segments } from './discs.js';
import { expectThat, extend, gameOf } from './game.js';

const ASKERS = 500;
const MAP_SIDE = 256;
const TILE = 16;

type Question = (world: DiscWorld, x: number, y: number, dx: number, dy: number) => unknown;

/** Each step, 500 of the gas ask from just outside their own edge. At least half must get an answer. */
const asking = (ask: Question) => (n: number, seed: number) => {
  const game = discGas(n, seed);
  const random = seeded(seed);
  const ways = Array.from({ length: 64 }, () => randomVelocity(1, random));
  let answers = 0;
  const play = (step: number) => {
    const at = game.world.positions;
    answers = 0;
    for (let k = 0; k < ASKERS; k++) {
      const i = (step * ASKERS + k) % n;
      const { vx, vy } = ways[(step + k) % ways.length];
      if (ask(game.world, at[2 * i] + 12 * vx, at[2 * i + 1] + 12 * vy, 200 * vx, 200 * vy)) answers++;
    }
  };
  return extend(game, { play, check: () => expectThat(answers > ASKERS / 2, `only ${answers} found anything`) });
};

export const discBoxQueries = asking((world, x, y) => world.queryBox({ x: x - 30, y: y - 30, w: 60, h: 60 }).length);
export const discRays = asking((world, x, y, dx, dy) => world.castRay(x, y, dx, dy));
export const discCircleCasts = asking((world, x, y, dx, dy) => world.castCircle(x, y, 3, dx, dy));
export const discNearest = asking((world, x, y) => world.nearest(x, y));

/** Discs bounce through a map of 256 by 256 with a block in every third cell of every third row. */
export function discCave(n: number, seed: number) {
  const random = seeded(seed);
  const side = MAP_SIDE * TILE;
  const world = new DiscWorld();
  const scene = { ...emptyScene('discGas', side, side), bodies: gasScene(n, seed).bodies };
  const isBorder = (line: number) => line === 0 || line === MAP_SIDE - 1;
  const tiles = Uint8Array.from({ length: MAP_SIDE ** 2 }, (_, cell) => {
    const [column, row] = [cell % MAP_SIDE, Math.floor(cell / MAP_SIDE)];
    return Number(isBorder(column) || isBorder(row) || (column % 3 === 0 && row % 3 === 0));
  });
  for (const { vx, vy, r: radius } of scene.bodies) {
    const [x, y] = [0, 1].map(() => (3 * Math.floor(random() * 84) + 1.5 + random()) * TILE);
    world.addDisc({ x, y, vx, vy, radius, damping: 1, bCoef: 1 });
  }
  const map = world.addTiles({ columns: MAP_SIDE, rows: MAP_SIDE, tileWidth: TILE, tiles });
  return { ...gameOf(scene, world, { speed: [1.4, 2.2], overlap: 8 }), map };
}

/** One block is dug out each step. */
export function discDigging(n: number, seed: number) {
  const game = discCave(n, seed);
  const cellAt = (step: number): [number, number] => [3 + 3 * ((step * 37) % 83), 3 + 3 * ((step * 11) % 79)];
  const check = () => expectThat(game.map.get(...cellAt(9)) === 0, 'nothing was dug');
  return extend(game, { play: (step) => game.map.set(...cellAt(step), 0), check });
}

/** Among 5,000 segments, one end moves and one segment is replaced each step. */
export function movingSegments(n: number, seed: number) {
  const game = segments(n, seed);
  const { world } = game;
  const walls = [...world.segments];
  const play = (step: number) => {
    const i = (step * 7919) % walls.length;
    const { v0, v1 } = walls[i];
    v0.x += step % 2 ? 1 : -1;
    walls[i].remove();
    walls[i] = world.addSegment({ v0, v1 });
  };
  const check = () => expectThat(world.segments.at(-1).id > n + 3 * walls.length + 20, 'no segment was replaced');
  return extend(game, { play, check });
}
