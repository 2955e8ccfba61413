// Rolling: with grip, a ball spins as it goes. The blue one has none, and slides.
import { init, World } from 'carom';
import { draw } from 'carom/draw';
import { Loop } from 'carom/loop';

await init();
const canvas = document.querySelector('canvas');
const world = new World({ gravity: { y: 0.3 } });
const points = Array.from({ length: 45 }, (_, i) => [
  i * 10 - 220,
  100 - (i - 22) ** 2 / 5,
]);
for (const [y, grip] of [
  [45, 0.8],
  [200, 0],
]) {
  world.addEntity({ x: 240, y, points, open: true, mass: Infinity });
  world.addEntity({ x: 60, y: y + 10, radius: 16, grip });
}

const color = ({ shape, entity }) =>
  shape === 'circle' && !entity.grip ? 0x5aa9ff : undefined;
const show = ({ positions }) => draw(canvas, world, { positions, color });
new Loop({ world, draw: show }).start();
