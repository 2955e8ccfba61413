import { parsePlayableStadium } from '../element/index.js';
import { Loop } from '../loop/index.js';
import { type CloseReason, type Lobby, loadIdentity, matchGame, RoomClient, reasonOf } from '../net/index.js';
import { Address } from './address.js';
import type { Context } from './context.js';
import { Frame } from './frame.js';
import { type Destination, LobbyScreen } from './lobby-screen.js';
import { changeStadium } from './panel/stadium.js';
import { Preferences } from './preferences.js';
import type { RoomElement } from './room-element.js';
import { RoomScreen } from './room-screen.js';
import { Viewer } from './viewer.js';
import { explain, sentence } from './words.js';

/** Well above the largest replay that a room keeps, and any stadium. */
const MOST_FILE_BYTES = 64 * 1024 * 1024;

/** One life of the element: it takes a visitor from the lobby into rooms and back. */
export class App {
  readonly frame = new Frame();
  readonly #host: RoomElement;
  readonly #lobby: Lobby;
  readonly #gameKey: string | undefined;
  readonly #address: Address;
  readonly #preferences: Preferences;
  readonly #lobbyScreen: LobbyScreen;
  /** It is made when the connection is, and shown once the room has let the player in. */
  #room: RoomScreen | null = null;
  #viewer: Viewer | null = null;
  /** Counts the tries to enter, so that one which was given up knows it. */
  #attempt = 0;

