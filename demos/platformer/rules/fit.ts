// What a level does not say and the game has to guess: its scale, how it is seen, and where to begin.
import type { Box, BoxWorld, Entity } from 'carom';
import { cellsOf, type Level, type LevelLayer, type LevelObject, type LevelPoint } from 'carom/tiled';
import { roleOf } from './cast.js';
import { HERO } from './hero.js';
import { clamp } from './maths.js';

/** The most columns, and rows, that are searched for a place to begin. */
const SEARCHED = 160;

const startOf = (level: Level): LevelObject | undefined => level.objects.find((object) => roleOf(object) === 'hero');

/** The level's px for each of ours. The hero fits a gap of one tile, or in a level with no tiles, its own object. */
export function unitOf(level: Level): number {
  const drawn = level.grids.length === 0 ? (startOf(level)?.h ?? 0) : 0;
  return clamp(Math.max(Math.min(level.tileWidth, level.tileHeight) / 16, drawn / 20), 1 / 16, 64);
}

const isFull = ({ chunks }: LevelLayer) => chunks.length > 0 && chunks.every(({ cells }) => !cells.includes(0));
const isCarpet = (layer: LevelLayer) => isFull(layer) && !/back|sky|bg/i.test(layer.name);

/** Whether a layer lies along the bottom of its level and leaves the top open, as ground does from the side. */
function liesLow(layer: LevelLayer, { x, y, w, h }: Level): boolean {
  const cellsAt = (top: number) => [...cellsOf(layer, { x, y: top, w: Math.min(w, SEARCHED * layer.tileWidth), h: 1 })];
  const across = Math.min(w / layer.tileWidth, SEARCHED);
  return cellsAt(y + h - 1).length > across / 2 && cellsAt(y).length < across / 4;
}

/** Whether there is ground, and not only ledges and props. */
function hasGround(level: Level): boolean {
  const isWall = (tile: number) => tile > 0 && level.kinds[tile].type.solid !== false && !level.kinds[tile].type.oneWay;
  return (
    level.grids.some(({ tiles }) => tiles.some(isWall)) ||
    level.objects.some(({ body, sprite }) => body.mode === 'static' && !body.oneWay && !sprite)
  );
}

/** In a level that marks no ground, such as a designer's first, the layer that is most likely to be it. */
export function likelyGround(level: Level): LevelLayer | undefined {
  if (hasGround(level)) return undefined;
  const unmarked = ({ solidity }: LevelLayer) =>
    solidity.reduce((sum, { rule, count }) => sum + (rule === 'unmarked' ? count : 0), 0);
  const hasCarpet = level.layers.some(isCarpet);
  const mayBe = (layer: LevelLayer) =>
    layer.kind === 'tiles'
      ? !isFull(layer) && (!hasCarpet || liesLow(layer, level))
      : !hasCarpet && layer.objects.some(({ name, type, sprite, w }) => !name && !type && !sprite && w > 0);
  const candidates = level.layers.filter((layer) => unmarked(layer) > 0 && mayBe(layer));
  return candidates.sort((a, b) => unmarked(b) - unmarked(a))[0];
}

/** A map with nothing to stand on is seen from above. So is one that is painted all over, unless that is its sky. */
export function looksOverhead(level: Level): boolean {
  const solid = level.layers.filter(({ solidity }) => solidity.some((kind) => kind.solid));
  return solid.length === 0 || (level.layers.some(isCarpet) && !solid.some((layer) => liesLow(layer, level)));
}

export function addFence(world: BoxWorld, { x, y, w, h }: Level, side: 'left' | 'right' | 'up' | 'down'): void {
  // The side fences reach far up, so that no jump clears them.
  const upright = { y: y - 4096, w: 16, h: h + 8192 };
  const box = {
    left: { x: x - 16, ...upright },
    right: { x: x + w, ...upright },
    up: { x, y: y - 16, w, h: 16 },
    down: { x, y: y + h, w, h: 16 },
  }[side];
  world.addEntity({ ...box, mass: Infinity, group: 'tiles' });
}

/** The cells of the largest connected open area of a grid, so that the hero does not begin in a sealed pocket. */
function largestArea(open: boolean[], columns: number): number[] {
  let largest: number[] = [];
  const unseen = [...open];
  for (let first = 0; first < open.length; first++) {
    if (!unseen[first]) continue;
    unseen[first] = false;
    const area = [first];
    for (const cell of area) {
      const beside = [cell % columns > 0 ? cell - 1 : -1, (cell + 1) % columns > 0 ? cell + 1 : -1];
      for (const next of [...beside, cell - columns, cell + columns]) {
        if (unseen[next]) area.push(next);
        if (next >= 0 && next < open.length) unseen[next] = false;
      }
    }
    if (area.length > largest.length) largest = area;
  }
  return largest;
}

/** The point, unless the map is blank around it: then its first tile. */
function somewhereDrawn(level: Level, point: LevelPoint, reach: number): LevelPoint {
  const firstIn = (view?: Box) => level.layers.map((layer) => cellsOf(layer, view).next().value).find(Boolean);
  return firstIn({ x: point.x - reach, y: point.y - reach, w: 2 * reach, h: 2 * reach }) ? point : (firstIn() ?? point);
}

/** Puts the hero on the level's own start if that is free, or else in the nearest place with room and a floor. */
export function placeHero(world: BoxWorld, hero: Entity, level: Level, unit: number, overhead: boolean): void {
  const [w, h, tile] = [HERO.w * unit, HERO.h * unit, 16 * unit];
  const isFree = ({ x, y }: LevelPoint) => hero.fits({ x: x - hero.x, y: y - hero.y, w, h });
  const hasFloor = ({ x, y }: LevelPoint, reach: number) =>
    world.castBox({ x, y, w, h }, 0, reach, { groups: ['tiles', 'solid'] }) !== null;
  const start = startOf(level);
  const wish = start
    ? { x: start.x + (start.w - w) / 2, y: start.y + start.h - h }
    : somewhereDrawn(level, { x: level.x + level.w / (overhead ? 2 : 8), y: level.y + level.h / 2 }, 10 * tile);

  function search(): LevelPoint {
    const [across, down] = [level.w, level.h].map((length) => tile * Math.max(1, Math.ceil(length / tile / SEARCHED)));
    const [columns, rows] = [Math.floor(level.w / across), Math.floor(level.h / down)];
    const places = Array.from({ length: columns * rows }, (_, cell) => ({
      x: level.x + (cell % columns) * across + (tile - w) / 2,
      y: level.y + Math.floor(cell / columns) * down + tile - h,
    }));
    const distance = ({ x, y }: LevelPoint) => Math.abs(x - wish.x) + Math.abs(y - wish.y);
    const free = largestArea(places.map(isFree), columns).map((cell) => places[cell]);
    free.sort((a, b) => distance(a) - distance(b));
    const isRoomy = ({ x, y }: LevelPoint) => isFree({ x, y: y - tile }) && isFree({ x: x + tile, y });
    const isGood = (place: LevelPoint) => isRoomy(place) && (overhead || hasFloor(place, down));
    return free.find(isGood) ?? free[0] ?? { x: wish.x, y: level.y - h };
  }

  const place = start && isFree(wish) ? wish : search();
  hero.teleport(place.x, place.y);
  if (overhead && place.y >= level.y) addFence(world, level, 'up');
  if (overhead || !hasFloor(place, level.y + level.h - place.y)) addFence(world, level, 'down');
}
