import { button, Controls, Demo, keyHelp, note, Sound, section, toggle } from '../shell/index.js';
import { Hud } from './hud.js';
import { Survivors } from './rules/game.js';
import { LOUDNESS, TUNES } from './sound.js';
import { View } from './view.js';

const PICKS = ['first', 'second', 'third'] as const;

const demo = await Demo.open('survivors');
const view = new View(demo.context);
const hud = new Hud(demo.hud, restart);
const sound = new Sound(TUNES);
const controls = new Controls(
  demo.stage,
  {
    left: ['ArrowLeft', 'KeyA'],
    right: ['ArrowRight', 'KeyD'],
    up: ['ArrowUp', 'KeyW'],
    down: ['ArrowDown', 'KeyS'],
    build: ['Space'],
    first: ['Digit1', 'Numpad1'],
    second: ['Digit2', 'Numpad2'],
    third: ['Digit3', 'Numpad3'],
    restart: ['KeyR'],
  },
  { stick: { left: 'left', right: 'right', up: 'up', down: 'down' }, buttons: [['build', 'Turret']] },
);
let seed = 0;
let game = newGame();

function newGame(): Survivors {
  const made = new Survivors(++seed);
  made.onEffect = (effect, at) => {
    view.show(effect, at);
    sound.play(effect, LOUDNESS[effect]);
  };
  return made;
}

function restart(): void {
  game.world.dispose();
  game = newGame();
  loop.world = game.world;
  demo.resetTimings();
}

const loop = demo.run({
  world: game.world,
  step() {
    controls.poll();
    if (controls.pressed('restart')) restart();
    const picked = game.offer.find((_, place) => controls.pressed(PICKS[place]));
    if (picked) game.choose(picked);
    if (game.paused) return;
    game.control({ x: controls.axis('left', 'right'), y: controls.axis('up', 'down'), build: controls.held('build') });
    demo.step(game.world);
  },
  draw(loop, seconds) {
    view.draw(game, loop, seconds);
    hud.update(game);
    demo.stage.classList.toggle('charging', game.weapons.charge < 1);
  },
});

demo.panel.append(
  section(
    'Controls',
    keyHelp([
      ['← ↑ ↓ →', 'Run'],
      ['Space', 'Build a turret, once your ring is full'],
      ['1 2 3', 'Choose an upgrade'],
      ['R', 'New game'],
    ]),
    note('Walls hold the horde back until it gnaws through, or you shoot them down. The queen comes at 1:40.'),
    button('New game', restart),
    toggle('Sound', sound.on, (on) => {
      sound.on = on;
    }),
  ),
  section(
    'In the engine',
    note(
      'Every enemy is a ball that presses on the others by its mass. Bolts and blades are sensors, walls are tiles, ' +
        'and a turret asks the world for the nearest enemy.',
    ),
  ),
);
demo.expose({
  loop,
  camera: view.camera,
  get game() {
    return game;
  },
});
