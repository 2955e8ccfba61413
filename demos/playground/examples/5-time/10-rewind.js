// Rewind: keep a checkpoint of each step. Hold the left arrow to turn time back.
import { init, World } from 'carom';
import { draw } from 'carom/draw';
import { Loop } from 'carom/loop';

await init();
const canvas = document.querySelector('canvas');
const world = new World({ gravity: { y: 0.2 } });
world.addEntity({ y: 300, w: 480, h: 20, mass: Infinity });
for (let i = 0; i < 30; i++) {
  const [x, y] = [200 + (i % 5) * 18, 40 + Math.floor(i / 5) * 18];
  const vx = Math.random() * 2 - 1;
  world.addEntity({ x, y, w: 16, h: 16, vx, bounce: 0.8, friction: 0.05 });
}

const keys = new Set();
addEventListener('keydown', ({ key }) => keys.add(key));
addEventListener('keyup', ({ key }) => keys.delete(key));

const past = [];
function step() {
  if (keys.has('ArrowLeft')) {
    if (past.length > 0) world.rewind(past.pop());
  } else if (past.length < 600) {
    past.push(world.checkpoint());
    world.step();
  }
}
const show = ({ positions }) => draw(canvas, world, { positions });
new Loop({ world, step, draw: show }).start();
