import { type Disc, Flags, Input, type Match, type Player, type Team } from '../index.js';
import { checkInteger } from '../runtime/check.js';
import { along, cross, direction, distance, dot, length, minus, type Vector } from './vector.js';

interface Goal extends Vector {
  /** From its middle to one post. */
  post: Vector;
}

/** What a bot knows in one step. */
interface View {
  match: Match;
  me: Disc;
  ball: Disc;
  own: Goal;
  target: Goal;
  rivals: Disc[];
  topSpeed: number;
  /** From -1 to 1; changes every second or two, and differs between bots, so that no stalemate lasts. */
  whim: number;
}

/**
 * The input bits that a bot would hold for `player` in the next step. It keeps no state and draws no random numbers.
 * It thinks once in `reaction` steps: 1 is sharp, 12 is sleepy.
 */
export function botInput(match: Match, player: Player, reaction = 4): number {
  checkInteger('reaction', reaction, 1, 600);
  const { disc: me, team } = player;
  if (!me || team === 'spectators' || (match.phase !== 'playing' && match.phase !== 'kickoff')) return 0;
  if ((match.tick + player.id) % reaction !== 0) return player.input;

  const { acceleration, damping } = match.stadium.playerPhysics;
  const view: View = {
    match,
    me,
    ball: match.ball,
    own: goalOf(match, team),
    target: goalOf(match, team === 'red' ? 'blue' : 'red'),
    rivals: discsOf(match, team === 'red' ? 'blue' : 'red'),
    topSpeed: Math.max(0.5, Math.min(8, (acceleration * damping) / Math.max(0.01, 1 - damping))),
    whim: (((Math.floor(match.tick / 97) * 7 + player.id * 5) % 11) - 5) / 5,
  };
  const barred = match.phase === 'kickoff' && !(me.cMask & (team === 'red' ? Flags.redKO : Flags.blueKO));
  const mates = discsOf(match, team);
  const moves = steer(view, barred && mates.length === 1 ? guard(view, 0.6) : destination(view, mates));
  // A kick disarms the player, and only a fresh press arms them again.
  const spent = (player.input & Input.kick) !== 0 && !player.kicking;
  return moves | (!spent && wantsKick(view) ? Input.kick : 0);
}

function discsOf(match: Match, team: Team): Disc[] {
  return match.players.flatMap((each) => (each.team === team && each.disc ? [each.disc] : []));
}

function goalOf({ stadium, ball }: Match, team: Team): Goal {
  const goals = stadium.goals
    .filter((goal) => goal.team === team)
    .map(({ p0: [x0, y0], p1: [x1, y1] }) => ({
      x: (x0 + x1) / 2,
      y: (y0 + y1) / 2,
      post: { x: (x1 - x0) / 2, y: (y1 - y0) / 2 },
    }));
  const end = { x: (team === 'red' ? -1 : 1) * (stadium.width || 400), y: 0, post: { x: 0, y: 60 } };
  return least(goals, (goal) => distance(goal, ball)) ?? end;
}

/** The best placed player goes for the ball, the deepest of the others keeps goal, and the rest offer support. */
function destination(view: View, mates: Disc[]): Vector {
  const { me, ball, own, target } = view;
  const forward = direction(ball, target);
  const chaser = least(mates, (mate) => distance(mate, ball) + 45 * dot(direction(ball, mate), forward));
  if (chaser === me) return attack(view);
  const others = mates.filter((mate) => mate !== chaser);
  const keeper = least(others, (mate) => distance(mate, own));
  if (keeper === me) return guard(view, others.length > 1 || view.match.phase === 'kickoff' ? 0.3 : 0.55);
  const rank = others.filter((mate) => mate !== keeper).indexOf(me);
  const flank = (ball.y > 0 ? -1 : 1) * (rank % 2 === 0 ? 1 : -0.6);
  const spot = along(ball, direction(own, target), rank === 0 ? -30 : -130);
  return { x: 0.85 * spot.x, y: 0.3 * spot.y + 80 * flank };
}

function guard({ ball, own, me }: View, share: number): Vector {
  const soon = along(ball, { x: ball.vx, y: ball.vy }, 10);
  return along(own, direction(own, soon), Math.max(1.5 * me.radius, share * distance(own, soon)));
}

