import { Camera, draw } from 'carom/draw';
import { button, choice, Demo, el, note, Pointer, section, setText, slider, toggle } from '../shell/index.js';
import { Graph } from './graph.js';
import { Peer } from './peer.js';
import type { Setup, Spoon } from './scene.js';
import { drawSpoon, moveSpoon } from './spoon.js';
import { boxColor, Swarm } from './swarm.js';

const COUNTS = [100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 30_000, 50_000, 75_000, 100_000];
/** A frame that has stepped for this long takes no more steps, so a swarm too large for the device runs slow. */
const STEP_BUDGET_MS = 8;

const demo = await Demo.open('swarm');
const graph = new Graph();
const caption = el('div.pill.left');
demo.stage.after(graph.element);
demo.sheet.tuck(graph.element);
demo.hud.append(caption, graph.brief);

const camera = new Camera();
const pointer = new Pointer(demo.canvas);
const spoon: Spoon = { x: 0, y: 0, vx: 0, vy: 0, radius: 1, turn: 1 };
const wanted = { shape: 'discs' as Setup['shape'], count: 10_000, racing: false, watchingPeer: false };
let swarm = newSwarm();
let peer: Peer | null = null;
let spentMs = 0;

function newSwarm(): Swarm {
  const { width, height } = camera.measure(demo.canvas);
  return new Swarm({ shape: wanted.shape, count: wanted.count, aspect: Math.min(4, Math.max(0.25, width / height)) });
}

/** Both engines start again, from the same bodies. */
function restart(): void {
  const old = swarm;
  swarm = newSwarm();
  loop.world = swarm.world;
  old.world.dispose();
  peer?.stop();
  graph.peer.clear();
  graph.own.clear();
  demo.resetTimings();
  const failed = (reason: string) => {
    graph.peer.clear();
    demo.toast(`Box2D stopped: ${reason}`, 'error');
  };
  peer = wanted.racing ? new Peer(swarm.setup, (ms) => graph.peer.record(ms), failed) : null;
}

let restartTimer = 0;
function restartSoon(): void {
  clearTimeout(restartTimer);
  restartTimer = window.setTimeout(restart, 150);
}

const loop = demo.run({
  world: swarm.world,
  step() {
    if (spentMs > STEP_BUDGET_MS) return;
    moveSpoon(spoon, pointer, camera, swarm.area, swarm.world.tick);
    swarm.stir(spoon);
    const ms = demo.step(swarm.world);
    spentMs += ms;
    graph.own.record(ms);
    peer?.step(spoon, wanted.watchingPeer);
  },
  draw() {
    spentMs = 0;
    const { shape, count } = swarm.setup;
    const theirs = wanted.watchingPeer && peer?.positions;
    camera.measure(demo.canvas).fit(swarm.area, 6);
    const positions = theirs ? withWalls(theirs) : loop.positions;
    draw(demo.canvas, swarm.world, {
      camera,
      positions,
      scenery: false,
      color: shape === 'boxes' ? boxColor : undefined,
    });
    drawSpoon(demo.context, camera, spoon);
    setText(caption, `${count.toLocaleString('en-US')} ${shape} in ${theirs ? 'Box2D' : 'carom'}`);
    graph.peer.placeholder = peer ? { loading: 'starting…', running: '–', failed: 'failed' }[peer.state] : 'off';
    watch.hidden = peer?.state !== 'running';
    graph.draw();
  },
});

/** A BoxWorld's positions end with those of its walls. */
function withWalls(bodies: Float64Array): Float64Array {
  const all = loop.positions;
  all.set(bodies);
  return all;
}

function setting<Key extends keyof typeof wanted>(key: Key, then = () => {}) {
  return (value: (typeof wanted)[Key]) => {
    wanted[key] = value;
    then();
  };
}

const shapes = [
  ['discs', 'Discs'],
  ['boxes', 'Boxes'],
] as const;
const engines = [
  [false, 'Watch carom'],
  [true, 'Watch Box2D'],
] as const;
const watch = choice('Engine to watch', engines, false, setting('watchingPeer'));
const format = (index: number) => COUNTS[index].toLocaleString('en-US');
const sizes = { min: 0, max: COUNTS.length - 1, value: COUNTS.indexOf(wanted.count), format };
watch.hidden = true;
demo.panel.append(
  section(
    'Swarm',
    choice('Shape', shapes, wanted.shape, setting('shape', restart)),
    slider('Bodies', sizes, (index) => setting('count', restartSoon)(COUNTS[index])),
    button('Start again', restart),
    note('Move over the swarm to stir it. Press for a wider whirl, the other way round.'),
  ),
  section(
    'Race',
    toggle('Run Box2D v3 beside it', false, setting('racing', restart)),
    watch,
    note(
      'Box2D is downloaded when you switch it on. It gets the same bodies and the same pointer, in a worker, with one ',
      'substep and no rotation, which is its fastest. Only the step is timed. An engine that cannot keep up runs slow.',
    ),
  ),
);
demo.expose({
  camera,
  loop,
  spoon,
  graph,
  get swarm() {
    return swarm;
  },
  get peer() {
    return peer;
  },
});
