import { entry, type Runner, type Situation } from './situation.js';
import { along, COMPASS, cheapest, direction, distance, dot, type Vector } from './vector.js';

export const SCORED = 2;
/** What it is worth to be the team that gets to the ball next, beside the -1 to 1 of where that happens. */
const POSSESSION = 0.2;
/** The cost of going half way round the ball with a rival near. With none, there is time for it. */
const TURN = 1;
/** The cosine of an angle between two aims within which one trial does for both. */
const ALIKE = 0.995;

/** From -1 with the ball at the bot's own goal to 1 at the other, going round walls. */
export function progress({ ballTerrain, own, target }: Situation, ball: Vector): number {
  const [back, ahead] = [ballTerrain.walk(ball, own), ballTerrain.walk(ball, target)];
  // The second term tells against the corners and all that lies behind the goal.
  return (
    (0.75 * (back - ahead)) / (back + ahead || 1) + 0.25 * (1 - (2 * ahead) / (ballTerrain.walk(own, target) || 1))
  );
}

/** Tries a kick in the stadium's copy, and judges it by where the ball ends and who gets there first. */
export function worthOf(situation: Situation, aim: Vector): number {
  const { ground, match, me, kickSpeed, team, rivals } = situation;
  const path = ground.forecast(match, along({ x: 0, y: 0 }, aim, kickSpeed));
  const [ends, concedes] = [entry(path, situation.targetGoals), entry(path, situation.ownGoals)];
  const scores = ends > 0;
  if (concedes > 0 && !(scores && ends < concedes)) return -SCORED;
  for (let index = 1; index < (scores ? ends : path.length); index++) {
    const gets = (runner: Runner) => situation.isInTime(runner, path, index);
    // A shot that is on target may yet beat whoever could save it, and the more likely the longer they have to run.
    if (rivals.some(gets)) return progress(situation, path[index]) + (scores ? (0.4 * index) / ends : 0) - POSSESSION;
    if (!scores && index > 3 && team.some((mate) => mate !== me && gets(mate))) {
      return progress(situation, path[index]) + POSSESSION;
    }
  }
  return scores ? SCORED - ends / path.length : progress(situation, path[path.length - 1]);
}

/** The best way to send a ball that the bot meets at `from`: at goal, to a mate, round a wall, or off the boards. */
export function bestAim(situation: Situation, from: Vector): { aim: Vector; worth: number } | undefined {
  const { me, team, rivals, target, ballTerrain, whim } = situation;
  const route = ballTerrain.waypoint(from, target);
  const points = [
    ...[-0.7, 0.7].map((share) => along(target, target.post, share)),
    route,
    ...team.filter((mate) => mate !== me).map((mate) => along(mate, direction(mate, target), 30)),
  ];
  const near = distance(me, situation.ball) < 4 * me.touch;
  const [facing, forward] = [direction(me, from), direction(from, route)];
  const turn = TURN * Math.max(0.15, ...rivals.map((rival) => Math.min(1, 200 / distance(rival, from))));
  const tried: Vector[] = [];
  const tryAll = (aims: readonly Vector[]) =>
    aims.flatMap((aim) => {
      if (tried.some((other) => dot(aim, other) > ALIKE)) return [];
      if (!me.terrain.admits(me.region, along(from, aim, -me.touch))) return [];
      tried.push(aim);
      // From afar the ball will have moved before it matters, so the rough way is enough.
      return { aim, worth: near ? worthOf(situation, aim) : 2 * dot(aim, forward) };
    });
  const shots = tryAll(points.map((point) => direction(from, point)));
  // Trials are most of what a bot costs. It looks back only for want of a good shot, and round only with time.
  const content = shots.some(({ worth }) => worth > progress(situation, from));
  const others = COMPASS.filter((aim) => dot(aim, forward) > -0.5 || !content);
  shots.push(...tryAll(others.filter((aim) => turn < TURN || dot(aim, facing) > 0)));
  return cheapest(shots, ({ aim, worth }) => 0.03 * turn * whim * aim.y - worth - (turn / 2) * dot(aim, facing));
}
