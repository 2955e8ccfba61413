// Separation and probe mode among walls and other entities, mirrored, upside down and at other sizes.
import { init } from 'carom';
import { describe, expect, test } from 'vitest';
import { BEARINGS, Course } from './support/course.js';
import { seeded, seeds } from './support/random.js';

await init();

const room = (columns: number, rows: number) => [
  '#'.repeat(columns),
  ...Array(rows - 2).fill(`#${'.'.repeat(columns - 2)}#`),
  '#'.repeat(columns),
];

describe.each(BEARINGS.filter(({ ground }) => ground === 'tiles'))('%j', (bearing) => {
  test.each([4, 8, 15, 30])('one that grows by %d in a tunnel goes through no wall', (more) => {
    for (const x of [50, 66, 80]) {
      const course = new Course(bearing);
      course.blocks(['#.#####.#', '#.......#', '#..###..#', '#.......#', '#########']);
      const crawler = course.add({ x, y: 48 });
      course.world.step();
      course.grow(crawler, more);
      course.world.step(30);
      const end = course.read(crawler);
      expect([end.y > 16, end.y <= 48, end.x >= 16, end.right <= 128], `from x ${x}`).toEqual([true, true, true, true]);
    }
  });

  test.each(['####', '----'])('one that grows on %s is lifted', (floor) => {
    for (const more of [0.5, 8, 20]) {
      const course = new Course(bearing);
      course.blocks(['....', '....', floor]);
      const grower = course.add({ x: 20, y: 16 });
      course.world.step(5);
      course.grow(grower, more);
      course.world.step(30);
      expect(course.read(grower).bottom).toBe(32);
    }
  });

  test('one that is put partly into a thin wall comes out on the side of its middle', () => {
    for (const seed of seeds(20)) {
      const [course, random] = [new Course(bearing, 0), seeded(seed)];
      const [thickness, w] = [random.pick([1, 4, 16]), random.pick([6, 12, 40])];
      course.wall(0, -200, thickness, 400);
      const box = course.add({ x: random.int(1 - w, Math.ceil((thickness - w) / 2) - 1), w });
      course.world.step();
      expect(course.read(box), `seed ${seed}`).toMatchObject({ right: 0, y: 0 });
    }
  });

  test('a heap far away delays no separation, and changes no result', () => {
    const [alone, beside] = [0, 300].map((count) => {
      const course = new Course(bearing, 0);
      for (let i = 0; i < count; i++) course.add({ x: 1e5 });
      const near = Array.from({ length: 6 }, (_, i) => course.add({ x: 4 * i, y: i, mass: 1 + i }));
      course.world.step();
      return near.map((entity) => course.read(entity));
    });
    expect(beside).toEqual(alone);
    const overlap = (a, b) => a !== b && a.x < b.right && b.x < a.right && a.y < b.bottom && b.y < a.bottom;
    expect(alone.some((a) => alone.some((b) => overlap(a, b)))).toBe(false);
  });

  test('assigning a property its own value changes no jump from a ledge', () => {
    const jump = (name?: string) => {
      const course = new Course(bearing);
      course.blocks(['----']);
      const jumper = course.add({ x: 8, y: -16, friction: 0.3 });
      course.world.step(3);
      course.drive(jumper, 1, -6);
      if (name) Object.assign(jumper, { [name]: jumper[name] });
      course.world.step(20);
      return course.read(jumper);
    };
    for (const name of ['mass', 'gravityScale', 'flipX', 'friction', 'foot', 'slide', 'angle'])
      expect(jump(name), name).toEqual(jump());
  });

  test('a probing box of any size gets to the corner of its room, and no farther', () => {
    for (const size of [3, 8, 12, 16, 20]) {
      const course = new Course(bearing);
      course.blocks(room(5, 9));
      const box = course.add({ x: 30, y: 20, w: size, h: size, mode: 'probe' });
      course.run(box, [-1], 60);
      expect(course.read(box), `size ${size}`).toMatchObject({ x: 16, bottom: 128 });
    }
  });

  test('a probing box is not knocked through a wall', () => {
    for (const seed of seeds(15)) {
      const [course, random] = [new Course(bearing, 0), seeded(seed)];
      course.blocks(room(8, 6));
      const struck = course.add({ x: random.int(77, 98), y: random.int(36, 50), mode: 'probe' });
      course.add({
        x: 64,
        y: 41,
        h: 12,
        vx: random.real(5, 60),
        vy: random.real(-15, 15),
        mass: random.pick([1, 10, 1000]),
      });
      course.world.step(12);
      const { x, y, right, bottom } = course.read(struck);
      expect([x >= 16, y >= 16, right <= 112, bottom <= 80], `seed ${seed}`).toEqual([true, true, true, true]);
    }
  });

  test('probing boxes that jostle stay out of blocks, and keep moving', () => {
    for (const seed of seeds(4)) {
      const [course, random] = [new Course(bearing), seeded(seed)];
      course.blocks(room(6, 7).with(random.int(2, 3), random.pick(['##...#', '#.#..#', '#...##'])));
      const mobs = [28, 28, 12].map((h, i) => course.add({ x: 16 + 15 * i, y: 96 - h, h, mode: 'probe' }));
      const [ways, covered] = [mobs.map(() => 2), mobs.map(() => 0)];
      for (let step = 0; step < 500; step++) {
        const before = mobs.map((mob) => course.read(mob));
        mobs.forEach((mob, i) => {
          if (random.chance(0.05)) ways[i] = random.pick([-2, 2]);
          course.drive(mob, ways[i], before[i].stands && random.chance(0.1) ? -6.5 : undefined);
        });
        course.world.step();
        mobs.forEach((mob, i) => {
          covered[i] += Math.abs(course.read(mob).x - before[i].x);
          const { x, y, w, h } = mob.hitboxes[0].bounds;
          const core = { x: x + 1, y: y + 1, w: w - 2, h: h - 2 };
          if (course.world.castBox(core, 0, 0, { groups: ['tiles'] }))
            expect.fail(`seed ${seed}, step ${step}: one is in a block`);
        });
      }
      expect(Math.min(...covered), `seed ${seed}`).toBeGreaterThan(30);
    }
  });
});
