// Balls: an entity with a radius. They bounce and pile up. Click for more.
import { init, World } from 'carom';
import { draw } from 'carom/draw';
import { Loop } from 'carom/loop';

await init();
const canvas = document.querySelector('canvas');
const world = new World({ gravity: { y: 0.3 } });
const cup = [
  [60, 60],
  [110, 300],
  [370, 300],
  [420, 60],
];
world.addEntity({ points: cup, open: true, mass: Infinity });

function drop(x, y) {
  world.addEntity({ x, y, radius: 7 + Math.random() * 7, bounce: 0.3 });
}
canvas.onpointerdown = ({ offsetX, offsetY }) => drop(offsetX, offsetY);

function step() {
  if (world.tick < 360 && world.tick % 4 === 0) drop(130 + ((world.tick * 9) % 220), 0);
  world.step();
}
const show = ({ positions }) => draw(canvas, world, { positions });
new Loop({ world, step, draw: show }).start();
