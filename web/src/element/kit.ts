import type { Vector } from '../bots/vector.js';
import type { Team } from '../index.js';
import { hex } from './dom.js';

/** How a team's discs are painted. Colours are 0xRRGGBB. */
export interface Kit {
  /** Of the stripes, in degrees. */
  readonly angle: number;
  readonly text: number;
  /** Side by side, from the left. */
  readonly stripes: readonly number[];
}

export type Kits = Readonly<Partial<Record<Team, Kit>>>;

export const USUAL_KITS: Readonly<Record<Team, Kit>> = {
  red: { angle: 0, text: 0x0b1016, stripes: [0xff6b57] },
  blue: { angle: 0, text: 0x0b1016, stripes: [0x5aa9ff] },
};

/** A kit's stripes as a CSS image. */
export function stripesOf({ stripes }: Kit, angle: number): string {
  const stops = stripes.map((color, index) => `${hex(color)} 0 ${(100 * (index + 1)) / stripes.length}%`);
  return `linear-gradient(${90 + angle}deg, ${stops})`;
}

/** Further out than this, names would hide the play. */
const LEAST_NAMED_ZOOM = 0.35;
const LONGEST_NAME = 14;

type Context = CanvasRenderingContext2D;

/** Paints a disc's face, within its outline. The context draws in the world's coordinates. */
export function paintKit(context: Context, { x, y }: Vector, radius: number, kit: Kit, avatar: string): void {
  const inner = radius - 1;
  if (!(inner > 0)) return;
  const { stripes } = kit;
  const turn = (kit.angle * Math.PI) / 180;
  for (const [index, color] of stripes.entries()) {
    // Each stripe is all that lies beyond a chord, painted over the one before.
    const spread = Math.acos((2 * index) / stripes.length - 1);
    context.beginPath();
    context.arc(x, y, inner, turn - spread, turn + spread);
    context.fillStyle = hex(color);
    context.fill();
  }
  context.fillStyle = hex(kit.text);
  write(context, { x, y: y + 0.06 * radius }, `700 ${radius}`, () => context.fillText(avatar, 0, 0, 1.6 * radius));
}

/** A name under a disc, at a size that can be read far out and close up. */
export function paintName(context: Context, { x, y }: Vector, radius: number, zoom: number, name: string): void {
  if (zoom < LEAST_NAMED_ZOOM) return;
  const letters = [...name];
  const text = letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join('')}…` : name;
  const size = Math.max(11, Math.min(15, 12 * zoom));
  context.save();
  context.translate(x, y + radius);
  context.scale(1 / zoom, 1 / zoom);
  Object.assign(context, { fillStyle: '#fff', strokeStyle: '#0b101699', lineWidth: 3, lineJoin: 'round' });
  write(context, { x: 0, y: 4 + size / 2 + 2 * zoom }, `600 ${Math.round(size)}`, () => {
    context.strokeText(text, 0, 0, 11 * size);
    context.fillText(text, 0, 0, 11 * size);
  });
  context.restore();
}

function write(context: Context, { x, y }: Vector, font: string, paint: () => void): void {
  context.save();
  context.translate(x, y);
  Object.assign(context, { font: `${font}px system-ui, sans-serif`, textAlign: 'center', textBaseline: 'middle' });
  paint();
  context.restore();
}
