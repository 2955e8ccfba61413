// A room may be another player's page, so a client takes nothing in a notice on trust.
import { cleanText, MAX_AVATAR_LENGTH, MAX_NAME_LENGTH, MAX_ROOM_NAME_LENGTH } from '../match/text.js';
import { isRecord, isWhole } from '../values.js';
import type { Goal, HostChange, RoomView } from './room-messages.js';

type Fields = Record<string, unknown>;

const whole = (value: unknown) => (isWhole(value) ? value : 0);
const records = (list: unknown) => (Array.isArray(list) ? list.filter(isRecord) : []);
const person = ({ player, name }: Fields) => ({ player: whole(player), name: cleanText(name, MAX_NAME_LENGTH) });

/** The first of the choices, unless the value is another of them. */
function oneOf<const Choice>(value: unknown, ...choices: Choice[]): Choice {
  return choices.find((choice) => choice === value) ?? choices[0];
}

export function readRoomView({ name, locked, host, members, goals, replays, bans }: Fields): RoomView {
  return {
    name: cleanText(name, MAX_ROOM_NAME_LENGTH),
    locked: locked === true,
    host: whole(host),
    members: records(members).map((member) => ({
      ...person(member),
      avatar: cleanText(member.avatar, MAX_AVATAR_LENGTH),
      admin: member.admin === true,
      bot: member.bot === true,
      presence: oneOf(member.presence, 'here', 'away', 'dropped'),
    })),
    goals: records(goals).map(readGoal),
    replays: records(replays).map(({ id, score, stadium, seconds }) => ({
      id: whole(id),
      score: isRecord(score) ? { red: whole(score.red), blue: whole(score.blue) } : { red: 0, blue: 0 },
      stadium: cleanText(stadium, MAX_ROOM_NAME_LENGTH),
      seconds: whole(seconds),
    })),
    bans: records(bans).map((ban) => ({ id: whole(ban.id), name: cleanText(ban.name, MAX_NAME_LENGTH) })),
  };
}

export function readGoal({ team, time, scorer, assist, ownGoal }: Fields): Goal {
  return {
    team: oneOf(team, 'red', 'blue'),
    time: typeof time === 'number' ? time : 0,
    ...(isRecord(scorer) && { scorer: person(scorer) }),
    ...(isRecord(assist) && { assist: person(assist) }),
    ownGoal: ownGoal === true,
  };
}

export function readHostChange({ player, previous, why }: Fields): HostChange {
  return {
    player: whole(player),
    previous: whole(previous),
    why: oneOf(why, 'handed', 'first', 'left', 'away', 'back'),
  };
}
