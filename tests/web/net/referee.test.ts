import { readFileSync } from 'node:fs';
import { Input, init, Match } from 'carom';
import { creditGoals, matchGame, Recorder, ReplayPlayer, Session } from 'carom/net';
import { describe, expect, test } from 'vitest';
import { stadium } from '../match/support.js';
import { BAD_LINK, confirmedOf, Network } from './support/network.js';

await init();

/** Under the sync test, so that every step of every test here is also rolled back. */
function fixture(options = {}, teams = ['red', 'blue']) {
  const session = new Session(matchGame(options), { syncTest: true });
  const events = [];
  session.on('event', (event) => events.push(event));
  for (const team of teams) session.command({ type: 'team', player: session.join(), team });
  session.command({ type: 'start' });
  const place = (disc, properties) =>
    session.command({ type: 'disc', disc: disc.id, properties: { y: 0, vx: 0, vy: 0, ...properties } });
  const discOf = (player) => session.sim.get(session.state.members[player - 1].handle).disc;
  const kick = (player, x) => {
    place(discOf(player), { x });
    place(session.sim.ball, { x: x + 27 });
    session.setInput(player, Input.kick);
    session.step(2);
    session.setInput(player, 0);
  };
  return { session, place, discOf, kick, heard: (type) => events.filter((event) => event.type === type) };
}

describe('a referee', () => {
  test("reads the last touch, and finds a disc's player", () => {
    const { session, kick, place, discOf } = fixture({
      state: () => ({ seen: null }),
      step(referee) {
        const { lastTouch, sim } = referee;
        referee.state.seen = [
          lastTouch ?? null,
          referee.playerOf(referee.discOf(2)),
          referee.playerOf(sim.ball) ?? null,
        ];
      },
    });
    kick(1, -100);
    expect(session.state.seen).toEqual([{ player: 1, team: 'red', tick: 1, kicked: true }, 2, null]);
    place(discOf(2), { x: 0 });
    session.step(30);
    expect(session.state.seen[0]).toMatchObject({ player: 2, team: 'blue', kicked: false });
  });

  test('gives a shot that goes in off a defender to the shooter', () => {
    const { session, kick, place, discOf, heard } = fixture({ step() {} }, ['red', 'red', 'blue']);
    kick(1, 0);
    place(discOf(3), { x: 345, y: 22 });
    kick(2, 270);
    session.step(90);
    expect(session.state.touches[0].player).toBe(3);
    expect(heard('goal')).toMatchObject([{ team: 'red', scorer: 2, assist: 1, ownGoal: false }]);
  });

  test('disallows a goal before it is announced, and gives the other team the kick-off', () => {
    const { session, kick, heard } = fixture({
      onGoal(referee, { scorer }) {
        if (scorer !== 1) return;
        referee.disallowGoal();
        referee.set({ phase: 'kickoff', kickoffTeam: 'blue', time: 10 });
      },
    });
    kick(1, 300);
    session.step(30);
    const { score, phase, kickoffTeam, time, ball } = session.sim;
    expect([score.red, phase, kickoffTeam, time, ball.x]).toEqual([0, 'kickoff', 'blue', 10, 0]);
    expect([heard('goal'), heard('disallowed')]).toMatchObject([[], [{ team: 'red' }]]);
    expect(() => session.command({ type: 'disallowGoal' })).toThrow('there is no goal to disallow');
  });

  test('stops a player from kicking, and leaves no trace once they may again', () => {
    const { session, kick, heard } = fixture();
    session.command({ type: 'kicking', player: 1, allowed: false });
    kick(1, -100);
    expect(heard('kick')).toEqual([]);
    session.command({ type: 'kicking', player: 1, allowed: true });
    kick(1, -100);
    expect([heard('kick').length, Object.keys(session.state)]).toEqual([1, ['members', 'host', 'locked']]);
  });

  test('who makes a bad call changes nothing', () => {
    const { session } = fixture();
    const before = session.checksum();
    expect(() => session.command({ type: 'referee', score: { red: 2, blue: 0 }, phase: 'tea' })).toThrow(
      'phase must be',
    );
    expect(session.checksum()).toBe(before);
    session.command({ type: 'referee', score: { red: 2, blue: 0 }, phase: 'ended' });
    expect(session.sim.phase).toBe('ended');
  });
});

