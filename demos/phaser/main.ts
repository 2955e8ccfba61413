import Phaser from 'phaser';
import { button, Controls, choice, Demo, el, keyHelp, note, row, section, setText, toggle } from '../shell/index.js';
import type { Action, Cavern } from './cavern.js';
import { HEIGHT, placesOf, WIDTH } from './level.js';
import * as onArcade from './on-arcade.js';
import arcadeText from './on-arcade.ts?raw';
import * as onCarom from './on-carom.js';
import caromText from './on-carom.ts?raw';

const ENGINES = { arcade: onArcade, carom: onCarom };
type Engine = keyof typeof ENGINES;
/** The least of the cavern's width that is in view, in px. */
const NARROWEST_VIEW = 320;

const demo = await Demo.open('phaser', 'a frame of physics');
const controls = new Controls<Action>(
  demo.stage,
  { left: ['ArrowLeft', 'KeyA'], right: ['ArrowRight', 'KeyD'], jump: ['ArrowUp', 'KeyW', 'Space'], fire: ['KeyX'] },
  {
    stick: { left: 'left', right: 'right' },
    buttons: [
      ['fire', 'Fire'],
      ['jump', 'Jump'],
    ],
  },
);
const score = el('div.pill', { id: 'score' });
demo.hud.append(score);

const state: { engine?: Engine; game?: Phaser.Game; scene?: Cavern } = {};
let showsBodies = false;
let switching = Promise.resolve();

async function play(engine: Engine): Promise<void> {
  const { game: old } = state;
  Object.assign(state, { engine: undefined, scene: undefined });
  if (old) await new Promise((resolve) => old.events.once('destroy', resolve) && old.destroy(false));
  state.game = await ENGINES[engine].start({
    type: Phaser.CANVAS,
    canvas: demo.canvas,
    context: demo.context,
    parent: null,
    backgroundColor: '#182330',
    pixelArt: true,
    banner: false,
    audio: { noAudio: true },
    input: { keyboard: false, mouse: false, touch: false },
    callbacks: {
      postBoot(game) {
        const scene = game.scene.getAt(0) as Cavern;
        scene.held = (action) => controls.held(action);
        scene.events.on('create', () => Object.assign(state, { engine, scene }).scene.physics.disableUpdate());
        scene.events.on('update', (time: number, delta: number) => frame(scene, time, delta));
        if (scene.miner) scene.scene.restart();
      },
    },
  });
}

/** Runs the physics from here, so that the status bar can time it. */
function frame(scene: Cavern, time: number, delta: number): void {
  if (state.scene !== scene) return;
  const { world } = scene.physics;
  controls.poll();
  demo.step({ step: () => world.update(time, delta) });
  if (showsBodies && !world.debugGraphic) world.createDebugGraphic();
  world.drawDebug = showsBodies;
  world.debugGraphic?.setVisible(showsBodies);
  fitToStage(scene);
  const { gems, panes } = scene.tally;
  setText(score, `${gems} of ${placesOf('g').length} gems · ${panes} of ${placesOf('|').length} panes`);
}

function fitToStage({ scale, cameras }: Cavern): void {
  const [width, height] = [demo.stage.clientWidth, demo.stage.clientHeight].map((px) =>
    Math.round(px * devicePixelRatio),
  );
  if (width === 0 || height === 0) return;
  if (scale.width !== width || scale.height !== height) scale.resize(width, height);
  const free = height - controls.covered * devicePixelRatio;
  const zoom = Math.min(free / HEIGHT, width / NARROWEST_VIEW);
  cameras.main.setZoom(zoom).setBounds(0, HEIGHT - free / zoom, WIDTH, height / zoom);
}

function switchTo(engine: Engine): void {
  demo.resetTimings();
  switching = switching.then(() => play(engine));
}

const added = caromText.split('\n').filter((line) => !arcadeText.split('\n').includes(line));
demo.panel.append(
  section(
    'Physics',
    choice<Engine>(
      'Physics',
      [
        ['arcade', 'Arcade'],
        ['carom', 'carom'],
      ],
      'carom',
      switchTo,
    ),
    toggle('Show bodies', showsBodies, (checked) => {
      showsBodies = checked;
    }),
    row(button('Start again', () => state.scene?.scene.restart())),
    note('The left half plays the same on both. On the right, walk up the ramp, watch the stack and shoot the glass.'),
  ),
  section('The whole port', ...added.map((line) => note(el('code', {}, `+ ${line.trim()}`)))),
  section(
    'Keys',
    keyHelp([
      ['← →', 'Run'],
      ['↑ Space', 'Jump'],
      ['X', 'Fire'],
    ]),
  ),
);
// Phaser runs the game. This loop only counts frames for the status bar.
demo.run({ step() {} });
switchTo('carom');
demo.expose(state);
