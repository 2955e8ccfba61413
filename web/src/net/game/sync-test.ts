import { isRecord, toJson } from '../values.js';
import type { GameTypes } from './game.js';
import type { Happenings } from './journal.js';
import { Machine, type MachineCheckpoint } from './machine.js';

/** The twin is rebuilt from a snapshot this often, as a late joiner would be. */
const REJOIN_INTERVAL = 60;

/** Thrown in sync-test mode when two copies of a game that were given the same inputs differ. */
export class SyncError extends Error {
  override readonly name = 'SyncError';
  /** The first tick at which they differ. */
  readonly tick: number;

  /** @internal */
  constructor(tick: number, difference: string) {
    super(
      `the game is not deterministic: at tick ${tick}, ${difference}. Look for Math.random (use play.random), a clock, ` +
        'state kept outside play.sim and play.state, or state that is not plain JSON',
    );
    this.tick = tick;
  }
}

/** Runs a twin of a game through all that a client suffers, wrong guesses and late joins, and compares every step. */
export class SyncTest<T extends GameTypes> implements Happenings {
  readonly #original: Machine<T>;
  readonly #depth: number;
  #twin: Machine<T>;
  #checkpoint: MachineCheckpoint | undefined;

  constructor(original: Machine<T>, depth: number) {
    this.#original = original;
    this.#depth = depth;
    this.#twin = this.#copy();
  }

  setInput(player: number, input: number): void {
    this.#twin.setInput(player, input);
  }

  join(player: number, info: string): void {
    this.#twin.join(player, info);
    this.#compare();
  }

  leave(player: number): void {
    this.#twin.leave(player);
    this.#compare();
  }

  command(player: number, command: string): void {
    this.#twin.command(player, command);
    this.#compare();
  }

  step(): void {
    const twin = this.#twin;
    this.#checkpoint = twin.checkpoint(this.#checkpoint);
    for (let guessed = 0; guessed < this.#depth; guessed++) twin.step();
    twin.rewind(this.#checkpoint);
    twin.events.length = 0;
    twin.step();
    this.#compare();
    if (twin.tick % REJOIN_INTERVAL === 0) this.rejoin();
  }

  rejoin(): void {
    this.dispose();
    this.#twin = this.#copy();
  }

  dispose(): void {
    this.#checkpoint?.sim.dispose?.();
    this.#checkpoint = undefined;
    this.#twin.sim.dispose?.();
  }

  #copy(): Machine<T> {
    const twin = new Machine(this.#original.game);
    twin.restore(this.#original.snapshot());
    return twin;
  }

  #compare(): void {
    const [original, twin] = [this.#original, this.#twin];
    const difference =
      firstDifference('state', original.state, twin.state) ??
      (original.sim.checksum() === twin.sim.checksum() ? undefined : 'the simulation differs between two runs') ??
      (original.checksum() === twin.checksum() ? undefined : 'play.random or play.spawn was called in one run only') ??
      firstDifference('events', JSON.parse(toJson(original.events)), JSON.parse(toJson(twin.events)));
    twin.events.length = 0;
    if (difference) throw new SyncError(original.tick, difference);
  }
}

function firstDifference(path: string, a: unknown, b: unknown): string | undefined {
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) {
    // JSON drops the sign of zero, and the checksum does too; a rule that depends on it shows up elsewhere.
    return a === b ? undefined : `${path} is ${show(a)} in one run and ${show(b)} in another`;
  }
  if (!Array.isArray(a) && Object.getPrototypeOf(a) !== Object.prototype && Object.getPrototypeOf(a) !== null) {
    return `${path} is a ${a.constructor.name}, which JSON does not keep`;
  }
  const [left, right] = [a as Record<string, unknown>, b as Record<string, unknown>];
  for (const key of new Set([...Object.keys(a), ...Object.keys(b)])) {
    const difference = firstDifference(`${path}.${key}`, left[key], right[key]);
    if (difference) return difference;
  }
  return undefined;
}

function show(value: unknown): string {
  return isRecord(value) || Array.isArray(value) || typeof value === 'string'
    ? toJson(value).slice(0, 80)
    : String(value);
}
