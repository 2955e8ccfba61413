// Good arguments for each method and setter of World and its handles.
import { setters, tileGrid } from './disc-members.js';

const EVENTS = [
  ...['Up', 'Right', 'Down', 'Left'].flatMap((side) => [`touch${side}`, `loss${side}`]),
  ...['crushed', 'hit', 'overlap', 'separate', 'separate', 'collision', 'tileEnter', 'tileLeave'],
];

const oneOf =
  (...values) =>
  (dice) =>
    structuredClone(dice.pick(values));
const place = (dice) => (dice.chance(0.6) ? 4 * dice.below(20) - 30 : dice.between(-50, 70));
const offset = oneOf(0, 0, -8, 5.5);
const size = (dice) => dice.pick([8, 12, 16, 40, dice.between(0.01, 20)]);
const speed = (dice) => dice.between(-5, 5) * dice.pick([0, 1, 1, 1, 30, 1000]);
const share = oneOf(0, 0.1, 0.9, 1, 2);
const yesOrNo = oneOf(true, false);
const group = oneOf('solid', 'solid', 'solid', 'sensor', 'sensor', 'tiles', 'ghost', 'shot');
const name = oneOf('body', 'sword', '', '__proto__', '\ud800');
const box = (dice) => ({ x: place(dice), y: place(dice), w: size(dice), h: size(dice) });
const points = (dice) => [
  [0, 0],
  [size(dice), 0],
  [size(dice), 30],
  ...dice.list(2, () => [-offset(dice), place(dice)]),
];
const form = (dice) =>
  dice.pick([
    () => ({ w: size(dice), h: size(dice) }),
    () => ({ radius: size(dice) }),
    () => ({ radius: size(dice), dx: place(dice), dy: offset(dice) }),
    () => ({ points: points(dice), open: dice.chance(0.5) }),
  ])();
const shape = (dice) => ({ x: place(dice), y: place(dice), ...form(dice) });
const groups = (dice) => dice.list(2, () => group(dice));
const gravity = (dice) => ({ x: dice.pick([0, 0, 0.1]), y: dice.pick([0, 0.5, 0.5, -1]) });

const ENTITY = {
  x: place,
  y: place,
  vx: speed,
  vy: speed,
  mass: oneOf(Infinity, Infinity, 0.1, 50),
  angle: oneOf(0, 1, -2.5, 1e6),
  spin: oneOf(0, 0, 0.1, -3),
  grip: share,
  slide: yesOrNo,
  snapDown: size,
  gravityScale: share,
  damping: share,
  friction: share,
  bounce: share,
  maxVx: size,
  maxVy: size,
  stepHeight: size,
  cornerSlip: size,
  maxSlope: share,
  carries: yesOrNo,
  unstoppable: yesOrNo,
  flipX: yesOrNo,
  foot: oneOf('box', 'center'),
  mode: oneOf('sweep', 'probe'),
  pushable: oneOf(true, false, { x: false }, { x: true, y: false }),
  frame: (dice) => (dice.chance(0.7) ? box(dice) : null),
};
const HITBOX = {
  x: offset,
  y: offset,
  w: size,
  h: size,
  radius: size,
  dx: place,
  dy: place,
  points,
  group,
  priority: oneOf(0, 3, -(2 ** 31)),
  enabled: yesOrNo,
  oneWay: oneOf(true, false, 'up', 'left', 'right', 'down'),
};

const JOINT = {
  length: (dice) => dice.pick([size(dice), [0, size(dice)], [size(dice), Infinity]]),
  stiffness: oneOf(1, 1, 0.2, 0),
};
const point = (dice) => ({ x: place(dice), y: place(dice) });

const filter = (dice, game) => dice.some({ groups, ignore: () => game.handle('entity') }, 0.5);
const on = (dice, game) => [dice.pick(EVENTS), game.handler];

export const BOX_MEMBERS = {
  world: {
    gravity: (dice) => [gravity(dice)],
    defineGroup: (dice) => [
      dice.pick(['ghost', 'shot', group(dice)]),
      dice.some({ physical: yesOrNo, with: () => dice.list(4, () => group(dice)), overlaps: groups }, 0.5),
    ],
    addTileLayer: (dice) => [{ ...tileGrid(dice), ...dice.some({ group }) }],
    addEntity: (dice) => [
      {
        ...(dice.chance(0.9) && (dice.chance(0.6) ? box(dice) : shape(dice))),
        ...dice.some({ ...ENTITY, group }, 0.15),
      },
    ],
    addJoint: (dice, game) => [
      {
        a: game.handle('entity'),
        b: dice.chance(0.7) ? game.handle('entity') : point(dice),
        ...dice.some({ ...JOINT, offsetA: point, offsetB: point }, 0.5),
      },
    ],
    queryPoint: (dice, game) => [place(dice), place(dice), filter(dice, game)],
    queryBox: (dice, game) => [box(dice), filter(dice, game)],
    castRay: (dice, game) => [place(dice), place(dice), speed(dice), place(dice), filter(dice, game)],
    castBox: (dice, game) => [box(dice), place(dice), speed(dice), filter(dice, game)],
    queryCircle: (dice, game) => [place(dice), place(dice), size(dice), filter(dice, game)],
    queryShape: (dice, game) => [shape(dice), filter(dice, game)],
    castCircle: (dice, game) => [place(dice), place(dice), size(dice), place(dice), speed(dice), filter(dice, game)],
    castShape: (dice, game) => [shape(dice), place(dice), speed(dice), filter(dice, game)],
    castRayAll: (dice, game) => [place(dice), place(dice), speed(dice), place(dice), filter(dice, game)],
    nearest: (dice, game) => [place(dice), place(dice), { ...filter(dice, game), ...dice.some({ maxDistance: size }) }],
    setVelocities: (dice) => [Array.from({ length: 2 * dice.below(12) }, () => speed(dice))],
    on: (dice, game) => [...on(dice, game), dice.some({ groups }, 0.3)],
  },
  entity: {
    ...setters(ENTITY),
    addHitbox: (dice) =>
      dice.chance(0.5)
        ? [name(dice), group(dice), dice.below(3), offset(dice), offset(dice), size(dice), size(dice)]
        : [{ ...shape(dice), ...dice.some({ name, group, oneWay: HITBOX.oneWay, enabled: yesOrNo }, 0.5) }],
    attach: (dice, game) => [game.handle('entity'), dice.some({ x: offset, y: place }, 0.5)],
    detach: () => [],
    hitbox: (dice) => [name(dice)],
    teleport: (dice) => [place(dice), place(dice)],
    dropThrough: () => [],
    contacts: () => [],
    moveBy: (dice) => [speed(dice), speed(dice)],
    fits: (dice) => [box(dice)],
    ignore: (dice, game) => [game.handle('entity'), dice.chance(0.7)],
    inTile: (dice) => [dice.below(6)],
    on,
    remove: () => [],
  },
  hitbox: {
    ...setters(HITBOX),
    setShape: (dice) => [shape(dice)],
    distanceTo: (dice) => [place(dice), place(dice)],
    remove: () => [],
  },
  joint: { ...setters(JOINT), remove: () => [] },
  tiles: {
    get: (dice) => [dice.below(9) - 1, dice.below(9) - 1],
    set: (dice) => [dice.below(4), dice.below(4), dice.below(6)],
    probe: (dice) => [box(dice)],
    remove: () => [],
  },
};

export const boxWorldArguments = (dice) => [{ gravity: gravity(dice) }];
