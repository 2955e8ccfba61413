import { botInput, MatchView } from 'carom/element';
import { type Lobby, RoomClient, type RoomClientOptions } from 'carom/net';
import { button, el, setText } from '../shell/index.js';

const THINKS_EVERY_MS = 110;

/** A second client in the page, on a line of its own. A bot plays it, and a small window shows what it sees. */
export class Guest {
  client: RoomClient | null = null;
  readonly #canvas = el('canvas');
  readonly #caption = el('figcaption');
  readonly #view = new MatchView();
  readonly #back = button('Bring Guest back', () => void this.join(this.#roomId));
  readonly element = el('figure.guest', {}, this.#canvas, this.#caption, this.#back);
  #roomId = '';
  #thoughtAt = 0;

  constructor(
    private readonly lobby: Lobby,
    private readonly options: RoomClientOptions,
    private readonly onJoin: (client: RoomClient) => void,
  ) {}

  async join(roomId: string): Promise<void> {
    this.#roomId = roomId;
    this.client?.dispose();
    this.client = null;
    this.client = await RoomClient.join(this.lobby, roomId, { ...this.options, name: 'Guest' }).catch(() => null);
    if (this.client) this.onJoin(this.client);
  }

  /** `input` is a person's, or null to let the bot play. */
  steer(input: number | null, now: number): void {
    const { client } = this;
    const player = client?.status === 'playing' && client.matchPlayer();
    if (!client || !player || (input === null && now - this.#thoughtAt < THINKS_EVERY_MS)) return;
    this.#thoughtAt = now;
    client.setInput(input ?? botInput(client.sim, player, 1));
  }

  draw(seconds: number): void {
    const { client } = this;
    const status = client?.status ?? 'closed';
    const doing = { connecting: 'is joining…', reconnecting: 'is reconnecting…', closed: 'is out of the room' };
    setText(this.#caption, status === 'playing' ? `Guest's screen · ${client?.ping} ms` : `Guest ${doing[status]}`);
    this.#back.hidden = status !== 'closed' || !this.#roomId;
    this.#canvas.classList.toggle('stale', status !== 'playing');
    const own = client?.summary && status !== 'closed' && client.matchPlayer();
    if (!client || !own || this.#canvas.clientWidth === 0) return;
    this.#view.draw(this.#canvas, client.sim, { places: client, seconds, own: [own], label: () => '' });
  }
}
