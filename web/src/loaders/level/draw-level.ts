import { defaultReader, type Reader } from '../files/readers.js';
import { cellsOf } from './cells.js';
import type { Box } from './engine-types.js';
import { DRAW_LEVEL_OPTIONS, LOAD_IMAGES_OPTIONS } from './known-options.js';
import type { Level, LevelLayer, LevelObject, LevelTile, Sprite } from './level.js';
import { DEFAULT_LIMITS } from './options.js';

/** Pictures by the paths in `level.images`. */
export type LevelImages = ReadonlyMap<string, CanvasImageSource>;

/** @inline */
type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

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

/** The most copies of a repeating picture that are drawn. */
const MAX_REPEATS = 10_000;

async function decodeImage(data: BlobPart, path: string): Promise<ImageBitmap> {
  if (!/\.svg$/i.test(path)) return createImageBitmap(new Blob([data]));
  // Browsers decode SVG only through an <img>, which runs no script and fetches nothing.
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([data], { type: 'image/svg+xml' }));
  try {
    await image.decode();
    return await createImageBitmap(image);
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

/**
 * Loads a level's pictures, in a page or (but for SVG) a worker. Those that cannot be read are left out, so compare with `level.images`.
 * Pass the `read` that loaded the level, if any.
 */
export async function loadImages(level: Level, options: { read?: Reader } = {}): Promise<Map<string, ImageBitmap>> {
  const read = LOAD_IMAGES_OPTIONS.check(options).read ?? defaultReader(level.file, DEFAULT_LIMITS.fileBytes);
  const outcomes = await Promise.allSettled(
    level.images.slice(0, DEFAULT_LIMITS.files).map(async ({ path, written }) => {
      const data = await read(path, written);
      return [path, await decodeImage(data as BlobPart, path)] as const;
    }),
  );
  return new Map(outcomes.flatMap((outcome) => (outcome.status === 'fulfilled' ? [outcome.value] : [])));
}

function pictureAt(tile: LevelTile, time: number): Pick<LevelTile, 'image' | 'source'> {
  let left = time % tile.animation.reduce((sum, frame) => sum + frame.duration, 0);
  for (const frame of tile.animation) {
    left -= frame.duration;
    if (left < 0) return frame;
  }
  return tile;
}

/** Draws one sprite or cell in the context's own coordinates, and says whether its picture was there to draw. */
export function drawSprite(context: Context, sprite: Sprite, images: LevelImages, time = 0): boolean {
  const { image, source } = pictureAt(sprite.tile, time);
  const picture = image === null ? undefined : images.get(image);
  if (!picture) return false;
  const { x, y, w, h, flipX, flipY, flipDiagonal, rotation, opacity } = sprite;
  if (!flipX && !flipY && !flipDiagonal && !rotation && opacity === 1) {
    context.drawImage(picture, source.x, source.y, source.w, source.h, x, y, w, h);
    return true;
  }
  context.save();
  context.globalAlpha *= opacity;
  context.translate(x, y);
  context.rotate((rotation * Math.PI) / 180);
  context.transform(flipX ? -w : w, 0, 0, flipY ? -h : h, flipX ? w : 0, flipY ? h : 0);
  if (flipDiagonal) context.transform(0, 1, 1, 0, 0, 0);
  context.drawImage(picture, source.x, source.y, source.w, source.h, 0, 0, 1, 1);
  context.restore();
  return true;
}

function drawPicture(context: Context, { image, x, y }: LevelLayer, images: LevelImages, view: Box): void {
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

function drawLayer(
  context: Context,
  layer: LevelLayer,
  images: LevelImages,
  view: Box,
  options: DrawLevelOptions,
): void {
  const { time, objects: shows = (object) => object.body.mode !== 'dynamic' } = options;
  const hidden = new Set(
    layer.objects.filter((object) => object.sprite && !shows(object)).map((object) => object.sprite),
  );
  drawPicture(context, layer, images, view);
  const hasArt = images.has(layer.sprites[0]?.tile.image ?? '');
  for (const cell of hasArt ? [] : cellsOf(layer, view)) {
    if (drawSprite(context, cell, images, time) || cell.tile.color === null) continue;
    context.fillStyle = cell.tile.color;
    context.fillRect(cell.x, cell.y, cell.w, cell.h);
  }
  for (const sprite of layer.sprites) {
    // However it is turned, a sprite stays within this of its corner.
    const reach = sprite.w + sprite.h;
    const near =
      Math.abs(sprite.x - view.x - view.w / 2) < view.w / 2 + reach &&
      Math.abs(sprite.y - view.y - view.h / 2) < view.h / 2 + reach;
    if (near && !hidden.has(sprite)) drawSprite(context, sprite, images, time);
  }
}

/**
 * Draws a level's art in the context's own coordinates, so set the camera first. An IntGrid with no art is drawn in its
 * colours. Tints, text and the background colour are not drawn.
 */
export function drawLevel(context: Context, level: Level, images: LevelImages, options: DrawLevelOptions = {}): void {
  DRAW_LEVEL_OPTIONS.check(options);
  const { view = level, layers: shows = (layer) => layer.visible } = options;
  const { x, y } = level.parallaxOrigin;
  const [awayX, awayY] = options.view ? [view.x + view.w / 2 - x, view.y + view.h / 2 - y] : [0, 0];
  for (const layer of level.layers) {
    if (!shows(layer)) continue;
    const [shiftX, shiftY] = [awayX * (1 - layer.parallaxX), awayY * (1 - layer.parallaxY)];
    context.save();
    context.globalAlpha *= layer.opacity;
    context.translate(shiftX, shiftY);
    drawLayer(context, layer, images, { x: view.x - shiftX, y: view.y - shiftY, w: view.w, h: view.h }, options);
    context.restore();
  }
}
