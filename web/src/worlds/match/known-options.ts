import { KnownOptions } from '../../runtime/known-options.js';
import type { Match } from './match.js';
import type { PlayerPhysicsOptions } from './physics.js';
import type { KickRate, MatchOptions } from './types.js';

export const MATCH_OPTIONS = /* @__PURE__ */ new KnownOptions<MatchOptions>('Match', {
  scoreLimit: 1,
  timeLimit: 1,
  kickRate: 1,
  continuous: 1,
});

export const KICK_RATE_OPTIONS = /* @__PURE__ */ new KnownOptions<KickRate>('kickRate', { min: 1, rate: 1, burst: 1 });

export const PLAYER_OPTIONS = /* @__PURE__ */ new KnownOptions<Parameters<Match['addPlayer']>[0]>('addPlayer', {
  team: 1,
});

export const PHYSICS_OPTIONS = /* @__PURE__ */ new KnownOptions<PlayerPhysicsOptions>('setPhysics', {
  radius: 1,
  invMass: 1,
  damping: 1,
  bCoef: 1,
  gravity: 1,
  cGroup: 1,
  acceleration: 1,
  kickingAcceleration: 1,
  kickingDamping: 1,
  kickStrength: 1,
  kickback: 1,
});
