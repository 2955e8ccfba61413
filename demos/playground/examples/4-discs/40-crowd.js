// A crowd: 10,000 discs that all collide. It prints the time for a step.
import { DiscWorld, init } from 'carom';
import { draw } from 'carom/draw';
import { Loop } from 'carom/loop';

await init();
const canvas = document.querySelector('canvas');
const world = new DiscWorld();
world.addPlane({ normal: [1, 0], dist: 0 });
world.addPlane({ normal: [-1, 0], dist: -480 });
world.addPlane({ normal: [0, 1], dist: 0 });
world.addPlane({ normal: [0, -1], dist: -320 });
for (let i = 0; i < 10_000; i++) {
  const [x, y] = [2 + (i % 125) * 3.8, 2 + Math.floor(i / 125) * 3.95];
  const disc = world.addDisc({ x, y, radius: 1, bCoef: 1, damping: 1 });
  disc.set({ vx: Math.random() - 0.5, vy: Math.random() - 0.5 });
  disc.color = x < 240 ? 0xffc94d : 0x5aa9ff;
}

let spent = 0;
function step() {
  const start = performance.now();
  world.step();
  spent += performance.now() - start;
  if (world.tick === 120) console.log(`${(spent / 120).toFixed(2)} ms a step`);
}
const show = ({ positions }) => draw(canvas, world, { positions });
new Loop({ world, step, draw: show }).start();
