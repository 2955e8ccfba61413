// One busy scene for each simulation, and the inputs that drive it. Every JavaScript engine runs this file.
import { seeded } from '../scenes/random.js';

export const STEPS = 600;
export const STEPS_PER_CHECKSUM = 50;
export const MOVES_PER_STEP = 3;

function discScene({ DiscWorld }, between, continuous) {
  const world = new DiscWorld({ continuous });
  const tiles = Array.from({ length: 40 }, (_, i) => i % 3);
  world.addTiles({ columns: 40, rows: 1, tileWidth: 20, x: -400, y: 280, tiles, types: { 2: { floor: [20, 0] } } });
  for (const normal of [
    [1, 0.1],
    [-1, 0],
    [0, 1],
    [0, -1],
  ])
    world.addPlane({ normal, dist: -320 });
  const place = () => ({ x: between(-300, 300), y: between(-300, 250) });
  for (let i = 0; i < 12; i++) {
    const [v0, v1] = [world.addVertex(place()), world.addVertex(place())];
    world.addSegment({ v0, v1, curve: i % 2 ? between(-300, 300) : 0, bias: i % 3 ? 0 : between(-9, 9), bCoef: 0.8 });
  }
  for (let i = 0; i < 400; i++) {
    world.addDisc({ ...place(), radius: between(2, 12), invMass: between(0.1, 2), gravityY: i % 4 ? 0 : 0.1 });
  }
  for (let i = 0; i < 20; i += 2) {
    world.addJoint({ d0: world.discs[i], d1: world.discs[i + 1], length: [10, 60], strength: i % 4 ? 0.01 : 'rigid' });
  }
  return world;
}

function matchScene({ Match, parseStadium }) {
  const stadium = `{
    name: 'Cage', width: 120, height: 70, spawnDistance: 40,
    vertexes: [{ x: -90, y: -60 }, { x: 90, y: -60 }], segments: [{ v0: 0, v1: 1, curve: 33 }],
    planes: [
      { normal: [1, 0], dist: -120 }, { normal: [-1, 0], dist: -120 },
      { normal: [0, 1], dist: -90 }, { normal: [0, -1], dist: -70 },
    ],
    goals: [{ p0: [-60, -99], p1: [-60, 99], team: 'red' }, { p0: [60, -99], p1: [60, 99], team: 'blue' }],
    playerPhysics: { acceleration: 0.4, kickingAcceleration: 0.3, kickback: 0.5 },
  }`;
  const match = new Match(parseStadium(stadium), { scoreLimit: 0, kickRate: { min: 3, rate: 5, burst: 2 } });
  for (let i = 0; i < 8; i++) match.addPlayer({ team: i % 2 ? 'red' : 'blue' });
  match.start();
  return match;
}

function boxScene({ BoxWorld }, between) {
  const world = new BoxWorld({ gravity: { y: 0.3 } });
  const side = 40;
  const types = {
    2: { floor: [0, 16] },
    3: { floor: [16, 0] },
    4: { oneWay: true },
    5: { surfaceSpeed: 1, friction: 0.1 },
    6: { solid: false },
    7: { ceiling: [4, 12] },
  };
  const tiles = Array.from({ length: side * side }, (_, i) => {
    const [column, row] = [i % side, Math.floor(i / side)];
    if (column % (side - 1) === 0 || row % (side - 1) === 0) return 1;
    return row % 8 === 7 && column % 9 > 2 ? Math.floor(between(0, 8)) : 0;
  });
  world.addTileLayer({ columns: side, rows: side, tileWidth: 16, tiles, types });
  const kinds = [
    {},
    { mass: 0.37 },
    { mass: 41, friction: 0.05 },
    { bounce: 0.6, damping: 0.99 },
    { stepHeight: 4, cornerSlip: 3 },
    { mode: 'probe' },
    { group: 'sensor' },
    { mass: Infinity },
  ];
  for (let i = 0; i < 300; i++) {
    const box = { x: between(20, 600), y: between(20, 600), w: between(4, 18), h: between(4, 18) };
    world.addEntity({ ...box, ...kinds[i % kinds.length] });
  }
  return world;
}

