// The place and the hitboxes of the entity that an object becomes.
import type { EntityOptions } from './engine-types.js';
import { pairsOf } from './figures.js';
import { corners } from './geometry.js';
import type { Level, LevelObject, LevelPoint, ObjectShape } from './level.js';
import { canMove, MAX_HITBOXES } from './object-collision.js';

export interface Spawned extends LevelPoint {
  readonly shapes: readonly ObjectShape[];
}

/** A box of another size than its object stands where the object does: the middles of their bottom edges meet. */
function standingBox(object: LevelObject, { w, h }: EntityOptions, level: Level): Spawned {
  const size = {
    w: w ?? (object.w >= 1 ? object.w : level.tileWidth),
    h: h ?? (object.h >= 1 ? object.h : level.tileHeight),
  };
  const shapes = [{ x: 0, y: 0, ...size, oneWay: object.body.oneWay }];
  return { x: object.x + (object.w - size.w) / 2, y: object.y + object.h - size.h, shapes };
}

/** A circle stands as a box does. A capsule or points are measured from the object's anchor. */
function givenShape(object: LevelObject, { radius, dx, dy, points, open }: EntityOptions): Spawned | undefined {
  const { oneWay } = object.body;
  if (points !== undefined) return { ...object.anchor, shapes: [{ points, open, oneWay }] };
  if (radius === undefined) return undefined;
  if (dx !== undefined || dy !== undefined) return { ...object.anchor, shapes: [{ radius, dx, dy, oneWay }] };
  return { x: object.x + object.w / 2, y: object.y + object.h - radius, shapes: [{ radius, oneWay }] };
}

/** An entity turns about its position, and a box never does. So these are polygons, measured from the object's anchor. */
function turning({ x, y, anchor, body }: LevelObject): Spawned {
  const shapes = body.shapes.map((shape): ObjectShape => {
    const from = { x: x - anchor.x + (shape.x ?? 0), y: y - anchor.y + (shape.y ?? 0) };
    if (!('w' in shape)) return { ...shape, ...from };
    return { points: pairsOf(corners({ ...shape, ...from }), { x: 0, y: 0 }), oneWay: shape.oneWay };
  });
  return { ...anchor, shapes };
}

/** `isMover` is for physical hitboxes of a finite mass, which cannot have every shape. */
export function spawnShapes(object: LevelObject, options: EntityOptions, isMover: boolean, level: Level): Spawned {
  if (options.w !== undefined || options.h !== undefined) return standingBox(object, options, level);
  const given = givenShape(object, options);
  if (given) return given;
  const { x, y, body } = object;
  const fits = ({ length }: readonly unknown[]): boolean => length > 0 && length <= MAX_HITBOXES;
  if (fits(body.shapes) && (!isMover || canMove(body.shapes))) {
    const turns = !isMover && (options.spin ?? options.angle) !== undefined;
    return turns ? turning(object) : { x, y, shapes: body.shapes };
  }
  if (!fits(body.boxes) || body.grids.length > 0) return standingBox(object, options, level);
  return { x, y, shapes: body.boxes.map((box) => ({ ...box, oneWay: body.oneWay })) };
}
