import type { DiscEvents } from '../discs/contacts.js';
import type { Disc } from '../discs/disc.js';
import type { Player } from './player.js';

/** The bits of `player.input`. */
export const Input = /* @__PURE__ */ Object.freeze({ up: 1, down: 2, left: 4, right: 8, kick: 16 } as const);

/** Red defends the left. */
export type Team = 'red' | 'blue';

export type MatchPhase = 'stopped' | 'kickoff' | 'playing' | 'goal' | 'ended';

/** How often a player may kick. */
export interface KickRate {
  /** Steps from one kick to the next, up to 255. Default 2. */
  min: number;
  /** Steps that each kick costs, up to 255; a player earns one back each step. Default 0. */
  rate: number;
  /** How many kicks a player can save up, up to 100. */
  burst: number;
}

export interface MatchOptions {
  /** Goals to win. Default 3; 0 is no limit. */
  scoreLimit?: number;
  /** In minutes. Default 3; 0 is no limit. */
  timeLimit?: number;
  kickRate?: KickRate;
  /** Sweeps fast discs, so that they pass through no wall or disc. HaxBall does not. */
  continuous?: boolean;
}

/** A step delivers its kicks, then its contacts, then the rest. */
export interface MatchEvents<Data = unknown> extends DiscEvents<Data> {
  /** Once for each disc that a kick hits. */
  kick: { player: Player<Data>; disc: Disc<Data> };
  /** `team` scored. */
  goal: { team: Team; disc: Disc<Data> };
  /** The ball has moved, and play begins. */
  kickoff: Record<never, never>;
  /** Everyone is in place for a kick-off: after a goal, and from `start`. */
  reset: Record<never, never>;
  end: { winner: Team };
  /** 300 steps after the end, and from `stop`. */
  stop: Record<never, never>;
}
