import { Worker } from 'node:worker_threads';
import type { StadiumPlan } from 'carom/net';

const MAX_WAITING = 32;

/** Reads and builds uploaded stadiums on a thread of its own, so that no room waits for another's file. */
export class StadiumBuilder {
  /** The worker answers in order. */
  readonly #waiting: { resolve(snapshot: Uint8Array): void; reject(error: Error): void }[] = [];
  #worker: Worker | undefined;

  build(plan: StadiumPlan): Promise<Uint8Array> {
    if (this.#waiting.length >= MAX_WAITING) return Promise.reject(new Error('the server is busy reading stadiums'));
    this.#worker ??= this.#start();
    this.#worker.postMessage(plan);
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  async stop(): Promise<void> {
    await this.#worker?.terminate();
  }

  #start(): Worker {
    const worker = new Worker(new URL('./stadium-worker.js', import.meta.url), { execArgv: [] });
    worker.on('message', ({ snapshot, fault }: { snapshot?: Uint8Array; fault?: string }) => {
      const asker = this.#waiting.shift();
      if (snapshot) asker?.resolve(snapshot);
      else asker?.reject(new Error(fault));
    });
    worker.on('error', (error) => console.error('The thread that reads stadiums failed:', error));
    worker.on('exit', () => {
      this.#worker = undefined;
      for (const { reject } of this.#waiting.splice(0)) reject(new Error('the stadium could not be read'));
    });
    return worker;
  }
}
