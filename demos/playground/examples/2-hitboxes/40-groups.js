// Groups: two things meet only if each one's group lists the other's.
import { init, World } from 'carom';
import { draw } from 'carom/draw';
import { Loop } from 'carom/loop';

await init();
const canvas = document.querySelector('canvas');
const world = new World({ gravity: { y: 0.3 } });
const colors = { red: 0xff6b57, blue: 0x5aa9ff };
for (const [group, y] of [
  ['red', 150],
  ['blue', 280],
]) {
  world.defineGroup(group, { physical: true, with: [group] });
  world.addEntity({ x: 40, y, w: 400, h: 10, mass: Infinity, group });
}
for (let i = 0; i < 10; i++) {
  const group = i % 2 ? 'red' : 'blue';
  world.addEntity({ x: 50 + i * 40, y: -i * 10, w: 20, h: 20, bounce: 0.9, group });
}

const color = (hitbox) => colors[hitbox.group];
const show = ({ positions }) => draw(canvas, world, { positions, color });
new Loop({ world, draw: show }).start();
