import type { Match } from '../index.js';
import { clockText, naturalWidth, part, setText, shadowOf } from './dom.js';

const STYLE = `
:host { display: block; position: relative; aspect-ratio: 8 / 5; overflow: hidden; border-radius: 12px;
  background: #10171f; color: #f1eee6; font: 600 15px / 1.4 system-ui, sans-serif }
${naturalWidth(640)}
.surface, canvas { position: absolute; inset: 0; width: 100%; height: 100%; outline: 0;
  -webkit-user-select: none; user-select: none; -webkit-tap-highlight-color: transparent }
.surface:focus { touch-action: none }
.surface:not(:focus) { cursor: pointer }
.score, .message { position: absolute; left: 0; right: 0; width: fit-content; max-width: 80%; margin: auto;
  padding: 4px 14px; border-radius: 18px; background: #0b1016d8; text-align: center; white-space: pre-line;
  font-variant-numeric: tabular-nums; overflow-wrap: anywhere }
.score { top: 8px }
.message { bottom: 14%; padding: 10px 18px }
.score:empty, .message:empty { display: none }
.kick { position: absolute; right: 12px; bottom: 12px; display: none; place-items: center; width: 68px; height: 68px;
  border: 1.5px solid #fff6; border-radius: 50%; background: #0b101680 }
@media (any-pointer: coarse) { .surface:focus .kick { display: grid } }`;

/** What is inside the element's shadow root. */
export class Face {
  readonly surface = part('div', 'surface');
  readonly canvas = part('canvas', 'pitch');
  readonly kick = part('div', 'kick');
  readonly #score = part('div', 'score');
  readonly #message = part('div', 'message');

  constructor(host: HTMLElement) {
    this.surface.setAttribute('role', 'application');
    this.surface.setAttribute('aria-label', 'Football match');
    this.#message.setAttribute('role', 'status');
    this.kick.textContent = 'Kick';
    this.surface.append(this.canvas, this.#score, this.#message, this.kick);
    shadowOf(host, STYLE, this.surface);
  }

  show(match: Match | null, message: string): void {
    setText(this.#score, match ? `Red ${match.score.red} · ${clockText(match.time)} · ${match.score.blue} Blue` : '');
    setText(this.#message, message);
    this.canvas.hidden = !match;
  }
}
