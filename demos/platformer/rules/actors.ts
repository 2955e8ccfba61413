import { type Actor, type Role, setting } from './cast.js';
import type { Game } from './game.js';
import { approach, boxOf, clamp, ease } from './maths.js';

/** Steps from the first footfall until a crumbling ledge gives way, and until it is back. */
export const CRUMBLE = { falls: 32, returns: 170 };

/** How far through its round a machine is at a tick, from 0 to 1. */
export function phaseOf(actor: Actor, tick: number): number {
  const rounds = tick / Math.max(1, setting(actor, 'period', 240)) + setting(actor, 'phase');
  return rounds - Math.floor(rounds);
}

/** Machines are given a velocity, never a position, so that they push, carry and crush. */
function travel(actor: Actor, share: number): void {
  const { entity, object } = actor;
  entity.vx = clamp(object.x + share * setting(actor, 'dx') - entity.x, -64, 64);
  entity.vy = clamp(object.y + share * setting(actor, 'dy') - entity.y, -64, 64);
}

function shuttle(actor: Actor, { world }: Game): void {
  const there = 1 - Math.abs(2 * phaseOf(actor, world.tick + 1) - 1);
  travel(actor, ease(1.2 * there - 0.1));
}

/** Waits, slams, rests, and is winched up again. */
function crusher(actor: Actor, game: Game): void {
  const phase = phaseOf(actor, game.world.tick + 1);
  const drop = clamp((phase - 0.4) / 0.08, 0, 1);
  travel(actor, drop * drop - ease((phase - 0.6) / 0.4));
  if (drop === 1 && phaseOf(actor, game.world.tick) < 0.48) game.show('slam', actor.entity);
}

/** Walks until a wall or the end of the ground. It remembers the way that it faces. */
function patrol({ entity }: Actor, { world, state, unit }: Game): void {
  let way = state.memory[entity.id] ?? -1;
  const { x, y, w, h } = boxOf(entity);
  const nose = way > 0 ? x + w : x - unit;
  const atEdge = entity.ground && !world.castRay(nose, y, 0, h + w + unit, { groups: ['tiles', 'solid'] });
  if (atEdge || entity.touching[way > 0 ? 'right' : 'left']) way = -way;
  state.memory[entity.id] = way;
  entity.vx = 0.5 * unit * way;
}

/** Remembers for how many steps it has been crumbling. */
function crumble({ entity }: Actor, game: Game): void {
  const { memory } = game.state;
  if (!memory[entity.id] && game.hero.ground?.other !== entity) return;
  const steps = ((memory[entity.id] ?? 0) + 1) % CRUMBLE.returns;
  memory[entity.id] = steps;
  for (const hitbox of entity.hitboxes) hitbox.enabled = steps < CRUMBLE.falls;
  if (steps === CRUMBLE.falls) game.show('crumble', entity);
}

/** Remembers whether something is on it. */
function plate({ entity }: Actor, game: Game): void {
  const pressed = Number(game.world.queryBox(boxOf(entity), { groups: ['solid', 'hero'] }).length > 0);
  if (pressed !== (game.state.memory[entity.id] ?? 0)) game.show('click', entity);
  game.state.memory[entity.id] = pressed;
}

function gate({ entity, object }: Actor, { actors, state, unit }: Game): void {
  const open = actors.some((actor) => actor.role === 'plate' && state.memory[actor.entity.id]);
  entity.vy = approach(entity.y, open ? object.y - object.h : object.y, (open ? 1.5 : 3) * unit) - entity.y;
}

/** What each role does before a step. */
export const BEHAVIOURS: Partial<Record<Role, (actor: Actor, game: Game) => void>> = {
  lift: shuttle,
  bat: shuttle,
  beetle: patrol,
  burr: patrol,
  crusher,
  crumble,
  plate,
  gate,
};
