// One-way ledges: jump up through them, and press down to drop.
import { init, World } from 'carom';
import { draw } from 'carom/draw';
import { Loop } from 'carom/loop';

await init();
const canvas = document.querySelector('canvas');
const world = new World({ gravity: { y: 0.5 } });
world.addEntity({ y: 288, w: 480, h: 32, mass: Infinity });
for (const y of [220, 150, 80]) {
  const ledge = world.addEntity({ x: 160, y, w: 160, h: 8, mass: Infinity });
  ledge.hitbox('body').oneWay = true;
}
const hero = world.addEntity({ x: 230, y: 0, w: 20, h: 28 });

addEventListener('keydown', ({ key }) => {
  if (key === 'ArrowUp' && hero.touching.down) hero.vy = -9.5;
  if (key === 'ArrowDown') hero.dropThrough();
});
const show = ({ positions }) => draw(canvas, world, { positions });
new Loop({ world, draw: show }).start();
