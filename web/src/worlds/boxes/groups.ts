import { checkBoolean, checkLimit, checkObject, describe, refuse } from '../../runtime/check.js';
import { GROUP_OPTIONS } from './known-options.js';
import { MOST_GROUPS } from './limits.js';
import type { Group } from './types.js';
import { checkArray, checkName } from './units.js';

/** A group's number is its place here. Never changed, so checkpoints share it. */
export type Groups = readonly Group[];

export const BUILT_IN_GROUPS: Groups = /* @__PURE__ */ Object.freeze([
  /* @__PURE__ */ Object.freeze({ name: 'solid', physical: true }),
  /* @__PURE__ */ Object.freeze({ name: 'sensor', physical: false }),
  /* @__PURE__ */ Object.freeze({ name: 'tiles', physical: true }),
]);

function checkNames(option: string, given: readonly string[]): readonly string[] {
  const names = new Set(Array.from(checkArray(option, given), (name) => checkName(`each of ${option}`, name)));
  checkLimit('groups', names.size, MOST_GROUPS);
  return Object.freeze([...names]);
}

export function checkGroup(name: string, options: Omit<Partial<Group>, 'name'>): Group {
  checkName('name', name);
  const { physical = true, with: listed, overlaps } = checkObject('options', GROUP_OPTIONS.check(options));
  const group: { -readonly [K in keyof Group]: Group[K] } = { name, physical: checkBoolean('physical', physical) };
  if (listed !== undefined) group.with = checkNames('with', listed);
  if (overlaps !== undefined) group.overlaps = checkNames('overlaps', overlaps);
  return Object.freeze(group);
}

/** With this group added, or in place of the one of its name. */
export function withGroup(groups: Groups, group: Group): Groups {
  const known = groups.findIndex(({ name }) => name === group.name);
  const changed = [...groups];
  changed[known < 0 ? groups.length : known] = group;
  checkLimit('groups', changed.length, MOST_GROUPS);
  return Object.freeze(changed);
}

export function groupNumber(groups: Groups, name: string, argument = 'group'): number {
  for (let i = 0; i < groups.length; i++) if (groups[i].name === name) return i;
  return refuse(argument, `a defined group (${groups.map((group) => describe(group.name)).join(', ')})`, name);
}

/** Of the option `groups`, whose names must be defined. */
export function groupsToBits(groups: Groups, names: readonly string[]): number {
  let bits = 0;
  for (const name of checkArray('groups', names)) bits |= 1 << groupNumber(groups, name, 'each of groups');
  return bits;
}

/** The core's bits for `with` and `overlaps`. "All" covers the groups that are defined later. */
export function listedBits(groups: Groups, { with: listed, overlaps = [] }: Group): [number, number] {
  const bitsOf = (names: readonly string[]): number =>
    groups.reduce((bits, { name }, i) => (names.includes(name) ? bits | (1 << i) : bits), 0) >>> 0;
  return [listed ? bitsOf([...listed, ...overlaps]) : 2 ** 32 - 1, bitsOf(overlaps)];
}
