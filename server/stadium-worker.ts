import { parentPort } from 'node:worker_threads';
import { parseStadium } from 'carom';

parentPort?.on('message', (file: string) => {
  try {
    parentPort?.postMessage({ stadium: parseStadium(file) });
  } catch (error) {
    parentPort?.postMessage({ fault: (error as Error).message });
  }
});
