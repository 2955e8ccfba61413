import { init } from 'carom';
import { defineGame, MAX_PACKET_BYTES, NetClient, NetServer, SimulatedLink } from 'carom/net';
import { expect, test } from 'vitest';
import { runnerOf, trackGame } from './support/games.js';
import { Network } from './support/network.js';
import { hello, json, Kind, message, RawClient, uint } from './support/wire.js';

await init();
const game = trackGame();

function withRawClient(limits = {}, greeting = hello(game)) {
  const network = new Network(game, { limits });
  const honest = network.join({ lag: 20 });
  network.run(30);
  const raw = new RawClient(network.link().client);
  raw.write(greeting);
  network.run(2);
  return { network, honest, raw, session: network.server.session };
}

const repeat = (count, action) => Array.from({ length: count }, action);

test.each([
  ['a packet that is too large', (raw) => raw.packet(new Uint8Array(MAX_PACKET_BYTES + 1)), 'limit', /packet has/],
  ['the header of a message that is too large', (raw) => raw.write(uint(2 ** 30 * 8 + 2)), 'limit', /limit is 65536/],
  ['a flood of packets', (raw) => repeat(1300, () => raw.packet([0, 0])), 'limit', /300 packets a second/],
  ['a flood of bytes', (raw) => repeat(30, () => raw.packet(new Uint8Array(16_000))), 'limit', /bytes a second/],
  ['an input too far ahead', (raw) => raw.write(message(Kind.input, [...uint(500), 1])), 'limit', /steps ahead/],
  ['a pile of inputs', (raw) => raw.write(repeat(300, () => message(Kind.input, [0, 1])).flat()), 'limit', /waiting/],
  ['an input of 33 bits', (raw) => raw.write(message(Kind.input, [0, ...uint(2 ** 32)])), 'protocol', /an input must/],
  ['an empty packet', (raw) => raw.packet([]), 'protocol', /ends early/],
  ['an acknowledgement of what was never sent', (raw) => raw.packet([0, ...uint(1e6)]), 'protocol', /never sent/],
  ['a second hello', (raw) => raw.write(hello(game)), 'protocol', /not expected/],
  ['a command that is not JSON', (raw) => raw.write(message(Kind.command, [1, 123])), 'protocol', /JSON/],
  ['a header with no end', (raw) => raw.write(repeat(9, () => 255)), 'protocol', /no end/],
])('%s ends that connection at once, and no other', (_, misbehave, code, reason) => {
  const { network, honest, raw, session } = withRawClient();
  expect(session.players).toHaveLength(2);
  misbehave(raw);
  network.run(1);
  expect(raw.closed).toMatchObject({ code, message: expect.stringMatching(reason) });
  expect(session.players).toEqual([honest.player]);
  network.run(30);
  network.settle();
  expect(honest.confirmed.checksum).toBe(session.checksum());
});

test.each([
  ['an input before the hello', message(Kind.input, [0, 1]), 'protocol'],
  ['a hello of another protocol', hello(game, { protocol: 2 }), 'incompatible'],
  ['a hello under other rules', hello(game, { rules: 999 }), 'incompatible'],
  ['a hello with too much info', hello(game, { info: 'x'.repeat(2000) }), 'limit'],
])('%s gets no seat', (_, greeting, code) => {
  const { raw, session } = withRawClient({}, greeting);
  expect(raw.closed.code).toBe(code);
  expect(session.players).toHaveLength(1);
});

test('an input moves its sender, whatever else is in the message', () => {
  const { network, honest, raw, session } = withRawClient();
  raw.write(message(Kind.input, [0, 7, honest.player]));
  network.run(5);
  expect(session.sim.runners.map(({ speed }) => speed)).toEqual([0, 7]);
});

test('an input at the limit is taken, and waits for its step', () => {
  const { network, raw, session } = withRawClient();
  raw.write(message(Kind.input, [...uint(session.tick + 120), 1]));
  network.run(120);
  expect(runnerOf(session, 2).x).toBe(0);
  network.run(1);
  expect(runnerOf(session, 2).x).toBe(1);
});

test('requests over the rate are refused, and the client stays', () => {
  const { network, honest, session } = withRawClient();
  repeat(40, (_, note) => honest.command({ note }));
  network.run(30);
  expect(session.state.notes).toHaveLength(32);
  expect(honest.log.refused).toHaveLength(8);
  expect(honest.status).toBe('playing');
});

test('commands that take long are refused until the time is paid off', () => {
  const slow = trackGame({
    command({ state }) {
      state.notes.push(1);
      if (state === network.server.session.state) network.now += 200;
    },
  });
  const network = new Network(slow);
  const client = network.join();
  repeat(10, () => client.command({}));
  network.run(240);
  expect([client.state.notes.length, client.log.refused.length]).toEqual([3, 7]);
  client.command({});
  network.run(10);
  expect(client.state.notes).toHaveLength(4);
});

test('a command nested too deeply to write out is refused', () => {
  const { network, raw, session } = withRawClient();
  const text = new TextEncoder().encode(`{"note":${'['.repeat(30_000)}${']'.repeat(30_000)}}`);
  const bytes = message(Kind.command, [...uint(text.length), ...text]);
  for (let at = 0; at < bytes.length; at += 16_000) raw.write(bytes.slice(at, at + 16_000));
  network.run(60);
  expect(session.state.notes).toEqual([]);
  expect(session.tick).toBe(92);
});

test('asking for snapshots again and again gets one a second', () => {
  const { network, raw, session } = withRawClient();
  let snapshots = 0;
  const { snapshot } = session.sim;
  session.sim.snapshot = () => snapshot.call(session.sim, snapshots++);
  network.run(300, () => raw.write(message(Kind.resync, [0, 0])));
  expect(snapshots).toBe(6);
});

test('a client that does not keep up is dropped, and the others get all that was sent', () => {
  const { network, honest, raw } = withRawClient({ maxBacklogBytes: 20_000 });
  network.run(120, () => {
    raw.write(message(Kind.message, json(0)));
    network.server.broadcast('x'.repeat(200));
  });
  network.run(30);
  expect(raw.closed).toMatchObject({ code: 'lost', message: expect.stringMatching(/behind/) });
  expect(honest.log.message).toHaveLength(120);
});

test('a connection that never says hello is dropped', () => {
  const { network, raw } = withRawClient({ timeout: 1000 }, []);
  network.run(70, () => raw.packet([0, 0]));
  expect(raw.closed.message).toMatch(/no hello/);
});

test('a client refuses to send what the server would hang up on', () => {
  const { honest } = withRawClient();
  expect(() => honest.send('x'.repeat(70_000))).toThrow(expect.objectContaining({ code: 'limit' }));
});

test.each([
  [() => defineGame({ name: 'a' }), /create must be a function/],
  [() => defineGame({ ...game, tickRate: 0 }), /tickRate must be/],
  [() => new NetServer({ name: 'a' }), /game must be the result of defineGame/],
  [() => new NetServer(game, { limits: { maxPlayer: 1 } }), /no limit called "maxPlayer"/],
  [() => new NetServer(game, { limits: { timeout: Number.NaN } }), /limits.timeout must be/],
  [() => new NetServer(game).accept({ send() {} }), /methods send and listen/],
  [() => new NetClient(game, new SimulatedLink().client).setInput(2 ** 32), /input must be/],
  [() => new SimulatedLink({ loss: 5 }), /loss must be a number from 0 to 1/],
])('a bad argument is named: %#', (call, message) => {
  expect(call).toThrow(expect.objectContaining({ code: 'bad-argument', message: expect.stringMatching(message) }));
});
