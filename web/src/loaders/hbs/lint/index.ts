import { Flags } from '../../flag-names.js';
import { LISTS } from '../fields.js';
import { normalizeStadium } from '../index.js';
import type { Stadium, StadiumDisc, StadiumGoal, StadiumOptions, StadiumPoint } from '../stadium.js';
import { ClearanceGrid } from './clearance.js';
import { findEnclosure } from './enclosure.js';
import { collide, type Obstacles, obstaclesFor } from './obstacles.js';

/** Something in a stadium that loads, but is likely not what its maker meant. */
export interface StadiumProblem {
  kind: 'gap' | 'spawn-outside' | 'no-goal' | 'fixed-overlap' | 'unkickable-ball' | 'too-many';
  /** What is wrong, and where. */
  message: string;
  /** The field of the stadium, such as `discs[3]`. */
  path: string;
  /** The place on the pitch, if it has one. */
  at?: StadiumPoint;
}

const MOST_IN_HAXBALL = 255;
const MOST_OF_A_KIND = 20;
const TEAMS = ['red', 'blue'] as const;

type Team = (typeof TEAMS)[number];

function problem(kind: StadiumProblem['kind'], path: string, reason: string, at?: StadiumPoint): StadiumProblem {
  const place = at ? ` at (${at.map(Math.round).join(', ')})` : '';
  return { kind, message: `${path}: ${reason}${place}`, path, ...(at && { at }) };
}

function enclose(stadium: Stadium, obstacles: Obstacles, radius: number) {
  const sizes = [Math.max(stadium.width, stadium.bg.width), Math.max(stadium.height, stadium.bg.height)];
  const [width, height] = sizes.map((size) => (size > 0 && size < Infinity ? size : 0));
  const size = Math.abs(radius);
  return findEnclosure(new ClearanceGrid(obstacles, [width, height], size), stadium.discs[0].pos, size);
}

/** Well past a goal's line, as its net is. */
function isBehind({ p0, p1 }: StadiumGoal, point: StadiumPoint, ball: StadiumDisc): boolean {
  const [dx, dy] = [p1[0] - p0[0], p1[1] - p0[1]];
  const sideOf = ([x, y]: StadiumPoint): number => ((x - p0[0]) * dy - (y - p0[1]) * dx) / Math.hypot(dx, dy);
  return sideOf(point) * Math.sign(sideOf(ball.pos)) < -2 * ball.radius;
}

function ballGaps(stadium: Stadium): StadiumProblem[] {
  const [ball] = stadium.discs;
  if (ball.invMass === 0) return [];
  const walls = obstaclesFor(ball, stadium);
  const goals = stadium.goals.slice(0, MOST_IN_HAXBALL);
  // A ball that crosses a goal line is put back, so a goal needs no net.
  const all = { ...walls, lines: [...walls.lines, ...goals.map(({ p0, p1 }) => [p0, p1])] };
  // Planes far behind the walls and the painted pitch would only catch a ball that has already left the pitch.
  const points = walls.lines.flat().filter((point) => !goals.some((goal) => isBehind(goal, point, ball)));
  const { width, height } = stadium.bg;
  for (const x of [-width, width]) for (const y of [-height, height]) points.push([x, y]);
  const near = all.planes
    .slice(0, MOST_IN_HAXBALL)
    .filter(({ heightOf }) => points.some((point) => heightOf(point) < 2 * ball.radius));
  const inner = near.length < all.planes.length ? enclose(stadium, { ...all, planes: near }, ball.radius).gaps : [];
  const narrow = inner.filter(({ isNarrow }) => isNarrow);
  return (narrow.length > 0 ? narrow : enclose(stadium, all, ball.radius).gaps).map(({ at, width, isNarrow }) => {
    const way = isNarrow ? `through a gap of about ${Math.round(width)} px` : 'as no wall closes the pitch';
    return problem('gap', 'segments', `the ball can get out ${way}`, at);
  });
}

