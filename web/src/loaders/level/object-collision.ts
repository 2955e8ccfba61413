import { describe, fileError } from '../files/faults.js';
import type { Build } from './build.js';
import { nameOf } from './doubts.js';
import type { Box, TileGrid, TileType } from './engine-types.js';
import { boundsOf, corners, isOpen, place, quantize } from './geometry.js';
import type { LevelObject, LevelPoint, Outline } from './level.js';
import type { UnbuiltObject } from './options.js';
import type { Verdict } from './rules.js';
import { divide, isBox, type Slice, sliceOutline, stairs } from './slices.js';
import { surfaceOf, tileOutlines } from './tile-collision.js';
import { outlinesOf } from './tile-shapes.js';

/** Each is a tile layer of its own, which every moving entity has to pass by. */
const MAX_OBJECT_GRIDS = 512;
/** For one entity. A wall with more is several entities. */
export const MAX_HITBOXES = 256;
const MAX_CUTS = 4;
/** The largest tile of a BoxWorld, which a slope becomes. */
const MAX_SIZE = 1_000_000;
/** Short of the world's edge, so that an entity spawned here has room. */
const MAX_REACH = 3_900_000;
/** A slant that is lower or narrower than this, in px, is a slip of the hand. */
const SLIGHT = 0.5;

/** A shape as boxes and right triangles, in the world. */
interface Pieces {
  boxes: Box[];
  wedges: { box: Box; type: TileType }[];
  approximation?: string;
}

function collisionOutlines(object: UnbuiltObject, verdict: Verdict): Outline[] {
  const { sprite, shape, points } = object;
  if (shape === 'point' || shape === 'text') return [];
  if (shape === 'tile' && sprite) {
    const outlines = tileOutlines(sprite.tile, verdict, sprite, { ...sprite, x: 0, y: 0 }).flatMap(
      (faced) => faced.outlines,
    );
    return outlines.map((outline) => ({ ...outline, points: place(outline.points, sprite, sprite.rotation) }));
  }
  const given = outlinesOf(verdict.own, object.w, object.h);
  if (given.length) return given.map((outline) => ({ ...outline, points: place(outline.points, object, 0) }));
  return [{ shape: shape === 'tile' ? 'box' : shape, points }];
}

/** Adds a slice as a floor, a box and a ceiling. Under a thin slant there is no room for all three; the floor wins. */
function addSlice({ left, right, top, bottom }: Slice, oneWay: boolean, pieces: Pieces): void {
  const band = (from: number, to: number): Box => ({ x: left, y: from, w: right - left, h: to - from });
  const [peak, shoulder, hip, base] = [Math.min(...top), Math.max(...top), Math.min(...bottom), Math.max(...bottom)];
  const slants = (height: number): boolean => height >= SLIGHT && right - left >= SLIGHT;
  const hasFloor = slants(shoulder - peak);
  const hasCeiling = slants(base - hip) && !oneWay;
  const start = hasFloor ? shoulder : peak;
  const end = hasCeiling ? Math.max(hip, start) : base;
  if (hasFloor)
    pieces.wedges.push({ box: band(peak, shoulder), type: { floor: [shoulder - top[0], shoulder - top[1]] } });
  if (end > start && !(oneWay && hasFloor)) pieces.boxes.push(band(start, end));
  if (!hasCeiling) return;
  if (hip < start - SLIGHT) pieces.approximation = 'slopes with a stepped underside';
  const depth = (y: number): number => Math.max(0, y - end);
  if (base > end) pieces.wedges.push({ box: band(end, base), type: { ceiling: [depth(bottom[0]), depth(bottom[1])] } });
}

function piecesOf(outline: Outline, withSlopes: boolean, oneWay: boolean, build: Build): Pieces {
  const slices = sliceOutline(outline, build.load);
  const pieces: Pieces = { boxes: [], wedges: [] };
  if (withSlopes && outline.shape !== 'ellipse' && outline.shape !== 'capsule') {
    for (const slice of slices) {
      const thin = !oneWay && Math.max(...slice.top) > Math.min(...slice.bottom) + SLIGHT;
      for (const part of thin ? divide(slice, MAX_CUTS) : [slice]) addSlice(part, oneWay, pieces);
    }
    if (isOpen(outline) && !oneWay && pieces.wedges.length) pieces.approximation = 'slopes that are filled underneath';
    if (build.objectGrids + pieces.wedges.length <= MAX_OBJECT_GRIDS) return pieces;
  }
  const boxes = stairs(slices, 8, 8);
  return slices.every(isBox) ? { boxes, wedges: [] } : { boxes, wedges: [], approximation: 'boxes' };
}

