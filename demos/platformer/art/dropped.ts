import { type Camera, draw } from 'carom/draw';
import { cellsOf, drawLevel, type LevelImages, type LevelLayer } from 'carom/tiled';
import type { Game } from '../rules/game.js';
import { type Context, scatter, slab } from './paint.js';

const WALL = 0x7d8fb0;
const HIGHLIGHT = 0xff3d81;

function drawWalls(c: Context, { world }: Game, camera: Camera, color: number): void {
  draw(c, world, {
    camera,
    background: false,
    // The level's own walls. Our fences have no `data`.
    color: (body) => ('group' in body && body.group === 'tiles' && body.entity.data ? color : -1),
    theme: { tile: color },
  });
}

/** Stands in for the tiles whose picture is missing. Solid ones show well, even over another picture. */
function drawMissing(c: Context, layer: LevelLayer, images: LevelImages, camera: Camera): void {
  const solid = new Set(layer.solidity.flatMap((kind) => (kind.solid ? kind.ids : [])));
  for (const { tile, x, y, w, h } of cellsOf(layer, camera.view)) {
    if (tile.image === null || images.has(tile.image)) continue;
    const opacity = solid.has(tile.id) && tile.shapes.length === 0 ? 45 : 12;
    slab(
      c,
      `hsl(${360 * scatter(tile.id)} 50% 60% / ${opacity}%)`,
      x + w / 32,
      y + h / 32,
      (w * 15) / 16,
      (h * 15) / 16,
    );
  }
}

/** A visitor's level, without its actors. Where it has no pictures, what collides in it shows through. */
export function drawDropped(c: Context, game: Game, images: LevelImages, camera: Camera, time: number): void {
  const { level, cast } = game;
  const { view } = camera;
  const lacking = images.size < level.images.length;
  slab(c, '#0b1016', view.x - 8, view.y - 8, view.w + 16, view.h + 16);
  slab(c, (images.size > 0 || !lacking ? level.background : null) ?? '#232f42', level.x, level.y, level.w, level.h);
  if (lacking || images.size === 0) drawWalls(c, game, camera, WALL);
  c.imageSmoothingEnabled = camera.zoom < 1;
  for (const layer of level.layers.filter(({ visible }) => visible)) {
    const options = { view, time: (time * 1000) / 60, layers: (other: LevelLayer) => other === layer };
    drawLevel(c, level, images, { ...options, objects: (object) => !cast.has(object) });
    if (lacking) drawMissing(c, layer, images, camera);
  }
}

/** What collides, over the art. */
export function drawSolid(c: Context, game: Game, camera: Camera): void {
  c.save();
  c.globalAlpha = 0.45;
  drawWalls(c, game, camera, HIGHLIGHT);
  c.restore();
}
