import type { Checkpoint, Entity, Point, World } from 'carom';
import { BALL_RADIUS, type Part, PLUNGER } from './table.js';

/** In px: how far it draws back, and how far it moves in a step on the way down and after a launch. */
const [STROKE, PULL, RETURN] = [32, 0.25, 8];
/** The ball's speed, from no pull to a full one. */
const [WEAKEST, STRONGEST] = [14, 17.2];
const STEPS_AHEAD = 130;

/** Holding it swings the power up and down, and letting go shoots the ball. */
export class Plunger {
  /** The way that the ball would take if it were shot now, a point for each step. Empty unless it is held. */
  path: Point[] = [];
  readonly entity: Entity<Part>;
  readonly #world: World<Part>;
  #present: Checkpoint | undefined;
  #swing = PULL;
  #held = false;

  constructor(world: World<Part>, entity: Entity<Part>) {
    this.#world = world;
    this.entity = entity;
  }

  /** From 0 to 1. */
  get power(): number {
    return (this.entity.y - PLUNGER.y) / STROKE;
  }

  /** The ball that lies on it. */
  get ball(): Entity<Part> | undefined {
    const [hitbox] = this.#world.queryBox({ ...PLUNGER, y: this.entity.y - 4, h: 4 }, { groups: ['solid'] });
    return hitbox && Math.abs(hitbox.entity.vy) < 1 ? hitbox.entity : undefined;
  }

  /** Call it before each step. Returns whether it shot a ball. */
  update(pulled: boolean): boolean {
    const { ball } = this;
    const released = this.#held && !pulled;
    this.#held = pulled && ball !== undefined;
    this.path = [];
    if (ball && released) {
      this.shoot(ball, this.power);
      return true;
    }
    if (ball && pulled) {
      if (this.power >= 1) this.#swing = -PULL;
      if (this.power <= 0) this.#swing = PULL;
      this.entity.vy = this.#swing;
      this.path = this.#lookAhead(ball);
    } else this.#springBack();
    return false;
  }

  shoot(ball: Entity<Part>, power: number): void {
    ball.vy = -(WEAKEST + (STRONGEST - WEAKEST) * power);
    this.#springBack();
  }

  #springBack(): void {
    this.entity.vy = Math.max(-RETURN, PLUNGER.y - this.entity.y);
  }

  /** Plays the shot in the real world, with no listener hearing it, and turns time back. */
  #lookAhead(ball: Entity<Part>): Point[] {
    const world = this.#world;
    const path: Point[] = [];
    this.#present = world.checkpoint(this.#present);
    // The player sees the line after the coming step, and cannot let go before then.
    world.step(1, { silent: true });
    this.shoot(ball, this.power);
    while (path.length < STEPS_AHEAD) {
      world.step(1, { silent: true });
      this.#springBack();
      path.push([ball.x, ball.y]);
      // A kick is a listener's work, so the line is true only up to the first thing that kicks.
      const reach = BALL_RADIUS + Math.abs(ball.vx) + Math.abs(ball.vy) + 1;
      if (world.nearest(ball.x, ball.y, { groups: ['toy'], maxDistance: reach })) break;
    }
    world.rewind(this.#present);
    return path;
  }
}
