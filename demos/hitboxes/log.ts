import type { BoxEvents, BoxWorld, Entity } from 'carom';
import { button, el, section, setText } from '../shell/index.js';
import { thing } from './things.js';

const KEPT = 80;
const SIDES = ['Up', 'Right', 'Down', 'Left'] as const;
/** Each family of events, and whether it is shown at first. */
const FAMILIES = { crushed: true, hit: true, overlap: true, collision: false, touch: false, tile: true };
type Family = keyof typeof FAMILIES;

const nameOf = (entity: Entity | null) => (entity ? thing(entity).name : 'tile');

/** What the machines do all day, unless it involves the player. */
function isRoutine(...entities: (Entity | null)[]): boolean {
  const things = entities.flatMap((entity) => (entity ? [thing(entity)] : []));
  return things.some(({ machine }) => machine) && !things.some(({ kind }) => kind === 'player');
}

/** The newest events of a world, with a checkbox for each family. */
export class EventLog {
  readonly #shown = { ...FAMILIES };
  readonly #list = el('ol.log', { id: 'log', ariaLabel: 'Events' });
  readonly #machines = el('input', { type: 'checkbox' });
  readonly #pause = button('Pause the log', () => this.#togglePause());
  readonly element = section(
    'Events',
    el('div.families', {}, ...this.#chips(), el('label.chip', {}, this.#machines, 'machines')),
    this.#list,
    this.#pause,
  );
  #paused = false;
  #fresh: [tick: number, family: Family, type: string, text: string][] = [];

  listen(world: BoxWorld): void {
    this.#list.replaceChildren();
    const log = <Type extends keyof BoxEvents>(
      family: Family,
      type: Type,
      detail: (event: BoxEvents[Type]) => string,
    ) =>
      world.on(type, (event) => {
        if (this.#paused || !this.#shown[family]) return;
        if (!this.#machines.checked && isRoutine(event.entity, 'other' in event ? event.other : null)) return;
        this.#fresh.push([world.tick, family, type, `${nameOf(event.entity)} ${detail(event)}`]);
      });
    const pair = ({ hitbox, other }: BoxEvents['overlap']) =>
      `${hitbox.name === 'body' ? '' : `${hitbox.name} `}· ${nameOf(other)}`;
    const cell = ({ column, row }: BoxEvents['tileEnter']) => `· ${column}, ${row}`;

    log('crushed', 'crushed', ({ cause, axis }) => `· ${cause} ${axis}`);
    log('hit', 'hit', ({ other, speed }) => `· ${nameOf(other)} at ${speed.toFixed(1)}`);
    log('overlap', 'overlap', pair);
    log('overlap', 'separate', pair);
    log('collision', 'collision', pair);
    log('tile', 'tileEnter', cell);
    log('tile', 'tileLeave', cell);
    for (const side of SIDES) {
      log('touch', `touch${side}`, () => '');
      log('touch', `loss${side}`, () => '');
    }
  }

  /** Puts the events since the last call on the page. Once a frame is enough. */
  flush(): void {
    for (const [tick, family, type, text] of this.#fresh.slice(-KEPT)) {
      this.#list.prepend(
        el('li', {}, el('time', {}, String(tick)), el(`b.family-${family}`, {}, type), el('span', {}, text)),
      );
    }
    this.#fresh = [];
    while (this.#list.childElementCount > KEPT) this.#list.lastElementChild?.remove();
  }

  #togglePause(): void {
    this.#paused = !this.#paused;
    setText(this.#pause, this.#paused ? 'Resume the log' : 'Pause the log');
  }

  #chips(): HTMLElement[] {
    return (Object.keys(FAMILIES) as Family[]).map((family) => {
      const input = el('input', { type: 'checkbox', checked: FAMILIES[family] });
      input.onchange = () => {
        this.#shown[family] = input.checked;
      };
      return el(`label.chip.family-${family}`, {}, input, family);
    });
  }
}
