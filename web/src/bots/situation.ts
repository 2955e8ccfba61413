import type { Disc, Match, Player, Team } from '../index.js';
import { Ground, STRIDE } from './ground.js';
import type { Terrain } from './terrain.js';
import { along, COMPASS, cheapest, clamp, cross, distance, minus, type Vector } from './vector.js';

/** A player kicks what comes within this of their edge. */
export const KICK_REACH = 4;

export interface Goal extends Vector {
  /** From its middle to one post. */
  post: Vector;
}

/** A player on the pitch, bot or not. */
export interface Runner extends Vector {
  velocity: Vector;
  /** They hold no key, and hardly move. */
  idle: boolean;
  /** From their middle to the ball's when the two touch. */
  touch: number;
  terrain: Terrain;
  region: number;
}

/** What a bot knows in one step. */
export class Situation {
  readonly ground: Ground;
  readonly me: Runner;
  /** With the bot itself. */
  readonly team: Runner[] = [];
  readonly rivals: Runner[] = [];
  readonly ball: Vector;
  readonly ballTerrain: Terrain;
  /** Where the ball goes if it is left alone. */
  readonly path: Vector[];
  readonly ownGoals: Goal[];
  readonly targetGoals: Goal[];
  readonly own: Goal;
  readonly target: Goal;
  readonly acceleration: number;
  readonly topSpeed: number;
  /** The speed that a kick gives the ball. */
  readonly kickSpeed: number;
  /** From -1 to 1; changes every second or two, and differs between bots, so that no stalemate lasts. */
  readonly whim: number;

  constructor(
    readonly match: Match,
    player: Player,
    disc: Disc,
  ) {
    const { ball, stadium } = match;
    const side = player.team as Team;
    this.ground = Ground.of(stadium);
    this.me = this.#runner(player, disc);
    for (const each of match.players) {
      if (!each.disc) continue;
      (each.team === side ? this.team : this.rivals).push(each === player ? this.me : this.#runner(each, each.disc));
    }
    this.ball = { x: ball.x, y: ball.y };
    this.ballTerrain = this.ground.terrainOf(ball);
    this.path = this.ground.forecast(match);
    this.ownGoals = goalsOf(match, side);
    this.targetGoals = goalsOf(match, side === 'red' ? 'blue' : 'red');
    const nearest = (goals: Goal[]) => cheapest(goals, (goal) => distance(goal, ball)) as Goal;
    this.own = nearest(this.ownGoals);
    this.target = nearest(this.targetGoals);
    const { acceleration, damping, kickStrength } = player.physics;
    this.acceleration = Math.max(0.01, acceleration);
    this.topSpeed = clamp((acceleration * damping) / Math.max(0.01, 1 - damping), 0.5, 5);
    this.kickSpeed = kickStrength * ball.invMass;
    this.whim = (((Math.floor(match.tick / 97) * 7 + player.id * 5) % 11) - 5) / 5;
  }

  /** Whether a runner can get near enough to a ball at this point to kick it. */
  canPlay({ terrain, region, touch }: Runner, ball: Vector): boolean {
    return terrain.admits(region, ball) || COMPASS.some((way) => terrain.admits(region, along(ball, way, touch)));
  }

  /** Whether a runner can be at the ball by the time it comes to a point of a path. */
  isInTime(runner: Runner, path: Vector[], index: number): boolean {
    const steps = STRIDE * index;
    // They drift on while they get up speed.
    const lag = Math.min(steps, this.topSpeed / this.acceleration) / 2;
    const gap = distance(along(runner, runner.velocity, lag), path[index]) - runner.touch;
    return gap <= this.topSpeed * (steps - lag) && this.canPlay(runner, path[index]);
  }

  /** Where and in how many steps a runner first gets to the ball if it is left alone. */
  meeting(runner: Runner): { at: Vector; steps: number } {
    const { path } = this;
    const index = path.findIndex((_, each) => this.isInTime(runner, path, each));
    if (index >= 0) return { at: path[index], steps: STRIDE * index };
    const at = path[path.length - 1];
    return { at, steps: Math.max(STRIDE * path.length, distance(runner, at) / this.topSpeed) };
  }

  #runner({ input }: Player, disc: Disc): Runner {
    const { x, y, vx, vy, radius } = disc;
    const terrain = this.ground.terrainOf(disc);
    const touch = radius + this.match.ball.radius;
    const idle = input === 0 && vx * vx + vy * vy < 1;
    return { x, y, velocity: { x: vx, y: vy }, idle, touch, terrain, region: terrain.regionAt({ x, y }) };
  }
}

/** The index of a path's first point beyond one of the goal lines, or -1. */
export function entry(path: readonly Vector[], goals: readonly Goal[]): number {
  return path.findIndex((point, index) => index > 0 && crosses(goals, path[index - 1], point));
}

function crosses(goals: readonly Goal[], from: Vector, to: Vector): boolean {
  for (const goal of goals) {
    const line = cross(goal.post, goal);
    if (cross(goal.post, from) > line === cross(goal.post, to) > line) continue;
    const move = minus(to, from);
    if (Math.abs(cross(move, minus(goal, from))) < Math.abs(cross(move, goal.post))) return true;
  }
  return false;
}

/** The goals that a team defends, or its end of a stadium that gives it none. */
function goalsOf({ stadium }: Match, team: Team): Goal[] {
  const goals = stadium.goals
    .filter((goal) => goal.team === team)
    .map(({ p0: [x0, y0], p1: [x1, y1] }) => ({
      x: (x0 + x1) / 2,
      y: (y0 + y1) / 2,
      post: { x: (x1 - x0) / 2, y: (y1 - y0) / 2 },
    }));
  const end = { x: (team === 'red' ? -1 : 1) * (stadium.width || 400), y: 0, post: { x: 0, y: 60 } };
  return goals.length > 0 ? goals : [end];
}
