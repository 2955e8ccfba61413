import { describe, fileError } from '../files/faults.js';
import type { Build } from './build.js';
import { nameOf } from './doubts.js';
import type { Box, Shape, TileGrid, TileType } from './engine-types.js';
import { type Figure, figuresOf, pairsOf, tileShapeOf } from './figures.js';
import { boundsOf, corners, isUpright, mapOutline, place, quantized } from './geometry.js';
import type { LevelObject, LevelPoint, ObjectBody, ObjectShape, Outline } from './level.js';
import type { Load } from './load.js';
import type { UnbuiltObject } from './options.js';
import { refined, roundShapeOf } from './round.js';
import type { Verdict } from './rules.js';
import { slicePolygon, stairs } from './slices.js';
import { type Faced, surfaceOf, tileOutlines, warnOfSlips } from './tile-collision.js';
import { outlinesOf } from './tile-shapes.js';

/** Each is a tile layer of its own, which every moving entity has to pass by. */
const MAX_SURFACES = 512;
/** For one entity. A wall with more is several entities. */
export const MAX_HITBOXES = 256;
/** The largest tile or shape of a world. */
const MAX_SIZE = 1_000_000;
/** Short of the world's edge, so that an entity spawned here has room. */
const MAX_REACH = 3_900_000;

/** One outline of an object, in the world. */
interface Part {
  /** As it was drawn, and with as many points as its curves need. */
  readonly coarse: Outline;
  readonly fine: Outline;
  readonly figures: readonly Figure[];
  readonly surface: TileType;
}

export const hasSurface = ({ friction, surfaceSpeed }: TileType): boolean => friction !== undefined || !!surfaceSpeed;

function collisionOutlines(object: UnbuiltObject, verdict: Verdict): Faced[] {
  const { sprite, shape, points, rounding } = object;
  const placed = (outlines: Outline[], anchor: LevelPoint, degrees: number): Outline[] =>
    outlines.map((outline) => mapOutline(outline, (own) => place(own, anchor, degrees)));
  if (shape === 'point' || shape === 'text') return [];
  if (shape === 'tile' && sprite) {
    return tileOutlines(sprite.tile, verdict, sprite, { ...sprite, x: 0, y: 0 }).map(({ surface, outlines }) => ({
      surface,
      outlines: placed(outlines, sprite, sprite.rotation),
    }));
  }
  const given = placed(outlinesOf(verdict.own, object.w, object.h), object, 0);
  const drawn: Outline = { shape: shape === 'tile' ? 'box' : shape, points, ...(rounding && { rounding }) };
  return [{ surface: surfaceOf(verdict, sprite ?? undefined), outlines: given.length ? given : [drawn] }];
}

function fitsWorld(points: readonly LevelPoint[]): boolean {
  const { x, y, w, h } = boundsOf(points);
  return Math.max(w, h) <= MAX_SIZE && Math.max(-x, -y, x + w, y + h) <= MAX_REACH;
}

const boxFrom = (origin: LevelPoint, { x, y, w, h }: Box): Box => ({ x: x - origin.x, y: y - origin.y, w, h });

function shapesOf({ fine, figures, surface: { oneWay } }: Part, origin: LevelPoint): ObjectShape[] {
  const round = roundShapeOf(fine, origin);
  const shapeOf = ({ kind, points }: Figure): Shape => {
    if (kind === 'box') return boxFrom(origin, boundsOf(points));
    return { points: pairsOf(points, origin), ...(kind === 'chain' && { open: true }) };
  };
  return (round ? [round] : figures.map(shapeOf)).map((shape) => (oneWay ? { ...shape, oneWay } : shape));
}

/** The nearest that boxes come to a part: steps through a polygon, and a box of at least 1 px around each stretch of a line. */
function boxesOf({ coarse, figures }: Part, load: Load): Box[] {
  if (figures.every(({ kind }) => kind === 'box')) return figures.map(({ points }) => boundsOf(points));
  if (figures[0].kind !== 'chain') return stairs(slicePolygon(coarse.points.map(quantized), load));
  const stretches = figures.flatMap(({ points }) => points.slice(1).map((to, i) => boundsOf([points[i], to])));
  return stretches.map(({ x, y, w, h }) => ({ x: w ? x : x - 0.5, y, w: w || 1, h: h || 1 }));
}

function gridOf(figure: Figure, surface: TileType, tile: number): TileGrid {
  const { x, y, w, h } = boundsOf(figure.points);
  const type = { ...surface, ...(figure.kind !== 'box' && tileShapeOf([figure], { x, y })) };
  return { x, y, tileWidth: w || 1, tileHeight: h || 1, columns: 1, rows: 1, tiles: [tile], types: { [tile]: type } };
}

/** Works out how one object collides. */
class ObjectCollision {
  private readonly origin: LevelPoint;

  constructor(
    private readonly object: UnbuiltObject,
    private readonly verdict: Verdict,
    private readonly build: Build,
  ) {
    this.origin = quantized(object);
  }

