import type { Vector } from '../bots/vector.js';
import { boundsOf, Camera, draw } from '../draw/index.js';
import type { Disc, Match, Player } from '../index.js';

/** Below this zoom the players get too small, so the camera shows part of the stadium and follows the play. */
const LEAST_ZOOM = 0.7;
/** A view that is less high than this, in CSS px, may zoom out further in proportion. */
const SMALL_VIEW = 380;
const TRAIL = 14;

/** One frame of a {@link MatchView}. */
export interface MatchFrame {
  /** Where to draw the discs: a `Loop`, a `RoomClient` or a `ReplayPlayer`. */
  places: { readonly positions: Float64Array; positionOf(disc: Disc): { x: number; y: number } };
  /** The time since the last frame. */
  seconds: number;
  /** The players who get a ring. If there is one, the camera follows them. */
  own?: readonly Player[];
  /** A character or two for a player's disc. By default their number, or a star for one's own. */
  label?(player: Player): string;
  /** Shows contacts, velocities and hidden walls. */
  debug?: boolean;
}

/** Draws a match for people to play: a camera that fits or follows, a trail behind the ball, and an arrow to it. */
export class MatchView {
  readonly camera = new Camera();
  #trail: Vector[] = [];
  #tick = -1;

  draw(canvas: HTMLCanvasElement, match: Match, frame: MatchFrame): void {
    const { camera } = this;
    const { places, own = [], debug } = frame;
    const discs = own.flatMap((player) => player.disc ?? []);
    const ball = places.positionOf(match.ball);
    this.#aim(canvas, match, ball, discs.length === 1 ? places.positionOf(discs[0]) : ball, frame.seconds);
    const shared = { camera, positions: places.positions };
    draw(canvas, match, { ...shared, bodies: false, hiddenWalls: debug });

    const context = canvas.getContext('2d') as CanvasRenderingContext2D;
    context.save();
    camera.apply(context);
    for (const disc of discs) {
      const { x, y } = places.positionOf(disc);
      context.beginPath();
      context.arc(x, y, Math.max(0, disc.radius) + 8, 0, 2 * Math.PI);
      context.strokeStyle = '#ffffff70';
      context.lineWidth = 3;
      context.stroke();
    }
    this.#track(match, ball);
    this.#drawTrail(context, match.ball);
    context.restore();

    const label = (body: unknown) => {
      const player = match.players.find((each) => each.disc === body);
      if (!player) return undefined;
      const number = match.players.filter((each) => each.team === player.team).indexOf(player) + 1;
      return frame.label?.(player) ?? (own.includes(player) ? '★' : String(number));
    };
    draw(context, match, { ...shared, label, background: false, scenery: false, contacts: debug, velocities: debug });
    this.#pointAtBall(context, ball);
  }

  #aim(canvas: HTMLCanvasElement, match: Match, ball: Vector, player: Vector, seconds: number): void {
    const { camera } = this;
    const bounds = boundsOf(match);
    const { x, y } = camera;
    camera.measure(canvas).fit(bounds, 8);
    // A tall, narrow view uses its height rather than show a strip of pitch.
    const tall = Math.min(1, (0.7 * camera.height) / (bounds.h || 1));
    const leastZoom = Math.max(tall, LEAST_ZOOM * Math.min(1, camera.height / SMALL_VIEW));
    if (camera.zoom >= 0.8 * leastZoom) {
      camera.zoom = Math.min(camera.zoom, 2);
      return;
    }
    Object.assign(camera, { x, y, zoom: leastZoom });
    // Lean towards the ball, but never so far that the player leaves the view.
    const lean = (gap: number, size: number) => Math.max(-0.35 * size, Math.min(0.35 * size, gap / 2));
    const { w, h } = camera.view;
    const halfLife = this.#tick < 0 ? 0 : 0.12;
    camera.follow(player.x + lean(ball.x - player.x, w), player.y + lean(ball.y - player.y, h), seconds, halfLife);
    camera.confine(bounds);
    // Room to spare goes below the pitch, where the thumbs are.
    if (h > bounds.h) camera.y += Math.min((h - bounds.h) / 2, 60);
  }

  #track({ tick, phase }: Match, ball: Vector): void {
    const steps = Math.abs(tick - this.#tick);
    this.#tick = tick;
    if (phase === 'kickoff' || steps > TRAIL) this.#trail = [];
    else if (steps > 0) this.#trail = [...this.#trail, ball].slice(-Math.ceil(TRAIL / steps));
  }

  #drawTrail(context: CanvasRenderingContext2D, ball: Disc): void {
    context.fillStyle = '#fff';
    const strength = Math.min(1, Math.hypot(ball.vx, ball.vy) / 6);
    for (const [index, { x, y }] of this.#trail.slice(0, -1).entries()) {
      context.globalAlpha = (0.2 * strength * index) / TRAIL;
      context.beginPath();
      context.arc(x, y, Math.max(0, ball.radius) * (0.3 + (0.7 * index) / TRAIL), 0, 2 * Math.PI);
      context.fill();
    }
  }

  /** An arrow at the edge of the view while the ball is beyond it. */
  #pointAtBall(context: CanvasRenderingContext2D, ball: Vector): void {
    const { view, zoom } = this.camera;
    const inset = 16 / zoom;
    const x = Math.max(view.x + inset, Math.min(view.x + view.w - inset, ball.x));
    const y = Math.max(view.y + inset, Math.min(view.y + view.h - inset, ball.y));
    if (!(Math.hypot(ball.x - x, ball.y - y) > inset)) return;
    context.save();
    this.camera.apply(context);
    context.translate(x, y);
    context.rotate(Math.atan2(ball.y - y, ball.x - x));
    context.scale(1 / zoom, 1 / zoom);
    context.fillStyle = '#fff';
    context.fill(new Path2D('M9 0L-6 8V-8z'));
    context.restore();
  }
}
