import { parseStadium } from 'carom';

const [HALF_WIDTH, HALF_HEIGHT] = [440, 200];
const [MARGIN, GOAL, NET, CIRCLE] = [70, 66, 30, 70];

const vertexes: object[] = [];
const segments: object[] = [];

function wall(x0: number, y0: number, x1: number, y1: number, surface: object): void {
  segments.push({ v0: vertexes.length, v1: vertexes.length + 1, ...surface });
  vertexes.push({ x: x0, y: y0, ...surface }, { x: x1, y: y1, ...surface });
}

const net = { cMask: ['ball'], bCoef: 0.1, color: 'E8EEF2' };
const barrier = { cMask: ['red', 'blue'], bCoef: 0.1, vis: false };
for (const side of [-1, 1]) {
  const [line, back] = [side * HALF_WIDTH, side * (HALF_WIDTH + NET)];
  for (const y of [-GOAL, GOAL]) {
    wall(line, y, line, Math.sign(y) * (HALF_HEIGHT + MARGIN), { cMask: ['ball'], bCoef: 0.7, vis: false });
    wall(line, y, back, y, net);
  }
  wall(back, -GOAL, back, GOAL, net);
  wall(0, side * CIRCLE, 0, side * (HALF_HEIGHT + MARGIN), { ...barrier, cGroup: ['redKO', 'blueKO'] });
  wall(0, -side * CIRCLE, 0, side * CIRCLE, { ...barrier, cGroup: [side > 0 ? 'redKO' : 'blueKO'], curve: 180 });
}

/** The ball bounces off the goal lines, but nothing stops it at the touchlines. */
export const stadium = parseStadium(
  JSON.stringify({
    name: 'Open field',
    width: HALF_WIDTH + MARGIN,
    height: HALF_HEIGHT + MARGIN,
    spawnDistance: 180,
    bg: { type: 'grass', width: HALF_WIDTH, height: HALF_HEIGHT, kickOffRadius: CIRCLE },
    vertexes,
    segments,
    discs: [-HALF_WIDTH, HALF_WIDTH].flatMap((x) => [-GOAL, GOAL].map((y) => ({ pos: [x, y], radius: 7, invMass: 0 }))),
    goals: [
      { p0: [-HALF_WIDTH, -GOAL], p1: [-HALF_WIDTH, GOAL], team: 'red' },
      { p0: [HALF_WIDTH, -GOAL], p1: [HALF_WIDTH, GOAL], team: 'blue' },
    ],
    planes: [-1, 1].flatMap((side) => [
      { normal: [0, side], dist: -HALF_HEIGHT - MARGIN, bCoef: 0.1 },
      { normal: [side, 0], dist: -HALF_WIDTH - MARGIN, bCoef: 0.1 },
    ]),
  }),
);
