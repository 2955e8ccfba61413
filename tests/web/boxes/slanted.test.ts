// Pushing, bouncing and sliding on slopes of tiles and of polygons, mirrored, upside down and at other sizes.
import { init } from 'carom';
import { describe, expect, test } from 'vitest';
import { BEARINGS, Course } from './support/course.js';
import { seeded, seeds } from './support/random.js';

await init();

const flat = (count: number, height = 4) => Array(count).fill(height);
const ramp = (count: number, rise: number, from = 4) => Array.from({ length: count }, (_, i) => from + rise * (i + 1));

/** Level at both ends, and in between no steeper than 45 degrees. */
function hills(random, length: number) {
  const heights = flat(6, 100);
  for (let i = 0; i < length; i++)
    heights.push(Math.max(4, heights.at(-1) + random.pick([0, 16, -16, 8, -8, random.int(-16, 16)])));
  return [...heights, ...flat(12, heights.at(-1))];
}

describe.each(BEARINGS)('%j', (bearing) => {
  test('a push goes on up and down any ramp, at any size, speed and mass', () => {
    for (const seed of seeds(12)) {
      const [course, random] = [new Course(bearing), seeded(seed)];
      const rise = random.pick([16, 16, 8, 11, -8, -16]);
      course.terrain([...flat(5, 100), ...ramp(5, rise, 100), ...flat(12, 100 + 5 * rise)]);
      const size = () => random.pick([12, 16, 16, 24]);
      const [w, h, crateWidth, crateHeight] = [size(), size(), size(), size()];
      // Otherwise the slope takes the higher one clean over the other.
      const [rear, front] = [Math.max(h, crateWidth), Math.max(crateHeight, w)];
      const pusher = course.add({ y: -100 - rear, w, h: rear });
      const crate = course.add({ x: w, y: -100 - front, w: crateWidth, h: front, mass: random.pick([0.1, 1, 3]) });
      const vx = random.pick([0.4, 1.2, 1.7, 2.4, 5]);
      for (let step = 0; step < 3000 && course.read(pusher).x < 150; step++) course.run(pusher, [vx], 1);
      expect(course.read(pusher).x, `seed ${seed}`).toBeGreaterThanOrEqual(150);
      expect(course.read(crate).x, `seed ${seed}`).toBeGreaterThanOrEqual(course.read(pusher).right);
    }
  });

  test('a walker keeps its speed and its footing over any hills that it can climb', () => {
    for (const seed of seeds(12)) {
      const [course, random] = [new Course(bearing), seeded(seed)];
      course.terrain(hills(random, 14));
      const [vx, h] = [random.pick([0.75, 2, 3.25, 7, 20]), random.pick([16, 30])];
      const walker = course.add({ y: -100 - h, w: random.pick([4, 12, 22]), h, foot: random.pick(['box', 'center']) });
      let x = 0;
      course.run(walker, [vx], Math.floor(330 / vx), () => {
        const now = course.read(walker);
        x += vx;
        if (now.x !== x || !now.stands) expect.fail(`seed ${seed}: ${JSON.stringify(now)}, not at x ${x}`);
      });
    }
  });

  test.each([30, 200, 333.3])('a bounce of 1 from %d px keeps its height', (height) => {
    const course = new Course(bearing);
    course.terrain(flat(3));
    const ball = course.add({ x: 8, y: -12 - height, w: 8, h: 8, bounce: 1 });
    course.world.step(3000);
    let top = 0;
    course.run(ball, [], 100, () => (top = Math.min(top, course.read(ball).y)));
    expect((-12 - top) / height).toBeCloseTo(1, 1);
  });

  test.each([
    [16, [0, 4], 1],
    [8, [3, 1], 1],
    [40, [25, 3], 1],
    [8, [1, 6], 0.5],
  ])('a bounce follows the normal of a slope of %d in 16, from %j with %d', (rise, [vx, vy], bounce) => {
    const course = new Course(bearing, 0);
    course.terrain(ramp(12, rise));
    const ball = course.add({ x: 80 - 5 * vx, y: -6 - 6 * rise - 5 * vy, w: 2, h: 2, vx, vy, bounce });
    course.world.step(8);
    const into = ((1 + bounce) * (vx * rise + vy * 16)) / (rise * rise + 256);
    expect(course.read(ball).vx).toBeCloseTo(vx - into * rise, 1);
    expect(course.read(ball).vy).toBeCloseTo(vy - into * 16, 1);
  });

  test('seen from above, a box slides along any slanted wall with the part of its velocity along it', () => {
    for (const seed of seeds(12)) {
      const [course, random] = [new Course(bearing, 0), seeded(seed)];
      const rise = random.pick([4, 8, 16, 23, 48]);
      course.terrain(ramp(40, rise));
      const speed = random.pick([0.7, 2, 6]);
      const [vx, vy] = random.pick([
        [speed, 0],
        [0, speed],
        [speed, speed / 8],
        [-speed / 16, speed],
      ]);
      const box = course.add({ x: 312, y: -12 - 21 * rise, w: 8, h: 8 });
      course.run(box, [vx, vy], 30);
      const along = (30 * (vx * 16 - vy * rise)) / (256 + rise * rise);
      const { x, y } = course.read(box);
      expect(Math.hypot(x - 312 - along * 16, y + 12 + 21 * rise + along * rise), `seed ${seed}`).toBeLessThan(1.5);
    }
  });

  test.each([20, 32, 80])('with slide, a slope of %d in 16 is no ground, and cannot be jumped up', (rise) => {
    const course = new Course(bearing);
    course.terrain([...flat(8), ...ramp(4, rise)]);
    const climber = course.add({ x: 140, y: -60 - 3 * rise, slide: true, friction: 1 });
    const standsOnlyBelow = () => expect(!course.read(climber).stands || course.read(climber).bottom === -4).toBe(true);
    course.run(climber, [], 120, standsOnlyBelow);
    expect(course.read(climber).bottom).toBe(-4);
    course.run(climber, [2], 90, () => {
      standsOnlyBelow();
      if (course.read(climber).stands) course.drive(climber, undefined, -5);
      expect(course.read(climber).bottom).toBeGreaterThan(-40);
    });
  });

  test('with slide, a sloped ceiling turns a jump aside, and without it stops it', () => {
    const ends = [true, false].map((slide) => {
      const course = new Course(bearing);
      course.terrain(ramp(8, 16), { base: -150, hanging: true });
      const jumper = course.add({ x: 60, y: -40, vy: -9, slide });
      let top = 0;
      course.run(jumper, [], 16, () => (top = Math.min(top, course.read(jumper).y)));
      return { x: course.read(jumper).x, top };
    });
    expect(ends[1]).toEqual({ x: 60, top: -58 });
    expect([ends[0].x < 50, ends[0].top < -63]).toEqual([true, true]);
  });

  test.each([1, 2, 7])(
    'with snapDown, a walker at %d keeps to steep ground and stairs, but not in a jump or off a cliff',
    (vx) => {
      const course = new Course(bearing);
      course.terrain([...flat(3, 100), ...ramp(2, -24, 100), ...flat(2, 52)]);
      for (let i = 0; i < 4; i++) course.wall(96 + 16 * i, -46 + 6 * i, 16, 40);
      const walker = course.add({ y: -116, snapDown: Math.max(6, 1.5 * vx) });
      course.run(walker, [vx], Math.floor(159 / vx), () => expect(course.read(walker).stands).toBe(true));
      course.run(walker, [vx], 2);
      expect(course.read(walker).stands).toBe(false);
      const jumper = course.add({ y: -116, snapDown: 20 });
      course.world.step();
      course.run(jumper, [vx, -2], 1);
      expect(course.read(jumper).y).toBe(-117.5);
    },
  );

  test('one dropThrough clears a one-way slope anywhere, and no more', () => {
    for (let x = 0; x < 84; x += 7) {
      const course = new Course(bearing);
      course.terrain([4, 20, 36, 44, 44, 28, 24], { oneWay: true });
      course.terrain(flat(7), { base: 60, oneWay: true });
      const dropper = course.add({ x, y: -70, foot: x % 2 ? 'box' : 'center' });
      course.world.step(30);
      dropper.dropThrough();
      course.world.step(40);
      expect(course.read(dropper).bottom, `from x ${x}`).toBe(56);
    }
  });

  test.each([0.5, 2, 5])("foot: 'center' crosses at %d between a slope and a wall entity", (vx) => {
    const course = new Course(bearing);
    course.terrain([4, 4, 4, 20]);
    course.wall(48, -20, 80, 20);
    const walker = course.add({ y: -20, foot: 'center' });
    course.run(walker, [vx], 80 / vx);
    expect(course.read(walker)).toMatchObject({ x: 80, bottom: -20 });
    course.run(walker, [-vx], 80 / vx, () => expect(course.read(walker).stands).toBe(true));
    expect(course.read(walker)).toMatchObject({ x: 0, bottom: -4 });
  });
});
