import { type Cast, FEATURES, featureGame } from '../games/features.js';
import { expectThat, frameOf, type Game, SETTLE } from '../games/game.js';
import { quality } from '../games/quality.js';
import type { Job } from '../job.js';
import { median, timeFrames } from './frames.js';
import { loadCore } from './time.js';

/** Microseconds a frame, with the feature and without. */
export type FeatureCost = Record<Cast, { us: number; plainUs: number }>;

const BATCHES = 24;
const BATCH = 8;

/** The two take turns in one process, so that both meet the same machine. */
function compare(cast: Cast, { subject, n, seed }: Job) {
  const games = [featureGame(cast, FEATURES[subject], n, seed), featureGame(cast, undefined, n, seed)];
  const frames = games.map((game) => frameOf(game as unknown as Game));
  for (let step = 0; step < 3 * SETTLE; step++) for (const frame of frames) frame();
  const batches = Array.from({ length: BATCHES }, () => frames.map((frame) => timeFrames(frame, BATCH)));

  const [{ scene, world }] = games;
  const before = world.positions.slice();
  frames[0]();
  const { escaped, speed } = quality(scene, before, world.positions);
  expectThat(escaped === 0 && speed > 0.3, `of the ${cast}, ${escaped} escaped, and the mean speed is ${speed}`);
  const [us, plainUs] = frames.map((_, i) => median(batches.map((batch) => batch[i])));
  return { us, plainUs };
}

export async function timeFeature(job: Job): Promise<FeatureCost> {
  await loadCore(job);
  return { walkers: compare('walkers', job), crowd: compare('crowd', job) };
}
