// Crushing: a press stops on what it squeezes, which gets an event.
import { init, World } from 'carom';
import { draw } from 'carom/draw';
import { Loop } from 'carom/loop';

await init();
const canvas = document.querySelector('canvas');
const world = new World({ gravity: { y: 0.5 } });
world.addEntity({ y: 280, w: 480, h: 40, mass: Infinity });
const press = world.addEntity({ x: 190, y: -100, w: 100, h: 240, mass: Infinity });
world.on('crushed', ({ entity, axis }) => {
  console.log(`crushed along ${axis}`);
  entity.remove();
});

function step() {
  const beat = world.tick % 120;
  if (beat === 0) world.addEntity({ x: 225, y: 150, w: 30, h: 30 });
  press.vy = beat < 60 ? 2.25 : -2.25;
  world.step();
}
const show = ({ positions }) => draw(canvas, world, { positions });
new Loop({ world, step, draw: show }).start();
