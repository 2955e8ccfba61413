// The plain walkers and the plain crowd, each with one feature added.
import { type Entity, type EntityOptions, type TileType, World } from 'carom';
import { addBox, gameCodeOf } from '../../scenes/carom.js';
import { crateCrowd } from '../../scenes/open-scenes.js';
import type { Scene } from '../../scenes/scene.js';
import { tileWalkers } from '../../scenes/tile-walkers.js';

export type Cast = 'walkers' | 'crowd';

interface Feature {
  about: string;
  /** For every body. */
  options?: EntityOptions;
  /** Changes the map. A crowd has one only for the features that do this, or cut it up. */
  paint?(cells: Uint8Array, columns: number, cast: Cast): void;
  /** Into so many by so many layers. */
  chunksAcross?: number;
  /** Returns game code to run before each step. */
  add?(world: World, bodies: Entity[], scene: Scene): ((step: number) => void) | undefined;
}

const TILE = 16;
const [BLOCK, LEDGE, RAMP_UP, RAMP_DOWN, LADDER, ICE] = [1, 2, 3, 4, 5, 6];
const TYPES: Record<number, TileType> = {
  [LEDGE]: { oneWay: true },
  [RAMP_UP]: { floor: [0, TILE] },
  [RAMP_DOWN]: { floor: [TILE, 0] },
  [LADDER]: { solid: false },
  [ICE]: { friction: 0.01 },
};

/** One cell in 13, all over a crowd's room. */
function scatter(cells: Uint8Array, tile: number): void {
  for (let cell = 0; cell < cells.length; cell += 13) cells[cell] = tile;
}

function paintRamps(cells: Uint8Array, columns: number, cast: Cast): void {
  if (cast === 'crowd') scatter(cells, RAMP_UP);
  for (let cell = columns; cast === 'walkers' && cell < cells.length - columns; cell++) {
    const isLowWall = cells[cell] === BLOCK && !cells[cell - 1] && !cells[cell + 1] && !cells[cell - columns];
    if (isLowWall && cells[cell + columns - 1] && cells[cell + columns + 1])
      cells.set([RAMP_UP, BLOCK, RAMP_DOWN], cell - 1);
  }
}

function paintLedges(cells: Uint8Array, columns: number, cast: Cast): void {
  if (cast === 'crowd') scatter(cells, LEDGE);
  for (let row = 10; cast === 'walkers' && (row + 1) * columns < cells.length; row += 10) {
    for (let cell = row * columns + 1; cell < (row + 1) * columns - 1; cell++) cells[cell] &&= LEDGE;
  }
}

function paintLadders(cells: Uint8Array, columns: number): void {
  for (let cell = 0; cell < cells.length; cell++) if ((cell % columns) % 9 === 4) cells[cell] ||= LADDER;
}

function paintIce(cells: Uint8Array, columns: number, cast: Cast): void {
  if (cast === 'crowd') scatter(cells, ICE);
  for (let cell = 0; cast === 'walkers' && cell < cells.length; cell++)
    if (cell % columns < columns / 4) cells[cell] &&= ICE;
}

function addHurtboxes(world: World, bodies: Entity[]): undefined {
  world.defineGroup('hurt', { physical: false, with: ['pickup'] });
  world.defineGroup('pickup', { physical: false, with: ['hurt'] });
  for (const body of bodies) body.addHitbox('hurt', 'hurt', 0, -6, -6, 12, 12);
}

function addSensors(world: World, bodies: Entity[], scene: Scene): undefined {
  addHurtboxes(world, bodies);
  for (const { x, y } of scene.bodies.slice(0, bodies.length / 4)) addBox(world, { x, y, w: 8, h: 8 }, 1, 'pickup');
  world.on('overlap', () => {});
}

function attachSwords(world: World, bodies: Entity[]): undefined {
  world.defineGroup('sword', { physical: false, with: [] });
  for (const body of bodies) world.addEntity({ w: 10, h: 4, group: 'sword' }).attach(body, { x: 6 });
}

/** Each turns round once a second. */
const turnRound = (_: World, bodies: Entity[]) => (step: number) => {
  for (let i = step % 60; i < bodies.length; i += 60) bodies[i].flipX = !bodies[i].flipX;
};

function addPlatform(world: World, _: Entity[], { width, tiles }: Scene) {
  const platform = addBox(world, { x: width / 2, y: 3 * TILE, w: 48, h: 8 }, Infinity, tiles ? 'tiles' : 'solid');
  return (step: number) => {
    platform.vx = step % 80 < 40 ? 0.5 : -0.5;
  };
}

function addLayers(world: World, _: Entity[], { width, height }: Scene): undefined {
  const [columns, rows] = [Math.ceil(width / TILE), Math.ceil(height / TILE)];
  for (let layer = 0; layer < 3; layer++) {
    const tiles = Uint8Array.from({ length: columns * rows }, (_, cell) => Number(cell % 997 === 331 * layer));
    world.addTileLayer({ columns, rows, tileWidth: TILE, tiles });
  }
}

