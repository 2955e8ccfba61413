import type { Vector } from '../bots/vector.js';
import { Camera, draw } from '../draw/index.js';
import type { Disc, Match, Player } from '../index.js';
import { checkRange } from '../runtime/check.js';
import { CameraRig, type Insets } from './camera-rig.js';
import { type Kits, paintKit, paintName, USUAL_KITS } from './kit.js';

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
  /** The name under a player's disc. By default there is none. */
  name?(player: Player): string;
  /** The teams' colours, where they are not plain red and blue. */
  kits?: Kits;
  /** The camera keeps the stadium clear of these edges. */
  insets?: Insets;
  /** Shows contacts, velocities and hidden walls. */
  debug?: boolean;
}

/** Draws a match for people to play: a camera that fits or follows, kits and names, a trail and an arrow to the ball. */
export class MatchView {
  readonly camera = new Camera();
  readonly #rig = new CameraRig();
  #zoom = 1;
  #trail: Vector[] = [];
  #tick = -1;

  /** The player's own zoom, from 0.25 to 4 times the one that suits the view. `maxViewWidth` still holds. */
  get zoom(): number {
    return this.#zoom;
  }
  set zoom(zoom: number) {
    this.#zoom = checkRange('zoom', zoom, 0.25, 4);
  }

  draw(canvas: HTMLCanvasElement, match: Match, frame: MatchFrame): void {
    const { camera } = this;
    const { places, own = [], debug, insets = {}, seconds } = frame;
    const discs = own.flatMap((player) => player.disc ?? []);
    const ball = places.positionOf(match.ball);
    const player = discs.length === 1 ? places.positionOf(discs[0]) : ball;
    this.#rig.aim(camera.measure(canvas), match, { ball, player, zoom: this.#zoom, insets, seconds });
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

    const overlay = { ...shared, background: false, scenery: false };
    draw(context, match, overlay);
    this.#drawPlayers(context, match, frame);
    if (debug) draw(context, match, { ...overlay, bodies: false, contacts: true, velocities: true });
    this.#pointAtBall(context, ball);
  }

  #drawPlayers(context: CanvasRenderingContext2D, match: Match, frame: MatchFrame): void {
    const { places, own = [], kits } = frame;
    const counts = { red: 0, blue: 0 };
    const shown = match.players.flatMap((player) => {
      const { disc, team } = player;
      if (!disc || team === 'spectators') return [];
      return { player, team, at: places.positionOf(disc), radius: disc.radius, number: ++counts[team] };
    });
    context.save();
    this.camera.apply(context);
    for (const { player, team, at, radius, number } of shown) {
      const avatar = frame.label?.(player) ?? (own.includes(player) ? '★' : String(number));
      paintKit(context, at, radius, kits?.[team] ?? USUAL_KITS[team], avatar);
    }
    for (const { player, at, radius } of shown) {
      const name = frame.name?.(player);
      if (name) paintName(context, at, radius, this.camera.zoom, name);
    }
    context.restore();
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
