import { addBox, boxWorldOf, gameCodeOf } from '../../scenes/carom.js';
import { crateCrowd as crowdScene, crateStacks as stacksScene } from '../../scenes/open-scenes.js';
import { seeded } from '../../scenes/random.js';
import { emptyScene, type Scene } from '../../scenes/scene.js';
import { storeys, walkersIn, tileWalkers as walkersScene } from '../../scenes/tile-walkers.js';
import { asDust, asIslands } from './far-apart.js';
import { type Bounds, expectThat, extend, gameOf } from './game.js';

const MOVING: Bounds = { speed: [0.5, 3], overlap: 0 };
const STILL: Bounds = { speed: [0, 0], overlap: 0 };

function boxes(scene: Scene, bounds = MOVING) {
  const world = boxWorldOf(scene);
  return gameOf(scene, world, bounds, gameCodeOf(scene, world.entities));
}

export const tileWalkers = (n: number, seed: number) => boxes(walkersScene(n, seed));
export const crateCrowd = (n: number, seed: number) => boxes(crowdScene(n, seed));
export const crateStacks = (n: number, seed: number) => boxes(stacksScene(n, seed), STILL);
export const crateDust = (n: number, seed: number) => boxes(asDust(crowdScene(n, seed)));
export const crateIslands = (n: number, seed: number) => boxes(asIslands(crowdScene(n, seed), seed));

/** All make for the middle of the room, where they form one cluster. */
export function crateJam(n: number, seed: number) {
  const scene = crowdScene(n, seed);
  const game = boxes(scene, { speed: [0, 0.5], overlap: 0 });
  const crates = game.world.entities.slice(0, n);
  const play = () => {
    for (const crate of crates) {
      const dx = scene.width / 2 - crate.x;
      const dy = scene.height / 2 - crate.y;
      const distance = Math.sqrt(dx * dx + dy * dy) + 1;
      crate.vx = (1.5 * dx) / distance;
      crate.vy = (1.5 * dy) / distance;
    }
  };
  return { ...game, play, settle: 240, steps: 120 };
}

/** Each crate rests on two. The lowest row comes first. */
function pyramidScene(n: number, clearance = 0): Scene {
  const base = Math.ceil((Math.sqrt(8 * n + 1) - 1) / 2);
  const scene = { ...emptyScene('crateStacks', 18 * base + 800, 16 * base + 400), gravity: 0.25 };
  for (let row = 0; row < base; row++) {
    for (let i = 0; i < base - row && scene.bodies.length < n; i++) {
      const y = scene.height - clearance - 8 - 16 * row;
      scene.bodies.push({ x: 400 + 9 * row + 18 * i, y, vx: 0, vy: 0, w: 16, h: 16 });
    }
  }
  return scene;
}

export const pyramid = (n: number) => boxes(pyramidScene(n), STILL);

/** A bulldozer pushes the three lowest rows out from under it. */
export function shovedPyramid(n: number) {
  const scene = pyramidScene(n);
  const game = boxes(scene, { speed: [0.01, 3], overlap: 0 });
  const dozer = addBox(game.world, { x: 340, y: scene.height - 20, w: 100, h: 40, vx: 1 }, Infinity);
  const check = () => expectThat(dozer.x === 340 + game.world.tick, `the bulldozer stopped at ${dozer.x}`);
  return { ...extend(game, { check }), steps: 240 };
}

/** It rides a lift that goes up, down and sideways. */
export function liftedPyramid(n: number) {
  const scene = pyramidScene(n, 40);
  const game = boxes(scene, { speed: [1.1, 1.2], overlap: 0 });
  const lift = addBox(game.world, { x: scene.width / 2, y: scene.height - 32, w: scene.width - 600, h: 16 }, Infinity);
  const play = (step: number) => {
    lift.vx = step % 140 < 70 ? 0.5 : -0.5;
    lift.vy = step % 160 < 80 ? -1 : 1;
  };
  const check = () => expectThat(game.world.entities[0].y === lift.y - 16, 'the pyramid has left the lift');
  return { ...extend(game, { play, check }), steps: 240 };
}

