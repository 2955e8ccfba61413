import { init } from 'carom';
import { Session } from 'carom/net';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { create, join, until } from '../server/support/players.js';
import { LOOPBACK_PERMISSIONS, launchForPeers, loopbackOnly } from '../web/net/support/peers.js';
import { expectHonestTypes, importRules, launchExample } from './support/example.js';

await init();
const { brawl, controls } = await importRules('fighter');
const [{ folder, server }, browser] = await Promise.all([launchExample('fighter'), launchForPeers()]);
afterAll(() => browser.close());

/** What the types must refuse, and what they must know without being told. */
const TYPE_CHECKS = `
import { matchGame, type RoomClient, type ServerLobby } from 'carom/net';
import { serve } from 'carom/server';
import { type Brawl, brawl, controls } from './game.ts';

const games = { brawl, football: matchGame({ state: () => ({ fouls: 0 }), step: (referee) => referee.state.fouls++ }) };
void serve({
  games,
  // @ts-expect-error
  rooms: [{ game: 'chess' }],
  onRoom(room) {
    if (room.game === 'brawl') room.state.fighters satisfies object[];
    else room.command({ type: 'limits', scoreLimit: room.state.fouls, timeLimit: 0 });
    // @ts-expect-error
    room.state.fighters;
  },
});
export async function check(client: RoomClient<Brawl>, lobby: ServerLobby<typeof games>) {
  (await lobby.list())[0].game satisfies 'brawl' | 'football';
  // @ts-expect-error
  client.matchPlayer();
  // @ts-expect-error
  controls.pack({ jump: 1 });
}`;

test('it is typed by its game, with no cast', () => expectHonestTypes(folder, { 'checks.ts': TYPE_CHECKS }));

test('four bots fight deterministically, and a seed settles the pickups', () => {
  const fight = (seed, steps, syncTest) => {
    const session = new Session(brawl, { seed, syncTest });
    const heard = new Set();
    session.on('event', ({ type }) => heard.add(type));
    for (let count = 0; count < 4; count++) session.join();
    const pickups = new Map();
    while (session.tick < steps) {
      for (const player of session.players) session.setInput(player, brawl.bot(session.machine, player));
      session.step();
      for (const { id, kind } of session.state.pickups)
        pickups.set(session.keyOf({ id }), [kind, session.sim.get(id).x]);
    }
    return { heard: [...heard].sort(), pickups: [...pickups].slice(0, 2) };
  };
  const long = fight(1, 3000, false);
  expect(long.heard).toEqual(['hit', 'out', 'pickup']);
  expect(fight(1, 400, true).pickups).toEqual(long.pickups);
  expect(fight(2, 400, false).pickups).not.toEqual(long.pickups);
});

test('on the server, four get in and a fifth does not, and all see a hit and the same pickup', async () => {
  const first = await create(server, { game: brawl, room: { unlisted: true } });
  const clients = [first];
  for (let count = 0; count < 3; count++) clients.push(await join(server, first.roomId, { game: brawl }));
  expect((await join(server, first.roomId, { game: brawl })).log.status[0].reason.code).toBe('full');
  first.setInput(controls.pack({ aim: 0, fire: true }));
  await until(() =>
    clients.every(({ summary, state }) => summary.some(({ damage }) => damage > 0) && state.pickups.length > 0),
  );
  await until(() => new Set(clients.map((client) => client.keyOf(client.state.pickups[0] ?? {}))).size === 1);
  const { tick } = first;
  await until(() => clients.every(({ log }) => log.verified.at(-1)?.tick > tick));
  expect(clients.flatMap(({ log }) => log.desync)).toEqual([]);
});

async function open(name, button) {
  const page = await browser.newPage({ permissions: LOOPBACK_PERMISSIONS, viewport: { width: 640, height: 700 } });
  page.setDefaultTimeout(90_000);
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  onTestFinished(() => page.close());
  await page.goto(server.url);
  await page.getByLabel('Your name').fill(name);
  await page.getByRole('button', { name: button }).click();
  return Object.assign(page, { errors });
}

/** The second fighter enters on the right, and so aims left, at the height of the first. */
async function shootLeft(page) {
  await page.locator('#scores li').nth(1).waitFor();
  const { x, y, width, height } = await page.locator('canvas').boundingBox();
  await page.mouse.move(x + (width * 100) / 800, y + (height * 337) / 450);
  await page.mouse.down();
}

const HURT = /^Left: [1-9]\d*%/;

test("a page aims with the mouse at a player in Node, on the server, and their engines' bits agree", async () => {
  const left = await create(server, { game: brawl, name: 'Left' });
  const page = await open('Right', 'Play on the server');
  await shootLeft(page);
  await page.getByText(HURT).waitFor();
  await until(() =>
    left.log.event.some(
      ({ type, key, status }) => type === 'hit' && key.startsWith('shot:2:') && status === 'confirmed',
    ),
  );
  expect([page.errors, left.log.desync]).toEqual([[], []]);
});

test('two pages fight over WebRTC, with no room on the server', async () => {
  const [host, guest] = [await open('Left', 'Host in this page'), await open('Right', 'Join another page')];
  const sockets = [];
  for (const page of [host, guest]) page.on('websocket', (socket) => sockets.push(socket.url()));
  for (const [from, to] of [
    [guest, host],
    [host, guest],
  ]) {
    await until(() => from.getByLabel('Your code').inputValue());
    // A form keeps bare line feeds.
    await to
      .getByLabel('Their code')
      .fill(loopbackOnly((await from.getByLabel('Your code').inputValue()).replace(/\r?\n/g, '\r\n')));
    await to.getByRole('button', { name: 'Connect' }).click();
  }
  await shootLeft(guest);
  for (const page of [host, guest]) await page.getByText(HURT).waitFor();
  await host.getByRole('button', { name: 'Add a bot' }).click();
  await guest.getByText(/^Bot 1:/).waitFor();
  expect([host.errors, guest.errors, sockets]).toEqual([[], [], []]);
});
