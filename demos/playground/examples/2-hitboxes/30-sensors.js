// Sensors: a coin blocks nothing, and reports the overlap. Move the pointer.
import { init, World } from 'carom';
import { draw } from 'carom/draw';
import { Loop } from 'carom/loop';

await init();
const canvas = document.querySelector('canvas');
const world = new World();
const hero = world.addEntity({ x: 0, y: 150, w: 24, h: 24 });
for (let i = 0; i < 77; i++) {
  const [x, y] = [35 + (i % 11) * 40, 35 + Math.floor(i / 11) * 40];
  world.addEntity({ x, y, w: 10, h: 10, group: 'sensor' });
}
let score = 0;
hero.on('overlap', ({ other }) => {
  other.remove();
  score++;
});

let aim = { offsetX: 240, offsetY: 160 };
canvas.onpointermove = (event) => {
  aim = event;
};
function step() {
  hero.vx = (aim.offsetX - 12 - hero.x) / 12;
  hero.vy = (aim.offsetY - 12 - hero.y) / 12;
  world.step();
}
const label = ({ entity }) => (entity === hero ? `${score}` : '');
const show = ({ positions }) => draw(canvas, world, { positions, label });
new Loop({ world, step, draw: show }).start();
