import type { Box } from 'carom';
import { Camera, draw, sharpen } from 'carom/draw';
import type { Loop } from 'carom/loop';
import { cellsOf, drawSprite, type LevelImages, type LevelLayer } from 'carom/tiled';
import { Sparks } from '../shell/index.js';
import { ACTORS } from './art/actors.js';
import { drawDropped, drawSolid } from './art/dropped.js';
import { drawHero } from './art/hero.js';
import { at, type Context, CREAM, slab, TIMELESS } from './art/paint.js';
import { SCENERY } from './art/scenery.js';
import { drawSky } from './art/sky.js';
import { SharpTiles } from './art/tiles.js';
import type { Actor } from './rules/cast.js';
import type { Effect, Game } from './rules/game.js';
import { boxOf, clamp } from './rules/maths.js';

/** Our own level's tileset, or the pictures that came with a visitor's. */
export type Art = SharpTiles | LevelImages;

/** The colour and number of each effect's sparks, and how hard it shakes the screen. */
const BURSTS: Partial<Record<Effect, [string, number, number]>> = {
  land: ['#ffffff90', 4, 0],
  coin: ['#ffd24d', 8, 0],
  keep: [TIMELESS, 30, 0],
  stomp: ['#f2645a', 16, 1.5],
  slam: ['#b8b2cf', 10, 2],
  unlock: ['#e2a76c', 40, 2],
  break: [CREAM, 24, 4],
  win: ['#ffd24d', 160, 3],
};

const BEDROCK = '#412b41';

const overlaps = (a: Box, b: Box, margin = 0) =>
  a.x < b.x + b.w + margin && b.x < a.x + a.w + margin && a.y < b.y + b.h + margin && b.y < a.y + a.h + margin;

/** The picture of one game. It only reads the game. */
export class View {
  readonly camera = new Camera();
  readonly #sparks = new Sparks();
  /** The CSS px at the bottom that are under the thumbs. */
  covered = 0;
  /** Whether a visitor's level has what collides drawn over its art. */
  showsSolid = false;
  #shake = 0;
  #squash = 0;
  #lead = 0;
  #haze = 0;
  #placed = false;

  constructor(
    readonly game: Game,
    private readonly art: Art,
    private readonly context: Context,
  ) {}

  /** Shows an effect, and says whether it was in sight. */
  show(effect: Effect, where: Box): boolean {
    if (!overlaps(where, this.camera.view)) return false;
    const { unit } = this.game;
    const [color, count, shake] = BURSTS[effect] ?? ['', 0, 0];
    const y = where.y + where.h * (effect === 'land' || effect === 'slam' ? 1 : 0.5);
    this.#sparks.burst((where.x + where.w / 2) / unit, y / unit, color, count, 30 + 14 * Math.sqrt(count));
    if (!matchMedia('(prefers-reduced-motion)').matches) this.#shake = Math.max(this.#shake, shake);
    if (effect === 'land') this.#squash = 1;
    return true;
  }