function shapeScene({ World }, between) {
  const world = new World({ gravity: { y: 0.3 } });
  const pairs = (...numbers) => numbers.flatMap((x, i) => (i % 2 ? [] : [[x, numbers[i + 1]]]));
  const wall = { mass: Infinity, group: 'tiles', maxVx: 0, maxVy: 0 };
  const hook = pairs(0, 0, 70, 9, 60, 50, 45, 20, 5, 30);
  world.addEntity({ ...wall, points: pairs(0, 0, 640, 0, 620, 520, 350, 640, 200, 590, 10, 560, 0, 0), open: true });
  world.addEntity({ ...wall, x: 120, y: 400, points: hook, spin: 0.031 });
  world.addEntity({ ...wall, x: 480, y: 450, radius: 7, dx: 70, spin: -0.12 });
  world.addEntity({ ...wall, x: 320, y: 500, radius: 30, bounce: 1 });
  const types = { 1: { polygons: [pairs(0, 24, 11, 3, 24, 24)] }, 2: { chains: [pairs(0, 9, 24, 2)], oneWay: true } };
  const tiles = Array.from({ length: 20 }, () => Math.floor(between(0, 3)));
  world.addTileLayer({ x: 80, y: 300, columns: 20, rows: 1, tileWidth: 24, tiles, types });
  const kinds = [
    { radius: 6 },
    { radius: 9, mass: 4, grip: 0.4 },
    { radius: 3, bounce: 0.8 },
    { w: 12, h: 14, slide: true, snapDown: 3 },
    { w: 10, h: 8, foot: 'center', bounce: 0.3 },
    { radius: 5, damping: 0.99 },
  ];
  const bodies = Array.from({ length: 180 }, (_, i) =>
    world.addEntity({
      x: 40 + 28 * (i % 20) + between(0, 6),
      y: 30 + 28 * Math.floor(i / 20),
      ...kinds[i % kinds.length],
    }),
  );
  for (let i = 0; i < 60; i += 6) {
    world.addJoint({ a: bodies[i], b: bodies[i + 1 + (i % 4)], length: [10, 90], stiffness: i % 12 ? 1 : 0.2 });
    world.addEntity({ points: hook, group: 'sensor', spin: between(-0.5, 0.5) }).attach(bodies[i + 3], { x: 5 });
  }
  return world;
}

const shove = (body, a, b) => Object.assign(body, { vx: a / 256, vy: b / 256 });

/** native.cpp applies a move to each class in the same way. */
export const SCENES = {
  discs: { className: 'DiscWorld', make: (carom, between) => discScene(carom, between, false) },
  continuous: { className: 'DiscWorld', make: (carom, between) => discScene(carom, between, true) },
  match: { className: 'Match', make: matchScene },
  boxes: { className: 'World', make: boxScene },
  shapes: { className: 'World', make: shapeScene },
};
const MOVES = {
  DiscWorld: ({ discs }, who, a, b) => shove(discs[who % discs.length], a, b),
  Match: ({ players }, who, a) => Object.assign(players[who % players.length], { input: a & 31 }),
  World: ({ entities }, who, a, b) => shove(entities[who % entities.length], a, b),
};

export function makeScene(carom, name) {
  const random = seeded(1);
  return SCENES[name].make(carom, (low, high) => low + random() * (high - low));
}

/** Three whole numbers a move. */
export function recordMoves() {
  const random = seeded(2);
  const speed = () => Math.floor(random() * 8192) - 4096;
  return Array.from({ length: STEPS * MOVES_PER_STEP }, () => [Math.floor(random() * 9999), speed(), speed()]).flat();
}

export function play(simulation, name, moves) {
  const checksums = [simulation.checksum()];
  for (let step = 1, at = 0; at < moves.length; step++) {
    for (let i = 0; i < MOVES_PER_STEP; i++, at += 3)
      MOVES[SCENES[name].className](simulation, ...moves.slice(at, at + 3));
    simulation.step();
    if (step % STEPS_PER_CHECKSUM === 0) checksums.push(simulation.checksum());
  }
  simulation.dispose();
  return checksums;
}

/** Plays each scene twice: as this engine builds it, and from the snapshot that was recorded. */
export async function playAll(carom, simd, { moves, snapshots }) {
  await carom.init({ simd });
  const results = { simd: carom.build().simd, built: {}, restored: {} };
  for (const [name, { className }] of Object.entries(SCENES)) {
    results.built[name] = play(makeScene(carom, name), name, moves);
    results.restored[name] = play(carom[className].from(Uint8Array.from(snapshots[name])), name, moves);
  }
  return results;
}
