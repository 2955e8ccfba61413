import { setImmediate } from 'node:timers/promises';
import { LocalLobby, RoomClient } from 'carom/net';
import { FRAME } from './network.js';

const REPORTS = ['event', 'status', 'desync', 'refused', 'chat', 'host', 'goal'];

/** One room of a LocalLobby and its clients, under a clock that moves only in `play`. */
export class RoomRig {
  now = 0;
  clock = () => this.now;
  /** Those whose pages draw frames. */
  awake = new Set();
  /** What the room's script threw. */
  errors = [];
  lobby;
  room;
  #game;

  constructor(options = {}) {
    this.#game = options.game;
    this.lobby = new LocalLobby({ clock: this.clock, onError: (error) => this.errors.push(error), ...options });
  }

  /** The first to enter makes the room. `client.link` has its network's conditions, and `client.cut()` drops it. */
  async enter(name, { address, room, ...options } = {}) {
    const link = { lag: 20 };
    const way = this.lobby.via(link, address);
    const received = [];
    let hangUp = () => {};
    const tap = (transport) => ({
      ...transport,
      listen(receive, closed) {
        hangUp = closed;
        transport.listen((packet) => received.push(packet) && receive(packet), closed);
      },
    });
    const lobby = { create: (wanted) => way.create(wanted).then(tap), connect: (id) => way.connect(id).then(tap) };
    const all = { clock: this.clock, name, game: this.#game, ...options };
    const client = await (this.room
      ? RoomClient.join(lobby, this.room.id, all)
      : RoomClient.create(lobby, { ...all, room }));
    this.room ??= this.lobby.room(client.roomId);
    const log = Object.fromEntries(REPORTS.map((type) => [type, []]));
    for (const type of REPORTS) client.on(type, (event) => log[type].push(event));
    this.awake.add(Object.assign(client, { log, link, received, cut: () => hangUp() }));
    // Keys are checked on another thread, in real time, which the clock must not outrun.
    while (client.status === 'connecting')
      await this.play(0.02).then(() => options.identity && new Promise((go) => setTimeout(go, 5)));
    await this.play(0.2);
    return client;
  }

  /** As when a tab is closed: it says nothing more. */
  vanish(client) {
    client.link.loss = 1;
    this.awake.delete(client);
    client.close();
  }

  async play(seconds, eachFrame = () => {}) {
    for (const end = this.now + seconds * 1000; this.now < end; this.now += FRAME) {
      eachFrame();
      this.lobby.update();
      for (const client of this.awake) client.update();
      await null;
    }
    await setImmediate();
  }

  /** Puts the clients on these teams, and starts. */
  async kickOff({ red = [], blue = [] }) {
    for (const [team, clients] of Object.entries({ red, blue })) {
      for (const { player } of clients) this.room.command({ type: 'team', player, team });
    }
    this.room.command({ type: 'start' });
    await this.play(0.2);
  }
}

export const endOf = (client) => client.log.status.at(-1).reason;
export const refusalsOf = (client) => client.log.refused.map(({ message }) => message);
export const linesOf = (client) => client.log.chat.map(({ text }) => text);
