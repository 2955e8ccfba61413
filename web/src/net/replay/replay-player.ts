import { build } from '../../index.js';
import { checkRange, describe, refuse } from '../../runtime/check.js';
import { Emitter } from '../emitter.js';
import type { Body, Game, GameTypes } from '../game/game.js';
import { readRecord } from '../game/journal.js';
import { Machine } from '../game/machine.js';
import { Smoother } from '../game/smoother.js';
import { malformed, Reader } from '../wire/bytes.js';
import { applyDelta } from './delta.js';
import { damaged, type ReplayInfo, readReplay, type Segment } from './format.js';

/** One `advance` that covers more steps than this seeks, and so reports no events. */
const MAX_STEPS_PLAYED = 600;
/** With more keyframes than this at one tick, playing jumps to the last of them. */
const MAX_KEYFRAMES_PLAYED = 4;

export interface ReplayEvents<T extends GameTypes> {
  /** Reported while playing forwards, not while seeking. */
  event: T['event'] & { tick: number };
  /** Playing up to a keyframe gave another state than was recorded. The replay goes on from the keyframe. */
  drift: { tick: number };
}

/** Rules 1 and 2 differ from today's only for a World. */
function playsAlike(sim: object, rules: number): boolean {
  return rules === build().rules || ([1, 2].includes(rules) && !('entities' in sim));
}

/** Plays a replay at any speed, in either direction, and seeks in it. */
export class ReplayPlayer<T extends GameTypes> extends Emitter<ReplayEvents<T>> {
  readonly info: ReplayInfo;
  /** Whether today's rules play it as recorded. If not, it is exact at each keyframe, and may drift between them. */
  readonly exact: boolean;
  readonly #segments: readonly Segment[];
  readonly #machine: Machine<T>;
  readonly #smoother: Smoother;
  #speed = 1;
  /** In ticks. The machine is at the first whole tick from here on, so that there is a step to draw part of. */
  #time = 0;
  #index = 0;
  #journal = new Reader(new Uint8Array(0));
  /** Steps left in the journal record that was read last. */
  #steps = 0;