  draw(loop: Loop, seconds: number, rewinding: boolean, hitboxes: boolean): void {
    const { context: c, game, camera } = this;
    const still = rewinding || game.lost;
    const time = game.world.tick + (still ? 0 : loop.alpha);
    if (still) loop.snap();
    this.#aim(loop, seconds);
    this.#squash = Math.max(0, this.#squash - 7 * seconds);
    c.save();
    if (this.art instanceof SharpTiles) this.#drawSky(time);
    camera.apply(c);
    if (this.art instanceof SharpTiles) this.#drawOurs(this.art, loop, time);
    else this.#drawTheirs(this.art, loop, time);
    c.fillStyle = BEDROCK;
    c.fillRect(camera.view.x, game.level.y + game.level.h, camera.view.w, this.#overhang);
    this.#place(loop.positionOf(game.hero), () => drawHero(c, game, time, this.#squash));
    this.#place({ x: 0, y: 0 }, () => this.#sparks.draw(c, seconds));
    c.restore();
    this.#drawHaze(still, rewinding, seconds);
    if (!hitboxes) return;
    const overlay = { background: false, scenery: false, wireframe: true, touches: true, contacts: true };
    draw(c, game.world, { camera, positions: loop.positions, ...overlay });
  }

  #aim(loop: Loop, seconds: number): void {
    const { camera, game } = this;
    const { canvas } = this.context;
    const { unit, level } = game;
    sharpen(canvas);
    camera.measure(canvas);
    // A whole number of pixels for each tile, so that no seams show.
    const pixels = (16 * (canvas.width || 1)) / camera.width;
    const wanted = Math.max(1.25, Math.min(camera.width / 384, camera.height / 240));
    camera.zoom = Math.ceil(wanted * pixels) / pixels / unit;
    const { x, y } = loop.positionOf(game.hero);
    this.#lead += (clamp(game.hero.vx * 26, -90 * unit, 90 * unit) - this.#lead) * (1 - 0.5 ** (seconds / 0.35));
    camera.follow(x + this.#lead, camera.y, seconds, this.#placed ? 0.08 : 0);
    camera.follow(camera.x, y - (game.overhead ? 0 : 20 * unit), seconds, this.#placed ? 0.14 : 0);
    this.#placed = true;
    camera.confine({ x: level.x, y: level.y, w: level.w, h: level.h + this.#overhang });
    this.#shake *= 0.5 ** (seconds / 0.06);
    camera.y -= this.#shake * unit * Math.random();
  }

  /** How far below the level the view may reach, so that a hero on its lowest floor is not under a thumb. */
  get #overhang(): number {
    return Math.max(0, this.covered / this.camera.zoom - 16 * this.game.unit);
  }

  #drawSky(time: number): void {
    const { context: c, camera } = this;
    const { level } = this.game;
    const { w, h, y } = camera.view;
    c.setTransform(c.canvas.width / w, 0, 0, c.canvas.width / w, 0, 0);
    drawSky(c, w, h, camera.x, Math.max(0, level.y + level.h - y - h - 64), time);
  }

  #drawOurs(tiles: SharpTiles, loop: Loop, time: number): void {
    const { context: c, game } = this;
    const { view } = this.camera;
    // These two slide into the walls.
    const isSunk = ({ role }: Actor) => role === 'gate' || role === 'crusher';
    for (const layer of game.level.layers) {
      if (layer.name === 'Solid') for (const actor of game.actors.filter(isSunk)) this.#drawActor(actor, loop, time);
      tiles.draw(c, layer, view);
      if (layer.name === 'Solid') this.#drawBelts(layer, time);
      for (const object of layer.objects) {
        const paint = overlaps(object, view, 48) && SCENERY.get(object.type);
        if (paint) at(c, object.x, object.y, 0, () => paint(c, object.w, object.h, time));
      }
    }
    for (const actor of game.actors) if (!isSunk(actor)) this.#drawActor(actor, loop, time);
  }

  #drawBelts(layer: LevelLayer, time: number): void {
    for (const { tile, x, y } of cellsOf(layer, this.camera.view)) {
      const speed = tile.properties.surfaceSpeed;
      if (typeof speed !== 'number') continue;
      const shift = (((time * speed) % 8) + 8) % 8;
      for (const left of [shift, shift + 8]) slab(this.context, '#ffc94d', x + left, y, Math.min(3, 16 - left), 2);
    }
  }

  #drawTheirs(images: LevelImages, loop: Loop, time: number): void {
    const { context: c, game } = this;
    drawDropped(c, game, images, this.camera, time);
    if (this.showsSolid) drawSolid(c, game, this.camera);
    for (const actor of game.actors) {
      const { entity, object } = actor;
      if (entity.removed) continue;
      const { x, y } = loop.positionOf(entity);
      const sprite = actor.role === 'crate' || actor.role === 'coin' ? object.sprite : null;
      const moved = sprite && { ...sprite, x: sprite.x + x - object.x, y: sprite.y + y - object.y };
      if (!moved || !drawSprite(c, moved, images)) this.#drawActor(actor, loop, time);
    }
  }

  #drawActor(actor: Actor, loop: Loop, time: number): void {
    const { entity, object, role } = actor;
    const { unit, kept, state } = this.game;
    if (entity.removed || kept.has(actor)) return;
    const position = loop.positionOf(entity);
    const body = boxOf(entity);
    const box = { ...body, x: position.x + (body.x - entity.x), y: position.y + (body.y - entity.y) };
    if (!overlaps(box, this.camera.view, 64 * unit)) return;
    const [w, h, drop] = [box.w / unit, box.h / unit, (position.y - object.y) / unit];
    this.#place(box, () => ACTORS[role]?.(this.context, { actor, w, h, drop, time, memory: state.memory[entity.id] }));
  }

  /** Paints from a point of the world, in the px of a level with 16 px tiles. */
  #place({ x, y }: { x: number; y: number }, paint: () => void): void {
    at(this.context, x, y, 0, () => {
      this.context.scale(this.game.unit, this.game.unit);
      paint();
    });
  }

  /** Stopped time is dim, and time that runs backwards has the bands of a tape. */
  #drawHaze(still: boolean, rewinding: boolean, seconds: number): void {
    const { context: c } = this;
    const { width, height } = c.canvas;
    this.#haze = clamp(this.#haze + (still ? 6 : -6) * seconds, 0, 1);
    if (this.#haze === 0) return;
    slab(c, `rgba(24, 52, 110, ${0.35 * this.#haze})`, 0, 0, width, height);
    for (let band = 0; rewinding && band < 5; band++) {
      const y = (height * (((this.game.world.tick * 3) % 100) + band * 100)) / 500;
      slab(c, '#bfe6ff18', 0, y, width, height / (30 + 25 * band));
    }
  }
}
