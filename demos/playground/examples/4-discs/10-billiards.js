// Billiards: discs between four planes. Click to shoot the white one.
import { DiscWorld, init } from 'carom';
import { draw } from 'carom/draw';
import { Loop } from 'carom/loop';

await init();
const canvas = document.querySelector('canvas');
const world = new DiscWorld();
world.addPlane({ normal: [1, 0], dist: 10 });
world.addPlane({ normal: [-1, 0], dist: -470 });
world.addPlane({ normal: [0, 1], dist: 10 });
world.addPlane({ normal: [0, -1], dist: -310 });
const cue = world.addDisc({ x: 90, y: 158, vx: 9, bCoef: 0.95 });
for (let row = 0; row < 5; row++) {
  for (let i = 0; i <= row; i++) {
    const [x, y] = [310 + row * 18, 160 + (i - row / 2) * 21];
    world.addDisc({ x, y, bCoef: 0.95, color: 0xff6b57 });
  }
}

canvas.onpointerdown = ({ offsetX, offsetY }) => {
  cue.set({ vx: (offsetX - cue.x) / 20, vy: (offsetY - cue.y) / 20 });
};
const show = ({ positions }) => draw(canvas, world, { positions });
new Loop({ world, draw: show }).start();
