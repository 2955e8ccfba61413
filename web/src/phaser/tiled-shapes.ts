import type Phaser from 'phaser';
import type { TileType } from '../index.js';
import { corners, hasExtent, mapOutline, place } from '../loaders/level/geometry.js';
import type { Outline } from '../loaders/level/level.js';
import { fitCells, tidyDrawing } from '../loaders/level/tile-shapes.js';
import type { Tile } from './arcade.js';

type Drawn = Phaser.Types.Tilemaps.TiledObject;

/** Phaser has loaded the map already, so there is no limit to keep to. */
const UNLIMITED = { spend() {} };
const ORIGIN = { x: 0, y: 0 };

function outlineOf({ polygon, polyline, ellipse, x = 0, y = 0, width = 0, height = 0, rotation = 0 }: Drawn): Outline {
  const box = corners({ ...ORIGIN, w: width, h: height });
  const shape = polygon ? 'polygon' : polyline ? 'polyline' : ellipse ? 'ellipse' : 'box';
  const rounding = ellipse ? { corners: box, across: 0.5, down: 0.5 } : undefined;
  return mapOutline({ shape, points: polygon ?? polyline ?? box, rounding }, (own) => place(own, { x, y }, rotation));
}

/** What was drawn on a tile in Tiled's collision editor, flipped, turned and scaled as the tile is, and cut to its cell. */
export function tiledShapeOf(tile: Tile): TileType | undefined {
  const { objects = [] } = (tile.getCollisionGroup() ?? {}) as { objects?: Drawn[] };
  const { baseWidth: w, baseHeight: h, flipX, flipY, tilemapLayer: layer } = tile;
  const { scaleX = 1, scaleY = 1 } = layer ?? {};
  const outlines = objects
    .map(outlineOf)
    .filter(hasExtent)
    .map((outline) =>
      mapOutline(tidyDrawing(outline, w, h), (points) => {
        const flipped = points.map(({ x, y }) => ({
          x: flipX ? w / 2 - x : x - w / 2,
          y: flipY ? h / 2 - y : y - h / 2,
        }));
        const turned = place(flipped, { x: w / 2, y: h / 2 }, (tile.rotation / Math.PI) * 180);
        return turned.map(({ x, y }) => ({ x: x * scaleX, y: y * scaleY }));
      }),
    );
  if (outlines.length === 0) return undefined;
  const parts = fitCells(outlines, w * scaleX, h * scaleY, UNLIMITED);
  return parts.find(({ column, row }) => column === 0 && row === 0)?.shape ?? { solid: false };
}
