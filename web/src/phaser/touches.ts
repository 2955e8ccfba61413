// Turns what a carom step did to a body into what Arcade would have told the game.
import type { Side } from '../index.js';
import type { Body, DynamicBody, Tile } from './arcade.js';
import type { Rule } from './rules.js';
import type { TileTwin } from './tiles.js';
import { GRAIN, Twin } from './twin.js';

/** A body pressing on another, or on a tile, in one step. Two bodies share one. */
export interface Touch {
  readonly twin: Twin;
  readonly other: Twin | Tile;
  readonly side: Side;
  /** The last collider that was told of it. */
  toldBy: Rule | undefined;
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
  // By name, as a computed key is slow.
  if (side === 'down') flags.down = true;
  else if (side === 'up') flags.up = true;
  else if (side === 'left') flags.left = true;
  else flags.right = true;
  flags.none = false;
}

/** Gives a free body its place, velocity, flags and touches. Returns whether the bounds stopped it. */
export function settle(twin: Twin, seconds: number, twins: ReadonlyMap<Body, Twin>): boolean {
  const { entity } = twin;
  const body = twin.body as DynamicBody;
  twin.follow();
  const { vx, vy } = entity;
  const changeX = changeOf(twin.dx, body.position.x - twin.startX, vx);
  const changeY = changeOf(twin.dy, body.position.y - twin.startY, vy);
  if (changeX === 0 && changeY === 0 && !twin.wasFreed) return false;
  if (changeY === 0 && changeX !== 0 && !twin.isCircle && clearsCorner(twin, vx)) return false;

  let { x: bounceX, y: bounceY } = body.bounce;
  let slideX = 1;
  let slideY = 1;
  let metBounds = false;
  const contacts = twin.hits.length > 0 ? twin.hits.concat(entity.contacts()) : entity.contacts();
  for (const { side, other, cell, normalX, normalY } of contacts) {
    const isAlongX = side === 'left' || side === 'right';
    const met = other?.data && twins.get(other.data);
    if (changeX * normalX + changeY * normalY <= 0 && !(twin.wasFreed && met)) continue;
    if (met) {
      touchBody(twin, met, side, isAlongX ? vx : vy);
      if (isAlongX) slideX = body.slideFactor.x;
      else slideY = body.slideFactor.y;
      continue;
    }
    mark(body.blocked, side);
    if (cell) touchTile(twin, (cell.layer.data as TileTwin).layer.layer.data[cell.row][cell.column], side);
    else {
      metBounds = true;
      const { x, y } = body.worldBounce ?? body.bounce;
      if (isAlongX) bounceX = x;
      else bounceY = y;
    }
  }
  // The bounce is added here, since Arcade's is each body's own, and may differ between the axes.
  if (changeX !== 0) body.velocity.x = (slideX * (vx + bounceX * changeX)) / seconds;
  if (changeY !== 0) body.velocity.y = (slideY * (vy + bounceY * changeY)) / seconds;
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
  const givesWay = other.role === 'free' && other.body.pushable;
  if (!givesWay || speedLeft === 0) mark(twin.body.blocked, side);
  for (const touch of twin.touches) if (touch.twin === other || touch.other === other) return;
  const touch = { twin, other, side, toldBy: undefined };
  addTouch(twin, touch);
  addTouch(other, touch);
}

/** As in Arcade, only the first tile on each side counts. */
function touchTile(twin: Twin, tile: Tile | null, side: Side): void {
  for (const touch of twin.touches) if (touch.side === side && !(touch.other instanceof Twin)) return;
  if (tile) addTouch(twin, { twin, other: tile, side, toldBy: undefined });
}

/** Twins with no touches share one list. */
function addTouch(twin: Twin, touch: Touch): void {
  if (twin.touches.length === 0) twin.touches = [touch];
  else (twin.touches as Touch[]).push(touch);
}
