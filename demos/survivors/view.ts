import { Camera, sharpen } from 'carom/draw';
import type { Loop } from 'carom/loop';
import { Sparks } from '../shell/index.js';
import { drawField, drawGauge, drawHero, drawTurret, stroke } from './art.js';
import type { Survivors } from './rules/game.js';
import { BLAST_RADIUS } from './rules/pickups.js';
import { BREEDS, type Effect, type Spot, type Thing } from './rules/things.js';
import { COLORS, disc, Sprites } from './sprites.js';

/** Every screen shows about as much of the field as a square of this side. */
const SIGHT = 720;
/** A phone shows less, or its enemies would be specks. */
const LEAST_ZOOM = 0.82;
const BLAST_SECONDS = 0.4;

export class View {
  readonly camera = new Camera();
  readonly #context: CanvasRenderingContext2D;
  readonly #sparks = new Sparks();
  #sprites = new Sprites(1);
  #blast = { x: 0, y: 0, age: Infinity };
  /** From 1, just after a bite, down to 0. */
  #pain = 0;

  constructor(context: CanvasRenderingContext2D) {
    this.#context = context;
  }

  show(effect: Effect, { x, y, data }: Spot & { data?: Thing }): void {
    if (data?.kind === 'enemy') this.#sparks.burst(x, y, COLORS[data.breed], 2 * BREEDS[data.breed].mass);
    if (effect === 'crumble') this.#sparks.burst(x, y, '#8ea2b5', 14);
    if (effect === 'bomb') this.#blast = { x, y, age: 0 };
    if (effect === 'hurt') this.#pain = 1;
  }

  draw(game: Survivors, loop: Loop, seconds: number): void {
    const context = this.#context;
    const { canvas } = context;
    const camera = this.camera.measure(canvas);
    const hero = loop.positionOf(game.hero);
    sharpen(canvas);
    camera.zoom = Math.max(LEAST_ZOOM, Math.sqrt(camera.width * camera.height) / SIGHT);
    camera.follow(hero.x, hero.y, seconds, game.phase === 'ready' ? 0 : 0.08);
    context.save();
    camera.apply(context);
    context.lineCap = 'round';
    drawField(context, game.arena.layer, camera.view);
    this.#drawCrowd(game, loop.positions);
    for (const turret of game.weapons.turrets) drawTurret(context, turret);
    for (const shot of game.weapons.shots) {
      if (shot.removed) continue;
      const color = shot.data.kind === 'shot' && shot.data.byTurret ? '#7dffd6' : '#ffe28a';
      stroke(context, loop.positionOf(shot), -1.3 * shot.vx, -1.3 * shot.vy, 3.5, color);
    }
    drawHero(context, game, hero);
    this.#pointAtQueen(game, loop);
    this.#sparks.draw(context, seconds);
    this.#drawBlast(seconds);
    context.restore();
    this.#pain = Math.max(0, this.#pain - 4 * seconds);
    context.fillStyle = `rgb(255 40 60 / ${0.16 * this.#pain})`;
    if (this.#pain > 0) context.fillRect(0, 0, canvas.width, canvas.height);
  }

  /** Stamped at whole pixels, straight from the array of positions. Gifts go on top, so that no horde hides them. */
  #drawCrowd({ world, clock }: Survivors, positions: ArrayLike<number>): void {
    const context = this.#context;
    const { a: scale, e: left, f: top } = context.getTransform();
    const { width, height } = context.canvas;
    if (this.#sprites.scale !== scale) this.#sprites = new Sprites(scale);
    const sprites = this.#sprites;
    const stamp = (sprite: HTMLCanvasElement, i: number) => {
      const side = sprite.width;
      const x = Math.round(positions[2 * i] * scale + left - side / 2);
      const y = Math.round(positions[2 * i + 1] * scale + top - side / 2);
      if (x > -side && y > -side && x < width && y < height) context.drawImage(sprite, x, y);
    };
    const { entities } = world;
    context.save();
    context.resetTransform();
    const gifts: [HTMLCanvasElement, number][] = [];
    for (const [i, { data }] of entities.entries()) {
      if (data.kind !== 'pickup') continue;
      if (data.loot === 'gem') stamp(sprites.loot('gem'), i);
      else gifts.push([sprites.loot(data.loot), i]);
    }
    for (const [i, { data }] of entities.entries()) {
      if (data.kind === 'enemy') stamp(sprites.enemy(data.breed, clock - data.struck < 3), i);
    }
    for (const [sprite, i] of gifts) stamp(sprite, i);
    context.restore();
  }

  /** Her health, which keeps to the edge of the screen while she is out of sight. */
  #pointAtQueen({ horde: { queen } }: Survivors, loop: Loop): void {
    if (!queen || queen.removed || queen.data.kind !== 'enemy') return;
    const { view } = this.camera;
    const at = loop.positionOf(queen);
    const x = Math.max(view.x + 55, Math.min(view.x + view.w - 55, at.x));
    const y = Math.max(view.y + 80, Math.min(view.y + view.h - 20, at.y - 54));
    drawGauge(this.#context, x, y, 90, queen.data.health / BREEDS.queen.health, COLORS.queen);
  }

  #drawBlast(seconds: number): void {
    const blast = this.#blast;
    blast.age += seconds;
    const share = blast.age / BLAST_SECONDS;
    if (share < 1)
      disc(this.#context, blast.x, blast.y, BLAST_RADIUS * share ** 0.3, `rgb(255 226 138 / ${0.6 - 0.6 * share})`);
  }
}
