import type { Build } from './build.js';
import { flipsOf, frameOf, ID_MASK } from './cells.js';
import { nameOf } from './doubts.js';
import type { DraftLayer } from './draft.js';
import type { Box, Side, TileType } from './engine-types.js';
import { corners, hasExtent, mapOutline, project } from './geometry.js';
import { type Range, SparseGrid } from './grids.js';
import type { Flips, LevelGrid, LevelTile, Outline } from './level.js';
import type { Piece, Verdict } from './rules.js';
import type { LayerSurvey } from './survey.js';
import { fitCells, outlinesOf, tidyDrawing } from './tile-shapes.js';

/** What placing one tile does: the cells it claims, in grids that are moved by what is left of its offset. */
interface Stamp {
  readonly stack: Stack;
  readonly parts: readonly { column: number; row: number; number: number }[];
}

/** Grids with one origin. A tile goes in the first whose cell is free, since large tiles overlap. */
interface Stack {
  readonly shiftX: number;
  readonly shiftY: number;
  readonly grids: SparseGrid[];
}

function flipSide(side: Side, flips: Flips): Side {
  const turned = flips.flipDiagonal ? ({ up: 'left', left: 'up', down: 'right', right: 'down' } as const)[side] : side;
  const mirrored = turned === 'left' || turned === 'right' ? flips.flipX : flips.flipY;
  return mirrored ? ({ up: 'down', down: 'up', left: 'right', right: 'left' } as const)[turned] : turned;
}

/** A verdict's tile type without its shape. What points somewhere is flipped with the tile. */
export function surfaceOf(verdict: Verdict, flips?: Flips, own = verdict.own): TileType {
  const { solid, shared } = verdict;
  const surface: TileType = solid ? {} : { solid };
  let { oneWay, friction, surfaceSpeed } = { ...shared, ...own };
  if (flips && own.oneWay) oneWay = flipSide(own.oneWay === true ? 'up' : own.oneWay, flips);
  if (flips?.flipX && own.surfaceSpeed) surfaceSpeed = -own.surfaceSpeed;
  if (oneWay) surface.oneWay = oneWay === 'up' || oneWay;
  if (friction !== undefined) surface.friction = friction;
  if (surfaceSpeed) surface.surfaceSpeed = surfaceSpeed;
  return surface;
}

/** Outlines that have one surface. */
export interface Faced {
  readonly surface: TileType;
  readonly outlines: Outline[];
}

/** A tile's collision outlines, flipped and scaled into `target`. With no shape, its whole picture collides. */
export function tileOutlines(tile: LevelTile, verdict: Verdict, flips: Flips, target: Box): Faced[] {
  const { w, h } = tile.source;
  const bySurface = new Map<string, Faced>();
  const add = (own: TileType, ...choices: Outline[][]): void => {
    const surface = surfaceOf(verdict, flips, own);
    const faced = bySurface.get(JSON.stringify(surface)) ?? { surface, outlines: [] };
    bySurface.set(JSON.stringify(surface), faced);
    for (const outline of choices.find((choice) => choice.length) ?? []) {
      faced.outlines.push(mapOutline(outline, (points) => project(points, tile.source, flips, target)));
    }
  };
  const given = outlinesOf(verdict.own, w, h);
  if (given.length || verdict.shapes.length === 0) {
    add(verdict.own, given, outlinesOf(verdict.shared, w, h), [
      { shape: 'box', points: corners({ x: 0, y: 0, w, h }) },
    ]);
  } else for (const { shape, own } of verdict.shapes) add(own, outlinesOf(own, w, h), [tidyDrawing(shape, w, h)]);
  return [...bySurface.values()];
}

/** Names the shapes of a tile that are left out for having no size. */
export function warnOfSlips(tile: LevelTile, build: Build): void {
  if (tile.shapes.every(hasExtent)) return;
  build.warn(
    `${nameOf(tile)} has a shape with no width or no height, which is left out; delete it in the collision editor`,
  );
}

/** Turns the tiles of one layer into collision grids. */
class LayerCollision {
  private readonly stacks = new Map<string, Stack>();
  private readonly layer: DraftLayer;
  private readonly verdicts: ReadonlyMap<Piece, Verdict>;

  constructor(
    { layer, uses }: LayerSurvey,
    private readonly build: Build,
  ) {
    this.layer = layer;
    this.verdicts = new Map(uses.map(({ piece, verdict }) => [piece, verdict]));
  }

