import { Input, type Match, type Player } from '../index.js';
import { checkInteger } from '../runtime/check.js';
import { planOf, wantsKick } from './roles.js';
import { Situation } from './situation.js';
import { along, cross, direction, distance, dot, length, minus, type Vector } from './vector.js';

/**
 * The input bits that a bot would hold for `player` in the next step. They follow from the match alone: it remembers
 * nothing and draws no random numbers. It thinks once in `reaction` steps: 1 is sharp, 12 is sleepy.
 */
export function botInput(match: Match, player: Player, reaction = 4): number {
  checkInteger('reaction', reaction, 1, 600);
  const { disc } = player;
  if (!disc || (match.phase !== 'playing' && match.phase !== 'kickoff')) return 0;
  if ((match.tick + player.id) % reaction !== 0) return player.input;

  const situation = new Situation(match, player, disc);
  const plan = planOf(situation);
  // A kick disarms the player, and only a fresh press arms them again.
  const spent = (player.input & Input.kick) !== 0 && !player.kicking;
  return steer(situation, plan.to) | (!spent && wantsKick(situation, plan, reaction) ? Input.kick : 0);
}

/** The keys that bring the bot's velocity closest to one that goes round the walls and arrives at the point. */
function steer(situation: Situation, point: Vector): number {
  const { me, topSpeed, acceleration } = situation;
  const gap = distance(me, point);
  const speed = Math.min(1.5 * topSpeed, 0.15 * gap, 2 * Math.sqrt(acceleration * gap));
  const change = along({ x: -me.velocity.x, y: -me.velocity.y }, heading(situation, point), speed);
  const threshold = Math.max(0.15, 0.38 * length(change));
  return (
    (change.x > threshold ? Input.right : 0) |
    (change.x < -threshold ? Input.left : 0) |
    (change.y > threshold ? Input.down : 0) |
    (change.y < -threshold ? Input.up : 0)
  );
}

/** The way to the next waypoint, bent round a mate who stands in it. */
function heading({ me, team }: Situation, point: Vector): Vector {
  const way = direction(me, me.terrain.waypoint(me, point));
  const room = 1.4 * me.touch;
  const mate = team.find((each) => {
    const ahead = dot(minus(each, me), way);
    return ahead > 0 && ahead < Math.min(3 * room, distance(me, point)) && Math.abs(cross(way, minus(each, me))) < room;
  });
  if (!mate) return way;
  return direction(me, along(mate, { x: -way.y, y: way.x }, cross(way, minus(mate, me)) > 0 ? -room : room));
}
