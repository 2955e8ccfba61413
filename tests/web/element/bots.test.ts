import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { init, Match, parseStadium } from 'carom';
import { botInput, stadiums } from 'carom/element';
import { beforeAll, describe, expect, test } from 'vitest';

beforeAll(() => init());

const MINUTE = 3600;

function play(stadium, teams, steps, eachStep = () => {}) {
  const match = new Match(stadium, { scoreLimit: 0, timeLimit: 0 });
  for (const team of teams) match.addPlayer({ team });
  match.start();
  for (let step = 0; step < steps; step++) {
    // Two sharp keepers can hold out for many minutes.
    for (const player of match.players) player.input = botInput(match, player, player.team === 'red' ? 4 : 16);
    match.step();
    eachStep(match);
  }
  return match;
}

describe.each(stadiums)('$name', ({ source }) => {
  const stadium = parseStadium(source);

  test('has no slips', () => {
    expect(stadium.warnings).toEqual([]);
  });

  test('lets a lone bot score quickly, in the right goal', () => {
    const { score } = play(stadium, ['red'], MINUTE / 2);
    expect([score.red > 0, score.blue]).toEqual([true, 0]);
  });

  test('keeps the ball in while two teams of bots play and score', () => {
    let escapes = 0;
    const { score } = play(stadium, ['red', 'blue', 'red', 'blue'], 5 * MINUTE, ({ ball, phase }) => {
      const outside = Math.abs(ball.x) > stadium.bg.width + 1 || Math.abs(ball.y) > stadium.bg.height;
      if (phase === 'playing' && outside) escapes++;
    });
    expect(escapes).toBe(0);
    expect(score.red + score.blue).toBeGreaterThanOrEqual(3);
  });
});

const meadow = parseStadium(stadiums[0].source);

/** A match in play, with the ball and each player put somewhere. Only the first `bots` players move. */
function scene(stadium, ball, players, bots = 1) {
  const match = new Match(stadium, { scoreLimit: 0, timeLimit: 0 });
  for (const [team] of players) match.addPlayer({ team });
  match.start();
  match.ball.vx = 0.01;
  for (let step = 0; step < 2; step++) match.step();
  match.ball.set({ vx: 0, ...ball });
  for (const [index, [, x, y]] of players.entries()) match.players[index].disc.set({ x, y });
  const kickers = [];
  match.on('kick', ({ player }) => kickers.push(match.players.indexOf(player)));
  const until = (done, steps) => {
    for (let step = 0; step < steps && !done(); step++) {
      for (const player of match.players.slice(0, bots)) player.input = botInput(match, player);
      match.step();
    }
    return done();
  };
  return { match, kickers, until };
}

test('a bot whose shot is blocked passes to the mate who is free', () => {
  const wall = [-60, -30, 0, 30].map((y) => ['blue', 130, y]);
  const { match, kickers, until } = scene(meadow, { x: 60, y: 0 }, [['red', 42, -20], ['red', 170, 170], ...wall]);
  const mate = match.players[1].disc;
  expect(until(() => Math.hypot(match.ball.x - mate.x, match.ball.y - mate.y) < 50, 120)).toBe(true);
  expect(kickers).toEqual([0]);
});

test.each([-55, 0, 55])('a keeper saves a shot at y = %i that scores without one', (y) => {
  const shot = { x: -100, y: 0, vx: -5.5, vy: (5.5 * y) / 300 };
  const concedes = (bots) => {
    const { match, until } = scene(
      meadow,
      shot,
      [
        ['red', -350, y > 0 ? -10 : 40],
        ['red', -60, 60],
      ],
      bots,
    );
    return until(() => match.score.blue > 0, 150);
  };
  expect([concedes(0), concedes(1)]).toEqual([true, false]);
});

test('a bot takes the kick-off that a better placed mate never does', () => {
  const match = play(meadow, ['red', 'red'], 0);
  const [, bot] = match.players;
  while (match.phase === 'kickoff' && match.tick < 900) {
    bot.input = botInput(match, bot);
    match.step();
  }
  expect([match.phase, match.tick > 300]).toEqual(['playing', true]);
});

test('a bot goes to a ball that lies outside the lines', () => {
  const open = { width: 500, height: 400, bg: { type: 'grass', width: 300, height: 150 }, goals: meadow.goals };
  const { match, until } = scene(open, { x: 100, y: 330 }, [['red', -100, 0]]);
  expect(until(() => match.ball.y < 300, 600)).toBe(true);
});

test.each([0, 120, -120])('a bot leaves a pen with walls curved by %i°, and takes the ball round another', (curve) => {
  const corners = [
    [-300, -70],
    [-150, -70],
    [-150, 70],
    [-300, 70],
    [150, -90],
    [150, 90],
  ];
  const stadium = {
    ...meadow,
    vertexes: [...corners.map(([x, y]) => ({ x, y })), ...meadow.vertexes],
    segments: [
      ...[0, 1, 2, 4].map((v0) => ({ v0, v1: v0 + 1, curve: v0 === 1 || v0 === 4 ? curve : 0 })),
      ...meadow.segments.map((segment) => ({ ...segment, v0: segment.v0 + 6, v1: segment.v1 + 6 })),
    ],
  };
  const { match, until } = scene(stadium, { x: 0, y: 0 }, [['red', -230, 0]]);
  expect(until(() => match.score.red > 0, MINUTE)).toBe(true);
});

test('what a bot does follows from the match alone', () => {
  const match = play(meadow, ['red', 'blue', 'red', 'blue'], 500);
  const copy = Match.from(match.snapshot());
  for (let step = 0; step < 500; step++) {
    for (const each of [match, copy]) {
      for (const player of each.players) player.input = botInput(each, player);
      each.step();
    }
  }
  expect(copy.checksum()).toBe(match.checksum());
});

test.each([{}, { width: 1e300, height: 1e-9 }, { ballPhysics: { radius: 0, speed: [1e308, 1e308], damping: 9 } }])(
  'bots give valid input in the stadium %j',
  (stadium) => expect(play(stadium, ['red', 'blue'], 60).tick).toBe(60),
);

const REAL = new URL('../../../../shared/data/stadiums/', import.meta.url);

test.skipIf(!existsSync(REAL))('bots kick off and play the ball on every real stadium (needs ../shared)', () => {
  const files = readdirSync(REAL, { recursive: true }).filter((name) => name.endsWith('.hbs'));
  const idle = files.filter((name) => {
    const match = play(parseStadium(readFileSync(new URL(name, REAL))), ['red', 'blue'], 0);
    let kicked = false;
    match.on('kick', () => {
      kicked = true;
    });
    while (!kicked && match.tick < 900) {
      for (const player of match.players) player.input = botInput(match, player);
      match.step();
    }
    return !kicked;
  });
  expect([files.length > 0, idle]).toEqual([true, []]);
});
