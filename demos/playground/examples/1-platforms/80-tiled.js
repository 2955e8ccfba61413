// A Tiled map: its solid layers become tiles, and its objects entities.
import { init, World } from 'carom';
import { draw } from 'carom/draw';
import { Loop } from 'carom/loop';
import { addLevel, parseTiled } from 'carom/tiled';

await init();
const canvas = document.querySelector('canvas');
const level = await parseTiled(`
<map orientation="orthogonal" width="6" height="4" tilewidth="80" tileheight="80">
  <tileset firstgid="1" name="rock" tilewidth="80" tileheight="80" tilecount="1"/>
  <layer name="solid" width="6" height="4">
    <data encoding="csv">0,0,0,0,0,0, 1,0,0,0,0,1, 1,0,0,1,0,1, 1,1,1,1,1,1</data>
  </layer>
  <objectgroup name="things">
    <object id="1" type="slime" x="110" y="0" width="30" height="30"/>
    <object id="2" type="slime" x="265" y="20" width="30" height="30"/>
  </objectgroup>
</map>`);
const world = new World({ gravity: { y: 0.3 } });
addLevel(world, level, { spawn: { slime: { bounce: 1 } } });

const show = ({ positions }) => draw(canvas, world, { positions });
new Loop({ world, draw: show }).start();