test.each([
  [() => matchGame({ step: 1 }), /step must be a function/],
  [() => new Session(matchGame({ state: () => ({ host: 1 }) })), /"host" is the match's own/],
  [() => new Session(matchGame({ state: () => 1 })), /must return an object/],
  [() => fixture({ onKick: (_, __, referee) => referee.lastTouch }).kick(1, 0), /touches are kept only/],
])('a mistake in the hooks is named: %#', (call, message) => {
  expect(call).toThrow(message);
});

test('hooks, their commands and their dice agree over a bad link, and in a replay', () => {
  const game = matchGame({
    name: 'windy',
    state: () => ({ wind: 0, gusts: 0 }),
    step(referee) {
      if (!referee.running || referee.random() > 0.05) return;
      referee.state.gusts++;
      referee.sim.ball.vx += referee.state.wind;
      referee.allowKick(referee.players[0], referee.state.gusts % 2 === 0);
    },
    allow(_, request, __, admin) {
      if (!admin) throw new Error('not for you');
      return { type: 'wind', speed: Number(request.speed) };
    },
    command(referee, { speed }) {
      referee.state.wind = speed;
      referee.emit({ type: 'weather' });
    },
    summarize: ({ state }) => ({ wind: state.wind }),
  });
  const network = new Network(game, { seed: 3 });
  const { session } = network.server;
  const recorder = new Recorder(session);
  const host = network.join(BAD_LINK);
  network.runUntil(() => host.status === 'playing');
  const guest = network.join(BAD_LINK);
  for (const command of [{ type: 'team', player: 1, team: 'red' }, { type: 'start' }, { speed: 3 }])
    host.command(command);
  guest.command({ speed: -9 });
  network.run(600, (frame) => host.setInput((frame >> 4) % 32));
  network.settle();
  expect([guest.log.refused, guest.confirmed.summary.wind]).toEqual([[{ message: 'not for you' }], 3]);
  expect(confirmedOf(host).map(({ type }) => type)).toEqual(expect.arrayContaining(['weather', 'goal']));
  for (const client of [host, guest])
    expect([client.log.desync, client.confirmed.checksum]).toEqual([[], session.checksum()]);
  const replay = new ReplayPlayer(game, recorder.save());
  replay.on('drift', () => expect.unreachable());
  while (!replay.ended) replay.advance(1000);
  expect(replay.checksum()).toBe(session.checksum());
});

describe('a change of stadium', () => {
  const file = JSON.stringify(stadium);

  test('leaves no old id or handle naming anything', () => {
    const { session } = fixture();
    const { sim } = session;
    const old = [...sim.world.discs, ...sim.players];
    session.command({ type: 'stadium', file });
    session.command({ type: 'start' });
    session.step(3);
    expect(old.filter((thing) => !thing.removed || sim.get(thing.id))).toEqual([]);
    expect(() => session.command({ type: 'disc', disc: old[0].id, properties: { x: 1 } })).toThrow('there is no disc');
  });

  test('in a replay of the first release, with a leaving host and goals, plays to the same bits', () => {
    const recorded = readFileSync(new URL('../../fixtures/replay-v1-stadium-change.carom', import.meta.url));
    const replay = new ReplayPlayer(matchGame(), recorded);
    const heard = new Set();
    replay.on('drift', () => heard.add('drift'));
    replay.on('event', ({ type }) => heard.add(type));
    while (!replay.ended) replay.advance(1000);
    expect([replay.exact, replay.checksum(), heard.has('drift')]).toEqual([true, replay.info.checksum, false]);
    expect([...heard]).toEqual(expect.arrayContaining(['stadium', 'goal', 'left']));
  });
});

test('the goals of a plain Match can be credited too', () => {
  const match = new Match({ ...stadium, spawnDistance: 27 });
  const striker = match.addPlayer({ team: 'red' });
  const goals = [];
  creditGoals(match, (goal) => goals.push(goal));
  match.start();
  striker.input = Input.kick;
  match.step(200);
  expect(goals).toEqual([{ team: 'red', scorer: striker.id, ownGoal: false }]);
});
