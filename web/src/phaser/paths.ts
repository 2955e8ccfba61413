// Finds the bodies whose paths in a step come near each other.
import type { World } from '../index.js';
import type { Body } from './arcade.js';
import type { Party } from './party.js';
import { GRAIN, type Twin } from './twin.js';

const movedX = (twin: Twin): number => twin.body.position.x - twin.startX;
const movedY = (twin: Twin): number => twin.body.position.y - twin.startY;
const lengthOfMove = (twin: Twin): number => Math.min(Math.max(Math.abs(movedX(twin)), Math.abs(movedY(twin))), 4096);

/** Calls `visit` for each of `seekers` with each of `party` that it may have met. */
export function forEachNearPair(
  world: World<Body>,
  twins: ReadonlyMap<Body, Twin>,
  seekers: readonly Twin[],
  party: Party,
  visit: (seeker: Twin, found: Twin) => void,
): void {
  let furthest: number | undefined;
  for (const seeker of seekers) {
    if (furthest === undefined) {
      furthest = GRAIN;
      for (const twin of party.twins) furthest = Math.max(furthest, lengthOfMove(twin) + GRAIN);
    }
    const margin = furthest + lengthOfMove(seeker);
    const { width, height } = seeker.body;
    const area = {
      x: seeker.startX - margin,
      y: seeker.startY - margin,
      w: width + 2 * margin,
      h: height + 2 * margin,
    };
    for (const { entity } of world.queryBox(area)) {
      const found = twins.get(entity.data);
      if (found && found !== seeker && party.has(found)) visit(seeker, found);
    }
  }
}

/** From when to when the boxes of two bodies overlap, if both keep to straight lines. The step is from 0 to 1. */
export function overlapTimes(a: Twin, b: Twin): [enter: number, leave: number] {
  const [enterX, leaveX] = timesOnAxis(b.startX - a.startX, a.body.width, b.body.width, movedX(a) - movedX(b));
  const [enterY, leaveY] = timesOnAxis(b.startY - a.startY, a.body.height, b.body.height, movedY(a) - movedY(b));
  return [Math.max(enterX, enterY), Math.min(leaveX, leaveY)];
}

function timesOnAxis(offset: number, ownSize: number, otherSize: number, move: number): [number, number] {
  const [near, far] = [offset - ownSize + GRAIN / 2, offset + otherSize - GRAIN / 2];
  if (move === 0) return near < 0 && far > 0 ? [-Infinity, Infinity] : [Infinity, -Infinity];
  return move > 0 ? [near / move, far / move] : [far / move, near / move];
}

/** Whether one went through the other within the step. A slow body that clips a corner does not count, as in Arcade. */
export function passedThrough(a: Twin, b: Twin): boolean {
  const isFast =
    Math.abs(movedX(a) - movedX(b)) > Math.min(a.body.width, b.body.width) ||
    Math.abs(movedY(a) - movedY(b)) > Math.min(a.body.height, b.body.height);
  if (!isFast) return false;
  const [enter, leave] = overlapTimes(a, b);
  return enter >= 0 && enter < leave && leave <= 1;
}
