import { h, part, setText } from '../../element/dom.js';
import { type Context, isRunning } from '../context.js';
import { button, iconButton } from '../widgets.js';
import { counted } from '../words.js';
import { hostTab } from './host-tab.js';
import { playerTab } from './player-tab.js';
import { replaysTab } from './replays-tab.js';
import { teamsTab } from './teams-tab.js';

export interface Tab {
  readonly element: HTMLElement;
  /** Once a frame while it is shown. */
  refresh(): void;
}

/** All of a room that is not the pitch, in tabs: a drawer at the side, or a sheet on an upright phone. */
export class Panel {
  readonly element = part('aside', 'panel');
  readonly #context: Context;
  readonly #title = h('h1');
  readonly #rules = h('p', 'muted rules');
  readonly #tabs: Map<string, { tab: Tab; handle: HTMLElement }>;
  readonly #pages = h('div', 'pages');
  readonly #start = button('Start', () => this.#startOrStop(), 'grow');
  readonly #pause: HTMLButtonElement;
  readonly #waiting = h('span', 'muted grow waiting');
  #chosen = 'Teams';

  constructor(context: Context) {
    const { client } = context;
    this.#context = context;
    const tabs = { Teams: teamsTab, Host: hostTab, Replays: replaysTab, You: playerTab };
    this.#tabs = new Map(
      Object.entries(tabs).map(([name, make]) => {
        const handle = h('button', '', { role: 'tab', onclick: () => this.#choose(name) }, name);
        return [name, { tab: make(context), handle }];
      }),
    );
    const all = [...this.#tabs.values()];
    const close = iconButton('close', 'Close the panel', () => this.element.toggleAttribute('hidden', true));
    this.#pause = button('Pause', () => client.command({ type: 'pause', paused: !client.summary?.paused }));
    const leave = button('Leave', () => client.close());
    this.#pages.append(...all.map(({ tab }) => tab.element));
    this.element.append(
      h('header', 'row', {}, h('div', 'grow', {}, this.#title, this.#rules), close),
      h('div', 'tabs', { role: 'tablist' }, ...all.map(({ handle }) => handle)),
      this.#pages,
      h('footer', 'row', {}, this.#start, this.#pause, this.#waiting, leave),
    );
    this.#choose('Teams');
  }

  get isOpen(): boolean {
    return !this.element.hidden;
  }
  set isOpen(open: boolean) {
    if (open && !this.isOpen) this.#choose('Teams');
    this.element.hidden = !open;
  }

  /** The edge of the pitch that it lies over. */
  get covered(): { right: number; bottom: number } {
    const { offsetLeft, offsetWidth, offsetHeight } = this.element;
    return offsetLeft > 0 ? { right: offsetWidth, bottom: 0 } : { right: 0, bottom: offsetHeight };
  }

  /** Why nothing is being played. */
  get waitingText(): string {
    const { client } = this.#context;
    const host = client.members.find(({ player }) => player === client.host);
    if (client.isAdmin) return 'Open the room to start a match';
    if (!host) return 'Waiting for the next match';
    return host.presence === 'here' ? `Waiting for ${host.name} to start` : `${host.name}, the host, is away`;
  }

  refresh(): void {
    const { client } = this.#context;
    const { summary, isAdmin } = client;
    if (!summary || !this.isOpen) return;
    const { stadium, scoreLimit, timeLimit, paused } = summary;
    const running = isRunning(client);
    const limits = [scoreLimit && `first to ${scoreLimit}`, timeLimit && counted(timeLimit, 'minute')];
    setText(this.#title, client.roomName || 'Room');
    setText(this.#rules, [stadium || 'A stadium with no name', ...limits].filter(Boolean).join(' · '));
    setText(this.#start, running ? 'Stop' : 'Start');
    setText(this.#pause, paused ? 'Resume' : 'Pause');
    setText(this.#waiting, running ? '' : this.waitingText);
    this.#start.classList.toggle('primary', !running);
    this.#start.hidden = !isAdmin;
    this.#pause.hidden = !isAdmin || !running;
    this.#waiting.hidden = isAdmin;
    this.#tabs.get('Host')?.handle.toggleAttribute('hidden', !isAdmin);
    if (!isAdmin && this.#chosen === 'Host') this.#choose('Teams');
    this.#tabs.get(this.#chosen)?.tab.refresh();
  }

  #choose(chosen: string): void {
    this.#chosen = chosen;
    this.#pages.scrollTop = 0;
    for (const [name, { tab, handle }] of this.#tabs) {
      handle.ariaSelected = String(name === chosen);
      tab.element.hidden = name !== chosen;
    }
  }

  #startOrStop(): void {
    const { client } = this.#context;
    client.command({ type: isRunning(client) ? 'stop' : 'start' });
  }
}
