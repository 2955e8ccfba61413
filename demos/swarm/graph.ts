import { sharpen } from 'carom/draw';
import { el, formatDuration, setText } from '../shell/index.js';

const SPAN_MS = 20_000;
/** A page's clock ticks every 100 µs or so, so each point is the mean of the steps in this long. */
const POINT_MS = 250;
const FRAME_MS = 1000 / 60;
const GRID_MS = [0.01, 0.1, 1, 10, 100, 1000];
const AXIS_WIDTH = 48;

/** One engine's step times. */
export class Series {
  readonly points: { at: number; ms: number }[] = [];
  readonly #figure = el('b');
  readonly legend: HTMLElement;
  /** Shown while there are no points. */
  placeholder = '–';
  #total = 0;
  #steps = 0;
  #since = performance.now();

  constructor(
    name: string,
    readonly color: string,
  ) {
    this.legend = el('div.series', {}, el('span', {}, name), this.#figure);
    this.legend.style.color = color;
  }

  /** The mean of the last few points. */
  get recent(): number | undefined {
    const last = this.points.slice(-4);
    return last.length > 0 ? last.reduce((sum, { ms }) => sum + ms, 0) / last.length : undefined;
  }

  record(ms: number): void {
    this.#total += ms;
    this.#steps++;
    const at = performance.now();
    if (at - this.#since < POINT_MS) return;
    this.points.push({ at, ms: this.#total / this.#steps });
    while (this.points[0].at < at - 1.2 * SPAN_MS) this.points.shift();
    this.#total = this.#steps = 0;
    this.#since = at;
  }

  clear(): void {
    this.points.length = this.#total = this.#steps = 0;
    this.#since = performance.now();
  }

  showFigure(): void {
    const { recent } = this;
    setText(this.#figure, recent === undefined ? this.placeholder : formatDuration(recent));
  }
}

/** The last 20 seconds of both engines' step times, on a scale where each line is ten times the one below. */
export class Graph {
  readonly own = new Series('carom', '#ff6b57');
  readonly peer = new Series('Box2D v3', '#5aa9ff');
  readonly #canvas = el('canvas', { role: 'img', ariaLabel: 'Step times over the last 20 seconds' });
  readonly #verdict = el('div.verdict');
  /** The figures alone, over the stage, for a screen with no room for the graph. */
  readonly brief = el('div.pill.brief');
  readonly element = el(
    'div.graph',
    {},
    el('div.legend', {}, this.own.legend, this.peer.legend, this.#verdict),
    el('div.plot', {}, this.#canvas),
  );

  draw(): void {
    const [own, peer] = [this.own.recent, this.peer.recent];
    const ratio = own && peer ? peer / own : 0;
    setText(this.#verdict, ratio ? `${ratio.toFixed(ratio < 10 ? 1 : 0)}× Box2D's speed` : 'a step');
    this.own.showFigure();
    this.peer.showFigure();

    const figures = [own && `carom ${formatDuration(own)}`, peer && `Box2D ${formatDuration(peer)}`].filter(Boolean);
    setText(this.brief, figures.length > 0 ? `${figures.join(' · ')} a step` : '');

    sharpen(this.#canvas);
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    if (width === 0) return;
    const context = this.#canvas.getContext('2d') as CanvasRenderingContext2D;
    context.resetTransform();
    context.clearRect(0, 0, this.#canvas.width, this.#canvas.height);
    context.scale(this.#canvas.width / width, this.#canvas.height / height);
    const yOf = (ms: number) => 8 + ((height - 16) * (3 - Math.min(3, Math.max(-2, Math.log10(ms))))) / 5;
    drawGrid(context, width, yOf);
    const now = performance.now();
    const xOf = (at: number) => width - ((width - AXIS_WIDTH) * (now - at)) / SPAN_MS;
    context.lineWidth = 2;
    context.lineJoin = 'round';
    for (const { points, color } of [this.peer, this.own]) {
      context.beginPath();
      for (const { at, ms } of points) if (at > now - SPAN_MS) context.lineTo(xOf(at), yOf(ms));
      context.strokeStyle = color;
      context.stroke();
    }
  }
}

function drawGrid(context: CanvasRenderingContext2D, width: number, yOf: (ms: number) => number): void {
  context.font = '10px system-ui, "Liberation Sans", sans-serif';
  context.textAlign = 'right';
  context.textBaseline = 'middle';
  for (const ms of GRID_MS) {
    context.fillStyle = '#93a3b5';
    context.fillText(ms < 1 ? `${ms * 1000} µs` : ms < 1000 ? `${ms} ms` : '1 s', AXIS_WIDTH - 8, yOf(ms));
    context.fillStyle = '#1f2b38';
    context.fillRect(AXIS_WIDTH, Math.round(yOf(ms)), width, 1);
  }
  context.fillStyle = '#ffc94d99';
  for (let x = AXIS_WIDTH; x < width; x += 8) context.fillRect(x, Math.round(yOf(FRAME_MS)), 4, 1);
  context.textAlign = 'left';
  context.fillText('a whole frame at 60 fps', AXIS_WIDTH + 4, yOf(FRAME_MS) - 7);
}
