import type { Match, Team } from '../index.js';
import { clockText, fill, h, part, setText, shadowOf, whenChanged } from './dom.js';
import { HUD_STYLE } from './hud-style.js';
import { type Kits, stripesOf, USUAL_KITS } from './kit.js';

const TEAMS = ['red', 'blue'] as const;
const TITLES = { red: 'Red', blue: 'Blue' };
/** The clock changes colour for this many last seconds. */
const LATE = 30;

/** A `Match`, or the `summary` of a client or a replay. */
export type Standing = Pick<Match, 'phase' | 'paused' | 'resumesIn' | 'score' | 'time' | 'timeLimit'>;

/** A goal, as a `GoalLog` or a room's client lists it. */
export interface ScoredGoal {
  /** The team whose score went up. */
  readonly team: Team;
  /** Seconds played. */
  readonly time: number;
  readonly scorer?: { readonly name: string };
  readonly assist?: { readonly name: string };
  readonly ownGoal: boolean;
}

/** What a {@link MatchHud} shows besides the standing. */
export interface HudFrame {
  goals?: readonly ScoredGoal[];
  kits?: Kits;
  /** A line at the bottom. */
  caption?: string;
  /** Shows "Paused", for a game that pauses its loop and not its match. */
  paused?: boolean;
  /** Whether to show the result. Default: while the phase is `ended`. */
  result?: boolean;
}

/** The score, the clock, announcements and the result. It keeps nothing, so it stays right through rewinds. */
export class MatchHud {
  /** It fills its nearest positioned ancestor. Its children, such as buttons, are shown under the result. */
  readonly element = h('div');
  readonly #points = { red: h('b', 'red'), blue: h('b', 'blue') };
  readonly #time = h('time');
  readonly #overtime = h('small', '', {}, 'Overtime');
  readonly #clock = h('span', 'clock', {}, this.#time, this.#overtime);
  readonly #score = part('div', 'score', this.#points.red, this.#clock, this.#points.blue);
  readonly #banner = part('div', 'banner');
  readonly #caption = part('div', 'caption');
  readonly #result = part('section', 'result');
  readonly #changed = { kits: whenChanged(), banner: whenChanged(), result: whenChanged() };

  constructor() {
    this.#banner.role = this.#caption.role = 'status';
    this.#result.ariaLabel = 'Result';
    this.#score.hidden = this.#result.hidden = true;
    shadowOf(this.element, HUD_STYLE, this.#score, this.#banner, this.#caption, this.#result);
    this.element.setAttribute('exportparts', 'score, banner, caption, result');
  }

  /** The CSS px at the top that the score takes, for `insets` of a `MatchView`. */
  get covered(): number {
    return this.element.clientHeight > 400 ? 44 : 26;
  }

  /** Call it once a frame. */
  show(standing: Standing, frame: HudFrame = {}): void {
    const { phase, score, time, timeLimit } = standing;
    const { goals = [], kits, caption = '', result = phase === 'ended' } = frame;
    const left = timeLimit > 0 ? 60 * timeLimit - time : Infinity;
    const overtime = left <= 0 && phase !== 'stopped' && (score.red === score.blue || left < -1);
    this.#score.hidden = phase === 'stopped' || result;
    for (const team of TEAMS) setText(this.#points[team], String(score[team]));
    setText(this.#time, clockText(time));
    this.#overtime.hidden = !overtime;
    this.#clock.classList.toggle('late', left < LATE);
    setText(this.#caption, result ? '' : caption);
    this.#changed.kits(kits ?? {}, () => this.#dress(kits));

    const goal = goals.length === score.red + score.blue ? goals.at(-1) : undefined;
    const words = result ? null : announcement(standing, frame.paused, goal, overtime && left > -2);
    this.#changed.banner(words, () => {
      const [title, detail, team] = words ?? [];
      fill(this.#banner, title && h('strong', team, {}, title), detail && h('p', '', {}, detail));
    });
    this.#result.hidden = !result;
    if (result) this.#changed.result([score, goals], () => this.#showResult(score, goals));
  }

  #dress(kits: Kits | undefined): void {
    for (const team of TEAMS) {
      this.#points[team].style.setProperty('--kit', stripesOf(kits?.[team] ?? USUAL_KITS[team], 0));
    }
  }

  #showResult(score: Standing['score'], goals: readonly ScoredGoal[]): void {
    const winner = score.red === score.blue ? undefined : score.red > score.blue ? 'red' : 'blue';
    const line = (goal: ScoredGoal) => {
      const name = h('bdi', '', {}, goal.scorer?.name ?? 'Goal');
      const note = goal.ownGoal ? 'own goal' : goal.assist && `assist by ${goal.assist.name}`;
      return h('li', '', {}, name, ' ', h('time', '', {}, clockText(goal.time)), note && h('small', '', {}, note));
    };
    const columns = TEAMS.map((team) => h('ol', team, {}, ...goals.filter((goal) => goal.team === team).map(line)));
    const [red, blue] = TEAMS.map((team) => h('span', team, {}, String(score[team])));
    this.#result.className = `result ${winner ?? ''}`;
    fill(
      this.#result,
      h('h2', '', {}, winner ? `${TITLES[winner]} wins` : 'A draw'),
      h('div', 'final', {}, red, '–', blue),
      h('div', 'goals', {}, ...columns),
      h('slot'),
    );
  }
}

/** Who scored and who assisted, or nothing if nobody did. */
export function creditText({ scorer, assist, ownGoal }: ScoredGoal): string {
  if (!scorer) return '';
  if (ownGoal) return `Own goal by ${scorer.name}`;
  return assist ? `${scorer.name}, assisted by ${assist.name}` : scorer.name;
}

function announcement(
  { phase, paused, resumesIn }: Standing,
  held: boolean | undefined,
  goal: ScoredGoal | undefined,
  overtimeBegins: boolean,
): [title: string, detail?: string, team?: Team] | null {
  if (phase === 'stopped') return null;
  if (paused || held) return ['Paused'];
  if (resumesIn > 0) return [String(Math.ceil(resumesIn / 40))];
  if (phase === 'goal') return ['Goal!', goal && creditText(goal), goal?.team];
  return overtimeBegins && phase === 'playing' ? ['Overtime', 'The next goal wins'] : null;
}
