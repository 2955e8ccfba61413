// Polygons: a box walks on any outline, convex or not. Use the arrow keys.
import { init, World } from 'carom';
import { draw } from 'carom/draw';
import { Loop } from 'carom/loop';

await init();
const canvas = document.querySelector('canvas');
const world = new World({ gravity: { y: 0.5 } });
const skyline = [0, 260, 260, 210, 170, 190, 250, 280, 270, 220, 200, 200, 0];
const ridge = skyline.map((y, i) => [Math.min(Math.max(i * 46 - 36, 10), 470), y]);
const points = [[0, 0], ...ridge, [480, 0], [480, 320], [0, 320]];
world.addEntity({ points, mass: Infinity });
const hero = world.addEntity({
  x: 160,
  y: 60,
  w: 16,
  h: 24,
  maxSlope: 1.5,
  snapDown: 6,
});

const keys = new Set();
addEventListener('keydown', ({ key }) => keys.add(key));
addEventListener('keyup', ({ key }) => keys.delete(key));
const axis = (less, more) => keys.has(more) - keys.has(less);

function step() {
  hero.vx = 2.5 * axis('ArrowLeft', 'ArrowRight');
  if (keys.has('ArrowUp') && hero.touching.down) hero.vy = -9;
  world.step();
}
const show = ({ positions }) => draw(canvas, world, { positions });
new Loop({ world, step, draw: show }).start();
