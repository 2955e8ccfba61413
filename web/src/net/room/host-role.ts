import { CaromError } from '../../runtime/errors.js';
import type { HostChange } from './room-messages.js';
import type { Attendee, Roster } from './roster.js';

/** How long a host may be absent before the role is lent: enough to reload the page, or to send a link. */
const PATIENCE = { here: Number.POSITIVE_INFINITY, dropped: 2000, away: 20_000 };

/** Who runs a room. The role has an owner, and is lent to someone who is present while the owner is not. */
export class HostRole {
  /** 0 for nobody. */
  host = 0;
  /** They wait here until the room reports them. */
  readonly changes: HostChange[] = [];
  #owner = 0;
  #keptByServer = false;
  readonly #roster: Roster;

  constructor(roster: Roster) {
    this.#roster = roster;
  }

  /** Whose role it is, though another may have it on loan. */
  get owner(): number {
    return this.#owner;
  }

  /** Someone who only stands in must not be able to take the room from its host. */
  checkOwner(player: number): void {
    if (player !== this.host) throw new Error('only the host can do that');
    if (player !== this.#owner) throw new Error('you only stand in for the host');
  }

  checkEligible(player: number): void {
    if (player === 0 || this.#roster.get(player).bot) throw new CaromError('bad-argument', 'only a person can be host');
  }

  /** 0 keeps it for the server. A bot is passed over. */
  give(player: number): void {
    if (this.#roster.find(player)?.bot) return;
    this.#keptByServer = player === 0;
    this.#owner = player;
    this.#pass(player, 'handed');
  }

  update(now: number): void {
    if (this.#keptByServer) return;
    const roster = this.#roster;
    const [owner, host] = [roster.find(this.#owner), roster.find(this.host)];
    const isAbsent = (member: Attendee) => now - member.presenceSince >= PATIENCE[member.presence];
    if (owner?.presence === 'here') {
      this.#pass(owner.player, 'back');
    } else if (!host || isAbsent(host)) {
      const { people } = roster;
      const next = people.find(({ presence }) => presence === 'here') ?? host ?? owner ?? people[0];
      this.#pass(next?.player ?? 0, host ? 'away' : this.host ? 'left' : 'first');
    }
    if (!owner) this.#owner = this.host;
  }

  #pass(player: number, why: HostChange['why']): void {
    const previous = this.host;
    this.host = player;
    if (player !== previous) this.changes.push({ player, previous, why });
  }
}
