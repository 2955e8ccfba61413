import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { Input, init } from 'carom';
import { LocalLobby, MAX_STADIUM_BYTES, matchGame, ReplayPlayer, Room, RoomClient } from 'carom/net';
import { describe, expect, test } from 'vitest';
import { BAD_LINK, closeReasonOf, confirmedOf, FRAME, Network } from './support/network.js';

await init();

function gather({ link = { lag: 30 }, ...options } = {}) {
  const network = new Network(undefined, { host: (shared) => new Room({ name: 'Den', ...shared, ...options }) });
  const enter = (name, conditions = link) => {
    const client = network.join(conditions, {
      make: (end, shared) => new RoomClient(end, { name, game: options.game, ...shared }),
    });
    network.runUntil(() => client.status === 'playing');
    return client;
  };
  const [host, guest] = [enter('Hal'), enter('Gus')];
  const room = network.server;
  const order = (client, ...commands) => {
    for (const command of commands) client.command(command);
    network.run(60);
  };
  const kickOff = () => order(host, team(host, 'red'), team(guest, 'blue'), { type: 'start' });
  return { network, room, session: room.server.session, host, guest, enter, order, kickOff };
}

const team = (client, side) => ({ type: 'team', player: client.player, team: side });
const shot = (session) => ({ type: 'disc', disc: session.sim.ball.id, properties: { x: 350, vx: 8 } });
const SMALL = "{ name: 'Small', width: 200, height: 100, discs: [{ pos: [0, 50] }], /* as people write it */ }";

describe('the host', () => {
  test.each([
    { type: 'start' },
    { type: 'stop' },
    { type: 'pause', paused: true },
    { type: 'lock', locked: true },
    { type: 'host', player: 2 },
    { type: 'team', player: 1, team: 'blue' },
    { type: 'stadium', file: SMALL },
    { type: 'limits', scoreLimit: 1, timeLimit: 1 },
    { type: 'disc', disc: 1, properties: { radius: 99 } },
  ])('is the only one who may give $type', (command) => {
    const { guest, order } = gather();
    const before = guest.summary;
    order(guest, command);
    expect(guest.log.refused).toEqual([{ message: 'only the host can do that' }]);
    expect(guest.summary).toMatchObject({ ...before, members: [{ team: 'spectators' }, { team: 'spectators' }] });
  });

  test.each([
    [null, /a command must be an object/],
    [{ type: 'explode' }, /type must be/],
    [{ type: 'team', player: 9, team: 'red' }, /no player 9/],
    [{ type: 'team', player: 1, team: 'green' }, /team must be one of/],
    [{ type: 'pause', paused: true }, /no match to pause/],
    [{ type: 'limits', scoreLimit: -1, timeLimit: 0 }, /scoreLimit must be/],
    [{ type: 'disc', disc: 1, properties: { data: 1 } }, /one that a disc has/],
    [{ type: 'disc', disc: 1, properties: { x: '1' } }, /x must be a number/],
    [{ type: 'disc', disc: 9999, properties: {} }, /no disc 9999/],
    [{ type: 'stadium', file: '{ discs: [' }, /line 1/],
    [{ type: 'stadium', file: ' '.repeat(MAX_STADIUM_BYTES + 1) }, /at most 131072 bytes/],
    [{ type: 'stadium', file: JSON.stringify({ discs: Array(300).fill({}) }) }, /301 discs; a room takes 256/],
    [{ type: 'stadium', file: JSON.stringify({ notes: Array(9000).fill([]) }) }, /8192 lists and objects/],
  ])('is not trusted either: %#', (command, message) => {
    const { host, guest, order } = gather();
    order(host, command);
    expect(host.log.refused).toMatchObject([{ message: expect.stringMatching(message) }]);
    expect([host.status, guest.log.desync, guest.summary.stadium]).toEqual(['playing', [], 'Common']);
  });

  test('can lock the teams, which players otherwise pick for themselves', () => {
    const { host, guest, order } = gather();
    order(guest, team(guest, 'red'));
    order(host, { type: 'lock', locked: true });
    order(guest, team(guest, 'blue'));
    expect(guest.summary.members[1]).toEqual({ player: guest.player, name: 'Gus', team: 'red' });
    expect(guest.log.refused).toEqual([{ message: 'the host has locked the teams' }]);
  });

  test('hands over on request, and on leaving', () => {
    const { network, host, guest, enter, order } = gather();
    const third = enter('Tia');
    order(host, { type: 'host', player: third.player });
    expect([host, guest, third].map((client) => client.isHost)).toEqual([false, false, true]);
    network.leave(third);
    network.run(30);
    expect(host.isHost).toBe(true);
  });

  test('alone can kick', () => {
    const { network, host, guest } = gather();
    guest.kick(host.player);
    network.run(30);
    host.kick(guest.player);
    host.kick(guest.player);
    network.run(30);
    expect([host.status, closeReasonOf(guest).code]).toEqual(['playing', 'kicked']);
  });
});

