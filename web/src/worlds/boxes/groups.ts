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

export function checkGroup(name: string, options: Omit<Partial<Group>, 'name'>): Group {
  checkName('name', name);
  const { physical = true, with: listed } = checkObject('options', GROUP_OPTIONS.check(options));
  const group: { -readonly [K in keyof Group]: Group[K] } = { name, physical: checkBoolean('physical', physical) };
  if (listed !== undefined) {
    const names = new Set(Array.from(checkArray('with', listed), (other) => checkName('each of with', other)));
    checkLimit('groups', names.size, MOST_GROUPS);
    group.with = Object.freeze([...names]);
  }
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

export function groupBits(groups: Groups, isChosen: (group: Group) => boolean): number {
  let bits = 0;
  for (let i = 0; i < groups.length; i++) if (isChosen(groups[i])) bits |= 1 << i;
  return bits >>> 0;
}

/** The groups that this one lists. "All" covers those that are defined later. */
export function listedBits(groups: Groups, { with: listed }: Group): number {
  return listed ? groupBits(groups, ({ name }) => listed.includes(name)) : 2 ** 32 - 1;
}
