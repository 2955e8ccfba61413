import type { Team } from '../../index.js';

/** `away` is a hidden tab. One who has `dropped` has no connection, and may still come back. */
export type Presence = 'here' | 'away' | 'dropped';

/** Someone in a room, as every client sees them. `name` and `avatar` are as typed: show them as text. */
export interface MemberView {
  readonly player: number;
  readonly name: string;
  /** Up to two characters. */
  readonly avatar: string;
  /** Whether they were made an admin. The host has an admin's rights without that. */
  readonly admin: boolean;
  readonly bot: boolean;
  readonly presence: Presence;
}

/** The host role has passed to `player`, or to nobody if that is 0. */
export interface HostChange {
  readonly player: number;
  readonly previous: number;
  /** With `away` the role is only lent, and returns with `back`. */
  readonly why: 'first' | 'left' | 'away' | 'back' | 'handed';
}

export interface Goal {
  /** The team whose score went up. */
  readonly team: Team;
  /** Seconds played. */
  readonly time: number;
  /** Missing if no player had touched the ball. */
  readonly scorer?: { readonly player: number; readonly name: string };
  readonly assist?: { readonly player: number; readonly name: string };
  readonly ownGoal: boolean;
}

/** A match whose replay the room still has. */
export interface PastMatch {
  /** For `downloadReplay`. */
  readonly id: number;
  readonly score: Readonly<Record<Team, number>>;
  /** The stadium's name. */
  readonly stadium: string;
  /** From its start to its stop. */
  readonly seconds: number;
}

/** All of a room that is no part of its game. */
export interface RoomView {
  readonly name: string;
  readonly locked: boolean;
  readonly host: number;
  readonly members: readonly MemberView[];
  readonly goals: readonly Goal[];
  readonly replays: readonly PastMatch[];
  /** Empty for all but the host and admins. */
  readonly bans: readonly { readonly id: number; readonly name: string }[];
}

/** What a RoomClient sends besides commands. */
export type RoomRequest =
  | { type: 'chat'; text: string }
  | { type: 'replay'; id?: number }
  | { type: 'avatar'; text: string }
  | { type: 'away'; away: boolean }
  | { type: 'kick' | 'ban'; player: number; reason?: string }
  | { type: 'unban'; id: number }
  | { type: 'password'; password: string }
  | { type: 'handOver'; player: number }
  | { type: 'admin'; player: number; admin: boolean }
  | { type: 'addBot'; name?: string; team?: Team };

/** What a Room sends. After `replay` come that many bytes, in pieces. */
export type RoomNotice =
  | ({ type: 'room' } & RoomView)
  | ({ type: 'host' } & HostChange)
  | ({ type: 'goal' } & Goal)
  | { type: 'chat'; player: number; name: string; text: string }
  | { type: 'pings'; pings: [player: number, ping: number][] }
  | { type: 'replay'; size: number }
  | { type: 'noReplay'; reason: string };

/** The most that a room keeps of one match, and of its past matches together. */
export const MAX_ROOM_REPLAY_BYTES = 4 * 1024 * 1024;
