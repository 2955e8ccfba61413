import type { Box } from './engine-types.js';
import type { LevelImages } from './images.js';
import type { LevelTile, Sprite } from './level.js';

/** @inline */
export type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** The most copies of a repeating picture that are drawn. */
export const MAX_REPEATS = 10_000;

/** A stretch of a picture along one axis, and where it goes. */
type Strip = readonly [from: number, to: number, length: number];

function pictureAt(tile: LevelTile, time: number): Pick<LevelTile, 'image' | 'source'> {
  let left = time % tile.animation.reduce((sum, frame) => sum + frame.duration, 0);
  for (const frame of tile.animation) {
    left -= frame.duration;
    if (left < 0) return frame;
  }
  return tile;
}

/** Where a tile is in a picture whose width the map did not give, and which was taken to have one column. */
function inSheet(source: Box, { margin, spacing }: NonNullable<LevelTile['sheet']>, width: number): Box {
  const [across, down] = [source.w + spacing, source.h + spacing];
  const [index, columns] = [(source.y - margin) / down, Math.max(1, Math.floor((width - margin + spacing) / across))];
  return { ...source, x: margin + (index % columns) * across, y: margin + Math.floor(index / columns) * down };
}

/** The two borders once each, and what lies between them as often as it fits. */
function stripsOf(size: number, room: number, before: number, after: number): Strip[] {
  const strips: Strip[] = [[0, 0, Math.min(before, room)]];
  const middle = size - before - after;
  for (let to = before; middle > 0 && to < room - after && strips.length < MAX_REPEATS; to += middle) {
    strips.push([before, to, Math.min(middle, room - after - to)]);
  }
  const last = Math.min(after, room);
  strips.push([size - last, room - last, last]);
  return strips.filter(([, , length]) => length > 0);
}

function drawRepeated(context: Context, picture: CanvasImageSource, source: Box, { w, h, borders }: Sprite): void {
  const [top, right, bottom, left] = borders ?? [0, 0, 0, 0];
  const columns = stripsOf(source.w, w, left, right);
  const rows = stripsOf(source.h, h, top, bottom).slice(0, Math.ceil(MAX_REPEATS / columns.length));
  for (const [fromY, y, height] of rows) {
    for (const [fromX, x, width] of columns) {
      context.drawImage(
        picture,
        source.x + fromX,
        source.y + fromY,
        width,
        height,
        x / w,
        y / h,
        width / w,
        height / h,
      );
    }
  }
}

/** Draws one sprite or cell in the context's own coordinates, and says whether its picture was there to draw. */
export function drawSprite(context: Context, sprite: Sprite, images: LevelImages, time = 0): boolean {
  return drawFrom(context, sprite, images, time);
}

export function drawFrom(context: Context, sprite: Sprite, images: Pick<LevelImages, 'get'>, time = 0): boolean {
  const frame = pictureAt(sprite.tile, time);
  const picture = frame.image === null ? undefined : images.get(frame.image);
  if (!picture) return false;
  const { x, y, w, h, flipX, flipY, flipDiagonal, rotation, opacity, borders, tile } = sprite;
  const source = tile.sheet ? inSheet(frame.source, tile.sheet, (picture as { width: number }).width) : frame.source;
  if (!flipX && !flipY && !flipDiagonal && !rotation && opacity === 1 && !borders) {
    context.drawImage(picture, source.x, source.y, source.w, source.h, x, y, w, h);
    return true;
  }
  context.save();
  context.globalAlpha *= opacity;
  context.translate(x, y);
  context.rotate((rotation * Math.PI) / 180);
  context.transform(flipX ? -w : w, 0, 0, flipY ? -h : h, flipX ? w : 0, flipY ? h : 0);
  if (flipDiagonal) context.transform(0, 1, 1, 0, 0, 0);
  if (borders) drawRepeated(context, picture, source, sprite);
  else context.drawImage(picture, source.x, source.y, source.w, source.h, 0, 0, 1, 1);
  context.restore();
  return true;
}
