// A camera: it follows the runner through a level wider than the screen.
import { init, World } from 'carom';
import { Camera, draw } from 'carom/draw';
import { Loop } from 'carom/loop';

await init();
const canvas = document.querySelector('canvas');
const world = new World({ gravity: { y: 0.5 } });
const tiles = Array.from({ length: 400 }, (_, i) => Number(i >= 200 || i % 9 === 8));
world.addTileLayer({ columns: 200, rows: 2, tileWidth: 24, tiles });
const runner = world.addEntity({ w: 14, h: 20 });
const camera = new Camera({ zoom: 1.5 });

function step() {
  if (runner.x > 4700) runner.teleport(0, 0);
  runner.vx = 3;
  if (runner.touching.right && runner.touching.down) runner.vy = -7;
  world.step();
}
function show(loop, seconds) {
  const { x, y } = loop.positionOf(runner);
  camera.follow(x + 60, y - 30, seconds);
  draw(canvas, world, { camera, positions: loop.positions });
}
new Loop({ world, step, draw: show }).start();