function teamProblems(stadium: Stadium, team: Team): StadiumProblem[] {
  const { radius, cGroup } = stadium.playerPhysics;
  const mask = Flags.ball | Flags.red | Flags.blue | Flags.wall;
  const obstacles = obstaclesFor({ cGroup: Flags[team] | cGroup, cMask: mask }, stadium);
  const { gaps, isOutside } = enclose(stadium, obstacles, radius);
  const narrow = gaps.filter(({ isNarrow }) => isNarrow);
  const problems = narrow.map(({ at, width }) =>
    problem('gap', 'segments', `${team} players can get out through a gap of about ${Math.round(width)} px`, at),
  );

  const given = stadium[`${team}SpawnPoints`];
  const usual: StadiumPoint = [team === 'red' ? -stadium.spawnDistance : stadium.spawnDistance, 0];
  for (const [i, at] of (given.length > 0 ? given : [usual]).entries()) {
    const isBeyondView = [stadium.width, stadium.height].some((half, axis) => half > 0 && Math.abs(at[axis]) > half);
    const isWalledOut = gaps.length === narrow.length && isOutside(at);
    const plane = obstacles.planes.find(({ heightOf }) => heightOf(at) < 0);
    if (!isBeyondView && !isWalledOut && !plane) continue;
    const where = plane ? `behind planes[${plane.index}]` : 'outside the pitch';
    const path = given.length > 0 ? `${team}SpawnPoints[${i}]` : 'spawnDistance';
    problems.push(problem('spawn-outside', path, `a ${team} player starts ${where}`, at));
  }
  if (!stadium.goals.some((goal) => goal.team === team)) {
    problems.push(problem('no-goal', 'goals', `${team} has no goal to defend, so the other team cannot score`));
  }
  return problems;
}

function fixedOverlaps({ discs }: Stadium): StadiumProblem[] {
  const fixed = discs
    .map((disc, index) => ({ ...disc, index, left: disc.pos[0] - disc.radius }))
    .filter(({ invMass }) => invMass === 0)
    .sort((a, b) => a.left - b.left);
  const problems: StadiumProblem[] = [];
  for (const [i, a] of fixed.entries()) {
    for (let j = i + 1; fixed[j]?.left <= a.pos[0] + a.radius && problems.length < MOST_OF_A_KIND; j++) {
      const b = fixed[j];
      const distance = collide(a, b) ? Math.hypot(a.pos[0] - b.pos[0], a.pos[1] - b.pos[1]) : 0;
      if (!(distance > 0 && distance <= a.radius + b.radius)) continue;
      const [first, second] = a.index < b.index ? [a, b] : [b, a];
      const reason = `it overlaps discs[${second.index}] and neither can be pushed, so both will vanish`;
      problems.push(problem('fixed-overlap', `discs[${first.index}]`, reason, first.pos));
    }
  }
  return problems;
}

function kickProblems({ discs: [ball], playerPhysics }: Stadium): StadiumProblem[] {
  const faults = [
    [(ball.cGroup & Flags.kick) === 0, 'discs[0].cGroup', 'it lacks the flag "kick"'],
    [ball.invMass === 0, 'discs[0].invMass', 'it is 0'],
    [playerPhysics.kickStrength === 0, 'playerPhysics.kickStrength', 'it is 0'],
  ] as const;
  return faults
    .filter(([holds]) => holds)
    .map(([, path, reason]) => problem('unkickable-ball', path, `${reason}, so no kick moves the ball`, ball.pos));
}

function excesses(stadium: Stadium): StadiumProblem[] {
  const lists = [...(Object.keys(LISTS) as (keyof typeof LISTS)[]), 'redSpawnPoints', 'blueSpawnPoints'] as const;
  return lists
    .filter((key) => stadium[key].length > MOST_IN_HAXBALL)
    .map((key) => problem('too-many', key, `there are ${stadium[key].length}, and HaxBall takes ${MOST_IN_HAXBALL}`));
}

/** Looks for the slips of a map maker: gaps, spawn points outside, missing goals and more. It needs no `init()`. */
export function lintStadium(stadium: Stadium | StadiumOptions): StadiumProblem[] {
  const checked = normalizeStadium(stadium);
  const counts = new Map<string, number>();
  return [
    ...ballGaps(checked),
    ...TEAMS.flatMap((team) => teamProblems(checked, team)),
    ...fixedOverlaps(checked),
    ...kickProblems(checked),
    ...excesses(checked),
  ].filter(({ kind }) => (counts.set(kind, (counts.get(kind) ?? 0) + 1).get(kind) as number) <= MOST_OF_A_KIND);
}
