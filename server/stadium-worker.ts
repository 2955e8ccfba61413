import { parentPort } from 'node:worker_threads';
import { init } from 'carom';
import { buildStadium, type StadiumPlan } from 'carom/net';

await init();
parentPort?.on('message', (plan: StadiumPlan) => {
  try {
    parentPort?.postMessage({ snapshot: buildStadium(plan) });
  } catch (error) {
    parentPort?.postMessage({ fault: (error as Error).message });
  }
});
