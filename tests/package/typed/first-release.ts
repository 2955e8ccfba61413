// Ways to use the types of the first release, all of which must still compile.
import {
  BoxWorld,
  type Disc,
  DiscWorld,
  type Entity,
  type EntityOptions,
  type Handle,
  Match,
  type MatchEvents,
  type Simulation,
  type Stadium,
  type StadiumOptions,
  type StadiumPart,
  type StadiumVertex,
  type Wall,
} from 'carom';
import { Loop, type LoopOptions } from 'carom/loop';

interface Spawn extends EntityOptions {
  name: string;
}
export class Level extends BoxWorld {
  override addEntity(options: EntityOptions = {}): Entity {
    return super.addEntity({ ...options, data: 'anything' });
  }
}

const world = new BoxWorld();
declare const spawn: Spawn;
declare const size: number | undefined;
declare const given: Parameters<BoxWorld['addEntity']>[0];
world.addEntity(spawn).data = 7;
world.addEntity({ w: size, h: size });
world.addEntity({ w: undefined });
world.addEntity({ ...spawn, w: 8 });
world.addEntity(size ? { w: size, h: size } : { x: 0 });
world.addEntity(given);
export const name = (world.get(1) as Entity).data as string;

const match = new Match({});
export const simulation: Simulation<MatchEvents> = match;
export const handle: Handle | undefined = match.get(1);
const walls: Wall[] = [...match.world.planes, ...match.world.segments];
export const touched = new Set<Disc | Wall>(walls);
new DiscWorld().on('contact', ({ other }) => touched.add(other));

const show = (_: ArrayLike<number>): number => 0;
const loop = new Loop({ world, draw: () => show(loop.positions) });
loop.world?.step();
loop.world = match;
loop.world = null;
declare const options: LoopOptions;
export const loops: Loop[] = [loop, new Loop(options), new Loop({ world, step: (own: Loop) => own.stop() })];
new Loop({ ...options, draw() {} });
new Loop({ world: size ? world : undefined, step() {}, maxSteps: 4 });

declare const stadium: Stadium;
declare const parts: StadiumPart<StadiumVertex>[];
declare const drafts: Partial<StadiumVertex>[];
const shared: StadiumPart<StadiumVertex> = { bCoef: 0.1 };
export const stadiums: StadiumOptions[] = [
  stadium,
  { vertexes: parts },
  { vertexes: drafts },
  { vertexes: [...stadium.vertexes, { ...shared, x: 0, y: size }, { trait: 'post', y: 0, cMask: ['ball'] }] },
  { vertexes: [0, 1].map((x) => ({ x, y: 0 })), planes: [{ normal: [0, 1], dist: 0 }] },
  { goals: [{ p0: [0, 0], p1: [0, 9], team: 'red' }], segments: [{ v0: 0, v1: 1, color: 'FFFFFF' }], joints: [] },
];
for (const { vertexes = [], goals } of stadiums) {
  parts.push(...vertexes, ...vertexes.filter(({ bCoef }) => bCoef));
  for (const vertex of vertexes) show([vertex.x ?? vertexes[0].bCoef ?? goals?.[0].p0?.[0] ?? 0]);
}
export const counts = (['planes', 'goals'] as const).map((list) => stadiums[0][list]?.findIndex(({ trait }) => trait));