describe('a match', () => {
  test('a key moves the local disc in the next frame, and no other disc', () => {
    const { network, host, guest, kickOff } = gather({ link: BAD_LINK });
    kickOff();
    const where = () => [host.player, guest.player].map((player) => host.matchPlayer(player).disc.x);
    const [own, other] = where();
    host.setInput(Input.right);
    network.run(1);
    expect(where()).toEqual([expect.closeTo(own + 0.1), other]);
  });

  test('a goal reaches every client once, and a key that is held through the reset still counts', () => {
    const { network, host, guest, session, order, kickOff } = gather();
    kickOff();
    guest.setInput(Input.up);
    order(host, shot(session));
    network.run(150);
    for (const client of [host, guest]) {
      expect(client.summary).toMatchObject({ phase: 'kickoff', score: { red: 1, blue: 0 } });
      expect(confirmedOf(client).filter(({ type }) => type === 'goal')).toMatchObject([{ team: 'red' }]);
    }
    expect(guest.matchPlayer().disc.y).toBeLessThan(-10);
  });

  test('a power shot is predicted as the server plays it', () => {
    const game = matchGame({ onKick: (_, disc) => disc.set({ vx: disc.vx * 3 }) });
    const { network, host, kickOff } = gather({ game });
    kickOff();
    host.setInput(Input.right | Input.kick);
    network.runUntil(() => host.sim.ball.vx !== 0);
    expect(host.sim.ball.vx).toBeGreaterThan(14);
    network.run(60);
    expect(confirmedOf(host).find(({ type }) => type === 'kick')).toMatchObject({
      player: host.player,
      foreseen: true,
    });
    expect(host.log.desync).toEqual([]);
  });

  test('a new stadium stops the match, keeps the teams, and reaches late joiners', () => {
    const { network, room, host, guest, enter, order, kickOff } = gather();
    kickOff();
    host.setStadium(Buffer.from(`\ufeff${SMALL}`, 'utf16le'));
    network.run(30);
    expect(guest.summary).toMatchObject({
      phase: 'stopped',
      stadium: 'Small',
      members: [{ team: 'red' }, { team: 'blue' }],
    });
    order(host, { type: 'limits', scoreLimit: 7, timeLimit: 0 }, { type: 'start' });
    const late = enter('Lea');
    network.settle(room.server);
    expect([late.sim.world.discs.length, late.summary.scoreLimit]).toEqual([4, 7]);
    for (const client of [host, guest, late]) expect(client.confirmed.checksum).toBe(room.server.session.checksum());
    expect(() => host.setStadium('{ discs: [')).toThrow(expect.objectContaining({ code: 'bad-file' }));
  });

  const shared = new URL('../../../../shared/data/stadiums/community/', import.meta.url);
  test.skipIf(!existsSync(shared))('real stadiums upload over a bad link and play in step (needs ../shared)', () => {
    const { network, host, guest, order, kickOff } = gather({ link: BAD_LINK });
    kickOff();
    for (const name of readdirSync(shared).filter((entry) => entry.endsWith('.hbs'))) {
      host.setStadium(readFileSync(new URL(name, shared)));
      network.runUntil(() => guest.summary.phase === 'stopped');
      order(host, { type: 'start' });
      network.run(120, (frame) => guest.setInput((frame >> 3) % 32));
    }
    expect([guest.log.desync, host.log.desync, host.log.refused, host.status]).toEqual([[], [], [], 'playing']);
  });

  test('is not stopped for time in which the machine did other work', () => {
    const { network, host, session, kickOff } = gather({ stepBudget: 2, hosting: { cpuTime: () => 0 } });
    kickOff();
    const { step } = session;
    session.step = () => {
      network.now += 3;
      step.call(session);
    };
    network.run(180);
    expect(host.summary.phase).toBe('kickoff');
  });

  test('is stopped if its steps keep going over the budget, but not for a hiccup, and the third closes the room', () => {
    const { network, host, session, order, kickOff } = gather({ stepBudget: 2 });
    kickOff();
    let cost = () => (session.tick % 40 === 0 ? 150 : 0);
    const { step } = session;
    session.step = () => {
      network.now += cost();
      step.call(session);
    };
    network.run(300);
    expect(host.summary.phase).toBe('kickoff');
    cost = () => 3;
    network.run(180);
    expect([host.summary.phase, host.log.chat[0].text]).toEqual(['stopped', expect.stringMatching(/too heavy/)]);
    for (const status of ['playing', 'closed']) {
      order(host, { type: 'start' });
      expect(host.status).toBe(status);
    }
  });
});

