// Runs in Chromium. Plays a scene on either engine, with no screen and a clock of its own.
import { memoryUsage, setStrict } from 'carom';
import { caromPlugin } from 'carom/phaser';
import Phaser from 'phaser';
import * as onArcade from '../../../demos/phaser/on-arcade.ts';
import * as onCarom from '../../../demos/phaser/on-carom.ts';

setStrict(true);
const HOST = { type: Phaser.HEADLESS, width: 640, height: 480, banner: false, audio: { noAudio: true } };
const FRAME = 1000 / 60;

/** Resolves to the game, booted and with its own loop stopped. */
async function boot(start) {
  const booted = Promise.withResolvers();
  window.onerror = (...report) => booted.reject(report.at(-1));
  const game = await start({ ...HOST, callbacks: { postBoot: booted.resolve } });
  await booted.promise;
  game.loop.raf.stop();
  return game;
}

/** `build` makes the scene, and may return its `update`. What it passes to `log` goes into `logged`. */
async function openScene(engine, build, { gravity = 600, hertz, arcade, plugin } = {}) {
  const logged = [];
  let update;
  let frame = 0;
  const scene = {
    create() {
      const texture = (w, h) => {
        if (!this.textures.exists(`${w}x${h}`)) this.textures.createCanvas(`${w}x${h}`, w, h);
        return `${w}x${h}`;
      };
      const layerOf = (rows, x = 0, y = 0) => {
        const data = rows.map((row) => [...row].map((mark) => (mark === '.' ? -1 : Number(mark))));
        const map = this.make.tilemap({ data, tileWidth: 32, tileHeight: 32 });
        return map.createLayer(0, map.addTilesetImage(texture(128, 32)), x, y);
      };
      const { physics } = this;
      const sprite = (x, y, w = 20, h = w) => physics.add.sprite(x, y, texture(w, h));
      const wall = (x, y, w, h) => physics.add.staticImage(x, y, texture(w, h));
      const log = (...values) => logged.push([frame, ...values]);
      update = build({ scene: this, physics, add: physics.add, texture, layerOf, sprite, wall, log, memoryUsage });
    },
    update: () => update?.(frame),
  };
  const physics = { default: 'arcade', arcade: { gravity: { y: gravity }, ...arcade } };
  const plugins = { scene: engine === 'carom' ? [await caromPlugin(plugin?.())] : [] };
  const game = await boot((host) => new Phaser.Game({ ...host, physics, plugins, scene }));
  const started = game.loop.lastTime;
  function advance(frames) {
    for (const end = frame + frames; frame < end; frame++) {
      if (hertz) game.loop.step(started + ((frame + 1) * 1000) / hertz);
      else game.headlessStep(frame * FRAME, FRAME);
    }
  }
  return { game, logged, advance };
}

async function play(engine, build, { frames = 120, ...settings } = {}) {
  const { game, logged, advance } = await openScene(engine, build, settings);
  try {
    advance(frames);
    return logged;
  } finally {
    game.runDestroy();
  }
}

/** Plays the demo. `route` lists how many frames to hold which actions. */
async function playCavern(engine, route, from) {
  const game = await boot({ arcade: onArcade, carom: onCarom }[engine].start);
  const scene = game.scene.getAt(0);
  try {
    if (from) scene.miner.body.reset(...from);
    const frames = route.flatMap(([count, actions]) => Array(count).fill(actions));
    return frames.map((actions, frame) => {
      scene.held = (action) => actions.includes(action);
      game.headlessStep(frame * FRAME, FRAME);
      const crateTop = Math.min(...scene.crates.getChildren().map(({ body }) => body.top));
      return { x: scene.miner.x, y: scene.miner.y, crateTop, ...scene.tally };
    });
  } finally {
    game.runDestroy();
  }
}

Object.assign(window, { openScene, play, playCavern });
