// A cone of sight: a sensor may have any shape, and turns with its entity.
import { init, World } from 'carom';
import { draw } from 'carom/draw';
import { Loop } from 'carom/loop';

await init();
const canvas = document.querySelector('canvas');
const world = new World();
const points = [
  [0, 0],
  [170, -55],
  [170, 55],
];
const guard = world.addEntity({ x: 240, y: 160, points, spin: 0.02, group: 'sensor' });
for (let i = 0; i < 96; i++) {
  world.addEntity({
    x: 14 + (i % 12) * 40,
    y: 14 + Math.floor(i / 12) * 40,
    w: 12,
    h: 12,
  });
}

const seen = new Set();
guard.on('overlap', ({ other }) => seen.add(other));
guard.on('separate', ({ other }) => seen.delete(other));
const color = ({ entity }) => (seen.has(entity) ? 0xff6b57 : undefined);
const show = ({ positions }) => draw(canvas, world, { positions, color });
new Loop({ world, draw: show }).start();
