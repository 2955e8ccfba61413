import type { Entity } from 'carom';
import { Camera, draw } from 'carom/draw';
import type { Loop } from 'carom/loop';
import {
  button,
  Controls,
  Demo,
  el,
  keyHelp,
  note,
  Pointer,
  row,
  Sparks,
  section,
  setText,
  toggle,
} from '../shell/index.js';
import { colorOf, drawFittings, drawThing } from './art.js';
import { tug, Workshop } from './game.js';
import { bounds, TILE } from './level.js';
import { EventLog } from './log.js';
import { centreOf, thing } from './things.js';

/** On a small screen the camera follows the player rather than zoom out further than this. */
const LEAST_ZOOM = 1.15;
const WALL = 0x5d7896;

const demo = await Demo.open('hitboxes');
const show = { hitboxes: false, contacts: false };
const camera = new Camera();
const sparks = new Sparks();
const log = new EventLog();
const pointer = new Pointer(demo.canvas);
const controls = new Controls(
  demo.stage,
  {
    left: ['ArrowLeft', 'KeyA'],
    right: ['ArrowRight', 'KeyD'],
    jump: ['ArrowUp', 'KeyW', 'Space'],
    shield: ['ArrowDown', 'KeyS'],
    fire: ['KeyX'],
  },
  {
    stick: { left: 'left', right: 'right', down: 'shield' },
    buttons: [
      ['fire', 'Fire'],
      ['jump', 'Jump'],
    ],
  },
);
let game = newGame();
let held: Entity | null = null;

function newGame(): Workshop {
  const made = new Workshop((world) => log.listen(world));
  made.onBurst = (entity) => {
    const { x, y } = centreOf(entity);
    sparks.burst(x, y, colorOf(entity), thing(entity).kind === 'crate' ? 36 : 12);
  };
  camera.follow(made.player.x, made.player.y, 0, 0);
  return made;
}

function crateUnderPointer(): Entity | null {
  const { x, y } = camera.toWorld(pointer.x, pointer.y);
  const found = [...game.world.queryPoint(x, y), ...game.world.queryBox({ x: x - 6, y: y - 6, w: 12, h: 12 })];
  return found.find(({ entity }) => thing(entity).kind === 'crate')?.entity ?? null;
}
pointer.onPress = () => {
  held = crateUnderPointer();
};

function aim(loop: Loop, seconds: number): void {
  const { x, y } = camera;
  camera.measure(demo.canvas).fit(bounds);
  if (camera.zoom >= LEAST_ZOOM && !controls.covered) return;
  const zoom = Math.max(LEAST_ZOOM, camera.width / bounds.w, (camera.height - controls.covered) / bounds.h);
  Object.assign(camera, { x, y, zoom });
  const at = loop.positionOf(game.player);
  // The floor stays above the thumbs.
  const overhang = Math.max(0, controls.covered / zoom - 2 * TILE);
  camera.follow(at.x, at.y, seconds, 0.12).confine({ ...bounds, h: bounds.h + overhang });
}

function render(loop: Loop, seconds: number): void {
  const { context, canvas } = demo;
  const { world } = game;
  const view = { camera, positions: loop.positions };
  draw(canvas, world, { ...view, scenery: false, bodies: false, theme: { background: WALL } });
  context.save();
  camera.apply(context);
  drawFittings(context, world.tick);
  draw(context, world, { ...view, background: false, bodies: false, theme: { tile: WALL } });
  // Hides the lip on the roof, which nobody can stand on.
  context.fillStyle = `#${WALL.toString(16)}`;
  context.fillRect(-1, -1, bounds.w + 2, 4);
  for (const entity of world.entities) drawThing(context, entity, loop.positionOf(entity), world.tick, game.facing);
  sparks.draw(context, seconds);
  if (held && !held.removed) {
    const [from, to] = [centreOf(held), camera.toWorld(pointer.x, pointer.y)];
    context.strokeStyle = '#f1eee6';
    context.stroke(new Path2D(`M${from.x} ${from.y}L${to.x} ${to.y}`));
  }
  context.restore();
  draw(context, world, {
    ...view,
    background: false,
    scenery: false,
    bodies: show.hitboxes,
    wireframe: true,
    color: (hitbox) => ('physical' in hitbox && hitbox.physical ? 0xffffff : 0xff5fd2),
    touches: show.hitboxes,
    contacts: show.contacts,
    velocities: show.contacts,
  });
  canvas.style.cursor = held ? 'grabbing' : pointer.present && crateUnderPointer() ? 'grab' : '';
}

const coins = el('span.coins', { id: 'coins' });
const crushed = el('span', { id: 'crushed' });
const loop = demo.run({
  world: game.world,
  step() {
    controls.poll();
    game.control({
      walk: controls.axis('left', 'right'),
      jump: controls.pressed('jump'),
      fire: controls.pressed('fire'),
      shield: controls.held('shield'),
    });
    if (!pointer.down || held?.removed) held = null;
    if (held) tug(held, camera.toWorld(pointer.x, pointer.y));
    demo.step(game.world);
  },
  draw(loop, seconds) {
    aim(loop, seconds);
    render(loop, seconds);
    log.flush();
    setText(coins, `● ${game.tally.coins}`);
    setText(crushed, `${game.tally.crushed} crushed`);
  },
});

function reset(): void {
  game.world.dispose();
  game = newGame();
  held = null;
  loop.world = game.world;
}

const showing = (label: string, key: keyof typeof show) =>
  toggle(label, show[key], (on) => {
    show[key] = on;
  });
demo.hud.append(el('div.pill', {}, coins, crushed));
demo.panel.append(
  log.element,
  section(
    'Controls',
    keyHelp([
      ['← →', 'Walk and push'],
      ['↑ Space', 'Jump'],
      ['X ↓', 'Throw a fireball, shield'],
    ]),
    note('Drag any crate. The log knows it by its number; the darker it is, the heavier.'),
  ),
  section(
    'Show',
    showing('Hitboxes and touches', 'hitboxes'),
    showing('Contacts and velocities', 'contacts'),
    toggle('Slow motion', false, (slow) => {
      loop.speed = slow ? 0.2 : 1;
    }),
    row(button('Reset', reset)),
  ),
);
demo.expose({
  loop,
  camera,
  get game() {
    return game;
  },
});
