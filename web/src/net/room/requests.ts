import { checkBoolean, checkChoice } from '../../runtime/check.js';
import type { GameTypes } from '../game/game.js';
import { cleanText, MAX_NAME_LENGTH } from '../match/text.js';
import { checkPassword } from './door.js';
import type { HostRole } from './host-role.js';
import type { Room } from './room.js';
import type { RoomMember } from './roster.js';

/** Bans that admins may pile up in one room. */
const MAX_ROOM_BANS = 256;
const ADMIN_REQUESTS = new Set<unknown>(['kick', 'ban', 'unban', 'password', 'handOver', 'admin', 'addBot']);

/** Does what an admin asks of a room, or throws what to tell them. Returns false if the request is no such thing. */
export function obeyAdmin<T extends GameTypes>(
  room: Room<T>,
  role: HostRole,
  asker: RoomMember,
  request: Record<string, unknown>,
): boolean {
  const { type } = request;
  if (!ADMIN_REQUESTS.has(type)) return false;
  if (!room.isAdmin(asker.player)) throw new Error('only the host can do that');
  if (type === 'handOver' || type === 'admin') role.checkOwner(asker.player);
  const reason = typeof request.reason === 'string' && request.reason ? request.reason : undefined;
  const target = () => {
    const member = room.members.find(({ player }) => player === request.player);
    if (!member) throw new Error('there is no such player');
    return member;
  };
  if (type === 'kick' || type === 'ban') {
    const member = target();
    if ([role.host, role.owner].includes(member.player) && member !== asker)
      throw new Error('the host cannot be removed');
    if (type === 'kick') room.kick(member.player, reason ?? 'the host removed you from the room');
    else ban(room, asker, member, reason);
  } else if (type === 'unban') {
    if (!room.bans.remove(Number(request.id))) throw new Error('there is no such ban');
  } else if (type === 'password') {
    room.password = checkPassword(request.password);
  } else if (type === 'handOver') {
    room.setHost(target().player);
  } else if (type === 'admin') {
    room.setAdmin(target().player, checkBoolean('admin', request.admin));
  } else {
    const { maxPlayers } = room.server.limits;
    if (room.members.filter(({ bot }) => bot).length >= maxPlayers) throw new Error(`a room takes ${maxPlayers} bots`);
    const team = checkChoice('team', request.team, [undefined, 'red', 'blue']);
    room.addBot({ name: cleanText(request.name, MAX_NAME_LENGTH), team });
  }
  return true;
}

function ban<T extends GameTypes>(room: Room<T>, asker: RoomMember, member: RoomMember, reason?: string): void {
  if (member === asker) throw new Error('you cannot ban yourself');
  if (member.bot) throw new Error('a bot cannot be banned: remove it');
  if (room.bans.all.length >= MAX_ROOM_BANS) throw new Error(`a room holds ${MAX_ROOM_BANS} bans`);
  // What the two share, at home or at school, would ban the admin too.
  const identity = member.identity === asker.identity ? undefined : member.identity;
  const address = member.address === asker.address ? undefined : member.address;
  if (!identity && !address) throw new Error('nothing tells this player from you, so they can only be kicked');
  room.bans.add({ identity, address, name: member.name, reason });
}
