import { Input, init } from 'carom';
import { matchGame, ReplayPlayer } from 'carom/net';
import { describe, expect, test } from 'vitest';
import { trackGame } from './support/games.js';
import { endOf, linesOf, RoomRig, refusalsOf } from './support/rooms.js';

await init();

async function scripted(onRoom, options = {}) {
  const rig = new RoomRig({ onRoom, ...options });
  const [host, guest] = [await rig.enter('Hal'), await rig.enter('Gus')];
  return { rig, room: rig.room, host, guest };
}

describe('a script', () => {
  test('vetoes chat, answers commands to their sender alone, and announces to one or all', async () => {
    const { rig, room, host, guest } = await scripted((room) => {
      room.on('chat', ({ text, veto }) => text.includes('rude') && veto());
      room.answer('echo', async ({ name }, argument) => `${name} said ${argument}`);
    });
    for (const line of ['hello', 'rude word', '!ECHO one two', '!ehco secret', '!!!']) guest.chat(line);
    await rig.play(0.1).then(() => rig.play(0.1));
    room.announce('to all');
    room.announce('to Hal', host.player);
    await rig.play(0.2);
    expect(linesOf(host)).toEqual(['hello', '!!!', 'to all', 'to Hal']);
    expect(linesOf(guest).sort()).toEqual([
      '!!!',
      'Gus said one two',
      'There is no such command. There are: !echo',
      'hello',
      'to all',
    ]);
  });

  test('hears joins, idleness, messages, leaves and the close, and its timers run on the clock', async () => {
    const heard = [];
    const { rig, room, host, guest } = await scripted((room) => {
      room.idleTime = 3000;
      for (const type of ['join', 'idle', 'message', 'leave'])
        room.on(type, ({ member }) => heard.push(`${type} ${member.name}`));
      room.on('idle', ({ member }) => room.kick(member.player, 'asleep'));
      room.on('close', () => heard.push('close'));
      room.after(5000, () => room.close('time is up'));
      room.after(1000, () => heard.push('cancelled'))();
    });
    host.send({ type: 'wave' });
    await rig.play(4, () => host.setInput(Math.floor(rig.now / 500) % 2));
    expect([endOf(guest), room.members.length]).toEqual([{ code: 'kicked', message: 'asleep' }, 1]);
    await rig.play(1);
    expect(heard).toEqual(['join Hal', 'join Gus', 'message Hal', 'idle Gus', 'leave Gus', 'close']);
    expect(endOf(host)).toEqual({ code: 'shutdown', message: 'time is up' });
  });

  test('keeps the host role, even from commands right behind a hello, and names several admins', async () => {
    const rig = new RoomRig({ onRoom: (room) => room.keepHost() });
    const entering = rig.enter('Eager');
    while (rig.awake.size === 0) await null;
    [...rig.awake][0].command({ type: 'start' });
    const [eager, first, second] = [await entering, await rig.enter('One'), await rig.enter('Two')];
    expect([refusalsOf(eager), eager.host, eager.summary.host]).toEqual([['only the host can do that'], 0, 0]);
    for (const { player } of [first, second]) rig.room.setAdmin(player);
    first.command({ type: 'start' });
    second.kick(eager.player);
    second.command({ type: 'host', player: second.player });
    second.setAdmin(first.player, false);
    await rig.play(0.3);
    expect([first.isAdmin, first.summary.phase, endOf(eager).code]).toEqual([true, 'kickoff', 'kicked']);
    expect([refusalsOf(second), first.host]).toEqual([Array(2).fill('only the host can do that'), 0]);
  });

  test('that throws is reported, a few times, and the room plays on', async () => {
    const fail = () => {
      throw new Error('a slip');
    };
    const { rig, host, guest } = await scripted((room) => {
      room.on('join', async () => fail());
      room.on('chat', fail);
      room.answer('fail', fail);
    });
    guest.chat('unchecked');
    guest.chat('!fail');
    await rig.play(0.2);
    expect([linesOf(host), linesOf(guest), rig.errors.length]).toEqual([[], ['!fail failed.'], 4]);
    rig.room.on('step', fail);
    rig.room.addBot({ input: fail });
    await rig.play(3);
    expect([host.status, host.log.desync, rig.errors.length]).toEqual(['playing', [], 20]);
  });
});

test.each(['kick', 'ban', 'unban', 'password', 'handOver', 'admin', 'addBot'])(
  'a guest may not ask for %s',
  async (type) => {
    const { rig, room, guest } = await scripted();
    guest.send({ type, player: 1, id: 1, password: 'mine', admin: true });
    await rig.play(0.2);
    expect([refusalsOf(guest), room.members.length, room.password]).toEqual([['only the host can do that'], 2, '']);
  },
);

