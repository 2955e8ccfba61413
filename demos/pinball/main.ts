import { button, Controls, Demo, keyHelp, note, Sound, section, toggle } from '../shell/index.js';
import { Hud } from './hud.js';
import { Pinball } from './rules/game.js';
import { TUNES } from './sound.js';
import { View } from './view.js';

const demo = await Demo.open('pinball');
const view = new View(demo.context);
const hud = new Hud(demo.hud);
const sound = new Sound(TUNES);
const controls = new Controls(
  demo.stage,
  {
    left: ['ArrowLeft', 'KeyA', 'KeyZ'],
    right: ['ArrowRight', 'KeyD', 'KeyM'],
    plunger: ['Space', 'ArrowDown', 'KeyS'],
    restart: ['KeyR'],
  },
  {
    buttons: [
      ['left', 'Left flipper'],
      ['right', 'Right flipper'],
      ['plunger', 'Launch'],
    ],
  },
);
let game = newGame();

function newGame(): Pinball {
  const made = new Pinball();
  made.onEffect = (effect, at, points) => {
    view.show(effect, at, points);
    hud.cheer(made, effect);
    sound.play(effect);
  };
  return made;
}

function restart(): void {
  game.world.dispose();
  game = newGame();
  loop.world = game.world;
}

const loop = demo.run({
  world: game.world,
  step() {
    controls.poll();
    if (controls.pressed('restart') || (game.over && controls.pressed('plunger'))) restart();
    game.control({ left: controls.held('left'), right: controls.held('right'), plunger: controls.held('plunger') });
    demo.step(game.world);
  },
  draw(loop, seconds) {
    view.draw(game, loop, seconds);
    hud.update(game);
    demo.stage.classList.toggle('in-play', !game.waiting && !game.over);
  },
});

demo.panel.append(
  section(
    'Controls',
    keyHelp([
      ['← →', 'Flippers; they also shift the lit letters'],
      ['Space', 'Hold to aim, let go to launch'],
      ['R', 'New game'],
    ]),
    note('Break ten bricks for multi-ball, when the two orbits pay jackpots. Light C A R O M to raise the multiplier.'),
    button('New game', restart),
  ),
  section(
    'Options',
    toggle('Sound', sound.on, (on) => {
      sound.on = on;
    }),
    toggle('Hitboxes', view.hitboxes, (on) => {
      view.hitboxes = on;
    }),
    toggle('Slow motion', false, (on) => {
      loop.speed = on ? 0.3 : 1;
    }),
  ),
  section(
    'The dotted line',
    note('It is the shot itself. Each step, the game takes a checkpoint, launches, steps silently and rewinds.'),
  ),
);
demo.expose({
  loop,
  camera: view.camera,
  get game() {
    return game;
  },
});
