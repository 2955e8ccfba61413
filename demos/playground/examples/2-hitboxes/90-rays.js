// Rays: a lantern casts 180 of them in each frame. Move the pointer.
import { init, World } from 'carom';
import { draw } from 'carom/draw';
import { Loop } from 'carom/loop';

await init();
const canvas = document.querySelector('canvas');
const world = new World();
for (let i = 0; i < 9; i++) {
  const [x, y] = [30 + i * 50, 30 + ((i * 97) % 240)];
  world.addEntity({ x, y, w: 30, h: 30, mass: Infinity });
}

let [x, y] = [240, 160];
canvas.onpointermove = (event) => {
  [x, y] = [event.offsetX, event.offsetY];
};
function show() {
  draw(canvas, world);
  const pen = canvas.getContext('2d');
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.strokeStyle = '#ffc94d66';
  pen.beginPath();
  for (let i = 0; i < 180; i++) {
    const angle = (i * Math.PI) / 90 + world.tick / 900;
    const [dx, dy] = [600 * Math.cos(angle), 600 * Math.sin(angle)];
    const reach = world.castRay(x, y, dx, dy)?.fraction ?? 1;
    pen.moveTo(x, y);
    pen.lineTo(x + dx * reach, y + dy * reach);
  }
  pen.stroke();
}
new Loop({ world, draw: show }).start();
