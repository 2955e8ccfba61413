// All velocities at once, for games that work in arrays.
import { checkObject, refuse } from '../../runtime/check.js';
import { core } from '../../runtime/core.js';
import { heap } from '../../runtime/heap.js';
import { Part } from './layout.js';
import type { BoxStore } from './store.js';

/** The core's list, with room for every entity. */
function listOf(store: BoxStore, fills: number): Float64Array {
  store.closeGaps();
  core._boxGetVelocities(store.world.memory.address, fills);
  store.shownVelocities = store.viewOfPairs(Part.Velocities, store.shownVelocities);
  return store.shownVelocities;
}

export function getVelocities(store: BoxStore): Float64Array {
  return listOf(store, 1);
}

export function setVelocities(store: BoxStore, given: ArrayLike<number>): void {
  const isTyped = checkObject('velocities', given) instanceof Float64Array || given instanceof Float32Array;
  // A copy, since reading any other object may run the game's code, and a view may not outlive a call into the core.
  const isSafe = given === store.shownVelocities || (isTyped && (given as Float64Array).buffer !== heap.f64.buffer);
  const values = isSafe ? given : Array.from(given, (value) => (typeof value === 'number' ? value : NaN));
  store.world.checkLive();
  const length = 2 * (store.entities.length - store.gaps);
  if (values.length !== length) refuse('velocities.length', `twice the entities, which is ${length}`, values.length);
  const list = listOf(store, 0);
  if (list !== values) list.set(values);
  const wrong = core._boxSetVelocities(store.world.memory.address);
  if (wrong >= 0) refuse(`velocities[${wrong}]`, 'a finite number', given[wrong]);
}
