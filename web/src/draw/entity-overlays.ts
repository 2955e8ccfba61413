import type { Box, Contact, Entity, World } from '../index.js';
import { markContact } from './disc-contacts.js';
import type { Placed } from './entities.js';
import { boundsAt, traceSide } from './hitbox.js';
import { ARROW_STEPS, type Scene } from './scene.js';

const SIDES = ['up', 'right', 'down', 'left'] as const;

export function drawEntityOverlays(scene: Scene, world: World, shown: readonly Placed[]): void {
  const { context, options, theme, px } = scene;
  /** Traces something for each entity into one path, if the overlay is on. */
  function traced(on: boolean | undefined, each: (placed: Placed) => void): boolean {
    if (!on) return false;
    context.beginPath();
    for (const placed of shown) each(placed);
    return true;
  }
  if (traced(options.frames, (placed) => traceFrame(scene, placed))) scene.stroke(theme.marking, px, 0.6, 3 * px);
  if (traced(options.touches, (placed) => traceTouches(scene, placed))) scene.stroke(theme.touch, 3 * px);
  if (traced(options.contacts, (placed) => traceContacts(scene, placed))) scene.stroke(theme.contact, 2 * px);
  if (traced(options.velocities, (placed) => traceVelocity(scene, placed))) scene.stroke(theme.velocity, 1.5 * px, 0.9);
  if (options.probes) for (const placed of shown) if (placed.entity.mode === 'probe') drawProbes(scene, world, placed);
}

/** The entity's physical hitboxes, with the entity at x, y. */
function solidBoxes(entity: Entity, x: number, y: number): Box[] {
  return entity.hitboxes.filter((hitbox) => hitbox.enabled && hitbox.physical).map((hitbox) => boundsAt(hitbox, x, y));
}

function hull(entity: Entity, x: number, y: number): Box {
  const boxes = solidBoxes(entity, x, y);
  if (boxes.length === 0) return { x, y, w: 0, h: 0 };
  return boxes.reduce((a, b) => {
    const left = Math.min(a.x, b.x);
    const top = Math.min(a.y, b.y);
    return { x: left, y: top, w: Math.max(a.x + a.w, b.x + b.w) - left, h: Math.max(a.y + a.h, b.y + b.h) - top };
  });
}

function traceFrame(scene: Scene, { entity, x, y }: Placed): void {
  const { frame } = entity;
  if (frame) scene.context.rect(x + (entity.flipX ? -frame.x - frame.w : frame.x), y + frame.y, frame.w, frame.h);
}

function traceTouches(scene: Scene, { entity, x, y }: Placed): void {
  const box = hull(entity, x, y);
  for (const side of SIDES)
    if (entity.touching[side]) traceSide(scene, side, box.x, box.y, box.w, box.h, 1.5 * scene.px);
}

function traceContacts(scene: Scene, { entity, x, y }: Placed): void {
  const own = hull(entity, entity.x, entity.y);
  const ball = entity.hitboxes.some(({ shape, enabled, physical }) => shape === 'circle' && enabled && physical);
  for (const contact of entity.contacts()) {
    const other = touched(contact) ?? own;
    let markX = (Math.max(own.x, other.x) + Math.min(own.x + own.w, other.x + other.w)) / 2;
    let markY = (Math.max(own.y, other.y) + Math.min(own.y + own.h, other.y + other.h)) / 2;
    if (contact.side === 'up' || contact.side === 'down') markY = own.y + (contact.side === 'down' ? own.h : 0);
    else markX = own.x + (contact.side === 'right' ? own.w : 0);
    const { normalX, normalY } = contact;
    if (ball && own.w === own.h) {
      [markX, markY] = [own.x + ((1 - normalX) * own.w) / 2, own.y + ((1 - normalY) * own.h) / 2];
    } else if (normalX !== 0 && normalY !== 0 && entity.foot === 'box') {
      [markX, markY] = [own.x + (normalX < 0 ? own.w : 0), own.y + (normalY < 0 ? own.h : 0)];
    }
    markContact(scene, markX + x - entity.x, markY + y - entity.y, normalX, normalY);
  }
}

function touched({ other, cell }: Contact): Box | null {
  if (other) return hull(other, other.x, other.y);
  if (!cell) return null;
  const { x, y, tileWidth: w, tileHeight: h } = cell.layer;
  return { x: x + cell.column * w, y: y + cell.row * h, w, h };
}

function traceVelocity(scene: Scene, { entity, x, y }: Placed): void {
  const box = hull(entity, x, y);
  scene.arrow(box.x + box.w / 2, box.y + box.h / 2, entity.vx * ARROW_STEPS, entity.vy * ARROW_STEPS);
}

function drawProbes(scene: Scene, world: World, { entity, x, y }: Placed): void {
  const { context, theme, px } = scene;
  const { layers } = world;
  if (layers.length === 0) return;
  const finest = layers.reduce((a, b) => (b.tileWidth * b.tileHeight < a.tileWidth * a.tileHeight ? b : a));
  for (const box of solidBoxes(entity, entity.x, entity.y)) {
    const { points, touching } = finest.probe(box);
    for (const point of points) {
      const across = (point.x - box.x) / box.w;
      const down = (point.y - box.y) / box.h;
      const beside = (across < 0.01 && touching.left) || (across > 0.99 && touching.right);
      const lit = beside || (down < 0.01 && touching.up) || (down > 0.99 && touching.down);
      context.beginPath();
      scene.circle(point.x + x - entity.x, point.y + y - entity.y, 3 * px);
      scene.fill(point.solid ? theme.contact : lit ? theme.touch : theme.marking);
      scene.stroke(theme.outline, px);
    }
  }
}
