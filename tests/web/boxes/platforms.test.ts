import { type EntityOptions, init, type Side } from 'carom';
import { describe, expect, test } from 'vitest';
import { collect, INF, listen, Stage, VIEWS } from './support/stage.js';

await init();

const BOX = { w: 10, h: 10 };

describe.each(VIEWS.slice(0, 4))('mirrored $mirrored, scale $scale', (view) => {
  describe('one-way', () => {
    const WAYS: [Side, number, number][] = [
      ['up', 0, -1],
      ['right', 1, 0],
      ['down', 0, 1],
      ['left', -1, 0],
    ];
    test.each(WAYS)('a tile or hitbox open to %s blocks only what comes from there', (open, openX, openY) => {
      for (const kind of ['tile', 'hitbox']) {
        for (const [, x, y] of WAYS) {
          const stage = new Stage(view);
          if (kind === 'tile') stage.tiles(['o'], { legend: { o: { oneWay: open } } });
          else stage.add({ w: 16, h: 16, mass: INF }).hitboxes[0].oneWay = stage.name(open);
          const box = stage.add({ x: 40 * x, y: 40 * y, w: 16, h: 16, vx: -80 * x, vy: -80 * y });
          stage.step();
          const end = x === openX && y === openY ? 16 : -40;
          expect(stage.at(box)).toEqual([end * x + 0, end * y + 0]);
        }
      }
    });

    test('what is partly inside falls through', () => {
      const stage = new Stage(view, 0.5);
      stage.tiles(['-', '', '#']);
      const box = stage.add({ y: -9, ...BOX });
      const heard = listen(box, 'crushed');
      stage.step(30);
      expect([stage.at(box), heard()]).toEqual([[0, 22], []]);
    });

    test('a rising platform picks up what is above it, and a sinking one passes what is below', () => {
      for (const way of [-1, 1]) {
        const stage = new Stage(view);
        stage.add({ w: 30, h: 4, mass: INF, vy: 50 * way }).hitboxes[0].oneWay = true;
        const box = stage.add({ y: 20 * way, ...BOX });
        stage.step();
        expect(stage.at(box)[1]).toBe(way < 0 ? -60 : 20);
      }
    });

    test('dropThrough leaves only the ledge that it stands on, and only once', () => {
      const stage = new Stage(view, 0.5);
      stage.tiles(['--', '--', '##']);
      const box = stage.add({ x: 10, y: -10, ...BOX });
      for (const y of [6, 22, 22]) {
        box.dropThrough();
        stage.step(30);
        expect(stage.at(box)[1]).toBe(y);
      }
      stage.drive(box, 0, -7);
      stage.step(60);
      expect(stage.at(box)[1]).toBe(-10);
    });
  });

  describe('slopes', () => {
    test('a box lands on the highest point under it, and does not slide', () => {
      const stage = new Stage(view, 0.5);
      stage.tiles(['ab']);
      const [box, centred] = (['box', 'center'] as const).map((foot, i) =>
        stage.add({ x: 2 + 16 * i, y: -60, w: 8, h: 8, foot }),
      );
      stage.step(60);
      expect([stage.at(box), stage.at(centred)]).toEqual([
        [2, 3],
        [18, -3],
      ]);
      expect(box.ground?.normalX).toBeCloseTo(-stage.sign / Math.sqrt(5), 3);
      expect(box.ground?.normalY).toBeCloseTo(-2 / Math.sqrt(5), 3);
    });

    test.each([
      [0.5, 'box'],
      [3, 'box'],
      [13, 'box'],
      [0.5, 'center'],
      [3, 'center'],
      [13, 'center'],
    ] as const)('a walker at %d with foot %s stays on the ground over peaks and valleys', (vx, foot) => {
      const stage = new Stage(view, 0.25);
      stage.tiles(['........../L....', '.ab#cd/L./##Lad.', '##################']);
      const walker = stage.add({ y: 22, ...BOX, vx, foot });
      const heard = stage.listen(walker, 'lossDown', 'touchRight', 'touchLeft', 'crushed');
      const steps = Math.ceil(250 / vx);
      stage.step(steps);
      expect([stage.at(walker), stage.velocity(walker), heard()]).toEqual([[steps * vx, 22], [vx, 0], []]);
    });

    test('a wide, fast walker with its foot in the centre does not catch on the second tile of a hill', () => {
      for (let x = 0; x < 16; x++) {
        const stage = new Stage(view, 0.125);
        stage.tiles(['...ab###', '########']);
        const walker = stage.add({ x, y: 6, w: 18, h: 10, vx: 31, foot: 'center' });
        stage.step(3);
        expect(stage.at(walker)).toEqual([x + 93, -10]);
      }
    });

    test('a low box with its foot in the centre stops at a wall beside a slope', () => {
      const stage = new Stage(view, 0.5);
      stage.tiles(['...#', '../#', '####']);
      const slug = stage.add({ y: 30, w: 20, h: 2, vx: 3, foot: 'center' });
      stage.step(30);
      expect(stage.at(slug)).toEqual([28, 24]);
    });

    test('a jump leaves a slope, and a walk off a cliff is a fall', () => {
      const stage = new Stage(view, 0.5);
      stage.tiles(['#L..#', '######']);
      const jumper = stage.add({ x: 18, y: -8, ...BOX, vx: 1, vy: -3 });
      const walker = stage.add({ x: 79, y: -10, ...BOX, vx: 2 });
      stage.step();
      expect([stage.at(jumper), stage.at(walker)]).toEqual([
        [19, -10.5],
        [81, -9.5],
      ]);
    });

    test('a crate can be pushed uphill, with what it carries', () => {
      const stage = new Stage(view, 0.5);
      stage.tiles(['...ab####', '#########']);
      const pusher = stage.add({ x: 10, y: 6, ...BOX });
      const crate = stage.add({ x: 20, y: 6, ...BOX, carries: true });
      const hat = stage.add({ x: 23, y: 2, w: 4, h: 4 });
      for (let tick = 0; tick < 60; tick++) {
        stage.drive(pusher, 2);
        stage.step();
      }
      expect(stage.at(crate)[0]).toBeGreaterThan(90);
      expect([stage.at(crate)[1], stage.at(hat)]).toEqual([-10, [stage.at(crate)[0] + 3, -14]]);
    });

    test('a slope steeper than maxSlope is a wall', () => {
      const stage = new Stage(view, 0.5);
      stage.tiles(['../#', '####']);
      const walker = stage.add({ y: 6, ...BOX, vx: 3, maxSlope: 0.5 });
      stage.step(20);
      expect([stage.at(walker), walker.vx]).toEqual([[22, 6], 0]);
    });

    test('a ceiling stops a climb like a wall', () => {
      const stage = new Stage(view, 0.5);
      stage.tiles(['####', '../#', '####']);
      const walker = stage.add({ y: 22, ...BOX, vx: 3 });
      const heard = listen(walker, 'crushed');
      stage.step(20);
      expect([stage.at(walker), walker.vx, heard()]).toEqual([[28, 16], 0, []]);
    });

    test('a sloped ceiling stops a jump at its lowest point above the box', () => {
      const stage = new Stage(view, 0.5);
      stage.tiles(['7']);
      const box = stage.add({ x: 2, y: 100, w: 8, h: 8, vy: -300, gravityScale: 0 });
      stage.step();
      expect([stage.at(box), box.touching.up]).toEqual([[2, 10], true]);
    });

    test('a one-way slope is climbed from its foot and passed from behind', () => {
      const stage = new Stage(view, 0.5);
      stage.tiles(['..s-..', '######'], { legend: { s: { floor: [0, 16], oneWay: true } } });
      stage.world.defineGroup('walker', { with: ['tiles'] });
      const [up, under] = [
        [10, 2],
        [70, -2],
      ].map(([x, vx]) => stage.add({ x, y: 6, ...BOX, vx, group: 'walker' }));
      stage.step(20);
      expect([stage.at(up), stage.at(under)]).toEqual([
        [50, -10],
        [30, 6],
      ]);
    });
  });

  describe('tile types', () => {
    test('a box that is exactly half on a conveyor is moved by it', () => {
      const stage = new Stage(view, 0.5);
      stage.tiles(['#>'], { legend: { '>': { surfaceSpeed: 1.5 } } });
      const box = stage.add({ x: 11, y: -10, ...BOX });
      stage.step();
      expect(stage.at(box)).toEqual([12.5, -10]);
    });

    test('a shape blocks, or reports, only where its boxes are', () => {
      const stage = new Stage(view);
      const boxes = [
        { x: 0, y: 12, w: 16, h: 4 },
        { x: 12, y: 0, w: 4, h: 12 },
      ];
      stage.tiles(['J.^'], { legend: { J: { boxes }, '^': { solid: false, boxes: boxes.slice(0, 1) } } });
      const falling = [0, 12, 34].map((x) => stage.add({ x, y: -20, w: 4, h: 4, vy: 28 }));
      const heard = listen(falling[2], 'tileEnter');
      stage.step();
      expect([falling.map((box) => stage.at(box)[1]), heard()]).toEqual([[8, -4, 8], []]);
      stage.step();
      expect(heard()).toEqual(['tileEnter']);
    });

    test('a conveyor moves what stands on it, whose velocity stays its own', () => {
      const stage = new Stage(view, 0.5);
      stage.tiles(['>>>>'], { legend: { '>': { surfaceSpeed: 1.5 } } });
      const box = stage.add({ y: -10, ...BOX });
      stage.step(10);
      expect([stage.at(box), box.vx, box.ground?.vx]).toEqual([[15, -10], 0, stage.across(1.5)]);
    });
  });

  describe('carrying', () => {
    const lift = (stage: Stage, options: EntityOptions) => stage.add({ w: 60, h: 8, mass: INF, ...options });

    test.each([
      [3, 0],
      [0, 9],
      [0, -9],
      [-2.5, 6],
      [40, 40],
      [0.3125, -0.1875],
    ])('a stack rides a lift at (%d, %d)', (vx, vy) => {
      const stage = new Stage(view, 0.5);
      const platform = lift(stage, { vx, vy });
      const riders = [-10, -20, -30].map((y) => stage.add({ x: 20, y, ...BOX }));
      const heard = listen(stage.world, 'lossDown', 'crushed');
      stage.step(16);
      stage.drive(platform, 0, 0);
      stage.step(2);
      expect(riders.map((rider) => stage.at(rider))).toEqual([-10, -20, -30].map((y) => [20 + 16 * vx, y + 16 * vy]));
      expect([stage.velocity(riders[0]), heard()]).toEqual([[0, 0], []]);
    });

    test('on two carriers a rider follows the one under more of it', () => {
      const stage = new Stage(view, 0.5);
      lift(stage, { x: -60, vx: -1 });
      lift(stage, { x: 0, vx: 2 });
      const rider = stage.add({ x: -3, y: -10, ...BOX });
      stage.step();
      expect(stage.at(rider)).toEqual([-1, -10]);
    });

    test('a wall scrapes a rider off without crushing it or stopping the lift', () => {
      const stage = new Stage(view, 0.5);
      stage.tiles(['#'], { x: 64, y: -16 });
      const platform = lift(stage, { vx: 2 });
      const rider = stage.add({ x: 40, y: -10, ...BOX });
      const heard = listen(rider, 'crushed');
      stage.step(40);
      expect([stage.at(platform)[0], stage.at(rider)[0], rider.touching.down, heard()]).toEqual([80, 54, false, []]);
    });

    test('nothing rides with carries off, and an infinite mass is never carried', () => {
      const stage = new Stage(view, 0.5);
      lift(stage, { vx: 1, carries: false });
      lift(stage, { x: 100, vx: 1 });
      const riders = [stage.add({ x: 20, y: -10, ...BOX }), stage.add({ x: 120, y: -10, ...BOX, mass: INF })];
      stage.step(5);
      expect(riders.map((rider) => stage.at(rider)[0])).toEqual([20, 120]);
    });

    test('a lift that presses its rider into a ceiling crushes it and stops', () => {
      const stage = new Stage(view, 0.5);
      stage.tiles(['####'], { y: -36 });
      const platform = lift(stage, { vy: -3 });
      const crushes = collect(stage.add({ x: 20, y: -10, ...BOX }), 'crushed');
      stage.step(10);
      expect([stage.at(platform), platform.vy, crushes.map(({ axis }) => axis)]).toEqual([[0, -10], 0, ['y']]);
    });
  });

  test('what a walker carries stays on it over a peak', () => {
    const stage = new Stage(view, 0.5);
    stage.tiles(['../L....', '########']);
    const walker = stage.add({ x: 5, y: -14, w: 3, h: 30, vx: 7, carries: true });
    const load = stage.add({ x: 5, y: -18, w: 3, h: 4 });
    const heard = stage.listen(load, 'lossDown');
    for (let tick = 0; tick < 12; tick++) {
      stage.step();
      expect(stage.at(load)).toEqual([stage.at(walker)[0], stage.at(walker)[1] - 4]);
    }
    expect(heard()).toEqual([]);
  });

  test('a centred foot does not fall through the bottom of a valley that has nothing under it', () => {
    const stage = new Stage(view, 0.5);
    stage.tiles(['#L/#']);
    const walker = stage.add({ x: 2, y: -12, w: 12, h: 12, vx: 1, foot: 'center' });
    const heard = stage.listen(walker, 'lossDown');
    stage.step(48);
    expect([stage.at(walker), heard()]).toEqual([[50, -12], []]);
  });

  test('an unstoppable mass keeps to its path, over what it squeezes', () => {
    const stage = new Stage(view);
    stage.tiles(['..#']);
    const press = stage.add({ ...BOX, mass: INF, unstoppable: true, vx: 4 });
    const victim = stage.add({ x: 12, ...BOX });
    const pillar = stage.add({ x: 60, ...BOX, mass: INF });
    const crushes = collect(victim, 'crushed');
    stage.step(25);
    expect([stage.at(press), stage.velocity(press), stage.at(pillar)]).toEqual([
      [100, 0],
      [4, 0],
      [60, 0],
    ]);
    expect([stage.at(victim), crushes[0].cause]).toEqual([[22, 0], 'squeezed']);
  });

  test('finite masses stop against what is not pushable, which still walks, falls and yields to a lift', () => {
    const stage = new Stage(view, 0.5);
    stage.tiles(['########'], { y: 10 });
    const bully = stage.add({ ...BOX, mass: 1000, vx: 5 });
    const guard = stage.add({ x: 12, y: -2, ...BOX, pushable: { x: false } });
    stage.step(5);
    expect([stage.at(bully), stage.at(guard), bully.vx]).toEqual([[2, 0], [12, 0], 0]);
    stage.drive(guard, 2);
    stage.step();
    expect(stage.at(guard)).toEqual([14, 0]);
    stage.drive(guard, 0);
    bully.mass = INF;
    stage.drive(bully, 5);
    stage.step();
    expect(stage.at(guard)).toEqual([17, 0]);
  });

  test.each([
    [4, [60, 2]],
    [3.5, [22, 6]],
  ])('stepHeight %d meets a ledge of 4', (stepHeight, end) => {
    const stage = new Stage(view, 0.5);
    stage.tiles(['..____', '######']);
    const walker = stage.add({ y: 6, ...BOX, vx: 2, stepHeight });
    stage.step(30);
    expect(stage.at(walker)).toEqual(end);
  });

  test.each([{ mass: INF, vx: 0.5 }, { mass: INF, vx: -0.5 }, { pushable: false }])(
    'stepHeight climbs onto %o',
    (options) => {
      const stage = new Stage(view, 0.5);
      stage.tiles(['', '######']);
      stage.add({ x: 30, y: 12, w: 60, h: 4, ...options });
      const walker = stage.add({ y: 6, ...BOX, vx: 2, stepHeight: 4 });
      for (let tick = 0; tick < 20; tick++) {
        stage.drive(walker, 2);
        stage.step();
      }
      expect([stage.at(walker)[1], stage.velocity(walker)]).toEqual([2, [2, 0]]);
    },
  );

  test('stepHeight does not climb where there is no room', () => {
    const stage = new Stage(view, 0.5);
    stage.tiles(['######', '..____', '######']);
    const walker = stage.add({ y: 18, w: 10, h: 14, vx: 2, stepHeight: 6 });
    stage.step(30);
    expect(stage.at(walker)).toEqual([22, 18]);
  });

  test.each([
    [13, [16, -10]],
    [11, [11, 16]],
  ])('cornerSlip 4 meets a corner from x %d', (x, end) => {
    const stage = new Stage(view);
    stage.tiles(['#']);
    const jumper = stage.add({ x, y: 20, ...BOX, vy: -6, cornerSlip: 4 });
    stage.step(5);
    expect(stage.at(jumper)).toEqual(end);
  });

  test('the larger bounce gives back its share, also on arriving flush', () => {
    for (const x of [15, 18]) {
      const stage = new Stage(view);
      const ball = stage.add({ ...BOX, vx: 8, bounce: 0.25 });
      stage.add({ x, ...BOX, mass: INF, bounce: 0.5 });
      stage.step();
      expect(stage.velocity(ball)).toEqual([-4, 0]);
    }
  });

  test('a bouncing box comes to rest', () => {
    const stage = new Stage(view, 0.5);
    stage.tiles(['#'], { y: 100 });
    const ball = stage.add({ ...BOX, bounce: 0.6 });
    const hits = collect(ball, 'hit');
    stage.step(300);
    expect([stage.at(ball), ball.vy]).toEqual([[0, 90], 0]);
    expect(hits.length).toBeGreaterThan(3);
  });

  describe('for controllers', () => {
    test('ground and contacts say what is touched', () => {
      const stage = new Stage(view, 0.5);
      const platform = stage.add({ y: 10, w: 40, h: 4, mass: INF, vx: -1 });
      stage.tiles(['#'], { x: 10, y: -6 });
      const box = stage.add(BOX);
      expect(box.ground).toMatchObject({
        side: 'down',
        cell: null,
        normalX: 0,
        normalY: -1,
        vx: stage.across(-1),
        vy: 0,
      });
      expect(box.ground?.other).toBe(platform);
      expect(
        box
          .contacts()
          .map(({ side, cell }) => `${stage.name(side)} ${cell?.tile}`)
          .sort(),
      ).toEqual(['down undefined', 'right 35']);
      stage.teleport(box, 0, -50);
      expect([box.ground, box.contacts()]).toEqual([null, []]);
    });

    test('moveBy sweeps and slides at once, pushing nothing', () => {
      const stage = new Stage(view);
      const box = stage.add({ ...BOX, vx: 1 });
      const feather = stage.add({ x: 30, y: -50, w: 1, h: 100, mass: 0.001 });
      const stops = box.moveBy(stage.across(100), 20 * view.scale);
      expect([stage.at(box), stage.at(feather), stage.touches(box, 'right')]).toEqual([[20, 20], [30, -50], true]);
      expect(stops.map(({ side, other }) => [stage.name(side), other === feather])).toEqual([['right', true]]);
      expect(box.moveBy(stage.across(-5), 0)).toEqual([]);
    });

    test('fits tells whether there is room to stand up', () => {
      const stage = new Stage(view);
      stage.tiles(['#', '', '#']);
      const croucher = stage.add({ y: 22, ...BOX });
      const fits = (h: number) =>
        croucher.fits({ x: 0, y: (10 - h) * view.scale, w: 10 * view.scale, h: h * view.scale });
      expect([fits(16), fits(17)]).toEqual([true, false]);
    });
  });
});
