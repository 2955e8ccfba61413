// Arcs: a segment with a curve makes a bowl, and each bounce sends an event.
import { DiscWorld, init } from 'carom';
import { draw } from 'carom/draw';
import { Loop } from 'carom/loop';

await init();
const canvas = document.querySelector('canvas');
const world = new DiscWorld({ continuous: true });
const [v0, v1] = [440, 40].map((x) => world.addVertex({ x, y: 100 }));
world.addSegment({ v0, v1, curve: 180 });
for (const x of [100, 190, 330]) {
  world.addDisc({ x, y: 110, radius: 14, gravityY: 0.2, bCoef: 0.98, damping: 1 });
}
world.on('contact', ({ disc, speed }) => {
  disc.color = speed > 5 ? 0xff6b57 : 0x4fd6b0;
});

const show = ({ positions }) => draw(canvas, world, { positions });
new Loop({ world, draw: show }).start();
