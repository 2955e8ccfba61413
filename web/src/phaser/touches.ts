// Turns what a carom step did to a body into what Arcade would have told the game.
import type { Contact, Side } from '../index.js';
import { type Body, type DynamicBody, isDynamic, type Tile } from './arcade.js';
import type { Rule } from './rules.js';
import type { TileTwin } from './tiles.js';
import { GRAIN, type Twin } from './twin.js';

/** A body pressing on another, or on a tile, in one step. Two bodies share one. */
export interface Touch {
  readonly twin: Twin;
  readonly other: Twin | Tile;
  readonly side: Side;
  /** The last collider that was told of it. */
  toldBy?: Rule;
}

/** What the step's events said of an entity. */
export interface Knocks {
  /** It may have slid off these by the end of the step. */
  readonly hits: Contact<Body>[];
  /** Whether it was moved out of an overlap. */
  wasFreed: boolean;
}

const OPPOSITE = { up: 'down', right: 'left', down: 'up', left: 'right' } as const;
/** Rounding changes a speed by less than this. */
const SPEED_NOISE = 4 / 65_536;

/** How much the step changed the speed on one axis. Arcade ignores a body that arrives exactly flush, until the next. */
function changeOf(wanted: number, moved: number, speed: number): number {
  const change = speed - wanted;
  const arrivedExactly = Math.abs(moved - wanted) <= GRAIN && Math.abs(change) > 4 * GRAIN;
  return Math.abs(change) < SPEED_NOISE || arrivedExactly ? 0 : change;
}

function mark(flags: Body['touching'], side: Side): void {
  flags[side] = true;
  flags.none = false;
}

/** Gives a free body its place, velocity, flags and touches. Returns whether the bounds stopped it. */
export function settle(
  twin: Twin,
  seconds: number,
  knocks: Knocks | undefined,
  twins: ReadonlyMap<Body, Twin>,
): boolean {
  const { entity } = twin;
  const body = twin.body as DynamicBody;
  twin.follow();
  const { vx, vy } = entity;
  const changeX = changeOf(twin.dx, body.x - twin.startX, vx);
  const changeY = changeOf(twin.dy, body.y - twin.startY, vy);
  if (changeX === 0 && changeY === 0 && !knocks?.wasFreed) return false;
  if (changeY === 0 && changeX !== 0 && !twin.isCircle && clearsCorner(twin, vx)) return false;

  const bounce = { x: body.bounce.x, y: body.bounce.y };
  const slide = { x: 1, y: 1 };
  let metBounds = false;
  for (const { side, other, cell, normalX, normalY } of [...(knocks?.hits ?? []), ...entity.contacts()]) {
    const axis = side === 'left' || side === 'right' ? 'x' : 'y';
    const met = other?.data && twins.get(other.data);
    if (changeX * normalX + changeY * normalY <= 0 && !(knocks?.wasFreed && met)) continue;
    if (met) {
      touchBody(twin, met, side, axis === 'x' ? vx : vy);
      slide[axis] = body.slideFactor[axis];
      continue;
    }
    mark(body.blocked, side);
    if (cell) touchTile(twin, (cell.layer.data as TileTwin).layer.layer.data[cell.row][cell.column], side);
    else {
      metBounds = true;
      bounce[axis] = (body.worldBounce ?? body.bounce)[axis];
    }
  }
  // The bounce is added here, since Arcade's is each body's own, and may differ between the axes.
  if (changeX !== 0) body.velocity.x = (slide.x * (vx + bounce.x * changeX)) / seconds;
  if (changeY !== 0) body.velocity.y = (slide.y * (vy + bounce.y * changeY)) / seconds;
  return metBounds;
}

/**
 * carom moves along x before y, so a jump along a wall clears its top a step later than in Arcade, which looks only at
 * where the move ends. This finishes the move of a slow body that nothing is now in the way of.
 */
function clearsCorner(twin: Twin, speedLeft: number): boolean {
  const { body, entity, dx, dy } = twin;
  const isSlow = 2 * Math.abs(dx) <= body.width && 2 * Math.abs(dy) <= body.height;
  if (!isSlow || speedLeft !== 0 || dy === 0 || entity.touching[dx > 0 ? 'right' : 'left']) return false;
  const isClear = entity.moveBy(twin.startX + dx - body.x, 0).length === 0;
  twin.follow();
  return isClear;
}

function touchBody(twin: Twin, other: Twin, side: Side, speedLeft: number): void {
  mark(twin.body.touching, side);
  mark(other.body.touching, OPPOSITE[side]);
  const givesWay = other.role === 'free' && isDynamic(other.body) && other.body.pushable;
  if (!givesWay || speedLeft === 0) mark(twin.body.blocked, side);
  if (twin.touches.some((touch) => touch.twin === other || touch.other === other)) return;
  const touch = { twin, other, side };
  twin.touches.push(touch);
  other.touches.push(touch);
}

/** As in Arcade, only the first tile on each side counts. */
function touchTile(twin: Twin, tile: Tile | null, side: Side): void {
  if (!tile || twin.touches.some((touch) => touch.side === side && 'tilemapLayer' in touch.other)) return;
  twin.touches.push({ twin, other: tile, side });
}
