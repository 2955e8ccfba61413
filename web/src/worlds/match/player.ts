import { Flags } from '../../loaders/flag-names.js';
import type { PlayerPhysics } from '../../loaders/hbs/stadium.js';
import { checkChoice, refuse } from '../../runtime/check.js';
import { Handle, slotOf } from '../../runtime/handle.js';
import { heap } from '../../runtime/heap.js';
import { type Disc, writeDisc } from '../discs/disc.js';
import { TEAMS } from './layout.js';
import type { Lineup } from './lineup.js';
import { PLAYER_SIZE, PlayerWord } from './offsets.js';
import { checkPhysics, type PlayerPhysicsOptions, readPhysics, writePhysics } from './physics.js';
import type { Team } from './types.js';

const KICK_BIT = 4;
const recordOf = (player: Player): number => player.lineup.playersAt + slotOf(player) * PLAYER_SIZE;

/** Someone in a match, on a team or watching. */
export class Player<Data = unknown> extends Handle<Data> {
  /** @internal */
  declare readonly lineup: Lineup;
  /** @internal */
  declare ownDisc: Disc | null;

  /** @internal */
  constructor(lineup: Lineup, id: number, slot: number) {
    super(id, slot);
    this.lineup = lineup;
    this.ownDisc = null;
  }

  get kind(): 'player' {
    return 'player';
  }

  /** Changing it puts the player last in `players`, with a new disc. */
  get team(): Team | 'spectators' {
    return TEAMS[heap.i32[2 * recordOf(this) + PlayerWord.Team]];
  }
  set team(team: Team | 'spectators') {
    if (checkChoice('team', team, TEAMS) !== this.team) this.lineup.setTeam(this, team);
  }

  /** Bits of `Input`. They hold until they are set again, or the player is placed. */
  get input(): number {
    return heap.i32[2 * recordOf(this) + PlayerWord.Input];
  }
  set input(input: number) {
    if (typeof input !== 'number' || (input & 31) !== input) refuse('input', 'bits of Input, from 0 to 31', input);
    const { i32 } = heap;
    const words = 2 * recordOf(this);
    i32[words + PlayerWord.Armed] |= (input & ~i32[words + PlayerWord.Input]) >> KICK_BIT;
    i32[words + PlayerWord.Input] = input;
  }

  /** Null for a spectator, and while the match is stopped. */
  get disc(): Disc<Data> | null {
    slotOf(this);
    return this.ownDisc as Disc<Data> | null;
  }

  /** Whether the kick key went down, is still held, and has hit nothing yet. */
  get kicking(): boolean {
    return heap.i32[2 * recordOf(this) + PlayerWord.Armed] !== 0;
  }

  /** A copy of this player's physics, which start as the stadium's `playerPhysics`. */
  get physics(): PlayerPhysics {
    return readPhysics(recordOf(this));
  }

  /** Changes physics for this player alone, at once. Unlike a write to the disc, it outlasts goals and team changes. */
  setPhysics(physics: PlayerPhysicsOptions): void {
    const given = checkPhysics(physics);
    writePhysics(recordOf(this), { ...this.physics, ...given });
    if (this.ownDisc === null) return;
    const cGroup = given.cGroup === undefined ? undefined : given.cGroup | Flags[this.team as Team];
    writeDisc(this.ownDisc, { ...given, gravityX: given.gravity?.[0], gravityY: given.gravity?.[1], cGroup });
  }

  /** Leaves the match, with their disc. */
  remove(): void {
    if (!this.removed) this.lineup.remove(this);
  }
}
