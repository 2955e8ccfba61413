import type { Match, Player } from '../index.js';
import { creditGoals } from '../net/match/touches.js';
import type { ScoredGoal } from './match-hud.js';

/** Who scored and who assisted in a local match, by the rule of a room. It does not follow a rewind. */
export class GoalLog {
  #goals: ScoredGoal[] = [];

  /** It listens for as long as the match lives. */
  constructor(match: Match, nameOf: (player: Player) => string) {
    const named = (id: number | undefined) => {
      const player = match.players.find((each) => each.id === id);
      return player && { name: nameOf(player) };
    };
    match.on('reset', () => {
      if (match.score.red + match.score.blue === 0) this.#goals = [];
    });
    creditGoals(match, ({ team, scorer, assist, ownGoal = false }) => {
      this.#goals = [...this.#goals, { team, time: match.time, scorer: named(scorer), assist: named(assist), ownGoal }];
    });
  }

  /** Those of the running or last game. */
  get goals(): readonly ScoredGoal[] {
    return this.#goals;
  }
}
