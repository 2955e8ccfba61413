import { el, messageOf } from '../shell/dom.js';
import { type FromFrame, frameScript, type ToFrame } from './frame.js';
import { entryPoints, modulesFor, moduleText } from './package.js';

/** Programs always get this many px, so that they need no camera. The frame is scaled to fit. */
const [WIDTH, HEIGHT] = [480, 320];
const POLICY = [
  "default-src 'none'",
  "script-src 'unsafe-inline' 'wasm-unsafe-eval' blob:",
  "style-src 'unsafe-inline'",
  'img-src data: blob:',
  'media-src data: blob:',
].join('; ');
const PAGE = `<!doctype html>
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<style>
  body { margin: 0; overflow: hidden; background: #121a23; color: #f1eee6; font-family: system-ui; }
  canvas { display: block; width: ${WIDTH}px; height: ${HEIGHT}px; }
</style>
<canvas id="game" width="${WIDTH}" height="${HEIGHT}"></canvas>
<script>(${frameScript})((url) => import(url))</script>`;

export type Print = (type: 'log' | 'warn' | 'error', text: string, line?: number) => void;

/** Runs programs in a frame that has no origin, so they reach neither this page nor its storage. */
export class Sandbox {
  readonly #screen: HTMLElement;
  readonly #print: Print;
  #frame: HTMLIFrameElement | undefined;

  constructor(screen: HTMLElement, print: Print) {
    this.#screen = screen;
    this.#print = print;
    new ResizeObserver(() => this.#fit()).observe(screen);
    addEventListener('message', ({ source, data }) => {
      if (source && source === this.#frame?.contentWindow) this.#receive(data).catch(this.#fail);
    });
  }

  /** With `focus`, the program gets the keys. */
  run(code: string, focus: boolean): void {
    const frame = el('iframe', { title: 'The running program', width: `${WIDTH}`, height: `${HEIGHT}`, srcdoc: PAGE });
    frame.sandbox.add('allow-scripts');
    const loaded = new Promise((resolve) => frame.addEventListener('load', resolve));
    this.#frame = frame;
    this.#screen.replaceChildren(frame);
    this.#screen.dataset.state = 'loading';
    Promise.all([modulesFor(code), loaded]).then(([modules]) => {
      if (frame !== this.#frame) return;
      this.#fit();
      this.send({ type: 'run', code, modules, entryPoints });
      if (focus) frame.focus({ preventScroll: true });
    }, this.#fail);
  }

  stop(): void {
    this.#frame = undefined;
    this.#screen.replaceChildren();
    this.#screen.dataset.state = 'stopped';
  }

  send(message: ToFrame): void {
    this.#frame?.contentWindow?.postMessage(message, '*');
  }

  readonly #fail = (error: unknown): void => this.#print('error', messageOf(error));

  #fit(): void {
    const scale = this.#screen.clientWidth / WIDTH;
    this.#screen.style.setProperty('--scale', `${scale}`);
    this.send({ type: 'ratio', ratio: scale * devicePixelRatio });
  }

  /** The program itself can send anything, so each field is checked. */
  async #receive(message: FromFrame | null): Promise<void> {
    if (message?.type === 'started') this.#screen.dataset.state = 'running';
    else if (message?.type === 'module') {
      const file = String(message.file);
      this.send({ type: 'module', file, text: (await moduleText(file)).text });
    } else if (message?.type === 'log' || message?.type === 'warn' || message?.type === 'error') {
      const line = Number.isInteger(message.line) && Number(message.line) > 0 ? message.line : undefined;
      this.#print(message.type, String(message.text).slice(0, 2000), line);
    }
  }
}
