// Moving platforms: an infinite mass with a velocity carries what stands on it.
import { init, World } from 'carom';
import { draw } from 'carom/draw';
import { Loop } from 'carom/loop';

await init();
const canvas = document.querySelector('canvas');
const world = new World({ gravity: { y: 0.5 } });
const lift = world.addEntity({ x: 180, y: 160, w: 120, h: 12, mass: Infinity });
world.addEntity({ x: 195, y: 120, w: 40, h: 40 });
world.addEntity({ x: 260, y: 132, w: 20, h: 28 });

function step() {
  // Set its velocity. Setting x or y would teleport it from under its riders.
  lift.vx = 3 * Math.cos(world.tick / 45);
  lift.vy = 2 * Math.sin(world.tick / 30);
  world.step();
}
const show = ({ positions }) => draw(canvas, world, { positions });
new Loop({ world, step, draw: show }).start();
