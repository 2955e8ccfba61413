import type { Box, Entity } from 'carom';

export const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);

/** Moves a value towards a target by at most `step`. */
export const approach = (value: number, target: number, step: number): number =>
  value + clamp(target - value, -step, step);

/** From 0 to 1, slowly at both ends. The rules avoid Math.sin, whose last bit differs between browsers. */
export function ease(share: number): number {
  const t = clamp(share, 0, 1);
  return t * t * (3 - 2 * t);
}

/** The box around an entity's first hitbox, in the world. */
export const boxOf = (entity: Entity): Box => entity.hitboxes[0].bounds;
