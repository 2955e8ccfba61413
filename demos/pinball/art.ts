// The table's picture. Every solid part is drawn from its own hitbox.
import type { Entity, Point } from 'carom';
import type { Pinball } from './rules/game.js';
import { BALL_RADIUS, HANDS, LETTERS, MIDDLE, type Part, TABLE } from './rules/table.js';

type Context = CanvasRenderingContext2D;

export const INK = {
  night: '#0d0a20',
  rail: '#6fe3f2',
  pink: '#ff5fa8',
  gold: '#ffc94d',
  mint: '#5dffb4',
  dim: '#4a3f8f',
};
export const BRICK_COLORS = [INK.gold, '#ff8a57'];

export function line(context: Context, points: readonly Point[]): void {
  context.beginPath();
  for (const [x, y] of points) context.lineTo(x, y);
}

function disc(context: Context, x: number, y: number, radius: number, color: string | CanvasGradient): void {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fillStyle = color;
  context.fill();
}

export function write(context: Context, text: string, x: number, y: number, size: number, color: string): void {
  context.font = `800 ${size}px system-ui, sans-serif`;
  context.textAlign = 'center';
  context.textBaseline = 'middle';
  context.fillStyle = color;
  context.fillText(text, x, y);
}

/** Strokes the path like a neon tube. */
function glow(context: Context, color: string, width: number): void {
  for (const [opacity, halo] of [
    ['22', 8],
    ['', 0],
  ] as const) {
    context.strokeStyle = color + opacity;
    context.lineWidth = width + halo;
    context.stroke();
  }
}

function drawShape(context: Context, entity: Entity<Part>, color: string, fill = INK.night): void {
  const [hitbox] = entity.hitboxes;
  line(context, hitbox.outline);
  if (hitbox.shape === 'polygon') {
    context.closePath();
    context.fillStyle = fill;
    context.fill();
  }
  glow(context, color, hitbox.shape === 'capsule' ? 2 * hitbox.radius : 2);
}

/** The painted board and its lamps. */
export function drawPlayfield(context: Context, game: Pinball): void {
  const { world, multiball, saveTime } = game;
  const paint = context.createLinearGradient(0, 0, 0, TABLE.h);
  paint.addColorStop(0, multiball ? '#5a1a5e' : '#2b1f66');
  paint.addColorStop(1, '#151038');
  context.fillStyle = paint;
  line(context, world.entities[0].hitboxes[0].outline);
  context.fill();

  context.fillStyle = '#ffffff07';
  for (let ray = 0; ray < 12; ray++) {
    const angle = (ray * Math.PI) / 6 + world.tick / (multiball ? 60 : 600);
    line(context, [[MIDDLE, 392]]);
    context.arc(MIDDLE, 392, 150, angle, angle + Math.PI / 12);
    context.fill();
  }
  write(context, multiball ? 'MULTI-BALL' : 'carom', MIDDLE, 462, multiball ? 24 : 38, multiball ? INK.pink : INK.dim);
  for (let times = 2; times <= 5; times++) {
    const x = MIDDLE + 30 * (times - 3.5);
    disc(context, x, 512, 12, game.multiplier >= times ? INK.gold : '#2c2466');
    write(context, `×${times}`, x, 513, 11, game.multiplier >= times ? INK.night : '#7468c4');
  }
  const saving = saveTime > 120 || saveTime % 20 > 10;
  write(context, 'BALL SAVE', MIDDLE, 562, 12, saving ? INK.mint : '#2c2466');
  for (const hand of HANDS) {
    for (let arrow = 0; arrow < 3; arrow++) {
      const [x, y] = [MIDDLE + hand * (174 + 1.5 * arrow), 262 - 22 * arrow];
      line(context, [
        [x - 8, y + 7],
        [x, y],
        [x + 8, y + 7],
      ]);
      const isOn = Math.floor(world.tick / (multiball ? 5 : 14)) % 3 === arrow;
      glow(context, isOn ? (multiball ? INK.pink : INK.mint) : INK.dim, 3);
    }
  }
}

export function drawPart(context: Context, game: Pinball, entity: Entity<Part>): void {
  const { x, y, data } = entity;
  const { kind, index = 0, struck = -Infinity } = data;
  const { tick } = game.world;
  const flash = Math.max(0, 1 - (tick - struck) / 12);
  if (kind === 'rail') drawShape(context, entity, INK.rail);
  else if (kind === 'gate' || kind === 'mill') drawShape(context, entity, INK.mint);
  else if (kind === 'sling') drawShape(context, entity, INK.pink, flash ? '#ffffff' : '#5e1f57');
  else if (kind === 'flipper') drawShape(context, entity, INK.gold, '#fff3d6');
  else if (kind === 'bumper') {
    const { radius } = entity.hitboxes[0];
    disc(context, x, y, radius + 6 + 10 * flash, `${INK.pink}30`);
    disc(context, x, y, radius, '#ffd3e8');
    disc(context, x, y, radius - 3, flash ? '#ffffff' : INK.pink);
    disc(context, x, y, radius - 10, '#b52c78');
    disc(context, x, y, 5, '#ffffff');
  } else if (kind === 'brick') {
    const { w, h } = entity.hitboxes[0];
    context.fillStyle = BRICK_COLORS[index];
    context.fillRect(x + 1, y + 1, w - 2, h - 2);
    context.fillStyle = '#ffffff55';
    context.fillRect(x + 1, y + 1, w - 2, 3);
  } else if (kind === 'lane') {
    if (game.skillLane === index) disc(context, x, y - 3, 15 + Math.sin(tick / 5), INK.mint);
    disc(context, x, y - 3, 11, game.lit[index] ? INK.gold : '#1a1445');
    write(context, LETTERS[index], x, y - 2, 14, game.lit[index] ? INK.night : '#a79cf0');
  } else if (kind === 'plunger') {
    const coil = (turn: number): Point => [x + (turn % 2 ? 21 : 6), y + 8 + ((TABLE.h - y - 8) * turn) / 9];
    line(
      context,
      Array.from({ length: 10 }, (_, turn) => coil(turn)),
    );
    glow(context, '#a79cf0', 2);
    context.fillStyle = INK.pink;
    context.fillRect(x + 2, y, 23, 8);
  }
  if (kind === 'flipper' || kind === 'mill') disc(context, x, y, 3, INK.night);
}

export function drawBall(context: Context, x: number, y: number): void {
  const steel = context.createRadialGradient(x - 3, y - 4, 1, x, y, BALL_RADIUS);
  steel.addColorStop(0, '#ffffff');
  steel.addColorStop(0.6, '#d5def2');
  steel.addColorStop(1, '#7f8bb3');
  disc(context, x + 2, y + 3, BALL_RADIUS, '#00000050');
  disc(context, x, y, BALL_RADIUS, steel);
}

/** A dot for each step to come, and a ring where the look-ahead ends. */
export function drawLookAhead(context: Context, path: readonly Point[]): void {
  const end = path.at(-1);
  if (!end) return;
  for (const [x, y] of path) disc(context, x, y, 2, INK.gold);
  context.beginPath();
  context.arc(end[0], end[1], BALL_RADIUS, 0, 2 * Math.PI);
  glow(context, INK.gold, 1.5);
}
