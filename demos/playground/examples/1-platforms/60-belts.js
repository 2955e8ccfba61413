// Conveyor belts: a tile with a surfaceSpeed moves what stands on it.
import { init, World } from 'carom';
import { draw } from 'carom/draw';
import { Loop } from 'carom/loop';

await init();
const canvas = document.querySelector('canvas');
const world = new World({ gravity: { y: 0.5 } });
const types = { 1: { surfaceSpeed: 2 }, 2: { surfaceSpeed: -3 } };
for (const [x, y, tile] of [
  [32, 100, 1],
  [128, 220, 2],
]) {
  const tiles = Array(20).fill(tile);
  world.addTileLayer({ x, y, columns: 20, rows: 1, tileWidth: 16, tiles, types });
}

function step() {
  if (world.tick % 40 === 0) world.addEntity({ x: 40, y: -20, w: 20, h: 20 });
  for (const parcel of world.entities) if (parcel.y > 320) parcel.remove();
  world.step();
}
const show = ({ positions }) => draw(canvas, world, { positions });
new Loop({ world, step, draw: show }).start();
