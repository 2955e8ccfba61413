import { expectThat } from '../games/game.js';
import { quality } from '../games/quality.js';
import type { Job } from '../job.js';
import { loadLibrary } from '../peers/list.js';
import { scenes } from '../staged/scenes.js';
import { medianFrame, type Timing } from './frames.js';

/** With what shows that the work was done: the events and finds of a frame, its rays that hit, and the mean speed. */
export interface StagedTiming extends Timing {
  heard: number;
  struck: number;
  speed: number;
}

const STEPS = 300;
const TIMED_MS = 700;
/** A slow peer's warm-up is cut short. Its bodies have then jammed less, which only flatters it. */
const WARM_MS = 2500;

async function stageFor(job: Job, scene) {
  if (job.peer === 'box2d') return (await import('../staged/box2d.js')).createStage(scene);
  if (job.peer === 'phaser')
    return (await import('../staged/phaser.js')).createStage(scene, await loadLibrary('phaser'));
  await (await import('./time.js')).loadCore(job);
  return (await import('../staged/carom.js')).createStage(scene);
}

export async function timeStaged(job: Job): Promise<StagedTiming> {
  const scene = scenes[job.subject];
  const stage = await stageFor(job, scene);
  const { frame: play, warm, bodies, width, height } = scene.play(stage, job.n, job.seed);
  stage.ready?.();
  const centres = new Float64Array(2 * bodies.length);
  let step = 0;
  const frame = () => {
    play(step++);
    centres.set(stage.positions().subarray(0, centres.length));
  };
  const warmBy = performance.now() + (job.peer ? WARM_MS : Infinity);
  while (step < warm && performance.now() < warmBy) frame();

  const first = step;
  Object.assign(stage, { heard: 0, struck: 0 });
  const us = medianFrame(frame, job.peer ? STEPS / 5 : STEPS, performance.now() + TIMED_MS);
  const [heard, struck] = [stage.heard / (step - first), stage.struck / (step - first)];
  play(step);
  const shapes = bodies.map(({ radius, w = 2 * radius, h = 2 * radius }) => ({ r: radius, w, h }));
  const room = { bodies: shapes, walls: [], width, height, bodiesCollide: !scene.passThrough };
  const { escaped, speed, overlap } = quality(room as never, centres, stage.positions());
  expectThat(job.peer !== undefined || escaped === 0, `${escaped} bodies escaped`);
  return { us, overlap, speed, heard, struck };
}
