// What the room does by itself. This runs on the server alone, so it may keep secrets and read clocks.
import { createHash, timingSafeEqual } from 'node:crypto';
import type { Goal, Room } from 'carom/net';
import type { Football } from './game.ts';
import { lineUp } from './line-up.ts';

const MOST_GUESSES = 3;
const GUESSER_BAN = 10 * 60_000;

export interface Settings {
  /** Without one, nobody can become an admin. */
  adminPassword: string | undefined;
  idleSeconds: number;
}

export function runPublicRoom(room: Room<Football>, { adminPassword, idleSeconds }: Settings): void {
  room.keepHost();
  room.command({ type: 'lock', locked: true });
  keepPlaying(room);
  removeIdlers(room, idleSeconds);
  commentate(room);
  if (adminPassword) admitAdmins(room, adminPassword);
}

function keepPlaying(room: Room<Football>): void {
  room.on('join', ({ member }) => {
    room.announce(`Welcome, ${member.name}. Run across the ball as you kick to curl it.`, member.player);
    lineUp(room);
  });
  room.on('leave', () => lineUp(room));
  room.every(1000, () => {
    const isStopped = room.sim.phase === 'stopped';
    if (room.description.players === 0 && !isStopped) room.command({ type: 'stop' });
    if (room.description.players === 0 || !isStopped) return;
    room.command({ type: 'newPossession' });
    room.command({ type: 'start' });
  });
}

function removeIdlers(room: Room<Football>, seconds: number): void {
  room.idleTime = seconds * 1000;
  room.on('idle', ({ member }) => {
    const team = room.summary.members.find(({ player }) => player === member.player)?.team;
    if (team === 'spectators' || room.sim.paused || member.admin) room.resetIdle(member.player);
    else room.kick(member.player, `you did not move for ${seconds} s`);
  });
}

function commentate(room: Room<Football>): void {
  const possession = () => `Possession: red ${room.summary.redPossession}%, blue ${100 - room.summary.redPossession}%.`;
  room.answer('possession', possession);
  room.on('goal', (goal) => room.announce(describe(goal)));
  room.on('event', (event) => {
    if (event.type === 'throwIn') room.announce(`Throw-in for ${event.team}.`);
    if (event.type === 'end') room.announce(`The match goes to ${event.winner}. ${possession()}`);
  });
}

function describe({ team, scorer, assist, ownGoal }: Goal): string {
  if (!scorer) return `Goal for ${team}.`;
  if (ownGoal) return `Own goal by ${scorer.name}.`;
  return `Goal by ${scorer.name}${assist ? `, assisted by ${assist.name}` : ''}.`;
}

function admitAdmins(room: Room<Football>, password: string): void {
  const digest = (text: string) => createHash('sha256').update(text).digest();
  // By address, so that leaving and coming back brings no new guesses.
  const guesses = new Map<string | undefined, number>();
  room.every(GUESSER_BAN, () => guesses.clear());
  room.answer('admin', ({ player, address }, guess) => {
    if (timingSafeEqual(digest(guess), digest(password))) {
      room.setAdmin(player);
      return 'You are an admin.';
    }
    const count = (guesses.get(address) ?? 0) + 1;
    guesses.set(address, count);
    if (count >= MOST_GUESSES)
      room.ban(player, { reason: 'too many wrong passwords', until: Date.now() + GUESSER_BAN });
    return 'That is not the password.';
  });
}
