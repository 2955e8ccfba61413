// Tiles: a grid of numbers, where 0 is empty. Click to dig or to build.
import { init, World } from 'carom';
import { draw } from 'carom/draw';
import { Loop } from 'carom/loop';

await init();
const canvas = document.querySelector('canvas');
const world = new World({ gravity: { y: 0.5 } });
const [columns, rows] = [15, 10];
const tiles = Array.from({ length: columns * rows }, (_, i) =>
  i < columns * 6 ? 0 : 1,
);
const layer = world.addTileLayer({ columns, rows, tileWidth: 32, tiles });
for (let i = 0; i < columns; i++) {
  world.addEntity({ x: 6 + i * 32, y: -i * 30, w: 20, h: 20 });
}

canvas.onpointerdown = ({ offsetX, offsetY }) => {
  const [column, row] = [Math.floor(offsetX / 32), Math.floor(offsetY / 32)];
  layer.set(column, row, layer.get(column, row) ? 0 : 1);
};
const show = ({ positions }) => draw(canvas, world, { positions });
new Loop({ world, draw: show }).start();
