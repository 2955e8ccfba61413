// Run and jump: set a velocity, then step. Steer with the arrow keys.
import { init, World } from 'carom';
import { draw } from 'carom/draw';
import { Loop } from 'carom/loop';

await init();
const canvas = document.querySelector('canvas');
const world = new World({ gravity: { y: 0.5 } });
const wall = (x, y, w, h) => world.addEntity({ x, y, w, h, mass: Infinity });
wall(0, 288, 480, 32);
wall(0, 0, 12, 288);
wall(468, 0, 12, 288);
wall(200, 224, 96, 64);
wall(360, 150, 108, 16);
const hero = world.addEntity({ x: 80, y: 100, w: 20, h: 28 });

const keys = new Set();
addEventListener('keydown', ({ key }) => keys.add(key));
addEventListener('keyup', ({ key }) => keys.delete(key));
const axis = (less, more) => keys.has(more) - keys.has(less);

function step() {
  hero.vx = 3 * axis('ArrowLeft', 'ArrowRight');
  if (keys.has('ArrowUp') && hero.touching.down) hero.vy = -10;
  world.step();
}
const show = ({ positions }) => draw(canvas, world, { positions });
new Loop({ world, step, draw: show }).start();
