import { defaultReader, type Reader } from '../files/readers.js';
import { LOAD_IMAGES_OPTIONS } from './known-options.js';
import type { Level, LevelImage } from './level.js';
import { badArgument, DEFAULT_LIMITS } from './options.js';

/** Pictures by the paths in `level.images`. */
export type LevelImages = ReadonlyMap<string, CanvasImageSource>;

/** A picture that was left out. */
export interface ImageFault {
  readonly image: LevelImage;
  /** "damaged" also stands for a kind of file that the browser cannot draw. */
  readonly cause: 'missing' | 'damaged';
}

async function decode(data: BlobPart, path: string): Promise<ImageBitmap> {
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

function contextLike({ width, height }: { width: number; height: number }): OffscreenCanvasRenderingContext2D {
  return new OffscreenCanvas(width, height).getContext('2d') as OffscreenCanvasRenderingContext2D;
}

function withoutColor(picture: ImageBitmap, color: string): ImageBitmap {
  const context = contextLike(picture);
  context.drawImage(picture, 0, 0);
  const pixels = context.getImageData(0, 0, picture.width, picture.height);
  const { data } = pixels;
  const rgb = Number.parseInt(color.slice(1, 7), 16);
  for (let i = 0; i < data.length; i += 4)
    if (((data[i] << 16) | (data[i + 1] << 8) | data[i + 2]) === rgb) data[i + 3] = 0;
  context.putImageData(pixels, 0, 0);
  picture.close();
  return context.canvas.transferToImageBitmap();
}

/**
 * Loads a level's pictures, in a page or (but for SVG) a worker. Pass the `read` that loaded the level, if any.
 * Those that cannot be read are left out, and `onFault` is told of each.
 */
export async function loadImages(
  level: Level,
  options: { read?: Reader; onFault?: (fault: ImageFault) => void } = {},
): Promise<Map<string, ImageBitmap>> {
  const { read = defaultReader(level.file, DEFAULT_LIMITS.fileBytes), onFault } = LOAD_IMAGES_OPTIONS.check(options);
  if (onFault !== undefined && typeof onFault !== 'function') badArgument('onFault', onFault, 'a function');
  const load = async ({ path, written, transparent }: LevelImage): Promise<ImageBitmap | ImageFault['cause']> => {
    let data: Awaited<ReturnType<Reader>>;
    try {
      data = await read(path, written);
      if (data == null) return 'missing';
      const picture = await decode(data as BlobPart, path);
      return transparent ? withoutColor(picture, transparent) : picture;
    } catch {
      return data == null ? 'missing' : 'damaged';
    }
  };
  const wanted = level.images.slice(0, DEFAULT_LIMITS.files);
  const pictures = new Map<string, ImageBitmap>();
  for (const [i, outcome] of (await Promise.all(wanted.map(load))).entries()) {
    if (typeof outcome === 'string') onFault?.({ image: wanted[i], cause: outcome });
    else pictures.set(wanted[i].path, outcome);
  }
  return pictures;
}

const tintedCopies = /* @__PURE__ */ new WeakMap<object, Map<string, OffscreenCanvas>>();

/** A copy of a picture with each colour multiplied by an opaque tint. It is made once. */
export function tinted(picture: CanvasImageSource, tint: string): CanvasImageSource {
  const size = picture as { width: number; height: number };
  if (!(size.width > 0 && size.height > 0)) return picture;
  const copies = tintedCopies.get(picture) ?? new Map<string, OffscreenCanvas>();
  tintedCopies.set(picture, copies);
  let copy = copies.get(tint);
  if (!copy) {
    const context = contextLike(size);
    context.drawImage(picture, 0, 0);
    context.globalCompositeOperation = 'multiply';
    context.fillStyle = tint;
    context.fillRect(0, 0, size.width, size.height);
    context.globalCompositeOperation = 'destination-in';
    context.drawImage(picture, 0, 0);
    copy = context.canvas;
    copies.set(tint, copy);
  }
  return copy;
}
