import { init } from 'carom';
import { beforeAll, expect, test } from 'vitest';
import { ARENA, SOUND_WALL, TILE } from '../../../demos/survivors/rules/arena.js';
import { Survivors } from '../../../demos/survivors/rules/game.js';
import { BREEDS } from '../../../demos/survivors/rules/things.js';
import { survivorsBot } from './support/bots.js';

beforeAll(() => init());

const enemiesOf = (game) => game.world.entities.filter(({ data }) => data.kind === 'enemy');

function play(game, steps, player = survivorsBot) {
  for (let step = 0; step < steps && !game.over; step++) {
    game.choose(game.offer[0]);
    game.control(player(game));
    game.world.step();
  }
}

/** With no enemies, where only the weapons act. */
function range() {
  const game = new Survivors(1);
  for (const enemy of enemiesOf(game)) enemy.remove();
  const add = (breed, dx, dy) => game.horde.add(breed, game.hero.x + dx, game.hero.y + dy);
  const fire = (steps, build = false) => {
    for (let step = 0; step < steps; step++, game.clock++) {
      game.weapons.update(build);
      game.world.step();
    }
  };
  return { game, add, fire };
}

test('a bot levels up and meets thousands, and no enemy gets into a wall', () => {
  const game = new Survivors(1);
  let most = 0;
  while (game.clock < 90 * 60) {
    game.heal(100);
    play(game, 30);
    const enemies = enemiesOf(game);
    expect(game.horde.count).toBe(enemies.length);
    most = Math.max(most, enemies.length);
    // The square is the largest that fits in the circle.
    const strays = enemies.filter(({ x, y, data }) => !game.arena.isFree(x, y, 0.68 * BREEDS[data.breed].radius));
    expect(strays.map(({ x, y }) => [x, y])).toEqual([]);
  }
  expect(most).toBeGreaterThan(2000);
  expect(game.kills).toBeGreaterThan(2000);
  expect(game.level).toBeGreaterThan(6);
});

test('a seed gives the same game each time', () => {
  const [first, again, other] = [1, 1, 2].map((seed) => {
    const game = new Survivors(seed);
    play(game, 400);
    return game.world.checksum();
  });
  expect(again).toBe(first);
  expect(other).not.toBe(first);
});

test('a bolt goes through three enemies and stops in the fourth', () => {
  const { add, fire } = range();
  const row = [75, 88, 101, 114, 127].map((dx) => add('grub', dx, 0));
  fire(20);
  expect(row.map(({ removed }) => removed)).toEqual([true, true, true, true, false]);
});

test('the blade cuts all around, as far as it reaches', () => {
  const { game, add } = range();
  const ring = [add('grub', 50, 0), add('grub', -35, 35), add('grub', 0, -50), add('grub', 52, 52)];
  game.world.step(90);
  expect(ring.map(({ removed }) => removed)).toEqual([true, true, true, false]);
});

test('a turret aims at the enemy that is nearest to it', () => {
  const { game, add, fire } = range();
  fire(1, true);
  add('brute', 110, 0);
  add('brute', 0, -90);
  game.hero.teleport(game.hero.x + 60, game.hero.y);
  fire(15);
  expect(game.weapons.turrets[0].angle).toBeCloseTo(-Math.PI / 2);
});

test('a wall stops bolts until they have broken it', () => {
  const { game, add, fire } = range();
  const [column, row] = [ARENA.w / 2 / TILE + 2, ARENA.h / 2 / TILE];
  game.hero.y += TILE / 2;
  game.arena.layer.set(column, row, SOUND_WALL);
  const hidden = add('grub', 120, 0);
  fire(100);
  expect([hidden.removed, game.arena.layer.get(column, row)]).toEqual([false, 2]);
  fire(80);
  expect([hidden.removed, game.arena.layer.get(column, row)]).toEqual([true, 0]);
});

test('the queen ends the game, by her fall or by her bite', () => {
  const phases = [1, Infinity].map((health) => {
    const { game, add } = range();
    add('queen', 70, 0).data.health = health;
    play(game, 600, () => ({ x: 0, y: 0, build: true }));
    return game.phase;
  });
  expect(phases).toEqual(['won', 'lost']);
});
