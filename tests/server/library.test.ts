import { execFile } from 'node:child_process';
import { cpSync, rmSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { Client } from '@colyseus/sdk';
import { Input, init } from 'carom';
import { createIdentity, matchGame, RoomClient, reasonOf, ServerLobby } from 'carom/net';
import { serve } from 'carom/server';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { emptyProject, project } from '../package/support/installed.js';
import { create, drive, join, keepsPlaying, kickOff, lobbyOf, until } from './support/players.js';
import { freePort, serverNode, startServer } from './support/processes.mjs';
import { tally } from './support/tally-game.mjs';

await init();
const support = (name) => fileURLToPath(new URL(`support/${name}`, import.meta.url));
const server = await startServer([], { main: support('scripted-server.mjs') });
afterAll(() => server.stop());
const endOf = (client) => client.log.status.at(-1).reason;

describe('a server with two games and a script', () => {
  test("lists each room's game and lock, and makes a room of the client's game", async () => {
    const maker = await create(server, { game: tally, room: { name: 'Sums', password: 'abc', maxPlayers: 2 } });
    maker.command(5);
    await until(() => maker.summary === 5);
    await until(async () => (await lobbyOf(server).find(maker.roomId)).players === 1);
    expect(await lobbyOf(server).list()).toMatchObject([
      { name: 'Sums', game: 'sums', locked: true, maxPlayers: 2, stadium: '', playing: true },
      { id: 'always', game: 'football', locked: false, players: 0 },
    ]);
    expect(endOf(await join(server, maker.roomId, { password: 'abc' })).code).toBe('incompatible');
    for (const room of [{ game: 'chess' }, { maxPlayers: 999 }, { password: 5 }]) {
      expect(await lobbyOf(server).create(room).catch(reasonOf)).toMatchObject({ code: 'refused' });
    }
  });

  test('gives no seat for a wrong password, a copied key, bad credentials or a ban, and keeps secrets', async () => {
    const [identity, thief] = [await createIdentity(), await createIdentity()];
    const transport = await lobbyOf(server).create({ password: 'PASSWORD' });
    const packets = [];
    const listen = (receive, closed) =>
      transport.listen((packet) => packets.push(packet.slice()) && receive(packet), closed);
    const host = await drive(new RoomClient({ ...transport, listen }, { password: 'PASSWORD' }));
    host.command({ type: 'start' });
    const enter = (options) => join(server, host.roomId, { password: 'PASSWORD', credentials: 'TOKEN', ...options });
    const guest = await enter({ identity, name: 'PUBLIC' });
    await until(() => guest.log.chat.length > 0);
    expect(guest.log.chat[0].text).toBe(`You are ${identity.id} at 127.0.0.1`);
    expect(endOf(await enter({ password: 'guess' })).code).toBe('password');
    expect(endOf(await enter({ identity: { ...identity, sign: thief.sign } })).message).toMatch(/did not sign/);
    expect(endOf(await enter({ credentials: 'expired TOKEN' }))).toEqual({ code: 'refused', message: 'log in again' });
    host.ban(guest.player);
    await until(() => guest.status === 'closed');
    expect([endOf(guest).code, endOf(await enter({ identity })).code]).toEqual(['banned', 'banned']);
    expect(host.log.event.filter(({ type }) => type === 'joined').map(({ name }) => name)).toEqual(['PUBLIC']);
    for (const bytes of [Buffer.from(await host.downloadReplay()), Buffer.concat(packets)]) {
      expect(['PUBLIC', 'TOKEN', 'PASSWORD', identity.id].filter((text) => bytes.includes(text))).toEqual(['PUBLIC']);
    }
    expect(server.errors).not.toMatch(/TOKEN|PASSWORD/);
  });

  test("outlives what a script throws, even from a timer of Node's or a promise that nobody awaits", async () => {
    const client = await create(server);
    for (const line of ['!throw', '!timer', '!promise']) client.chat(line);
    const faults = ['at once', 'from a timer', 'from a promise'].map((how) => `${client.roomId}: ${how}`);
    await until(() => faults.every((fault) => server.errors.includes(fault)));
    await keepsPlaying(client);
    expect(await lobbyOf(server).create({ name: 'Cursed' }).catch(reasonOf)).toEqual({
      code: 'refused',
      message: "the room's script failed",
    });
  });

  test('opens a persistent room again after its rules have thrown, with its id and its bans', async () => {
    const identity = await createIdentity();
    const host = await join(server, 'always');
    host.ban((await join(server, 'always', { identity })).player);
    await kickOff(host, await join(server, 'always'));
    host.setInput(Input.right | Input.kick);
    await until(() => host.status === 'closed');
    await until(() =>
      lobbyOf(server)
        .find('always')
        .catch(() => false),
    );
    expect(endOf(await join(server, 'always', { identity })).code).toBe('banned');
    expect((await join(server, 'always')).summary.phase).toBe('stopped');
  });

  test("a stadium that does not parse is refused with the worker's words, and the next command waits its turn", async () => {
    const host = await create(server);
    for (const file of ['{ discs: [', '{ name: "Second" }']) host.command({ type: 'stadium', file });
    host.command({ type: 'start' });
    await until(() => host.summary.phase === 'kickoff');
    expect([host.summary.stadium, host.log.refused]).toEqual([
      'Second',
      [{ message: expect.stringMatching(/line 1/) }],
    ]);
  });

  test('is told from a dead server when a room is gone', async () => {
    expect(await lobbyOf(server).find('nowhere').catch(reasonOf)).toMatchObject({ code: 'gone' });
    const dead = new ServerLobby(new Client(`http://127.0.0.1:${await freePort()}`));
    for (const call of [dead.find('always'), dead.connect('always'), dead.list()].map((each) => each.catch(reasonOf))) {
      expect(await call).toMatchObject({ code: 'lost' });
    }
  });
});

test('serve opens rooms, bans from all of them, stops, and can start again', async () => {
  for (const playerRooms of [true, false]) {
    const own = await serve({ port: 0, signals: false, playerRooms, pages: (_, response) => response.end('a page') });
    onTestFinished(() => own.stop());
    await expect(serve({ port: 0 })).rejects.toThrow('runs a game server already');
    const room = await own.open({ id: 'den' });
    await expect(own.open({ id: 'den' })).rejects.toThrow('there is a room "den" already');
    const client = await join(own, 'den');
    expect([own.rooms, room.members.length, await (await fetch(own.url)).text()]).toEqual([[room], 1, 'a page']);
    own.bans.add({ address: '127.0.0.1' });
    await until(() => client.status === 'closed');
    expect((await create(own).then(endOf, reasonOf)).code).toBe(playerRooms ? 'banned' : 'refused');
    await own.stop();
    await expect(fetch(own.url)).rejects.toThrow();
  }
});

test.each([
  [{ amdit() {} }, /no option "amdit"/],
  [{ games: {} }, /at least one game/],
  [{ games: { odd: { name: 'odd', create() {} } } }, /"odd" cannot be hosted: it is not the result of defineGame/],
  [{ games: { odd: { ...tally, create: () => ({ step() {} }) } } }, /has no method snapshot/],
  [{ games: { football: matchGame() }, rooms: [{ game: 'chess' }] }, /no game "chess" here, only football/],
  [{ rooms: [{ id: 'a/b' }] }, /a room's id is/],
  [{ rooms: [{ persistant: true }] }, /no option "persistant"/],
  [{ sendRate: 5 }, /sendRate must be a whole number from 10 to 60/],
])('serve refuses bad options before it listens: %#', async (options, message) => {
  await expect(serve({ port: 0, ...options })).rejects.toThrow(message);
});

describe('the command', () => {
  test('hosts any game with --game', async () => {
    const own = await startServer(['--game', support('tally-game.mjs')]);
    onTestFinished(() => own.stop());
    expect((await create(own, { game: tally })).summary).toBe(0);
    await expect(startServer(['--game', support('processes.mjs')])).rejects.toThrow('must export a matchGame');
  });

  test('without Colyseus prints its help, and says what to install', async () => {
    const folder = emptyProject();
    onTestFinished(() => rmSync(folder, { recursive: true }));
    for (const name of ['dist', 'package.json'])
      cpSync(joinPath(project, name), joinPath(folder, name), { recursive: true });
    const run = (...options) =>
      promisify(execFile)(serverNode(), [joinPath(folder, 'dist/server/main.js'), ...options]);
    expect((await run('--help')).stdout).toContain('--redis-url');
    await expect(run('--port', '0')).rejects.toThrow('Run: npm install @colyseus/core');
  });
});
