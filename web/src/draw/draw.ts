import type { DiscWorld, Match, World } from '../index.js';
import { refuse } from '../runtime/check.js';
import { CaromError } from '../runtime/errors.js';
import { boundsOf } from './bounds.js';
import { Camera } from './camera.js';
import { type Canvas, type Context, css, sharpen } from './canvas.js';
import { drawDiscContacts } from './disc-contacts.js';
import { drawDiscs } from './discs.js';
import { drawEntities } from './entities.js';
import { drawJoints } from './joints.js';
import { DRAW_OPTIONS, THEME_OPTIONS } from './known-options.js';
import type { DrawOptions } from './options.js';
import { drawPitch, surroundOf } from './pitch.js';
import { Scene } from './scene.js';
import { drawTiles } from './tiles.js';
import { drawWalls } from './walls.js';

/**
 * Draws a world or a match. A canvas is first sharpened for dense screens; a context's canvas keeps its size.
 * The context's state is left as it was, and the world is never changed.
 */
export function draw(target: Canvas | Context, world: DiscWorld | Match | World, options: DrawOptions = {}): void {
  THEME_OPTIONS.check(DRAW_OPTIONS.check(options).theme);
  const context = contextOf(target);
  if (typeof world !== 'object' || !world || !('stadium' in world || 'positions' in world)) {
    refuse('world', 'a DiscWorld, a Match or a World', world);
  }
  const match = 'stadium' in world ? world : null;
  const space = 'stadium' in world ? world.world : world;
  const count = ('entities' in space ? space.entities : space.discs).length;
  const positions = options.positions ?? space.positions;
  if (positions.length !== 2 * count) {
    throw new CaromError('bad-argument', `positions must hold ${2 * count} numbers, not ${positions.length}`);
  }
  if (context.canvas.width === 0 || context.canvas.height === 0) return;
  const scene = new Scene(context, options.camera ?? defaultCamera(context.canvas, match), options);

  context.save();
  try {
    if (options.background !== false) {
      context.setTransform(1, 0, 0, 1, 0, 0);
      context.fillStyle = css(match ? surroundOf(match.stadium, scene.theme) : scene.theme.background);
      context.fillRect(0, 0, context.canvas.width, context.canvas.height);
    }
    context.setTransform(scene.scale, 0, 0, scene.scale, scene.originX, scene.originY);
    if (match && options.background !== false) drawPitch(scene, match.stadium);
    if ('entities' in space) {
      if (options.scenery !== false) {
        for (const layer of space.layers) drawTiles(scene, layer);
        drawJoints(scene, space, positions);
      }
      drawEntities(scene, space, positions);
    } else {
      if (options.scenery !== false) drawWalls(scene, space, positions, match !== null);
      drawDiscs(scene, space, positions, match);
      if (options.contacts) drawDiscContacts(scene, space);
    }
  } finally {
    context.restore();
  }
}

function contextOf(target: Canvas | Context): Context {
  if (typeof target === 'object' && target && 'fillRect' in target) return target;
  if (typeof target === 'object' && target && 'getContext' in target) {
    const context = (target as HTMLCanvasElement).getContext('2d');
    if (!context) throw new CaromError('bad-argument', 'The canvas already has a context that is not 2D');
    sharpen(target);
    return context;
  }
  return refuse('target', 'a canvas or a 2D context', target);
}

function defaultCamera(canvas: Canvas, match: Match | null): Camera {
  const camera = new Camera().measure(canvas);
  return camera.fit(match ? boundsOf(match) : { x: 0, y: 0, w: camera.width, h: camera.height });
}
