import type { Stadium } from '../../loaders/hbs/stadium.js';
import { checkBoolean, checkInteger, checkObject } from '../../runtime/check.js';
import { core } from '../../runtime/core.js';
import { checkSize, optional } from '../discs/options.js';
import { addDisc, addJoint, addPlane, addSegment, addVertex } from '../discs/parts.js';
import type { DiscStore } from '../discs/store.js';
import { KICK_RATE_OPTIONS, MATCH_OPTIONS } from './known-options.js';
import { readStorage, TEAMS } from './layout.js';
import { MatchStorage } from './offsets.js';
import { writePhysics } from './physics.js';
import type { KickRate, MatchOptions } from './types.js';

export const checkScoreLimit = (name: string, value: unknown): number => checkInteger(name, value, 0, 2 ** 31 - 1);

/** The words of the scoreboard, from `KickMin` on. */
export function checkKickRate(name: string, value: unknown): number[] {
  const { min, rate, burst } = checkObject(name, KICK_RATE_OPTIONS.check(value as KickRate));
  checkInteger('kickRate.min', min, 0, 255);
  checkInteger('kickRate.rate', rate, 0, 255);
  return [min, rate, rate * checkInteger('kickRate.burst', burst, 0, 100)];
}

export function checkMatchOptions(options: MatchOptions) {
  checkObject('options', MATCH_OPTIONS.check(options));
  return {
    scoreLimit: optional(checkScoreLimit, 'scoreLimit', options.scoreLimit, 3),
    timeLimit: optional(checkSize, 'timeLimit', options.timeLimit, 3),
    kickWords: optional(checkKickRate, 'kickRate', options.kickRate, [2, 0, 1]),
    continuous: optional(checkBoolean, 'continuous', options.continuous, false),
  };
}

/** Fills a new match. */
export function buildStadium(match: number, store: DiscStore, stadium: Stadium): void {
  const discs = stadium.discs.map(({ pos: [x, y], speed: [vx, vy], gravity: [gravityX, gravityY], ...rest }) =>
    addDisc(store, { x, y, vx, vy, gravityX, gravityY, ...rest }),
  );
  const vertexes = stadium.vertexes.map((vertex) => addVertex(store, vertex));
  for (const segment of stadium.segments) addSegment(store, vertexes[segment.v0], vertexes[segment.v1], segment);
  for (const plane of stadium.planes) addPlane(store, plane);
  for (const joint of stadium.joints) addJoint(store, discs[joint.d0], discs[joint.d1], joint);

  for (const { team, p0, p1 } of stadium.goals) core.matchAddGoal(match, TEAMS.indexOf(team), ...p0, ...p1);
  for (const team of ['red', 'blue'] as const) {
    for (const point of stadium[`${team}SpawnPoints`]) core.matchAddSpawnPoint(match, TEAMS.indexOf(team), ...point);
  }
  core.matchSetPitch(match, stadium.width, stadium.spawnDistance, stadium.kickOffReset === 'full');
  writePhysics(readStorage(match, MatchStorage.Newcomer) >> 3, stadium.playerPhysics);
}