describe('talk', () => {
  test('names and chat arrive as the text that was typed, on one line and cut to length', () => {
    const { network, host, enter } = gather();
    const odd = enter(' <img src=x>\n\u202e😀'.padEnd(80, '!'));
    odd.send({ type: 'chat', player: host.player, name: 'Hal', text: `<b>hi</b>\r\n\0${'é'.repeat(999)}` });
    odd.chat('   ');
    network.run(30);
    const name = '<img src=x> 😀!!!!!!!!!!!';
    expect(host.log.chat).toEqual([{ player: odd.player, name, text: `<b>hi</b> ${'é'.repeat(190)}` }]);
    expect(enter('').summary.members.map((member) => member.name)).toEqual(['Hal', 'Gus', name, 'Player 4']);
  });

  test('a flood of chat is cut off', () => {
    const { network, host, guest } = gather();
    for (let line = 0; line < 9; line++) guest.chat(`line ${line}`);
    network.run(30);
    expect([host.log.chat.length, guest.log.refused.length]).toEqual([5, 4]);
  });

  test("everyone sees the room's name and each other's ping", () => {
    const { network, host, enter } = gather();
    const far = enter('Fay', { lag: 150 });
    network.run(300);
    expect(far.roomName).toBe('Den');
    expect(Math.abs(host.pings.get(far.player) - 300)).toBeLessThan(40);
  });
});

describe('replays', () => {
  async function download(network, client) {
    const replay = client.downloadReplay();
    network.run(240);
    return new ReplayPlayer(matchGame(), await replay);
  }

  test("a late joiner's download holds the whole match, and ends on a checksum that the clients agreed with", async () => {
    const { network, host, session, enter, order, kickOff } = gather();
    kickOff();
    order(host, shot(session));
    network.run(6000, (frame) => host.setInput((frame >> 2) % 16));
    const player = await download(network, enter('Lea', BAD_LINK));
    expect(player.summary).toMatchObject({ phase: 'kickoff', score: { red: 0, blue: 0 } });
    player.seek(player.info.lastTick);
    expect(host.log.verified).toContainEqual({ tick: player.tick, checksum: player.checksum() });
    expect(player.info.marks[0].data).toEqual({ type: 'goal', team: 'red' });
  });

  test('after the match the download is that match, to its stop', async () => {
    const { network, host, order, kickOff } = gather();
    await expect(download(network, host)).rejects.toThrow('no match has been played yet');
    kickOff();
    order(host, { type: 'stop' });
    network.run(600);
    const { info } = await download(network, host);
    expect(info.lastTick - info.firstTick).toBe(60);
    expect(host.log.verified).toContainEqual({ tick: info.lastTick, checksum: info.checksum });
  });
});

test('a local lobby lists, joins, reconnects and clears away rooms', async () => {
  let now = 0;
  const clock = () => now;
  const lobby = new LocalLobby({ clock });
  const network = { lag: 40 };
  const host = await RoomClient.create(lobby, { clock, name: 'Hal', room: { name: 'Den' } });
  const guest = await RoomClient.join(lobby.via(network), host.roomId, { clock });
  await lobby.create({ unlisted: true });
  const run = async (frames) => {
    for (let frame = 0; frame < frames; frame++) {
      now += FRAME;
      for (const part of [lobby, host, guest]) await part.update();
    }
  };
  await run(60);
  expect(await lobby.list()).toEqual([
    {
      id: host.roomId,
      name: 'Den',
      game: 'carom-match',
      locked: false,
      players: 2,
      maxPlayers: 16,
      stadium: 'Common',
      playing: false,
    },
  ]);
  network.loss = 1;
  await run(400);
  expect(guest.status).toBe('reconnecting');
  network.loss = 0;
  await run(120);
  expect([guest.status, guest.player]).toEqual(['playing', 2]);
  for (const client of [host, guest]) client.close();
  await run(660);
  await expect(RoomClient.join(lobby, host.roomId)).rejects.toThrow('there is no room "local-1"');
});
