import { checkRange } from '../../runtime/check.js';
import type { Body } from './game.js';

export interface SmoothingOptions {
  /** Milliseconds in which half of a correction is drawn. 0 draws it at once. Default 50. */
  halfLife?: number;
  /** A step or correction longer than this many px is a jump, and is not smoothed. Default 100. */
  snapDistance?: number;
}

interface Scene {
  bodies(): readonly Body[];
  keyOf(body: Body): string | undefined;
}

interface Track {
  x: number;
  y: number;
  /** The last step's movement. */
  dx: number;
  dy: number;
  /** How far from the truth it is drawn. */
  errorX: number;
  errorY: number;
  seenIn: number;
}

/** Where to draw bodies: between their last two steps, with corrections spread over time. It idles until first asked. */
export class Smoother {
  /** How far into the next step the drawn moment is. */
  fraction = 1;
  readonly #scene: Scene;
  readonly #halfLife: number;
  readonly #snapDistance: number;
  readonly #tracks = new Map<number | string, Track>();
  #positions = new Float64Array(0);
  #pass = 0;
  #wanted = false;

  constructor(scene: Scene, { halfLife = 50, snapDistance = 100 }: SmoothingOptions = {}) {
    this.#scene = scene;
    this.#halfLife = checkRange('halfLife', halfLife, 0, 10_000);
    this.#snapDistance = checkRange('snapDistance', snapDistance, 0, Number.POSITIVE_INFINITY);
  }

  get positions(): Float64Array {
    this.#wake();
    const bodies = this.#scene.bodies();
    if (this.#positions.length !== bodies.length * 2) this.#positions = new Float64Array(bodies.length * 2);
    let next = 0;
    for (const body of bodies) {
      const track = this.#tracks.get(this.#nameOf(body));
      this.#positions[next++] = this.#drawnX(body, track);
      this.#positions[next++] = this.#drawnY(body, track);
    }
    return this.#positions;
  }

  positionOf(body: Body): { x: number; y: number } {
    this.#wake();
    const track = this.#tracks.get(this.#nameOf(body));
    return { x: this.#drawnX(body, track), y: this.#drawnY(body, track) };
  }

  /** The game has taken one step. */
  stepped(): void {
    this.#follow(false);
  }

  /** The same tick has been worked out again, with a different result. */
  corrected(): void {
    this.#follow(true);
  }

  /** The game is somewhere else entirely. */
  jumped(): void {
    this.#tracks.clear();
    this.#follow(false);
  }

  fade(milliseconds: number): void {
    const left = this.#halfLife > 0 ? 0.5 ** (milliseconds / this.#halfLife) : 0;
    for (const track of this.#tracks.values()) {
      track.errorX *= left;
      track.errorY *= left;
    }
  }

  /** After a correction, a spawned thing's id may be another's. */
  #nameOf(body: Body): number | string {
    return this.#scene.keyOf(body) ?? body.id;
  }

  #drawnX(body: Body, track: Track | undefined): number {
    return track ? body.x + track.dx * (this.fraction - 1) + track.errorX : body.x;
  }

  #drawnY(body: Body, track: Track | undefined): number {
    return track ? body.y + track.dy * (this.fraction - 1) + track.errorY : body.y;
  }

  #wake(): void {
    if (this.#wanted) return;
    this.#wanted = true;
    this.jumped();
  }

  #follow(isCorrection: boolean): void {
    if (!this.#wanted) return;
    const bodies = this.#scene.bodies();
    const pass = ++this.#pass;
    for (const body of bodies) {
      const { x, y } = body;
      const name = this.#nameOf(body);
      const track = this.#tracks.get(name);
      if (!track) {
        this.#tracks.set(name, { x, y, dx: 0, dy: 0, errorX: 0, errorY: 0, seenIn: pass });
        continue;
      }
      if (isCorrection) {
        track.errorX += track.x - x;
        track.errorY += track.y - y;
      } else {
        track.dx = x - track.x;
        track.dy = y - track.y;
      }
      if (!this.#isNear(track.dx, track.dy) || !this.#isNear(track.errorX, track.errorY)) {
        track.dx = track.dy = track.errorX = track.errorY = 0;
      }
      track.x = x;
      track.y = y;
      track.seenIn = pass;
    }
    if (this.#tracks.size === bodies.length) return;
    for (const [name, track] of this.#tracks) if (track.seenIn !== pass) this.#tracks.delete(name);
  }

  /** False for NaN too. */
  #isNear(dx: number, dy: number): boolean {
    return dx * dx + dy * dy <= this.#snapDistance * this.#snapDistance;
  }
}
