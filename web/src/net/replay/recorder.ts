import { build } from '../../index.js';
import { checkInteger } from '../../runtime/check.js';
import type { GameTypes } from '../game/game.js';
import { JournalWriter } from '../game/journal.js';
import type { Observer, Session } from '../game/session.js';
import { RECORDER_OPTIONS } from '../known-options.js';
import { toJson } from '../values.js';
import { DeltaEncoder, MAX_GROWTH } from './delta.js';
import {
  MAX_REPLAY_BYTES,
  MAX_SEGMENT_COMMANDS,
  MAX_SEGMENT_STEPS,
  type ReplayMark,
  type Segment,
  writeReplay,
} from './format.js';

/** What a segment takes besides its keyframe and journal, at most. */
const SEGMENT_OVERHEAD = 17;

export interface RecorderOptions {
  /** Steps between keyframes. Default 120. */
  keyframeInterval?: number;
  /** Past about this size the oldest part is let go. Default 64 MiB. */
  maxBytes?: number;
  /** JSON data of your own, such as a title. */
  meta?: unknown;
}

/** Records a session from now on. For a server's game, pass `server.session`. */
export class Recorder<T extends GameTypes> {
  readonly #session: Session<T>;
  readonly #keyframeInterval: number;
  readonly #maxBytes: number;
  readonly #meta: unknown;
  readonly #journal = new JournalWriter();
  readonly #observer: Observer;
  /** The last one's journal is still being written. */
  readonly #segments: Segment[] = [];
  #marks: ReplayMark[] = [];
  #encoder: DeltaEncoder | undefined;
  #bytes = 0;
  #commands = 0;

  constructor(session: Session<T>, options: RecorderOptions = {}) {
    const { keyframeInterval = 120, maxBytes = 64 * 1024 * 1024, meta } = RECORDER_OPTIONS.check(options);
    this.#session = session;
    this.#keyframeInterval = checkInteger('keyframeInterval', keyframeInterval, 1, MAX_SEGMENT_STEPS);
    this.#maxBytes = checkInteger('maxBytes', maxBytes, 1, MAX_REPLAY_BYTES / 2);
    this.#meta = JSON.parse(toJson(meta));
    const journal = this.#journal;
    this.#observer = {
      setInput: (player, input) => journal.setInput(player, input),
      join: (player, info) => this.#writeCommand(() => journal.join(player, info)),
      leave: (player) => this.#writeCommand(() => journal.leave(player)),
      command: (player, command) => this.#writeCommand(() => journal.command(player, command)),
      step: () => {
        journal.step();
        if (journal.steps >= this.#keyframeInterval) this.#addKeyframe(false);
      },
    };
    this.#addKeyframe(false);
    session.observers.add(this.#observer);
  }

  get recording(): boolean {
    return this.#session.observers.has(this.#observer);
  }

  /** Call this after changing the simulation by hand, outside the game's rules: the replay then jumps to that state. */
  keyframe(): void {
    if (this.recording) this.#addKeyframe(true);
  }

  /** Puts JSON data on the timeline at the present tick: a goal, say. */
  mark(data: unknown): void {
    if (this.recording) this.#marks.push({ tick: this.#session.tick, data: JSON.parse(toJson(data)) });
  }

  /** The replay so far. Recording goes on. */
  save(): Uint8Array<ArrayBuffer> {
    if (this.recording && (this.#journal.steps > 0 || this.#journal.eventful)) this.#addKeyframe(false);
    const { name, version, tickRate } = this.#session.game;
    const header = { game: name, version, rules: build().rules, tickRate, meta: this.#meta, marks: this.#marks };
    return writeReplay(header, this.#segments);
  }

  /** Ends the recording here. It can still be saved. */
  stop(): void {
    if (this.recording) this.#addKeyframe(false);
    this.#session.observers.delete(this.#observer);
  }

  #writeCommand(write: () => void): void {
    write();
    if (++this.#commands === MAX_SEGMENT_COMMANDS) this.#addKeyframe(false);
  }

  #addKeyframe(cut: boolean): void {
    this.#commands = 0;
    const { machine } = this.#session;
    const snapshot = machine.snapshot();
    let delta = this.#encoder?.encode(snapshot);
    if (!this.#encoder || !delta || !pays(delta, snapshot, this.#encoder.base)) {
      this.#encoder = new DeltaEncoder(snapshot);
      this.#bytes += snapshot.length;
      delta = undefined;
    }
    const journal = this.#journal.take();
    const previous = this.#segments.at(-1);
    if (previous) previous.journal = journal;
    const { base } = this.#encoder;
    this.#segments.push({
      tick: machine.tick,
      checksum: machine.checksum(),
      cut,
      base,
      delta,
      journal: new Uint8Array(0),
    });
    this.#bytes += SEGMENT_OVERHEAD + journal.length + (delta?.length ?? 0);
    this.#forgetOldest();
  }

  #forgetOldest(): void {
    while (this.#bytes > this.#maxBytes) {
      const [oldest, next] = this.#segments;
      if (!oldest || !next) return;
      this.#segments.shift();
      this.#bytes -= SEGMENT_OVERHEAD + oldest.journal.length + (oldest.delta?.length ?? 0);
      if (oldest.base !== next.base) this.#bytes -= oldest.base.length;
      this.#marks = this.#marks.filter((mark) => mark.tick >= next.tick);
    }
  }
}

function pays(delta: Uint8Array, snapshot: Uint8Array, base: Uint8Array): boolean {
  return delta.length < snapshot.length * 0.6 && snapshot.length <= base.length * MAX_GROWTH;
}
