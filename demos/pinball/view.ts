import type { Entity, Point } from 'carom';
import { Camera, draw, sharpen } from 'carom/draw';
import type { Loop } from 'carom/loop';
import { Sparks } from '../shell/index.js';
import { drawBall, drawLookAhead, drawPart, drawPlayfield, INK, line, write } from './art.js';
import type { Effect, Pinball } from './rules/game.js';
import { BALL_RADIUS, type Part, TABLE } from './rules/table.js';

const SPARKS: Partial<Record<Effect, [color: string, count: number]>> = {
  bumper: [INK.pink, 8],
  sling: [INK.pink, 4],
  brick: [INK.gold, 14],
  skill: [INK.mint, 40],
  word: [INK.gold, 40],
  jackpot: [INK.pink, 50],
  multiball: [INK.rail, 80],
};
/** Below this zoom the whole table is too small to play on, so the camera follows the ball. */
const LEAST_ZOOM = 0.72;
/** CSS px above the table of an upright screen, for the score. */
const HEADROOM = 52;

export class View {
  readonly camera = new Camera({ x: TABLE.w / 2, y: TABLE.h / 2, zoom: 0.5 });
  hitboxes = false;
  readonly #context: CanvasRenderingContext2D;
  readonly #sparks = new Sparks();
  readonly #trails = new WeakMap<Entity<Part>, Point[]>();
  #scores: { text: string; x: number; y: number; age: number }[] = [];

  constructor(context: CanvasRenderingContext2D) {
    this.#context = context;
  }

  show(effect: Effect, { x, y }: { x: number; y: number }, points = 0): void {
    const sparks = SPARKS[effect];
    if (sparks) this.#sparks.burst(x, y, ...sparks, 150);
    if (points >= 100) this.#scores.push({ text: `${points}`, x: Math.max(40, x), y, age: 0 });
  }

  draw(game: Pinball, loop: Loop, seconds: number): void {
    const context = this.#context;
    const { camera } = this;
    sharpen(context.canvas);
    this.#aim(game, seconds);
    context.fillStyle = INK.night;
    context.fillRect(0, 0, context.canvas.width, context.canvas.height);
    context.save();
    camera.apply(context);
    context.lineCap = context.lineJoin = 'round';
    drawPlayfield(context, game);
    for (const entity of game.world.entities) drawPart(context, game, entity);
    drawLookAhead(context, game.plunger.path);
    for (const ball of game.balls) {
      const { x, y } = loop.positionOf(ball);
      const trail: Point[] = [...(this.#trails.get(ball) ?? []).slice(-5), [x, y]];
      this.#trails.set(ball, trail);
      line(context, trail);
      context.strokeStyle = '#ffffff24';
      context.lineWidth = 1.4 * BALL_RADIUS;
      context.stroke();
      drawBall(context, x, y);
    }
    this.#drawApron();
    this.#sparks.draw(context, seconds);
    for (const score of this.#scores) {
      score.age += seconds;
      write(context, score.text, score.x, score.y - 16 - 40 * score.age, 14, '#ffffff');
    }
    this.#scores = this.#scores.filter(({ age }) => age < 0.7);
    context.restore();
    if (this.hitboxes) draw(context, game.world, { camera, background: false, wireframe: true, color: () => 0xffffff });
  }

  /** The table fades into the dark, where lost balls go. */
  #drawApron(): void {
    const context = this.#context;
    const shade = context.createLinearGradient(0, TABLE.h - 24, 0, TABLE.h + 6);
    shade.addColorStop(0, `${INK.night}00`);
    shade.addColorStop(1, INK.night);
    context.fillStyle = shade;
    context.fillRect(-10, TABLE.h - 24, TABLE.w + 20, 140);
  }

  #aim(game: Pinball, seconds: number): void {
    const camera = this.camera.measure(this.#context.canvas);
    const headroom = camera.width < 1.25 * camera.height ? HEADROOM : 0;
    const whole = Math.min(camera.width / TABLE.w, (camera.height - headroom) / TABLE.h);
    const zoom = headroom || game.waiting || game.over ? whole : Math.max(whole, LEAST_ZOOM);
    camera.zoom += (zoom - camera.zoom) * (1 - 0.5 ** (seconds / 0.12));
    const lowest = Math.max(0, ...game.balls.map(({ y, vy }) => y + 8 * vy));
    const above = headroom / camera.zoom;
    camera.follow(TABLE.w / 2, lowest + 50, seconds, 0.12).confine({ ...TABLE, y: -above, h: TABLE.h + above });
  }
}
