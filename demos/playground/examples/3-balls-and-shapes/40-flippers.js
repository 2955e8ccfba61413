// Flippers: a wall with a spin strikes a ball. Press the left and right arrows.
import { init, World } from 'carom';
import { draw } from 'carom/draw';
import { Loop } from 'carom/loop';

await init();
const canvas = document.querySelector('canvas');
const world = new World({ gravity: { y: 0.15 } });
const ball = world.addEntity({ x: 110, y: 60, radius: 9, bounce: 0.4 });
const flippers = [1, -1].map((side) => {
  const at = { x: 240 - 82 * side, y: 270, mass: Infinity, group: 'tiles' };
  world.addEntity({ ...at, y: 265, radius: 2, dx: -110 * side, dy: -60 });
  world.addEntity({ ...at, x: 240 - 192 * side, y: 205, radius: 2, dx: 0, dy: -999 });
  const body = world.addEntity({ ...at, radius: 7, dx: 64 * side, dy: 0 });
  return { body, side, key: side > 0 ? 'ArrowLeft' : 'ArrowRight' };
});

const keys = new Set();
addEventListener('keydown', ({ key }) => keys.add(key));
addEventListener('keyup', ({ key }) => keys.delete(key));

function step() {
  for (const { side, key, body } of flippers) {
    const goal = keys.has(key) ? -0.45 * side : 0.45 * side;
    body.spin = Math.max(-0.2, Math.min(0.2, goal - body.angle));
  }
  if (ball.y > 340) ball.teleport(80 + Math.random() * 320, 40);
  world.step();
}
const show = ({ positions }) => draw(canvas, world, { positions });
new Loop({ world, step, draw: show }).start();
