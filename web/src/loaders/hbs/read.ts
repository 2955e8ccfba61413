import { likelyMeant } from '../../runtime/slips.js';
import { describe, isRecord, type Path } from '../files/faults.js';
import {
  BACKGROUND,
  BALL_GROUP,
  DISC,
  type Fields,
  GOAL,
  JOINT,
  KICK_AND_SCORE,
  LISTS,
  PLANE,
  PLAYER,
  SEGMENT,
  SETTINGS,
  VERTEX,
} from './fields.js';
import type { Stadium, StadiumDisc } from './stadium.js';
import { point, type Report, refuse } from './values.js';

/** How many items all the lists of a stadium may hold together. */
const MAX_ITEMS = 50_000;

type Source = Record<string, unknown>;

function record(value: unknown, path: Path, report: Report): Source {
  // PHP tools write an empty object as [].
  if (value == null || (Array.isArray(value) && value.length === 0)) return {};
  return isRecord(value) ? value : refuse(value, path, report, 'an object');
}

function warnOfSlips(source: Source, path: Path, report: Report, known: readonly string[]): void {
  for (const key in source) {
    if (known.includes(key)) continue;
    report.warn(`${path[0]} key ${key}`, [...path, key], () => {
      const meant = likelyMeant(key, known);
      return meant && `the key ${describe(key)} is unknown and ignored; did you mean "${meant}"?`;
    });
  }
}

/** Reads each field from the part itself, or else from its trait, or else takes the default. */
function readFields<Part>(fields: Fields<Part>, own: Source, path: Path, report: Report, traits: Source = {}): Part {
  const name = `${typeof own.trait === 'object' ? '' : (own.trait ?? '')}`;
  const trait = Object.hasOwn(traits, name) ? record(traits[name], ['traits', name], report) : {};
  const part = {} as Part;
  for (const key in fields) {
    const [read, fallback] = fields[key];
    const inherited = own[key] == null && trait[key] != null;
    const value = inherited ? trait[key] : (own[key] ?? fallback);
    const result = value === null ? undefined : read(value, inherited ? ['traits', name, key] : [...path, key], report);
    part[key] = result ?? (fallback as Part[typeof key]);
  }
  return part;
}

/**
 * Checks a stadium's fields and fills in its traits and defaults. Nothing of `value` is kept. With `isEdit` it was
 * parsed before, and so has its ball among its discs already.
 */
export function readStadium(value: unknown, report: Report, isEdit: boolean): Omit<Stadium, 'warnings'> {
  const root = isRecord(value) ? value : refuse(value, [], report, 'an object');
  const traits = record(root.traits, ['traits'], report);
  let items = 0;

  const part = <Part>(fields: Fields<Part>, source: unknown, path: Path, usable?: Source): Part => {
    const own = record(source, path, report);
    warnOfSlips(own, path, report, [...Object.keys(fields), 'trait']);
    if (usable && typeof own.trait === 'string' && own.trait && !Object.hasOwn(usable, own.trait)) {
      report.warn(`trait ${own.trait}`, [...path, 'trait'], () => `the trait ${describe(own.trait)} is not defined`);
    }
    return readFields(fields, own, path, report, usable);
  };
  const list = <Item>(key: string, read: (item: unknown, path: Path, report: Report) => Item): Item[] => {
    const source = root[key] ?? [];
    if (!Array.isArray(source)) refuse(source, [key], report, 'a list');
    items += source.length;
    if (items > MAX_ITEMS)
      report.fail([key], `${key} brings the stadium to ${items} items; the limit is ${MAX_ITEMS}`, 'limit');
    return Array.from(source, (item, index) => read(item, [key, index], report));
  };
  const parts = <Part>(key: string, fields: Fields<Part>): Part[] =>
    list(key, (item, path) => part(fields, item ?? refuse(item, path, report, 'an object'), path, traits));

  const readDiscs = (): StadiumDisc[] => {
    const discs = parts('discs', DISC);
    const given = root.ballPhysics;
    if (given === 'disc0' || (Array.isArray(given) && given.length === 1 && given[0] === 'disc0')) {
      return discs.length ? discs : report.fail(['ballPhysics'], 'ballPhysics is "disc0", but there are no discs');
    }
    if (typeof given === 'string') refuse(given, ['ballPhysics'], report, 'an object or "disc0"');
    if (isEdit && given != null && discs[0]?.cGroup & KICK_AND_SCORE) {
      const changes = Object.entries(record(given, ['ballPhysics'], report)).filter(([, field]) => field != null);
      const edited = part(DISC, { ...discs[0], ...Object.fromEntries(changes) }, ['ballPhysics']);
      return [{ ...edited, cGroup: edited.cGroup | (discs[0].cGroup & KICK_AND_SCORE) }, ...discs.slice(1)];
    }
    items++;
    const ball = part<StadiumDisc>({ ...DISC, cGroup: [DISC.cGroup[0], BALL_GROUP] }, given, ['ballPhysics']);
    return [{ ...ball, cGroup: ball.cGroup | KICK_AND_SCORE }, ...discs];
  };

  const stadium = {
    ...readFields(SETTINGS, root, [], report),
    bg: part(BACKGROUND, root.bg, ['bg']),
    playerPhysics: part(PLAYER, root.playerPhysics, ['playerPhysics']),
    ballPhysics: 'disc0' as const,
    vertexes: parts('vertexes', VERTEX),
    segments: parts('segments', SEGMENT),
    planes: parts('planes', PLANE),
    discs: readDiscs(),
    joints: parts('joints', JOINT),
    goals: parts('goals', GOAL),
    redSpawnPoints: list('redSpawnPoints', point),
    blueSpawnPoints: list('blueSpawnPoints', point),
  };

  const checkIndex = (path: Path, index: number, target: 'vertexes' | 'discs'): void => {
    const count = stadium[target].length;
    if (!stadium[target][index]) refuse(index, path, report, `the index of one of the ${count} ${target}, from 0`);
  };
  for (const [i, segment] of stadium.segments.entries()) {
    for (const end of ['v0', 'v1'] as const) checkIndex(['segments', i, end], segment[end], 'vertexes');
  }
  for (const [i, joint] of stadium.joints.entries()) {
    for (const end of ['d0', 'd1'] as const) checkIndex(['joints', i, end], joint[end], 'discs');
  }

  warnOfSlips(root, [], report, [...Object.keys(stadium), 'traits', 'warnings']);
  const traitKeys = Object.values(LISTS).flatMap((fields) => Object.keys(fields));
  for (const [name, trait] of Object.entries(traits)) {
    if (isRecord(trait)) warnOfSlips(trait, ['traits', name], report, traitKeys);
  }
  return stadium;
}
