import { fill, h, part, setText, whenChanged } from '../element/dom.js';
import { type Lobby, type NewRoom, type RoomListing, reasonOf } from '../net/index.js';
import type { Preferences } from './preferences.js';
import { button, field, filePicker, form, icon, row, toggle } from './widgets.js';
import { explain } from './words.js';

const LIST_EVERY_MS = 3000;

export type Destination = { id: string; password?: string } | { room: NewRoom };

export interface LobbyActions {
  enter(destination: Destination): void;
  /** Gives up entering. */
  cancel(): void;
  /** The invitation is no longer wanted, or no longer good. */
  decline(): void;
  open(file: File): void;
}

/** The screen before a room: the player's name, and either an invitation or the rooms and a form for a new one. */
export class LobbyScreen {
  readonly element = part('div', 'lobby');
  readonly #lobby: Lobby;
  readonly #actions: LobbyActions;
  readonly #name = field('Your name', { maxLength: 24, enterKeyHint: 'go' });
  readonly #password = field('Password', { type: 'password', maxLength: 64 });
  readonly #title = h('h1');
  readonly #subtitle = h('p', 'muted');
  readonly #complaint = h('p', 'complaint', { role: 'alert' });
  readonly #rooms = h('ul', 'rooms');
  readonly #status = h('p', 'muted empty', {}, 'Looking for rooms…');
  readonly #progress = h('span', 'grow');
  readonly #busy: HTMLElement;
  readonly #invitation: HTMLElement;
  readonly #browse: HTMLElement;
  readonly #fields = h('fieldset');
  readonly #listChanged = whenChanged();
  #invited: string | null = null;
  #askedAt = -Infinity;

