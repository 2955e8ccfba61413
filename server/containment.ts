import { AsyncLocalStorage } from 'node:async_hooks';

/** Knows whose script started a timer or a promise, so that what escapes from one does not end the process. */
export class Containment {
  readonly #reporter = new AsyncLocalStorage<(error: unknown) => void>();

  constructor() {
    // Node treats a rejection that nobody handles as such an exception too.
    process.on('uncaughtException', this.#catch);
  }

  /** What `action` starts, however late it fails, goes to `report`. */
  run<Result>(report: (error: unknown) => void, action: () => Result): Result {
    return this.#reporter.run(report, action);
  }

  stop(): void {
    process.off('uncaughtException', this.#catch);
    this.#reporter.disable();
  }

  readonly #catch = (error: unknown): void => {
    const report = this.#reporter.getStore();
    if (report) {
      report(error);
    } else if (process.listenerCount('uncaughtException') === 1) {
      // No script's doing, so it ends as it would have without this listener.
      console.error(error);
      process.exit(1);
    }
  };
}
