import { type BoxEvents, type Entity, World } from 'carom';
import { Plunger } from './plunger.js';
import {
  BALL_RADIUS,
  buildTable,
  FLIPPER_REST,
  HANDS,
  LETTERS,
  layBricks,
  type Part,
  PLUNGER,
  TABLE,
} from './table.js';

export interface Input {
  left: boolean;
  right: boolean;
  plunger: boolean;
}

const POINTS = { sling: 10, bumper: 100, brick: 250, lane: 200, orbit: 1000, skill: 5000, word: 5000, jackpot: 10_000 };
type Prize = keyof typeof POINTS;
export type Effect = Prize | 'flip' | 'knock' | 'launch' | 'multiball' | 'saved' | 'drain' | 'over';

/** In radians a step. */
const [FLIP, DROP] = [0.23, 0.14];
const KICKS = { bumper: 5.5, sling: 6 };
/** In steps. */
const [SAVE_TIME, STUCK_TIME] = [10 * 60, 3 * 60];
const MOST_MULTIPLIER = 5;
/** Fewer than the wall has, so that nobody hunts for the last one. */
const BRICKS_TO_BREAK = 10;

/** The rules, with no page: call `control`, then `world.step()`. */
export class Pinball {
  readonly world = new World<Part>({ gravity: { y: 0.17 } });
  readonly plunger: Plunger;
  readonly flippers: Entity<Part>[];
  balls: Entity<Part>[] = [];
  score = 0;
  /** The ball in play included. */
  ballsLeft = 3;
  multiplier = 1;
  /** To break before multi-ball. */
  bricksLeft = BRICKS_TO_BREAK;
  /** Which of the top lanes have been rolled through. */
  lit = LETTERS.map(() => false);
  /** The lane that pays a skill shot, until the ball first scores. */
  skillLane: number | null = 2;
  /** Steps for which a lost ball comes back. */
  saveTime = 0;
  onEffect: (effect: Effect, at: { x: number; y: number }, points?: number) => void = () => {};
  /** Balls that the table has yet to shoot by itself. */
  #owed = 0;
  #stillTime = 0;
  readonly #raised = [false, false];

