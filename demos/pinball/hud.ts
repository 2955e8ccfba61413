import { el, setText } from '../shell/index.js';
import type { Effect, Pinball } from './rules/game.js';
import { LETTERS } from './rules/table.js';

const CHEERS: Partial<Record<Effect, string>> = {
  skill: 'Skill shot!',
  word: 'Multiplier up!',
  multiball: 'Multi-ball!',
  jackpot: 'Jackpot!',
  saved: 'Ball saved',
  drain: 'Ball lost',
};
const CHEER_STEPS = 70;

const byTouch = matchMedia('(any-pointer: coarse)');

/** The score and the goals: beside the table where there is room, and otherwise above it. */
export class Hud {
  readonly #score = el('b', { id: 'score' });
  readonly #balls = el('span', { id: 'balls' });
  readonly #best = el('small');
  readonly #goals = [el('b'), el('b'), el('b')];
  readonly #banner = el('div.banner');
  readonly #caption = el('div.caption', { role: 'status' });
  #cheer = { text: '', until: 0, game: null as Pinball | null };
  #bestScore = 0;

  constructor(parent: HTMLElement) {
    const names = ['Multi-ball', 'Multiplier', 'Orbits'];
    const goals = this.#goals.map((goal, i) => el('p', {}, el('small', {}, names[i]), goal));
    const backglass = el('div.backglass', {}, this.#score, this.#balls, this.#best);
    parent.append(backglass, el('div.goals', {}, ...goals), this.#banner, this.#caption);
  }

  cheer(game: Pinball, effect: Effect): void {
    const text = CHEERS[effect];
    if (text) this.#cheer = { text, until: game.world.tick + CHEER_STEPS, game };
  }

  update(game: Pinball): void {
    this.#bestScore = Math.max(this.#bestScore, game.score);
    setText(this.#score, game.score.toLocaleString('en'));
    setText(this.#balls, '●'.repeat(game.ballsLeft).padEnd(3, '○'));
    setText(this.#best, `Best ${this.#bestScore.toLocaleString('en')}`);
    const [bricks, letters, orbits] = this.#goals;
    const missing = LETTERS.filter((_, lane) => !game.lit[lane]).join(' ');
    setText(bricks, game.bricksLeft > 0 ? `${game.bricksLeft} to break` : 'Keep them up!');
    setText(letters, `×${game.multiplier} · light ${missing}`);
    setText(orbits, game.multiball ? 'Jackpot is lit!' : 'Shoot the arrows');

    const cheering = this.#cheer.game === game && game.world.tick < this.#cheer.until;
    setText(this.#banner, game.over ? 'Game over' : cheering ? this.#cheer.text : '');
    setText(this.#caption, adviceFor(game));
  }
}

function adviceFor(game: Pinball): string {
  const key = byTouch.matches ? 'Launch' : 'Space';
  if (game.over) return `Press ${key} to play again.`;
  if (!game.waiting || game.multiball) return '';
  if (game.plunger.path.length > 0) return 'Let go as the line\nruns through the green lane.';
  return `Hold ${key} to aim.\n${byTouch.matches ? 'Touch either side' : 'Press ← and →'} to flip.`;
}
