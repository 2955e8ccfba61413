import type { Disc, Match, Player, Team } from '../../index.js';
import { CaromError } from '../../runtime/errors.js';
import type { MatchState, Member, Touch } from './state.js';

/** The scorer, the one who assisted, and a defender who got in the way. */
const TOUCHES_KEPT = 3;
/** A shot that goes in off a defender within this many steps is still the shooter's. */
const DEFLECTION_STEPS = 120;

/** Who a goal is credited to, by their ids in the game. */
export interface Credit {
  scorer?: number;
  assist?: number;
  ownGoal?: boolean;
}

/** The match's Player for a member. */
export function playerOf(match: Match, member: Member): Player {
  const handle = match.get(member.handle);
  if (handle?.kind !== 'player') throw new CaromError('removed', `player ${member.player} is not in the match`);
  return handle as Player;
}

export function memberOf(state: MatchState, player: number): Member {
  const member = state.members.find((candidate) => candidate.player === player);
  if (!member) throw new CaromError('bad-argument', `there is no player ${player}`);
  return member;
}

export function memberWithDisc(match: Match, state: MatchState, disc: unknown): Member | undefined {
  return disc ? state.members.find((member) => playerOf(match, member).disc === disc) : undefined;
}

/** Keeps `touches()` up to date: the latest touch of the ball by each of the last few players, newest first. */
export function trackTouches(play: { sim: Match; state: MatchState; tick: number }, touches: () => Touch[]): void {
  const { sim } = play;
  const note = (disc: Disc | null | object, kicked: boolean) => {
    const member = memberWithDisc(sim, play.state, disc);
    if (!member) return;
    const list = touches();
    const [last, tick] = [list[0], play.tick + 1];
    // A kicker is often in contact with the ball in the same step.
    if (last?.player === member.player && last.tick === tick) return;
    if (last?.player === member.player) list.shift();
    list.unshift({ player: member.player, team: playerOf(sim, member).team as Team, tick, kicked });
    list.splice(TOUCHES_KEPT);
  };
  sim.on('kick', ({ player, disc }) => disc === sim.ball && note(player.disc, true));
  sim.on('contact', ({ disc, other }) => other.kind === 'disc' && disc === sim.ball && note(other, false));
  sim.on('reset', () => touches().splice(0));
}

export function creditFor(team: Team, touches: readonly Touch[]): Credit {
  const [last, before] = touches;
  if (!last) return {};
  const isDeflection =
    last.team !== team && !last.kicked && before?.team === team && last.tick - before.tick <= DEFLECTION_STEPS;
  const [shot, pass] = isDeflection ? touches.slice(1) : touches;
  const credit = { scorer: shot.player, ownGoal: shot.team !== team };
  return shot.team === team && pass?.team === team ? { ...credit, assist: pass.player } : credit;
}

/** Says who scored each goal of a plain Match that never rolls back, by the ids of its Players. */
export function creditGoals(match: Match, listener: (goal: Credit & { team: Team }) => void): void {
  const touches: Touch[] = [];
  const play = {
    sim: match,
    get tick() {
      return match.tick;
    },
    get state() {
      return { members: match.players.map(({ id }) => ({ player: id, handle: id, name: '' })), host: 0, locked: false };
    },
  };
  trackTouches(play, () => touches);
  match.on('goal', ({ team, disc }) => listener({ team, ...creditFor(team, disc === match.ball ? touches : []) }));
}