  constructor(host: RoomElement, lobby: Lobby, server: string, signal: AbortSignal) {
    this.#host = host;
    this.#lobby = lobby;
    this.#gameKey = host.getAttribute('game-key') || undefined;
    this.#address = new Address(host, server);
    this.#preferences = new Preferences(host.getAttribute('name'));
    this.#lobbyScreen = new LobbyScreen(lobby, this.#gameKey, this.#preferences, {
      enter: (destination) => void this.enter(destination),
      cancel: () => this.leave(),
      decline: () => this.#address.pointAt(null),
      open: (file) => void this.open(file),
    });
    this.frame.element.prepend(this.#lobbyScreen.element);
    this.#listen(signal);
    // A client keeps its own time, so the loop only supplies frames.
    const loop = new Loop({ step() {}, draw: (_, seconds) => this.frame.keepingFocus(() => this.#draw(seconds)) });
    signal.addEventListener('abort', () => {
      loop.stop();
      this.#closeViewer();
      this.leave();
      this.#preferences.sounds.close();
    });
    loop.start();

    const { roomId } = this.#address;
    if (roomId && this.#address.tokenOf(roomId)) void this.enter({ id: roomId });
    else if (roomId) this.#lobbyScreen.invite(roomId);
  }

  get client(): RoomClient | null {
    return this.#room?.element.isConnected ? this.#room.context.client : null;
  }

  async enter(destination: Destination): Promise<RoomClient | null> {
    this.leave();
    const attempt = this.#attempt;
    this.#lobbyScreen.showProgress('id' in destination ? 'Joining the room…' : 'Creating the room…');
    try {
      const client = await this.#connect(destination);
      if (attempt === this.#attempt) return await this.#sit(client, destination);
      client.dispose();
    } catch (error) {
      if (attempt === this.#attempt) this.#turnAway(destination, reasonOf(error));
    }
    return null;
  }

  leave(): void {
    this.#attempt++;
    this.#lobbyScreen.showProgress('');
    const room = this.#room;
    room?.context.client.close();
    // From within one of the client's listeners, its status is told only later.
    if (room) this.#standUp(room, { code: 'left', message: 'the player left' });
  }

  async open(file: File): Promise<void> {
    try {
      if (file.size > MOST_FILE_BYTES) throw new Error(`${file.name} is too large for a stadium or a replay`);
      const bytes = new Uint8Array(await file.arrayBuffer());
      const context = this.client?.isAdmin ? this.#room?.context : undefined;
      if (/\.replay$/i.test(file.name) || new TextDecoder().decode(bytes.subarray(0, 4)) === 'CRPL') this.#watch(bytes);
      else if (context) changeStadium(context, parsePlayableStadium(bytes, file.name).name || file.name, bytes);
      else throw new Error(`${file.name} is not a replay, and only a room's host can change its stadium`);
    } catch (error) {
      this.frame.toast(sentence(error), 'error');
    }
  }

  async #connect(destination: Destination): Promise<RoomClient> {
    const { server } = this.#address;
    // A page on plain http has no WebCrypto. Its player has no identity, and only a token brings their seat back.
    const identity = server ? await loadIdentity(server).catch(() => undefined) : undefined;
    const [name, avatar] = [this.#preferences.get('name'), this.#preferences.get('avatar')];
    const options = { name, avatar, identity, ...this.#host.options, game: this.#host.game };
    if ('room' in destination)
      return RoomClient.create(this.#lobby, {
        ...options,
        room: { game: this.#gameKey ?? options.game?.name, ...destination.room },
      });
    const { id, password = options.password } = destination;
    const token = this.#address.tokenOf(id) ?? this.#address.inherited(id);
    return RoomClient.join(this.#lobby, id, { ...options, password, token });
  }

  #sit(client: RoomClient, destination: Destination): Promise<RoomClient | null> {
    const context: Context = {
      host: this.#host,
      frame: this.frame,
      preferences: this.#preferences,
      address: this.#address,
      client,
      open: (file) => void this.open(file),
      watch: (replay) => this.#watch(replay),
    };
    const room = new RoomScreen(context);
    this.#room = room;
    return new Promise((resolve) =>
      client.on('status', ({ status, reason }) => {
        const seated = room.element.isConnected;
        if (status === 'playing' && this.#room === room) {
          this.#address.keepToken(client.roomId, client.token);
          if (!seated) this.#show(room, 'room' in destination);
          resolve(client);
        } else if (status === 'closed' && reason) {
          const unexpected = this.#room === room && reason.code !== 'left';
          this.#standUp(room, reason);
          if (unexpected) this.#turnAway(destination, reason);
          resolve(null);
        }
      }),
    );
  }

  #show(room: RoomScreen, founder: boolean): void {
    const { client } = room.context;
    this.#address.pointAt(client.roomId);
    this.#lobbyScreen.showProgress('');
    this.#lobbyScreen.invite(null);
    this.#lobbyScreen.element.replaceWith(room.element);
    room.begin(founder);
    this.#host.dispatchEvent(new CustomEvent('enter', { detail: { client } }));
  }

  #standUp(room: RoomScreen, reason: CloseReason): void {
    if (this.#room !== room) return;
    const { client } = room.context;
    const seated = room.element.parentNode !== null;
    this.#room = null;
    this.frame.dismiss();
    this.frame.keepingFocus(() => seated && room.element.replaceWith(this.#lobbyScreen.element));
    room.dispose();
    queueMicrotask(() => client.dispose());
    if (!seated) return;
    this.#address.pointAt(null);
    // A line that went down may come back while the seat is still kept.
    if (reason.code !== 'lost') this.#address.keepToken(client.roomId, undefined);
    this.#lobbyScreen.invite(reason.code === 'lost' ? client.roomId : this.#address.roomId);
    this.#host.dispatchEvent(new CustomEvent('leave', { detail: { reason } }));
  }

  #turnAway(destination: Destination, reason: CloseReason): void {
    const screen = this.#lobbyScreen;
    screen.showProgress('');
    if (reason.code === 'gone' || reason.code === 'banned') {
      this.#address.pointAt(null);
      screen.invite(null);
    } else if (reason.code === 'password' && 'id' in destination) {
      screen.invite(destination.id, true);
    } else if (this.#address.roomId) {
      screen.invite(this.#address.roomId);
    }
    screen.complain(explain(reason));
  }

  #watch(file: Uint8Array): void {
    const game = this.#host.game ?? matchGame();
    const viewer = new Viewer(game, file, this.#preferences, (why) => {
      this.#closeViewer();
      if (why) this.frame.toast(why);
    });
    this.#closeViewer();
    this.#viewer = viewer;
    this.frame.element.append(viewer.element);
    this.frame.focus();
  }

  #closeViewer(): void {
    this.frame.keepingFocus(() => this.#viewer?.dispose());
    this.#viewer = null;
  }

  #draw(seconds: number): void {
    const viewer = this.#viewer;
    this.#lobbyScreen.element.inert = viewer !== null;
    this.#room?.update(viewer !== null);
    if (!viewer && this.client) this.#room?.draw(seconds);
    else if (!viewer) this.#lobbyScreen.refresh();
    // For a page that has buttons of its own over the element.
    this.#host.toggleAttribute('data-covered', viewer !== null || Boolean(this.client && this.#room?.isCovered));
    try {
      viewer?.draw(seconds, this.client);
    } catch (error) {
      this.#closeViewer();
      this.frame.toast(`The replay is damaged. ${sentence(error)}`, 'error');
    }
  }

  #listen(signal: AbortSignal): void {
    const { element } = this.frame;
    element.addEventListener('keydown', (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
      if (event.key === 'Escape' && this.frame.dismiss()) return;
      if (this.#viewer) this.#viewer.onKey(event);
      else if (this.client) this.#room?.onKey(event);
    });
    for (const type of ['dragover', 'drop'] as const) {
      element.addEventListener(type, (event) => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        event.stopPropagation();
        const file = event.dataTransfer.files[0];
        if (type === 'drop' && file) void this.open(file);
      });
    }
    const bequeath = () => this.client && this.#address.bequeath(this.client.roomId, this.client.token);
    addEventListener('pagehide', bequeath, { signal });
  }
}