describe('bots', () => {
  test("play, never become host, and take nobody's place", async () => {
    const rig = new RoomRig({ limits: { maxPlayers: 2 }, onRoom: (room) => room.addBot({ name: 'First' }) });
    const host = await rig.enter('Hal');
    for (let count = 0; count < 2; count++) host.addBot();
    host.handOver(1);
    host.command({ type: 'host', player: 1 });
    host.command({ type: 'start' });
    const guest = await rig.enter('Gus');
    await rig.play(5);
    expect(refusalsOf(host).sort()).toEqual([
      'a room takes 2 bots',
      'only a person can be host',
      'only a person can be host',
    ]);
    expect([host.isHost, guest.summary.phase !== 'kickoff', (await rig.lobby.list())[0].players]).toEqual([
      true,
      true,
      2,
    ]);
    expect(guest.summary.members.map(({ team }) => team)).toEqual(['red', 'spectators', 'blue', 'spectators']);
    host.kick(1);
    await rig.play(0.2);
    host.close();
    await rig.play(0.2);
    expect([guest.members.map(({ name, bot }) => [name, bot]), guest.summary.host]).toEqual([
      [
        ['Bot 2', true],
        ['Gus', false],
      ],
      guest.player,
    ]);
  });

  test('of another game come from its rule, and its room has chat, a host and a replay too', async () => {
    const game = { ...trackGame(), bot: () => 10 };
    const { rig, room, host, guest } = await scripted(undefined, { game });
    host.addBot();
    guest.chat('hi');
    await rig.play(1);
    expect([room.server.session.machine.input(3), host.isHost, linesOf(host)]).toEqual([10, true, ['hi']]);
    const download = guest.downloadReplay();
    await rig.play(1);
    expect(new ReplayPlayer(game, await download).info).toMatchObject({ firstTick: 0, game: game.name });
    const botless = await scripted(undefined, { game: trackGame() });
    expect(() => botless.room.addBot()).toThrow('has no bots');
  });
});

describe('football', () => {
  /** Puts the ball just beside the player, on their side towards blue's goal, and has them kick it. */
  async function kick(rig, client, x) {
    const place = (disc, properties) =>
      rig.room.command({ type: 'disc', disc: disc.id, properties: { y: 0, vx: 0, vy: 0, ...properties } });
    place(rig.room.sim.get(client.matchPlayer().id).disc, { x });
    place(rig.room.sim.ball, { x: x + 27 });
    client.setInput(Input.kick);
    await rig.play(0.25);
    client.setInput(0);
  }

  test('a goal names its scorer and assist, to those present, to late joiners and in the replay', async () => {
    const { rig, room, host, guest } = await scripted();
    await rig.kickOff({ red: [host, guest] });
    await kick(rig, guest, -100);
    await kick(rig, host, 300);
    await rig.play(0.5);
    const credit = {
      team: 'red',
      scorer: { player: 1, name: 'Hal' },
      assist: { player: 2, name: 'Gus' },
      ownGoal: false,
    };
    const late = await rig.enter('Lea');
    expect([guest.log.goal, late.goals]).toMatchObject([[credit], [credit]]);
    // Blue is empty, so red kicks off again.
    await rig.play(3);
    expect([room.sim.phase, room.sim.kickoffTeam]).toEqual(['kickoff', 'red']);

    host.setStadium('{ name: "Next" }');
    host.command({ type: 'start' });
    await rig.play(0.5);
    expect([late.goals, late.replays]).toMatchObject([[], [{ id: 1, score: { red: 1, blue: 0 }, stadium: 'Common' }]]);
    const download = late.downloadReplay(1);
    await rig.play(1);
    expect(new ReplayPlayer(matchGame(), await download).info.marks).toMatchObject([
      { data: { type: 'goal', ...credit } },
    ]);
  });

  test('an own goal says so, and one that is disallowed leaves the list', async () => {
    const { rig, host, guest } = await scripted();
    await rig.kickOff({ red: [host], blue: [guest] });
    await kick(rig, guest, 300);
    await rig.play(0.5);
    expect(host.goals).toMatchObject([{ team: 'red', scorer: { name: 'Gus' }, ownGoal: true }]);
    host.command({ type: 'disallowGoal' });
    await rig.play(0.3);
    expect([guest.goals, guest.summary.score.red, guest.summary.phase]).toEqual([[], 0, 'playing']);
  });

  test('avatars and kits reach everyone, cut to size', async () => {
    const { rig, host } = await scripted();
    const colors = { angle: 60, text: 0xffffff, stripes: [0xff0000, 0] };
    host.command({ type: 'colors', team: 'red', colors });
    host.command({ type: 'colors', team: 'blue', colors: { ...colors, stripes: [] } });
    await rig.enter('Ava', { avatar: '😀10' });
    expect([host.members[2].avatar, host.summary.members[2].avatar]).toEqual(['😀1', '😀1']);
    expect([host.summary.colors, refusalsOf(host)]).toEqual([
      { red: colors },
      [expect.stringMatching(/1 to 3 colours/)],
    ]);
  });
});
