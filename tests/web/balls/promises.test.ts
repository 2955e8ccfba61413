import { init, World } from 'carom';
import { expect, test } from 'vitest';
import { seeded, seeds } from '../boxes/support/random.js';
import { collect, EVENTS } from '../boxes/support/stage.js';
import { distance, speedOf, tiles, wall } from './support/scenes.js';

await init();

const SIDES = ['up', 'right', 'down', 'left'];

/** A room of tiles, 320 px square, with walls of every shape and a crowd of balls, none overlapping. */
function arena(random, { gravity = random.pick([0, 0.3]), busy = true, options = undefined } = {}) {
  const world = new World({ gravity: { y: gravity } });
  const cell = (x, y) =>
    x % 19 === 0 || y % 19 === 0 ? '#' : random.chance(0.04) ? random.pick([...'#/L7F_ab']) : '.';
  tiles(
    world,
    Array.from({ length: 20 }, (_, y) => Array.from({ length: 20 }, (_, x) => cell(x, y)).join('')),
  );
  const place = () => ({ x: random.real(50, 270), y: random.real(50, 270) });
  const shapes = [
    { radius: 14 },
    { radius: 3, dx: 30, dy: 12 },
    { w: 30, h: 2 },
    {
      points: [
        [0, 0],
        [30, 5],
        [8, 8],
        [5, 30],
      ],
    },
    {
      points: [
        [-20, 0],
        [0, 15],
        [25, -5],
      ],
      open: true,
    },
  ];
  const walls = shapes.map((shape) => wall(world, { ...place(), ...shape, group: 'tiles' }));
  const movers = [];
  for (let i = 0; i < 70; i++) {
    const [at, radius] = [place(), random.int(3, 12)];
    if (world.castCircle(at.x, at.y, radius + 1, 0, 0.01)) continue;
    const shape = busy && random.chance(0.15) ? { w: radius / 1.5, h: radius / 1.5 } : { radius };
    const traits = { mass: random.pick([1, 1, 10]), bounce: random.pick([0, 0, 0.8]), grip: random.pick([0, 0.5]) };
    movers.push(world.addEntity({ ...at, ...shape, ...(options ?? traits) }));
  }
  return { world, walls, movers, balls: movers.filter(({ hitboxes }) => hitboxes[0].shape === 'circle') };
}

function stir(random, { movers, walls }) {
  const top = random.pick([3, 10, 300]);
  Object.assign(random.pick(movers), { vx: random.real(-top, top), vy: random.real(-top, top) });
  if (random.chance(0.1))
    Object.assign(random.pick(walls), {
      vx: random.real(-4, 4),
      vy: random.real(-4, 4),
      spin: random.pick([0, 0, 0.1]),
    });
}

test.each(seeds(12))(
  'no ball is in a wall unless it is crushed, and touching is what the geometry says: %d',
  (seed) => {
    const random = seeded(seed);
    const scene = arena(random);
    const { world, balls } = scene;
    const crushed = collect(world, 'crushed');
    for (let step = 0; step < 120; step++) {
      stir(random, scene);
      crushed.length = 0;
      world.step();
      for (const ball of balls) {
        const where = `ball ${ball.id} in step ${step}`;
        if (Math.max(Math.abs(ball.x - 160), Math.abs(ball.y - 160)) > 144) expect.fail(`${where} has left the room`);
        if (crushed.some(({ entity }) => entity === ball)) continue;
        const inside = world.castCircle(ball.x, ball.y, ball.hitboxes[0].radius - 1 / 16, 0, 0, { groups: ['tiles'] });
        if (inside) expect.fail(`${where} is in ${inside.hitbox?.shape ?? 'a tile'}`);
      }
      const ball = random.pick(balls);
      const sides = new Set(ball.contacts().map(({ side }) => side));
      expect(
        SIDES.filter((side) => ball.touching[side] !== sides.has(side)),
        `ball ${ball.id} in step ${step}`,
      ).toEqual([]);
    }
  },
);

test.each(seeds(6))('balls with bounce 1 keep their energy, and hardly overlap: %d', (seed) => {
  const random = seeded(seed);
  const { world, balls } = arena(random, { gravity: 0, busy: false, options: { bounce: 1 } });
  const top = random.pick([1, 8, 30]);
  for (const ball of balls) Object.assign(ball, { vx: random.real(-top, top), vy: random.real(-top, top) });
  const energy = () => balls.reduce((sum, ball) => sum + speedOf(ball) ** 2, 0);
  const before = energy();
  world.step(200);
  expect(energy() / before).toBeCloseTo(1, 1);
  const gaps = balls.flatMap((a, i) =>
    balls.slice(0, i).map((b) => distance(a, b) - a.hitboxes[0].radius - b.hitboxes[0].radius),
  );
  expect(Math.min(...gaps)).toBeGreaterThan(-0.1);
});

test.each(seeds(8))('a snapshot, a rewind and a listener change nothing that follows: %d', (seed) => {
  const random = seeded(seed);
  const { world, movers, walls } = arena(random);
  for (let i = 0; i < 4; i++)
    world.addJoint({ a: movers[2 * i], b: movers[2 * i + 1], length: [0, 80], stiffness: random.pick([1, 0.1]) });
  const play = (sim, steps) => {
    const dice = seeded(seed);
    const own = (entities) => entities.map(({ id }) => sim.get(id));
    for (let step = 0; step < steps; step++) {
      if (step % 50 < 10) stir(dice, { movers: own(movers), walls: own(walls) });
      sim.step();
    }
    return sim.checksum();
  };
  play(world, random.int(20, 200));
  const [mark, copy] = [world.checkpoint(), World.from(world.snapshot())];
  for (const type of EVENTS) copy.on(type, () => {});
  const sum = play(world, 100);
  world.rewind(mark);
  expect([play(world, 100), play(copy, 100)]).toEqual([sum, sum]);
});
