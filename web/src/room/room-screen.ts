import { h, part, setText } from '../element/dom.js';
import { MatchControls, stadiums } from '../element/index.js';
import { HANDS, isForControl } from '../element/pad.js';
import { announce } from './announcer.js';
import { Chat } from './chat.js';
import { type Context, isRunning, teamOf, toggleFullScreen } from './context.js';
import { Panel } from './panel/panel.js';
import { withReplay } from './panel/replays-tab.js';
import { Pitch } from './pitch.js';
import { button, icon, iconButton } from './widgets.js';

/** Both hands steer the one player, and Enter is the chat's. */
const { Enter: _chat, ...KEYS } = { ...HANDS[0], ...HANDS[1] };

/** The stadium of a server that has chosen none. */
const PLAIN_STADIUM = 'Common';

/** A room as its player sees it: the pitch, with chat, buttons and the room's panel over it. */
export class RoomScreen {
  readonly element = h('div', 'layer room');
  readonly #panel: Panel;
  readonly #pitch = new Pitch();
  readonly #controls: MatchControls;
  readonly #chat: Chat;
  readonly #ping = h('span', 'ping');
  readonly #mute: HTMLButtonElement;
  readonly #again = button('Play again', () => this.#playAgain(), 'primary');
  #stopSounds: (() => void) | undefined;
  #phase: string | undefined;
  #showsResult = false;
  #hasMoved = false;

  constructor(readonly context: Context) {
    const { frame, preferences } = context;
    this.#controls = new MatchControls({ keyboard: frame.element, hands: [KEYS] });
    this.#chat = new Chat(context);
    this.#panel = new Panel(context);
    this.#mute = iconButton('sound', 'Mute', () => preferences.toggleSound());
    const extras = [
      this.#mute,
      iconButton('out', 'Zoom out', () => preferences.zoomBy(-1)),
      iconButton('in', 'Zoom in', () => preferences.zoomBy(1)),
      document.fullscreenEnabled && iconButton('full', 'Full screen', () => toggleFullScreen(context)),
    ];
    const opener = iconButton('room', 'Room', () => this.#togglePanel());
    opener.append(h('span', 'roomy', {}, 'Room'));
    const talk = iconButton('chat', 'Open the chat', () => this.#chat.open());
    const toolbar = part('div', 'toolbar', opener, talk, h('span', 'roomy', {}, ...extras));
    const watch = button('Replay', () => withReplay(context, undefined, context.watch));
    this.#pitch.hud.element.append(
      this.#again,
      watch,
      button('Teams', () => this.#togglePanel()),
    );
    this.element.append(
      this.#pitch.element,
      this.#controls.element,
      this.#ping,
      toolbar,
      this.#chat.element,
      this.#panel.element,
    );
    announce(context, this.#chat);
  }

  get isCovered(): boolean {
    return this.#panel.isOpen || this.#chat.isOpen;
  }

  /** Once the room has let the player in. */
  begin(founder: boolean): void {
    const { client, frame, host } = this.context;
    if (founder && client.isAdmin) {
      if (client.summary?.stadium === PLAIN_STADIUM) client.setStadium(stadiums[0].source);
      client.command({ type: 'team', player: client.player, team: 'red' });
    }
    this.#phase = client.summary?.phase;
    this.#panel.isOpen = !isRunning(client) || teamOf(client) === 'spectators';
    this.#chat.scrollDown();
    // A room that a reload comes back to must not take the keyboard from a field of the page.
    if (host.matches(':focus-within') || document.activeElement === document.body) frame.focus();
  }

  /** Once a frame, shown or not. While it is `hidden` the player stands still, and hears no kicks. */
  update(hidden: boolean): void {
    const { client, preferences } = this.context;
    const [input] = this.#controls.read();
    this.#hasMoved ||= input !== 0;
    client.setInput(hidden ? 0 : input);
    this.element.inert = hidden;
    if (hidden) {
      this.#stopSounds?.();
      this.#stopSounds = undefined;
    } else {
      this.#stopSounds ??= preferences.sounds.follow(client.sim, ['kick', 'post']);
    }
    client.update();
    if (this.element.isConnected) this.#followPhase();
  }

  draw(seconds: number): void {
    const { client, preferences } = this.context;
    const { summary } = client;
    if (!summary) return;
    const own = client.matchPlayer();
    const plays = Boolean(own?.disc) && !this.#showsResult;
    this.#controls.element.hidden = !plays || this.isCovered;
    this.element.classList.toggle('playing', plays);
    this.element.classList.toggle('decided', this.#showsResult);
    this.element.classList.toggle('beside', this.#panel.isOpen);
    this.#panel.refresh();
    const { right, bottom } = this.#panel.covered;
    this.#pitch.hud.element.style.right = `${right}px`;
    // The pitch shows the guess, and the scoreboard only what the server has confirmed.
    this.#pitch.draw(
      client,
      seconds,
      preferences.zoom,
      { right, bottom: Math.max(bottom, this.#controls.covered) },
      own,
    );
    const [goals, kits, caption] = [client.goals, summary.colors, this.#situation(plays)];
    this.#pitch.hud.show(summary, { goals, kits, caption, result: this.#showsResult });
    this.#again.hidden = !client.isAdmin;
    setText(this.#ping, `${client.ping} ms`);
    const muted = String(preferences.sounds.muted);
    if (this.#mute.ariaPressed === muted) return;
    this.#mute.ariaPressed = muted;
    this.#mute.replaceChildren(icon(preferences.sounds.muted ? 'muted' : 'sound'));
  }

  onKey(event: KeyboardEvent): void {
    const { preferences } = this.context;
    const actions: Record<string, (() => void) | undefined> = {
      Escape: () => (this.#chat.isOpen ? this.#chat.close() : this.#togglePanel()),
      Enter: () => this.#chat.open(),
      m: () => preferences.toggleSound(),
      '+': () => preferences.zoomBy(1),
      '=': () => preferences.zoomBy(1),
      '-': () => preferences.zoomBy(-1),
    };
    const act = actions[event.key];
    if (!act || (event.key !== 'Escape' && isForControl(event))) return;
    event.preventDefault();
    if (!event.repeat) act();
  }

  dispose(): void {
    this.#stopSounds?.();
    this.#controls.dispose();
  }

  #togglePanel(): void {
    this.#showsResult = false;
    this.context.frame.keepingFocus(() => {
      this.#panel.isOpen = !this.#panel.isOpen;
    });
  }

  #playAgain(): void {
    const { client } = this.context;
    if (isRunning(client)) client.command({ type: 'stop' });
    client.command({ type: 'start' });
  }

  /** The panel makes way for a match, and comes back after one, unless there is a result to look at. */
  #followPhase(): void {
    const [before, now] = [this.#phase, this.context.client.summary?.phase];
    if (now === before) return;
    this.#phase = now;
    if (now === 'stopped') {
      if (!this.#showsResult) this.#panel.isOpen = true;
    } else if (now === 'ended' || before === 'ended' || before === 'stopped') {
      this.#showsResult = now === 'ended';
      this.#panel.isOpen = false;
    }
  }

  #situation(plays: boolean): string {
    const { client, frame } = this.context;
    if (client.status !== 'playing') return 'The connection is lost. Trying to get back in…';
    if (this.#panel.isOpen) return '';
    if (!isRunning(client)) return this.#panel.waitingText;
    if (!plays) return 'You are watching';
    if (matchMedia('(pointer: coarse)').matches) return '';
    if (!frame.hasFocus) return 'Click the pitch to play';
    return this.#hasMoved ? '' : 'Arrows or WASD move, Space kicks';
  }
}
