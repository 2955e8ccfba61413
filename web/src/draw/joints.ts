import type { Entity, World } from '../index.js';
import type { Scene } from './scene.js';

type Vector = { readonly x: number; readonly y: number };

/** Each joint of a World as a line between its ends. */
export function drawJoints(scene: Scene, { joints }: World, positions: ArrayLike<number>): void {
  if (joints.length === 0) return;
  const placeOf = (end: Entity | Vector, offset: Vector): [number, number] =>
    'index' in end ? [positions[2 * end.index] + offset.x, positions[2 * end.index + 1] + offset.y] : [end.x, end.y];
  scene.context.beginPath();
  for (const { a, b, offsetA, offsetB } of joints) scene.line(...placeOf(a, offsetA), ...placeOf(b, offsetB));
  scene.stroke(scene.theme.wall, 1.5 * scene.px);
}
