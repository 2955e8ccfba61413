/// <reference lib="esnext.disposable" preserve="true" />
import { checkInteger, refuse } from './check.js';
import { Checkpoint } from './checkpoint.js';
import { type ClassName, openSnapshot, refuseSnapshot, type SnapshotContent, sealSnapshot } from './envelope.js';
import { CaromError } from './errors.js';
import type { Handle } from './handle.js';
import { type Claim, HandleTable } from './handle-table.js';
import { Listeners } from './listeners.js';
import { Owned } from './owned.js';

/** @internal What differs between the classes, other than behaviour. Addresses are of objects in the core. */
export interface SimulationClass<Events> {
  name: ClassName;
  snapshotVersion: number;
  eventTypes: readonly (keyof Events)[];
  create(): number;
  destroy(address: number): void;
  createCheckpoint(): number;
  destroyCheckpoint(address: number): void;
}

/** @internal */
export enum Activity {
  Idle,
  /** Inside `step`. Whenever the game's code runs the world is settled, so it may be read, changed and saved. */
  Stepping,
  /** The game's code runs in the middle of a step, as `onKick` does. */
  MidStep,
  /** A step or rewind ran out of memory half way. */
  Broken,
  Disposed,
  /** Part of another simulation, which alone steps, restores and disposes it. */
  Borrowed,
}

const REFUSALS: Partial<Record<Activity, string>> = {
  [Activity.Stepping]: 'from an event handler: do it after step() returns',
  [Activity.MidStep]: 'in the middle of a step',
  [Activity.Borrowed]: "on a match's world: call it on the match",
};

/** What DiscWorld, Match and World share. Any number of them may live side by side. */
export abstract class Simulation<Events, Thing extends Handle = Handle> implements Disposable {
  /** @internal */
  activity = Activity.Idle;
  /** @internal */
  readonly handles: HandleTable;
  /** @internal */
  readonly listeners: Listeners<Record<keyof Events, unknown>>;
  /** @internal `memory.address` is the core's object. */
  readonly memory: Owned;
  readonly #class: SimulationClass<never>;
  /** Each restore begins an era, in which the same handles may stand for other things. */
  #era = 0;
  #lastEra = 0;
  /** Checkpoints of earlier eras lack something that a restore has replaced. */
  #firstEra = 0;
  #deferred: { error: unknown } | null = null;
  /** While it is broken, the handles that were live. */
  #parked: readonly Handle[] | undefined;

  /** @internal With `owner`, it is a view of part of that simulation, and shares its memory and handles. */
  constructor(simulationClass: SimulationClass<Events>, owner?: { memory: Owned; handles: HandleTable }) {
    this.#class = simulationClass;
    this.listeners = new Listeners<Record<keyof Events, unknown>>(simulationClass.eventTypes);
    this.handles = owner?.handles ?? new HandleTable();
    this.memory = owner?.memory ?? new Owned(this, simulationClass.create(), simulationClass.destroy);
    if (owner) this.activity = Activity.Borrowed;
  }

  /** How many steps it has taken. */
  abstract get tick(): number;

  /** @internal One step and its events. After the game's code has run it must check `disposed`. */
  protected abstract advance(): void;
  /** @internal */
  protected abstract hash(): number;
  /** @internal */
  protected abstract encode(): Pick<SnapshotContent, 'extra' | 'state'>;
  /** @internal Takes the snapshot's state whole, or throws and changes nothing. Returns whether checkpoints still fit. */
  protected abstract decode(content: SnapshotContent): boolean;
  /** @internal Closes the gaps, so that equal rosters mean equal slots, and saves. Returns the checkpoint's `extra`. */
  protected abstract save(address: number): unknown;
  /** @internal */
  protected abstract load(address: number, extra: unknown): void;
  /** @internal After `decode`, or a `load` that changed what exists: claims a handle for each thing in the core. */
  protected abstract claimHandles(claim: Claim): void;
  /** @internal `listeners.mask` may have changed. */
  protected abstract listenersChanged(): void;

  /** Whether `dispose` was called. */
  get disposed(): boolean {
    return this.activity === Activity.Disposed || this.memory.address === 0;
  }

  /**
   * Steps, delivering each step's events before the next. If a handler throws, the step's other events are still
   * delivered; then `step` throws the first such error and takes no further step.
   */
  step(count = 1): void {
    if (count !== 1) checkInteger('count', count, 0, 2 ** 31 - 1);
    if (this.activity !== Activity.Idle) this.refuseCall('step');
    for (let left = count; left > 0; left--) {
      this.activity = Activity.Stepping;
      try {
        this.advance();
      } catch (error) {
        this.#deferred = { error };
        if (!this.disposed) this.#break();
      }
      if (this.activity === Activity.Stepping) this.activity = Activity.Idle;
      if (this.#deferred !== null || this.activity !== Activity.Idle) {
        this.#cutShort();
        return;
      }
    }
  }

  /** Returns the function that stops listening. */
  on<K extends keyof Events>(type: K, handler: (event: Events[K]) => void): () => void {
    this.checkLive();
    return this.listeners.add(
      type,
      handler as (event: unknown) => void,
      () => this.disposed || this.listenersChanged(),
    );
  }

  /** The thing with this id, of any kind. */
  get(id: number): Thing | undefined {
    this.checkLive();
    return typeof id === 'number' ? (this.handles.get(id) as Thing | undefined) : undefined;
  }

