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
