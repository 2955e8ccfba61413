import { Input, init } from 'carom';
import { ReplayPlayer, Session } from 'carom/net';
import { describe, expect, test } from 'vitest';
import { join, lobbyOf, until } from '../server/support/players.js';
import { expectHonestTypes, importRules, launchExample } from './support/example.js';
import { visitRoom } from './support/visit.js';

await init();
const { football } = await importRules('football-room');
const { folder, server } = await launchExample('football-room', { ADMIN_PASSWORD: 'let me in', IDLE_SECONDS: '4' });

test('it is typed by its game, with no cast', () => expectHonestTypes(folder));

describe('its rules, rolled back at every step', () => {
  function kickOff() {
    const session = new Session(football, { syncTest: true });
    for (const team of ['red', 'blue']) session.command({ type: 'team', player: session.join(), team });
    session.command({ type: 'start' });
    const place = ({ id }, x, y, vy = 0) =>
      session.command({ type: 'disc', disc: id, properties: { x, y, vx: 0, vy } });
    const kick = (player, x, y, vy = 0) => {
      place(session.sim.players[player - 1].disc, x, y, vy);
      session.setInput(player, Input.kick);
      session.step(2);
      session.setInput(player, 0);
    };
    return { session, ball: session.sim.ball, place, kick };
  }

  test.each([-2, 0, 2])('a shot curves the way that its kicker was moving: %d', (across) => {
    const { session, ball, place, kick } = kickOff();
    place(session.sim.players[1].disc, 300, 150);
    kick(1, -27, 0, across);
    session.step(20);
    const early = Math.atan2(ball.vy, ball.vx);
    session.step(20);
    expect(Math.sign(Math.atan2(ball.vy, ball.vx) - early)).toBe(Math.sign(across));
    expect(session.state.possession).toEqual({ red: 42, blue: 0 });
  });

  test('a ball over the touchline is a throw-in, which only the other team can take', () => {
    const { session, ball, place, kick } = kickOff();
    place(ball, 100, 150);
    kick(1, 100, 123);
    session.step(30);
    expect([session.state.throwIn.team, ball.x, ball.y]).toEqual(['blue', 100, 200]);
    kick(1, 100, 222);
    session.step(5);
    expect(ball.y).toBe(200);
    place(session.sim.players[0].disc, -100, 0);
    kick(2, 100, 227);
    expect([session.state.throwIn, ball.vy < -4, session.state.barred]).toEqual([null, true, undefined]);
  });
});

describe('its room', () => {
  /** Unless they are `idle`, they press a key now and then. */
  async function enter(name, idle = false) {
    const client = await join(server, 'open-field', { game: football, name });
    if (!idle) client.on('verified', ({ tick }) => client.setInput(tick % 60 === 0 ? 32 : 64));
    return client;
  }
  const lineUp = (client) =>
    ['red', 'blue'].map((side) =>
      client.summary.members
        .filter(({ team }) => team === side)
        .map(({ name }) => name)
        .sort()
        .join(' '),
    );
  const hears = (client, line) => until(() => client.log.chat.some(({ text }) => line.test(text)));

  test('balances the teams, fills them with bots, and kicks whoever is idle', async () => {
    expect(await lobbyOf(server).list()).toMatchObject([{ id: 'open-field', game: 'football', players: 0 }]);
    const [ann, bob, cat] = [await enter('Ann'), await enter('Bob', true), await enter('Cat')];
    await until(() => lineUp(cat).join() === 'Ann Bot Cat,Bob Bot Bot');
    await until(async () => (await lobbyOf(server).find('open-field')).players === 3);
    ann.command({ type: 'team', player: ann.player, team: 'blue' });
    await until(() => bob.status === 'closed');
    expect(bob.log.status.at(-1).reason).toEqual({ code: 'kicked', message: 'you did not move for 4 s' });
    await until(() => lineUp(ann).join() === 'Ann Bot Bot,Bot Bot Cat');
    expect([ann.host, ann.log.refused, ann.summary.phase]).toEqual([
      0,
      [{ message: 'the host has locked the teams' }],
      expect.not.stringMatching('stopped'),
    ]);
  });

  test('makes an admin of one who knows the password, and announces their goal, its assist and the possession', async () => {
    const [ann, bob] = [await enter('Ann'), await enter('Bob')];
    bob.chat('!admin guess');
    ann.chat('!admin let me in');
    await hears(bob, /not the password/);
    await until(() => ann.isAdmin);
    expect([bob.isAdmin, JSON.stringify(bob.log.chat).includes('let me in')]).toEqual([false, false]);

    // With the bots gone, and Bob on her side, she walks the ball in.
    for (const { player, bot } of ann.members) if (bot) ann.kick(player);
    ann.command({ type: 'team', player: bob.player, team: 'red' });
    await until(() => lineUp(ann).join() === 'Ann Bob,' && ann.summary.phase !== 'stopped');
    ann.command({ type: 'referee', phase: 'kickoff', score: { red: 0, blue: 0 } });
    for (const [client, x] of [
      [bob, 100],
      [ann, 400],
    ]) {
      const place = ({ id }, at, vx) => ann.command({ type: 'disc', disc: id, properties: { x: at, y: 0, vx, vy: 0 } });
      place(ann.sim.ball, x + 20, 1);
      place(ann.matchPlayer(client.player).disc, x, 3);
      await until(() => ann.state.touches[0]?.player === client.player || ann.log.refused.length > 0);
      expect(ann.log.refused).toEqual([]);
    }
    await hears(bob, /^Goal by Ann, assisted by Bob\.$/);
    bob.chat('!possession');
    await hears(bob, /^Possession: red \d+%, blue \d+%/);

    const replay = new ReplayPlayer(football, await bob.downloadReplay());
    replay.on('drift', () => expect.unreachable());
    while (!replay.ended) replay.advance(1000);
    expect([replay.summary.score.red, bob.log.desync, server.errors]).toEqual([1, [], '']);
  });

  test('is played from its page', async () => {
    const watcher = await enter('Ann');
    await visitRoom(server, () => lineUp(watcher).join() === 'Ann Bot Bot,Bot Bot Pat');
  });
});
