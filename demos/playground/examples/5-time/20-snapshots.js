// Snapshots: a world made from another's bytes goes on with the same bits.
import { init, World } from 'carom';
import { draw } from 'carom/draw';
import { Loop } from 'carom/loop';

await init();
const canvas = document.querySelector('canvas');
const world = new World({ gravity: { y: 0.2 } });
world.addEntity({ x: -999, y: 300, w: 2478, h: 20, mass: Infinity });
for (let i = 0; i < 40; i++) {
  const [x, vx] = [20 + i * 11, (Math.random() - 0.5) / 2];
  world.addEntity({ x, y: Math.random() * 200, w: 10, h: 10, vx, bounce: 1 });
}
const bytes = world.snapshot();
const twin = World.from(bytes);
console.log(`The snapshot has ${bytes.length} bytes.`);

function step() {
  world.step();
  twin.step();
  if (world.tick % 60 === 0) console.log(world.checksum(), twin.checksum());
}
const show = ({ positions }) => draw(canvas, world, { positions });
new Loop({ world, step, draw: show }).start();
