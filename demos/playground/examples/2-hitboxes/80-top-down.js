// Seen from above: no gravity, and damping to stop the crates. Use the arrow keys.
import { init, World } from 'carom';
import { draw } from 'carom/draw';
import { Loop } from 'carom/loop';

await init();
const canvas = document.querySelector('canvas');
const world = new World();
const isEdge = (i) => i < 15 || i >= 135 || i % 15 === 0 || i % 15 === 14;
const tiles = Array.from({ length: 150 }, (_, i) => Number(isEdge(i)));
world.addTileLayer({ columns: 15, rows: 10, tileWidth: 32, tiles });
const hero = world.addEntity({ x: 60, y: 148, w: 24, h: 24, mass: 3 });
for (const y of [90, 140, 190]) {
  world.addEntity({ x: 100 + y, y, w: 40, h: 40, vx: 4, damping: 0.8 });
}

const keys = new Set();
addEventListener('keydown', ({ key }) => keys.add(key));
addEventListener('keyup', ({ key }) => keys.delete(key));
const axis = (less, more) => keys.has(more) - keys.has(less);

function step() {
  hero.vx = 2.5 * axis('ArrowLeft', 'ArrowRight');
  hero.vy = 2.5 * axis('ArrowUp', 'ArrowDown');
  world.step();
}
const show = ({ positions }) => draw(canvas, world, { positions });
new Loop({ world, step, draw: show }).start();
