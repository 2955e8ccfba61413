import { Input, init } from 'carom';
import { matchGame, NetClient, NetServer, SimulatedLink } from 'carom/net';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Network } from './support/network.js';
import { endOf, RoomRig, refusalsOf } from './support/rooms.js';

await init();

async function pair(options) {
  const rig = new RoomRig(options);
  return { rig, host: await rig.enter('Hal'), guest: await rig.enter('Gus') };
}

describe('the host role', () => {
  test('is lent while the host is away, cannot be taken for good, and comes back', async () => {
    const { rig, host, guest } = await pair();
    rig.awake.delete(host);
    await rig.play(5);
    expect([guest.members[0].presence, guest.isHost]).toEqual(['away', false]);
    await rig.play(20);
    expect([guest.isHost, guest.summary.host]).toEqual([true, guest.player]);
    guest.ban(host.player);
    guest.handOver(guest.player);
    guest.command({ type: 'start' });
    await rig.play(0.5);
    expect(refusalsOf(guest)).toEqual(['the host cannot be removed', 'you only stand in for the host']);
    rig.awake.add(host);
    await rig.play(0.5);
    expect([host.isHost, host.summary.phase]).toEqual([true, 'kickoff']);
    expect(guest.log.host).toEqual([
      { player: 2, previous: 1, why: 'away' },
      { player: 1, previous: 2, why: 'back' },
    ]);
  });

  test('passes two seconds after the host has dropped, and for good once their seat has gone', async () => {
    const { rig, host, guest } = await pair({ limits: { timeout: 1000 } });
    rig.vanish(host);
    await rig.play(2);
    expect([guest.members[0].presence, guest.isHost]).toEqual(['dropped', false]);
    await rig.play(1.5);
    expect(guest.isHost).toBe(true);
    await rig.play(30);
    const third = await rig.enter('Tia');
    guest.handOver(third.player);
    await rig.play(0.5);
    expect([third.isHost, third.summary.host, third.members.length]).toEqual([true, 3, 2]);
  });

  test('and the room wait five minutes for a host who was alone', async () => {
    const rig = new RoomRig();
    const host = await rig.enter('Hal');
    rig.vanish(host);
    await rig.play(90);
    const guest = await rig.enter('Gus');
    expect(guest.isHost).toBe(true);
    const back = await rig.enter('Hal', { token: host.token });
    expect([back.player, back.isHost, guest.isHost]).toEqual([1, true, false]);
    guest.close();
    await rig.play(0.2);
    rig.vanish(back);
    await rig.play(325);
    expect(await rig.lobby.list()).toEqual([]);
  });
});

describe('a page that draws no frames', () => {
  test('lets go of its keys, and holds them again when it is back', async () => {
    const { rig, host, guest } = await pair();
    await rig.kickOff({ red: [host] });
    host.setInput(Input.up);
    const held = async (seconds) => rig.play(seconds).then(() => guest.matchPlayer(host.player).input);
    expect(await held(0.5)).toBe(Input.up);
    rig.awake.delete(host);
    expect(await held(2)).toBe(0);
    rig.awake.add(host);
    expect(await held(1)).toBe(Input.up);
    // A frozen page cannot say so itself.
    host.link.loss = 1;
    expect(await held(2.5)).toBe(0);
    host.link.loss = 0;
    expect(await held(1.5)).toBe(Input.up);
  });

  test('redials when its socket drops', async () => {
    const { rig, guest } = await pair();
    rig.awake.delete(guest);
    await rig.play(1);
    guest.cut();
    await rig.play(0.1).then(() => rig.play(1));
    expect([guest.log.status.map(({ status }) => status), guest.player]).toEqual([
      ['playing', 'reconnecting', 'playing'],
      2,
    ]);
  });

  test('keeps redialling by a timer, past the usual time, while the network is away', async () => {
    vi.useFakeTimers();
    onTestFinished(() => vi.useRealTimers());
    const server = new NetServer(matchGame(), { limits: { reconnectTime: 2000 } });
    let [link, online] = [undefined, true];
    const reconnect = () => {
      if (!online) throw new Error('no network');
      link = new SimulatedLink();
      server.accept(link.server);
      return link.client;
    };
    const client = new NetClient(matchGame(), reconnect(), { reconnect });
    setInterval(() => [link.update(), server.update()], 50);
    await vi.advanceTimersByTimeAsync(3000);
    online = false;
    link.cut();
    await vi.advanceTimersByTimeAsync(20_000);
    expect(client.status).toBe('reconnecting');
    online = true;
    await vi.advanceTimersByTimeAsync(5000);
    expect(client.status).toBe('playing');
    client.close();
    expect(vi.getTimerCount()).toBe(1);
  });
});

test('one whose seat has expired is told that they are a new player', async () => {
  const { rig, guest } = await pair({ limits: { timeout: 1000, reconnectTime: 1000 } });
  rig.vanish(guest);
  await rig.play(3);
  const again = await rig.enter('Gus', { token: guest.token });
  expect([again.player, again.status, endOf(again).code]).toEqual([3, 'playing', 'expired']);
});

test('ping follows a round trip of over five seconds', () => {
  const network = new Network(matchGame());
  const client = network.join({ lag: 50 });
  network.run(60);
  const { conditions } = network.links.get(client);
  network.run(2400, () => Object.assign(conditions, { lag: Math.min(4000, conditions.lag + 5) }));
  expect([client.status, Math.round(client.ping / 100)]).toEqual(['playing', 80]);
});
