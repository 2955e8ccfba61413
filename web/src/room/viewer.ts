import { clockText, h, setText } from '../element/dom.js';
import type { ScoredGoal } from '../element/index.js';
import { creditText } from '../element/match-hud.js';
import { isForControl } from '../element/pad.js';
import { type Game, type MatchGameTypes, type ReplayMark, ReplayPlayer, type RoomClient } from '../net/index.js';
import { isRecord } from '../net/values.js';
import { isRunning, teamOf } from './context.js';
import { Pitch } from './pitch.js';
import type { Preferences } from './preferences.js';
import { button } from './widgets.js';

const SPEEDS = [-1, 0.25, 0.5, 1, 2, 4];
const MOST_MARKS = 200;
/** A jump to a goal goes to this many steps before it, and an arrow key moves as far. */
const RUN_UP = 180;

/** A replay over the room or the lobby, with a timeline. */
export class Viewer {
  readonly element: HTMLElement;
  readonly #replay: ReplayPlayer<MatchGameTypes>;
  readonly #goals: (ScoredGoal & { tick: number })[];
  readonly #pitch = new Pitch();
  readonly #timeline = h('input', '', { type: 'range', ariaLabel: 'Timeline' });
  readonly #play = button('Pause', () => this.#toggle());
  readonly #clock = h('output');
  readonly #transport: HTMLElement;
  readonly #liveText = h('span');
  readonly #live: HTMLElement;
  #playing = true;
  /** Where to seek in the next frame: a drag asks more often than frames are drawn. */
  #wanted: number | null = null;
  #wasNeeded: boolean | undefined;

  /** Throws if the file is not a sound replay of a match. */
  constructor(
    game: Game<MatchGameTypes>,
    file: Uint8Array,
    private readonly preferences: Preferences,
    private readonly close: (why?: string) => void,
  ) {
    const replay = new ReplayPlayer(game, file);
    this.#replay = replay;
    const { firstTick, lastTick, marks, tickRate } = replay.info;
    this.#goals = marks.slice(0, MOST_MARKS).flatMap((mark) => goalOf(mark, (mark.tick - firstTick) / tickRate));
    replay.on('event', ({ type }) => (type === 'kick' || type === 'goal') && preferences.sounds.play(type));
    Object.assign(this.#timeline, { min: firstTick, max: lastTick, value: firstTick });
    this.#timeline.oninput = () => this.#seek(this.#timeline.valueAsNumber, false);
    const dots = this.#goals.map((goal) => {
      const dot = h('i', `mark ${goal.team}`, { title: creditText(goal) });
      dot.style.left = `${(100 * (goal.tick - firstTick)) / Math.max(1, lastTick - firstTick)}%`;
      return dot;
    });
    const options = SPEEDS.map((speed) => new Option(speed < 0 ? 'Back' : `${speed}×`, `${speed}`, false, speed === 1));
    const speeds = h('select', 'field', { ariaLabel: 'Speed' }, ...options);
    speeds.onchange = () => {
      replay.speed = Number(speeds.value);
      this.#playing = true;
    };
    const next = button('Next goal', () => this.#nextGoal());
    const track = h('div', 'timeline', {}, h('div', '', {}, ...dots), this.#timeline);
    const controls = [this.#play, speeds, dots.length > 0 && next, button('Close', () => close())];
    this.#transport = h(
      'div',
      'transport',
      {},
      h('div', 'row', {}, track, this.#clock),
      h('div', 'row', {}, ...controls),
    );
    this.#live = h(
      'div',
      'row live',
      { role: 'status' },
      this.#liveText,
      button('Back to it', () => close(), 'primary'),
    );
    const badge = h('b', 'badge', {}, replay.exact ? 'Replay' : 'Replay, of other rules');
    this.element = h('div', 'layer viewer', {}, this.#pitch.element, badge, this.#live, this.#transport);
  }

  /** `client` is that of the room behind the viewer, if there is one. */
  draw(seconds: number, client: RoomClient | null): void {
    const replay = this.#replay;
    const { firstTick, lastTick, tickRate } = replay.info;
    if (this.#wanted !== null) replay.seek(this.#wanted);
    this.#wanted = null;
    if (this.#playing) replay.advance(1000 * Math.min(seconds, 0.25));
    if (this.#atEnd) this.#playing = false;
    const time = (tick: number) => clockText((tick - firstTick) / tickRate);
    this.#timeline.valueAsNumber = replay.tick;
    setText(this.#clock, `${time(replay.tick)} / ${time(lastTick)}`);
    setText(this.#play, this.#playing ? 'Pause' : 'Play');
    const { summary } = replay;
    this.#pitch.draw(replay, seconds, this.preferences.zoom, { bottom: this.#transport.offsetHeight });
    const goals = this.#goals.slice(0, summary.score.red + summary.score.blue);
    const standing = summary.phase === 'stopped' ? { ...summary, phase: 'ended' as const } : summary;
    this.#pitch.hud.show(standing, { goals, kits: summary.colors, result: false });
    this.#mind(client);
  }

  onKey(event: KeyboardEvent): void {
    if (event.key === 'Escape') this.close();
    if (isForControl(event)) return;
    if (event.key === ' ') this.#toggle();
    else if (event.key === 'ArrowLeft') this.#seek(this.#replay.tick - RUN_UP);
    else if (event.key === 'ArrowRight') this.#seek(this.#replay.tick + RUN_UP);
    else return;
    event.preventDefault();
  }

  dispose(): void {
    this.element.remove();
    this.#replay.dispose();
  }

  /** Says so while a match is on in the room, and gets out of the way of one that starts with this player in it. */
  #mind(client: RoomClient | null): void {
    const live = client !== null && isRunning(client) && client.summary?.phase !== 'ended';
    const needed = live && teamOf(client) !== 'spectators';
    this.#live.hidden = !live;
    setText(this.#liveText, needed ? 'Your match is on' : 'A match is on');
    if (needed && this.#wasNeeded === false) this.close('Your match has started.');
    this.#wasNeeded = needed;
  }

  get #atEnd(): boolean {
    const replay = this.#replay;
    return replay.speed < 0 ? replay.tick <= replay.info.firstTick : replay.ended;
  }

  #seek(tick: number, playing = this.#playing): void {
    this.#wanted = tick;
    this.#playing = playing;
  }

  #nextGoal(): void {
    const { tick } = this.#goals.find((goal) => goal.tick - RUN_UP > this.#replay.tick) ?? this.#goals[0];
    this.#seek(tick - RUN_UP, true);
  }

  #toggle(): void {
    if (this.#atEnd) this.#wanted = this.#replay.speed < 0 ? Infinity : -Infinity;
    this.#playing = !this.#playing;
  }
}

/** A mark comes from a file, so nothing in it is taken on trust. */
function goalOf({ tick, data }: ReplayMark, time: number): (ScoredGoal & { tick: number })[] {
  if (!isRecord(data) || (data.team !== 'red' && data.team !== 'blue')) return [];
  const named = (who: unknown) =>
    isRecord(who) && typeof who.name === 'string' ? { name: who.name.slice(0, 48) } : undefined;
  const [scorer, assist] = [named(data.scorer), named(data.assist)];
  return [{ tick, time, team: data.team, scorer, assist, ownGoal: data.ownGoal === true }];
}
