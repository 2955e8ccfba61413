import { checkRange } from '../../runtime/check.js';
import type { GameTypes } from '../game/game.js';
import { cleanText, MAX_AVATAR_LENGTH } from '../match/text.js';
import type { NetServer, Steward } from '../server/net-server.js';
import { isRecord, messageOf } from '../values.js';
import type { Clock } from '../wire/transport.js';
import type { BanList } from './bans.js';
import { Chat } from './chat.js';
import type { Door } from './door.js';
import { HostRole } from './host-role.js';
import { MatchDesk } from './match-desk.js';
import { ReplayDesk } from './replay-desk.js';
import type { Presence, RoomNotice } from './room-messages.js';
import type { RoomEvents, RoomOptions } from './room-options.js';
import { type Attendee, Roster } from './roster.js';
import type { Script } from './script.js';
import { StepBudget } from './step-budget.js';

const PING_LIST_INTERVAL = 2000;
/** What changes only with time is looked at this often: a server has many rooms, and most updates bring no news. */
const REVIEW_INTERVAL = 200;
const HEAVY_SPELLS_BEFORE_CLOSING = 3;
const HEAVY_SPELL_MEMORY = 600_000;

interface StewardOptions<T extends GameTypes>
  extends Pick<RoomOptions<T>, 'aloneTime' | 'limits' | 'stepBudget' | 'hosting'> {
  name: string;
  clock: Clock;
  /** The room's own first. */
  banLists: readonly BanList[];
  door: Door;
  script: Script<RoomEvents<T>>;
  obeyAdmin(member: Attendee, request: Record<string, unknown>): boolean;
}

/** Runs a Room from update to update: it hears the server, tells the script, and keeps the clients informed. */
export class RoomSteward<T extends GameTypes> implements Steward<T['command']> {
  readonly roster: Roster;
  readonly role: HostRole;
  readonly chat: Chat<T>;
  readonly match: MatchDesk | undefined;
  idleTime = 60_000;
  readonly #server: NetServer<T>;
  readonly #options: StewardOptions<T>;
  readonly #script: Script<RoomEvents<T>>;
  readonly #replays: ReplayDesk<T>;
  readonly #budget: StepBudget;
  readonly #aloneTime: number;
  readonly #stopWatchingBans: (() => void)[];
  #hasNews = false;
  #pingsSentAt = Number.NEGATIVE_INFINITY;
  #reviewedAt = Number.NEGATIVE_INFINITY;
  #emptySince: number;
  /** When each was. */
  #heavySpells: number[] = [];
  #updating = false;
  #farewell: string | undefined;

