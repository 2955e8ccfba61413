// The rules. The server, every page and every replay run this file, so it reads no clock and keeps nothing of its own.
import type { Team } from 'carom';
import { cos, sin } from 'carom/math';
import { matchGame, type Referee, type TypesOf } from 'carom/net';
import { stadium } from './stadium.ts';

/** Radians that the ball turns in a step, for each px a step that its kicker was moving across the shot. */
const CURL = 0.006;
const CURL_KEPT = 0.98;
const THROW_IN_STEPS = 360;

interface State {
  curl: number;
  /** Steps of play for which each team had touched the ball last. */
  possession: Record<Team, number>;
  throwIn: { team: Team; x: number; y: number; stepsLeft: number } | null;
}

type Command = { type: 'newPossession' };
type Event = { type: 'throwIn'; team: Team };
type Rules = Referee<State, Event>;

export const football = matchGame<State, Command, Event, { redPossession: number }>({
  name: 'open-field',
  stadium,
  state: () => ({ curl: 0, possession: { red: 0, blue: 0 }, throwIn: null }),

  setup(referee) {
    referee.sim.on('reset', () => Object.assign(referee.state, { curl: 0, throwIn: null }));
  },

  onKick(player, ball, { sim, state }) {
    const speed = Math.sqrt(ball.vx * ball.vx + ball.vy * ball.vy);
    if (ball !== sim.ball || !player.disc || speed === 0) return;
    state.curl = (CURL * (ball.vx * player.disc.vy - ball.vy * player.disc.vx)) / speed;
    state.throwIn = null;
  },

  step(referee) {
    if (referee.running && referee.sim.phase === 'playing') {
      if (referee.state.throwIn) holdThrowIn(referee, referee.state.throwIn);
      else playOn(referee);
    }
    const thrower = referee.state.throwIn?.team;
    for (const player of referee.players) referee.allowKick(player, !thrower || referee.teamOf(player) === thrower);
  },

  // With no `allow`, only the server can give it.
  command({ state }) {
    state.possession = { red: 0, blue: 0 };
  },

  summarize({ state }) {
    const { red, blue } = state.possession;
    return { redPossession: red + blue > 0 ? Math.round((100 * red) / (red + blue)) : 50 };
  },
});

export type Football = TypesOf<typeof football>;

function playOn(referee: Rules): void {
  const { state, sim, lastTouch } = referee;
  const { ball } = sim;
  if (lastTouch) state.possession[lastTouch.team]++;
  if (lastTouch && !lastTouch.kicked) state.curl = 0;
  const [turnX, turnY] = [cos(state.curl), sin(state.curl)];
  ball.set({ vx: ball.vx * turnX - ball.vy * turnY, vy: ball.vx * turnY + ball.vy * turnX });
  state.curl *= CURL_KEPT;

  // An admin may load another stadium, so the touchline is read from the one in use.
  const touchline = sim.stadium.bg.height;
  if (touchline === 0 || Math.abs(ball.y) <= touchline + ball.radius) return;
  const team = lastTouch?.team === 'red' ? 'blue' : 'red';
  state.throwIn = { team, x: ball.x, y: Math.sign(ball.y) * touchline, stepsLeft: THROW_IN_STEPS };
  holdThrowIn(referee, state.throwIn);
  referee.emit({ type: 'throwIn', team });
}

/** The ball stays on its spot until the throwing team kicks it, or has taken too long. */
function holdThrowIn({ state, sim }: Rules, throwIn: NonNullable<State['throwIn']>): void {
  sim.ball.set({ x: throwIn.x, y: throwIn.y, vx: 0, vy: 0 });
  state.curl = 0;
  if (--throwIn.stepsLeft === 0) state.throwIn = null;
}
