import { init, World } from 'carom';
import { draw } from 'carom/draw';
import { Loop } from 'carom/loop';

await init();
const canvas = document.querySelector('#game');
const world = new World({ gravity: { y: 0.4 } });
const map = ['1000000001'.repeat(4), '1000110001', '1000000001', '1111111111'];
const tiles = [...map.join('')].map(Number);
world.addTileLayer({ columns: 10, rows: 7, tileWidth: 32, tiles });

const hero = world.addEntity({ x: 40, y: 160, w: 18, h: 24, vx: 2 });
world.addEntity({ x: 154, y: 90, w: 12, h: 12, group: 'sensor' });
hero.on('hit', ({ side }) => {
  if (side === 'left') hero.vx = 2;
  if (side === 'right') hero.vx = -2;
});
hero.on('overlap', ({ other }) => other.teleport(40 + Math.random() * 228, 90));
canvas.onpointerdown = () => {
  if (hero.touching.down) hero.vy = -8.5;
};

new Loop({
  world,
  draw: ({ positions }) => draw(canvas, world, { positions }),
}).start();
