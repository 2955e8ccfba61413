import { el, setText } from '../shell/index.js';
import type { Survivors } from './rules/game.js';
import { WAVE_STEPS, WAVES } from './rules/horde.js';
import { costOfLevel, MOST_RANK, UPGRADES, type Upgrade } from './rules/upgrades.js';

const BANNER_STEPS = 100;
const byTouch = matchMedia('(any-pointer: coarse)');
const count = (value: number) => value.toLocaleString('en');

/** The clock, the counts and the choice of an upgrade, over the stage. */
export class Hud {
  readonly #progress = el('div.progress');
  readonly #clock = el('span', { id: 'clock' });
  readonly #level = el('span', { id: 'level' });
  readonly #enemies = el('span', { id: 'enemies' });
  readonly #kills = el('span', { id: 'kills' });
  readonly #banner = el('div.banner');
  readonly #caption = el('div.caption', { role: 'status' });
  readonly #offer = el('div.offer', { role: 'group', ariaLabel: 'Upgrades', hidden: true });
  readonly #again: HTMLElement;
  #shown: readonly Upgrade[] = [];

  constructor(parent: HTMLElement, restart: () => void) {
    this.#again = el('button.button.again', { type: 'button', onclick: restart, hidden: true }, 'Play again');
    const pill = el('div.pill.left', {}, this.#clock, this.#level, this.#enemies, this.#kills);
    parent.append(this.#progress, pill, this.#banner, this.#caption, this.#offer, this.#again);
  }

  update(game: Survivors): void {
    const seconds = Math.floor(game.clock / 60);
    this.#progress.style.scale = `${Math.min(1, game.experience / costOfLevel(game.level))} 1`;
    setText(this.#clock, `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, '0')}`);
    setText(this.#level, `Lv ${game.level}`);
    setText(this.#enemies, `${count(game.horde.count)} foes`);
    setText(this.#kills, `${count(game.kills)} slain`);
    setText(this.#banner, bannerFor(game));
    setText(this.#caption, adviceFor(game));
    this.#again.hidden = !game.over;
    if (this.#shown === game.offer) return;
    this.#shown = game.offer;
    this.#offer.hidden = game.offer.length === 0;
    const cards = game.offer.map((upgrade, place) => cardFor(game, upgrade, place));
    this.#offer.replaceChildren(el('h2', {}, `Level ${game.level}`), el('div', {}, ...cards));
  }
}

function cardFor(game: Survivors, upgrade: Upgrade, place: number): HTMLElement {
  const { name, text, icon } = UPGRADES[upgrade];
  return el(
    'button',
    { type: 'button', onclick: () => game.choose(upgrade) },
    el('i', { ariaHidden: 'true' }, icon),
    el('b', {}, name, el('small', {}, '●'.repeat(game.ranks[upgrade] + 1).padEnd(MOST_RANK, '○'))),
    el('span', {}, text),
    el('kbd', {}, `${place + 1}`),
  );
}

function bannerFor({ phase, clock, horde, paused }: Survivors): string {
  if (phase === 'won') return 'You survived!';
  if (phase === 'lost') return 'Overrun!';
  return phase === 'playing' && !paused && clock - horde.wave * WAVE_STEPS < BANNER_STEPS ? WAVES[horde.wave].name : '';
}

function adviceFor({ phase }: Survivors): string {
  if (phase !== 'ready') return '';
  const keys = byTouch.matches ? 'Run, and leave turrets behind.' : 'Arrows run. Space builds a turret.';
  return `${keys}\nYour weapons aim themselves.\nGather gems, and slay the queen.`;
}
