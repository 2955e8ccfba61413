import { cellsOf } from './cells.js';
import { type Context, drawFrom, MAX_REPEATS } from './draw-sprite.js';
import type { Box } from './engine-types.js';
import { type LevelImages, tinted } from './images.js';
import { DRAW_LEVEL_OPTIONS } from './known-options.js';
import type { Level, LevelLayer, LevelObject } from './level.js';

type Pictures = Pick<LevelImages, 'get'>;

/** What to draw of a level. */
export interface DrawLevelOptions {
  /** The part of the world that shows. Nothing else is drawn, and parallax goes by its middle. By default, the level. */
  view?: Box;
  /** In ms, for animated tiles. */
  time?: number;
  /** Which layers to draw. By default, the visible ones. */
  layers?: (layer: LevelLayer) => boolean;
  /** Which objects to draw where the editor put them. By default, all but the dynamic ones. */
  objects?: (object: LevelObject) => boolean;
}

function drawPicture(context: Context, { image, x, y }: LevelLayer, images: Pictures, view: Box): void {
  const picture = image && images.get(image.path);
  if (!picture) return;
  const natural = picture as { width: number; height: number };
  const source = image.source ?? { x: 0, y: 0, w: natural.width, h: natural.height };
  const [w, h] = [image.w || source.w, image.h || source.h];
  const span = (repeat: boolean, start: number, length: number, size: number): [first: number, count: number] =>
    repeat ? [Math.floor(start / size), Math.ceil(length / size) + 1] : [0, 1];
  const [[column, columns], [row, rows]] = [
    span(image.repeatX, view.x - x, view.w, w),
    span(image.repeatY, view.y - y, view.h, h),
  ];
  for (let i = 0; i < Math.min(columns * rows, MAX_REPEATS); i++) {
    const [left, top] = [x + (column + (i % columns)) * w, y + (row + Math.floor(i / columns)) * h];
    context.drawImage(picture, source.x, source.y, source.w, source.h, left, top, w, h);
  }
}

function drawLayer(context: Context, layer: LevelLayer, images: Pictures, view: Box, options: DrawLevelOptions): void {
  const { time, objects: shows = (object) => object.body.mode !== 'dynamic' } = options;
  const hidden = new Set(
    layer.objects.filter((object) => object.sprite && !shows(object)).map((object) => object.sprite),
  );
  drawPicture(context, layer, images, view);
  const hasArt = images.get(layer.sprites[0]?.tile.image ?? '') !== undefined;
  for (const cell of hasArt ? [] : cellsOf(layer, view)) {
    if (drawFrom(context, cell, images, time) || cell.tile.color === null) continue;
    context.fillStyle = cell.tile.color;
    context.fillRect(cell.x, cell.y, cell.w, cell.h);
  }
  for (const sprite of layer.sprites) {
    // However it is turned, a sprite stays within this of its corner.
    const reach = sprite.w + sprite.h;
    const near =
      Math.abs(sprite.x - view.x - view.w / 2) < view.w / 2 + reach &&
      Math.abs(sprite.y - view.y - view.h / 2) < view.h / 2 + reach;
    if (near && !hidden.has(sprite)) drawFrom(context, sprite, images, time);
  }
}

/** The pictures as a layer with this tint shows them. The tint's alpha goes to the context. */
function applyTint(context: Context, tint: string | null, images: LevelImages): Pictures {
  if (tint === null) return images;
  const [color, alpha] = [tint.slice(0, 7), tint.slice(7) || 'ff'];
  context.globalAlpha *= Number.parseInt(alpha, 16) / 255;
  if (color.toLowerCase() === '#ffffff') return images;
  return {
    get(path) {
      const picture = images.get(path);
      return picture && tinted(picture, color);
    },
  };
}

/**
 * Draws a level's art in the context's own coordinates, so set the camera first. An IntGrid with no art is drawn in its
 * colours. Text and the background colour are not drawn.
 */
export function drawLevel(context: Context, level: Level, images: LevelImages, options: DrawLevelOptions = {}): void {
  DRAW_LEVEL_OPTIONS.check(options);
  const { view = level, layers: shows = (layer) => layer.visible } = options;
  const { x, y } = level.parallaxOrigin;
  const [awayX, awayY] = options.view ? [view.x + view.w / 2 - x, view.y + view.h / 2 - y] : [0, 0];
  for (const layer of level.layers) {
    if (!shows(layer)) continue;
    const { scale = 1 } = layer;
    const shiftX = awayX * (1 - layer.parallaxX) + x * (1 - scale);
    const shiftY = awayY * (1 - layer.parallaxY) + y * (1 - scale);
    const seen = { x: (view.x - shiftX) / scale, y: (view.y - shiftY) / scale, w: view.w / scale, h: view.h / scale };
    context.save();
    context.globalAlpha *= layer.opacity;
    context.transform(scale, 0, 0, scale, shiftX, shiftY);
    drawLayer(context, layer, applyTint(context, layer.tint, images), seen, options);
    context.restore();
  }
}
