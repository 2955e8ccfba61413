import { init, type Match } from '../index.js';
import { ElementBase } from './dom.js';
import { Face } from './face.js';
import { ATTRIBUTES, readSettings } from './settings.js';
import { play } from './sitting.js';

/**
 * A playable match. Its attributes are `stadium`, `team-size`, `humans`, `bots`, `score-limit`, `time-limit` and
 * `sound`, and changing one begins a new match. It sends `ready`, `goal`, `end` and `error`, with their data in `detail`.
 */
export class MatchElement extends ElementBase {
  /** @internal */
  static readonly observedAttributes = ATTRIBUTES;
  readonly #face = new Face(this);
  #current: AbortController | null = null;
  #match: Match | null = null;

  /** The match, from `ready` until the element is removed or restarted; otherwise null. */
  get match(): Match | null {
    return this.#match;
  }

  /** Begins a new match from the attributes. */
  restart(): void {
    this.#current?.abort();
    this.#match = null;
    this.#current = this.isConnected ? new AbortController() : null;
    if (this.#current) void this.#begin(this.#current.signal);
  }

  /** Gives it the keyboard, which starts the play. */
  override focus(options?: FocusOptions): void {
    this.#face.surface.focus(options);
  }

  /** @internal */
  connectedCallback(): void {
    this.restart();
  }

  /** @internal */
  disconnectedCallback(): void {
    this.restart();
  }

  /** @internal */
  attributeChangedCallback(_name: string, before: string | null, now: string | null): void {
    if (before !== now) this.restart();
  }

  async #begin(signal: AbortSignal): Promise<void> {
    const send = (type: string, detail: unknown) => this.dispatchEvent(new CustomEvent(type, { detail }));
    try {
      await init();
      if (signal.aborted) return;
      const settings = await readSettings(this, signal);
      if (signal.aborted) return;
      const match = play(this.#face, settings, signal);
      match.on('goal', ({ team }) => send('goal', { team, score: match.score }));
      match.on('end', ({ winner }) => send('end', { winner, score: match.score }));
      this.#match = match;
      send('ready', { match });
    } catch (error) {
      if (signal.aborted) return;
      this.#face.show(null, error instanceof Error ? error.message : String(error));
      send('error', { error });
    }
  }
}

/** Registers `<carom-match>`. It does nothing on a server, or if that has been done. */
export function defineMatchElement(): void {
  if (globalThis.customElements && !customElements.get('carom-match'))
    customElements.define('carom-match', MatchElement);
}
