import type { Team } from 'carom';
import type { Room } from 'carom/net';
import type { Football } from './game.ts';

const TEAM_SIZE = 3;
const TEAMS: Team[] = ['red', 'blue'];

/** Shares the people evenly between the teams, in the order in which they came, and fills the other seats with bots. */
export function lineUp(room: Room<Football>): void {
  const on = (team: Team | 'spectators', bots: boolean) =>
    room.summary.members.filter((member) => member.team === team && room.member(member.player)?.bot === bots);
  const move = (player: number, team: Team) => {
    room.command({ type: 'team', player, team });
    room.resetIdle(player);
  };

  for (;;) {
    const [short, long] = TEAMS.toSorted((a, b) => on(a, false).length - on(b, false).length);
    const lead = on(long, false).length - on(short, false).length;
    const next = on('spectators', false)[0] ?? (lead > 1 ? on(long, false).at(-1) : undefined);
    if (!next || on(short, false).length >= TEAM_SIZE) break;
    move(next.player, short);
  }

  // An empty room needs no bots, and so costs nothing.
  const seats = room.description.players > 0 ? TEAM_SIZE : 0;
  for (const { player } of on('spectators', true)) room.kick(player);
  for (const team of TEAMS) {
    const wanted = Math.max(0, seats - on(team, false).length);
    for (const { player } of on(team, true).slice(wanted)) room.kick(player);
    while (on(team, true).length < wanted) room.addBot({ team, name: 'Bot' });
  }
}
