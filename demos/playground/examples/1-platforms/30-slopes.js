// Slopes: a tile type gives the floor's height at its left and right edges.
import { init, World } from 'carom';
import { draw } from 'carom/draw';
import { Loop } from 'carom/loop';

await init();
const canvas = document.querySelector('canvas');
const world = new World({ gravity: { y: 0.5 } });
const map = ['100002134000001', '100021111340001', '111111111111111'];
world.addTileLayer({
  columns: 15,
  rows: 3,
  y: 224,
  tileWidth: 32,
  tiles: [...map.join('')].map(Number),
  types: { 2: { floor: [0, 32] }, 3: { floor: [32, 16] }, 4: { floor: [16, 0] } },
});
const hiker = world.addEntity({ x: 40, y: 260, w: 16, h: 24, foot: 'center' });

let speed = 2;
function step() {
  if (hiker.x > 420) speed = -2;
  if (hiker.x < 40) speed = 2;
  hiker.vx = speed;
  world.step();
}
const show = ({ positions }) => draw(canvas, world, { positions, contacts: true });
new Loop({ world, step, draw: show }).start();
