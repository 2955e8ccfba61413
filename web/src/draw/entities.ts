import type { Box, Entity, Hitbox, World } from '../index.js';
import { drawEntityOverlays } from './entity-overlays.js';
import { boundsAt, traceSide } from './hitbox.js';
import type { Theme } from './options.js';
import { LARGEST_STAMP, Raster } from './raster.js';
import { CROWD, type Scene } from './scene.js';
import { drawShape } from './shapes.js';

/** An entity in view, and where it is drawn. */
export interface Placed {
  entity: Entity;
  x: number;
  y: number;
}

export function drawEntities(scene: Scene, world: World, positions: ArrayLike<number>): void {
  const { entities } = world;
  const shown: Placed[] = [];
  for (let index = 0; index < entities.length && shown.length <= CROWD; index++) {
    const entity = entities[index];
    const x = positions[2 * index];
    const y = positions[2 * index + 1];
    for (const hitbox of entity.hitboxes) {
      const box = boundsAt(hitbox, x, y);
      if (!scene.sees(box.x, box.y, box.w, box.h)) continue;
      shown.push({ entity, x, y });
      break;
    }
  }
  if (scene.options.bodies !== false) {
    if (shown.length > CROWD) drawCrowd(scene, world, positions);
    else for (const placed of shown) for (const hitbox of placed.entity.hitboxes) drawHitbox(scene, placed, hitbox);
  }
  if (shown.length <= CROWD) drawEntityOverlays(scene, world, shown);
}

function usualColor(theme: Theme, physical: boolean, oneWay: boolean, immovable: boolean): number {
  if (!physical) return theme.sensor;
  if (oneWay) return theme.oneWay;
  return immovable ? theme.platform : theme.body;
}

function drawHitbox(scene: Scene, placed: Placed, hitbox: Hitbox): void {
  if (!hitbox.enabled) return;
  const { entity, oneWay, physical } = hitbox;
  const usual = usualColor(scene.theme, physical, oneWay !== false, entity.mass === Infinity);
  const color = scene.options.color?.(hitbox) ?? usual;
  if (color < 0) return;
  const box = boundsAt(hitbox, placed.x, placed.y);
  if (!scene.sees(box.x, box.y, box.w, box.h)) return;
  const solid = physical && !oneWay && !scene.options.wireframe;
  if (hitbox.shape === 'box') drawBox(scene, box, oneWay, color, solid);
  else drawShape(scene, hitbox, placed.x - entity.x, placed.y - entity.y, color, solid);
  const label = scene.options.label?.(hitbox);
  if (!label) return;
  scene.text(label, box.x + box.w / 2, box.y + box.h / 2, Math.min(0.6 * box.h, 14 * scene.px), solid ? color : -1);
}

function drawBox(scene: Scene, { x, y, w, h }: Box, oneWay: Hitbox['oneWay'], color: number, solid: boolean): void {
  const { context, px } = scene;
  context.beginPath();
  scene.crispRect(x, y, w, h);
  if (scene.options.wireframe) scene.stroke(color, 1.5 * px);
  else scene.fill(color, solid ? 1 : 0.25);
  if (!scene.options.wireframe && Math.min(w, h) > 4 * px) {
    // Lines lie inside the box, so that flush boxes look flush.
    context.beginPath();
    if (oneWay) traceSide(scene, oneWay === true ? 'up' : oneWay, x, y, w, h, 1.5 * px);
    else context.rect(scene.crisp(x) + px / 2, scene.crisp(y) + px / 2, scene.crisp(w) - px, scene.crisp(h) - px);
    scene.stroke(solid ? scene.theme.outline : color, oneWay ? 3 * px : px, solid ? 0.45 : 1);
  }
}

function drawCrowd(scene: Scene, world: World, positions: ArrayLike<number>): void {
  const raster = new Raster(scene, 'bodies');
  const { options, theme } = scene;
  world.visitHitboxes(({ hitbox, shape, entity, x, y, w, h, physical, oneWay, immovable }) => {
    const left = positions[2 * entity] + x;
    const top = positions[2 * entity + 1] + y;
    if (!scene.sees(left, top, w, h)) return;
    const color = options.color?.(hitbox) ?? usualColor(theme, physical, oneWay, immovable);
    if (color < 0) return;
    if (shape === 'box') raster.box(left, top, w, h, color, physical ? 255 : 110);
    else if (shape === 'circle' && w * raster.scale <= (physical ? 2 : 1) * LARGEST_STAMP) {
      raster.disc(left + w / 2, top + h / 2, w / 2, color);
    } else {
      const { bounds } = hitbox;
      drawShape(scene, hitbox, left - bounds.x, top - bounds.y, color, physical && !oneWay);
    }
  });
  raster.show();
}
