import { checkInteger, checkString, refuse } from '../../runtime/check.js';
import { CaromError } from '../../runtime/errors.js';
import { checkInput, messageOf, toJson, UINT32_MAX } from '../values.js';
import { hashText, malformed, mix, parseJson, Reader, Writer } from '../wire/bytes.js';
import { Dice } from './dice.js';
import type { Body, Game, GameTypes, Play, Simulated, SimulationCheckpoint } from './game.js';
import type { Happenings } from './journal.js';
import { readSpawnKeys, SpawnKeys } from './spawn-keys.js';

/** Version 2 adds the dice and the spawn keys. A game that has neither is still written as version 1. */
const SNAPSHOT_VERSION = 2;
export const MAX_PLAYERS = 1024;

export interface MachineCheckpoint {
  sim: SimulationCheckpoint;
  state: string;
  tick: number;
  players: readonly number[];
  inputs: number[];
  draws: number;
  keys: string;
}

/** An event, with the tick that its step led to. One from a join, leave or command has the tick of the next step. */
export interface Occurrence<Event> {
  tick: number;
  event: Event;
}

/** One running copy of a game: its simulation, its own state, its players and what they hold. */
export class Machine<T extends GameTypes> implements Happenings, Play<T['sim'], T['state'], T['event']> {
  readonly game: Game<T>;
  readonly sim: T['sim'];
  state: T['state'];
  tick = 0;
  /** Replaced, never changed, so that checkpoints can share it. */
  players: readonly number[] = [];
  /** Events collect here until the owner takes them. */
  readonly events: Occurrence<T['event']>[] = [];
  readonly #dice = new Dice();
  readonly #keys = new SpawnKeys();
  #inputs: number[] = [];
  /** Whether a rule is running that every copy of the game runs too. */
  #ruling = false;

  constructor(game: Game<T>, seed = 0) {
    if (typeof game?.tickRate !== 'number') refuse('game', 'the result of defineGame', game);
    this.game = game;
    this.#dice.seed = checkInteger('seed', seed, 0, UINT32_MAX);
    this.sim = game.create();
    this.state = game.state?.(this.sim) ?? null;
    game.setup?.(this);
  }

  input(player: number): number {
    return this.#inputs[this.players.indexOf(player)] ?? 0;
  }

  emit(event: T['event']): void {
    this.events.push({ tick: this.tick + 1, event });
  }

  random(): number {
    this.#checkRuling('random');
    return this.#dice.roll();
  }

  spawn<Thing extends { readonly id: number }>(thing: Thing, kind: string, owner = 0): Thing {
    this.#checkRuling('spawn');
    const id = checkInteger("a spawned thing's id", thing?.id, 0, UINT32_MAX);
    this.#keys.add(id, checkString('kind', kind), checkInteger('owner', owner, 0, UINT32_MAX));
    return thing;
  }

  keyOf(thing: { readonly id: number }): string | undefined {
    return this.#keys.keyOf(thing.id);
  }

  idOf(key: string): number | undefined {
    return this.#keys.idOf(key);
  }

  step(): void {
    this.#rule(() => (this.game.step ? this.game.step(this) : this.sim.step()));
    this.tick++;
  }

  setInput(player: number, input: number): void {
    this.#inputs[this.#indexOf(player)] = checkInput(input);
  }

  join(player: number, info: string): void {
    checkInteger('player', player, 1, UINT32_MAX);
    if (this.players.includes(player)) throw new CaromError('bad-argument', `player ${player} has joined already`);
    if (this.players.length >= MAX_PLAYERS) throw new CaromError('limit', `a game holds ${MAX_PLAYERS} players`);
    this.players = [...this.players, player];
    this.#inputs.push(0);
    this.#rule(() => this.game.join?.(this, player, parseJson(info)));
  }

  /** A player cannot be kept from leaving, so a fault in the rule is returned: each copy has it, and goes on alike. */
  leave(player: number): { error: unknown } | undefined {
    this.#inputs.splice(this.#indexOf(player), 1);
    this.players = this.players.filter((other) => other !== player);
    try {
      this.#rule(() => this.game.leave?.(this, player));
      return undefined;
    } catch (error) {
      return { error };
    } finally {
      this.#keys.forgetOwner(player);
    }
  }

  command(player: number, command: string): void {
    if (!this.game.command) throw new CaromError('bad-argument', `the game "${this.game.name}" has no commands`);
    this.#rule(() => this.game.command?.(this, parseJson(command), player));
  }

