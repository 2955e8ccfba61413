import { STRIDE } from './ground.js';
import { bestAim, progress, SCORED, worthOf } from './shots.js';
import { entry, KICK_REACH, type Situation } from './situation.js';
import { along, COMPASS, cheapest, clamp, cross, direction, distance, dot, length, type Vector } from './vector.js';

/** Steps for which bots leave a kick-off to a mate who does not move. */
const PATIENCE = 300;

/** Where a bot wants to be, and the worth of the kick that it has in mind there. */
export interface Plan {
  to: Vector;
  worth?: number;
}

/** The best placed player goes for the ball, the deepest of the others keeps goal, and the rest look for a pass. */
export function planOf(situation: Situation): Plan {
  const { me, team, ball, own, target } = situation;
  const forward = direction(ball, target);
  // Nobody waits for a mate who has left the keyboard; at a kick-off, only for some seconds.
  const { phase, tick } = situation.match;
  const patient = phase === 'kickoff' && tick % (2 * PATIENCE) < PATIENCE;
  const willing = team.filter((mate) => mate === me || patient || !mate.idle);
  const able = willing.filter((mate) => situation.path.some((point) => situation.canPlay(mate, point)));
  const chaser = cheapest(able, (mate) => situation.meeting(mate).steps + 32 * dot(direction(ball, mate), forward));
  if (chaser === me) return attack(situation);
  const others = team.filter((mate) => mate !== chaser);
  const keeper = cheapest(others, (mate) => distance(mate, own));
  if (keeper === me) return { to: keepGoal(situation, others.length === 1) };
  return { to: support(situation, others.filter((mate) => mate !== keeper).indexOf(me)) };
}

/** Gets behind the ball, going round it if need be, and then runs through it. */
function attack(situation: Situation): Plan {
  const { me } = situation;
  const ball = situation.meeting(me).at;
  const shot = bestAim(situation, ball);
  const toBall = direction(me, ball);
  if (!shot || isStuck(situation)) return { to: along(ball, toBall, me.touch) };
  const { aim, worth } = shot;
  const lined = dot(toBall, aim);
  if (!me.terrain.isClear(me, along(ball, toBall, -me.touch))) return { to: along(ball, aim, -me.touch), worth };
  if (lined > 0.9) return { to: along(ball, toBall, me.touch), worth };
  if (lined > 0.2) return { to: along(ball, aim, -me.touch - 3), worth };
  const side = cross(aim, toBall) > 0 ? -1 : 1;
  return { to: along(along(ball, aim, -0.9 * me.touch), { x: -aim.y, y: aim.x }, side * (me.touch + 8)), worth };
}

/** In the way of a shot that is coming, and otherwise between ball and goal. The last man comes up with an attack. */
function keepGoal(situation: Situation, isLastMan: boolean): Vector {
  const { me, own, ownGoals, path, match } = situation;
  const enters = entry(path, ownGoals);
  if (enters > 0) return cheapest(path.slice(0, enters), (point) => distance(point, me)) as Vector;
  const soon = path[3];
  const upfield = match.phase === 'kickoff' ? 0 : clamp(progress(situation, soon) + 0.2, 0, 1);
  const share = isLastMan ? 0.22 + 0.55 * upfield : 0.15 + 0.15 * upfield;
  return along(own, direction(own, soon), Math.max(me.touch, share * distance(own, soon)));
}

/** The first runs into the clearer space beside and ahead of the ball; the others cover behind it. */
function support({ ball, own, target, rivals, me }: Situation, rank: number): Vector {
  const forward = direction(own, target);
  const pitch = distance(own, target);
  const depth = dot(forward, ball) - dot(forward, own);
  const ahead = clamp(depth + pitch * (rank === 0 ? 0.12 : -0.08 * (rank + 1)), 0.15 * pitch, 0.85 * pitch);
  const across = { x: -forward.y, y: forward.x };
  const spots = [1, -1].map((side) => along(along(own, forward, ahead), across, side * 0.11 * pitch));
  if (rank > 0) return spots[rank % 2];
  const room = (spot: Vector) => Math.min(120, distance(ball, spot), ...rivals.map((rival) => distance(rival, spot)));
  return cheapest(spots, (spot) => 0.3 * distance(me, spot) - room(spot)) as Vector;
}

/** The ball lies still and the bot cannot get round it, as against the boards: any touch is better than none. */
function isStuck({ me, ball, path, whim, ballTerrain }: Situation): boolean {
  const lies = distance(ball, path[1]) < 0.35 * STRIDE;
  if (!(whim > 0 && lies && distance(me, ball) < me.touch + 30)) return false;
  const walled = COMPASS.some((way) => !ballTerrain.isClear(ball, along(ball, way, me.touch)));
  return length(me.velocity) < 0.35 || (walled && whim > 0.5);
}

/** Whether to kick now, given what the bot would get by lining up its best shot or by running on with the ball. */
export function wantsKick(situation: Situation, plan: Plan, reaction: number): boolean {
  const { me, ball, path, rivals, match } = situation;
  const closing = Math.max(0, dot(me.velocity, direction(me, ball))) + distance(ball, path[1]) / STRIDE;
  if (distance(me, ball) - me.touch > KICK_REACH + 2 + closing * reaction) return false;
  const worth = worthOf(situation, direction(me, ball));
  const now = progress(situation, ball);
  if (worth <= -SCORED) return false;
  if (isStuck(situation) || match.phase === 'kickoff') return true;
  const pressed = rivals.some((rival) => distance(rival, ball) < rival.touch + 25);
  if (entry(path, situation.ownGoals) > 0) return true;
  if (pressed || plan.worth === undefined) return worth > now - 0.2;
  return worth > now + 0.05 && worth > plan.worth - 0.2;
}
