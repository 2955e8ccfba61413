// Compiled, never run. Each line after a @ts-expect-error must be refused.
import { BoxWorld, DiscWorld, Match, type Wall } from 'carom';
import { draw } from 'carom/draw';
import { Interpolator, Loop } from 'carom/loop';
import { BanList } from 'carom/net';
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
// @ts-expect-error
world.addEntity({ dx: 8 });
// @ts-expect-error
world.addEntity({ x: 1, open: true });
// @ts-expect-error
hero.addHitbox({ name: 'sword', w: 8 });
// @ts-expect-error
world.addJoint({ a: hero });
// @ts-expect-error
new Loop({ draw() {} });
// @ts-expect-error
new Loop({ world, maxSteps: 'many' });
// @ts-expect-error
new BanList().add({ reason: 'rude' });
// @ts-expect-error
new Match({ vertexes: [{ x: 0 }] });
// @ts-expect-error
new Match({ segments: [{ v1: 0, curve: 90 }] });
// @ts-expect-error
new Match({ planes: [{ normal: [0, 1] }] });
// @ts-expect-error
new Match({ joints: [{ d0: 0, length: 10 }] });
// @ts-expect-error
new Match({ goals: [{ p0: [0, 0], p1: [0, 9] }] });
// @ts-expect-error
new Match({ vertexes: [{ trait: 'post', x: 'left' }] });

world.addEntity({ radius: 2, dx: 8 });
world.addEntity({ points: [], open: true });
const bans = new BanList();
bans.add(bans.add({ address: '127.0.0.1', reason: 'rude' }));
bans.add({ id: 1, identity: 'someone' });
