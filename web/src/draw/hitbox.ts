import type { Box, Hitbox, Side } from '../index.js';
import type { Scene } from './scene.js';

/** A hitbox's bounds, with its entity drawn at x, y. */
export function boundsAt({ bounds, entity }: Hitbox, x: number, y: number): Box {
  bounds.x += x - entity.x;
  bounds.y += y - entity.y;
  return bounds;
}

/** Adds one side of a box to the path, `inset` inside it. */
export function traceSide(scene: Scene, side: Side, x: number, y: number, w: number, h: number, inset: number): void {
  if (side === 'up') scene.line(x, y + inset, x + w, y + inset);
  else if (side === 'down') scene.line(x, y + h - inset, x + w, y + h - inset);
  else if (side === 'left') scene.line(x + inset, y, x + inset, y + h);
  else scene.line(x + w - inset, y, x + w - inset, y + h);
}