/** Gets behind the ball, going round it if need be, and then runs through it towards the goal. */
function attack(view: View): Vector {
  const { me } = view;
  const ball = interception(view);
  const aim = bestAim(view, ball);
  const toBall = direction(me, ball);
  const touch = me.radius + view.ball.radius;
  const lined = dot(toBall, aim);
  if (lined > 0.9 || pinned(view)) return along(ball, toBall, touch);
  if (lined > 0.2) return along(ball, aim, -touch - 3);
  const side = cross(aim, toBall) > 0 ? -1 : 1;
  return along(along(ball, aim, -0.9 * touch), { x: -aim.y, y: aim.x }, side * (touch + 8));
}

/** A corner of the goal or a bank off the boards: whichever is most open and needs the least turning. */
function bestAim(view: View, from: Vector): Vector {
  const { me, ball, target, whim, match } = view;
  const boards = match.stadium.bg.height - ball.radius;
  const corners = [-0.65, 0.65].map((share) => along(target, target.post, share));
  const banks =
    boards > 0 && distance(from, target) > boards ? [-1, 1].map((side) => ({ x: target.x, y: 2 * side * boards })) : [];
  const cost = (point: Vector) => {
    const aim = direction(from, point);
    const detour = distance(from, point) / distance(from, target);
    return 0.5 * detour - openness(view, from, aim) - 0.5 * dot(aim, direction(me, from)) + 0.2 * whim * aim.y;
  };
  return direction(from, least([...corners, ...banks], cost) ?? target);
}

/** 0 if a rival stands in the way of a shot, up to 1 if none is near its path. */
function openness({ rivals, ball }: View, from: Vector, shot: Vector): number {
  return rivals.reduce((open, rival) => {
    const to = minus(rival, from);
    const ahead = dot(to, shot);
    const gap = Math.abs(cross(to, shot)) / (rival.radius + ball.radius + 0.15 * ahead);
    return ahead > 0 ? Math.min(open, gap) : open;
  }, 1);
}

/** Where the ball will be when the bot can first get there. */
function interception({ me, ball, topSpeed, match }: View): Vector {
  const { width, height } = match.stadium.bg;
  const reflect = (value: number, half: number) =>
    half > 0 && Math.abs(value) > half ? Math.sign(value) * (half - 0.5 * (Math.abs(value) - half)) : value;
  let { x, y, vx, vy } = ball;
  for (let step = 0; step < 60 && distance(me, { x, y }) - me.radius - ball.radius > step * topSpeed; step++) {
    x += vx;
    y += vy;
    vx *= ball.damping;
    vy *= ball.damping;
  }
  return { x: reflect(x, width - ball.radius), y: reflect(y, height - ball.radius) };
}

/** The ball lies still and the bot cannot get round it, as against the boards: any touch is better than none. */
function pinned({ me, ball, whim, match }: View): boolean {
  const still = (disc: Disc) => length({ x: disc.vx, y: disc.vy }) < 0.35;
  const near = distance(me, ball) < me.radius + ball.radius + 30;
  return match.phase === 'playing' && whim > 0 && near && still(ball) && (still(me) || whim > 0.7);
}

function wantsKick(view: View): boolean {
  const { me, ball, own, target, match } = view;
  if (distance(me, ball) - me.radius - ball.radius > 12) return false;
  const shot = direction(me, ball);
  if (hits(ball, shot, own, 1.5)) return false;
  if (pinned(view) || match.phase === 'kickoff') return true;
  if (distance(ball, own) < 0.4 * distance(ball, target)) return dot(shot, direction(own, ball)) > 0.1;
  if (openness(view, ball, shot) < 0.6) return false;
  return hits(ball, shot, target, 0.95) || dot(shot, bestAim(view, ball)) > 0.96;
}

/** Whether a shot would cross a goal line that is `widening` times as long. */
function hits(from: Vector, shot: Vector, goal: Goal, widening: number): boolean {
  const toGoal = minus(goal, from);
  return dot(shot, toGoal) > 0 && Math.abs(cross(shot, toGoal)) < widening * Math.abs(cross(shot, goal.post));
}

/** The keys that bring the bot's velocity closest to one that arrives at the point. */
function steer({ me, topSpeed }: View, point: Vector): number {
  const speed = Math.min(1.5 * topSpeed, 0.15 * distance(me, point));
  const change = along({ x: -me.vx, y: -me.vy }, direction(me, point), speed);
  const threshold = Math.max(0.15, 0.38 * length(change));
  return (
    (change.x > threshold ? Input.right : 0) |
    (change.x < -threshold ? Input.left : 0) |
    (change.y > threshold ? Input.down : 0) |
    (change.y < -threshold ? Input.up : 0)
  );
}

function least<Item>(items: readonly Item[], cost: (item: Item) => number): Item | undefined {
  return items.reduce<Item | undefined>((best, item) => (best && cost(best) <= cost(item) ? best : item), undefined);
}
