import type { Box, TileLayer } from 'carom';
import { BEDROCK, SOUND_WALL, TILE } from './rules/arena.js';
import { FULL_HEALTH, HERO_RADIUS, type Survivors } from './rules/game.js';
import type { Spot } from './rules/things.js';
import type { Turret } from './rules/weapons.js';
import { disc } from './sprites.js';

type Context = CanvasRenderingContext2D;

/** A wall shows one more of these for each blow that it has taken: x, y, w and h. */
const CRACKS = [
  [14, 1, 2, 11],
  [6, 10, 10, 2],
  [20, 14, 11, 2],
  [19, 14, 2, 16],
  [4, 19, 9, 7],
] as const;

export function stroke(context: Context, from: Spot, dx: number, dy: number, width: number, color: string): void {
  context.beginPath();
  context.moveTo(from.x, from.y);
  context.lineTo(from.x + dx, from.y + dy);
  context.lineWidth = width;
  context.strokeStyle = color;
  context.stroke();
}

export function drawField(context: Context, layer: TileLayer, view: Box): void {
  const fill = (color: string, x: number, y: number, w: number, h: number) => {
    context.fillStyle = color;
    context.fillRect(x, y, w, h);
  };
  fill('#16232b', view.x - 20, view.y - 20, view.w + 40, view.h + 40);
  const first = (at: number) => Math.max(0, Math.floor(at / TILE) - 1);
  for (let row = first(view.y); row < layer.rows && row * TILE < view.y + view.h; row++) {
    for (let column = first(view.x); column < layer.columns && column * TILE < view.x + view.w; column++) {
      const [x, y, tile] = [column * TILE, row * TILE, layer.get(column, row)];
      if (tile === BEDROCK) fill('#080d12', x, y, TILE + 1, TILE + 1);
      else if (tile === 0) {
        const pattern = (column * column * 7 + row * row * 13 + column * row * 5 + row) % 11;
        if (pattern < 4) fill('#1a2a33', x + 1, y + 1, TILE - 2, TILE - 2);
        if (pattern === 7)
          for (const blade of [0, 1, 2]) fill('#27473f', x + 9 + 4 * blade, y + 14 - (blade % 2) * 3, 2, 7);
      } else {
        fill('#3d4c5e', x, y, TILE, TILE);
        fill('#6b7f93', x + 1, y + 1, TILE - 2, TILE - 7);
        fill('#8ea2b5', x + 1, y + 1, TILE - 2, 3);
        for (const [left, top, w, h] of CRACKS.slice(0, SOUND_WALL - tile)) fill('#26323f', x + left, y + top, w, h);
      }
    }
  }
}

export function drawTurret(context: Context, turret: Turret): void {
  const { x, y, angle } = turret;
  disc(context, x, y, 14, '#0b1016');
  disc(context, x, y, 12, '#2a7f6c');
  stroke(context, turret, 17 * Math.cos(angle), 17 * Math.sin(angle), 6, '#d6fff2');
  disc(context, x, y, 7, '#4fd6b0');
}

/** The hero, with its blades, its health and a ring that fills as the next turret gets ready. */
export function drawHero(context: Context, game: Survivors, at: Spot): void {
  const { hero, weapons, health } = game;
  const { x, y } = at;
  for (const { outline } of weapons.blade.hitboxes) {
    const [hilt, tip] = outline.map((point) => ({ x: point[0] - hero.x, y: point[1] - hero.y }));
    const [angle, length] = [Math.atan2(tip.y, tip.x), Math.hypot(tip.x, tip.y) + 4];
    context.fillStyle = '#9fe8ff1c';
    for (const trail of [0.25, 0.5, 0.8]) {
      context.beginPath();
      context.arc(x, y, length, angle - trail, angle);
      context.arc(x, y, 16, angle, angle - trail, true);
      context.fill();
    }
    const from = { x: x + hilt.x, y: y + hilt.y };
    stroke(context, from, tip.x - hilt.x, tip.y - hilt.y, 8, '#5ab8e6');
    stroke(context, from, tip.x - hilt.x, tip.y - hilt.y, 4, '#f2fcff');
  }
  disc(context, x, y, HERO_RADIUS + 2, '#0b1016');
  disc(context, x, y, HERO_RADIUS, game.clock - game.bitten < 8 ? '#ff3b4e' : '#ffffff');
  const visor = { x: x - 4 + 2.5 * Math.cos(weapons.aim), y: y - 1 + 2.5 * Math.sin(weapons.aim) };
  stroke(context, visor, 8, 0, 6, '#1c6fd1');
  context.beginPath();
  context.arc(x, y, HERO_RADIUS + 4, -Math.PI / 2, (2 * weapons.charge - 0.5) * Math.PI);
  context.lineWidth = 2;
  context.strokeStyle = weapons.charge === 1 ? '#4fd6b0' : '#4fd6b060';
  context.stroke();
  drawGauge(context, x, y + 22, 30, health / FULL_HEALTH, health > 30 ? '#5dff9d' : '#ff3b4e');
}

export function drawGauge(context: Context, x: number, y: number, width: number, share: number, color: string): void {
  const left = { x: x - width / 2, y };
  stroke(context, left, width, 0, 7, '#0b1016');
  if (share > 0) stroke(context, left, width * share, 0, 4, color);
}
