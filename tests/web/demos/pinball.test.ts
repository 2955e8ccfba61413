import { init } from 'carom';
import { beforeAll, expect, test } from 'vitest';
import { Pinball } from '../../../demos/pinball/rules/game.js';
import { BALL_RADIUS, MIDDLE, TABLE } from '../../../demos/pinball/rules/table.js';
import { seeded } from '../net/support/random.js';
import { pinballBot } from './support/bots.js';

beforeAll(() => init());

const IDLE = { left: false, right: false, plunger: false };

function run(game, input, steps = 1) {
  for (let step = 0; step < steps; step++) {
    game.control({ ...IDLE, ...input });
    game.world.step();
  }
}

function withEffects() {
  const [game, effects] = [new Pinball(), []];
  game.onEffect = (effect) => effects.push(effect);
  run(game, {}, 5);
  return { game, effects };
}

/** Within the outer rail: two upright sides, a flat top and round corners. */
function isOnTable({ x, y }) {
  const [dx, dy] = [Math.max(148 - x, 0, x - 292), Math.max(150 - y, 0)];
  return Math.hypot(dx, dy) < 140 - BALL_RADIUS + 0.1;
}

test('a bot plays whole games, meets every feature, and loses no ball through a rail', () => {
  const seen = new Set();
  for (const seed of [1, 2, 3]) {
    const { game, effects } = withEffects();
    const bot = pinballBot(game, seeded(seed));
    let strays = 0;
    game.world.on('crushed', () => strays++);
    while (!game.over && game.world.tick < 60_000) {
      run(game, bot());
      strays += game.balls.filter((ball) => !isOnTable(ball)).length;
    }
    expect({ seed, strays, over: game.over }).toEqual({ seed, strays: 0, over: true });
    expect(game.score).toBeGreaterThan(5000);
    for (const effect of effects) seen.add(effect);
  }
  expect([...seen]).toEqual(expect.arrayContaining(['bumper', 'sling', 'lane', 'orbit', 'multiball', 'saved']));
});

test('a ball thrown from anywhere comes down, with the flippers at rest', () => {
  const random = seeded(7);
  for (let thrown = 0; thrown < 60; ) {
    const game = new Pinball();
    const [x, y] = [20 + 370 * random(), 20 + 540 * random()];
    if (isOnTable({ x, y }) && game.world.queryCircle(x, y, BALL_RADIUS).length === 0) {
      const [ball] = game.balls;
      const speed = thrown++ % 2 ? 38 : 0;
      Object.assign(ball, { x, y, vx: speed * (random() - 0.5), vy: speed * (random() - 0.5) });
      while (!ball.removed && isOnTable(ball) && game.world.tick < 3600) run(game, {});
      expect(ball.removed, `from ${x}, ${y}`).toBe(true);
    }
    game.world.dispose();
  }
});

test('a ball that balances on a post is shaken off', () => {
  const game = new Pinball();
  const ball = game.addBall(MIDDLE + 18, 70);
  run(game, {}, 120);
  expect(ball.y).toBeCloseTo(74, 0);
  run(game, {}, 150);
  expect(ball.y).toBeGreaterThan(100);
});

test.each([10, 45, 80, 128])('after a pull of %i steps, the ball follows the line exactly', (steps) => {
  const { game, effects } = withEffects();
  run(game, { plunger: true }, steps);
  const { path } = game.plunger;
  expect([effects, game.score]).toEqual([[], 0]);
  expect(Math.min(...path.map(([, y]) => y))).toBeLessThan(100);
  const flown = path.map(() => {
    run(game, {});
    return [game.balls[0].x, game.balls[0].y];
  });
  expect(flown).toEqual(path);
});

test('a raised flipper cradles a ball, and a flip sends it up to the bricks', () => {
  const game = new Pinball();
  const [ball] = game.balls;
  ball.teleport(MIDDLE - 90, 580);
  run(game, { left: true }, 300);
  expect(Math.hypot(ball.vx, ball.vy)).toBeLessThan(0.1);
  while (ball.x < MIDDLE - 35) run(game, {});
  run(game, { left: true }, 8);
  expect(ball.vy).toBeLessThan(-Math.sqrt(2 * game.world.gravity.y * (ball.y - 300)));
});

test('the last brick that is due starts multi-ball, and the wall is back once that ends', () => {
  const { game } = withEffects();
  const bricks = () => game.world.entities.filter(({ data }) => data.kind === 'brick').length;
  game.bricksLeft = 1;
  game.balls[0].teleport(MIDDLE - 60, 270);
  run(game, {}, 150);
  expect([game.balls.length, bricks()]).toEqual([3, 0]);
  game.saveTime = 0;
  for (const ball of game.balls) ball.teleport(MIDDLE, TABLE.h + 50 * ball.index);
  run(game, {}, 2);
  expect([game.balls.length, game.ballsLeft, bricks()]).toEqual([1, 2, 14]);
});
