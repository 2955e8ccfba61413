// Stacks: nothing sinks, even when each crate is twice as heavy as the one below.
import { init, World } from 'carom';
import { draw } from 'carom/draw';
import { Loop } from 'carom/loop';

await init();
const canvas = document.querySelector('canvas');
const world = new World({ gravity: { y: 0.5 } });
world.addEntity({ y: 300, w: 480, h: 20, mass: Infinity });
let top;
for (let i = 0; i < 20; i++) {
  const w = 20 + i * 12;
  top = world.addEntity({ x: 240 - w / 2, y: 200 - i * 40, w, h: 14, mass: 2 ** i });
}
top.on('touchDown', () => console.log(`20 crates of 14 px are ${300 - top.y} px tall`));

const show = ({ positions }) => draw(canvas, world, { positions });
new Loop({ world, draw: show }).start();
