// Joints: rods make a chain, and a soft joint a spring. Click to kick them.
import { init, World } from 'carom';
import { draw } from 'carom/draw';
import { Loop } from 'carom/loop';

await init();
const canvas = document.querySelector('canvas');
const world = new World({ gravity: { y: 0.3 } });
let last = { x: 170, y: 40 };
for (let i = 1; i <= 8; i++) {
  const link = world.addEntity({ x: 170 - i * 20, y: 40, radius: 7 });
  world.addJoint({ a: link, b: last, length: 20 });
  last = link;
}
const crate = world.addEntity({ x: 380, y: 60, w: 36, h: 36 });
const hook = { x: 380, y: 40 };
world.addJoint({
  a: crate,
  offsetA: { x: 18, y: 0 },
  b: hook,
  length: 90,
  stiffness: 0.01,
});

canvas.onpointerdown = ({ offsetX }) => {
  for (const body of [last, crate]) body.vx += (offsetX - body.x) / 20;
};
const show = ({ positions }) => draw(canvas, world, { positions });
new Loop({ world, draw: show }).start();