  constructor() {
    const { flippers, plunger } = buildTable(this.world);
    this.flippers = flippers;
    this.plunger = new Plunger(this.world, plunger);
    layBricks(this.world);
    this.world.on('hit', (event) => this.#hit(event), { groups: ['solid'] });
    this.world.on('overlap', ({ entity, other }) => this.#rollOver(entity, other), { groups: ['switch'] });
    this.addBall();
  }

  get over(): boolean {
    return this.ballsLeft === 0;
  }

  get multiball(): boolean {
    return this.balls.length + this.#owed > 1;
  }

  /** Whether the player has a ball to shoot. */
  get waiting(): boolean {
    return this.#owed === 0 && this.plunger.ball !== undefined;
  }

  control(input: Input): void {
    this.#flip(0, input.left && !this.over);
    this.#flip(1, input.right && !this.over);
    if (this.saveTime > 0) this.saveTime--;
    for (const ball of this.balls) if (ball.y > TABLE.h + 2 * BALL_RADIUS) this.#drain(ball);
    if (this.bricksLeft === 0 && !this.multiball && layBricks(this.world)) this.bricksLeft = BRICKS_TO_BREAK;
    this.#shakeIfStuck();
    if (this.plunger.update(input.plunger && this.#owed === 0)) {
      this.saveTime = SAVE_TIME;
      this.onEffect('launch', this.plunger.entity);
    }
    if (this.#owed > 0) this.#serveOwed();
  }

  /** On the plunger, unless told where. */
  addBall(x = PLUNGER.x + PLUNGER.w / 2, y = PLUNGER.y - BALL_RADIUS): Entity<Part> {
    const data: Part = { kind: 'ball' };
    const ball = this.world.addEntity({ x, y, radius: BALL_RADIUS, bounce: 0.35, maxVx: 19, maxVy: 19, data });
    this.balls = [...this.balls, ball];
    return ball;
  }

  #flip(index: number, raised: boolean): void {
    const flipper = this.flippers[index];
    // A spin, not a new angle: only a wall that moves strikes the ball.
    flipper.spin = Math.max(-DROP, Math.min(FLIP, (raised ? FLIPPER_REST : -FLIPPER_REST) - flipper.angle));
    if (raised && !this.#raised[index]) {
      this.lit = this.lit.map((_, lane, all) => all[(lane - HANDS[index] + all.length) % all.length]);
      this.onEffect('flip', flipper);
    }
    this.#raised[index] = raised;
  }

  #serveOwed(): void {
    const { ball } = this.plunger;
    if (ball) {
      this.plunger.shoot(ball, 0.2 + 0.3 * (this.world.tick % 3));
      this.#owed--;
      this.onEffect('launch', ball);
    } else if (!this.balls.some(({ x, y }) => x > PLUNGER.x && y > 200)) {
      this.addBall();
    }
  }

  #drain(ball: Entity<Part>): void {
    const at = { x: ball.x, y: TABLE.h };
    ball.remove();
    this.balls = this.balls.filter((other) => other !== ball);
    if (this.saveTime > 0) {
      this.#owed++;
      this.onEffect('saved', at);
    } else if (this.balls.length + this.#owed === 0) {
      this.ballsLeft--;
      this.onEffect(this.over ? 'over' : 'drain', at);
      if (this.over) return;
      this.multiplier = 1;
      this.skillLane = (2 * this.ballsLeft - 1) % LETTERS.length;
      this.addBall();
    }
  }

  /** A ball can balance on the very top of a post. */
  #shakeIfStuck(): void {
    const still = this.balls.find(({ y, vx, vy }) => y < 560 && Math.abs(vx) + Math.abs(vy) < 0.05);
    this.#stillTime = still ? this.#stillTime + 1 : 0;
    if (still && this.#stillTime > STUCK_TIME) [still.vx, still.vy] = [1, -2];
  }

  #hit({ entity: ball, other, normalX, normalY, speed }: BoxEvents<Part>['hit']): void {
    const kind = other?.data.kind;
    // Only a sling's long face kicks, and it is the only one that looks upwards.
    if (other && (kind === 'bumper' || (kind === 'sling' && normalY < -0.5 && normalY > -0.6 && speed > 1.5))) {
      // No two kicks are quite alike, or a ball could find a loop and stay in it.
      const kick = KICKS[kind] + (this.world.tick % 7) / 3;
      const gain = Math.max(0, kick - (ball.vx * normalX + ball.vy * normalY));
      ball.vx += gain * normalX;
      ball.vy += gain * normalY;
      other.data.struck = this.world.tick;
      this.#award(kind, ball);
    } else if (other && kind === 'brick') {
      other.remove();
      this.#award('brick', ball);
      if (--this.bricksLeft === 0) this.#startMultiball(ball);
    } else if (speed > 3) this.onEffect('knock', ball);
  }

  #startMultiball(at: Entity<Part>): void {
    for (const brick of this.world.entities.filter(({ data }) => data.kind === 'brick')) {
      this.#award('brick', brick);
      brick.remove();
    }
    this.#owed += 2;
    this.saveTime = SAVE_TIME;
    this.onEffect('multiball', at);
  }

  #rollOver(sensor: Entity<Part>, ball: Entity<Part>): void {
    const { kind, index = 0 } = sensor.data;
    if (kind === 'orbit' && ball.vy >= 0) return;
    sensor.data.struck = this.world.tick;
    if (kind === 'orbit') {
      this.#award(this.multiball ? 'jackpot' : 'orbit', sensor);
      return;
    }
    this.#award(index === this.skillLane ? 'skill' : 'lane', sensor);
    this.lit[index] = true;
    if (this.lit.includes(false)) return;
    this.lit.fill(false);
    this.#award('word', ball);
    this.multiplier = Math.min(MOST_MULTIPLIER, this.multiplier + 1);
  }

  #award(prize: Prize, at: Entity<Part>): void {
    const points = POINTS[prize] * this.multiplier * this.balls.length;
    this.score += points;
    this.skillLane = null;
    this.onEffect(prize, at, points);
  }
}
