import { refuse } from '../runtime/check.js';
import { KnownOptions } from '../runtime/known-options.js';
import { h, part, shadowOf } from './dom.js';
import { type Drag, HANDS, type KeyMap, Pad } from './pad.js';

const STYLE = `
:host { position: absolute; inset: 0; container-type: size; pointer-events: none;
  -webkit-user-select: none; user-select: none; -webkit-tap-highlight-color: transparent }
.deck { position: absolute; inset: auto 0 0; display: none; height: max(45%, 150px); touch-action: none }
@media (any-pointer: coarse) { .deck { display: block } }
.zone { position: absolute; inset: 0 62% 0 0; pointer-events: auto }
.stick, .kick { position: absolute; display: grid; place-items: center; box-sizing: border-box; border-radius: 50%;
  border: 1.5px solid #fff5; background: #0b101640; pointer-events: auto }
.stick { left: 18px; bottom: 16px; width: 116px; height: 116px }
.knob { width: 50px; height: 50px; border-radius: 50%; background: #f1eee680; pointer-events: none }
.kick { right: 20px; bottom: 26px; width: 92px; height: 92px; color: #fff; font: 650 15px system-ui, sans-serif }
.kick:active { background: #ffc94d; color: #221803 }
@container (orientation: landscape) { .zone { right: 80% } .stick { width: 104px; height: 104px } }`;
/** CSS px from the bottom to just above the stick. */
const DECK_HEIGHT = 140;
const KNOB_REACH = 36;

export interface MatchControlsOptions {
  /** Keys count while the focus is within it. Default: the window. */
  keyboard?: HTMLElement | Window;
  /** The keys of each player. Default: WASD with Space or X, and the arrows with Enter or the right Shift. */
  hands?: readonly KeyMap[];
}

const OPTIONS = /* @__PURE__ */ new KnownOptions<MatchControlsOptions>('MatchControls', { keyboard: 1, hands: 1 });

/** Keys, gamepads, and on a touch screen a thumb stick and a kick button, as bits of `Input`. */
export class MatchControls {
  /** The touch controls. It fills its nearest positioned ancestor, and shows only on a touch screen. */
  readonly element = h('div');
  readonly #knob = h('div', 'knob');
  readonly #stick = part('div', 'stick', this.#knob);
  readonly #life = new AbortController();
  readonly #pad: Pad;

  constructor(options: MatchControlsOptions = {}) {
    const { keyboard = window, hands = HANDS } = OPTIONS.check(options);
    if (!Array.isArray(hands) || hands.length === 0) refuse('hands', 'a list of one key map or more', hands);
    const kickButton = Object.assign(part('div', 'kick', 'Kick'), { role: 'button' });
    const surface = h('div', 'deck', {}, h('div', 'zone'), this.#stick, kickButton);
    surface.oncontextmenu = (event) => event.preventDefault();
    shadowOf(this.element, STYLE, surface);
    this.element.setAttribute('exportparts', 'stick, kick');
    // A thumb that misses the stick gets it where it came down.
    const origin = ({ target, clientX: x, clientY: y }: PointerEvent) =>
      target === this.#stick ? this.#home() : { x, y };
    const onDrag = (drag: Drag | null) => this.#show(drag);
    this.#pad = new Pad({ keyboard, hands, surface, kickButton, origin, onDrag }, this.#life.signal);
  }

  /** The CSS px at the bottom that the thumbs take on an upright screen, for `insets` of a `MatchView`. */
  get covered(): number {
    const { clientWidth, clientHeight } = this.element;
    return clientHeight > clientWidth && this.#stick.offsetHeight > 0 ? DECK_HEIGHT : 0;
  }

  /** Each player's input bits. Call it once a step. Gamepads go to the players in turn, and touch to the first. */
  read(): number[] {
    return this.#pad.read();
  }

  dispose(): void {
    this.#life.abort();
    this.element.remove();
  }

  /** The middle of the stick at rest. */
  #home(): { x: number; y: number } {
    this.#stick.style.translate = '';
    const { x, y, width, height } = this.#stick.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  }

  #show(drag: Drag | null): void {
    const home = this.#home();
    const { x, y, dx, dy } = drag ?? { ...home, dx: 0, dy: 0 };
    const share = Math.min(1, KNOB_REACH / Math.hypot(dx, dy));
    this.#stick.style.translate = `${x - home.x}px ${y - home.y}px`;
    this.#knob.style.translate = `${dx * share}px ${dy * share}px`;
  }
}
