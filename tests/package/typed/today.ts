// Compiled, never run. Each line after a @ts-expect-error must be refused.
import { BoxWorld, DiscWorld, Match, type Wall } from 'carom';
import { draw } from 'carom/draw';
import { Interpolator, Loop } from 'carom/loop';
import { expectTypeOf } from 'vitest';

type Sprite = { name: string };

const world = new BoxWorld<Sprite>();
const hero = world.addEntity({ w: 1, h: 1, data: { name: 'hero' } });
expectTypeOf(hero.data).toEqualTypeOf<Sprite>();
expectTypeOf(world.entities[0].hitboxes[0].entity.data).toEqualTypeOf<Sprite>();
expectTypeOf(world.castRay(0, 0, 1, 1)?.hitbox?.entity.data).toEqualTypeOf<Sprite | undefined>();
expectTypeOf(hero.ground?.other?.data).toEqualTypeOf<Sprite | undefined>();
expectTypeOf(BoxWorld.from<Sprite>(world.snapshot()).queryPoint(0, 0)[0].entity.data).toEqualTypeOf<Sprite>();
expectTypeOf(new BoxWorld().addEntity().data).toBeUnknown();
world.on('overlap', ({ other }) => expectTypeOf(other.data).toEqualTypeOf<Sprite>());
hero.on('hit', ({ entity }) => expectTypeOf(entity.data).toEqualTypeOf<Sprite>());
// @ts-expect-error
world.addEntity({ data: 7 });

const discs = new DiscWorld<Sprite>();
const match = new Match<Sprite>({});
expectTypeOf(discs.addDisc().data).toEqualTypeOf<Sprite>();
match.on('kick', ({ player }) => expectTypeOf(player.data).toEqualTypeOf<Sprite>());
match.onKick = (_, disc) => expectTypeOf(disc.data).toEqualTypeOf<Sprite>();
for (const typed of [world, discs, match]) draw(document.createElement('canvas'), typed);

const thing = world.get(1);
if (thing?.kind === 'entity') expectTypeOf(thing.vx).toBeNumber();
if (thing?.kind === 'tiles') expectTypeOf(thing.columns).toBeNumber();
const member = match.get(1);
if (member?.kind === 'player') expectTypeOf(member.input).toBeNumber();
discs.on('contact', ({ other }) => other.kind === 'segment' && expectTypeOf(other.curve).toBeNumber());
export const distanceOf = (wall: Wall): number => (wall.kind === 'plane' ? wall.dist : 0);

expectTypeOf(new Loop({ world }).world).toEqualTypeOf<BoxWorld<Sprite>>();
expectTypeOf(new Interpolator(match).world).toEqualTypeOf<Match<Sprite>>();
new Loop({ world: match, draw: (loop) => expectTypeOf(loop.world.score.red).toBeNumber() });
expectTypeOf(new Loop({ step() {} }).world).toBeNullable();

// @ts-expect-error
world.addEntity({ w: 8 });
// @ts-expect-error
world.addEntity({ h: 8 });
// @ts-expect-error
world.addEntity({ w: 8, h: 8, widht: 8 });
// @ts-expect-error
world.addTileLayer({ columns: 1, rows: 1 });
// @ts-expect-error
discs.addVertex({ x: 0 });
