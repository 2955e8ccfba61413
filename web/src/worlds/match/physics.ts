import type { FlagSet } from '../../loaders/flag-names.js';
import type { PlayerPhysics } from '../../loaders/hbs/stadium.js';
import { checkFinite, checkObject } from '../../runtime/check.js';
import { heap } from '../../runtime/heap.js';
import { checkFlags } from '../discs/flags.js';
import { checkPair, checkSize } from '../discs/options.js';
import { PHYSICS_OPTIONS } from './known-options.js';
import { PlayerDouble, PlayerWord } from './offsets.js';

/** Any of a player's physics, with flags as bits or names. */
export interface PlayerPhysicsOptions extends Partial<Omit<PlayerPhysics, 'cGroup'>> {
  readonly cGroup?: FlagSet;
}

const PHYSICS_DOUBLES = [
  ['radius', PlayerDouble.Radius],
  ['invMass', PlayerDouble.InvMass],
  ['bCoef', PlayerDouble.BCoef],
  ['damping', PlayerDouble.Damping],
  ['acceleration', PlayerDouble.Acceleration],
  ['kickingDamping', PlayerDouble.KickingDamping],
  ['kickingAcceleration', PlayerDouble.KickingAcceleration],
  ['kickStrength', PlayerDouble.KickStrength],
  ['kickback', PlayerDouble.Kickback],
] as const;

type Physics = { -readonly [Key in keyof PlayerPhysics]: PlayerPhysics[Key] };

/** @internal Holds only what `options` gives. */
export function checkPhysics(options: PlayerPhysicsOptions): Partial<PlayerPhysics> {
  const { gravity, cGroup } = checkObject('physics', PHYSICS_OPTIONS.check(options));
  const physics: Partial<Physics> = {};
  if (gravity !== undefined) physics.gravity = checkPair('gravity', gravity);
  if (cGroup !== undefined) physics.cGroup = checkFlags('cGroup', cGroup);
  for (const [name] of PHYSICS_DOUBLES) {
    const value = options[name];
    if (value !== undefined) physics[name] = (name === 'radius' ? checkSize : checkFinite)(name, value);
  }
  return physics;
}

/** @internal */
export function readPhysics(record: number): PlayerPhysics {
  const { f64, i32 } = heap;
  const physics: Partial<Physics> = {
    gravity: [f64[record + PlayerDouble.GravityX], f64[record + PlayerDouble.GravityY]],
    cGroup: i32[2 * record + PlayerWord.ExtraGroup],
  };
  for (const [name, field] of PHYSICS_DOUBLES) physics[name] = f64[record + field];
  return physics as Physics;
}

/** @internal */
export function writePhysics(record: number, physics: PlayerPhysics): void {
  heap.f64.set(physics.gravity, record + PlayerDouble.GravityX);
  for (const [name, field] of PHYSICS_DOUBLES) heap.f64[record + field] = physics[name];
  heap.i32[2 * record + PlayerWord.ExtraGroup] = physics.cGroup;
}
