import type { Vector } from '../bots/vector.js';
import { boundsOf, Camera } from '../draw/index.js';
import type { Match } from '../index.js';

/** Below this zoom the players get too small, so the camera shows part of the stadium and follows the play. */
const LEAST_ZOOM = 0.7;
const MOST_ZOOM = 2;
/** A view that is less high than this, in CSS px, may zoom out further in proportion. */
const SMALL_VIEW = 380;

/** CSS px at each edge of a canvas that something covers. */
export interface Insets {
  top?: number;
  right?: number;
  bottom?: number;
}

export interface Shot {
  ball: Vector;
  /** The viewer's own disc, or else the ball. */
  player: Vector;
  /** Times the zoom that suits the view. */
  zoom: number;
  insets: Insets;
  seconds: number;
}

/** Shows a whole stadium where there is room, and otherwise follows the play as the stadium asks. */
export class CameraRig {
  /** A camera for the part of the canvas that nothing covers. */
  readonly #inner = new Camera();
  #stadium: Match['stadium'] | undefined;

  /** `camera` must have measured its canvas. */
  aim(camera: Camera, match: Match, { ball, player, zoom, insets, seconds }: Shot): void {
    const inner = this.#inner;
    const { top = 0, right = 0, bottom = 0 } = insets;
    const { cameraFollow, maxViewWidth } = match.stadium;
    const bounds = boundsOf(match);
    const { x, y } = inner;
    inner.width = Math.max(1, camera.width - right);
    inner.height = Math.max(1, camera.height - top - bottom);
    const whole = inner.fit(bounds, 4).zoom;
    // A tall, narrow view uses its height rather than show a strip of pitch.
    const tall = inner.height > inner.width ? Math.min(1, inner.height / (bounds.h || 1)) : 0;
    const close = Math.max(tall, LEAST_ZOOM * Math.min(1, inner.height / SMALL_VIEW));
    const suited = whole >= 0.8 * close ? Math.min(whole, MOST_ZOOM) : close;
    const least = maxViewWidth > 0 ? camera.width / Math.max(maxViewWidth, 10) : 0;
    Object.assign(inner, { x, y, zoom: Math.max(suited * zoom, least) });

    // Lean towards the ball, but never so far that the player leaves the view.
    const share = cameraFollow === 'player' ? 0 : 0.5;
    const lean = (gap: number, size: number) => Math.max(-0.35 * size, Math.min(0.35 * size, share * gap || 0));
    const { w, h } = inner.view;
    const halfLife = match.stadium === this.#stadium ? 0.12 : 0;
    this.#stadium = match.stadium;
    inner.follow(player.x + lean(ball.x - player.x, w), player.y + lean(ball.y - player.y, h), seconds, halfLife);
    inner.confine(bounds);
    camera.zoom = inner.zoom;
    camera.x = inner.x + right / 2 / inner.zoom;
    camera.y = inner.y + (bottom - top) / 2 / inner.zoom;
  }
}
