// No tunnelling: a wall 1 px thick stops a bullet at any speed.
import { init, World } from 'carom';
import { draw } from 'carom/draw';
import { Loop } from 'carom/loop';

await init();
const canvas = document.querySelector('canvas');
const world = new World();
world.addEntity({ x: 400, w: 1, h: 320, mass: Infinity });
world.on('hit', ({ entity, speed }) => {
  if (entity.mass === 1) console.log(`${speed} px a step, stopped at x ${entity.x}`);
});

let shots = 0;
function step() {
  if (world.tick % 30 === 0 && shots < 10) {
    world.addEntity({ y: 20 + shots * 30, w: 16, h: 6, vx: 8 * 2 ** shots });
    shots++;
  }
  world.step();
}
const show = ({ positions }) => draw(canvas, world, { positions });
new Loop({ world, step, draw: show }).start();
