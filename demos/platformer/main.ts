import { type Level, parseTiled } from 'carom/tiled';
import { button, Controls, choice, Demo, keyHelp, row, Sound, section, toggle } from '../shell/index.js';
import { SharpTiles } from './art/tiles.js';
import { Hud } from './hud.js';
import clockTower from './level/clock-tower.tmx?raw';
import tileset from './level/tiles.svg?url';
import { OwnLevels } from './own-levels.js';
import { Game } from './rules/game.js';
import { Input } from './rules/input.js';
import { Timeline } from './rules/timeline.js';
import { TUNES } from './sound.js';
import { type Art, View } from './view.js';

const demo = await Demo.open('platformer');
const ours = { level: await parseTiled(clockTower), art: await SharpTiles.load(tileset) };
const hud = new Hud(demo.hud);
const sound = new Sound(TUNES);
const controls = new Controls(
  demo.stage,
  {
    left: ['ArrowLeft', 'KeyA'],
    right: ['ArrowRight', 'KeyD'],
    up: ['ArrowUp', 'KeyW'],
    down: ['ArrowDown', 'KeyS'],
    jump: ['Space', 'KeyX'],
    // The key marked Z is KeyY on a German keyboard.
    rewind: ['KeyZ', 'KeyY', 'ShiftLeft', 'ShiftRight'],
    restart: ['KeyR'],
  },
  {
    stick: { left: 'left', right: 'right', up: 'up', down: 'down' },
    buttons: [
      ['rewind', 'Rewind'],
      ['jump', 'Jump'],
    ],
  },
);
let playing = begin(ours.level, ours.art);
let hitboxes = false;

function begin(level: Level, art: Art, overhead?: boolean) {
  const game = new Game(level, overhead);
  const view = new View(game, art, demo.context);
  game.onEffect = (effect, where) => view.show(effect, where) && sound.play(effect);
  return { game, art, view, timeline: new Timeline(game) };
}

function play(level: Level, art: Art, overhead?: boolean): void {
  const { world } = playing.game;
  playing = begin(level, art, overhead);
  loop.world = playing.game.world;
  world.dispose();
  seenFrom.select(playing.game.overhead);
  seenFrom.hidden = level === ours.level;
}

const restart = (overhead = playing.game.overhead) => play(playing.game.level, playing.art, overhead);

function step(): void {
  controls.poll();
  if (controls.pressed('restart')) restart();
  let input = 0;
  for (const action of ['left', 'right', 'up', 'down', 'jump', 'rewind'] as const) {
    if (controls.held(action)) input |= Input[action];
  }
  playing.timeline.step(input, (world) => demo.step(world));
  if (playing.timeline.rewinding % 6 === 1) sound.play('rewind');
}

const loop = demo.run({
  world: playing.game.world,
  step,
  draw(loop, seconds) {
    playing.view.covered = controls.covered;
    playing.view.showsSolid = own.showsSolid;
    playing.view.draw(loop, seconds, playing.timeline.rewinding > 0, hitboxes);
    hud.update(playing.timeline);
  },
});

const sides = [
  [false, 'From the side'],
  [true, 'From above'],
] as const;
const seenFrom = choice('Seen', sides, false, restart);
seenFrom.hidden = true;
const own = new OwnLevels(demo, (chosen) => play(chosen?.level ?? ours.level, chosen?.images ?? ours.art), seenFrom);

demo.panel.append(
  section(
    'Controls',
    keyHelp([
      ['← →', 'Run and push'],
      ['Space', 'Jump; hold to go higher'],
      ['↑ ↓', 'Climb, drop through'],
      ['Z Shift', 'Hold to rewind'],
      ['R', 'Restart'],
    ]),
    toggle('Sound', sound.on, (on) => {
      sound.on = on;
    }),
    toggle('Hitboxes and contacts', hitboxes, (on) => {
      hitboxes = on;
    }),
    row(button('Restart', () => restart())),
  ),
  own.element,
);
demo.expose({
  loop,
  step,
  get game() {
    return playing.game;
  },
  get camera() {
    return playing.view.camera;
  },
});
