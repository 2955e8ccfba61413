// One measurement, as a process or a page runs it.
import type { PeerName } from './peers/list.js';

export const TIMEOUT_MS = 60_000;

// Imported late, so that a job loads only what it measures.
const tasks = {
  time: async () => (await import('./tasks/time.js')).timeGame,
  timePeer: async () => (await import('./tasks/time-peer.js')).timePeer,
  timeStaged: async () => (await import('./tasks/time-staged.js')).timeStaged,
  timeFeature: async () => (await import('./tasks/time-feature.js')).timeFeature,
  allocation: async () => (await import('./tasks/memory.js')).allocation,
  footprint: async () => (await import('./tasks/memory.js')).footprint,
  rollback: async () => (await import('./tasks/rollback.js')).rollback,
  firstStep: async () => (await import('./tasks/first-step.js')).firstStep,
  worst: async () => (await import('./tasks/worst.js')).worst,
  refusal: async () => (await import('./tasks/refusals.js')).refusal,
  leak: async () => (await import('./tasks/leaks.js')).leak,
};

export interface Job {
  task: keyof typeof tasks;
  /** The name of what the task runs. */
  subject: string;
  n?: number;
  seed?: number;
  peer?: PeerName;
  simd?: boolean;
  profile?: boolean;
}

export async function perform(job: Job): Promise<unknown> {
  return (await tasks[job.task]())(job);
}
