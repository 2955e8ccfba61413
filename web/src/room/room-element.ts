import { ElementBase, h, shadowOf } from '../element/dom.js';
import { init } from '../index.js';
import {
  type AnyMatchGame,
  type Game,
  type Lobby,
  type MatchGameTypes,
  type NewRoom,
  type RoomClient,
  type RoomClientOptions,
  ServerLobby,
} from '../net/index.js';
import { refuse } from '../runtime/check.js';
import { CaromError } from '../runtime/errors.js';
import { App } from './app.js';
import { STYLE } from './style/index.js';
import { sentence } from './words.js';

type ClientOptions = Omit<RoomClientOptions, 'game'>;

/**
 * Online football on any page. Its attributes are `server`, `room`, `name`, `game-key` and `invite-param`, and changing one leaves
 * the room. It sends the events `enter`, `leave` and `error`, with their data in `detail`.
 */
export class RoomElement extends ElementBase {
  /** @internal */
  static readonly observedAttributes = ['server', 'room', 'name', 'game-key', 'invite-param'];
  readonly #shadow = shadowOf(this, STYLE);
  #lobby: Lobby | null = null;
  #game: Game<MatchGameTypes> | undefined;
  #options: ClientOptions = {};
  #life: AbortController | null = null;
  #app: App | null = null;
  #ready: Promise<void> = Promise.resolve();

  constructor() {
    super();
    // A page may have set these before the element was registered, which would hide the setters.
    for (const key of ['lobby', 'game', 'options']) {
      const early = Object.getOwnPropertyDescriptor(this, key);
      if (early && Reflect.deleteProperty(this, key)) Reflect.set(this, key, early.value);
    }
  }

  /** In place of `server`: a `LocalLobby`, or one of your own. */
  get lobby(): Lobby | null {
    return this.#lobby;
  }
  set lobby(lobby: Lobby | null) {
    if (lobby !== null && typeof lobby?.connect !== 'function') refuse('lobby', 'a Lobby or null', lobby);
    this.#lobby = lobby;
    this.#restart();
  }

  /** The server's `matchGame(…)`, if it has rules of its own. */
  get game(): Game<MatchGameTypes> | undefined {
    return this.#game;
  }
  set game(game: AnyMatchGame | undefined) {
    if (game !== undefined && typeof game?.create !== 'function') refuse('game', 'a matchGame()', game);
    // The element uses only what every match game has.
    this.#game = game as Game<MatchGameTypes> | undefined;
    this.#restart();
  }

  /** More for each `RoomClient` that it makes, such as `credentials`. */
  get options(): ClientOptions {
    return this.#options;
  }
  set options(options: ClientOptions) {
    if (typeof options !== 'object' || !options) refuse('options', 'an object', options);
    this.#options = options;
  }

  /** The client, from `enter` until `leave`; otherwise null. */
  get client(): RoomClient | null {
    return this.#app?.client ?? null;
  }

  /** Enters a room as the visitor could. It resolves to null if that fails, and the element then shows why. */
  async join(roomId: string, password?: string): Promise<RoomClient | null> {
    return (await this.#whenReady())?.enter({ id: roomId, password }) ?? null;
  }

  /** Makes a room and enters it as its host. It resolves as `join` does. */
  async create(room: NewRoom = {}): Promise<RoomClient | null> {
    return (await this.#whenReady())?.enter({ room }) ?? null;
  }

  /** Goes back to the list of rooms. */
  leave(): void {
    this.#app?.leave();
  }

  /** Takes a replay to watch, or a stadium from a room's host, as if the file had been dropped on it. */
  async open(file: File): Promise<void> {
    await (await this.#whenReady())?.open(file);
  }

  /** Gives it the keyboard. */
  override focus(options?: FocusOptions): void {
    this.#app?.frame.element.focus(options);
  }

  /** @internal */
  connectedCallback(): void {
    this.#restart();
  }

  /** @internal */
  disconnectedCallback(): void {
    this.#restart();
  }

  /** @internal */
  attributeChangedCallback(_name: string, before: string | null, now: string | null): void {
    if (before !== now) this.#restart();
  }

  #restart(): void {
    this.#life?.abort();
    this.#app = null;
    this.#life = this.isConnected ? new AbortController() : null;
    this.#shadow.querySelector('.frame, .broken')?.remove();
    if (this.#life) this.#ready = this.#begin(this.#life.signal);
  }

  async #whenReady(): Promise<App | null> {
    for (let awaited: unknown; awaited !== this.#ready; await awaited) awaited = this.#ready;
    return this.#app;
  }

  async #begin(signal: AbortSignal): Promise<void> {
    try {
      await init();
      if (signal.aborted) return;
      const server = this.#lobby ? '' : serverOf(this);
      const lobby = this.#lobby ?? new ServerLobby(new (await import('@colyseus/sdk')).Client(server));
      if (signal.aborted) return;
      this.#app = new App(this, lobby, server, signal);
      this.#shadow.append(this.#app.frame.element);
    } catch (error) {
      if (signal.aborted) return;
      this.#shadow.append(h('div', 'broken', { role: 'alert' }, sentence(error)));
      this.dispatchEvent(new CustomEvent('error', { detail: { error } }));
    }
  }
}

function serverOf(element: Element): string {
  const text = element.getAttribute('server')?.trim();
  if (!text) throw new CaromError('bad-argument', 'this room has no server: set its "server" attribute');
  if (!/^((http|ws)s?:\/\/|\/)/i.test(text) || !URL.canParse(text, location.href)) {
    refuse('server', 'an http, https, ws or wss URL, or a path', text);
  }
  return new URL(text, location.href).href;
}

/** Registers `<carom-room>`. It does nothing on a server, or if that has been done. */
export function defineRoomElement(): void {
  if (globalThis.customElements && !customElements.get('carom-room')) customElements.define('carom-room', RoomElement);
}
