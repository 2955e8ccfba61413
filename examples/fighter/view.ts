import type { RoomClient } from 'carom/net';
import { type Brawl, FIGHTER_SIZE, PICKUP_SIZE, SHOT_SIZE } from './game.ts';
import { entityOf, HEIGHT, PLATFORMS, WIDTH } from './stage.ts';

export const COLORS = ['#ff6b6b', '#4dabf7', '#ffd43b', '#69db7c'];
const TRAIL_LENGTH = 7;

/** Draws the fight. A shot's trail is its sprite, kept by its key, so that a rollback neither cuts nor swaps it. */
export class View {
  readonly #pen: CanvasRenderingContext2D;
  #trails = new Map<string | undefined, { x: number; y: number }[]>();

  constructor(canvas: HTMLCanvasElement) {
    Object.assign(canvas, { width: WIDTH * 2, height: HEIGHT * 2 });
    const pen = canvas.getContext('2d');
    if (!pen) throw new Error('this browser has no canvas');
    pen.scale(2, 2);
    Object.assign(pen, { font: 'bold 12px system-ui', textAlign: 'center', lineCap: 'round' });
    this.#pen = pen;
  }

  draw(client: RoomClient<Brawl>): void {
    const { sim, state } = client;
    const placeOf = (id: number) => client.positionOf(entityOf(sim, id));
    this.#box('#161b2e', 0, 0, WIDTH, HEIGHT, 0);
    for (const { x, y, w, h } of PLATFORMS) this.#box('#4a5578', x, y, w, h);

    for (const { id, kind } of state.pickups) {
      const { x, y } = placeOf(id);
      this.#box(kind === 'heal' ? '#2f9e44' : '#e8590c', x, y, PICKUP_SIZE, PICKUP_SIZE);
      this.#text(kind === 'heal' ? '+' : '»', x + PICKUP_SIZE / 2, y + 13);
    }

    const earlier = this.#trails;
    this.#trails = new Map();
    for (const { id, player } of state.shots) {
      const key = client.keyOf({ id });
      const { x, y } = placeOf(id);
      const trail = [...(earlier.get(key) ?? []), { x: x + SHOT_SIZE / 2, y: y + SHOT_SIZE / 2 }].slice(-TRAIL_LENGTH);
      this.#trails.set(key, trail);
      this.#line(COLORS[state.fighters.find((fighter) => fighter.player === player)?.corner ?? 0], 4, trail);
    }

    for (const { id, player, corner, aim, stun } of state.fighters) {
      const { x, y } = placeOf(id);
      const middle = { x: x + FIGHTER_SIZE / 2, y: y + FIGHTER_SIZE / 2 };
      this.#box(stun > 14 ? 'white' : COLORS[corner], x, y, FIGHTER_SIZE, FIGHTER_SIZE, 7);
      this.#line('#e9ecef', 5, [middle, { x: middle.x + 20 * Math.cos(aim), y: middle.y + 20 * Math.sin(aim) }]);
      this.#text(client.members.find((member) => member.player === player)?.name ?? '', middle.x, y - 12);
    }
  }

  #box(color: string, x: number, y: number, w: number, h: number, radius = 4): void {
    this.#pen.fillStyle = color;
    this.#pen.beginPath();
    this.#pen.roundRect(x, y, w, h, radius);
    this.#pen.fill();
  }

  #line(strokeStyle: string, lineWidth: number, points: { x: number; y: number }[]): void {
    Object.assign(this.#pen, { strokeStyle, lineWidth }).beginPath();
    for (const { x, y } of points) this.#pen.lineTo(x, y);
    this.#pen.stroke();
  }

  #text(text: string, x: number, y: number): void {
    this.#pen.fillStyle = 'white';
    this.#pen.fillText(text, x, y);
  }
}
