import type { ArcadeWorld, Physics } from './arcade.js';
import type { Stepper } from './stepper.js';

/** A longer wait between frames was a pause or a hidden tab, and is not made up. */
const LONGEST_FRAME_MS = 250;

/** What Arcade's own `step` writes. `_treeDirty` has its next search build the tree of bodies again. */
type Stepped = Omit<ArcadeWorld, 'stepsLastFrame'> & { stepsLastFrame: number; _treeDirty: boolean };

/** Replaces the two methods through which a scene's Arcade world moves. */
export function takeOver(physics: Physics, stepper: Stepper): void {
  const arcade = physics.world as unknown as Stepped;
  let owed = 0;
  let lastTime = -Infinity;

  /** Phaser caps its `delta` at 1/60 s for 120 frames after each focus, which halves the speed on a 30 Hz screen. */
  function realMilliseconds(time: number, delta: number): number {
    const { loop } = physics.systems.game;
    const waited = time - lastTime;
    lastTime = time;
    return time === loop.now && delta === loop.delta && waited <= LONGEST_FRAME_MS ? waited : delta;
  }

  physics.disableUpdate();
  arcade.step = (seconds) => {
    arcade._treeDirty = arcade.useTree;
    stepper.step(seconds);
    arcade.emit('worldstep', seconds);
    arcade.stepsLastFrame++;
  };
  arcade.update = (time, delta) => {
    const milliseconds = realMilliseconds(time, delta);
    if (arcade.isPaused) return;
    const seconds = arcade.fixedStep ? 1 / arcade.fps : milliseconds / 1000;
    const interval = 1000 * seconds * arcade.timeScale;
    owed += milliseconds;
    const steps = arcade.fixedStep ? Math.floor(owed / interval) : Number(milliseconds > 0);
    owed = arcade.fixedStep ? owed - steps * interval : 0;
    for (const body of arcade.bodies) {
      if (!body.enable) continue;
      if (steps > 0) body.resetFlags();
      body.preUpdate(false, seconds);
    }
    for (let step = 0; step < steps; step++) arcade.step(seconds);
  };
  if (!physics.config.customUpdate) physics.enableUpdate();
}