function wallOf(outlines: readonly Outline[], verdict: Verdict, surface: TileType, build: Build): Pieces {
  const parts = outlines.map((outline) => {
    const pieces = piecesOf(outline, !verdict.dynamic, surface.oneWay === true, build);
    build.objectGrids += pieces.wedges.length;
    return pieces;
  });
  const wall: Pieces = { boxes: parts.flatMap((part) => part.boxes), wedges: parts.flatMap((part) => part.wedges) };
  const approximation = parts.find((part) => part.approximation)?.approximation;
  if (verdict.dynamic && wall.boxes.length > MAX_HITBOXES) {
    return { boxes: [boundsOf(wall.boxes.flatMap(corners))], wedges: [], approximation: 'one box' };
  }
  return approximation ? { ...wall, approximation } : wall;
}

function fitsWorld(points: readonly LevelPoint[]): boolean {
  const { x, y, w, h } = boundsOf(points);
  return Math.max(w, h) <= MAX_SIZE && Math.max(-x, -y, x + w, y + h) <= MAX_REACH;
}

/** Works out how an object collides. */
export function collideObject(object: UnbuiltObject, verdict: Verdict, build: Build): LevelObject {
  const outlines = collisionOutlines(object, verdict);
  const surface = surfaceOf(verdict, object.sprite ?? undefined, verdict.shapes[0]?.own);
  const name = (): string => `${nameOf(object)} in layer ${describe(object.layer)}`;
  const warn = (reason: string): void => build.warn(`${name()}: ${reason}`);
  if (!fitsWorld([...corners(object), ...outlines.flatMap((outline) => outline.points)])) {
    const limits = `an object may be ${MAX_SIZE} px across, and lie within ±${MAX_REACH} px`;
    throw fileError(build.file, 0, `${name()} is past a limit: ${limits}`, 'limit');
  }
  const relative = ({ x, y, w, h }: Box): Box => ({ x: x - quantize(object.x), y: y - quantize(object.y), w, h });
  const oneWay = surface.oneWay ?? false;

  const wall = verdict.solid ? wallOf(outlines, verdict, surface, build) : { boxes: [], wedges: [] };
  if (wall.boxes.length + wall.wedges.length === 0) {
    const isMarker = object.w + object.h === 0 && (object.name || object.type);
    if (verdict.solid && outlines.length > 0 && !isMarker) {
      warn('it has no width or no height, so it is left out; in the editor, give it a size or draw it as a line');
    }
    const box = boundsOf(
      outlines.flatMap(({ points }) => points.map(({ x, y }) => ({ x: quantize(x), y: quantize(y) }))),
    );
    return {
      ...object,
      outlines,
      body: { mode: 'none', oneWay, boxes: box.w > 0 && box.h > 0 ? [relative(box)] : [], grids: [] },
    };
  }
  build.foundSolid = true;
  build.load.spend('objects', wall.boxes.length - 1);
  if (wall.approximation) {
    const drawn = object.rotation % 90 ? `rotated ${outlines[0]?.shape}` : outlines[0]?.shape;
    warn(`its ${drawn} is approximated by ${wall.approximation}`);
  }
  if (!verdict.dynamic && (surface.friction !== undefined || surface.surfaceSpeed)) {
    // Only a tile has a surface of its own.
    if (build.objectGrids + wall.boxes.length > MAX_OBJECT_GRIDS) {
      warn(`its surface is left out, since a level may have ${MAX_OBJECT_GRIDS} slopes and surfaces in objects`);
    } else {
      build.objectGrids += wall.boxes.length;
      wall.wedges.push(...wall.boxes.splice(0).map((box) => ({ box, type: {} })));
    }
  }
  const grids = wall.wedges.map(({ box, type: shape }): TileGrid => {
    const type = { ...surface, ...shape };
    const number = build.kinds.numberOf(verdict.name, object.properties, type);
    return {
      x: box.x,
      y: box.y,
      tileWidth: box.w,
      tileHeight: box.h,
      columns: 1,
      rows: 1,
      tiles: [number],
      types: { [number]: type },
    };
  });
  const mode = verdict.dynamic ? 'dynamic' : 'static';
  return { ...object, outlines, body: { mode, oneWay, boxes: wall.boxes.map(relative), grids } };
}
