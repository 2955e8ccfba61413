// Pushing: a push is shared by mass, through any chain of crates.
import { init, World } from 'carom';
import { draw } from 'carom/draw';
import { Loop } from 'carom/loop';

await init();
const canvas = document.querySelector('canvas');
const world = new World();
const pushers = [1, 4, 16].map((mass, lane) => {
  const y = 45 + lane * 95;
  for (const x of [110, 170, 230]) {
    world.addEntity({ x, y, w: 40, h: 40, mass: 2, damping: 0.5 });
  }
  return world.addEntity({ x: 10, y, w: 40, h: 40, mass });
});
world.addEntity({ x: 460, w: 20, h: 320, mass: Infinity });

function step() {
  for (const pusher of pushers) pusher.vx = 1.5;
  world.step();
}
const label = ({ entity }) => (entity.mass < Infinity ? `${entity.mass}` : '');
const show = ({ positions }) => draw(canvas, world, { positions, label });
new Loop({ world, step, draw: show }).start();