  bodies(): readonly Body[] {
    if (this.game.bodies) return this.game.bodies(this.sim);
    const sim = this.sim as { world?: { discs?: Body[] }; discs?: Body[]; entities?: Body[] };
    return sim.world?.discs ?? sim.discs ?? sim.entities ?? [];
  }

  checksum(): number {
    let hash = mix(mix(hashText(toJson(this.state)), this.sim.checksum()), this.tick);
    for (const player of this.players) hash = mix(hash, player);
    for (const input of this.#inputs) hash = mix(hash, input);
    const [{ seed, draws }, keys] = [this.#dice, this.#keys.save()];
    if (draws > 0) hash = mix(mix(hash, seed), draws);
    return keys ? mix(hash, hashText(keys)) : hash;
  }

  checkpoint(reuse?: MachineCheckpoint): MachineCheckpoint {
    const { tick, players } = this;
    return {
      sim: this.sim.checkpoint(reuse?.sim),
      state: toJson(this.state),
      tick,
      players,
      inputs: [...this.#inputs],
      draws: this.#dice.draws,
      keys: this.#keys.save(),
    };
  }

  rewind(checkpoint: MachineCheckpoint): void {
    this.sim.rewind(checkpoint.sim);
    this.state = JSON.parse(checkpoint.state);
    this.tick = checkpoint.tick;
    this.players = checkpoint.players;
    this.#inputs = [...checkpoint.inputs];
    this.#dice.draws = checkpoint.draws;
    this.#keys.load(checkpoint.keys);
  }

  snapshot(): Uint8Array {
    const [{ seed, draws }, keys] = [this.#dice, this.#keys.save()];
    const version = seed || draws || keys ? SNAPSHOT_VERSION : 1;
    const writer = new Writer().byte(version).uint(this.tick).uint(this.players.length);
    for (const player of this.players) writer.uint(player).uint(this.input(player));
    if (version > 1) writer.u32(seed).u32(draws).text(keys);
    return writer.text(toJson(this.state)).raw(this.sim.snapshot()).copy();
  }

  /** A bad snapshot changes nothing. */
  restore(snapshot: Uint8Array): void {
    const { tick, players, inputs, seed, draws, keys, state, sim } = this.#decode(snapshot);
    this.sim.restore(sim);
    this.state = state;
    this.tick = tick;
    this.players = players;
    this.#inputs = inputs;
    this.#dice.seed = seed;
    this.#dice.draws = draws;
    this.#keys.load(keys);
  }

  #rule(run: () => void): void {
    this.#ruling = true;
    try {
      run();
    } finally {
      this.#ruling = false;
    }
    if (this.#keys.size > 0) this.#keys.keepOnly(this.#existence());
  }

  #existence(): (id: number) => boolean {
    const sim: Simulated & { get?(id: number): unknown } = this.sim;
    if (sim.get) return (id) => sim.get?.(id) !== undefined;
    const ids = new Set(this.bodies().map(({ id }) => id));
    return (id) => ids.has(id);
  }

  #checkRuling(call: string): void {
    if (this.#ruling) return;
    throw new CaromError('bad-argument', `play.${call}() changes the game: call it in step, join, leave or command`);
  }

  #decode(snapshot: Uint8Array) {
    try {
      const reader = new Reader(snapshot);
      const version = reader.byte();
      if (version < 1 || version > SNAPSHOT_VERSION) throw malformed(`its version is ${version}, not 1 or 2`);
      const tick = reader.uint();
      const players: number[] = [];
      const inputs: number[] = [];
      for (let left = checkInteger('its count of players', reader.uint(), 0, MAX_PLAYERS); left > 0; left--) {
        players.push(checkInteger('a player', reader.uint(), 1, UINT32_MAX));
        inputs.push(checkInteger('an input', reader.uint(), 0, UINT32_MAX));
      }
      if (new Set(players).size < players.length) throw malformed('it holds a player twice');
      const [seed, draws, keys] = version > 1 ? [reader.u32(), reader.u32(), reader.text()] : [0, 0, ''];
      readSpawnKeys(keys);
      const state = reader.json();
      this.game.checkState?.(state);
      return { tick, players, inputs, seed, draws, keys, state, sim: reader.raw() };
    } catch (error) {
      throw new CaromError('bad-snapshot', `the game's snapshot is not usable: ${messageOf(error)}`);
    }
  }

  #indexOf(player: number): number {
    const index = this.players.indexOf(player);
    if (index < 0) throw new CaromError('bad-argument', `there is no player ${player}`);
    return index;
  }
}
