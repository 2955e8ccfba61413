import { canCollide, type Disc, Match, type Stadium } from '../index.js';
import { type Mover, Terrain } from './terrain.js';
import type { Vector } from './vector.js';

/** Steps between two points of a forecast. */
export const STRIDE = 4;
const POINTS = 20;
/** Enough for both teams, with and without a kick-off's barrier, and the ball. */
const MOST_TERRAINS = 12;

const grounds = new WeakMap<Stadium, Ground>();

/**
 * What bots know of a stadium: where things can go, and a copy without players in which to try a kick. It all follows
 * from the stadium, so having it already never changes what a bot does. It is freed with the stadium.
 */
export class Ground {
  readonly #copy: Match;
  /** The copy's discs that can move, with their places in the stadium's list. The ball is first. */
  readonly #movers: { disc: Disc; index: number }[];
  readonly #terrains = new Map<string, Terrain>();

  static of(stadium: Stadium): Ground {
    const ground = grounds.get(stadium) ?? new Ground(stadium);
    grounds.set(stadium, ground);
    return ground;
  }

  private constructor(stadium: Stadium) {
    this.#copy = new Match({ ...stadium, goals: [] }, { scoreLimit: 0, timeLimit: 0 });
    this.#copy.start();
    const { ball, world } = this.#copy;
    const jointed = new Set(stadium.joints.flatMap(({ d0, d1 }) => [d0, d1]));
    this.#movers = world.discs.flatMap((disc, index) => {
      const matters = disc === ball || jointed.has(index) || canCollide(disc, ball);
      if (!matters) disc.remove();
      const { invMass, speed, gravity } = stadium.discs[index];
      return matters && (index === 0 || invMass !== 0 || [...speed, ...gravity].some(Boolean)) ? { disc, index } : [];
    });
  }

  terrainOf({ radius, cGroup, cMask }: Mover): Terrain {
    const mover = { radius: Math.round(radius), cGroup, cMask };
    const key = `${mover.radius} ${cGroup} ${cMask}`;
    const known = this.#terrains.get(key);
    if (known) return known;
    if (this.#terrains.size >= MOST_TERRAINS) this.#terrains.clear();
    const terrain = new Terrain(this.#copy, mover);
    this.#terrains.set(key, terrain);
    return terrain;
  }

  /** Where the ball will be, now and every `STRIDE` steps, if it gets this push and nobody touches it again. */
  forecast(match: Match, push: Vector = { x: 0, y: 0 }): Vector[] {
    const copy = this.#copy;
    const { ball } = copy;
    const { discs } = match.world;
    for (const { disc, index } of this.#movers) {
      // A script may have removed discs, or sent one to infinity.
      const { x, y, vx, vy } = discs[index] ?? match.ball;
      const sound = Number.isFinite(x + y + vx + vy + push.x + push.y);
      disc.x = sound ? x : 0;
      disc.y = sound ? y : 0;
      disc.vx = sound ? vx + (index === 0 ? push.x : 0) : 0;
      disc.vy = sound ? vy + (index === 0 ? push.y : 0) : 0;
    }
    const path = [{ x: ball.x, y: ball.y }];
    while (path.length < POINTS) {
      for (let step = 0; step < STRIDE; step++) copy.step();
      path.push({ x: ball.x, y: ball.y });
    }
    return path;
  }
}
