// Good arguments for each method and setter of DiscWorld, Match and their handles.
const place = (dice) => (dice.chance(0.2) ? 0 : dice.between(-70, 70));
const point = (dice) => [place(dice), place(dice)];
const speed = (dice) => dice.between(-5, 5) * dice.pick([0, 1, 1, 30]);
const share = (dice) => dice.pick([0, 0.5, 0.99, 1, 2]);
const size = (dice) => dice.between(0, 25);
const color = (dice) => dice.pick([-1, 0xff8000]);
const yesOrNo = (dice) => dice.chance(0.5);
const flags = (dice) => dice.pick([-1, -1, 0, ['all'], ['all', 'kick', 'score'], ['wall'], ['red', 'c0']]);
const team = (dice) => dice.pick(['red', 'blue', 'red', 'blue', 'spectators']);
const at = (dice) => ({ x: place(dice), y: place(dice) });

const SURFACE = { bCoef: share, cGroup: flags, cMask: flags };
const BODY = { radius: size, invMass: share, damping: share, bCoef: share, cGroup: flags };
const DISC = { ...BODY, ...SURFACE, x: place, y: place, vx: speed, vy: speed, gravityX: share, gravityY: share, color };
const SEGMENT = {
  ...SURFACE,
  curve: (dice) => dice.between(-400, 400),
  curveF: speed,
  bias: speed,
  color,
  vis: yesOrNo,
};
const JOINT = {
  length: (dice) => dice.pick([20, [5, 40], [40, 5], [0, Infinity]]),
  strength: (dice) => dice.pick(['rigid', 0.01, -3]),
  color,
};
const PHYSICS = {
  ...BODY,
  gravity: (dice) => [0, share(dice)],
  acceleration: share,
  kickingAcceleration: share,
  kickingDamping: share,
  kickStrength: speed,
  kickback: share,
};

export const setters = (makers) =>
  Object.fromEntries(Object.entries(makers).map(([name, make]) => [name, (dice) => [make(dice)]]));

export function tileGrid(dice) {
  const [columns, rows] = [1 + dice.below(7), 1 + dice.below(7)];
  const tiles = Array.from({ length: columns * rows }, () => (dice.chance(0.5) ? 0 : dice.below(6)));
  const wedge = [
    [0, 12],
    [12, 12],
    [8, 3],
  ];
  const type = () => ({
    ...dice.pick([
      {},
      { floor: [0, 12] },
      { ceiling: [12, 3] },
      { boxes: [{ x: 0, y: 4, w: 8, h: 8 }] },
      { polygons: [wedge] },
      { chains: [wedge] },
    ]),
    ...dice.some({
      solid: yesOrNo,
      oneWay: () => dice.pick([true, 'left', 'down']),
      friction: share,
      surfaceSpeed: speed,
    }),
  });
  return {
    ...at(dice),
    columns,
    rows,
    tileWidth: dice.pick([12, 16, 20.3]),
    tiles: dice.chance(0.3) ? Uint8Array.from(tiles) : tiles,
    types: { 2: type(), 3: type(), 4: { solid: false } },
    ...dice.some({ tileHeight: () => 12 }),
  };
}

const filter = (dice, game) => dice.some({ cGroup: flags, cMask: flags, ignore: () => game.handle('disc') });
const wall = { ...setters(SURFACE), remove: () => [] };

export const DISC_MEMBERS = {
  world: {
    addDisc: (dice) => [{ ...at(dice), ...dice.some(DISC) }],
    addVertex: (dice) => [{ ...at(dice), ...dice.some(SURFACE) }],
    addSegment: (dice, game) => [{ v0: game.handle('vertex'), v1: game.handle('vertex'), ...dice.some(SEGMENT) }],
    addPlane: (dice) => [{ normal: point(dice), dist: -90, ...dice.some(SURFACE) }],
    addJoint: (dice, game) => [{ d0: game.handle('disc'), d1: game.handle('disc'), ...dice.some(JOINT, 0.6) }],
    addTiles: (dice) => [{ ...tileGrid(dice), ...dice.some(SURFACE) }],
    queryPoint: (dice, game) => [...point(dice), filter(dice, game)],
    queryCircle: (dice, game) => [...point(dice), size(dice), filter(dice, game)],
    queryBox: (dice, game) => [{ ...at(dice), w: size(dice), h: 60 }, filter(dice, game)],
    castRay: (dice, game) => [...point(dice), ...point(dice), filter(dice, game)],
    castCircle: (dice, game) => [...point(dice), size(dice), ...point(dice), filter(dice, game)],
    nearest: (dice, game) => [...point(dice), { ...filter(dice, game), ...dice.some({ maxDistance: size }) }],
    on: (dice, game) => ['contact', game.handler, dice.some({ of: flags, with: flags })],
  },
  disc: { ...setters(DISC), set: (dice) => [dice.some(DISC)], remove: () => [] },
  vertex: { ...wall, ...setters({ x: place, y: place }), moveTo: point },
  segment: wall,
  plane: wall,
  tiles: { ...wall, get: (dice) => [dice.below(3), dice.below(3)], set: (dice) => [dice.below(2), 0, dice.below(6)] },
  joint: { remove: () => [] },
};

export const MATCH_MEMBERS = {
  ...DISC_MEMBERS,
  match: {
    ...setters({ scoreLimit: (dice) => dice.below(3), timeLimit: share, paused: (dice) => dice.chance(0.2) }),
    onKick: (dice, game) => [dice.chance(0.8) ? game.handler : null],
    addPlayer: (dice) => [{ team: team(dice) }],
    start: () => [],
    stop: () => [],
    on: (dice, game) => [dice.pick(['kick', 'goal', 'kickoff', 'reset', 'end', 'stop', 'contact']), game.handler],
  },
  player: {
    ...setters({ team, input: (dice) => dice.below(32) }),
    setPhysics: (dice) => [dice.some(PHYSICS)],
    remove: () => [],
  },
};

export const discWorldArguments = (dice) => [{ continuous: dice.chance(0.3) }];

export function matchArguments(dice) {
  const stadium = {
    width: 40,
    spawnDistance: 26,
    kickOffReset: dice.pick(['full', 'partial']),
    playerPhysics: { acceleration: 1, kickingAcceleration: 1 },
    vertexes: [at(dice), at(dice)],
    segments: [{ v0: 0, v1: 1, curve: speed(dice) }],
    planes: dice.list(3, () => ({ normal: point(dice), dist: -90 })),
    discs: [{ pos: point(dice), cGroup: ['all', 'kick'] }, { pos: point(dice) }],
    joints: dice.list(1, () => ({ d0: 1, d1: 2, length: 30 })),
    goals: [-15, 15].map((x) => ({ p0: [x, -99], p1: [x, 99], team: x < 0 ? 'red' : 'blue' })),
    redSpawnPoints: dice.list(1, () => [-26, 0]),
  };
  const kickRate = { min: dice.below(3), rate: dice.below(5), burst: dice.below(3) };
  return [
    stadium,
    { scoreLimit: dice.below(3), timeLimit: dice.pick([0, 0.001]), kickRate, continuous: yesOrNo(dice) },
  ];
}
