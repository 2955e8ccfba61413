// Flags: cGroup says what a thing is, and cMask what it collides with.
import { DiscWorld, init } from 'carom';
import { draw } from 'carom/draw';
import { Loop } from 'carom/loop';

await init();
const canvas = document.querySelector('canvas');
const world = new DiscWorld();
for (const [y, cMask] of [
  [160, ['red']],
  [300, ['blue']],
]) {
  const [v0, v1] = [20, 460].map((x) => world.addVertex({ x, y }));
  world.addSegment({ v0, v1, cMask });
}
for (let i = 0; i < 12; i++) {
  const [flag, color] = i % 2 ? ['red', 0xff6b57] : ['blue', 0x5aa9ff];
  const disc = world.addDisc({ x: 50 + i * 35, y: 20 + i * 4, color, cGroup: [flag] });
  disc.set({ gravityY: 0.15, bCoef: 1, damping: 1 });
}

const show = ({ positions }) => draw(canvas, world, { positions });
new Loop({ world, draw: show }).start();