function shotThroughCrowd(n: number, seed: number, group: string) {
  const scene = crowdScene(n, seed);
  const game = boxes(scene, { speed: [0.5, 5], overlap: 0 });
  const bullet = addBox(game.world, { x: 20, y: 20, w: 2, h: 2 }, 0.01, group);
  let met = 0;
  bullet.on(group === 'sensor' ? 'overlap' : 'hit', () => met++);
  const speed = Math.min(4000, scene.width - 40);
  const play = (step: number) => {
    bullet.teleport(20, 20 + ((step * 37) % (scene.height / 4)));
    bullet.vx = speed;
    bullet.vy = speed / 2;
  };
  return extend(game, {
    play,
    check: () => expectThat(met > game.world.tick / 2, `the bullet met only ${met} crates`),
  });
}

/** Each step, a bullet is fired across the whole crowd: a sensor that reports all it passes, or a solid that pushes. */
export const bullet = (n: number, seed: number) => shotThroughCrowd(n, seed, 'sensor');
export const solidBullet = (n: number, seed: number) => shotThroughCrowd(n, seed, 'solid');

/** As many sensors as crates, each with listeners of its own. */
export function sensors(n: number, seed: number) {
  const game = crateCrowd(n, seed);
  let [entered, left] = [0, 0];
  for (const { x, y } of crowdScene(n, seed + 1).bodies) {
    const sensor = addBox(game.world, { x, y, w: 8, h: 8 }, 1, 'sensor');
    sensor.on('overlap', () => entered++);
    sensor.on('separate', () => left++);
  }
  return extend(game, { check: () => expectThat(left > n && entered > left, `${entered} entered and ${left} left`) });
}

/** Each step, 100 entities anywhere in the list are replaced by new ones. */
export function crateChurn(n: number, seed: number) {
  const scene = crowdScene(n, seed);
  const world = boxWorldOf(scene);
  const crates = world.entities.slice(0, n);
  const steer = gameCodeOf(scene, crates);
  const play = (step: number) => {
    for (let k = 0; k < 100; k++) {
      const i = ((step * 100 + k) * 7919) % n;
      const { x, y } = crates[i];
      crates[i].remove();
      crates[i] = addBox(world, { x, y, w: 12, h: 12 });
    }
    steer(step);
  };
  const inOrder = {
    get positions() {
      return Float64Array.from(crates.flatMap(({ x, y }) => [x, y]));
    },
  };
  const game = { ...gameOf(scene, world, MOVING, play), verify: gameOf(scene, inOrder as typeof world, MOVING).verify };
  const replaced = () => world.entities.length === n + 4 && world.entities[n + 3].id >= n + 100 * world.tick;
  return extend(game, { check: () => expectThat(replaced(), 'no entities were replaced') });
}

/** Walkers all over a map of 4,096 by 4,096 tiles. Each step, 20 of them dig away what is under their feet. */
export function digging(n: number, seed: number) {
  const random = seeded(seed);
  const game = boxes(walkersIn(storeys(4096, random), n, random), { speed: [0.5, 5], overlap: 0 });
  const { entities, layers } = game.world;
  const [layer] = layers;
  let dug = 0;
  const play = (step: number) => {
    for (let k = 0; k < 20; k++) {
      const { x, y } = entities[(step * 20 + k) % n];
      const column = x >> 4;
      const row = (y + 8) >> 4;
      if (row === 4095 || layer.get(column, row) === 0) continue;
      layer.set(column, row, 0);
      dug++;
    }
  };
  return extend(game, { play, check: () => expectThat(dug > game.world.tick, `only ${dug} tiles were dug`) });
}

/** Walkers that have landed, and that no game code moves. */
export function standingWalkers(n: number, seed: number) {
  const scene = walkersScene(n, seed);
  const bodies = scene.bodies.map((body) => ({ ...body, vx: 0 }));
  return { ...boxes({ ...scene, bodies, jumpSteps: undefined }, STILL), settle: 200 };
}

/** Stacks at rest, but for one in a hundred whose top crate hops. */
export function mostlyRestingCrates(n: number, seed: number) {
  const game = boxes(stacksScene(n, seed), { speed: [1e-5, 0.01], overlap: 0 });
  const hoppers = game.world.entities.filter((_, i) => i < n && i % 1000 === 9);
  const play = (step: number) => {
    if (step % 25 === 0) for (const hopper of hoppers) hopper.vy = -3.1;
  };
  return { ...game, play };
}