  constructor(server: NetServer<T>, options: StewardOptions<T>) {
    const { clock, script, aloneTime = options.limits?.reconnectTime ?? 300_000 } = options;
    this.#server = server;
    this.#options = options;
    this.#script = script;
    this.#aloneTime = checkRange('aloneTime', aloneTime, 0, 2 ** 31);
    this.#budget = new StepBudget(options.stepBudget ?? Number.POSITIVE_INFINITY, options.hosting?.cpuTime);
    this.#emptySince = clock();
    this.roster = new Roster(server, clock, () => this.changed());
    this.chat = new Chat(server, script);
    this.role = new HostRole(this.roster);
    this.#replays = new ReplayDesk(server, options.name);
    this.match = MatchDesk.for(server, this.role, this.#replays, (goal) => {
      this.changed();
      if (!goal) return;
      this.#broadcast({ type: 'goal', ...goal });
      script.emit('goal', goal);
    });
    if (!this.match) this.#replays.record();
    this.#stopWatchingBans = options.banLists.map((list) => list.onChange(() => this.#enforceBans()));
    server.steward = this;
    this.#listen();
  }

  get closed(): boolean {
    return this.#farewell !== undefined;
  }

  get emptyFor(): number {
    return this.roster.people.length > 0 ? 0 : this.#options.clock() - this.#emptySince;
  }

  /** The clients' view of the room is out of date. */
  changed(): void {
    this.#hasNews = true;
  }

  update(): void {
    if (this.closed || this.#updating) return;
    const { session } = this.#server;
    const [now, tick] = [this.#options.clock(), session.tick];
    this.#updating = true;
    this.#budget.begin();
    try {
      this.#replays.update();
      if (now - this.#pingsSentAt >= PING_LIST_INTERVAL) this.#sendPings(now);
      this.#server.update();
      if (session.tick > tick) this.#mindBudget(this.#options.clock() - now, session.tick - tick);
    } finally {
      this.#updating = false;
      if (this.closed) this.#shutDown();
    }
  }

  close(message: string): void {
    if (this.closed) return;
    this.#farewell = message;
    if (!this.#updating) this.#shutDown();
  }

  settle(): void {
    const now = this.#options.clock();
    this.#script.runTimers(now);
    if (!this.#hasNews && this.role.changes.length === 0 && now - this.#reviewedAt < REVIEW_INTERVAL) return;
    this.#reviewedAt = now;
    this.#reportIdlers();
    this.role.update(now);
    const changes = this.role.changes.splice(0);
    for (const change of changes) this.#script.emit('host', change);
    this.match?.settle();
    if (this.#hasNews || changes.length > 0) this.#sendViews();
    for (const change of changes) this.#broadcast({ type: 'host', ...change });
  }

  beforeStep(): void {
    const { session } = this.#server;
    this.#script.emit('step', { tick: session.tick });
    for (const { player, think } of this.roster.all) {
      if (think) this.#script.run(() => session.setInput(player, think()));
    }
  }

  isAdmin(player: number): boolean {
    return (player !== 0 && player === this.role.host) || this.roster.find(player)?.admin === true;
  }

  seated(player: number): void {
    this.roster.seated(player);
    // Now, since the player's first commands may be right behind their hello.
    this.role.update(this.#options.clock());
  }

  patience(player: number): number {
    const isAlone = this.roster.people.every((other) => other.player === player || other.presence === 'dropped');
    return isAlone ? this.#aloneTime : this.#server.limits.reconnectTime;
  }

  vet(command: T['command'], player: number): Promise<void> | undefined {
    this.roster.find(player)?.stir();
    return this.match?.vet(command, player, this.#options.hosting?.buildStadium);
  }

  #listen(): void {
    const [server, script, { roster }] = [this.#server, this.#script, this];
    server.session.on('event', (event) => script.emit('event', event));
    server.on('join', ({ player }) => {
      const member = roster.find(player) ?? roster.departed.get(player);
      if (member) script.emit('join', { member });
    });
    server.on('rejoin', ({ player }) => this.#notePresence(roster.find(player), 'here'));
    server.on('drop', ({ player }) => {
      if (!server.connection(player)) this.#notePresence(roster.find(player), 'dropped');
    });
    server.on('leave', ({ player, reason }) => {
      const member = roster.departed.get(player);
      roster.departed.delete(player);
      this.#emptySince = this.#options.clock();
      if (member) script.emit('leave', { member, reason });
    });
    server.on('message', ({ player, data }) => {
      const member = roster.find(player);
      try {
        if (member) this.#hear(member, data);
      } catch (error) {
        server.refuse(player, messageOf(error));
      }
    });
  }

  #hear(member: Attendee, data: unknown): void {
    const request = isRecord(data) ? data : {};
    const { player } = member;
    const now = this.#options.clock();
    if (request.type === 'away') {
      const presence = request.away ? 'away' : 'here';
      if (member.presence !== presence && member.presence !== 'dropped') this.#notePresence(member, presence);
      return;
    }
    member.stir();
    if (request.type === 'chat') {
      this.chat.hear(member, request.text, now);
    } else if (request.type === 'replay') {
      this.#replays.request(player, request.id, now);
    } else if (request.type === 'avatar') {
      const avatar = cleanText(request.text, MAX_AVATAR_LENGTH);
      if (avatar === member.avatar) return;
      member.avatar = avatar;
      this.match?.session.command({ type: 'avatar', player, avatar });
      this.changed();
    } else if (!this.#options.obeyAdmin(member, request)) {
      this.#script.emit('message', { member, data });
    }
  }

  #notePresence(member: Attendee | undefined, presence: Presence): void {
    if (!member) return;
    member.become(presence);
    this.changed();
    this.#script.emit('presence', { member });
  }

  #enforceBans(): void {
    this.changed();
    for (const member of this.roster.people) {
      const reason = this.#options.door.banOn(member);
      if (reason && this.#server.seat(member.player)) this.#server.expel(member.player, reason);
    }
  }

  #reportIdlers(): void {
    for (const member of this.roster.all) {
      if (member.reportedIdle || member.idleFor < this.idleTime || !this.roster.find(member.player)) continue;
      member.reportedIdle = true;
      this.#script.emit('idle', { member });
    }
  }

  #broadcast(notice: RoomNotice): void {
    this.#server.broadcast(notice);
  }

  #sendViews(): void {
    this.#hasNews = false;
    const { name, door, banLists } = this.#options;
    const members = this.roster.all.map(({ view }) => view);
    const [goals, replays] = [this.match?.goals ?? [], this.#replays.past];
    const view = { name, locked: door.password !== '', host: this.role.host, members, goals, replays };
    const bans = banLists[0].all.map(({ id, name = '' }) => ({ id, name }));
    for (const { player } of this.roster.people) {
      this.#server.send(player, { type: 'room', ...view, bans: this.isAdmin(player) ? bans : [] } satisfies RoomNotice);
    }
  }

  #sendPings(now: number): void {
    this.#pingsSentAt = now;
    const pings: [number, number][] = [];
    for (const player of this.#server.session.players) {
      const connection = this.#server.connection(player);
      if (connection) pings.push([player, connection.ping]);
    }
    this.#broadcast({ type: 'pings', pings });
  }

  #mindBudget(milliseconds: number, steps: number): void {
    if (!this.#budget.isSpent(this.match?.running === false ? 0 : milliseconds, steps)) return;
    if (this.match) {
      this.match.session.command({ type: 'stop' });
      this.chat.announce('The match was stopped: its stadium or its bots are too heavy for the server.');
    }
    const now = this.#options.clock();
    this.#heavySpells = [...this.#heavySpells.filter((at) => now - at < HEAVY_SPELL_MEMORY), now];
    if (this.#heavySpells.length === HEAVY_SPELLS_BEFORE_CLOSING)
      this.close('its matches are too heavy for the server');
  }

  #shutDown(): void {
    const message = this.#farewell ?? '';
    this.#script.emit('close', { message });
    this.#script.stop();
    for (const stop of this.#stopWatchingBans) stop();
    this.#server.close(message);
  }
}