const option = (options: EntityOptions): Feature => {
  const [[name, value]] = Object.entries(options);
  return { about: `\`${name}: ${JSON.stringify(value)}\``, options };
};

export const FEATURES: Record<string, Feature> = {
  slopes: { about: 'Slopes', paint: paintRamps },
  oneWay: { about: 'One-way tiles', paint: paintLedges },
  ladders: {
    about: 'Ladders, with a listener',
    paint: paintLadders,
    add: (world) => void world.on('tileEnter', () => {}),
  },
  ice: { about: 'Tiles with a friction', paint: paintIce },
  hurtboxes: { about: 'A hurtbox each', add: addHurtboxes },
  sensors: { about: 'Those, and a coin for every fourth, with a listener', add: addSensors },
  attached: { about: 'An attached sensor each', add: attachSwords },
  flips: { about: '`flipX` changed once a second', add: turnRound },
  listeners: {
    about: 'A `touchDown` listener each',
    add: (_, bodies) => void bodies.map((body) => body.on('touchDown', () => {})),
  },
  layers: { about: 'Three more layers', add: addLayers },
  chunks: {
    about: 'The map in 1,024 layers',
    paint: (cells, _, cast) => cast === 'crowd' && scatter(cells, BLOCK),
    chunksAcross: 32,
  },
  platform: { about: 'A moving platform', add: addPlatform },
  mass: option({ mass: 3 }),
  gravityScale: option({ gravityScale: 0.8 }),
  damping: option({ damping: 0.99 }),
  friction: option({ friction: 0.05 }),
  bounce: option({ bounce: 0.3 }),
  maxVy: option({ maxVy: 8 }),
  carries: option({ carries: false }),
  pushable: option({ pushable: false }),
  stepHeight: option({ stepHeight: 2 }),
  cornerSlip: option({ cornerSlip: 3 }),
  maxSlope: option({ maxSlope: 2 }),
  slide: option({ slide: true }),
  snapDown: option({ snapDown: 4 }),
  foot: option({ foot: 'center' }),
  probe: option({ mode: 'probe' }),
};

function addMap(world: World, scene: Scene, cast: Cast, { paint, chunksAcross = 1 }: Feature): void {
  const { columns, rows } = scene.tiles ?? {
    columns: Math.ceil(scene.width / TILE),
    rows: Math.ceil(scene.height / TILE),
  };
  const cells = scene.tiles?.solid.slice() ?? new Uint8Array(columns * rows);
  paint?.(cells, columns, cast);
  // Nothing starts inside a solid tile, and a crowd's walls reach into the last column and row.
  for (let cell = 0; cast === 'crowd' && cell < cells.length; cell++) {
    if (cell % columns === columns - 1 || cell >= cells.length - columns) cells[cell] = 0;
  }
  for (const { x, y, w, h } of scene.bodies) {
    for (const column of [x - w / 2, x + w / 2].map((side) => Math.floor(side / TILE))) {
      for (const row of [y - h / 2, y + h / 2].map((side) => Math.floor(side / TILE))) {
        if (cells[row * columns + column] !== LADDER && cast === 'crowd') cells[row * columns + column] = 0;
      }
    }
  }
  const cuts = (count: number) =>
    Array.from({ length: chunksAcross + 1 }, (_, i) => Math.floor((i * count) / chunksAcross));
  const [lefts, tops] = [cuts(columns), cuts(rows)];
  for (let chunk = 0; chunk < chunksAcross ** 2; chunk++) {
    const [left, right] = lefts.slice(chunk % chunksAcross);
    const [top, bottom] = tops.slice(Math.floor(chunk / chunksAcross));
    const [w, h] = [right - left, bottom - top];
    const tiles = Array.from({ length: w * h }, (_, i) => cells[(top + Math.floor(i / w)) * columns + left + (i % w)]);
    const types = Object.fromEntries(Object.entries(TYPES).filter(([tile]) => tiles.includes(Number(tile))));
    if (w * h > 0)
      world.addTileLayer({ x: left * TILE, y: top * TILE, columns: w, rows: h, tileWidth: TILE, tiles, types });
  }
}

/** With no feature, the plain scene. Its bodies come first in the world. */
export function featureGame(cast: Cast, feature: Feature = { about: '' }, n = 1000, seed = 1) {
  const scene = cast === 'walkers' ? tileWalkers(n, seed) : crateCrowd(n, seed);
  const world = new World({ gravity: { y: scene.gravity } });
  world.defineGroup('walker', { physical: true, with: ['tiles'] });
  const bodies = scene.bodies.map((body) =>
    Object.assign(addBox(world, body, 1, cast === 'walkers' ? 'walker' : 'solid'), feature.options),
  );
  if (cast === 'walkers' || feature.paint) addMap(world, scene, cast, feature);
  if (cast === 'crowd') for (const wall of scene.walls) addBox(world, wall, Infinity);
  const steer = gameCodeOf(scene, bodies);
  const extra = feature.add?.(world, bodies, scene);
  const play = (step: number) => {
    steer(step);
    extra?.(step);
  };
  return { scene, world, simulation: world, play };
}