  grids(): LevelGrid[] {
    this.placeCells();
    this.placeSprites();
    return [...this.stacks.values()].flatMap(({ grids }) =>
      grids.flatMap((grid) => grid.finish(this.build.kinds.list)),
    );
  }

  private placeCells(): void {
    const stamps = new Map<number, Stamp | null>();
    let [recent, stamp] = [0, null as Stamp | null | undefined];
    for (const { column, row, columns, cells } of this.layer.chunks) {
      for (let i = 0; i < cells.length; i++) {
        const cell = cells[i];
        if (!cell) continue;
        if (cell !== recent) {
          recent = cell;
          stamp = stamps.get(cell);
          if (stamp === undefined) {
            const [tile, flips] = [this.layer.tiles.get(cell & ID_MASK), flipsOf(cell)];
            stamp = tile ? this.stampOf(tile, flips, frameOf(tile, flips)) : null;
            stamps.set(cell, stamp);
          }
        }
        if (stamp) this.press(stamp, column + (i % columns), row + Math.floor(i / columns));
      }
    }
  }

  private placeSprites(): void {
    const { x, y, tileWidth, tileHeight, chunks, sprites } = this.layer;
    const stamps = new Map<string, Stamp | null>();
    for (const sprite of chunks.length ? [] : sprites) {
      const [column, row] = [Math.floor((sprite.x - x) / tileWidth), Math.floor((sprite.y - y) / tileHeight)];
      const frame = {
        x: sprite.x - x - column * tileWidth,
        y: sprite.y - y - row * tileHeight,
        w: sprite.w,
        h: sprite.h,
      };
      const key = `${sprite.tile.id} ${sprite.flipX} ${sprite.flipY} ${frame.x} ${frame.y}`;
      if (!stamps.has(key)) stamps.set(key, this.stampOf(sprite.tile, sprite, frame));
      const stamp = stamps.get(key);
      if (stamp) this.press(stamp, column, row);
    }
  }

  private stampOf(tile: LevelTile, flips: Flips, frame: Box): Stamp | null {
    const { layer, build } = this;
    const verdict = this.verdicts.get(tile) as Verdict;
    if (verdict.solid || verdict.rule === 'unmarked') warnOfSlips(tile, build);
    // A tile that is not solid is worth reporting if the game can tell what it is.
    if (!verdict.solid && !verdict.name && tile.color === null) return null;
    const remainder = (offset: number, size: number): number => offset - Math.floor(offset / size) * size;
    const stack = this.stackAt(remainder(frame.x, layer.tileWidth), remainder(frame.y + frame.h, layer.tileHeight));
    const target = { ...frame, x: frame.x - stack.shiftX, y: frame.y - stack.shiftY };
    const parts = tileOutlines(tile, verdict, flips, target).flatMap(({ surface, outlines }) =>
      fitCells(outlines, layer.tileWidth, layer.tileHeight, build.load).map(({ column, row, shape }) => ({
        column,
        row,
        number: build.kinds.numberOf(verdict.name, tile.properties, { ...surface, ...shape }),
      })),
    );
    if (verdict.solid && parts.length) build.foundSolid = true;
    return { stack, parts };
  }

  private stackAt(shiftX: number, shiftY: number): Stack {
    const key = `${shiftX} ${shiftY}`;
    const stack = this.stacks.get(key) ?? { shiftX, shiftY, grids: [] };
    this.stacks.set(key, stack);
    return stack;
  }

  private press({ stack, parts }: Stamp, column: number, row: number): void {
    for (const part of parts) {
      let depth = 0;
      for (; ; depth++) {
        const held = (stack.grids[depth] ?? this.addGrid(stack)).claim(
          column + part.column,
          row + part.row,
          part.number,
        );
        if (!held || held === part.number) break;
      }
      if (depth || parts.length > 1) this.build.load.spend('shapeWork', depth + 0.25);
    }
  }

  private addGrid(stack: Stack): SparseGrid {
    const { name, x, y, tileWidth, tileHeight, size } = this.layer;
    const frame = { layer: name, x: x + stack.shiftX, y: y + stack.shiftY, tileWidth, tileHeight };
    const isMain = size && stack.grids.length === 0 && !stack.shiftX && !stack.shiftY;
    const whole: Range | undefined = isMain ? { left: 0, top: 0, right: size.columns, bottom: size.rows } : undefined;
    const grid = new SparseGrid(frame, this.build.load, whole);
    stack.grids.push(grid);
    return grid;
  }
}

export function collideTiles(survey: LayerSurvey, build: Build): LevelGrid[] {
  return new LayerCollision(survey, build).grids();
}
