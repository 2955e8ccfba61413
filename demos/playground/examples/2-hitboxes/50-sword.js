// A sword: a second hitbox, enabled during the swing. Press space.
import { init, World } from 'carom';
import { draw } from 'carom/draw';
import { Loop } from 'carom/loop';

await init();
const canvas = document.querySelector('canvas');
const world = new World();
const knight = world.addEntity({ x: 80, y: 140, w: 28, h: 40, mass: Infinity });
const sword = knight.addHitbox('sword', 'sensor', 0, 28, 14, 60, 8);
knight.on('overlap', ({ other }) => other.remove());

let swungAt = -Infinity;
addEventListener('keydown', ({ key }) => {
  if (key === ' ') swungAt = world.tick;
});
function step() {
  sword.enabled = world.tick < swungAt + 10;
  if (world.tick % 70 === 0 && world.entities.length < 9) {
    world.addEntity({ x: 480, y: 150, w: 24, h: 30, vx: -2.5 });
  }
  world.step();
}
const show = ({ positions }) => draw(canvas, world, { positions });
new Loop({ world, step, draw: show }).start();
