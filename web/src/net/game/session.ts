import { checkInteger } from '../../runtime/check.js';
import { CaromError } from '../../runtime/errors.js';
import { Emitter } from '../emitter.js';
import { SESSION_OPTIONS } from '../known-options.js';
import { checkInput, toJson } from '../values.js';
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
  /** Where `play.random()` starts, in place of the game's own seed. */
  seed?: number;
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
    const { syncTest = false, seed = game?.seed } = SESSION_OPTIONS.check(options);
    const depth = typeof syncTest === 'boolean' ? 8 : checkInteger('syncTest', syncTest, 1, 600);
    this.machine = new Machine(game, seed);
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

  /** The key that `play.spawn` gave it. */
  keyOf(thing: { readonly id: number }): string | undefined {
    return this.machine.keyOf(thing);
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

  /** If the game's `leave` throws, so does this, after the player has left. */
  leave(player: number): void {
    const fault = this.machine.leave(player);
    for (const observer of this.observers) observer.leave(player);
    this.#report();
    if (fault) throw fault.error;
  }

  /** Sets the 32 bits that a player holds from the next step on. */
  setInput(player: number, input: number): void {
    const bits = checkInput(input);
    const changed = this.machine.input(player) !== bits;
    this.machine.setInput(player, bits);
    if (changed) for (const observer of this.observers) observer.setInput(player, bits);
  }

  /** Runs a command, as the server unless `player` is given. `allow` is not asked. One that throws changes nothing. */
  command(command: T['command'], player = 0): void {
    if (player !== 0 && !this.players.includes(player)) {
      throw new CaromError('bad-argument', `there is no player ${player}`);
    }
    const json = toJson(this.game.stamp ? this.game.stamp(command) : command);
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