  finish(): LevelObject {
    const { object, verdict, build, origin } = this;
    const all = this.parts();
    const parts = all.filter(({ figures }) => figures.length > 0);
    const outlines = all.map(({ fine }) => fine);
    const shapes = parts.flatMap((part) => shapesOf(part, origin));
    const oneWay = all[0]?.surface.oneWay ?? surfaceOf(verdict).oneWay ?? false;
    build.load.spend('objects', Math.max(0, shapes.length - 1));
    if (verdict.solid && object.sprite) warnOfSlips(object.sprite.tile, build);
    if (verdict.solid && parts.length > 0) {
      build.foundSolid = true;
      const rest = verdict.dynamic ? this.crate(parts, shapes) : this.wall(parts);
      return { ...object, outlines, body: { ...rest, oneWay, shapes } };
    }
    const isMarker = object.w + object.h === 0 && (object.name || object.type);
    if (verdict.solid && all.length > 0 && !isMarker) {
      this.warn('it has no width or no height, so it is left out; in the editor, give it a size or draw it as a line');
    }
    const box = boundsOf(outlines.flatMap(({ points }) => points.map(quantized)));
    const boxes = box.w > 0 && box.h > 0 ? [boxFrom(origin, box)] : [];
    return { ...object, outlines, body: { mode: 'none', oneWay, shapes, boxes, grids: [] } };
  }

  private get name(): string {
    return `${nameOf(this.object)} in layer ${describe(this.object.layer)}`;
  }

  private warn(reason: string): void {
    this.build.warn(`${this.name}: ${reason}`);
  }

  private parts(): Part[] {
    const { object, build } = this;
    const faced = collisionOutlines(object, this.verdict);
    const points = faced.flatMap(({ outlines }) => outlines.flatMap((outline) => outline.points));
    if (!fitsWorld([...corners(object), ...points])) {
      const limits = `an object may be ${MAX_SIZE} px across, and lie within ±${MAX_REACH} px`;
      throw fileError(build.file, 0, `${this.name} is past a limit: ${limits}`, 'limit');
    }
    return faced.flatMap(({ surface, outlines }) =>
      outlines.map((coarse) => {
        const fine = refined(coarse, build.load);
        return { coarse, fine, surface, figures: figuresOf(fine, build.load) };
      }),
    );
  }

  private crate(parts: readonly Part[], shapes: readonly Shape[]): Pick<ObjectBody, 'mode' | 'boxes' | 'grids'> {
    let boxes = parts.flatMap((part) => boxesOf(part, this.build.load));
    const isOneBox = boxes.length === 0 || boxes.length > MAX_HITBOXES;
    if (isOneBox) boxes = [boundsOf(parts.flatMap(({ figures }) => figures.flatMap(({ points }) => points)))];
    if (!canMove(shapes)) {
      const slanted = parts.find(({ figures }) => figures.some(({ kind }) => kind !== 'box')) ?? parts[0];
      const drawn = slanted.fine.shape.replace('box', 'rotated box');
      const advice = 'only upright rectangles and a lone circle can be dynamic, so draw it as one of those';
      this.warn(`its ${drawn} is approximated by ${isOneBox ? 'one box' : 'boxes'}; ${advice}`);
    }
    return { mode: 'dynamic', boxes: boxes.map((box) => boxFrom(this.origin, box)), grids: [] };
  }

  private wall(parts: readonly Part[]): Pick<ObjectBody, 'mode' | 'boxes' | 'grids'> {
    const { build, object, verdict } = this;
    // Only a tile has a surface of its own.
    let isSurfaced = parts.some(({ surface }) => hasSurface(surface));
    const count = parts.reduce((sum, { figures }) => sum + figures.length, 0);
    if (isSurfaced && build.surfaces + count > MAX_SURFACES) {
      this.warn(
        `its surface is left out, since a level may have ${MAX_SURFACES} surfaces in objects; draw it in tiles`,
      );
      isSurfaced = false;
    }
    if (isSurfaced) build.surfaces += count;
    const isBoxed = ({ fine, figures }: Part): boolean =>
      !isSurfaced && (!!fine.rounding || figures.every(({ kind, points }) => isUpright(points, kind !== 'chain')));
    const boxes = parts.filter(isBoxed).flatMap((part) => boxesOf(part, build.load));
    const grids = parts
      .filter((part) => !isBoxed(part))
      .flatMap(({ figures, surface }) => {
        const { friction: _friction, surfaceSpeed: _speed, ...plain } = surface;
        const type = isSurfaced ? surface : plain;
        const tile = build.kinds.numberOf(verdict.name, object.properties, type);
        return figures.map((figure) => gridOf(figure, type, tile));
      });
    return { mode: 'static', boxes: boxes.map((box) => boxFrom(this.origin, box)), grids };
  }
}

/** Whether these can be the physical hitboxes of a finite mass. */
export function canMove(shapes: readonly Shape[]): boolean {
  const isBall = shapes.length === 1 && 'radius' in shapes[0] && shapes[0].dx === undefined;
  return isBall || (shapes.length <= MAX_HITBOXES && shapes.every((shape) => 'w' in shape));
}

export function collideObject(object: UnbuiltObject, verdict: Verdict, build: Build): LevelObject {
  return new ObjectCollision(object, verdict, build).finish();
}
