import { checkInteger } from '../../runtime/check.js';
import { CaromError } from '../../runtime/errors.js';
import { Emitter } from '../emitter.js';
import { SESSION_OPTIONS } from '../known-options.js';
import { toJson } from '../values.js';
import type { Game, GameTypes } from './game.js';
import type { Happenings } from './journal.js';
import { Machine, type Occurrence } from './machine.js';
import { SyncTest } from './sync-test.js';

export interface SessionOptions {
  /**
   * Finds rules that are not deterministic. Each step is also run by a second copy of the game, after it has guessed
   * this many steps ahead and rolled back (8 for `true`); a difference throws a SyncError.
   */
  syncTest?: boolean | number;
}

export interface SessionEvents<T extends GameTypes> {
  event: T['event'] & { tick: number };
}

/** @internal Sees each happening after it has succeeded. */
export interface Observer extends Happenings {
  occurred?(occurrence: Occurrence<GameTypes['event']>): void;
}

/** The one true run of a game: offline, under a sync test or a Recorder, or inside a NetServer. */
export class Session<T extends GameTypes> extends Emitter<SessionEvents<T>> {
  /** @internal */
  readonly machine: Machine<T>;
  /** @internal */
  readonly observers = new Set<Observer>();
  readonly #syncTest: SyncTest<T> | undefined;
  #lastPlayer = 0;

  constructor(game: Game<T>, options: SessionOptions = {}) {
    super();
    const { syncTest = false } = SESSION_OPTIONS.check(options);
    const depth = typeof syncTest === 'boolean' ? 8 : checkInteger('syncTest', syncTest, 1, 600);
    this.machine = new Machine(game);
    this.#syncTest = syncTest ? new SyncTest(this.machine, depth) : undefined;
    if (this.#syncTest) this.observers.add(this.#syncTest);
  }

  get game(): Game<T> {
    return this.machine.game;
  }

  get sim(): T['sim'] {
    return this.machine.sim;
  }

  get state(): T['state'] {
    return this.machine.state;
  }

  get tick(): number {
    return this.machine.tick;
  }

  /** Ids, in the order of joining. */
  get players(): readonly number[] {
    return this.machine.players;
  }

  /** Adds a player and returns their id, which is never used again. */
  join(info?: unknown): number {
    const player = this.#lastPlayer + 1;
    const json = toJson(info);
    this.#undoOnError(() => this.machine.join(player, json));
    this.#lastPlayer = player;
    for (const observer of this.observers) observer.join(player, json);
    this.#report();
    return player;
  }

  leave(player: number): void {
    this.machine.leave(player);
    for (const observer of this.observers) observer.leave(player);
    this.#report();
  }

  /** Sets the 32 bits that a player holds from the next step on. */
  setInput(player: number, input: number): void {
    const changed = this.machine.input(player) !== input;
    this.machine.setInput(player, input);
    if (changed) for (const observer of this.observers) observer.setInput(player, input);
  }

  /** Runs a command, as the server unless `player` is given. `allow` is not asked. One that throws changes nothing. */
  command(command: T['command'], player = 0): void {
    if (player !== 0 && !this.players.includes(player)) {
      throw new CaromError('bad-argument', `there is no player ${player}`);
    }
    const json = toJson(command);
    this.#undoOnError(() => this.machine.command(player, json));
    for (const observer of this.observers) observer.command(player, json);
    this.#report();
  }

  step(count = 1): void {
    for (let left = checkInteger('count', count, 0, 2 ** 31); left > 0; left--) {
      this.machine.step();
      for (const observer of this.observers) observer.step();
      this.#report();
    }
  }

  /** 32 bits of the simulation, the game's state, the players and their inputs. */
  checksum(): number {
    return this.machine.checksum();
  }

  /** Frees the simulation. */
  dispose(): void {
    this.#syncTest?.dispose();
    this.observers.clear();
    this.sim.dispose?.();
  }

  #undoOnError(change: () => void): void {
    const before = this.machine.snapshot();
    try {
      change();
    } catch (error) {
      this.machine.restore(before);
      this.machine.events.length = 0;
      throw error;
    }
  }

  #report(): void {
    if (this.machine.events.length === 0) return;
    for (const occurrence of this.machine.events.splice(0)) {
      for (const observer of this.observers) observer.occurred?.(occurrence);
      this.enqueue('event', { ...occurrence.event, tick: occurrence.tick });
    }
    this.deliver();
  }
}
