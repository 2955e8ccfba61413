import type { Camera } from './camera.js';
import { type Context, css } from './canvas.js';
import { type DrawOptions, defaultTheme, type Theme } from './options.js';

/** Above this many bodies in view they are written as pixels, and get no outlines, labels or overlays. */
export const CROWD = 1000;
export const ARROW_STEPS = 8;

/** What the parts of one `draw` share. Its context draws in the world's coordinates. */
export class Scene {
  readonly context: Context;
  readonly options: DrawOptions;
  readonly theme: Required<Theme>;
  /** Canvas pixels for each px of the world. */
  readonly scale: number;
  /** The canvas pixel of the world's origin. */
  readonly originX: number;
  readonly originY: number;
  /** One CSS px in the world's units, for lines that do not grow with the zoom. */
  readonly px: number;
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;

  constructor(context: Context, camera: Camera, options: DrawOptions) {
    const { scale, left, top } = camera.project(context.canvas);
    this.context = context;
    this.options = options;
    this.theme = options.theme ? { ...defaultTheme, ...options.theme } : defaultTheme;
    this.scale = scale;
    this.originX = left;
    this.originY = top;
    this.px = 1 / camera.zoom;
    this.left = -left / scale;
    this.top = -top / scale;
    this.right = (context.canvas.width - left) / scale;
    this.bottom = (context.canvas.height - top) / scale;
  }

  /** False for NaN too. */
  sees(x: number, y: number, w: number, h: number): boolean {
    return x <= this.right && x + w >= this.left && y <= this.bottom && y + h >= this.top;
  }

  /** Adds a rectangle on whole pixels to the path, so that neighbours meet with no seam. */
  crispRect(x: number, y: number, w: number, h: number): void {
    const left = this.crisp(x);
    const top = this.crisp(y);
    const least = 1 / this.scale;
    this.context.rect(left, top, Math.max(least, this.crisp(x + w) - left), Math.max(least, this.crisp(y + h) - top));
  }

  crisp(coordinate: number): number {
    return Math.round(coordinate * this.scale) / this.scale;
  }

  line(x0: number, y0: number, x1: number, y1: number): void {
    this.context.moveTo(x0, y0);
    this.context.lineTo(x1, y1);
  }

  circle(x: number, y: number, radius: number): void {
    this.context.moveTo(x + radius, y);
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
  }

  arrow(x: number, y: number, dx: number, dy: number): void {
    const length = Math.hypot(dx, dy);
    if (!(length > 2 * this.px)) return;
    const head = Math.min(0.5, (5 * this.px) / length);
    this.line(x, y, x + dx, y + dy);
    for (const side of [-0.6, 0.6]) {
      this.line(x + dx, y + dy, x + dx - head * (dx + side * dy), y + dy - head * (dy - side * dx));
    }
  }

  fill(color: number, opacity = 1): void {
    this.context.fillStyle = css(color, opacity);
    this.context.fill();
  }

  /** `width` and `dash` are in the world's units. */
  stroke(color: number, width: number, opacity = 1, dash = 0): void {
    this.context.strokeStyle = css(color, opacity);
    this.context.lineWidth = width;
    if (dash) this.context.setLineDash([dash, dash]);
    this.context.stroke();
    if (dash) this.context.setLineDash([]);
  }

  /** Centred text, dark on a light `ground` and light on a dark one or on none. */
  text(text: string, x: number, y: number, size: number, ground: number): void {
    const { context, scale } = this;
    const light = ground >= 0 && 2 * (ground >> 16) + 5 * ((ground >> 8) & 255) + (ground & 255) > 1000;
    context.save();
    // In pixels, since browsers round small font sizes before the transform.
    context.setTransform(1, 0, 0, 1, this.originX, this.originY);
    context.font = `700 ${Math.round(size * scale)}px system-ui, sans-serif`;
    context.textAlign = 'center';
    context.textBaseline = 'middle';
    context.fillStyle = css(light ? this.theme.outline : 0xffffff);
    context.fillText(text, x * scale, (y + 0.05 * size) * scale);
    context.restore();
  }
}
