import { recall, remember } from './storage.js';

/** The room that a page points at, and the token that gets a player their seat in it back. */
export class Address {
  /** The `room` attribute. */
  readonly #fixed: string | null;
  /** Empty if the page's address is to be left alone. */
  readonly #param: string;
  /** The element's id, so that two on a page keep their seats apart. */
  readonly #owner: string;

  constructor(
    host: Element,
    readonly server: string,
  ) {
    this.#owner = host.id;
    this.#fixed = host.getAttribute('room');
    this.#param = host.getAttribute('invite-param') ?? 'room';
  }

  get roomId(): string | null {
    return (this.#param && new URLSearchParams(location.search).get(this.#param)) || this.#fixed;
  }

  /** The page's address for a room, or null if it has none. */
  linkTo(roomId: string | null): string | null {
    const link = new URL(location.href);
    if (!this.#param) return roomId === this.#fixed ? link.href : null;
    if (roomId && roomId !== this.#fixed) link.searchParams.set(this.#param, roomId);
    else link.searchParams.delete(this.#param);
    return link.href;
  }

  /** So that a reload comes back to the room. */
  pointAt(roomId: string | null): void {
    const link = this.linkTo(roomId);
    if (link && link !== location.href && /^https?:/.test(link)) history.replaceState(history.state, '', link);
  }

  /** This tab's own token for a room. */
  tokenOf(roomId: string): string | undefined {
    return recall('sessionStorage', this.keyOf('seat', roomId));
  }

  keepToken(roomId: string, token: string | undefined): void {
    remember('sessionStorage', this.keyOf('seat', roomId), token);
    if (this.inherited(roomId)) this.bequeath(roomId, undefined);
  }

  /** A closing tab leaves its token for the next. An open one must not, or a second tab would unseat it. */
  bequeath(roomId: string, token: string | undefined): void {
    remember('localStorage', 'left seat', token && `${this.keyOf('seat', roomId)} ${token}`);
  }

  inherited(roomId: string): string | undefined {
    const start = `${this.keyOf('seat', roomId)} `;
    const left = recall('localStorage', 'left seat');
    return left?.startsWith(start) ? left.slice(start.length) : undefined;
  }

  keyOf(what: string, roomId: string): string {
    return `${what} ${this.#owner} ${this.server} ${roomId}`;
  }
}
