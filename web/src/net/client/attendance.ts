/** A hidden tab gets no frames. After this long without one, the client looks after itself. */
const UNATTENDED_MS = 500;
/** Browsers run a hidden tab's timers once a second at best. */
const WATCH_INTERVAL = 1000;

/** Notices that the page has stopped calling `update`, and then does so in its place, to keep the connection. */
export class Attendance {
  /** True while an update runs that the page did not ask for. */
  standingIn = false;
  readonly #update: () => void;
  readonly #clock: () => number;
  #attendedAt: number;
  #stoodInAt = Number.NEGATIVE_INFINITY;
  #timer: ReturnType<typeof setInterval> | undefined;

  constructor(clock: () => number, update: () => void) {
    this.#clock = clock;
    this.#update = update;
    this.#attendedAt = clock();
  }

  /** Milliseconds since the page's last update. */
  get absence(): number {
    return this.#clock() - this.#attendedAt;
  }

  /** With no connection there is no packet to wake the client, so a timer must. */
  watch(): void {
    this.#timer = setInterval(() => this.wake(false), WATCH_INTERVAL);
    // In Node, the timer alone must not keep a program running.
    this.#timer.unref?.();
  }

  stop(): void {
    clearInterval(this.#timer);
  }

  updating(now: number): void {
    if (this.standingIn) this.#stoodInAt = now;
    else this.#attendedAt = now;
  }

  /** Updates if the page does not: at once if it is `urgent`, or else twice a second. */
  wake(urgent: boolean): void {
    if (this.standingIn || this.absence <= UNATTENDED_MS) return;
    if (!urgent && this.#clock() - this.#stoodInAt <= UNATTENDED_MS) return;
    this.standingIn = true;
    try {
      this.#update();
    } finally {
      this.standingIn = false;
    }
  }
}
