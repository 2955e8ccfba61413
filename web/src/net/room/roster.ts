import { CaromError } from '../../runtime/errors.js';
import type { Observer } from '../game/session.js';
import { nameOf } from '../match/text.js';
import { Allowance } from '../server/limits.js';
import type { Seat } from '../server/seats.js';
import type { Clock } from '../wire/transport.js';
import type { RoomAdmission } from './door.js';
import type { MemberView, Presence } from './room-messages.js';

const CHATS_PER_SECOND = 1;
const CHAT_BURST = 5;

/** Someone in a room, as its script sees them. The object is live, and lasts after they have left. */
export interface RoomMember extends MemberView {
  /** From their key pair, or from `admit`. */
  readonly identity: string | undefined;
  readonly address: string | undefined;
  /** Milliseconds since they last pressed a key or said anything. */
  readonly idleFor: number;
  /** The script's own. It starts as what `admit` returned. */
  data: unknown;
}

/** @internal */
export class Attendee implements RoomMember {
  readonly player: number;
  readonly name: string;
  readonly chats = new Allowance(CHATS_PER_SECOND, CHAT_BURST);
  avatar = '';
  admin = false;
  /** Until a seat turns out to be theirs. */
  bot = true;
  presence: Presence = 'here';
  presenceSince: number;
  activeAt: number;
  reportedIdle = false;
  identity: string | undefined;
  address: string | undefined;
  data: unknown;
  /** What a bot that the room moves holds in the next step. */
  think: (() => number) | undefined;
  readonly #clock: Clock;

  constructor(player: number, name: string, clock: Clock) {
    this.player = player;
    this.name = name;
    this.#clock = clock;
    this.activeAt = this.presenceSince = clock();
  }

  get idleFor(): number {
    return this.bot ? 0 : this.#clock() - this.activeAt;
  }

  get view(): MemberView {
    const { player, name, avatar, admin, bot, presence } = this;
    return { player, name, avatar, admin, bot, presence };
  }

  stir(): void {
    this.activeAt = this.#clock();
    this.reportedIdle = false;
  }

  become(presence: Presence): void {
    this.presence = presence;
    this.presenceSince = this.#clock();
  }
}

/** @internal */
interface Seating {
  readonly session: { readonly observers: Set<Observer> };
  seat(player: number): Seat | undefined;
}

/** @internal Every player of a room's session, in the order of joining, with what the room knows of them. */
export class Roster {
  /** Replaced, never changed. */
  all: readonly Attendee[] = [];
  /** Those who have left the session, until that has been reported. */
  readonly departed = new Map<number, Attendee>();
  readonly #server: Seating;

  constructor(server: Seating, clock: Clock, changed: () => void) {
    this.#server = server;
    server.session.observers.add({
      join: (player, info) => {
        this.all = [...this.all, new Attendee(player, nameOf(player, JSON.parse(info)), clock)];
        changed();
      },
      leave: (player) => {
        const member = this.get(player);
        if (!member.bot) this.departed.set(player, member);
        this.all = this.all.filter((other) => other !== member);
        changed();
      },
      // The server lets go of keys too, so only a press is a sign of life.
      setInput: (player, input) => input !== 0 && this.find(player)?.stir(),
      command() {},
      step() {},
    });
  }

  get people(): Attendee[] {
    return this.all.filter((member) => !member.bot);
  }

  find(player: unknown): Attendee | undefined {
    return this.all.find((member) => member.player === player);
  }

  get(player: unknown): Attendee {
    const member = this.find(player);
    if (!member) throw new CaromError('bad-argument', 'there is no such player');
    return member;
  }

  /** They have a seat now, or are back in it. */
  seated(player: number): void {
    const [member, seat] = [this.get(player), this.#server.seat(player)];
    const { identity, admin, data }: RoomAdmission = seat?.admission ?? {};
    if (member.bot) Object.assign(member, { bot: false, identity, admin: admin === true, data });
    member.address = seat?.address;
    member.become('here');
  }
}
