import { botInput } from '../../bots/index.js';
import { Match, type Team } from '../../index.js';
import { checkChoice } from '../../runtime/check.js';
import type { GameTypes } from '../game/game.js';
import { isMatchCommand } from '../match/commands.js';
import type { MatchGameTypes } from '../match/match-game.js';
import { buildAhead, type StadiumPlan } from '../match/stadium-change.js';
import { isMatchState, type Touch } from '../match/state.js';
import { cleanText, MAX_ROOM_NAME_LENGTH } from '../match/text.js';
import { creditFor, memberOf, playerOf, trackTouches } from '../match/touches.js';
import type { NetServer } from '../server/net-server.js';
import type { HostRole } from './host-role.js';
import type { ReplayDesk } from './replay-desk.js';
import type { Goal } from './room-messages.js';

/** With no score limit, a match has no end. */
const MAX_GOALS_LISTED = 100;

type Replays = Pick<ReplayDesk<GameTypes>, 'record' | 'mark' | 'finish'>;

/** What a room does only for football: goals and their scorers, kick-offs, bots, and the host in the game's state. */
export class MatchDesk {
  /** Of the running or last match. */
  goals: readonly Goal[] = [];
  readonly session: NetServer<MatchGameTypes>['session'];
  readonly #role: HostRole;
  /** Kept here, and not in the game, so that a plain match has the checksums that it always had. */
  readonly #touches: Touch[] = [];
  /** The score as it last stood in a running match, which a change of stadium wipes before its `stop` is heard. */
  #score: Match['score'] = { red: 0, blue: 0 };

  /** Undefined for any other game. `changed` gets the goal, if the change is a new one. */
  static for<T extends GameTypes>(
    server: NetServer<T>,
    role: HostRole,
    replays: Replays,
    changed: (goal?: Goal) => void,
  ): MatchDesk | undefined {
    if (!(server.session.sim instanceof Match) || !isMatchState(server.session.state)) return undefined;
    return new MatchDesk(server as unknown as NetServer<MatchGameTypes>, role, replays, changed);
  }

  private constructor(
    { session }: NetServer<MatchGameTypes>,
    role: HostRole,
    replays: Replays,
    changed: (goal?: Goal) => void,
  ) {
    this.session = session;
    this.#role = role;
    trackTouches(session, () => this.#touches);
    let began = { tick: 0, ball: 0, stadium: '' };
    // The session's own listeners run at the very tick; the server's would run some steps later.
    session.on('event', (event) => {
      if (event.type === 'start') {
        this.goals = [];
        began = { tick: session.tick, ball: session.sim.ball.id, stadium: this.stadium };
        replays.record();
      } else if (event.type === 'stop') {
        const seconds = Math.round((session.tick - began.tick) / session.game.tickRate);
        const score = session.sim.ball.id === began.ball ? session.sim.score : this.#score;
        replays.finish({ score, stadium: began.stadium, seconds });
      } else if (event.type === 'goal') {
        const { time, ...credit } = this.#goalFor(event.team);
        this.goals = [...this.goals, { time, ...credit }].slice(-MAX_GOALS_LISTED);
        replays.mark({ type: 'goal', ...(credit.scorer ? credit : { team: credit.team }) });
      } else if (event.type === 'disallowed') {
        this.#strike(event.team);
      } else {
        return;
      }
      changed(event.type === 'goal' ? this.goals.at(-1) : undefined);
    });
    this.#followHostCommands();
  }

  get stadium(): string {
    return cleanText(this.session.sim.stadium.name, MAX_ROOM_NAME_LENGTH);
  }

  get running(): boolean {
    return this.session.sim.phase !== 'stopped';
  }

  botInput(player: number): number {
    const { sim, state } = this.session;
    return botInput(sim, playerOf(sim, memberOf(state, player)));
  }

  /** The side that was asked for, or else the team with fewer players. */
  sideFor(wanted: unknown): Team | 'spectators' {
    const smaller = this.#sizeOf('blue') < this.#sizeOf('red') ? 'blue' : 'red';
    return checkChoice('team', wanted ?? smaller, ['red', 'blue', 'spectators']);
  }

  vet(command: unknown, player: number, build?: (plan: StadiumPlan) => Promise<Uint8Array>): Promise<void> | undefined {
    if (!isMatchCommand(command)) return undefined;
    if (command.type === 'avatar') throw new Error('an avatar is set with setAvatar');
    if (command.type === 'host') {
      this.#role.checkOwner(player);
      this.#role.checkEligible(command.player);
    }
    return command.type === 'stadium' && build ? buildAhead(this.session.sim, command.file, build) : undefined;
  }

  /** The game's own rule makes a host of anyone, even a bot, and only the other team can end a kick-off. */
  settle(): void {
    const { session } = this;
    const { sim } = session;
    this.#score = sim.score;
    if (session.state.host !== this.#role.host) session.command({ type: 'host', player: this.#role.host });
    if (sim.phase !== 'kickoff' || this.#sizeOf(sim.kickoffTeam) > 0) return;
    const kickoffTeam = sim.kickoffTeam === 'red' ? 'blue' : 'red';
    if (this.#sizeOf(kickoffTeam) > 0) session.command({ type: 'referee', kickoffTeam });
  }

  /** A `host` command from the host, or from a script, hands the role over. */
  #followHostCommands(): void {
    const { session } = this;
    let known = session.state.host;
    const note = () => {
      known = session.state.host;
    };
    const command = () => {
      const { host } = session.state;
      if (host !== known && host !== this.#role.host) this.#role.give(host);
      note();
    };
    session.observers.add({ join: note, leave: note, command, step: note, setInput() {} });
  }

  #sizeOf(team: Team): number {
    return this.session.sim.players.filter((player) => player.team === team).length;
  }

  #goalFor(team: Team): Goal {
    const { sim, state } = this.session;
    const { scorer, assist, ownGoal = false } = creditFor(team, this.#touches);
    const named = (player: number) => ({
      player,
      name: state.members.find((member) => member.player === player)?.name ?? `Player ${player}`,
    });
    const credit = { ...(scorer && { scorer: named(scorer) }), ...(assist && { assist: named(assist) }) };
    return { team, time: sim.time, ...credit, ownGoal };
  }

  /** A goal that the rules disallowed at once was never listed. */
  #strike(team: Team): void {
    const theirs = this.goals.filter((goal) => goal.team === team);
    if (theirs.length > this.session.sim.score[team]) this.goals = this.goals.filter((goal) => goal !== theirs.at(-1));
  }
}
