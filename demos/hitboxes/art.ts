import type { Box, Entity } from 'carom';
import { bounds, spot, TILE } from './level.js';
import { type Kind, thing } from './things.js';

type Context = CanvasRenderingContext2D;
type Painter = (context: Context, box: Box, entity: Entity, moment: { tick: number; facing: number }) => void;

const INK = '#0b1016';
const COLORS: Record<Kind, string> = {
  player: '#4fd6b0',
  crate: '#ffc94d',
  coin: '#ffe08a',
  fireball: '#ff6b57',
  press: '#b4c4d6',
  lift: '#b4c4d6',
  teleporter: '#5aa9ff',
};

export function colorOf(entity: Entity): string {
  const { kind } = thing(entity);
  if (kind !== 'crate' || entity.mass < 4) return COLORS[kind];
  return entity.mass < 16 ? '#f29b45' : '#d9683f';
}

function rect(context: Context, color: string | CanvasGradient, x: number, y: number, w: number, h: number): void {
  context.fillStyle = color;
  context.fillRect(x, y, w, h);
}

function oval(context: Context, color: string, x: number, y: number, across: number, down = across): void {
  context.fillStyle = color;
  context.beginPath();
  context.ellipse(x, y, across, down, 0, 0, 2 * Math.PI);
  context.fill();
}

function write(context: Context, text: string, color: string, x: number, y: number, size: number): void {
  context.font = `700 ${size}px system-ui, sans-serif`;
  context.textAlign = 'center';
  context.textBaseline = 'middle';
  context.fillStyle = color;
  context.fillText(text, x, y);
}

function beam(context: Context, { x, y, w, h }: Box, tick: number, rising: boolean): void {
  const glow = context.createLinearGradient(0, y, 0, y + h);
  glow.addColorStop(0, '#5aa9ff00');
  glow.addColorStop(1, rising ? '#5aa9ffa0' : '#5aa9ff50');
  rect(context, glow, x, y, w, h);
  rect(context, '#9ccbff', x - 2, y + h - 2, w + 4, 2);
  for (let ring = 0; ring < 4; ring++) {
    const share = (tick / 90 + ring / 4) % 1;
    const height = rising ? share : 1 - share;
    rect(context, `rgb(200 228 255 / ${0.7 * (1 - height)})`, x, y + (h - 2) * (1 - height), w, 1);
  }
}

const PAINTERS: Record<Kind, Painter> = {
  player(context, { x, y, w, h }, entity, { facing }) {
    rect(context, COLORS.player, x, y, w, h);
    rect(context, '#2fa888', x, y + h - 4, w, 4);
    for (const eye of [-3, 2]) rect(context, INK, x + w / 2 + eye - 0.5 + 2 * facing, y + 4, 2, 5);
    const shield = entity.hitbox('shield');
    if (shield?.enabled) rect(context, '#f1eee6', x + shield.x + (facing > 0 ? 5 : 0), y + shield.y, 3, shield.h);
  },
  crate(context, { x, y, w, h }, entity) {
    rect(context, colorOf(entity), x, y, w, h);
    context.strokeStyle = '#0b101660';
    context.lineWidth = 0.75;
    context.strokeRect(x + 0.375, y + 0.375, w - 0.75, h - 0.75);
    rect(context, '#0b101622', x + 3, y + 3, w - 6, h - 6);
    write(context, String(thing(entity).number), '#2a1505', x + w / 2, y + h / 2 + 0.5, 0.5 * h);
  },
  coin(context, { x, y, w, h }, _, { tick }) {
    const across = 1 + (w / 2 - 1) * Math.abs(Math.cos(tick / 20 + x));
    oval(context, '#e0a52e', x + w / 2, y + h / 2, across, h / 2);
    oval(context, COLORS.coin, x + w / 2, y + h / 2, 0.7 * across, 0.35 * h);
  },
  fireball(context, { x, y, w, h }, { vx }) {
    for (const back of [3, 2, 1]) oval(context, '#ff6b5750', x + w / 2 - back * vx, y + h / 2, w / 2 - 0.8 * back);
    oval(context, COLORS.fireball, x + w / 2, y + h / 2, w / 2 + 0.5);
    oval(context, COLORS.coin, x + w / 2, y + h / 2, w / 4);
  },
  press(context, { x, y, w, h }) {
    const ceiling = spot('V').floor - TILE;
    rect(context, '#8398b0', x + w / 2 - 4, ceiling, 8, y - ceiling);
    rect(context, COLORS.press, x, y, w, h);
    rect(context, INK, x, y + h - 5, w, 5);
    for (let stripe = 0; stripe < w; stripe += 8) rect(context, COLORS.crate, x + stripe + 2, y + h - 5, 4, 5);
  },
  lift(context, { x, y, w, h }) {
    rect(context, COLORS.lift, x, y, w, h);
    rect(context, '#f1eee6', x, y, w, 1.5);
  },
  teleporter: (context, box, _, { tick }) => beam(context, box, tick, true),
};

export function drawThing(
  context: Context,
  entity: Entity,
  at: { x: number; y: number },
  tick: number,
  facing: number,
): void {
  const body = entity.hitbox('body');
  if (body) PAINTERS[thing(entity).kind](context, { ...at, w: body.w, h: body.h }, entity, { tick, facing });
}

/** What hangs on the back wall: none of it collides. */
export function drawFittings(context: Context, tick: number): void {
  const light = context.createLinearGradient(0, 0, 0, bounds.h);
  light.addColorStop(0, '#2f4868');
  light.addColorStop(1, '#22344d');
  rect(context, light, 4, 4, bounds.w - 8, bounds.h - 8);
  for (let x = TILE; x < bounds.w; x += 2 * TILE) rect(context, '#ffffff10', x, TILE, 0.75, bounds.h - 2 * TILE);
  for (let y = TILE; y < bounds.h; y += 2 * TILE) rect(context, '#ffffff10', TILE, y, bounds.w - 2 * TILE, 0.75);
  const [lift, press, gate, exit, turret] = [spot('L'), spot('V'), spot('T'), spot('E'), spot('F')];
  for (const rail of [10, 36]) rect(context, '#4a6280', lift.x + rail, exit.floor, 2, lift.floor - exit.floor);
  beam(context, { x: exit.x - 2, y: exit.floor - 40, w: 24, h: 40 }, tick, false);
  rect(context, '#b4c4d6', turret.x - 2, turret.floor - 14, 12, 10);
  rect(context, '#d9503f', turret.x + 6, turret.floor - 18, 10, 18);
  write(context, 'PRESS', '#c4d4e6', press.x - 22, press.floor - 4, 8);
  write(context, 'TELEPORT', '#c4d4e6', gate.x + 10, gate.floor - 50, 8);
  write(context, 'EXIT', '#c4d4e6', exit.x + 10, exit.floor - 50, 8);
}