  constructor(game: Game<T>, file: Uint8Array | ArrayBuffer) {
    super();
    const { info, segments } = readReplay(file);
    if (info.game !== game.name)
      throw malformed(`the replay is of the game ${describe(info.game)}, not "${game.name}"`);
    this.info = info;
    this.#segments = segments;
    this.#machine = new Machine(game);
    this.exact = info.version === game.version && playsAlike(this.#machine.sim, info.rules);
    this.#smoother = new Smoother(this.#machine);
    try {
      this.#load(this.#segmentAt(info.firstTick));
    } catch (error) {
      this.dispose();
      throw error;
    }
    this.#time = this.tick;
  }

  /** To read and draw. It is the same object for the player's whole life. */
  get sim(): T['sim'] {
    return this.#machine.sim;
  }

  get state(): T['state'] {
    return this.#machine.state;
  }

  /** From `info.firstTick` to `info.lastTick`. */
  get tick(): number {
    return this.#machine.tick;
  }

  /** From the game's `summarize`. */
  get summary(): T['summary'] {
    return this.#machine.game.summarize?.(this.#machine);
  }

  get ended(): boolean {
    return this.#time >= this.info.lastTick;
  }

  /** 1 is as recorded, 0 is paused, and below 0 is backwards. */
  get speed(): number {
    return this.#speed;
  }

  set speed(speed: number) {
    this.#speed = checkRange('speed', speed, -1e6, 1e6);
  }

  /** Where to draw each of the game's bodies: x, y, between steps. */
  get positions(): Float64Array {
    return this.#smoother.positions;
  }

  /** Where to draw one body. */
  positionOf(body: Body): { x: number; y: number } {
    return this.#smoother.positionOf(body);
  }

  /** The key that `play.spawn` gave it. */
  keyOf(thing: { readonly id: number }): string | undefined {
    return this.#machine.keyOf(thing);
  }

  checksum(): number {
    return this.#machine.checksum();
  }

  /** Goes to a tick, or to the nearer end. It costs at most one keyframe interval of steps. */
  seek(tick: number): void {
    if (typeof tick !== 'number' || Number.isNaN(tick)) refuse('tick', 'a number', tick);
    this.#moveTo(Math.round(tick), false);
  }

  /** Plays on by this much real time, at `speed`. */
  advance(milliseconds: number): void {
    const steps = (checkRange('milliseconds', milliseconds, 0, 1e12) * this.#speed * this.info.tickRate) / 1000;
    this.#moveTo(this.#time + steps, steps >= 0 && steps <= MAX_STEPS_PLAYED);
  }

  /** Frees the simulation. */
  dispose(): void {
    this.sim.dispose?.();
  }

  #moveTo(time: number, playing: boolean): void {
    this.#time = Math.max(this.info.firstTick, Math.min(time, this.info.lastTick));
    const target = Math.ceil(this.#time - 1e-6);
    const between = this.#time < target;
    // A moment between two ticks is drawn from the step between them, which a seek to a whole tick has not taken.
    const lacksStep = between && this.#smoother.fraction === 1;
    if (!playing && (target !== this.tick || lacksStep)) this.#jumpTo(between ? target - 1 : target);
    while (this.tick < target) {
      this.#step(playing);
      this.#smoother.stepped();
    }
    this.#smoother.fraction = Math.min(1, 1 + this.#time - target);
    this.deliver();
  }

  #jumpTo(tick: number): void {
    const index = this.#segmentAt(tick);
    if (index !== this.#index || tick < this.tick) this.#load(index);
    while (this.tick < tick) this.#step(false);
    this.#smoother.jumped();
  }

  /** The last segment that begins at or before `tick`. */
  #segmentAt(tick: number): number {
    let [low, high] = [0, this.#segments.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((this.#segments[middle]?.tick ?? tick) <= tick) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  #load(index: number): void {
    const segment = this.#segments[index];
    if (!segment) return;
    try {
      this.#machine.restore(segment.delta ? applyDelta(segment.base, segment.delta) : segment.base);
      if (this.tick !== segment.tick) throw malformed(`its keyframe is of tick ${this.tick}`);
    } catch (error) {
      throw damaged(error, segment.tick);
    }
    this.#enter(index, segment);
  }

  #enter(index: number, segment: Segment): void {
    this.#index = index;
    this.#journal = new Reader(segment.journal);
    this.#steps = 0;
  }

  #step(playing: boolean): void {
    const machine = this.#machine;
    const tick = machine.tick + 1;
    this.#readToNextStep();
    this.#steps--;
    this.#attempt(() => machine.step());
    machine.tick = tick;
    if (this.#segments[this.#index + 1 + MAX_KEYFRAMES_PLAYED]?.tick === tick) this.#load(this.#segmentAt(tick));
    for (let next = this.#segments[this.#index + 1]; next?.tick === tick; next = this.#segments[this.#index + 1]) {
      this.#readToNextStep();
      this.#cross(next);
    }
    if (playing)
      for (const occurrence of machine.events) this.enqueue('event', { ...occurrence.event, tick: occurrence.tick });
    machine.events.length = 0;
  }

  #readToNextStep(): void {
    while (this.#steps === 0 && this.#journal.remaining > 0) {
      this.#attempt(() => {
        this.#steps = readRecord(this.#journal, this.#machine);
      });
    }
  }

  #cross(next: Segment): void {
    if (this.checksum() === next.checksum) {
      this.#enter(this.#index + 1, next);
      return;
    }
    if (!next.cut) this.enqueue('drift', { tick: next.tick });
    this.#load(this.#index + 1);
  }

  /** Under other rules a recorded command may no longer fit the state; the next keyframe puts that right. */
  #attempt(action: () => void): void {
    try {
      action();
    } catch (error) {
      if (this.exact) throw damaged(error, this.tick);
    }
  }
}
