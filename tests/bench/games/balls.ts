import { World } from 'carom';
import { randomVelocity, seeded } from '../../scenes/random.js';
import { emptyScene, type Scene } from '../../scenes/scene.js';
import { type Bounds, gameOf } from './game.js';

function sceneOf(columns: number, rows: number, spacing: number, n: number, radiusOf: () => number, seed: number) {
  const scene = emptyScene('discGas', columns * spacing + 2, rows * spacing + 2);
  const random = seeded(seed);
  for (let i = 0; i < n; i++) {
    const r = radiusOf();
    const x = 1 + spacing * ((i % columns) + 0.5) + 2 * random() - 1;
    const y = scene.height - 1 - spacing * (Math.floor(i / columns) + 0.5);
    scene.bodies.push({ x, y, r, w: 2 * r, h: 2 * r, ...randomVelocity(1.5, random) });
  }
  return scene;
}

function balls(scene: Scene, bounds: Bounds, options = {}, play = (_world: World, _step: number) => {}) {
  const world = new World({ gravity: { y: scene.gravity } });
  for (const { x, y, r, vx, vy } of scene.bodies) world.addEntity({ x, y, radius: r, vx, vy, mass: r * r, ...options });
  for (const { x, y, w, h } of scene.walls) world.addEntity({ x: x - w / 2, y: y - h / 2, w, h, mass: Infinity });
  return gameOf(scene, world, bounds, (step) => play(world, step));
}

/** Of mixed sizes, about 15 deep. */
function pileScene(n: number, seed: number): Scene {
  const random = seeded(seed);
  return {
    ...sceneOf(Math.ceil(n / 20), 27, 22, n, () => [5, 6, 8, 10][Math.floor(4 * random())], seed),
    gravity: 0.25,
  };
}

const kicking = (n: number) => (world: World, step: number) => {
  const { entities } = world;
  for (let i = step % 100; i < n; i += 100) entities[i].vy = -2;
};
const STIRRED: Bounds = { speed: [0.01, 0.5], overlap: 1.5 };

/** One in a hundred is kicked each step, so that it never sleeps. */
export const stirredBalls = (n: number, seed: number) => ({
  ...balls(pileScene(n, seed), STIRRED, {}, kicking(n)),
  settle: 240,
});
export const grippingBalls = (n: number, seed: number) => ({
  ...balls(pileScene(n, seed), STIRRED, { grip: 0.5 }, kicking(n)),
  settle: 240,
});

export const sleepingBalls = (n: number, seed: number) => ({
  ...balls(pileScene(n, seed), { speed: [0, 0], overlap: 1 }, { damping: 0.95 }),
  settle: 900,
});

/** Nothing rests, so each meeting is an impact. */
export function ballGas(n: number, seed: number) {
  const side = Math.ceil(Math.sqrt(n));
  return balls(
    sceneOf(side, side, 30, n, () => 6, seed),
    { speed: [1, 2], overlap: 0.5 },
    { bounce: 1 },
  );
}

/** Ropes of 20 links, each shaken at its end. */
export function ropes(n: number, seed: number) {
  const scene = { ...sceneOf(n / 20, 40, 60, 0, () => 2, seed), gravity: 0.25 };
  for (let i = 0; i < n; i++) {
    scene.bodies.push({ x: 31 + 60 * Math.floor(i / 20), y: 18 + 8 * (i % 20), r: 2, w: 4, h: 4, vx: 0, vy: 0 });
  }
  const game = balls(scene, { speed: [0.01, 2], overlap: 0.5 }, { damping: 0.99 }, ({ entities }, step) => {
    for (let i = 19; i < n; i += 20) entities[i].vx = step % 40 < 20 ? 0.5 : -0.5;
  });
  const { entities } = game.world;
  for (let i = 0; i < n; i++)
    game.world.addJoint({ a: entities[i], b: i % 20 ? entities[i - 1] : { x: entities[i].x, y: 10 } });
  return game;
}