  /** The whole state as versioned bytes, without `data` or listeners. Every later release restores it. */
  snapshot(): Uint8Array {
    this.#checkSettled('snapshot');
    return sealSnapshot(this.#class.name, { version: this.#class.snapshotVersion, ...this.encode() });
  }

  /** A live handle whose id and kind the snapshot holds stays; others are removed. A bad snapshot changes nothing. */
  restore(snapshot: Uint8Array): void {
    this.#checkReplaceable('restore');
    const content = openSnapshot(this.#class.name, this.#class.snapshotVersion, snapshot);
    try {
      if (!this.decode(content)) this.#firstEra = this.#lastEra + 1;
    } catch (error) {
      // A snapshot's description goes through the same checks as arguments and files do.
      const isBadInput = error instanceof CaromError && (error.code === 'bad-argument' || error.code === 'bad-file');
      throw isBadInput ? refuseSnapshot(error.message) : error;
    }
    this.#era = ++this.#lastEra;
    // A new roster, since the same handles may now be in other slots.
    this.#revive([...(this.#parked ?? this.handles.roster())]);
    this.listenersChanged();
  }

  /** For rollback: only what can have changed, kept inside the core. Pass an old one to reuse its memory. */
  checkpoint(reuse?: Checkpoint): Checkpoint {
    if (this.activity > Activity.Stepping) this.refuseCall('checkpoint');
    if (reuse !== undefined) this.#checkOwn('reuse', reuse);
    const checkpoint =
      reuse ?? new Checkpoint(this.memory, this.#class.createCheckpoint(), this.#class.destroyCheckpoint);
    checkpoint.era = -1;
    try {
      checkpoint.extra = this.save(checkpoint.memory.address);
    } catch (error) {
      if (reuse === undefined) checkpoint.dispose();
      throw error;
    }
    checkpoint.era = this.#era;
    checkpoint.roster = this.handles.roster();
    (checkpoint as { tick: number }).tick = this.tick;
    return checkpoint;
  }

  /**
   * Revives the handles that were live at the checkpoint, with `data` and listeners; later ones are removed, and
   * only a checkpoint that holds them brings them back. A match cannot rewind past a `restore` that changed its stadium.
   */
  rewind(checkpoint: Checkpoint): void {
    this.#checkReplaceable('rewind');
    this.#checkOwn('checkpoint', checkpoint);
    if (checkpoint.era < this.#firstEra) {
      const reason = checkpoint.era < 0 ? 'memory ran out while it was taken' : 'restore() has changed the stadium';
      throw new CaromError('bad-argument', `Cannot rewind to this checkpoint: ${reason}`);
    }
    try {
      this.load(checkpoint.memory.address, checkpoint.extra);
    } catch (error) {
      this.#break();
      throw error;
    }
    if (!this.handles.isCurrent(checkpoint.roster) || checkpoint.era !== this.#era) this.#revive(checkpoint.roster);
    this.#era = checkpoint.era;
  }

  /** 32 bits of the state; equal on every engine. */
  checksum(): number {
    this.#checkSettled('checksum');
    return this.hash() >>> 0;
  }

  /**
   * Frees the memory now, and removes every handle. From a handler, it also ends the delivery of events. One that is
   * merely dropped is freed when it is collected.
   */
  dispose(): void {
    if (this.disposed) return;
    const { activity } = this;
    if (activity === Activity.Borrowed) this.refuseCall('dispose');
    this.activity = Activity.Disposed;
    this.handles.rebuild([], () => {});
    // A running step still reads the core's events, and frees it when it ends.
    if (activity === Activity.Idle || activity === Activity.Broken) this.memory.free();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** @internal Delivers events outside a step, while idle, under the same rules as inside one. */
  protected whileDelivering(deliver: () => void): void {
    this.activity = Activity.Stepping;
    deliver();
    if (!this.disposed) this.activity = Activity.Idle;
    this.#cutShort();
  }

  /** @internal For `from`, which must leave nothing behind when the snapshot is bad. */
  protected restoredOrDisposed(snapshot: Uint8Array): this {
    try {
      this.restore(snapshot);
    } catch (error) {
      this.dispose();
      throw error;
    }
    return this;
  }

  /** @internal Keeps a handler's error until the step is over. */
  defer(error: unknown): void {
    this.#deferred ??= { error };
  }

  /** @internal */
  checkLive(): void {
    if (this.disposed) throw new CaromError('removed', `This ${this.#class.name} was disposed`);
    if (this.activity !== Activity.Broken) return;
    throw new CaromError('limit', `This ${this.#class.name} ran out of memory half way: restore or rewind it first`);
  }

  /** @internal Says why the present activity does not allow this call. */
  refuseCall(call: string): never {
    this.checkLive();
    throw new CaromError('bad-argument', `Cannot call ${call}() ${REFUSALS[this.activity]}`);
  }

  /** The core's lists are half written and may have moved, so no handle may reach them. */
  #break(): void {
    this.activity = Activity.Broken;
    this.#parked ??= this.handles.roster();
    this.handles.rebuild([], () => {});
  }

  #revive(roster: readonly Handle[]): void {
    this.handles.rebuild(roster, (claim) => this.claimHandles(claim));
    this.#parked = undefined;
    this.activity = Activity.Idle;
  }

  #cutShort(): void {
    const deferred = this.#deferred;
    this.#deferred = null;
    if (this.disposed) this.memory.free();
    if (deferred) throw deferred.error;
  }

  #checkSettled(call: string): void {
    this.checkLive();
    if (this.activity === Activity.MidStep) this.refuseCall(call);
  }

  #checkReplaceable(call: string): void {
    if (this.activity !== Activity.Idle && this.activity !== Activity.Broken) this.refuseCall(call);
  }

  #checkOwn(name: string, checkpoint: Checkpoint): void {
    if (!(checkpoint instanceof Checkpoint) || checkpoint.source !== this.memory) {
      refuse(name, `a checkpoint of this ${this.#class.name}`, checkpoint);
    }
    if (checkpoint.memory.address === 0) throw new CaromError('removed', `${name} was disposed`);
  }
}
