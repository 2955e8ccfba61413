import type { Team } from '../../index.js';
import type { Game, GameTypes } from '../game/game.js';
import type { MatchGameTypes } from '../match/match-game.js';
import type { StadiumPlan } from '../match/stadium-change.js';
import type { Admit } from '../server/admission.js';
import type { NetServerOptions } from '../server/net-server.js';
import type { CloseReason } from '../wire/messages.js';
import type { Clock } from '../wire/transport.js';
import type { BanList } from './bans.js';
import type { RoomAdmission, RoomApplicant } from './door.js';
import type { Room } from './room.js';
import type { Goal, HostChange } from './room-messages.js';
import type { RoomMember } from './roster.js';

export interface RoomOptions<T extends GameTypes = MatchGameTypes> extends Omit<NetServerOptions, 'admit'> {
  name?: string;
  /** Default: `matchGame()`. */
  game?: Game<T>;
  password?: string;
  /** Decides who gets a seat, after the bans and the password. */
  admit?: Admit<RoomApplicant<Room<T>>, RoomAdmission>;
  /** Bans that hold in other rooms too, beside the room's own. */
  bans?: BanList;
  /** Gets what the room's script throws, at most 20 at once and then six a minute. Default: `console.error`. */
  onError?: (error: unknown) => void;
  /** Milliseconds for which the seat is kept of one who drops while alone. Default: `limits.reconnectTime` if that is given, or 300,000. */
  aloneTime?: number;
  /**
   * A match whose steps keep taking longer than this many milliseconds is stopped, and the third in ten minutes closes the room. Any
   * other game is closed at the third such spell. Default: no limit.
   */
  stepBudget?: number;
  /** @internal */
  hosting?: Hosting;
}

/** @internal What a lobby adds to a room. */
export interface Hosting {
  id: string;
  game: string;
  /** All of the room's script runs inside this. */
  enter?: <Result>(action: () => Result) => Result;
  /** Milliseconds of CPU time used so far. */
  cpuTime?: Clock;
  /** Runs `buildStadium` on another thread. */
  buildStadium?: (plan: StadiumPlan) => Promise<Uint8Array>;
}

/** What a room's script hears. */
export interface RoomEvents<T extends GameTypes> {
  /** A person has got a seat. Bots are not reported. */
  join: { member: RoomMember };
  leave: { member: RoomMember; reason: CloseReason };
  /** `member.presence` has changed. */
  presence: { member: RoomMember };
  /** They have done nothing for `room.idleTime`. It comes once, until they have stirred again. */
  idle: { member: RoomMember };
  /** Before a line is passed on. `veto` keeps it from all; so does a listener that throws. */
  chat: { member: RoomMember; text: string; veto(): void };
  /** From `client.send`: unchecked JSON data, whose `type` is none of the room's. */
  message: { member: RoomMember; data: unknown };
  host: HostChange;
  /** In football. */
  goal: Goal;
  /** The game's own, at their very step. */
  event: T['event'] & { tick: number };
  /** Before each step. */
  step: { tick: number };
  close: { message: string };
}

/** Gets what follows the command's name. A string that it returns is sent to that player alone. */
// biome-ignore lint/suspicious/noConfusingVoidType: many commands have no answer
export type ChatCommand = (member: RoomMember, argument: string) => string | void | Promise<string | void>;

export interface BotOptions {
  name?: string;
  /** In football. Default: the smaller team. */
  team?: Team | 'spectators';
  /** What it holds in the next step. Default: the game's `bot` rule, or in football carom's own bot. */
  input?: (player: number) => number;
}
