import { init, World } from 'carom';
import { expect, test } from 'vitest';
import { seeded, seeds } from '../boxes/support/random.js';
import { INF } from '../boxes/support/stage.js';
import { anyShape, gap, moved, SLACK, star, turned } from './support/geometry.js';

await init();

/** A room drawn as one line, with shapes that stand, move or turn, tiles with shapes, and boxes in what space is left. */
function arena(random, restless: boolean) {
  const world = new World({ gravity: { y: random.pick([0, 0.4, 0.4, -0.4]) } });
  const room = star(random, random.int(7, 40), 170, 260);
  const fixed = [{ points: [...room, room[0]], open: true }];
  world.addEntity({ ...fixed[0], mass: INF, group: 'tiles' });
  for (let i = 0; i < 2; i++) {
    const [x, y, points] = [
      random.int(-110, 60),
      random.int(-110, 60),
      star(random, 5, 8, 24).map(([a, b]) => [a + 24, b + 24]),
    ];
    const open = random.chance(0.5);
    world.addTileLayer({
      x,
      y,
      columns: 1,
      rows: 1,
      tileWidth: 48,
      tiles: [1],
      types: { 1: { [open ? 'chains' : 'polygons']: [points] } },
    });
    fixed.push({ x, y, points, open });
  }
  const placed = Array.from({ length: 5 }, () => {
    const shape = anyShape(random, random.int(-110, 110), random.int(-110, 110));
    const motion = random.pick([{ spin: random.real(-0.3, 0.3) }, { vx: random.real(-2, 2), vy: random.real(-2, 2) }]);
    const entity = world.addEntity({ ...shape, mass: INF, group: 'tiles', ...(restless && motion) });
    return () => ({ ...turned(shape, entity.angle), x: entity.x, y: entity.y });
  });
  const walls = () => [...fixed, ...placed.map((shape) => shape())];
  const boxes = [];
  for (let i = 0; i < 25; i++) {
    const box = { x: random.int(-80, 80), y: random.int(-80, 80), w: random.int(3, 18), h: random.int(3, 18) };
    if ([...walls(), ...boxes.map(({ hitboxes }) => hitboxes[0].bounds)].some((other) => gap(box, other) < 1)) continue;
    const options = random.pick([
      {},
      {},
      { bounce: 0.6 },
      { slide: true },
      { stepHeight: 4, snapDown: 4 },
      { maxSlope: 3, cornerSlip: 2 },
    ]);
    boxes.push(world.addEntity({ ...box, mass: random.pick([1, 1, 5]), ...options }));
  }
  return { world, room, walls, boxes };
}

function kick(random, entities) {
  const most = random.pick([3, 10, 300]);
  Object.assign(random.pick(entities), { vx: random.real(-most, most), vy: random.real(-most, most) });
}

const shrunk = (box) => ({ ...moved(box, SLACK, SLACK), w: box.w - 2 * SLACK, h: box.h - 2 * SLACK });

test.each([false, true])('no box enters a shape or leaves the room uncrushed, with restless walls %s', (restless) => {
  for (const seed of seeds(8)) {
    const random = seeded(seed);
    const { world, room, walls, boxes } = arena(random, restless);
    const whole = new Set(boxes);
    world.on('crushed', ({ entity, cause }) => {
      expect(restless, `seed ${seed}: ${cause}`).toBe(true);
      if (whole.delete(entity)) entity.remove();
    });
    for (let step = 0; step < 60 && whole.size > 0; step++) {
      kick(random, [...whole]);
      world.step();
      const shapes = walls();
      for (const { id, hitboxes } of whole) {
        const box = shrunk(hitboxes[0].bounds);
        const isSound = gap({ x: box.x, y: box.y }, { points: room }) < 0 && shapes.every((wall) => gap(box, wall) > 0);
        if (!isSound) expect.fail(`seed ${seed}, step ${step}: box ${id} is in a wall or out of the room`);
      }
    }
  }
});

test('a rewind and a snapshot go on with the same bits', () => {
  for (const seed of seeds(10)) {
    const { world } = arena(seeded(seed), true);
    const play = (each, moves) => {
      const random = seeded(moves);
      const boxes = each.entities.filter(({ mass }) => mass < INF);
      for (let step = 0; step < 40; step++) {
        kick(random, boxes);
        each.step();
      }
      return each.checksum();
    };
    play(world, 1);
    const [checkpoint, copy] = [world.checkpoint(), World.from(world.snapshot())];
    const checksum = play(world, 2);
    world.rewind(checkpoint);
    expect([play(world, 2), play(copy, 2)], `seed ${seed}`).toEqual([checksum, checksum]);
  }
});
