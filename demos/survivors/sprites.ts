// Pictures that are painted once, since thousands are stamped in each frame.
import { el } from '../shell/index.js';
import { BREEDS, type Breed, type Loot } from './rules/things.js';

type Context = CanvasRenderingContext2D;

export const COLORS: Record<Breed, string> = {
  grub: '#ff6b57',
  imp: '#ffb23e',
  toad: '#8fd65a',
  brute: '#b07cff',
  queen: '#ff4fa3',
};
const DARK = '#16101c';

export function disc(context: Context, x: number, y: number, radius: number, color: string): void {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fillStyle = color;
  context.fill();
}

function polygon(context: Context, color: string, ...coordinates: number[]): void {
  context.beginPath();
  for (let i = 0; i < coordinates.length; i += 2) context.lineTo(coordinates[i], coordinates[i + 1]);
  context.fillStyle = color;
  context.fill();
}

/** Paints within a circle of radius 1 about the origin. */
type Painter = (context: Context) => void;

function enemy(breed: Breed, color: string): Painter {
  return (context) => {
    disc(context, 0, 0, 1, color);
    disc(context, 0, 0, 1, '#00000048');
    disc(context, 0, -0.1, 0.86, color);
    for (const side of [-1, 1]) {
      disc(context, 0.36 * side, -0.08, 0.27, '#fff');
      disc(context, 0.32 * side, -0.02, 0.15, DARK);
      polygon(context, color, 0.7 * side, -0.45, 0, -0.45, 0, -0.1);
    }
    if (BREEDS[breed].radius < 10) return;
    polygon(context, DARK, -0.45, 0.34, 0.45, 0.34, 0.3, 0.6, -0.3, 0.6);
    for (const x of [-0.24, 0, 0.24]) polygon(context, '#fff', x - 0.1, 0.34, x + 0.1, 0.34, x, 0.52);
    if (breed !== 'queen') return;
    polygon(context, '#ffd84d', -0.4, -0.48, -0.48, -0.86, -0.2, -0.68, 0, -1, 0.2, -0.68, 0.48, -0.86, 0.4, -0.48);
  };
}

function badge(color: string, paint: Painter): Painter {
  return (context) => {
    disc(context, 0, 0, 1, `${color}50`);
    disc(context, 0, 0, 0.8, '#fff');
    paint(context);
  };
}

const LOOT: Record<Loot, Painter> = {
  gem(context) {
    polygon(context, '#39b9e8', 0, -1, 0.7, 0, 0, 1, -0.7, 0);
    polygon(context, '#b5f3ff', 0, -1, 0, 0.2, -0.7, 0);
  },
  heart: badge('#ff5577', (context) => {
    for (const x of [-0.23, 0.23]) disc(context, x, -0.14, 0.28, '#f0335c');
    polygon(context, '#f0335c', -0.46, 0.02, 0.46, 0.02, 0, 0.54);
  }),
  bomb: badge('#ffc94d', (context) => {
    disc(context, -0.05, 0.08, 0.45, DARK);
    disc(context, 0.35, -0.4, 0.17, '#ff7a1a');
  }),
  magnet: badge('#5aa9ff', (context) => {
    context.beginPath();
    context.moveTo(0.32, -0.45);
    context.arc(0, 0.08, 0.32, 0, Math.PI);
    context.lineTo(-0.32, -0.45);
    context.lineWidth = 0.28;
    context.strokeStyle = '#1c6fd1';
    context.stroke();
  }),
};

/** Each is painted at the size at which it is shown, so that stamping it is a plain copy. */
export class Sprites {
  /** Canvas pixels for each px of the world. */
  readonly scale: number;
  readonly #calm: Partial<Record<Breed, HTMLCanvasElement>> = {};
  readonly #struck: Partial<Record<Breed, HTMLCanvasElement>> = {};
  readonly #loot: Partial<Record<Loot, HTMLCanvasElement>> = {};

  constructor(scale: number) {
    this.scale = scale;
  }

  enemy(breed: Breed, struck: boolean): HTMLCanvasElement {
    const set = struck ? this.#struck : this.#calm;
    set[breed] ??= this.#paint(BREEDS[breed].radius, enemy(breed, struck ? '#ffe9f2' : COLORS[breed]));
    return set[breed];
  }

  loot(loot: Loot): HTMLCanvasElement {
    this.#loot[loot] ??= this.#paint(loot === 'gem' ? 5 : 16, LOOT[loot]);
    return this.#loot[loot];
  }

  #paint(radius: number, painter: Painter): HTMLCanvasElement {
    const pixels = radius * this.scale;
    const side = 2 * Math.ceil(pixels);
    const canvas = el('canvas', { width: side, height: side });
    const context = canvas.getContext('2d') as Context;
    context.setTransform(pixels, 0, 0, pixels, side / 2, side / 2);
    painter(context);
    return canvas;
  }
}
