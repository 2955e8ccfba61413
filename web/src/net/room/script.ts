import { checkFunction, checkRange } from '../../runtime/check.js';
import { isThenable } from '../server/admission.js';
import { Allowance } from '../server/limits.js';
import type { Clock } from '../wire/transport.js';

interface Timer {
  due: number;
  every: number | undefined;
  action(): unknown;
}

/** Runs a room's script: its listeners and timers. What they throw, at once or later, is reported and goes no further. */
export class Script<Events> {
  readonly #clock: Clock;
  readonly #onError: (error: unknown) => void;
  readonly #enter: <Result>(action: () => Result) => Result;
  readonly #listeners = new Map<keyof Events, readonly ((event: never) => unknown)[]>();
  readonly #timers = new Set<Timer>();
  /** A listener that fails in every step must not flood the log. */
  readonly #reports = new Allowance(0.1, 20);

  constructor(clock: Clock, onError: (error: unknown) => void, enter?: <Result>(action: () => Result) => Result) {
    this.#clock = clock;
    this.#onError = onError;
    this.#enter = enter ?? ((action) => action());
  }

  on<K extends keyof Events>(type: K, listener: (event: Events[K]) => unknown): () => void {
    this.#listeners.set(type, [...(this.#listeners.get(type) ?? []), checkFunction('listener', listener)]);
    return () => {
      const others = (this.#listeners.get(type) ?? []).filter((other) => other !== listener);
      this.#listeners.set(type, others);
    };
  }

  /** Returns false if a listener threw. */
  emit<K extends keyof Events>(type: K, event: Events[K]): boolean {
    let sound = true;
    for (const listener of this.#listeners.get(type) ?? []) sound = this.run(() => listener(event as never)) && sound;
    return sound;
  }

  schedule(milliseconds: number, action: () => unknown, repeats: boolean): () => void {
    const due = this.#clock() + checkRange('milliseconds', milliseconds, 0, 2 ** 48);
    const timer = { due, every: repeats ? milliseconds : undefined, action: checkFunction('action', action) };
    this.#timers.add(timer);
    return () => void this.#timers.delete(timer);
  }

  runTimers(now: number): void {
    if (this.#timers.size === 0) return;
    // A copy, so that a timer which sets another of no length cannot hold the thread.
    for (const timer of [...this.#timers]) {
      if (now < timer.due || !this.#timers.has(timer)) continue;
      if (timer.every === undefined) this.#timers.delete(timer);
      else timer.due = Math.max(timer.due + timer.every, now);
      this.run(timer.action);
    }
  }

  /** Returns false if it threw at once. */
  run(action: () => unknown): boolean {
    try {
      const result = this.#enter(action);
      if (isThenable(result)) result.then(undefined, (error) => this.report(error));
      return true;
    } catch (error) {
      this.report(error);
      return false;
    }
  }

  report(error: unknown): void {
    if (this.#reports.take(this.#clock())) this.#onError(error);
  }

  stop(): void {
    this.#listeners.clear();
    this.#timers.clear();
  }
}
