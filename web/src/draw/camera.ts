import type { Box } from '../index.js';
import { checkFinite, checkRange } from '../runtime/check.js';
import type { Canvas, Context } from './canvas.js';
import { CAMERA_OPTIONS } from './known-options.js';

const LEAST_ZOOM = 1e-9;
const MOST_ZOOM = 1e6;

/** Where a {@link Camera} starts. */
export interface CameraOptions {
  x?: number;
  y?: number;
  zoom?: number;
}

/** Which part of a world a canvas shows. Screen positions are CSS px from the canvas's top left corner. */
export class Camera {
  /** The world's x at the middle of the canvas. */
  x: number;
  /** The world's y at the middle of the canvas. */
  y: number;
  /** CSS px for each px of the world. */
  zoom: number;
  /** The canvas's width in CSS px, as of the last `measure` or `draw`. */
  width = 300;
  /** The canvas's height in CSS px, as of the last `measure` or `draw`. */
  height = 150;

  constructor(options: CameraOptions = {}) {
    const { x = 0, y = 0, zoom = 1 } = CAMERA_OPTIONS.check(options);
    this.x = x;
    this.y = y;
    this.zoom = zoom;
    this.check();
  }

  /** The part of the world that is shown. */
  get view(): Box {
    const w = this.width / this.zoom;
    const h = this.height / this.zoom;
    return { x: this.x - w / 2, y: this.y - h / 2, w, h };
  }

  /** Takes a canvas's size. `draw` does so too; call this first when `fit` or `confine` comes before it. */
  measure(canvas: Canvas): this {
    this.width = ('clientWidth' in canvas && canvas.clientWidth) || canvas.width || 1;
    this.height = ('clientHeight' in canvas && canvas.clientHeight) || canvas.height || 1;
    return this;
  }

  /** Centres on a box and zooms to show all of it, with `margin` CSS px to spare on each side. */
  fit(box: Box, margin = 0): this {
    checkBox(box);
    checkFinite('margin', margin);
    const across = Math.max(1, this.width - 2 * margin) / box.w;
    const down = Math.max(1, this.height - 2 * margin) / box.h;
    this.x = box.x + box.w / 2;
    this.y = box.y + box.h / 2;
    if (Math.min(across, down) < Infinity) this.zoom = Math.max(LEAST_ZOOM, Math.min(across, down, MOST_ZOOM));
    return this;
  }

  /** Eases towards a point over a frame of `seconds`, covering half the way every `halfLife` seconds at any frame rate. */
  follow(x: number, y: number, seconds: number, halfLife = 0.1): this {
    checkRange('seconds', checkFinite('seconds', seconds), 0, Infinity);
    const share = checkRange('halfLife', halfLife, 0, Infinity) === 0 ? 1 : 1 - 0.5 ** (seconds / halfLife);
    // A stadium can lose a disc to NaN; the camera then stays where it is.
    if (Number.isFinite(x + y)) {
      this.x += (x - this.x) * share;
      this.y += (y - this.y) * share;
    }
    return this;
  }

  /** Moves as little as it can to show nothing outside a box. Along an axis where the box is too small, centres it. */
  confine(box: Box): this {
    checkBox(box);
    const { w, h } = this.view;
    this.x = confined(this.x, w, box.x, box.w);
    this.y = confined(this.y, h, box.y, box.h);
    return this;
  }

  /** The world's point under a screen position, such as a pointer event's `offsetX` and `offsetY`. */
  toWorld(x: number, y: number): { x: number; y: number } {
    return { x: this.x + (x - this.width / 2) / this.zoom, y: this.y + (y - this.height / 2) / this.zoom };
  }

  /** The screen position of a point of the world. */
  toScreen(x: number, y: number): { x: number; y: number } {
    return { x: (x - this.x) * this.zoom + this.width / 2, y: (y - this.y) * this.zoom + this.height / 2 };
  }

  /** Sets a context's transform so that it draws in the world's coordinates. */
  apply(context: Context): void {
    const { scale, left, top } = this.project(context.canvas);
    context.setTransform(scale, 0, 0, scale, left, top);
  }

  /**
   * Canvas pixels for each px of the world, and the pixel of the world's origin: a whole one, so edges do not shimmer.
   * @internal
   */
  project(canvas: Canvas): { scale: number; left: number; top: number } {
    this.measure(canvas).check();
    const scale = (this.zoom * (canvas.width || 1)) / this.width;
    const left = Math.round(canvas.width / 2 - this.x * scale);
    return { scale, left, top: Math.round(canvas.height / 2 - this.y * scale) };
  }

  private check(): void {
    checkFinite('camera.x', this.x);
    checkFinite('camera.y', this.y);
    checkRange('camera.zoom', this.zoom, LEAST_ZOOM, MOST_ZOOM);
  }
}

function confined(middle: number, size: number, start: number, room: number): number {
  if (size >= room) return start + room / 2;
  return Math.min(Math.max(middle, start + size / 2), start + room - size / 2);
}

function checkBox(box: Box): void {
  checkFinite('box.x', box?.x);
  checkFinite('box.y', box.y);
  checkRange('box.w', checkFinite('box.w', box.w), 0, Infinity);
  checkRange('box.h', checkFinite('box.h', box.h), 0, Infinity);
}
