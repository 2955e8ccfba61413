import { Worker } from 'node:worker_threads';
import type { Stadium } from 'carom';

const MAX_WAITING = 32;

/** Parses uploaded stadiums on a thread of its own, so that no room waits for another's file. */
export class StadiumReader {
  /** The worker answers in order. */
  readonly #waiting: { resolve(stadium: Stadium): void; reject(error: Error): void }[] = [];
  #worker: Worker | undefined;

  parse(file: string): Promise<Stadium> {
    if (this.#waiting.length >= MAX_WAITING) return Promise.reject(new Error('the server is busy reading stadiums'));
    this.#worker ??= this.#start();
    this.#worker.postMessage(file);
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  async stop(): Promise<void> {
    await this.#worker?.terminate();
  }

  #start(): Worker {
    const worker = new Worker(new URL('./stadium-worker.js', import.meta.url), { execArgv: [] });
    worker.on('message', ({ stadium, fault }: { stadium?: Stadium; fault?: string }) => {
      const asker = this.#waiting.shift();
      if (stadium) asker?.resolve(stadium);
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