  /** With a `gameKey`, only that game's rooms are listed. */
  constructor(
    lobby: Lobby,
    private readonly gameKey: string | undefined,
    preferences: Preferences,
    actions: LobbyActions,
  ) {
    this.#lobby = lobby;
    this.#actions = actions;
    this.#name.value = preferences.get('name');
    this.#name.oninput = () => preferences.set('name', this.#name.value);
    const create = this.#creationForm();
    const accept = () =>
      this.#invited && actions.enter({ id: this.#invited, password: this.#password.value || undefined });
    const proceed = () => {
      const firstRoom = this.#rooms.querySelector<HTMLElement>('button:enabled');
      if (!this.#invited && firstRoom) firstRoom.focus();
      else if (!this.#invited) create.requestSubmit();
      else if (this.#password.hidden || this.#password.value) accept();
      else this.#password.focus();
    };
    const others = button('Other rooms', () => this.#decline());
    const join = h('button', 'button primary grow', {}, 'Join the room');
    this.#invitation = form('stack invitation', accept, this.#password, row(join, others));
    const replay = filePicker('Watch a replay…', '.replay', actions.open);
    const list = h('section', 'stack', {}, h('h2', '', {}, 'Rooms'), this.#rooms, this.#status);
    this.#browse = h('div', 'browse', {}, list, h('section', 'stack', {}, h('h2', '', {}, 'New room'), create, replay));
    this.#busy = h('div', 'row busy', { role: 'status' }, h('i'), this.#progress, button('Cancel', actions.cancel));
    this.#fields.append(form('stack', proceed, this.#name), this.#invitation, this.#browse);
    const head = h(
      'header',
      '',
      {},
      h('i', 'crest'),
      h('div', '', {}, h('h2', '', {}, 'You are invited to'), this.#title, this.#subtitle),
    );
    this.element.append(h('div', 'card', {}, head, this.#complaint, this.#busy, this.#fields));
    this.invite(null);
    this.showProgress('');
  }

  /** Offers one room, or with null all of them. */
  invite(roomId: string | null, locked = false): void {
    const same = roomId !== null && roomId === this.#invited;
    this.#invited = roomId;
    this.#askedAt = -Infinity;
    this.#invitation.hidden = !roomId;
    this.#browse.hidden = Boolean(roomId);
    this.element.classList.toggle('invited', Boolean(roomId));
    Object.assign(this.#password, { hidden: !locked, value: '' });
    if (locked) this.#password.focus();
    if (same) return;
    setText(this.#title, roomId ? 'A room' : 'Online football');
    setText(this.#subtitle, roomId ? 'Looking for the room…' : 'Join a room, or make one and send friends its link.');
  }

  /** With a text, shows that something is under way and takes no more requests. */
  showProgress(text: string): void {
    setText(this.#progress, text);
    this.#busy.hidden = !text;
    this.#fields.disabled = Boolean(text);
    if (!text) return;
    this.complain('');
    this.#busy.scrollIntoView({ block: 'nearest' });
  }

  complain(text: string): void {
    setText(this.#complaint, text);
    if (text) this.element.scrollTop = 0;
  }

  /** Call it every frame while it is shown; it asks the server now and then. */
  refresh(): void {
    if (performance.now() - this.#askedAt < LIST_EVERY_MS) return;
    this.#askedAt = Infinity;
    const invited = this.#invited;
    void (invited ? this.#describe(invited) : this.#list()).finally(() => {
      if (invited === this.#invited) this.#askedAt = performance.now();
    });
  }

  #decline(): void {
    this.complain('');
    this.#actions.decline();
    this.invite(null);
  }

  #creationForm(): HTMLFormElement {
    const name = field('Room name', { maxLength: 40 });
    const password = field('Room password', { placeholder: 'Password, if you want one', maxLength: 64 });
    const unlisted = toggle('Only by link', () => {});
    const create = () => {
      const player = this.#name.value.trim();
      const title = name.value.trim() || (player ? `${player}'s room` : 'A new room');
      this.#actions.enter({
        room: { name: title, unlisted: unlisted.input.checked, password: password.value || undefined },
      });
    };
    return form('stack', create, name, password, unlisted.element, h('button', 'button primary', {}, 'Create room'));
  }

  async #describe(roomId: string): Promise<void> {
    try {
      const room = await (this.#lobby.find?.(roomId) ??
        this.#lobby.list().then((all) => all.find(({ id }) => id === roomId)));
      if (roomId !== this.#invited) return;
      if (room?.name) setText(this.#title, String(room.name));
      setText(this.#subtitle, room ? detailsOf(room) : '');
      if (room?.locked) this.#password.hidden = false;
    } catch (error) {
      if (roomId !== this.#invited) return;
      const reason = reasonOf(error);
      if (reason.code === 'lost') return setText(this.#subtitle, explain(reason));
      this.#decline();
      this.complain(reason.code === 'gone' ? 'The room that you were invited to has closed.' : explain(reason));
    }
  }

  async #list(): Promise<void> {
    let rooms: RoomListing[] = [];
    try {
      rooms = (await this.#lobby.list()).filter(({ game }) => !this.gameKey || game === this.gameKey);
      setText(this.#status, rooms.length > 0 ? '' : 'There are no rooms yet. Make the first.');
    } catch (error) {
      setText(this.#status, explain(reasonOf(error)));
    }
    this.#listChanged(rooms, () => fill(this.#rooms, ...rooms.map((room) => this.#entry(room))));
  }

  #entry(room: RoomListing): HTMLElement {
    const join = button('Join', () =>
      room.locked ? this.invite(room.id, true) : this.#actions.enter({ id: room.id }),
    );
    join.disabled = room.players >= room.maxPlayers;
    const words = h('span', 'grow', {}, h('bdi', '', {}, String(room.name)), h('small', '', {}, detailsOf(room)));
    return h(
      'li',
      'row',
      {},
      words,
      room.locked && h('span', 'lock', { title: 'It has a password' }, icon('lock')),
      join,
    );
  }
}

function detailsOf({ players, maxPlayers, playing, stadium }: RoomListing): string {
  return [`${players} of ${maxPlayers}`, playing ? 'playing' : 'waiting', stadium].filter(Boolean).join(' · ');
}
