import { type Entity, World } from 'carom';

export const [WIDTH, HEIGHT] = [800, 450];

/** All but the first can be jumped through from below. */
export const PLATFORMS = [
  { x: 140, y: 350, w: 520, h: 36 },
  { x: 90, y: 260, w: 150, h: 10 },
  { x: 560, y: 260, w: 150, h: 10 },
  { x: 315, y: 180, w: 170, h: 10 },
];

export function createStage(): World {
  const world = new World({ gravity: { y: 0.45 } });
  world.defineGroup('fighter', { physical: true, with: ['tiles', 'shot', 'pickup'] });
  world.defineGroup('shot', { physical: false, with: ['fighter', 'tiles'] });
  world.defineGroup('pickup', { physical: false, with: ['fighter'] });
  for (const [index, box] of PLATFORMS.entries()) {
    const [hitbox] = world.addEntity({ ...box, mass: Number.POSITIVE_INFINITY, group: 'tiles' }).hitboxes;
    hitbox.oneWay = index > 0;
  }
  return world;
}

export function entityOf(world: World, id: number): Entity {
  const thing = world.get(id);
  if (thing?.kind !== 'entity') throw new Error(`there is no entity ${id}`);
  return thing;
}
